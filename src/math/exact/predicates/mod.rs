//! Exact predicates: orientation, segment intersection and comparisons of distance.

mod implicit_point;
mod orientation;
mod radius_sum;
mod segment;

pub(crate) use implicit_point::ImplicitPoint;
pub(crate) use orientation::side_of;
pub(crate) use radius_sum::RadiusSum;
pub(crate) use segment::{Segment, SegmentIntersection};
