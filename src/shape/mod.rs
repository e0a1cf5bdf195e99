//! What shapes are: their data, their edges and their inside. Knows nothing of queries.
//!
//! A [`Shape`] is checked into a [`Placed`], and queries read that through a [`ShapeView`]. A
//! [`Geometry`] is built by `polygon/`, `compound.rs`, `sprite/` or `tiles/`. All but tile maps keep
//! their edges in the BVH of `edge_tree/`. The point-in-polygon test is `view/point_in_polygon.rs`, and
//! `cover/` cuts any shape into convex pieces.

mod classic;
mod compound;
mod cover;
mod edge_tree;
mod ellipse;
mod geometry;
mod hull_proxy;
mod lineage;
mod method;
mod open_space;
mod parts;
mod placed;
mod polygon;
mod rings;
mod scale;
#[allow(clippy::module_inception, reason = "the layer is named after its main type")]
mod shape;
mod slanted_box;
mod spatial_order;
mod sprite;
mod stored;
mod surface;
mod tiles;
mod transform;
mod transformed_geometry;
mod view;

pub(crate) use classic::ClassicHierarchy;
pub(crate) use cover::cut_short::{Budgeted, CutShort};
pub(crate) use cover::sides::CoverSide;
pub(crate) use cover::{ConvexCover, CoverNode};
pub(crate) use edge_tree::face_table::{NOWHERE, StoredFaces, mix_bits, rings_in, start_key};
pub(crate) use edge_tree::outline::{LocalEdge, Outline};
pub(crate) use edge_tree::pixel_grid::PartRun;
pub(crate) use edge_tree::{EdgeNode, EdgeTree, Leaf, MAX_HEIGHT};
pub use geometry::Geometry;
pub(crate) use geometry::{MAX_POINTS, check_path};
pub(crate) use hull_proxy::hull_points;
pub use method::{PolygonMethod, Volume};
pub(crate) use parts::PartSearch;
pub(crate) use placed::Placed;
pub(crate) use rings::{LaneRings, RingList, ShapePiece};
pub use shape::{Core, Shape};
pub use sprite::{Rings, Sprite};
pub(crate) use surface::SurfaceEdge;
pub(crate) use surface::buried::LooseEdges;
pub(crate) use surface::summary::{SummaryRoom, SurfaceSummary};
#[cfg(feature = "capi")]
pub(crate) use tiles::MAX_PALETTE;
pub use tiles::create::TileEdit;
pub(crate) use tiles::fit::IntersectAreas;
pub(crate) use tiles::layers::HiddenTiles;
pub use tiles::tile::Tile;
pub use transform::Transform;
pub(crate) use view::best_edge::STOP;
pub(crate) use view::nodes::{EdgeGroup, MemberLanes, Members};
pub(crate) use view::{Edge, ShapeView};
