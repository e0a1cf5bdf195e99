//! The fast path of point in polygon and of circle against polygon: distances to edges and ray crossings
//! in one SIMD walk, behind a float filter. `view/point_in_polygon.rs` has the exact test.
//!
//! If no edge is near the centre, rounding cannot have carried it across one. So the ray that counts
//! crossings may start from the rounded centre, whose height compares exactly with every vertex's.

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::ray_parity::straddling;
use super::{EdgeTree, Leaf, descend};
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::KERNEL;
use crate::math::relation::Relation;
use crate::math::simd::points8::Points8;

impl EdgeTree<'_> {
    /// The relation to the disc of radius `reach`, whose `centre` is known to within `error_bound`.
    /// None if rounding could change it.
    #[inline(always)]
    pub(crate) fn relate_disc<S: Simd>(
        &self,
        simd: S,
        has_area: bool,
        centre: Vec2,
        reach: f32,
        error_bound: f32,
    ) -> Option<Relation> {
        let near =
            Aabb { min: centre - (reach + error_bound), max: centre + (reach + error_bound) };
        if !near.meets(self.bounds) {
            return Some(Relation::Apart);
        }
        let ray = if has_area { Aabb { max: near.max.with_x(f32::MAX), ..near } } else { near };
        let mut crossed = 0;
        let search = descend(
            self.root(),
            #[inline(always)]
            |node| {
                if node.level == 0 {
                    let leaf = &self.leaves[node.index as usize];
                    let LeafDistances { squared, scale, crossings } = measure(simd, leaf, centre);
                    crossed ^= crossings;
                    let error_bound = scale * KERNEL + error_bound;
                    let (far, near) = (error_bound + reach, (-error_bound + reach).max(0.0));
                    if squared.simd_le(far * far).to_bitmask() & leaf.edges() == 0 {
                        return Continue(0);
                    }
                    let within = squared.simd_lt(near * near).to_bitmask() & leaf.edges() != 0;
                    return Break(within.then_some(Relation::Overlapping));
                }
                let boxes = self.boxes(node);
                let met = boxes.meeting(simd, ray);
                // A child that lies wholly ahead counts by its loose ends.
                let ahead = met
                    & u64::from(self.branch(node).looped)
                    & f32x8::simd_from(simd, boxes.min_x).simd_gt(near.max.x).to_bitmask();
                crossed ^= ahead & self.branch(node).odd_children(simd, centre.y);
                Continue((met & !ahead) as u8)
            },
        );
        let inside = crossed.count_ones() % 2 == 1;
        search.break_value().unwrap_or(Some(if inside {
            Relation::Overlapping
        } else {
            Relation::Apart
        }))
    }
}

/// The distances from a point to the lanes of a leaf, and which of them its ray crosses.
pub(super) struct LeafDistances<S: Simd> {
    /// The squared distances.
    pub squared: f32x8<S>,
    /// What the rounding of a distance is proportional to.
    scale: f32x8<S>,
    /// The boundary edges that the ray toward +x crosses. A bit is only right if its edge is
    /// farther from the point than the rounding error.
    pub crossings: u64,
}

#[inline(always)]
pub(super) fn measure<S: Simd>(simd: S, leaf: &Leaf, centre: Vec2) -> LeafDistances<S> {
    let [from, to] = leaf.ends(simd);
    let (along, from, to) = (to - from, from - centre, to - centre);
    let share = (-from.dot(along) / along.dot(along).max(f32::MIN_POSITIVE)).max(0.0).min(1.0);
    let nearest = Points8 { x: from.x + along.x * share, y: from.y + along.y * share };
    // The cross product could underflow for an edge that is wholly ahead or behind.
    let passes_ahead = from.x.min(to.x).simd_gt(0.0)
        | (from.x.max(to.x).simd_gt(0.0)
            & (from.fused_cross(to).simd_gt(0.0) ^ along.y.simd_lt(0.0)));
    LeafDistances {
        squared: nearest.dot(nearest),
        scale: from.size() + to.size(),
        crossings: passes_ahead.to_bitmask()
            & straddling(simd, &leaf.y, centre.y)
            & u64::from(leaf.boundary),
    }
}
