//! Functions of two shapes. Knows nothing of worlds.

mod cast;
mod contact;
mod contains;
mod debug_draw;
mod distance;
mod lines;
mod properties;
mod push_out;
mod relate;
mod rounded;
mod time_of_impact;

#[cfg(feature = "capi")]
pub(crate) use cast::cast_placed;
pub(crate) use cast::impact::{Impact, first_impact};
pub(crate) use cast::ray_circle::clear_ray_impact;
pub use cast::{Hit, cast, cast_ray};
pub(crate) use cast::{Obstacles, cast_among};
pub(crate) use contact::contacts_placed;
pub use contact::{Contact, ContactPoint, contacts};
pub use contains::contains;
pub(crate) use debug_draw::strokes_placed;
pub use debug_draw::{Stroke, strokes};
pub use distance::signed_distance::{SurfacePoint, signed_distance};
pub use distance::{Gap, distance, within_distance};
pub(crate) use distance::{distance_placed, within_distance_placed};
pub use lines::intersect::{Crossing, CrossingKind, line_intersect};
pub use lines::line::{Line, LineExtent, LinePoint, line_nearest};
pub use lines::outline_crossings::{OutlineCrossing, outline_crossings};
pub use lines::passages::{Passage, PassageKind, line_passages};
#[cfg(feature = "capi")]
pub(crate) use lines::segment_crossings::first_segment_crossings;
pub use lines::segment_crossings::{SegmentCrossing, segment_crossings};
pub use properties::bounding_volume::{convex_hull, enclose_points};
pub(crate) use push_out::push_out_placed;
pub use push_out::{PushOut, push_out};
pub use relate::relate;
pub(crate) use relate::relate_placed;
#[cfg(feature = "capi")]
pub(crate) use relate::relate_quickly;
pub use time_of_impact::{Motion, time_of_impact};

#[cfg(feature = "capi")]
pub(crate) use crate::shape::Volume;

use crate::convex::Convex;
use crate::math::tolerances::convex_pairs::{FEW_CORNERS, LOPSIDED_CORNERS};
use crate::shape::Placed;

/// The convex forms of both shapes, if walking round both is the fastest way to compare them.
#[inline]
fn walkable_pair<'g>(a: &Placed<'g>, b: &Placed<'g>) -> Option<(Convex<'g>, Convex<'g>)> {
    let (first, second) = (a.core.convex()?, b.core.convex()?);
    let counts = (first.corner_count(), second.corner_count());
    let (few, many) = (counts.0.min(counts.1), counts.0.max(counts.1));
    (few > FEW_CORNERS || many < few * LOPSIDED_CORNERS).then_some((first, second))
}
