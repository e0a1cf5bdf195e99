//! The contacts of shapes that rest on each other, in `f32` and eight faces at a time.
//!
//! It gives the points and ids of the general routine at a fifth of the cost, and leaves to that routine
//! whatever is deep or in doubt. No operation is fused, so every machine gives the same bits.
//!
//! 1. `side.rs` puts each shape's faces in the lanes of `lanes.rs`.
//! 2. `close.rs` finds the pairs of faces that are close, and makes sure that all others are outside.
//! 3. `pairing.rs` clips those pairs, and `ghosts.rs` checks the ones that have sunk.
//! 4. `report.rs` names the points, and makes them agree with the exact relation.

mod close;
mod ghosts;
mod lanes;
mod pairing;
mod report;
mod side;

use arrayvec::ArrayVec;

use self::close::{ClosePairs, Lengths};
use self::lanes::FaceLanes;
use self::pairing::LanePairing;
use self::report::ShallowReport;
use self::side::{Gathering, ShallowSide};
use super::faces::FaceList;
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
    let (spares, rooms) = ((&mut None, &mut None), (&mut FaceList::new(), &mut FaceList::new()));
    let surfaces = (&SurfaceSummary::of(a, spares.0), &SurfaceSummary::of(b, spares.1));
    let (first, second) =
        (&mut ShallowSide::new(a, surfaces.0), &mut ShallowSide::new(b, surfaces.1));
    let (cores, sizes) = ([first.core_size(), second.core_size()], [first.size(), second.size()]);
    let origin = if sizes[1] < sizes[0] { &*second } else { &*first }.middle_in_world();
    first.measure_from(origin);
    second.measure_from(origin);
    let range = margin.at_least(cores[0].at_most(cores[1]) * SHALLOW_SHARE);
    let reach = range + first.largest_radius + second.largest_radius;
    if reach < LEAST_CLOSE_RANGE {
        return false;
    }

    let most = sizes[0].at_most(sizes[1]) * MAX_SIZE_RATIO;
    let is_whole = [first.is_plain() & (sizes[0] <= most), second.is_plain() & (sizes[1] <= most)];
    if is_whole != [true; 2] {
        match side::gather([first, second], is_whole, reach, [rooms.0, rooms.1]) {
            Gathering::Faces => {}
            Gathering::Apart => return true,
            Gathering::Unfit => return false,
        }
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
    let (first, second) = (&mut FaceLanes::new(simd), &mut FaceLanes::new(simd));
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
