//! What shapes are: their data, their edges and their inside. Knows nothing of queries.

mod area;
mod bake;
mod cancel;
mod compound;
mod edge_tree;
mod figure;
mod geometry;
mod grain;
mod methods;
mod nearby;
mod outline;
mod placed;
mod polygon;
mod properties;
mod quick;
mod search;
mod sprite;
mod tiles;
mod traverse;
mod value;
mod volume;
mod walk;
mod wrapper;

pub use bake::Transform;
pub(crate) use figure::{Edge, Figure};
pub use geometry::Geometry;
pub(crate) use geometry::MAX_POINTS;
pub(crate) use methods::Classic;
pub use methods::PolygonMethod;
pub(crate) use placed::Placed;
pub(crate) use quick::Glance;
pub(crate) use search::STOP;
pub(crate) use sprite::Run;
pub use sprite::{Rings, Sprite};
#[cfg(feature = "capi")]
pub(crate) use tiles::MAX_PALETTE;
pub use tiles::{Tile, TileEdit};
pub use value::{Core, Shape};
pub use volume::{Volume, convex_hull, enclose_points};
