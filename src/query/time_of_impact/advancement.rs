//! Conservative advancement (Mirtich, 1996): advance time by steps that are sure to be safe, until
//! the shapes touch where going on would overlap.

use glam::{DVec2, Vec2};

use super::motion::Motion;
use super::step::{AdvancementStep, StepBound};
use super::touch::{Rank, SurfaceTouch, TouchSearch};
use crate::math::array::Mapped;
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::math::tolerances::time_of_impact::{
    MAX_BISECTIONS, MAX_STEPS, MAX_TOUCH_WORK, MIN_STEPS, SKIN_PER_OFFSET, SKIN_PER_PATH,
    SKIN_PER_SIZE, WATCHED_SKINS,
};
use crate::query::cast::Hit;
use crate::query::distance::distance_placed;
use crate::query::safe_side::{impact_fraction, rounded_down};
use crate::shape::{Placed, ShapeView};

/// Two shapes in motion. Positions are relative to the second shape, so that rounding is no worse
/// far from the world's origin.
pub(super) struct Advancement<'g> {
    starts: [Placed<'g>; 2],
    motions: [Motion; 2],
    velocity: DVec2,
    /// An upper bound on each shape's reach from its pivot.
    arms: [f64; 2],
    /// The part of the skin that is the same at all times.
    least_skin: f64,
}

