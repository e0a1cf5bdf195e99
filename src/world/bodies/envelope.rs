//! A body's outer and inner bounding volumes: a rounded OBB or a capsule. They stand for every kind of shape
//! in the SIMD kernels.

use glam::{DVec2, Vec2};

use super::body_state::{BodyState, Traits};
use crate::convex::ConvexPolygon;
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::PLACED_BOUNDS;
use crate::math::obb::Obb;
use crate::math::packed_aabb::PackedAabb;
use crate::math::pose::{Placement, Pose};
use crate::shape::Geometry;

/// A core, which is a box or a segment, and two radii. The shape lies within `outer` of the core,
/// and covers all that is within `inner` of it. For a primitive both are its own radius.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(in crate::world) struct Envelope {
    /// A corner or end of the core: mirrored if the body is, but not turned.
    pub a: Vec2,
    /// The opposite corner or end of the core.
    pub b: Vec2,
    /// The cosine and sine of the body's angle.
    pub turn: Vec2,
    pub outer: f32,
    /// Minus infinity if the shape may not even cover the core.
    pub inner: f32,
}

impl Envelope {
    pub const fn of_primitive(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self { a, b, turn: Vec2::X, outer: radius, inner: radius }
    }

    /// An inner and an outer capsule, if the shape is an unrounded polygon that they fit well: one that is
    /// convex, or roundish. Otherwise the geometry's box, with no inner volume.
    pub fn of_geometry(geometry: &Geometry, radius: f32) -> Self {
        let bounds = geometry.bounds();
        let capsules = match geometry.hull() {
            _ if radius != 0.0 => None,
            Some(hull) => Self::of_hull(hull, bounds),
            None => geometry.snug_disc().map(|disc| Self {
                inner: disc.inner,
                ..Self::of_primitive(disc.centre, disc.centre, disc.outer)
            }),
        };
        capsules.unwrap_or(Self::of_bounds(bounds, radius))
    }

    /// A box that holds the core, with no inner volume.
    pub fn of_bounds(bounds: Aabb, radius: f32) -> Self {
        Self { inner: f32::NEG_INFINITY, ..Self::of_primitive(bounds.min, bounds.max, radius) }
    }

    /// Two capsules about one segment: what remains of `bounds` when all sides move in until two meet.
    fn of_hull(hull: &ConvexPolygon, bounds: Aabb) -> Option<Self> {
        let (middle, size) = (bounds.centre(), bounds.max - bounds.min);
        let spine = size - size.min_element();
        let (a, b) = (middle - spine * 0.5, middle + spine * 0.5);
        let (mut inner, mut outer_squared) = (f32::MAX, 0f64);
        for sides in hull.sides() {
            for lane in 0..8 {
                let corner = Vec2::new(sides.x[lane], sides.y[lane]);
                let normal = Vec2::new(sides.normal_x[lane], sides.normal_y[lane]);
                inner = inner.min((corner - a).dot(normal)).min((corner - b).dot(normal));
                let from_core = (corner - corner.clamp(a, b)).as_dvec2();
                outer_squared = outer_squared.max(from_core.length_squared());
            }
        }
        let (outer, length) = (outer_squared.sqrt() as f32, spine.max_element());
        // The core must be well inside, so that rounding cannot put it outside. The radii must differ,
        // because that is how `radius` tells two capsules from a primitive.
        let centred = (outer + length) / 64.0 < inner && inner < outer;
        let is_snug = outer * (2.0 * length + 3.0 * outer) <= 1.8 * size.x * size.y;
        (centred && is_snug).then_some(Self { inner, ..Self::of_primitive(a, b, outer) })
    }

    /// The radius that the shape was given.
    #[inline(always)]
    pub fn radius(&self) -> f32 {
        let two_capsules = (0.0 < self.inner) & (self.inner < self.outer);
        if two_capsules { 0.0 } else { self.outer }
    }

    #[inline(always)]
    pub fn mirror(&mut self) {
        (self.a.x, self.b.x) = (-self.a.x, -self.b.x);
    }

    /// Gives a body the angle and mirroring of `pose`, whose cosine and sine are `turn`.
    #[inline(always)]
    pub fn orient(&mut self, state: &mut BodyState, pose: &Pose, turn: Vec2) {
        if pose.mirror != state.mirror {
            self.mirror();
            state.mirror = pose.mirror;
        }
        let mut traits = state.traits.with(Traits::AABB, false);
        if Placement::new(Vec2::ZERO, turn, false).is_aligned() {
            traits = traits.with(Traits::AABB, traits.has_any(Traits::BOXY));
        }
        self.turn = turn;
        (state.angle, state.traits, state.reach) = (pose.angle, traits, self.reach(traits));
    }

    /// An OBB that holds the shape where it stands, and all that is within `widening` of it.
    pub fn obb(&self, state: &BodyState, widening: f32) -> Obb {
        let (mut axis, mut half) = (self.turn, (self.b - self.a).abs() * 0.5);
        if state.traits.has_any(Traits::SLANTED) {
            let span = self.b.as_dvec2() - self.a.as_dvec2();
            axis = self.turn.rotate(span.normalize_or(DVec2::X).as_vec2());
            half = Vec2::new((span.length() * 0.5) as f32, 0.0);
        }
        let centre = state.position + self.turn.rotate(self.a.midpoint(self.b));
        let magnitude = (state.position.abs() + self.a.abs() + self.b.abs()).element_sum();
        Obb::new(centre, axis, half + (self.outer + widening), magnitude)
    }

    /// A box about the body's position that is sure to hold the shape, and is exact if the shape is an AABB.
    #[inline(always)]
    fn reach(&self, traits: Traits) -> PackedAabb {
        let (x_axis, y_axis) = (PackedAabb::at(self.turn), PackedAabb::at(self.turn.perp()));
        let [a_x, b_x] =
            [x_axis * PackedAabb::splat(self.a.x), x_axis * PackedAabb::splat(self.b.x)];
        let [a_y, b_y] =
            [y_axis * PackedAabb::splat(self.a.y), y_axis * PackedAabb::splat(self.b.y)];
        let core = if traits.has_any(Traits::SLANTED) {
            (a_x + a_y).max(b_x + b_y)
        } else {
            a_x.max(b_x) + a_y.max(b_y)
        };
        if traits.has_any(Traits::AABB) {
            return core;
        }
        let outer = PackedAabb::splat(self.outer);
        let scale = a_x.abs().max(b_x.abs()) + a_y.abs().max(b_y.abs()) + outer;
        core + outer
            + (scale * PackedAabb::splat(PLACED_BOUNDS)
                + PackedAabb::splat(4.0 * f32::MIN_POSITIVE))
    }
}
