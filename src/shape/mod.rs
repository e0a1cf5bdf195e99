//! What shapes are: their data, their edges and their inside. Knows nothing of queries.

mod classic;
mod compound;
mod edge_tree;
mod geometry;
mod hull_proxy;
mod method;
mod placed;
mod polygon;
#[allow(clippy::module_inception, reason = "the layer is named after its main type")]
mod shape;
mod sprite;
mod tiles;
mod transform;
mod view;

pub(crate) use classic::ClassicHierarchy;
pub(crate) use edge_tree::inner_discs::InnerDiscs;
pub(crate) use edge_tree::outline::Outline;
pub(crate) use edge_tree::{EdgeBranches, EdgeNode, EdgeTree, Leaf, MAX_HEIGHT};
pub use geometry::Geometry;
pub(crate) use geometry::{Content, MAX_POINTS, check_path};
pub(crate) use hull_proxy::hull_points;
pub use method::{PolygonMethod, Volume};
pub(crate) use placed::Placed;
pub use shape::{Core, Shape};
pub(crate) use sprite::pixels::PartRun;
pub use sprite::{Rings, Sprite};
#[cfg(feature = "capi")]
pub(crate) use tiles::MAX_PALETTE;
pub use tiles::create::TileEdit;
pub use tiles::palette::Tile;
pub use transform::Transform;
pub(crate) use view::best_first::STOP;
pub(crate) use view::{Edge, ShapeView};
