//! Exact, fast 2D collision detection without physics.
//!
//! A [`Shape`] is a plain value, and any two can be compared: see [`relate`], [`distance`],
//! [`push_out`], [`cast`] and [`contacts`]. Polygons, tile maps, sprites and compounds are prepared once
//! as [`Geometry`]. A [`World`] finds all pairs among many bodies, and answers queries about them.
//!
//! ```
//! use graze2d::{Shape, Vec2, cast_ray};
//!
//! let zombie = Shape::circle([60.0, 0.0], 10.0);
//! let hit = cast_ray([0.0, 0.0], [100.0, 0.0], &zombie)?;
//! assert_eq!(hit.map(|hit| hit.point), Some(Vec2::new(50.0, 0.0)));
//! # Ok::<(), graze2d::Error>(())
//! ```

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

// Every name is listed, because each is kept for good.
pub use broad::{PairFinder, PairMethod};
pub use error::{Error, ErrorKind, Result};
pub use glam::Vec2;
pub use math::pose::{Pose, rotation};
pub use math::relation::Relation;
pub use mover::{Moved, MoverOptions, MoverState, Passenger, Platform, Surface, SurfaceKind};
pub use query::{Combine, combine};
pub use query::{Contact, ContactPoint, Gap, Hit, Motion, PushOut, Stroke, SurfacePoint};
pub use query::{Crossing, CrossingKind, Line, LineExtent, LinePoint, OutlineCrossing};
pub use query::{FieldOfView, Passage, PassageKind, SegmentCrossing};
pub use query::{PartMatch, relate_parts};
pub use query::{cast, cast_ray, contacts, contains, distance, push_out, relate, signed_distance};
pub use query::{convex_hull, enclose_points};
pub use query::{
    line_intersect, line_nearest, line_passages, outline_crossings, segment_crossings,
};
pub use query::{strokes, time_of_impact, within_distance};
pub use shape::{Core, Geometry, PolygonMethod, Shape, Volume};
pub use shape::{Rings, Sprite};
pub use shape::{Tile, TileEdit, Transform};
pub use world::Sighting;
pub use world::{BodyContact, BodyHit, BodyStroke, Event, EventKind, Match, Neighbor, Pair};
pub use world::{BodyFlags, BodyId, BodyOptions, Layers, QueryFilter, World, WorldOptions};
