//! The swept separating axis test (SAT): a fast shape cast for unrounded convex pieces of up to
//! eight corners. A cast that is within the error bound of another outcome is left to the caller's
//! exact path.

use fearless_simd::{f32x8, prelude::*};
use glam::{DVec2, Vec2};

use super::piece::{Convex, Piece};
use super::sides8::{Sides8, gaps};
use crate::math::exact::error_bounds::kernel_error;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::Segment;
use crate::math::pose::Placement;
use crate::math::simd::dispatch::{set_lanes, vectorized};

/// A hit in which a corner of one piece reaches a side of the other, well away from that side's
/// ends.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub time: f64,
    /// Relative to the target's position.
    pub point: DVec2,
    /// Out of the target.
    pub normal: DVec2,
    pub part: u32,
    /// If finite: a line with this normal separates the pieces until `time`, and the gap along it is
    /// right to within this.
    pub error_bound: f32,
}

/// The outcome of [`sat_cast`].
pub(crate) enum SatCast {
    Miss,
    Hit(Landing),
    Undecided,
}

/// The interval of time in which no side of one piece separates it from the other.
#[derive(Clone, Copy)]
struct TimeWindow {
    apart_at_start: bool,
    opens: f32,
    closes: f32,
    /// The side that is the last to stop separating them.
    last_side: usize,
    /// A bit for each of the other piece's corners that may be the nearest to that side.
    nearest_corners: u8,
}

/// The window of a piece without sides, which rules out no time.
const OPEN: TimeWindow = TimeWindow {
    apart_at_start: false,
    opens: f32::MIN,
    closes: f32::MAX,
    last_side: 0,
    nearest_corners: 0,
};

/// Casts `mover` along `motion` against `target`. Pieces that may meet at the start are
/// `Undecided`.
#[inline]
pub(crate) fn sat_cast(mover: &Piece<'_>, motion: Vec2, target: &Piece<'_>) -> SatCast {
    let fits = |piece: &Piece<'_>| piece.radius == 0.0 && piece.convex.corner_count() <= 8;
    if !fits(mover) || !fits(target) {
        return SatCast::Undecided;
    }
    let travel = (mover.placement.position - target.placement.position).abs() + motion.abs();
    let error_bound = kernel_error(travel.element_sum() + mover.extent() + target.extent());
    let (ahead, back) = vectorized!(simd => {
        let mut spares = (None, None);
        let (ours, theirs) = (corners_of(mover, &mut spares.0), corners_of(target, &mut spares.1));
        (
            window(simd, (target, theirs), (mover.placement, ours), motion, error_bound),
            window(simd, (mover, ours), (target.placement, theirs), -motion, error_bound),
        )
    });
    if !(ahead.apart_at_start | back.apart_at_start) {
        return SatCast::Undecided;
    }
    if ahead.opens.max(back.opens).max(0.0) > ahead.closes.min(back.closes).min(1.0) {
        return SatCast::Miss;
    }
    let origin = target.placement.position;
    let frames = (Frame::new(*mover.placement, origin), Frame::new(*target.placement, origin));
    let (moving, fixed, motion) =
        ((mover.convex, &frames.0), (target.convex, &frames.1), motion.as_dvec2());
    let on_target = || {
        let (_, landing) = land(moving, mover.extent(), motion, fixed, &ahead)?;
        Some(Landing { part: target.convex.part(ahead.last_side)?, ..landing })
    };
    let on_mover = || {
        let (corner, landing) = land(fixed, target.extent(), -motion, moving, &back)?;
        let point = frames.1.vertex(target.convex.corner(corner)).at;
        Some(Landing {
            point,
            normal: -landing.normal,
            part: facing_part(fixed, corner, landing.normal)?,
            ..landing
        })
    };
    let landing = if ahead.opens >= back.opens {
        on_target().or_else(on_mover)
    } else {
        on_mover().or_else(on_target)
    };
    landing.map_or(SatCast::Undecided, SatCast::Hit)
}

/// The corners in eight lanes. Unlike [`Piece::sides`], this also serves a point.
#[inline(always)]
fn corners_of<'s>(piece: &Piece<'s>, spare: &'s mut Option<Sides8>) -> &'s Sides8 {
    match piece.convex {
        Convex::Point(point) => {
            spare.insert(Sides8 { x: [point.x; 8], y: [point.y; 8], ..Sides8::default() })
        }
        _ => &piece.sides(spare)[0],
    }
}

