//! The contacts of shapes that rest on each other, in `f32` and eight faces at a time.
//!
//! It gives the points and ids of the general routine several times faster, and leaves to that routine
//! whatever is deep or in doubt. No operation is fused, so every machine gives the same bits.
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

use self::chains::Chains;
use self::close::{ClosePairs, Lengths};
use self::lanes::FaceLanes;
use self::pairing::LanePairing;
use self::report::ShallowReport;
use self::side::ShallowSide;
use crate::math::exact::error_bounds::CONTACT_LANES;
use crate::math::real::Real;
use crate::math::simd::dispatch::vectorized;
use crate::math::tolerances::concave_contacts::{
    LEAST_CLOSE_RANGE, MAX_SIZE_RATIO, RANGE_IN_ERRORS, SHALLOW_SHARE,
};
use crate::query::contact::output::Contact;
use crate::shape::{Placed, SurfaceSummary};

/// Gives all contacts and returns true, or gives none and returns false.
#[inline(never)]
pub(super) fn contacts(
    [a, b]: [&Placed<'_>; 2],
    margin: f32,
    out: &mut dyn FnMut(Contact),
) -> bool {
    let spares = (&mut None, &mut None);
    let surfaces = (&SurfaceSummary::of(a, spares.0), &SurfaceSummary::of(b, spares.1));
    let rooms = (&mut Chains::default(), &mut Chains::default());
    let (first, second) =
        (&mut ShallowSide::new(a, surfaces.0), &mut ShallowSide::new(b, surfaces.1));
    let range = margin.at_least(first.core_size().at_most(second.core_size()) * SHALLOW_SHARE);
    let reach = range + first.largest_radius + second.largest_radius;
    if reach < LEAST_CLOSE_RANGE {
        return false;
    }
    let (large, small) = if second.size() < first.size() {
        (&mut *first, &mut *second)
    } else {
        (&mut *second, &mut *first)
    };
    let is_whole = large.is_plain() & (large.size() <= small.size() * MAX_SIZE_RATIO);
    let region = (!is_whole).then(|| large.region_near(small, reach));
    if region.is_some_and(|region| large.surface.is_clear_of(large.shape, region)) {
        return true;
    }

    let origin = small.middle_in_world();
    small.measure_from(origin);
    large.measure_from(origin);
    if let Some(region) = region {
        if large.gather(region, small, reach, rooms.0).is_none() {
            return false;
        }
        if large.has_no_faces() {
            return !large.holds(small.centre);
        }
    }
    if !small.is_plain()
        && small.gather(small.region_near(large, reach), large, reach, rooms.1).is_none()
    {
        return false;
    }
    // With none of its faces near, the larger shape's box is wholly inside the smaller, or wholly outside.
    if small.has_no_faces() {
        return !small.holds(large.centre);
    }
    let error =
        (first.magnitude + second.magnitude + reach) * CONTACT_LANES + first.weld + second.weld;
    let lengths = Lengths { margin, error, range: range.at_least(error * RANGE_IN_ERRORS) };
    let sides = [&*first, &*second];
    vectorized!(simd => contacts_in_lanes(simd, sides, lengths, out)).is_some()
}

#[inline(always)]
fn contacts_in_lanes<S: fearless_simd::Simd>(
    simd: S,
    sides: [&ShallowSide<'_>; 2],
    lengths: Lengths,
    out: &mut dyn FnMut(Contact),
) -> Option<()> {
    let (first, second) =
        (&mut FaceLanes::new(simd, sides[0].links()), &mut FaceLanes::new(simd, sides[1].links()));
    sides[0].load(first)?;
    sides[1].load(second)?;
    let (lanes, list) = ([&*first, &*second], &mut ArrayVec::new());
    let close = ClosePairs::find(lanes, sides, lengths, list)?;
    if close.list.is_empty() {
        return Some(());
    }
    let waiting = &mut ArrayVec::new();
    let report = &mut ShallowReport::new(sides, lanes, lengths, waiting);
    LanePairing::new(lanes, sides, lengths, close.may_meet).pair(close.list, report)?;
    report.finish(close.may_meet, out)
}
