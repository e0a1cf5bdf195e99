//! Where a shape stands: [`Pose`] as the caller gives it, and [`Placement`] as a scale and a matrix.

use fearless_simd::{f32x4, prelude::*, u32x4};
use glam::{DVec2, Vec2};

use super::aabb::Aabb;
use super::exact::error_bounds::PLACED_BOUNDS;
use super::input::{check_number, check_point};
use super::real::point_bits;
use super::rotation::{cos_sin, cos_sin4};
use super::simd::dispatch::in_baseline;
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

/// A radius times the square root of the change in area that `scale` makes.
#[inline]
pub(crate) fn scaled_radius(radius: f32, scale: Vec2) -> f32 {
    (f64::from(radius) * scale.as_dvec2().element_product().abs().sqrt()) as f32
}

/// A local point is multiplied by `scale`. The scaled point (x, y) then stands at x·`x_axis` +
/// y·`y_axis` + `position`, all in real arithmetic.
///
/// The `f32` methods that turn and move are rigid: they take points that are scaled already. A
/// [`Frame`](super::exact::frame::Frame) takes local points, and applies the scale too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Placement {
    pub x_axis: Vec2,
    pub y_axis: Vec2,
    pub position: Vec2,
    /// Positive, because the axes take the signs. Only a geometry has a scale other than 1.
    pub scale: Vec2,
}

impl Placement {
    pub const IDENTITY: Self = Self::rigid(Vec2::X, Vec2::Y, Vec2::ZERO);

    #[inline(always)]
    pub const fn rigid(x_axis: Vec2, y_axis: Vec2, position: Vec2) -> Self {
        Self { x_axis, y_axis, position, scale: Vec2::ONE }
    }

    /// This rigid placement after a scale, in which neither factor is zero.
    #[inline]
    pub fn after_scale(self, scale: Vec2) -> Self {
        let (x_axis, y_axis) = (self.x_axis * scale.x.signum(), self.y_axis * scale.y.signum());
        Self { x_axis, y_axis, position: self.position, scale: scale.abs() }
    }

    #[inline(always)]
    pub fn is_scaled(&self) -> bool {
        point_bits(self.scale) != point_bits(Vec2::ONE)
    }

    /// A local point after the scale. A product of two floats is exact in `f64`.
    #[inline(always)]
    pub fn scaled(&self, local: Vec2) -> DVec2 {
        local.as_dvec2() * self.scale.as_dvec2()
    }

    /// What the scale makes of the radius of a compound's child.
    #[inline(always)]
    pub fn child_radius(&self, radius: f32) -> f32 {
        if self.is_scaled() { scaled_radius(radius, self.scale) } else { radius }
    }

    #[inline(always)]
    pub fn of(pose: &Pose) -> Self {
        Self::new(pose.position, cos_sin(pose.angle), pose.mirror)
    }

    /// [`Placement::of`] two poses, in the time of one.
    #[inline(always)]
    pub fn pair(a: &Pose, b: &Pose) -> [Self; 2] {
        in_baseline!(simd => {
            let (cos, sin) = cos_sin4(simd, [a.angle, b.angle, 0.0, 0.0].simd_into(simd));
            let turns = cos.zip_low(sin);
            [
                Self::of_lanes(simd, a, turns[0], turns[1]),
                Self::of_lanes(simd, b, turns[2], turns[3]),
            ]
        })
    }

    /// [`Placement::new`] with both axes built in one register, because a wide load stalls after
    /// narrow stores.
    #[inline(always)]
    fn of_lanes<S: Simd>(simd: S, pose: &Pose, cos: f32, sin: f32) -> Self {
        const SIGN: u32 = 1 << 31;
        static FLIPS: [[u32; 4]; 2] = [[0, 0, SIGN, 0], [SIGN, SIGN, SIGN, 0]];
        let flips = u32x4::simd_from(simd, FLIPS[usize::from(pose.mirror)]);
        let axes = f32x4::from_bits(f32x4::simd_from(simd, [cos, sin, sin, cos]).to_bits() ^ flips);
        let (x_axis, y_axis) = (Vec2::new(axes[0], axes[1]), Vec2::new(axes[2], axes[3]));
        Self::rigid(x_axis, y_axis, pose.position)
    }

    #[inline(always)]
    pub fn new(position: Vec2, cos_sin: Vec2, mirror: bool) -> Self {
        Self::rigid(if mirror { -cos_sin } else { cos_sin }, cos_sin.perp(), position)
    }

    #[inline(always)]
    pub fn is_mirrored(&self) -> bool {
        self.x_axis.perp_dot(self.y_axis) < 0.0
    }

    /// Whether the turn is a whole number of quarters and there is no scale, so that only the position
    /// can make a placed point round.
    #[inline(always)]
    pub fn is_aligned(&self) -> bool {
        let axis = self.x_axis.abs();
        (axis == Vec2::X || axis == Vec2::Y) && !self.is_scaled()
    }

    /// Takes a scaled vector to world axes.
    #[inline(always)]
    pub fn turn(&self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// Undoes [`Placement::turn`].
    #[inline(always)]
    pub fn turn_back(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.x_axis.dot(vector), self.y_axis.dot(vector))
    }

    /// Takes a scaled point to the world.
    #[inline(always)]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.turn(point) + self.position
    }

    /// Takes the scaled points of this placement to the scaled coordinates of `viewer`, rounded.
    #[inline(always)]
    pub fn seen_from(&self, viewer: &Self) -> Self {
        Self::rigid(
            viewer.turn_back(self.x_axis),
            viewer.turn_back(self.y_axis),
            viewer.turn_back(self.position - viewer.position),
        )
    }

    /// The placement that undoes the turn and the move of this one, rounded.
    #[inline(always)]
    pub fn inverse(&self) -> Self {
        let (x_axis, y_axis) =
            (Vec2::new(self.x_axis.x, self.y_axis.x), Vec2::new(self.x_axis.y, self.y_axis.y));
        Self::rigid(x_axis, y_axis, -self.turn_back(self.position))
    }

    /// A box that is sure to hold every point within `radius` of the placed box `local`, which is
    /// scaled already.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_has_the_bits_of_each_alone() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut pose = || {
            let angles = [0.0, -0.0, rng.i8(..) as f32 * std::f32::consts::FRAC_PI_2, 1e9];
            let angle = angles.get(rng.usize(..8)).copied().unwrap_or(rng.f32() * 40.0 - 20.0);
            Pose { position: Vec2::new(rng.f32(), rng.f32()), angle, mirror: rng.bool() }
        };
        for _ in 0..10_000 {
            let (a, b) = (pose(), pose());
            // Printing tells the two zeros apart.
            let each = [Placement::of(&a), Placement::of(&b)];
            assert_eq!(format!("{:?}", Placement::pair(&a, &b)), format!("{each:?}"));
        }
    }
}
