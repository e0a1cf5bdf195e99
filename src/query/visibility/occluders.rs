//! The segments that may block a view, the directions that they define, and the exact predicates on both.
//!
//! A direction is never rounded. It is kept as the end of a segment, or as the two segments whose lines
//! cross there, so the order of two directions is the sign of a polynomial of degree six at most.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::{DVec2, Vec2};

use super::angle::{ACCURACY, ANGLE_ERROR, pseudo_angle};
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;
use crate::math::exact::accurate::accurate;
use crate::math::exact::error_bounds::{ACCURATE, VERTEX};
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::number::{Estimate, Number, Unrounded, Xy, exact_sign, rarely};
use crate::math::tolerances::visibility::LEAST_COORDINATE;
use crate::shape::PartRun;

/// A point relative to the eye: a vertex of a shape, or one that is exactly `at`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SightPoint {
    pub at: DVec2,
    local: Vec2,
    /// An index among [`Occluders::frames`], or [`NO_FRAME`].
    frame: u32,
}

const NO_FRAME: u32 = u32::MAX;

/// A point other than the eye, with what the filters know of it.
#[derive(Clone, Copy)]
pub(super) struct PolarPoint {
    pub point: SightPoint,
    angle: f64,
    error_bound: f64,
}

impl PolarPoint {
    /// None for the eye itself. The sign of y is exact, since pseudo-angles jump where it changes.
    #[inline(always)]
    pub fn of_vertex(local: Vec2, placement: &Frame, frame: u32) -> Option<Self> {
        let Vertex { mut at, error_bound, .. } = placement.vertex(local);
        if error_bound >= at.y.abs() || error_bound >= at.abs().element_sum() * ACCURACY {
            at = Self::placed_accurately(placement, local);
            if at == DVec2::ZERO {
                return None;
            }
        }
        let angle = pseudo_angle(at);
        Some(Self { point: SightPoint { at, local, frame }, angle, error_bound })
    }

    #[cold]
    #[inline(never)]
    fn placed_accurately(frame: &Frame, local: Vec2) -> DVec2 {
        let vertex = frame.vertex(local);
        DVec2::new(accurate!(N => N::point(&vertex).x), accurate!(N => N::point(&vertex).y))
    }

    /// A point that was computed, and is taken to be exact from here on. None for the eye itself.
    #[inline]
    pub fn computed(at: DVec2) -> Option<Self> {
        let at = DVec2::select(at.abs().cmplt(DVec2::splat(LEAST_COORDINATE)), DVec2::ZERO, at);
        (at != DVec2::ZERO).then(|| {
            let angle = pseudo_angle(at);
            // The bound pays for the rounding of a cross product.
            let error_bound = at.abs().element_sum() * VERTEX;
            let point = SightPoint { at, local: Vec2::ZERO, frame: NO_FRAME };
            Self { point, angle, error_bound }
        })
    }
}

/// Whose a segment is. Of two that coincide, the one of lower rank is seen.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OccluderRank {
    pub slot: u32,
    pub edge: u64,
}

/// A segment that turns from +x toward +y about the eye, or a single point that marks a direction.
#[derive(Clone, Copy)]
pub(super) struct Occluder {
    pub ends: [SightPoint; 2],
    angles: [f64; 2],
    /// That of either end.
    error_bound: f64,
    pub rank: OccluderRank,
    parts: PartRun,
    /// Whether it runs against its edge, along which the parts are numbered.
    is_reversed: bool,
}

impl Occluder {
    #[inline(always)]
    pub fn part_at(&self, point: DVec2) -> u32 {
        let [from, to] = self.ends.mapped(|end| end.at);
        self.parts.at(if self.is_reversed { [to, from] } else { [from, to] }, point)
    }
}

/// A direction from the eye.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    pub angle: f64,
    occluder: u32,
    /// 0 or 1 for an end of `occluder`. Otherwise, 2 more than the occluder that crosses it.
    detail: u32,
}

impl Bearing {
    /// Whether both are defined in the same way. Others may be the same direction too.
    #[inline(always)]
    pub fn is(self, other: Self) -> bool {
        (self.occluder, self.detail) == (other.occluder, other.detail)
    }
}

/// Every segment that was not culled, and the directions that bound the view.
#[derive(Default)]
pub(super) struct Occluders {
    /// The placements of the shapes, each measured from the eye.
    pub frames: Vec<Frame>,
    pub list: Vec<Occluder>,
}

