//! Conservative advancement (Mirtich, 1996): advance time by steps that are sure to be safe, until
//! the shapes touch at a contact that is closing.

use glam::{DVec2, Vec2};

use super::motion::Motion;
use super::step::AdvancementStep;
use crate::math::exact::error_bounds::ROUNDED_DIRECTION;
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::math::tolerances::time_of_impact::{
    MAX_CONTACT_WORK, MAX_STEPS, MIN_STEPS, SKIN_PER_OFFSET, SKIN_PER_SIZE,
};
use crate::query::cast::Hit;
use crate::query::contact::contacts_placed;
use crate::query::distance::{distance_placed, nearest_edge};
use crate::query::safe_side::rounded_down;
use crate::shape::{Placed, ShapeView};

/// Two shapes in motion. Positions are relative to the second shape, so that rounding is no worse
/// far from the world's origin.
pub(super) struct Advancement<'g> {
    starts: [Placed<'g>; 2],
    motions: [Motion; 2],
    velocity: DVec2,
    /// An upper bound on each shape's reach from its pivot.
    arms: [f64; 2],
}

impl<'g> Advancement<'g> {
    pub fn new(starts: [Placed<'g>; 2], motions: [Motion; 2]) -> Self {
        let arms = starts.map(|shape| {
            let extent = ShapeView::new(&shape, shape.placement.position).extent();
            extent.max.max(-extent.min).length()
        });
        let velocity = motions[0].translation.as_dvec2() - motions[1].translation.as_dvec2();
        Self { starts, motions, velocity, arms }
    }

    /// The shapes at `time`, and the step that starts there.
    fn at(&self, time: f64) -> ([Placed<'g>; 2], AdvancementStep) {
        let [from_a, from_b] = self.starts.map(|shape| shape.placement.position.as_dvec2());
        let offset = (from_a - from_b + self.velocity * time).as_vec2();
        let spins = self.motions.map(|motion| f64::from(motion.turn));
        let shapes = [(0, offset), (1, Vec2::ZERO)].map(|(index, position)| {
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
            skin: self.arms[0].min(self.arms[1]) * SKIN_PER_SIZE
                + in_reach * SKIN_PER_OFFSET
                + f64::from(f32::MIN_POSITIVE),
            position_error: (distance - in_reach) * SKIN_PER_OFFSET,
        };
        (shapes, step)
    }

    /// The first hit, if there is one. `relation` is that of the shapes at the start, where they
    /// must not overlap.
    pub fn first_hit(&self, relation: Relation) -> Option<Hit> {
        // Shapes of no width that touch are on neither side of each other, and may leave to either.
        let sideless = relation == Relation::Touching && !self.starts.iter().any(Placed::has_area);
        let (mut time, mut work) = (0.0, 0u64);
        for taken in 1..=MAX_STEPS {
            let (shapes, step) = self.at(time);
            let (first, second) = ShapeView::pair(&shapes[0], &shapes[1]);
            let (length, touching) = step.longest(&first, &second);
            if touching > 0
                && !(sideless && time == 0.0)
                && let Some((hit, true)) = self.hardest_contact(time, &shapes, &step, step.skin)
            {
                return Some(hit);
            }
            if length >= step.remaining {
                return None;
            }
            work = work.saturating_add(touching.saturating_mul(touching));
            if time + length == time || (taken >= MIN_STEPS && work > MAX_CONTACT_WORK) {
                break;
            }
            time += length;
        }
        self.nearest_hit(time)
    }

    /// A hit wherever the shapes are nearest at `time`.
    pub fn nearest_hit(&self, time: f64) -> Option<Hit> {
        let (shapes, step) = self.at(time);
        let gap = f64::from(distance_placed(&shapes[0], &shapes[1]).distance);
        let (hit, _) =
            self.hardest_contact(time, &shapes, &step, gap * (1.0 + SKIN_PER_SIZE) + step.skin)?;
        Some(hit)
    }

    /// The contact within `margin` that closes fastest, and whether it is a real hit: one that
    /// closes or penetrates by more than rounding explains.
    fn hardest_contact(
        &self,
        time: f64,
        shapes: &[Placed<'_>; 2],
        step: &AdvancementStep,
        margin: f64,
    ) -> Option<(Hit, bool)> {
        let origin = self.starts[1].placement.position.as_dvec2()
            + self.motions[1].translation.as_dvec2() * time;
        let spin = step.spins[0].abs() + step.spins[1].abs();
        let creep = step.skin * (1.0 + spin) + self.velocity.length() * ROUNDED_DIRECTION;
        let (mut hardest, mut rank) = (None, (false, f64::MIN));
        contacts_placed(&shapes[0], &shapes[1], (margin as f32).next_up(), |contact| {
            let normal = contact.normal.as_dvec2();
            for at in contact.points() {
                let (point, depth) = (at.point.as_dvec2(), f64::from(at.depth));
                let speed = normal.dot(step.velocity_at(point));
                let candidate = (speed > creep || depth > step.skin / 2.0, speed);
                if candidate > rank {
                    rank = candidate;
                    let surface = point - normal * (depth / 2.0);
                    hardest = Some(Hit {
                        fraction: rounded_down(time),
                        point: (surface + origin).as_vec2(),
                        normal: Vec2::ZERO - contact.normal,
                        part: part_hit(&shapes[1], contact.part_b, surface),
                        started_inside: false,
                    });
                }
            }
        });
        Some((hardest?, rank.0))
    }
}

/// The part to report for a hit at `point`. A contact names a whole run of a mask, but a hit names
/// the pixel at its point.
fn part_hit(target: &Placed<'_>, part: u32, point: DVec2) -> u32 {
    if target.core.convex().is_some() {
        return part;
    }
    let view = ShapeView::new(target, Vec2::ZERO);
    let edge = nearest_edge(&view, point, false).filter(|edge| view.part(edge) == part);
    edge.map_or(part, |edge| view.part_at(&edge, point))
}
