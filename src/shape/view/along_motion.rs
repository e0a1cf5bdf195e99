//! Best-first searches for casts, in which the cost is the share of a motion. They cull stored edges with
//! the SIMD walks of `edge_tree/`, and leave derived edges and extreme numbers to `best_edge.rs`.

use glam::{DVec2, Vec2};

use super::{Edge, ShapeView};
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::{MAX_FILTERED_LENGTH, kernel_error};
use crate::math::exact::frame::Vertex;
use crate::math::local_map::LocalMap;
use crate::shape::edge_tree::ray_walk::PaddedRay;
use crate::shape::edge_tree::swept_pairs::SweptPairSearch;

/// A walk in `f32` is used only if the smaller shape is this many times as large as the walk's error.
const LEAST_SIZE_IN_ERRORS: f32 = 16.0;

impl ShapeView<'_> {
    /// The local direction of a motion, and a function that turns a share of the motion into a local
    /// distance, plus `pad`.
    #[inline(always)]
    fn local_motion(&self, motion: DVec2, pad: f32) -> (Vec2, impl Fn(f64) -> f32 + use<>) {
        let scale = self.frame.placement.scale.as_dvec2();
        let (heading, speed) =
            (self.frame.turn_back(motion) / (scale * scale)).normalize_and_length();
        (heading.as_vec2(), move |share| ((share * speed) as f32 + pad).min(f32::MAX))
    }

    /// Searches the edges that a point may reach while it moves by `motion`, which is not zero. Returns
    /// false, without any visit, if the shape is rounded or has no tree that suits this.
    #[inline]
    pub fn search_along<'f>(
        &'f self,
        point: &Vertex<'_>,
        motion: DVec2,
        limit: f64,
        mut visit: impl FnMut(&Edge<'f>) -> f64,
    ) -> bool {
        let (tree, start) = (self.tree(), self.frame.local_bounds(point.at, point.error_bound));
        let size = 2.0 * (start.magnitude() + tree.bounds.magnitude());
        if self.derives_edges() || self.largest_radius() > 0.0 || size > MAX_FILTERED_LENGTH {
            return false;
        }
        let pad = start.size() + kernel_error(2.0 * size);
        let (heading, distance) = self.local_motion(motion, pad);
        let ray = PaddedRay::new(start.min, heading, Vec2::splat(pad));
        tree.along_ray(&ray, distance(limit), &mut |edge| distance(visit(&self.edge(edge))));
        true
    }

    /// Searches the pairs of edges that may meet while this shape moves by `motion`, which is not zero.
    pub fn search_swept<'f>(
        &'f self,
        fixed: &'f ShapeView<'_>,
        motion: DVec2,
        limit: f64,
        visit: &mut dyn FnMut(&Edge<'f>, &Edge<'f>) -> f64,
    ) {
        let (trees, reach) =
            ([fixed.tree(), self.tree()], self.largest_radius() + fixed.largest_radius());
        let (ours, theirs, magnitude) =
            (&self.frame.placement, &fixed.frame.placement, trees[1].bounds.magnitude());
        if !self.derives_edges()
            && !fixed.derives_edges()
            && let Some(LocalMap { seen, stretch, world_stretch, .. }) =
                LocalMap::new(ours, magnitude, reach, theirs)
        {
            let offset = (ours.position - theirs.position).abs().element_sum();
            let sizes = trees[0].bounds.magnitude() + magnitude * stretch;
            let error = kernel_error(2.0 * ((offset + reach) * world_stretch + 2.0 * sizes));
            let smaller = trees[0].bounds.size().min(trees[1].bounds.size() * stretch);
            if smaller + reach * world_stretch > LEAST_SIZE_IN_ERRORS * error {
                let pad = reach * world_stretch + error;
                let (heading, distance) = fixed.local_motion(motion, error);
                let visit =
                    &mut |theirs, ours| distance(visit(&self.edge(ours), &fixed.edge(theirs)));
                return SweptPairSearch {
                    trees,
                    seen,
                    heading,
                    pad,
                    limit: distance(limit),
                    visit,
                }
                .run();
            }
        }
        let cost = |ours: &AabbF64, theirs: &AabbF64| ours.time_to_meet(theirs, motion);
        self.search_pairs_near(fixed, (motion * limit, 0.0), cost, limit, visit);
    }
}
