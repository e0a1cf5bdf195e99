//! The exact relation of two convex sets in O(n + m), by walking the edges of their Minkowski
//! difference in order of angle.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::piece::Convex;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::predicates::{RadiusSum, Segment};
use crate::math::relation::Relation;

/// The placed corners of a convex set, counterclockwise even when mirrored.
#[derive(Clone, Copy)]
pub(crate) struct Corners<'f> {
    convex: Convex<'f>,
    frame: &'f Frame,
    count: usize,
    mirrored: bool,
}

impl<'f> Corners<'f> {
    #[inline]
    pub fn new(convex: Convex<'f>, frame: &'f Frame) -> Self {
        Self {
            convex,
            frame,
            count: convex.corner_count(),
            mirrored: frame.placement.is_mirrored(),
        }
    }

    /// The corner at `index`, which wraps and may be below twice the count.
    #[inline]
    pub fn corner(&self, index: usize) -> Vertex<'f> {
        let index = if index >= self.count { index - self.count } else { index };
        self.frame.vertex(self.convex.corner(if self.mirrored {
            self.count - 1 - index
        } else {
            index
        }))
    }

    #[inline]
    fn side(&self, index: usize) -> Segment<'f> {
        let index = if index >= self.count { index - self.count } else { index };
        Segment::new(self.corner(index), self.corner(index + 1))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    fn side_count(&self) -> usize {
        if self.count == 1 { 0 } else { self.count }
    }

    /// The corner at which the reversed sides first turn past the direction of `lead`.
    fn corner_opposite(&self, lead: &Segment<'_>) -> usize {
        let within_half_turn = |index| {
            let side = self.side(index).reversed();
            lead.turn(&side).then_with(|| lead.alignment(&side)) == Greater
        };
        let mut before = within_half_turn(self.count - 1);
        (0..self.count)
            .find(|&index| !std::mem::replace(&mut before, within_half_turn(index)) && before)
            .unwrap_or(0)
    }
}

/// Walks the edges of the Minkowski difference until `visit` returns false. `a` must not be a
/// point.
///
/// `visit` gets a side of either set, the other set's corner that is deepest behind that side, and
/// whether the side belongs to `a`. The sets meet exactly if no such corner is outside its side.
#[inline]
pub(super) fn for_each_side<'f>(
    a: &Corners<'f>,
    b: &Corners<'f>,
    mut visit: impl FnMut(&Segment<'f>, &Vertex<'f>, bool) -> bool,
) {
    let (mut ours, a_end) = (a.side(0), a.side_count());
    let (mut i, mut j) = (0, b.corner_opposite(&ours));
    let (mut theirs, b_end) = (b.side(j), j + b.side_count());
    while i < a_end || j < b_end {
        // Parallel sides advance together, which keeps the two within half a turn of each other.
        let order = if i == a_end {
            Less
        } else if j == b_end {
            Greater
        } else {
            theirs.turn(&ours)
        };
        if order != Less {
            if !visit(&ours, &theirs.from, true) {
                return;
            }
            i += 1;
            ours = a.side(i);
        }
        if order != Greater {
            if !visit(&theirs, &ours.from, false) {
                return;
            }
            j += 1;
            theirs = b.side(j);
        }
    }
}

/// The relation of two convex sets, at least one with area, whose radii add up to `reach`.
pub(crate) fn minkowski_relation(a: &Corners<'_>, b: &Corners<'_>, reach: RadiusSum) -> Relation {
    let (mut deepest, mut gap) = (Greater, Greater);
    for_each_side(a, b, |side, corner, _| {
        let depth = side.side(corner);
        deepest = deepest.min(depth);
        if depth == Less && !reach.is_zero() {
            gap = gap.min(side.compare_distance(corner, reach));
        }
        if reach.is_zero() { depth != Less } else { gap != Less }
    });
    match deepest {
        Less => Relation::of_gap(gap),
        Equal if reach.is_zero() => Relation::Touching,
        _ => Relation::Overlapping,
    }
}