/// The window that the `sides` of `piece` leave for the other piece's `corners`. A side separates
/// them while gap + rate·time exceeds `error_bound`, which also covers the rounding of the
/// division.
#[inline(always)]
fn window<S: Simd>(
    simd: S,
    (piece, sides): (&Piece<'_>, &Sides8),
    (placement, corners): (&Placement, &Sides8),
    motion: Vec2,
    error_bound: f32,
) -> TimeWindow {
    if matches!(piece.convex, Convex::Point(_)) {
        return OPEN;
    }
    let motion = piece.placement.turn_back(motion);
    let seen = placement.seen_from(piece.placement);
    let clear = gaps(simd, sides, std::slice::from_ref(corners), &seen) - error_bound;
    let rate = f32x8::simd_from(simd, sides.normal_x) * motion.x
        + f32x8::simd_from(simd, sides.normal_y) * motion.y;
    let time = clear / rate.abs().max(f32::MIN_POSITIVE);
    let approaching = rate.simd_le(0.0);
    let opens = approaching.select(time, f32x8::splat(simd, f32::MIN));
    let latest = opens.reduce_max();
    // The first of equal lanes is never a spare one that repeats a side.
    let last_side = opens.simd_eq(latest).to_bitmask().trailing_zeros() as usize % 8;
    let inward = seen.turn_back(Vec2::new(sides.normal_x[last_side], sides.normal_y[last_side]));
    let heights =
        f32x8::simd_from(simd, corners.x) * inward.x + f32x8::simd_from(simd, corners.y) * inward.y;
    TimeWindow {
        apart_at_start: clear.simd_gt(0.0).any_true(),
        opens: latest,
        closes: approaching.select(f32x8::splat(simd, f32::MAX), -time).reduce_min(),
        last_side,
        nearest_corners: heights.simd_le(heights.reduce_min() + 2.0 * error_bound).to_bitmask()
            as u8,
    }
}

#[inline(always)]
fn side_of<'f>((convex, frame): (Convex<'_>, &'f Frame), side: usize) -> Segment<'f> {
    let next = if side + 1 == convex.corner_count() { 0 } else { side + 1 };
    Segment::new(frame.vertex(convex.corner(side)), frame.vertex(convex.corner(next)))
}

/// The corner that is first to reach a side's line, if it surely lands within the side and the motion.
/// Until then that side separates the pieces, so nothing hits sooner. Leaves `part` unset.
#[inline]
fn land(
    (convex, frame): (Convex<'_>, &Frame),
    extent: f32,
    motion: DVec2,
    other: (Convex<'_>, &Frame),
    window: &TimeWindow,
) -> Option<(usize, Landing)> {
    let corners = u64::from(window.nearest_corners) & ((1 << convex.corner_count()) - 1);
    let edge = side_of(other, window.last_side);
    let normal = if other.1.placement.is_mirrored() { -edge.normal() } else { edge.normal() };
    let (rate, inward) = (-normal.dot(motion), frame.turn_back(normal));
    let height = |corner: usize| inward.dot(convex.corner(corner).as_dvec2());
    let lowest = set_lanes(corners).map(height).fold(f64::MAX, f64::min);
    let error_bound =
        4.0 * (frame.error_within(extent, motion) + edge.from.error_bound + edge.to.error_bound);
    set_lanes(corners).filter(|&corner| height(corner) <= lowest + error_bound).find_map(|corner| {
        let offset = frame.vertex(convex.corner(corner)).at - edge.from.at;
        let (gap, along) = (normal.dot(offset), edge.vector());
        if gap <= error_bound || gap >= rate - error_bound {
            return None;
        }
        let time = gap / rate;
        // An error across the side moves the hit along it, and more so the more the motion grazes.
        let along_error = 2.0
            * error_bound
            * (1.0 + motion.abs().element_sum() / rate)
            * along.abs().element_sum();
        let reached = along.dot(offset + motion * time);
        let within = reached > along_error && reached < along.length_squared() - along_error;
        within.then(|| {
            (
                corner,
                Landing {
                    time,
                    point: edge.point_at(reached / along.length_squared()),
                    normal,
                    part: 0,
                    error_bound: ((4.0 * error_bound) as f32).next_up(),
                },
            )
        })
    })
}

/// The part number of whichever side at `corner` lies flatter against `normal`.
fn facing_part(piece: (Convex<'_>, &Frame), corner: usize, normal: DVec2) -> Option<u32> {
    let before = corner.checked_sub(1).unwrap_or(piece.0.corner_count() - 1);
    let keyed = |side| Some((side_of(piece, side).slant(normal), piece.0.part(side)?));
    Some(keyed(before)?.min(keyed(corner)?).1)
}
