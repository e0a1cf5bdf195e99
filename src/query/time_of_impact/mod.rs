//! The time of impact of two shapes that both move and turn.

pub(super) mod advancement;
pub(super) mod step;

use glam::Vec2;

use self::advancement::Advancement;
use super::cast::{Hit, cast_placed};
use super::relate::relate_placed;
use crate::error::Result;
use crate::math::input::{check_number, check_point};
use crate::math::pose::Pose;
use crate::math::relation::Relation;
use crate::shape::{Core, Placed, Shape};

/// A change of pose, made at a steady rate. The default is to stand still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// What is added to the position.
    pub translation: Vec2,
    /// What is added to the angle, in radians. It may be more than a whole turn.
    pub turn: f32,
}

impl Motion {
    /// A move of the local origin, and a turn about it.
    #[inline]
    pub fn new(translation: impl Into<Vec2>, turn: f32) -> Self {
        Self { translation: translation.into(), turn }
    }

    /// The pose after `fraction` of this motion.
    #[inline]
    #[must_use]
    pub fn advance(&self, start: Pose, fraction: f32) -> Pose {
        Pose {
            position: start.position + self.translation * fraction,
            angle: start.angle + self.turn * fraction,
            ..start
        }
    }

    /// The motion without a turn that changes nothing about `shape`.
    fn checked(self, name: &str, shape: &Shape<'_>) -> Result<Self> {
        check_point("translation", self.translation)
            .and(check_number("turn", self.turn))
            .map_err(|error| error.within(name))?;
        let is_round = shape.core.simplified() == Core::Point(Vec2::ZERO);
        Ok(if is_round { Self { turn: 0.0, ..self } } else { self })
    }
}

/// The first hit of `a` on `b` while both move and turn.
///
/// No hit is missed, however fast the shapes; if the search runs out of steps, the hit is early.
/// Shapes that start touching and part or slide do not hit. Unless they start inside each other, the
/// shapes do not overlap at the poses that [`Motion::advance`] gives for the hit's fraction, or for 1
/// after a miss. The hit's point, normal and part are those of `b` at that time.
///
/// ```
/// use graze2d::{Motion, Shape, time_of_impact};
///
/// let (sword, apple) = (Shape::segment([0.0, 0.0], [9.0, 0.0]), Shape::circle([-1.0, 8.0], 1.0));
/// let swing = Motion::new([0.0, 0.0], std::f32::consts::PI);
/// let hit = time_of_impact(&sword, swing, &apple, Motion::default())?.unwrap();
/// assert!((hit.fraction - 0.5).abs() < 1e-5);
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn time_of_impact(
    a: &Shape<'_>,
    motion_a: Motion,
    b: &Shape<'_>,
    motion_b: Motion,
) -> Result<Option<Hit>> {
    let starts = [a.place("a")?, b.place("b")?];
    let motions = [motion_a.checked("motion_a", a)?, motion_b.checked("motion_b", b)?];
    let relation = relate_placed(&starts[0], &starts[1]);
    if relation == Relation::Overlapping {
        return Ok(cast_placed(&starts[0], Vec2::ZERO, &starts[1]));
    }
    let sweep = Advancement::new(starts, motions);
    let hit = if motions.iter().all(|motion| motion.turn == 0.0) {
        let carried = motion_b.translation;
        cast_placed(&starts[0], motion_a.translation - carried, &starts[1])
            .map(|hit| Hit { point: hit.point + carried * hit.fraction, ..hit })
    } else {
        sweep.first_hit(relation)
    };

    let overlaps = |fraction| {
        let [a, b] = [(a, motion_a), (b, motion_b)]
            .map(|(shape, motion)| Placed::new(&shape.posed(motion.advance(shape.pose, fraction))));
        relate_placed(&a, &b) == Relation::Overlapping
    };
    // A path that is clear can still end in an overlap once its end is rounded.
    let hit = hit.or_else(|| overlaps(1.0).then(|| sweep.nearest_hit(1.0))?);
    Ok(hit.map(|hit| Hit { fraction: backed_off(hit.fraction, overlaps), ..hit }))
}

/// Goes back from `fraction` in growing steps until the rounded poses are free. The start is free.
fn backed_off(nearest: f32, overlaps: impl Fn(f32) -> bool) -> f32 {
    let (mut fraction, mut step) = (nearest, (nearest * f32::EPSILON).max(f32::MIN_POSITIVE));
    while fraction > 0.0 && overlaps(fraction) {
        fraction = (nearest - step).max(0.0);
        step *= 2.0;
    }
    fraction
}
