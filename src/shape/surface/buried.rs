//! Finds the surface among a few edges that may cross, overlap and bury each other.
//!
//! Each edge is cut wherever another meets it, and each stretch is classified by testing a point on either
//! side of its middle. Unlike `query/properties/union_outline.rs` this is not exact, and needs no memory:
//! it closes gaps that are narrower than a given weld, such as those between floats meant to be flush.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use glam::DVec2;

use super::SurfaceEdge;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::measure::{nearest_point, ray_box_entry};
use crate::math::sort::insertion_sort_by_key;
use crate::math::tolerances::concave_contacts::{
    MAX_LOOSE_EDGES, WELDS_BETWEEN_ENDS, WELDS_TO_PROBE,
};

/// Edges whose solid side is not known yet.
#[derive(Default)]
pub(crate) struct LooseEdges(ArrayVec<SurfaceEdge, MAX_LOOSE_EDGES>);

impl LooseEdges {
    /// Breaks if there is no room.
    #[inline]
    pub fn push(&mut self, edge: &SurfaceEdge) -> ControlFlow<()> {
        if self.0.try_push(*edge).is_ok() { Continue(()) } else { Break(()) }
    }

    /// Visits the surface within `region`, all of whose edges must have been pushed. `holds` says whether
    /// a point is in the solid. Of edges that run together, the one pushed first stands for all.
    #[inline(never)]
    pub fn resolve(
        &self,
        region: AabbF64,
        weld: f64,
        holds: &dyn Fn(DVec2) -> bool,
        visit: &mut dyn FnMut(&SurfaceEdge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let weld = self.0.iter().fold(weld, |weld, edge| weld.max(8.0 * edge.error_bound));
        let region = region.grown(2.0 * WELDS_BETWEEN_ENDS * weld);
        for (index, edge) in self.0.iter().enumerate() {
            let ([from, to], weld_of_ends) = (edge.ends, edge.weld + WELDS_BETWEEN_ENDS * weld);
            let edge = SurfaceEdge { weld: weld_of_ends, may_run_on: true, ..*edge };
            let length = from.distance(to);
            if length == 0.0 {
                if !holds(from) {
                    visit(&edge)?;
                }
                continue;
            }
            let tangent = (to - from) / length;
            let at = |along: f64| if along == length { to } else { from + tangent * along };
            let cuts = self.cuts_of(edge.ends, tangent, length, &region, weld);
            for stretch in cuts.windows(2).filter(|stretch| stretch[1] - stretch[0] > weld) {
                let middle = at(stretch[0].midpoint(stretch[1]));
                let runs_along = |other: &SurfaceEdge| {
                    let vector = other.ends[1] - other.ends[0];
                    vector.dot(tangent).abs() > vector.perp_dot(tangent).abs()
                        && nearest_point(other.ends, middle).distance_squared(middle) <= weld * weld
                };
                if self.0[..index].iter().any(runs_along) {
                    continue;
                }
                let beside = tangent.perp() * (WELDS_TO_PROBE * weld);
                let stretch = SurfaceEdge { ends: [at(stretch[0]), at(stretch[1])], ..edge };
                match (holds(middle + beside), holds(middle - beside)) {
                    (true, true) => {}
                    (true, false) => visit(&SurfaceEdge { thin: false, ..stretch })?,
                    (false, true) => visit(&SurfaceEdge { thin: false, ..stretch.reversed() })?,
                    (false, false) => visit(&SurfaceEdge { thin: true, ..stretch })?,
                }
            }
        }
        Continue(())
    }

    /// How far along an edge it enters `region`, meets other edges, and leaves, in order.
    fn cuts_of(
        &self,
        [from, to]: [DVec2; 2],
        tangent: DVec2,
        length: f64,
        region: &AabbF64,
        weld: f64,
    ) -> ArrayVec<f64, { 2 * MAX_LOOSE_EDGES + 2 }> {
        let entry =
            |start: DVec2, way| ray_box_entry(way, [region.min - start, region.max - start], 0.0);
        let (first, last) = (entry(from, tangent), length - entry(to, -tangent));
        let mut cuts = ArrayVec::new();
        if first >= last {
            return cuts;
        }
        cuts.push(first);
        for other in &self.0 {
            let [x0, x1] = other.ends.mapped(|end| tangent.dot(end - from));
            let [y0, y1] = other.ends.mapped(|end| tangent.perp_dot(end - from));
            let crosses = y0.min(-y1).max(y1.min(-y0)) > weld;
            let places = [
                (y0.abs() <= weld).then_some(x0),
                (y1.abs() <= weld).then_some(x1),
                crosses.then(|| x0 + (x1 - x0) * (y0 / (y0 - y1))),
            ];
            cuts.extend(
                places.into_iter().flatten().filter(|&x| x > first + weld && x < last - weld),
            );
        }
        cuts.push(last);
        insertion_sort_by_key(&mut cuts, |&cut| cut);
        cuts
    }
}
