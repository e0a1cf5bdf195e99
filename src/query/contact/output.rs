//! The contacts that the caller receives, and the rule that keeps their depths true to the exact
//! relation.

use glam::{DVec2, Vec2};

use crate::math::relation::Relation;
use crate::math::tolerances::concave_contacts::SAME_POINT_SINE;

/// One point of a [`Contact`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Midway between the two surfaces.
    pub point: Vec2,
    /// How far the surfaces have passed each other along the normal; negative across a gap.
    pub depth: f32,
    /// Names this point for as long as the same features meet. It is unique within the pair of shapes,
    /// and stays the same along a flat floor of many parts.
    pub id: u32,
}

/// A place where two shapes push on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Of length 1, from the first shape to the second.
    pub normal: Vec2,
    /// The first shape's edge, child or tile, as the caller numbered it.
    pub part_a: u32,
    /// The same for the second shape.
    pub part_b: u32,
    /// A point that is not in use is all zero.
    pub(crate) points: [ContactPoint; 2],
    pub(crate) point_count: u32,
}

impl Contact {
    #[inline]
    pub(super) fn single(normal: DVec2, [part_a, part_b]: [u32; 2], point: ContactPoint) -> Self {
        let points = [point, ContactPoint::default()];
        Self { normal: normal.as_vec2() + 0.0, part_a, part_b, points, point_count: 1 }
    }

    /// Whether it has a point within `aside` of another, and as good as that deep.
    pub(super) fn stands_for(&self, other: &ContactPoint, aside: f32) -> bool {
        self.points().iter().any(|own| {
            // In `f32` the square of a tiny distance would be subnormal, which some hosts flush.
            own.point.as_dvec2().distance(other.point.as_dvec2()) <= aside.into()
                && other.depth - own.depth <= aside * SAME_POINT_SINE as f32
        })
    }

    /// One point or two.
    #[inline]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..self.point_count as usize]
    }
}

/// Clamps a measured depth so that it contradicts neither the exact relation nor the margin. Set
/// `meets` for a point whose depth must show that relation, whatever was measured there.
#[inline]
pub(super) fn consistent_depth(depth: f32, meets: bool, relation: Relation, margin: f32) -> f32 {
    let (least, most) = match relation {
        Relation::Overlapping => (f32::MIN_POSITIVE, f32::MAX),
        Relation::Touching => (0.0, 0.0),
        Relation::Apart => (-margin, -f32::MIN_POSITIVE),
    };
    depth.min(most).max(if meets { least } else { 0.0 - margin })
}
