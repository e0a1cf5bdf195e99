//! The contacts of any two shapes, by pairing the real edges that face each other.
//!
//! No shape is cut into convex pieces, whose seams would give normals of their own, so a region has the
//! same contacts as a polygon, a tile map, a mask or a compound.
//!
//! 1. `neighbourhood.rs` and `solid.rs` gather each shape's surface within reach of the other.
//! 2. `faces.rs` joins collinear edges, and finds which corners are convex.
//! 3. `pairing.rs` clips opposed faces to each other, and `ghosts.rs` rejects false overlaps.
//! 4. The exact relation has the last word. If the faces do not show it, `fallback.rs` adds a contact.
//! 5. `report.rs` names the parts and the points.
//!
//! Shapes that only rest on each other take the shortcut in `shallow/`.

mod faces;
mod fallback;
mod ghosts;
mod ids;
mod neighbourhood;
mod pairing;
mod report;
mod shallow;
pub(super) mod solid;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use glam::DVec2;

use self::faces::FaceList;
use self::neighbourhood::{Neighbourhood, Survey};
use self::report::{ContactWriter, Verdict, exact_verdict};
use self::solid::{ContactShape, Ground};
use super::output::Contact;
use crate::math::exact::error_bounds::SURE_DEPTH;
use crate::math::relation::Relation;
use crate::math::tolerances::concave_contacts::GAP_PROBE;
use crate::shape::Placed;

/// Each shape may belong to a ground, and then acts as a part of its union.
#[inline(always)]
pub(super) fn contacts(
    shapes: [&Placed<'_>; 2],
    grounds: [Option<Ground<'_>>; 2],
    margin: f32,
    out: &mut impl FnMut(Contact),
) {
    if grounds[0].is_some()
        || grounds[1].is_some()
        || !shallow::contacts(shapes, margin, &mut |&contact| out(contact))
    {
        any_contacts(shapes, grounds, margin, out);
    }
}

/// The contacts of any two shapes, however they lie.
#[inline(never)]
fn any_contacts(
    [a, b]: [&Placed<'_>; 2],
    grounds: [Option<Ground<'_>>; 2],
    margin: f32,
    out: &mut dyn FnMut(Contact),
) {
    let origin = b.placement.position;
    let solids =
        [&ContactShape::new(a, origin, grounds[0]), &ContactShape::new(b, origin, grounds[1])];
    let known = OnceCell::new();
    let decide = || *known.get_or_init(|| exact_verdict(a, b, margin));
    let report = &mut ContactWriter::new(solids, margin, &decide, out);
    let room = [&mut FaceList::new(), &mut FaceList::new()];
    let near = &mut Neighbourhood::new(room, margin.into());
    // A depth within this of 0 does not show the relation.
    let mut error_bound = solids[0].view.surface_error() + solids[1].view.surface_error();
    Survey::new(solids, near.margin).each_cell(near, &mut |near, cell| {
        if near.has_both_sides() {
            error_bound = error_bound.max(near.error_bound * SURE_DEPTH + 2.0 * near.weld);
            near.pair_faces(&mut |patch| report.add(patch, near, cell));
        }
    });
    // Lines that only touch, and edges that were resolved on the spot, can seem to have sunk.
    let depth_is_proof = !solids.iter().all(|solid| solid.has_bare_thin_edges())
        && solids.iter().all(|solid| solid.view.knows_its_surface());
    let verdict = if depth_is_proof && report.deepest_proven > error_bound {
        Some(Relation::Overlapping)
    } else if report.deepest_buried > report.deepest {
        (report.decide)()
    } else {
        verdict_of_clear_outlines(solids, near, report.deepest, error_bound)
            .unwrap_or_else(report.decide)
    };
    if let Some(relation) = verdict {
        complete(solids, relation, near, error_bound, report);
    }
    report.finish(verdict);
}

/// The verdict without the exact relation, which costs more than all else, if the faces are conclusive.
#[inline]
fn verdict_of_clear_outlines(
    solids: [&ContactShape<'_>; 2],
    near: &Neighbourhood<'_>,
    deepest: f64,
    error_bound: f64,
) -> Option<Verdict> {
    let is_sure = solids.iter().all(|solid| solid.has_complete_faces()) && !near.is_cell;
    let is_within = deepest > error_bound - near.margin;
    if !is_sure || deepest >= -error_bound || (!is_within && deepest > f64::NEG_INFINITY) {
        return None;
    }
    // A gap that rounding a compound's surface has closed is still a gap, so look on both sides.
    let holds = |outer: &ContactShape<'_>, point: DVec2| match outer.view.surface_error() {
        0.0 => outer.holds(point),
        error => [error, -error].iter().any(|&by| outer.holds(point + GAP_PROBE * by)),
    };
    let encloses = |side: usize| {
        let (inner, outer) = (solids[1 - side], solids[side]);
        outer.view.has_area()
            && match near.has_both_sides() {
                true => near.sides[1 - side].closed_outlines().any(|point| holds(outer, point)),
                // No edge of one is in the other's box, so all of that box is inside or none.
                false => {
                    let (inside, around) = (inner.core_bounds(), outer.core_bounds());
                    around.contains(&inside) && holds(outer, inside.centre())
                }
            }
    };
    let is_clear = !near.outlines_may_meet(error_bound) && !encloses(0) && !encloses(1);
    is_clear.then_some(is_within.then_some(Relation::Apart))
}

/// Adds a contact if those found do not show the relation.
#[inline]
fn complete(
    solids: [&ContactShape<'_>; 2],
    relation: Relation,
    near: &mut Neighbourhood<'_>,
    error_bound: f64,
    report: &mut ContactWriter<'_>,
) {
    let meets = report.deepest >= -error_bound;
    let is_shown = match relation {
        Relation::Overlapping => {
            report.deepest > 0.0
                || fallback::add_crossing(solids, near, report)
                || meets
                || fallback::add_enclosed(solids, &mut near.sides[0], report)
                // A rounding that rests on one body of a ground also overlaps the corner of the next.
                || solids.iter().any(|solid| solid.ground.is_some())
        }
        // What meets a ground only on a seam has no contact with it there.
        _ if solids.iter().any(|solid| solid.ground.is_some()) => true,
        Relation::Touching => meets,
        Relation::Apart => report.deepest > f64::NEG_INFINITY,
    };
    if !is_shown {
        fallback::add_nearest(solids, report);
    }
}
