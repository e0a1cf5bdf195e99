//! The linear and angular motion of a shape over one time step.

use glam::Vec2;

use crate::error::Result;
use crate::math::input::{check_number, check_point};
use crate::math::pose::Pose;
use crate::shape::{Core, Shape};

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

    /// Validates the motion. Drops its turn if `shape` is a circle about its own origin, which
    /// turning does not change.
    pub(super) fn checked(self, name: &str, shape: &Shape<'_>) -> Result<Self> {
        check_point("translation", self.translation)
            .and(check_number("turn", self.turn))
            .map_err(|error| error.within(name))?;
        let is_round = shape.core.simplified() == Core::Point(Vec2::ZERO);
        Ok(if is_round { Self { turn: 0.0, ..self } } else { self })
    }
}
