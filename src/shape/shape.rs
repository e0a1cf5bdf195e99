//! A shape as the caller describes it.

use glam::Vec2;

use super::geometry::Geometry;
use crate::math::pose::{Pose, scaled_radius};

/// A shape before it is rounded and posed, in local coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
// A whole word of tag keeps copies of a core from straddling earlier stores, which stalls them.
#[repr(u64)]
pub enum Core<'g> {
    /// A point; with a radius, a circle.
    Point(Vec2),
    /// A segment between two ends; with a radius, a capsule.
    Segment(Vec2, Vec2),
    /// A box between two opposite corners, in any order.
    Box(Vec2, Vec2),
    /// A polygon or any other prepared geometry.
    Geometry(&'g Geometry),
    /// A geometry whose local x and y are multiplied by these two factors, without rounding. A negative
    /// factor mirrors it, and a factor of zero leaves it no points. The radii of a compound's children
    /// are multiplied by √|x·y|.
    Scaled(&'g Geometry, Vec2),
}

/// Every point within `radius` of a posed core. A plain value: the queries check its numbers, which
/// must be finite and at most 1e15 in magnitude.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape<'g> {
    /// What is rounded and posed.
    pub core: Core<'g>,
    /// Not negative.
    pub radius: f32,
    /// Where the core stands.
    pub pose: Pose,
}

impl<'g> Shape<'g> {
    #[inline]
    fn of(core: Core<'g>) -> Self {
        Self { core, radius: 0.0, pose: Pose::default() }
    }

    /// A single point.
    #[inline]
    pub fn point(point: impl Into<Vec2>) -> Self {
        Self::of(Core::Point(point.into()))
    }

    /// A filled circle.
    #[inline]
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::point(center).rounded(radius)
    }

    /// A segment of zero width.
    #[inline]
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self::of(Core::Segment(a.into(), b.into()))
    }

    /// Every point within `radius` of a segment.
    #[inline]
    pub fn capsule(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Self {
        Self::segment(a, b).rounded(radius)
    }

    /// A filled box between two opposite corners, in any order.
    #[inline]
    pub fn rectangle(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self::of(Core::Box(a.into(), b.into()))
    }

    /// A polygon or any other prepared geometry.
    #[inline]
    pub fn geometry(geometry: &'g Geometry) -> Self {
        Self::of(Core::Geometry(geometry))
    }

    /// This shape with another radius.
    #[inline]
    #[must_use]
    pub fn rounded(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// This shape stretched along its local x and y, about its local origin. The pose stays.
    ///
    /// A geometry becomes a [`Core::Scaled`], which is exact and copies nothing. The points of any other
    /// core are multiplied. The radius is multiplied by √|x·y|, so a circle stays round.
    ///
    /// ```
    /// use graze2d::{Geometry, Shape, Vec2};
    ///
    /// let sail = Geometry::polygon(&[Vec2::ZERO, Vec2::X, Vec2::Y])?;
    /// assert_eq!(Shape::geometry(&sail).scaled([4.0, -3.0]).area()?, 6.0);
    /// assert_eq!(Shape::circle([1.0, 1.0], 1.0).scaled([2.0, 8.0]), Shape::circle([2.0, 8.0], 4.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn scaled(self, scale: impl Into<Vec2>) -> Self {
        let scale = scale.into();
        let core = match self.core {
            Core::Point(point) => Core::Point(point * scale),
            Core::Segment(a, b) => Core::Segment(a * scale, b * scale),
            Core::Box(a, b) => Core::Box(a * scale, b * scale),
            Core::Geometry(geometry) => Core::Scaled(geometry, scale),
            Core::Scaled(geometry, earlier) => Core::Scaled(geometry, earlier * scale),
        };
        Self { core, radius: scaled_radius(self.radius, scale), ..self }
    }

    /// This shape with another position.
    #[inline]
    #[must_use]
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        self.posed(Pose { position: position.into(), ..self.pose })
    }

    /// This shape with another angle.
    #[inline]
    #[must_use]
    pub fn turned(self, angle: f32) -> Self {
        self.posed(Pose { angle, ..self.pose })
    }

    /// This shape with local x negated. Twice gives the shape back.
    ///
    /// ```
    /// use graze2d::{Shape, distance};
    ///
    /// let arm = Shape::segment([1.0, 0.0], [2.0, 0.0]);
    /// assert_eq!(distance(&arm, &arm.mirrored())?.distance, 2.0);
    /// assert_eq!(arm.mirrored().mirrored(), arm);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn mirrored(self) -> Self {
        self.posed(Pose { mirror: !self.pose.mirror, ..self.pose })
    }

    /// This shape with another pose.
    #[inline]
    #[must_use]
    pub fn posed(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }
}
