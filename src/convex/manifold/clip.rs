//! Clips the incident side of one piece to the reference side of the other, which gives up to two
//! contact points.

use crate::math::real::Real;

/// The part of the incident side that lies over the reference side. The arrays have an entry for
/// each end.
pub(super) struct Clipped<R> {
    /// The distance along the reference side.
    pub along: [R; 2],
    /// The distance outside the reference side.
    pub gaps: [R; 2],
    /// Whether the ends are far enough apart to count as two points.
    pub distinct: bool,
}

/// Clips the incident side to a reference side of this `length`. The incident side's ends are at
/// `along`, in ascending order, and `gaps` outside the reference.
///
/// Returns `None` unless the nearest point that remains is `separation` away and nothing nearer was
/// cut off. The pieces are then nearest at a corner, and not across this side.
#[inline(always)]
pub(super) fn clip<R: Real>(
    length: R,
    along: [R; 2],
    gaps: [R; 2],
    separation: R,
    tolerance: R,
) -> Option<Clipped<R>> {
    let (zero, one) = (R::from(0.0), R::from(1.0));
    let (span, rise) = (along[1] - along[0], gaps[1] - gaps[0]);
    let share =
        |excess: R| (excess / span.at_least(f32::MIN_POSITIVE.into())).at_least(zero).at_most(one);
    let cuts = [share(zero - along[0]), share(along[1] - length)];
    let kept = [gaps[0] + rise * cuts[0], gaps[1] - rise * cuts[1]];
    let fault = (zero - along[1])
        .at_least(along[0] - length)
        .at_least(kept[0].at_most(kept[1]) - separation)
        .at_least(separation - gaps[0].at_most(gaps[1]));
    let size = span + rise.at_least(zero - rise);
    (fault <= tolerance).then_some(Clipped {
        along: [along[0] + span * cuts[0], along[1] - span * cuts[1]],
        gaps: kept,
        distinct: (one - cuts[0] - cuts[1]) * size > tolerance,
    })
}