impl Occluders {
    /// Adds a segment, and gives its index and the normal n of its line, n · p = 1. None if it is edge-on.
    #[inline(always)]
    pub fn add(
        &mut self,
        [a, b]: &[PolarPoint; 2],
        rank: OccluderRank,
        parts: PartRun,
    ) -> Result<Option<(u32, DVec2)>> {
        let (mut along, mut cross) = (b.point.at - a.point.at, a.point.at.perp_dot(b.point.at));
        let error_bound = a.error_bound * (b.point.at.abs().element_sum() + 2.0 * b.error_bound)
            + b.error_bound * a.point.at.abs().element_sum();
        // If the cross product is accurate, so is the difference.
        if error_bound >= cross.abs() * ACCURACY {
            (along, cross) = self.accurate_line(a.point, b.point);
            if cross == 0.0 {
                return Ok(None);
            }
        }
        let error_bound = if a.error_bound > b.error_bound { a.error_bound } else { b.error_bound };
        let (ends, angles, is_reversed) = ([a.point, b.point], [a.angle, b.angle], cross < 0.0);
        let mut occluder = Occluder { ends, angles, error_bound, rank, parts, is_reversed };
        self.list.try_reserve(1)?;
        if is_reversed {
            (occluder.ends, occluder.angles) = ([b.point, a.point], [b.angle, a.angle]);
        }
        self.list.push(occluder);
        Ok(Some((self.list.len() as u32 - 1, -along.perp() / cross)))
    }

    #[cold]
    #[inline(never)]
    fn accurate_line(&self, a: SightPoint, b: SightPoint) -> (DVec2, f64) {
        let (a, b) = (&a, &b);
        let x = accurate!(N => self.point::<N>(b).x - self.point::<N>(a).x);
        let y = accurate!(N => self.point::<N>(b).y - self.point::<N>(a).y);
        (DVec2::new(x, y), accurate!(N => self.point::<N>(a).cross(self.point(b))))
    }

