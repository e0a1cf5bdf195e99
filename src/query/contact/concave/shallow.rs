//! The contacts of shapes that rest on each other, from only the edges that are close to the other shape.
//!
//! The pairing is the general one. Every face that could hide or cut a contact lies within its depth of both
//! shapes, so the close edges are enough, as long as no contact is deeper than their range.

use super::neighbourhood::{Neighbourhood, contact_reach};
use super::report::{ContactWriter, Verdict};
use super::solid::ContactShape;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::SURE_DEPTH;
use crate::math::relation::Relation;
use crate::shape::{CloseEdgeList, CloseEdges, CoreOverlap, SurfaceReader};

/// Adds the contacts, and gives the verdict. None if the general routine must start over.
#[inline(never)]
pub(super) fn add_contacts(
    solids: [&ContactShape<'_>; 2],
    near: &mut Neighbourhood,
    report: &mut ContactWriter<'_>,
) -> Option<Verdict> {
    let surfaces = [&SurfaceReader::new(&solids[0].view), &SurfaceReader::new(&solids[1].view)];
    let room = &mut CloseEdgeList::new();
    let (mut close, reach) = (CloseEdges::new(room), contact_reach(solids, near.margin));
    // Two lines can be parted in any of four ways, which depend on their far ends.
    let is_thin = solids.mapped(|solid| solid.has_bare_thin_edges());
    if is_thin == [true; 2] || !close.find(surfaces, reach as f32) {
        return None;
    }
    if close.is_empty() {
        return Some(None);
    }
    if !near.gather_close(solids, surfaces, &close, reach) {
        return None;
    }
    // The side of a thin edge depends on the faces up to twice the depth away.
    let limit = f64::from(close.range) * if is_thin == [false; 2] { 1.0 } else { 0.5 };
    let (near, mut is_shallow) = (&*near, true);
    near.pair_faces(&mut |patch| {
        is_shallow &= !report.is_nearly_full()
            && patch.points.iter().flatten().all(|point| point.gap >= -limit);
        if is_shallow {
            report.add(patch, near, None);
        }
    });
    if !is_shallow {
        return None;
    }
    let error_bound = near.error_bound * SURE_DEPTH + 2.0 * near.weld;

    let verdict = match close.overlap {
        _ if report.deepest_proven > error_bound => Some(Relation::Overlapping),
        // A corner may be in a narrow gap that a compound's surface has closed.
        CoreOverlap::Sunk if near.weld == 0.0 => Some(Relation::Overlapping),
        CoreOverlap::Apart if report.deepest_buried <= report.deepest => match report.deepest {
            f64::NEG_INFINITY => None,
            depth if depth < -error_bound && depth > error_bound - near.margin => {
                Some(Relation::Apart)
            }
            _ => (report.decide)(),
        },
        _ => (report.decide)(),
    };
    let is_shown = match verdict {
        Some(Relation::Overlapping) => report.deepest > 0.0,
        Some(Relation::Touching) => report.deepest >= -error_bound,
        Some(Relation::Apart) => report.deepest > f64::NEG_INFINITY,
        None => true,
    };
    is_shown.then_some(verdict)
}
