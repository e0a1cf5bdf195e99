//! A shape as the caller describes it.

use glam::Vec2;

use super::geometry::Geometry;
use crate::math::pose::Pose;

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
