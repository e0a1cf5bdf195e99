//! Turns a finished horizon into stretches of surface.
//!
//! Several points may lie in the direction at which a stretch ends, and which of them the horizon has kept
//! depends on the order of the search. So each end is worked out anew from the two occluders that meet
//! there, and its bits do not depend on any tree.

use std::cmp::Ordering::{Equal, Greater};

use glam::{DVec2, Vec2};

use super::horizon::Horizon;
use super::occluders::Bearing;
use super::sector::BLIND;
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::predicates::side_of;
use crate::query::Stroke;

impl Horizon {
    /// Visits each stretch with its slot, rounded to world coordinates within `bounds`. Nothing is allocated.
    pub fn each_stretch(&self, eye: Vec2, bounds: Aabb, visit: &mut dyn FnMut(u32, Stroke)) {
        let rounded = |at: DVec2| (at + eye.as_dvec2()).as_vec2().max(bounds.min).min(bounds.max);
        let changes = self.spans().map(|span| (span.start, span.occluder));
        let (mut current, mut start) = (BLIND, DVec2::ZERO);
        for (bearing, next) in changes.chain([(self.start, BLIND)]) {
            if next == current {
                continue;
            }
            let [end, next_start] = self.joint([current, next], bearing);
            if current != BLIND {
                let (occluder, a, b) = (self.occluders.get(current), rounded(start), rounded(end));
                // Rounding may leave a sliver edge-on, or turn it round.
                if side_of(eye, a, b) == Greater {
                    visit(occluder.rank.slot, Stroke { a, b, part: occluder.part_at(start) });
                }
            }
            (current, start) = (next, next_start);
        }
    }

    /// The point at which one occluder ceases to be seen, and the one at which the next begins. Either
    /// occluder may be [`BLIND`], and its point then means nothing.
    fn joint(&self, sides: [u32; 2], bearing: Bearing) -> [DVec2; 2] {
        let occluders = &self.occluders;
        // Most stretches end at a corner from which the next one goes on.
        if !sides.contains(&BLIND) {
            let [end, start] = [&occluders.get(sides[0]).ends[1], &occluders.get(sides[1]).ends[0]];
            if end == start && occluders.point_of(bearing) == Some(end) {
                return [end.at; 2];
            }
        }
        let is_there = |other: &Bearing| occluders.order(*other, bearing) == Equal;
        let own_ends = [0, 1].mapped(|side| {
            (sides[side] != BLIND).then(|| occluders.end(sides[side], 1 - side)).filter(is_there)
        });
        // The box of an occluder keeps a point exactly on a wall that runs along an axis.
        let onto = |point: DVec2, occluder| {
            let [from, to] = occluders.get(occluder).ends.mapped(|end| end.at);
            point.max(from.min(to)).min(from.max(to))
        };
        let along = match own_ends[0].or(own_ends[1]) {
            Some(end) => end,
            None if sides.contains(&BLIND) => {
                let marks = self.marks.iter().copied().filter(is_there);
                marks.min_by_key(|&mark| occluders.rank_of(mark)).unwrap_or(bearing)
            }
            None => {
                let crossing = occluders.crossing(sides[0], sides[1], [bearing.angle; 2]);
                return [sides.into_iter().fold(occluders.hit(sides[0], crossing), onto); 2];
            }
        };
        [0, 1].mapped(|side| match (sides[side], own_ends[side]) {
            (BLIND, _) => DVec2::ZERO,
            (occluder, Some(_)) => occluders.get(occluder).ends[1 - side].at,
            (occluder, None) => onto(occluders.hit(occluder, along), occluder),
        })
    }
}
