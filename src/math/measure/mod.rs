//! Nearest points, ray intersections and normals in `f64`. These are measures, so nothing here is exact.

mod arc;
mod point_segment;
mod ratio;
mod ray_box;
mod ray_circle;
mod ray_edge;
mod segment;

pub(crate) use arc::{sag_share, widest_chord_angle};
pub(crate) use point_segment::{nearest_point, nearest_share, point_at};
pub(crate) use ratio::{share, unit, unit_or};
pub(crate) use ray_box::ray_box_entry;
pub(crate) use ray_circle::RayCircle;
pub(crate) use ray_edge::ray_crosses_edge;
