//! Whether an outline crosses or overlaps itself, by a search of its tree along each edge.

use std::ops::ControlFlow::{Break, Continue};

use glam::Vec2;

use crate::math::exact::error_bounds::kernel_error;
use crate::math::exact::predicates::{Segment, SegmentIntersection};
use crate::math::tolerances::polygon::TANGLE_BUDGET;
use crate::shape::edge_tree::edges_in_region::EdgeProbe;
use crate::shape::edge_tree::outline::Outline;

/// How many pairs of edges share an end. None if edges meet anywhere else or coincide, or if it takes
/// long to tell.
pub(super) fn count_joints(outline: &Outline) -> Option<usize> {
    let tree = outline.tree();
    let lanes = tree.leaves.len() as u32 * 8;
    let mut budget = TANGLE_BUDGET * lanes as usize;
    let mut joints = 0;
    let is_untangled = tree.edge_numbers().all(|edge| {
        let (from, to) = tree.edge_ends(edge);
        let probe =
            EdgeProbe::along(from, to, kernel_error(from.abs().max(to.abs()).element_sum()));
        let search = tree.search(&probe, &mut |other| {
            let later = other.filter(|&other| other > edge).map(|other| tree.edge_ends(other));
            let tangled = later.is_some_and(|later| are_tangled((from, to), later));
            joints += usize::from(
                later.is_some_and(|(a, b)| [a, b].contains(&from) || [a, b].contains(&to)),
            );
            budget -= 1;
            if tangled || budget == 0 { Break(()) } else { Continue(()) }
        });
        search.is_continue()
    });
    is_untangled.then_some(joints)
}

/// Whether two edges coincide, or meet anywhere but at an end of both.
fn are_tangled((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)) -> bool {
    match Segment::local(a, b).meet(&Segment::local(c, d)) {
        SegmentIntersection::Apart => false,
        SegmentIntersection::Cross => true,
        SegmentIntersection::Ends { first, second } => {
            let shared =
                ([a == c || a == d, b == c || b == d], [c == a || c == b, d == a || d == b]);
            (first, second) != shared || first == [true; 2]
        }
    }
}
