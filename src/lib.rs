//! Exact, fast 2D collision detection without physics.

mod broad;
mod convex;
mod error;
#[cfg(feature = "capi")]
#[doc(hidden)]
pub mod ffi;
mod math;
mod mover;
mod query;
mod shape;
mod world;

pub use broad::{PairFinder, PairMethod};
pub use error::{Error, ErrorKind, Result};
pub use glam::Vec2;
pub use math::pose::{Pose, rotation};
pub use math::relation::Relation;
pub use mover::{Moved, MoverOptions, MoverState, Platform, Surface, SurfaceKind};
pub use query::*;
pub use shape::{Core, Geometry, PolygonMethod, Shape, Volume, convex_hull, enclose_points};
pub use shape::{Rings, Sprite};
pub use shape::{Tile, TileEdit, Transform};
pub use world::*;
