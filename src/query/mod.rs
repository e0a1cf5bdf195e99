//! Functions of two shapes. Knows nothing of worlds.

mod cast;
mod contact;
mod contains;
mod distance;
mod lines;
mod outline;
mod push;
mod relate;
mod segments;
mod strokes;
mod surface;
mod time_of_impact;

#[cfg(feature = "capi")]
pub(crate) use cast::cast_placed;
pub use cast::{Hit, cast, cast_ray};
pub(crate) use cast::{Impact, Obstacles, cast_among, clear_ray_impact, first_impact};
pub(crate) use contact::contacts_placed;
pub use contact::{Contact, ContactPoint, contacts};
pub use contains::contains;
pub use distance::{Gap, distance, within_distance};
pub(crate) use distance::{distance_placed, within_distance_placed};
pub use lines::*;
pub(crate) use push::push_out_placed;
pub use push::{PushOut, push_out};
pub use relate::relate;
pub(crate) use relate::relate_placed;
#[cfg(feature = "capi")]
pub(crate) use relate::relate_quickly;
#[cfg(feature = "capi")]
pub(crate) use segments::first_segment_crossings;
pub use segments::{SegmentCrossing, segment_crossings};
pub(crate) use strokes::strokes_placed;
pub use strokes::{Stroke, strokes};
pub use surface::{SurfacePoint, signed_distance};
pub use time_of_impact::{Motion, time_of_impact};

use crate::convex::Convex;
use crate::shape::Placed;

/// A convex polygon's edge tree beats a walk of all its sides if it has this many times the other's
/// corners.
const LOPSIDED_CORNERS: usize = 64;
/// The tree costs at most the larger polygon's size for each edge of the smaller: O(n) up to here.
const FEW_CORNERS: usize = 32;

/// The convex forms of both shapes, if walking round both is the fastest way to compare them.
#[inline]
fn walkable_pair<'g>(a: &Placed<'g>, b: &Placed<'g>) -> Option<(Convex<'g>, Convex<'g>)> {
    let (first, second) = (a.core.convex()?, b.core.convex()?);
    let counts = (first.corner_count(), second.corner_count());
    let (few, many) = (counts.0.min(counts.1), counts.0.max(counts.1));
    (few > FEW_CORNERS || many < few * LOPSIDED_CORNERS).then_some((first, second))
}
