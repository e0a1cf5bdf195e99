//! Placed points in `f64`, each with an error bound and with the inputs from which it can be
//! computed again exactly.

use glam::{DVec2, Vec2};

use super::error_bounds::{OUTWARD, TO_LOCAL, VERTEX};
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::input::MAX_MAGNITUDE;
use crate::math::pose::Placement;

/// A placement measured from an origin near the query, so that errors do not grow with the distance
/// from the world's origin. Vertices may be compared only if their frames share that origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub placement: Placement,
    pub origin: Vec2,
    offset: DVec2,
}

/// No shape reaches this far, so a clamp to it loses nothing, and keeps an unbounded region finite.
const FAR: DVec2 = DVec2::splat(MAX_MAGNITUDE as f64 * 64.0);

impl Frame {
    pub const IDENTITY: Self =
        Self { placement: Placement::IDENTITY, origin: Vec2::ZERO, offset: DVec2::ZERO };

    #[inline]
    pub fn new(placement: Placement, origin: Vec2) -> Self {
        Self { placement, origin, offset: placement.position.as_dvec2() - origin.as_dvec2() }
    }

    /// Scales a local vector and takes it to world axes.
    #[inline]
    pub fn turn(&self, vector: DVec2) -> DVec2 {
        self.rotate(vector * self.placement.scale.as_dvec2())
    }

    /// The transpose of [`Frame::turn`]: its product with a local vector is that of `direction` with
    /// the turned vector. It undoes a turn only where there is no scale.
    #[inline]
    pub fn turn_back(&self, direction: DVec2) -> DVec2 {
        self.rotate_back(direction) * self.placement.scale.as_dvec2()
    }

    #[inline]
    fn rotate(&self, vector: DVec2) -> DVec2 {
        self.placement.x_axis.as_dvec2() * vector.x + self.placement.y_axis.as_dvec2() * vector.y
    }

    #[inline]
    fn rotate_back(&self, vector: DVec2) -> DVec2 {
        DVec2::new(
            self.placement.x_axis.as_dvec2().dot(vector),
            self.placement.y_axis.as_dvec2().dot(vector),
        )
    }

    /// The largest error bound of any vertex that is within `extent` of the local origin once it is
    /// scaled, while it moves by `motion`.
    #[inline]
    pub fn error_within(&self, extent: f32, motion: DVec2) -> f64 {
        (2.0 * f64::from(extent) + (self.offset.abs() + motion.abs()).element_sum()) * VERTEX
    }

    /// Places a local point.
    #[inline]
    pub fn vertex(&self, local: Vec2) -> Vertex<'_> {
        let wide = self.placement.scaled(local);
        let error_bound = (wide.abs() + self.offset.abs()).element_sum() * VERTEX;
        Vertex { at: self.rotate(wide) + self.offset, error_bound, local, frame: self }
    }

    /// A box that is sure to hold every point within `radius` of the placed `local` box.
    #[inline]
    pub fn extent_of(&self, local: Aabb, radius: f64) -> AabbF64 {
        let (min, max) = (self.placement.scaled(local.min), self.placement.scaled(local.max));
        let (centre, half) = (self.rotate(min.midpoint(max)) + self.offset, (max - min) * 0.5);
        let error_bound =
            ((min.abs() + max.abs() + self.offset.abs()).element_sum() + radius) * VERTEX;
        let Placement { x_axis, y_axis, .. } = self.placement;
        let reach = x_axis.abs().as_dvec2() * half.x
            + y_axis.abs().as_dvec2() * half.y
            + (radius + error_bound);
        AabbF64 { min: centre - reach, max: centre + reach }
    }

    /// A local box that is sure to hold `region`.
    #[inline]
    pub fn local_box(&self, region: AabbF64) -> Aabb {
        let (min, max) = (region.min.clamp(-FAR, FAR), region.max.clamp(-FAR, FAR));
        let error_bound = (min.abs() + max.abs()).element_sum() * VERTEX;
        let rising = self.local_bounds(min, error_bound).union(self.local_bounds(max, error_bound));
        rising
            .union(self.local_bounds(min.with_x(max.x), error_bound))
            .union(self.local_bounds(max.with_x(min.x), error_bound))
    }

    /// The local point that stands at `point`, to within [`TO_LOCAL`] divided by the scale.
    #[inline(always)]
    pub fn to_local(self, point: DVec2) -> DVec2 {
        let scaled = self.to_scaled(point);
        if self.placement.is_scaled() { scaled / self.placement.scale.as_dvec2() } else { scaled }
    }

    /// [`Frame::to_local`] without undoing the scale.
    #[inline(always)]
    pub fn to_scaled(self, point: DVec2) -> DVec2 {
        let shrink = self.placement.x_axis.as_dvec2().length_squared().recip();
        self.rotate_back(point - self.offset) * shrink
    }

    /// A local box that is sure to hold every point within `error_bound` of `point` on both axes.
    #[inline(always)]
    pub fn local_bounds(&self, point: DVec2, error_bound: f64) -> Aabb {
        let mut local = self.to_local(point);
        // Turning a square widens it by at most √2.
        let error = error_bound * 1.5 + (point.abs() + self.offset.abs()).element_sum() * TO_LOCAL;
        let mut error = DVec2::splat(error);
        if self.placement.is_scaled() {
            let scale = self.placement.scale.as_dvec2();
            (local, error) = (local.clamp(-FAR, FAR), (error / scale).min(FAR * 2.0));
        }
        let pad = local.abs() * OUTWARD + (error + f64::from(f32::MIN_POSITIVE));
        Aabb { min: (local - pad).as_vec2(), max: (local + pad).as_vec2() }
    }
}

/// A local point of a placed shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex<'f> {
    /// Its place relative to the frame's origin, right to within `error_bound` on each axis.
    pub at: DVec2,
    pub error_bound: f64,
    /// The point as the shape stores it, before any scale.
    pub local: Vec2,
    frame: &'f Frame,
}

impl Vertex<'_> {
    /// The vector to another vertex of the same shape, taken before the offset can round it.
    #[inline]
    pub fn toward(&self, other: &Vertex<'_>) -> DVec2 {
        self.frame.turn(other.local.as_dvec2() - self.local.as_dvec2())
    }

    #[inline]
    pub fn placement(&self) -> &Placement {
        &self.frame.placement
    }

    /// Exactly where the scale puts the local point.
    #[inline]
    pub fn scaled(&self) -> DVec2 {
        self.frame.placement.scaled(self.local)
    }

    /// The point that `at` is measured from.
    #[inline]
    pub fn origin(&self) -> Vec2 {
        self.frame.origin
    }

    /// Whether this is the same point of the same placement. Other vertices may coincide too.
    #[inline]
    pub fn is(&self, other: &Vertex<'_>) -> bool {
        self.local == other.local && self.frame.placement == other.frame.placement
    }
}

impl AabbF64 {
    /// The box that is sure to hold the true position of `vertex`.
    #[inline]
    pub fn around(vertex: &Vertex<'_>) -> Self {
        Self { min: vertex.at - vertex.error_bound, max: vertex.at + vertex.error_bound }
    }
}