    /// Adds a direction that belongs to no segment.
    pub fn add_mark(&mut self, through: &PolarPoint, rank: OccluderRank) -> Result<Bearing> {
        let (ends, angles) = ([through.point; 2], [through.angle; 2]);
        let (parts, error_bound) = (PartRun::default(), through.error_bound);
        self.list.try_push(Occluder {
            ends,
            angles,
            error_bound,
            rank,
            parts,
            is_reversed: false,
        })?;
        Ok(self.end(self.list.len() as u32 - 1, 0))
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &Occluder {
        &self.list[index as usize]
    }

    /// The rank of the occluder that defines a direction.
    pub fn rank_of(&self, bearing: Bearing) -> OccluderRank {
        self.get(bearing.occluder).rank
    }

    /// The direction of the first (0) or the last (1) point of an occluder.
    #[inline(always)]
    pub fn end(&self, occluder: u32, end: usize) -> Bearing {
        Bearing { angle: self.get(occluder).angles[end], occluder, detail: end as u32 }
    }

    /// The direction, between two pseudo-angles, before which `first` is the nearer and after which
    /// `second` is.
    pub fn crossing(&self, first: u32, second: u32, [from, to]: [f64; 2]) -> Bearing {
        let x = accurate!(N => self.toward_crossing::<N>(first, second).x);
        let y = accurate!(N => self.toward_crossing::<N>(first, second).y);
        let angle = pseudo_angle(DVec2::new(x, y)).max(from).min(to);
        Bearing { angle, occluder: first, detail: second + 2 }
    }

    /// The exact order of two directions.
    #[inline(always)]
    pub fn order(&self, a: Bearing, b: Bearing) -> Ordering {
        let difference = a.angle - b.angle;
        if difference.abs() > ANGLE_ERROR {
            return if difference > 0.0 { Greater } else { Less };
        }
        if self.point_of(a).is_some_and(|point| Some(point) == self.point_of(b)) {
            return Equal;
        }
        self.exact_order(a, b)
    }

    #[inline(never)]
    fn exact_order(&self, a: Bearing, b: Bearing) -> Ordering {
        let is_same = match (self.point_of(a), self.point_of(b)) {
            (Some(a), Some(b)) => self.coincide(a, b),
            _ => a.is(b),
        };
        if is_same { Equal } else { exact_sign!(N => self.toward::<N>(b).cross(self.toward(a))) }
    }

    /// `Greater` if `a` is nearer than `b` in a direction that meets both. It is exact, and slow.
    #[inline(never)]
    pub fn compare_depth(&self, a: u32, b: u32, bearing: Bearing) -> Ordering {
        if let Some(point) = self.point_of(bearing) {
            // Nearly every tie is at an end, where the degree is two and the eye cancels out.
            let ends_there =
                |index| self.get(index).ends.iter().any(|end| self.coincide(end, point));
            match (ends_there(a), ends_there(b)) {
                (true, true) => return Equal,
                (true, false) => return self.side(b, point),
                (false, true) => return self.side(a, point).reverse(),
                (false, false) => {}
            }
        }
        if self.get(a).ends == self.get(b).ends {
            return Equal;
        }
        exact_sign!(N => self.toward::<N>(bearing).cross(self.toward_crossing(a, b)))
    }

    /// Where a direction meets the line of an occluder, to a few parts in 2³² of its distance.
    #[inline(always)]
    pub fn hit(&self, occluder: u32, bearing: Bearing) -> DVec2 {
        if let Some(&SightPoint { at: way, .. }) = self.point_of(bearing) {
            let Occluder { ends: [from, to], error_bound, .. } = self.get(occluder);
            let (way_error, along) = (self.get(bearing.occluder).error_bound, to.at - from.at);
            let (cross, rate) = (from.at.perp_dot(to.at), way.perp_dot(along));
            let size = |vector: DVec2| vector.abs().element_sum();
            let holds = |value: f64, error: f64| error < value.abs() * ACCURATE;
            if holds(way.x, way_error)
                && holds(way.y, way_error)
                && holds(cross, error_bound * (size(from.at) + size(to.at)))
                && holds(rate, way_error * size(along) + 2.0 * error_bound * size(way))
            {
                return way * cross / rate;
            }
        }
        self.accurate_hit(occluder, bearing)
    }

    #[inline(never)]
    fn accurate_hit(&self, occluder: u32, bearing: Bearing) -> DVec2 {
        let quick = self.hit_terms::<Estimate>(occluder, bearing);
        let [x, y, cross, rate] = [0, 1, 2, 3].mapped(|term| {
            let slow = || accurate!(N => self.hit_terms::<N>(occluder, bearing)[term]);
            quick[term].within(ACCURATE).unwrap_or_else(|| rarely(slow))
        });
        // Dividing last keeps whole numbers whole.
        DVec2::new(x, y) * cross / rate
    }

    #[inline]
    fn hit_terms<N: Number>(&self, occluder: u32, bearing: Bearing) -> [N; 4] {
        let (way, (along, cross)) = (self.toward::<N>(bearing), self.line(occluder));
        [way.x, way.y, cross, way.cross(along)]
    }

    /// `Greater` if a point is on the eye's side of an occluder's line.
    #[inline(never)]
    fn side(&self, occluder: u32, point: &SightPoint) -> Ordering {
        let [from, to] = &self.get(occluder).ends;
        exact_sign!(N => {
            let start = self.point::<N>(from);
            (self.point::<N>(to) - start).cross(self.point::<N>(point) - start)
        })
    }

    /// True only if two points are the same. It finds the corners that flush bodies share.
    #[inline(always)]
    fn coincide(&self, a: &SightPoint, b: &SightPoint) -> bool {
        a.at == b.at
            && (a == b
                || rarely(|| {
                    let Xy { x, y } = self.point::<Unrounded>(a) - self.point(b);
                    x.sign() == Some(Equal) && y.sign() == Some(Equal)
                }))
    }

    #[inline(always)]
    pub fn point_of(&self, bearing: Bearing) -> Option<&SightPoint> {
        self.get(bearing.occluder).ends.get(bearing.detail as usize)
    }

    fn point<N: Number>(&self, point: &SightPoint) -> Xy<N> {
        match self.frames.get(point.frame as usize) {
            Some(frame) => N::point(&frame.vertex(point.local)),
            None => Xy { x: N::of(point.at.x), y: N::of(point.at.y) },
        }
    }

    /// The vector u of an occluder, and c such that its line is p × u = c. c is positive.
    fn line<N: Number>(&self, occluder: u32) -> (Xy<N>, N) {
        let [from, to] = &self.get(occluder).ends;
        let (from, to) = (self.point::<N>(from), self.point(to));
        (to - from, from.cross(to))
    }

    fn toward_crossing<N: Number>(&self, first: u32, second: u32) -> Xy<N> {
        let (first, second) = (self.line::<N>(first), self.line::<N>(second));
        first.0.scaled(second.1) - second.0.scaled(first.1)
    }

    /// A vector along a direction.
    fn toward<N: Number>(&self, bearing: Bearing) -> Xy<N> {
        match self.point_of(bearing) {
            Some(point) => self.point(point),
            None => self.toward_crossing(bearing.occluder, bearing.detail - 2),
        }
    }
}
