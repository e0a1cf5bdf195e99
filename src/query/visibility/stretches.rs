//! Turns a finished horizon into stretches of surface.
//!
//! Several points may lie in the direction at which a stretch ends, and which of them the horizon has kept
//! depends on the order of the search. So each end is worked out anew from the two occluders that meet
//! there, and its bits do not depend on any tree.

use std::cmp::Ordering::{Equal, Greater};

use glam::{DVec2, Vec2};

use super::angle::ANGLE_ERROR;
use super::horizon::Horizon;
use super::occluders::Bearing;
use super::sector::{BLIND, BLINDING, SectorSpan};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::predicates::side_of;
use crate::query::Stroke;

#[inline(always)]
fn rounded(at: DVec2, eye: Vec2, bounds: Aabb) -> Vec2 {
    (at + eye.as_dvec2()).as_vec2().max(bounds.min).min(bounds.max)
}

impl Horizon {
    /// Visits each stretch with its slot, rounded to world coordinates within `bounds`. Nothing is allocated.
    pub fn each_stretch(&self, eye: Vec2, bounds: Aabb, visit: &mut dyn FnMut(u32, Stroke)) {
        let (mut current, mut start) = (BLIND, DVec2::ZERO);
        let closing = [SectorSpan::new(self.start, BLIND, BLINDING)];
        for spans in self.spans().chain([&closing[..]]) {
            for span in spans {
                if span.occluder == current {
                    continue;
                }
                let [end, next_start] = self.joint([current, span.occluder], span.start);
                if current != BLIND {
                    let (a, b) = (rounded(start, eye, bounds), rounded(end, eye, bounds));
                    // Rounding may leave a sliver edge-on, or turn it round.
                    if side_of(eye, a, b) == Greater {
                        let occluder = self.occluders.get(current);
                        visit(occluder.rank.slot, Stroke { a, b, part: occluder.part_at(start) });
                    }
                }
                (current, start) = (span.occluder, next_start);
            }
        }
    }

    /// The point at which one occluder ceases to be seen, and the one at which the next begins. Either
    /// occluder may be [`BLIND`], and its point then means nothing.
    #[inline(always)]
    fn joint(&self, sides: [u32; 2], bearing: Bearing) -> [DVec2; 2] {
        let occluders = &self.occluders;
        if sides[0] != BLIND && sides[1] != BLIND {
            // Most stretches end at a corner from which the next one goes on.
            let corners = [&occluders.get(sides[0]).ends[1], &occluders.get(sides[1]).ends[0]];
            if corners[0] == corners[1] {
                return [corners[0].at; 2];
            }
            // Nearly all others meet at the corner of one, with the other behind it.
            let ends = [occluders.end(sides[0], 1), occluders.end(sides[1], 0)];
            let front = usize::from(ends[1].is(bearing));
            let (back, behind) = (ends[1 - front], sides[1 - front]);
            if ends[front].is(bearing) && (back.angle - bearing.angle).abs() > ANGLE_ERROR {
                let mut points = [self.onto(occluders.hit(behind, bearing), behind); 2];
                points[front] = corners[front].at;
                return points;
            }
        }
        self.tied_joint(sides, bearing)
    }

    /// The box of an occluder keeps a point exactly on a wall that runs along an axis.
    #[inline(always)]
    fn onto(&self, point: DVec2, occluder: u32) -> DVec2 {
        let [from, to] = &self.occluders.get(occluder).ends;
        point.max(from.at.min(to.at)).min(from.at.max(to.at))
    }

    /// [`Horizon::joint`] where occluders cross, where several end in one direction, or where one is blind.
    #[inline(never)]
    fn tied_joint(&self, sides: [u32; 2], bearing: Bearing) -> [DVec2; 2] {
        let occluders = &self.occluders;
        let is_there = |other: &Bearing| occluders.order(*other, bearing) == Equal;
        let own_ends = [0, 1].mapped(|side| {
            (sides[side] != BLIND).then(|| occluders.end(sides[side], 1 - side)).filter(is_there)
        });
        let onto = |point, occluder| self.onto(point, occluder);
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
