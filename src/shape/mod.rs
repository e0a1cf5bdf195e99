//! What shapes are: their data, their edges and their inside. Knows nothing of queries.

mod area;
mod cancel;
mod edge_tree;
mod figure;
mod geometry;
mod outline;
mod placed;
mod polygon;
mod search;
mod traverse;
mod value;

pub(crate) use figure::{Edge, Figure};
pub use geometry::Geometry;
pub(crate) use geometry::check_count;
pub(crate) use placed::Placed;
pub(crate) use search::STOP;
pub use value::{Core, Shape};
