//! The rigid motion from one pose of a body to another, and what it does to the body's points.

use glam::DVec2;

use crate::math::array::Mapped;
use crate::math::pose::Pose;
use crate::math::rotation::cos_sin;

#[derive(Clone, Copy)]
pub(super) struct PoseChange {
    pivot: DVec2,
    pub shift: DVec2,
    /// The rotation as a complex number, less 1.
    pub turn: DVec2,
}

impl PoseChange {
    #[inline]
    pub fn new(from: Pose, to: Pose) -> Self {
        let mut turn = DVec2::ZERO;
        if to.angle != from.angle {
            let [now, before] = [to.angle, -from.angle].mapped(|it| cos_sin(it).as_dvec2());
            turn = now.rotate(before).normalize() - DVec2::X;
        }
        let pivot = from.position.as_dvec2();
        Self { pivot, shift: to.position.as_dvec2() - pivot, turn }
    }

    /// How far the body's point that stood at `point` has moved.
    #[inline]
    pub fn motion_at(&self, point: DVec2) -> DVec2 {
        self.shift + self.turn.rotate(point - self.pivot)
    }

    /// How far the body's point that now stands at `point` has moved.
    pub fn motion_to(&self, point: DVec2) -> DVec2 {
        let turn_back = DVec2::new(self.turn.x, -self.turn.y);
        self.shift - turn_back.rotate(point - self.pivot - self.shift)
    }
}