impl<'g> Advancement<'g> {
    pub fn new(starts: [Placed<'g>; 2], motions: [Motion; 2]) -> Self {
        let arms = starts.mapped(|shape| {
            let extent = ShapeView::new(&shape, shape.placement.position).extent();
            extent.max.max(-extent.min).length()
        });
        let velocity = motions[0].translation.as_dvec2() - motions[1].translation.as_dvec2();
        let [from_a, from_b] = starts.mapped(|shape| shape.placement.position.as_dvec2());
        let path = from_a.distance(from_b) + velocity.length() + arms[0] + arms[1];
        let least_skin = arms[0].min(arms[1]) * SKIN_PER_SIZE
            + path * SKIN_PER_PATH
            + f64::from(f32::MIN_POSITIVE);
        Self { starts, motions, velocity, arms, least_skin }
    }

    /// The shapes at `time`, and the step that starts there.
    fn at(&self, time: f64) -> ([Placed<'g>; 2], AdvancementStep) {
        let [from_a, from_b] = self.starts.mapped(|shape| shape.placement.position.as_dvec2());
        let offset = (from_a - from_b + self.velocity * time).as_vec2();
        let spins = self.motions.mapped(|motion| f64::from(motion.turn));
        let shapes = [(0, offset), (1, Vec2::ZERO)].mapped(|(index, position)| {
            let (start, (sin, cos)) = (self.starts[index], libm::sincos(spins[index] * time));
            let turned = |axis: Vec2| DVec2::new(cos, sin).rotate(axis.as_dvec2()).as_vec2();
            let (x_axis, y_axis) = (turned(start.placement.x_axis), turned(start.placement.y_axis));
            Placed { placement: Placement { x_axis, y_axis, position, ..start.placement }, ..start }
        });
        let distance = offset.as_dvec2().length();
        let in_reach = distance.min(self.arms[0] + self.arms[1]);
        let step = AdvancementStep {
            pivots: [offset.as_dvec2(), DVec2::ZERO],
            spins,
            velocity: self.velocity,
            remaining: 1.0 - time,
            skin: self.least_skin + in_reach * SKIN_PER_OFFSET,
            position_error: (distance - in_reach) * SKIN_PER_OFFSET,
        };
        (shapes, step)
    }

    /// The first hit, if there is one. `relation` is that of the shapes at the start, where they
    /// must not overlap.
    pub fn first_hit(&self, relation: Relation) -> Option<Hit> {
        let (mut time, mut work) = (0.0, 0u64);
        for taken in 1..=MAX_STEPS {
            let (shapes, step) = self.at(time);
            let (first, second) = ShapeView::pair(&shapes[0], &shapes[1]);
            let StepBound { length, near_pairs, least_gap } = step.longest(&first, &second);
            // A mover without area hits where it arrives, but may leave or follow what it is on.
            let is_apart = if time == 0.0 {
                relation == Relation::Apart
            } else {
                least_gap > step.rounding_error()
            };
            let touch_hits = is_apart && !shapes[0].has_area();
            if near_pairs > 0
                && let Some(touch) =
                    (TouchSearch { views: [&first, &second], step: &step, touch_hits }).hit()
            {
                return Some(self.hit(time, touch));
            }
            if length >= step.remaining {
                return None;
            }
            work = work.saturating_add(near_pairs);
            if time + length == time || (taken >= MIN_STEPS && work > MAX_TOUCH_WORK) {
                break;
            }
            time += length;
        }
        self.nearest_hit(time)
    }

    /// A hit wherever the shapes are nearest at `time`.
    pub fn nearest_hit(&self, time: f64) -> Option<Hit> {
        Some(self.hit(time, self.nearest_touch(time, &SurfaceTouch::rank)?))
    }

    /// A hit, taken back to a fraction at which nothing `overlaps`. Surfaces that start to sink in while they
    /// slide go a long way in that time, so the point and the normal are looked for again.
    pub fn backed_off(&self, hit: Hit, overlaps: &dyn Fn(f32) -> bool) -> Hit {
        let turns = self.motions.mapped(|motion| f64::from(motion.turn));
        let speed =
            self.velocity.length() + turns[0].abs() * self.arms[0] + turns[1].abs() * self.arms[1];
        let fraction = impact_fraction(hit.fraction, overlaps);
        if speed * f64::from(hit.fraction - fraction) <= self.least_skin * WATCHED_SKINS {
            return Hit { fraction, ..hit };
        }
        let fraction = self.closed_up(fraction, hit.fraction, overlaps);
        let (time, interval) = (f64::from(fraction), f64::from(hit.fraction - fraction));
        let travel = speed * interval;
        let point = hit.point.as_dvec2() - self.origin(hit.fraction.into());
        let normal = hit.normal.as_dvec2();

        let rank =
            |touch: &SurfaceTouch| (touch.may_face(normal).into(), -touch.point.distance(point));
        let (sin, cos) = libm::sincos(-turns[1] * interval);
        let turned_back = DVec2::new(cos, sin).rotate(normal);
        let is_near = |touch: &SurfaceTouch| touch.point.distance(point) <= 2.0 * travel;
        let same = self
            .nearest_touch(time, &rank)
            .filter(|touch| touch.may_face(normal) && is_near(touch));
        // A corner that slides onto another has no face with that normal yet, but it is still where they touch.
        let at_corner = || {
            let touch = self.nearest_touch(time, &|touch| (0, -touch.point.distance(point)))?;
            is_near(&touch).then(|| touch.without_normal())
        };
        match same.or_else(at_corner) {
            Some(touch) => {
                self.hit(time, touch.facing(turned_back, self.at(time).1.velocity_at(touch.point)))
            }
            None => Hit { fraction, ..hit },
        }
    }

    /// Backing off doubles its steps, so it may go far back past the first touch. This bisects between a `free`
    /// and a `blocked` fraction until the shapes touch again.
    fn closed_up(&self, mut free: f32, mut blocked: f32, overlaps: &dyn Fn(f32) -> bool) -> f32 {
        let is_apart = |fraction: f32| {
            let ([a, b], step) = self.at(fraction.into());
            f64::from(distance_placed(&a, &b).distance) > step.skin
        };
        for _ in 0..MAX_BISECTIONS {
            let middle = free.midpoint(blocked);
            if middle == free || middle == blocked || !is_apart(free) {
                break;
            }
            *(if overlaps(middle) { &mut blocked } else { &mut free }) = middle;
        }
        free
    }

    fn nearest_touch(&self, time: f64, rank: Rank<'_>) -> Option<SurfaceTouch> {
        let (shapes, step) = self.at(time);
        let (first, second) = ShapeView::pair(&shapes[0], &shapes[1]);
        let gap = f64::from(distance_placed(&shapes[0], &shapes[1]).distance);
        let search = TouchSearch { views: [&first, &second], step: &step, touch_hits: false };
        // Shapes that overlap have no gap, however far their surfaces are from each other.
        let wider = |&range: &f64| (range < self.arms[0] + self.arms[1]).then_some(2.0 * range);
        std::iter::successors(Some(gap * (1.0 + SKIN_PER_SIZE) + 2.0 * step.skin), wider)
            .find_map(|range| search.any_within(range, rank))
    }

    /// The second shape's position at `time`.
    fn origin(&self, time: f64) -> DVec2 {
        self.starts[1].placement.position.as_dvec2() + self.motions[1].translation.as_dvec2() * time
    }

    fn hit(&self, time: f64, SurfaceTouch { point, normal, part, .. }: SurfaceTouch) -> Hit {
        Hit {
            fraction: rounded_down(time),
            point: (point + self.origin(time)).as_vec2(),
            normal: normal.as_vec2() + 0.0,
            part,
            started_inside: false,
        }
    }
}
