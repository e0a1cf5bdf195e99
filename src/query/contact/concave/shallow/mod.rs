//! The contacts of shapes that rest on each other, in `f32` and eight faces at a time.
//!
//! It follows the rules of the general routine, but for a corner in the crease of a rounded compound, and leaves
//! to that routine whatever is deep or in doubt. No operation is fused, so every machine gives the same bits.
//!
//! 1. `side.rs` puts each shape's faces in the lanes of `lanes.rs`, by way of `chains.rs` if it has many.
//! 2. `close.rs` finds the pairs of faces that are close, and makes sure that all others are outside.
//! 3. `pairing.rs` clips those pairs, and `ghosts.rs` checks the ones that have sunk.
//! 4. `report.rs` names the points, and makes them agree with the exact relation.

mod chains;
mod close;
mod ghosts;
mod lanes;
mod pairing;
mod report;
mod side;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use self::chains::Chains;
use self::close::{ClosePairs, Lengths};
use self::pairing::LanePairing;
use self::report::ShallowReport;
use self::side::ShallowSide;
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::CONTACT_LANES;
use crate::math::real::Real;
use crate::math::simd::dispatch::vectorized;
use crate::math::tolerances::concave_contacts::{
    LEAST_CLOSE_RANGE, LEAST_GATHERED_SCALE, MAX_SIZE_RATIO, RANGE_IN_ERRORS, SHALLOW_SHARE,
};
use crate::query::contact::output::Contact;
use crate::shape::{Placed, SummaryRoom};

/// Gives all contacts and returns true, or gives none and returns false.
#[inline(never)]
pub(super) fn contacts(
    [a, b]: [&Placed<'_>; 2],
    margin: f32,
    out: &mut dyn FnMut(&Contact),
) -> bool {
    vectorized!(simd => try_contacts(simd, [a, b], margin, out)).is_some()
}

#[inline(always)]
fn try_contacts<S: Simd>(
    simd: S,
    [a, b]: [&Placed<'_>; 2],
    margin: f32,
    out: &mut dyn FnMut(&Contact),
) -> Option<()> {
    let (mut large_room, mut small_room);
    let spares = (&mut SummaryRoom::default(), &mut SummaryRoom::default());
    let (first, second) = (&mut ShallowSide::new(a, spares.0), &mut ShallowSide::new(b, spares.1));
    let range =
        margin.at_least(first.surface.core_size.at_most(second.surface.core_size) * SHALLOW_SHARE);
    let reach = range + first.surface.largest_radius + second.surface.largest_radius;
    if reach < LEAST_CLOSE_RANGE {
        return None;
    }
    let are_alike = first.surface.size.at_least(second.surface.size)
        <= first.surface.size.at_most(second.surface.size) * MAX_SIZE_RATIO;
    let second_is_smaller = second.surface.size < first.surface.size;
    if first.is_plain() & second.is_plain() & are_alike {
        if first.surface.holds_origin & second.surface.holds_origin {
            let origin = if second_is_smaller { b } else { a }.placement.position;
            first.measure_nearby(origin);
            second.measure_nearby(origin);
        } else {
            let origin = if second_is_smaller { &*second } else { &*first }.middle_in_world();
            first.measure_from(origin);
            second.measure_from(origin);
        }
    } else {
        if a.placement.scale.min(b.placement.scale).min_element() < LEAST_GATHERED_SCALE {
            return None;
        }
        let (large, small) = if second_is_smaller {
            (&mut *first, &mut *second)
        } else {
            (&mut *second, &mut *first)
        };
        let region = (!(large.is_plain() & are_alike)).then(
            #[inline(always)]
            || large.region_near(small, reach),
        );
        if let Some(region) = region
            && large.surface.is_clear_of(simd, large.shape, region)
        {
            return Some(());
        }
        large_room = Chains::default();
        small_room = Chains::default();
        if !gather([large, small], region, reach, [&mut large_room, &mut small_room])? {
            return Some(());
        }
    }
    let error =
        (first.magnitude + second.magnitude + reach) * CONTACT_LANES + first.weld + second.weld;
    let lengths = Lengths { margin, error, range: range.at_least(error * RANGE_IN_ERRORS) };
    contacts_in_lanes(simd, [first, second], lengths, out)
}

/// Gathers the faces of the larger shape in `region`, if that is given, and those of the smaller unless it is plain.
/// Returns whether both have any. None if the general routine is needed.
#[inline(never)]
fn gather<'s>(
    [large, small]: [&mut ShallowSide<'s>; 2],
    region: Option<Aabb>,
    reach: f32,
    [large_room, small_room]: [&'s mut Chains; 2],
) -> Option<bool> {
    let origin = small.middle_in_world();
    small.measure_from(origin);
    large.measure_from(origin);
    // The box of one shape that no face of the other comes near is wholly inside it, or wholly outside.
    if let Some(region) = region
        && !large.gather(region, small, reach, large_room)?
    {
        return (!large.holds(small.centre)).then_some(false);
    }
    if !small.is_plain()
        && !small.gather(small.region_near(large, reach), large, reach, small_room)?
    {
        return (!small.holds(large.centre)).then_some(false);
    }
    Some(true)
}

#[inline(always)]
fn contacts_in_lanes<S: Simd>(
    simd: S,
    sides: [&ShallowSide<'_>; 2],
    lengths: Lengths,
    out: &mut dyn FnMut(&Contact),
) -> Option<()> {
    let rooms = (&mut ArrayVec::new(), &mut ArrayVec::new());
    let lanes = [&sides[0].lanes(simd, rooms.0)?, &sides[1].lanes(simd, rooms.1)?];
    let list = &mut ArrayVec::new();
    let close = ClosePairs::find(lanes, sides, lengths, list)?;
    if !close.has_any {
        return Some(());
    }
    let waiting = &mut ArrayVec::new();
    let report = &mut ShallowReport::new(sides, lanes, lengths, waiting);
    LanePairing::new(lanes, sides, lengths, close.may_meet).pair(close.list, report)?;
    report.finish(close.may_meet, out)
}
