//! Where a shape stands: as the caller says it, and as axes.

use glam::Vec2;

use super::aabb::Aabb;
use super::error_bounds::PLACED_BOUNDS;
use super::input::{check_number, check_point};
use super::rotation::cos_sin;
use crate::error::Result;

/// A shape is mirrored, then turned about its local origin, then moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the local origin stands.
    pub position: Vec2,
    /// In radians. A positive angle turns +x toward +y.
    pub angle: f32,
    /// Whether local x is negated first.
    pub mirror: bool,
}

impl Pose {
    /// An unmirrored pose.
    #[inline]
    pub fn new(position: impl Into<Vec2>, angle: f32) -> Self {
        Self { position: position.into(), angle, mirror: false }
    }

    #[inline(always)]
    pub(crate) fn check(&self) -> Result<()> {
        check_point("pose.position", self.position)?;
        check_number("pose.angle", self.angle)
    }
}

/// The cosine and sine by which a pose with this angle is turned: the same bits on every platform,
/// and exact for the floats nearest to whole quarter turns, up to 16 each way.
pub fn rotation(angle: f32) -> Result<Vec2> {
    check_number("angle", angle)?;
    Ok(cos_sin(angle))
}

/// A local point (x, y) stands at x·`x_axis` + y·`y_axis` + `position`, in real arithmetic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub x_axis: Vec2,
    pub y_axis: Vec2,
    pub position: Vec2,
}

impl Placement {
    pub const IDENTITY: Self = Self { x_axis: Vec2::X, y_axis: Vec2::Y, position: Vec2::ZERO };

    #[inline(always)]
    pub fn of(pose: &Pose) -> Self {
        Self::new(pose.position, cos_sin(pose.angle), pose.mirror)
    }

    #[inline(always)]
    pub fn new(position: Vec2, cos_sin: Vec2, mirror: bool) -> Self {
        Self { x_axis: if mirror { -cos_sin } else { cos_sin }, y_axis: cos_sin.perp(), position }
    }

    #[inline(always)]
    pub fn is_mirrored(&self) -> bool {
        self.x_axis.perp_dot(self.y_axis) < 0.0
    }

    /// Whether the turn is a whole number of quarters, so that turning a point does not round.
    #[inline(always)]
    pub fn is_aligned(&self) -> bool {
        let axis = self.x_axis.abs();
        axis == Vec2::X || axis == Vec2::Y
    }

    #[inline(always)]
    pub fn turn(&self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    #[inline(always)]
    pub fn turn_back(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.x_axis.dot(vector), self.y_axis.dot(vector))
    }

    #[inline(always)]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.turn(point) + self.position
    }

    /// This placement in the local coordinates of `viewer`, rounded.
    #[inline(always)]
    pub fn seen_from(&self, viewer: &Self) -> Self {
        Self {
            x_axis: viewer.turn_back(self.x_axis),
            y_axis: viewer.turn_back(self.y_axis),
            position: viewer.turn_back(self.position - viewer.position),
        }
    }

    /// A box that is sure to hold every point within `radius` of the placed `local` box.
    #[inline(always)]
    pub fn bounds(&self, local: Aabb, radius: f32) -> Aabb {
        let along_x = Aabb::spanning(self.x_axis * local.min.x, self.x_axis * local.max.x);
        let along_y = Aabb::spanning(self.y_axis * local.min.y, self.y_axis * local.max.y);
        let scale = self.position.abs() + 2.0 * local.magnitude() + radius;
        let pad = scale * PLACED_BOUNDS + f32::MIN_POSITIVE * 4.0 + radius;
        Aabb {
            min: along_x.min + along_y.min - pad + self.position,
            max: along_x.max + along_y.max + pad + self.position,
        }
    }
}
