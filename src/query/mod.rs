//! The narrow phase: queries on one shape or a pair of shapes, a folder or file for each. It knows
//! nothing of worlds.

mod cast;
mod combine;
mod contact;
mod contains;
mod convex_pair;
mod debug_draw;
mod distance;
mod lines;
mod properties;
mod push_out;
mod relate;
mod relate_parts;
mod rounded;
pub(crate) mod safe_side;
mod tile_map;
mod time_of_impact;
mod visibility;

#[cfg(feature = "capi")]
pub(crate) use cast::cast_placed;
pub use cast::{Hit, cast, cast_ray};
pub(crate) use cast::{Impact, Obstacles, cast_among, first_impact, ray_circle_fast_path};
pub use combine::{Combine, combine};
pub(crate) use contact::contacts_placed;
pub use contact::{Contact, ContactPoint, contacts};
pub(crate) use contact::{Ground, contacts_in_ground};
pub use contains::contains;
pub(crate) use debug_draw::strokes_placed;
pub use debug_draw::{Stroke, strokes};
pub use distance::{Gap, SurfacePoint, distance, signed_distance, within_distance};
pub(crate) use distance::{distance_placed, within_distance_placed};
#[cfg(feature = "capi")]
pub(crate) use lines::first_segment_crossings;
pub use lines::{Crossing, CrossingKind, line_intersect};
pub use lines::{Line, LineExtent, LinePoint, line_nearest};
pub use lines::{OutlineCrossing, outline_crossings};
pub use lines::{Passage, PassageKind, line_passages};
pub use lines::{SegmentCrossing, segment_crossings};
pub use properties::bounding_volume::{convex_hull, enclose_points};
pub(crate) use push_out::push_out_placed;
pub use push_out::{PushOut, push_out};
pub use relate::relate;
#[cfg(feature = "capi")]
pub(crate) use relate::relate_primitives_filtered;
pub(crate) use relate::{relate_out_of_line, relate_placed};
pub use relate_parts::{PartMatch, relate_parts};
pub(crate) use time_of_impact::{ImpactTime, MovingDisc, time_of_discs, time_of_impact_hiding};
pub use time_of_impact::{Motion, time_of_impact};
pub use visibility::FieldOfView;
pub(crate) use visibility::{Scenery, visible};
