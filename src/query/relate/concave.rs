//! The `f32` fast path for concave outlines: inscribed discs, then edge crossings, then point in polygon.
//! A float filter tells when rounding could have changed the answer.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::edge_crossing::{self, UnsureEdges};
use super::meeting_edges::relate_edges;
use super::rectilinear::relate_rectilinear;
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::local_map::LocalMap;
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::math::simd::dispatch::vectorized;
use crate::shape::{Core, EdgeTree, Leaf, Outline, Placed, ShapeView};

/// What the fast path found out.
pub(super) enum FilteredRelation {
    Sure(Relation),
    /// The outlines do not meet, but a chain of one may lie inside the other.
    Clear,
    Unsure,
}

impl From<Option<Relation>> for FilteredRelation {
    #[inline(always)]
    fn from(relation: Option<Relation>) -> Self {
        relation.map_or(Self::Unsure, Self::Sure)
    }
}

/// An unrounded shape whose inside is whatever its edges enclose, and which any crossing edge enters.
#[derive(Clone, Copy)]
struct Contour<'t> {
    tree: EdgeTree<'t>,
    shape: &'t Placed<'t>,
    placement: &'t Placement,
    has_area: bool,
    is_one_chain: bool,
}

impl<'g> Placed<'g> {
    /// The outline of a geometry whose inside is even-odd: not a compound or a map, which are unions.
    #[inline(always)]
    fn lone_outline(&self) -> Option<&'g Outline> {
        self.core.content()?.outline().filter(|outline| outline.pieces.list.is_empty())
    }

    /// The shape as a contour, if it is one. A box keeps its edges in `spare`.
    #[inline(always)]
    fn contour<'t>(&'t self, spare: &'t mut Option<Leaf>) -> Option<Contour<'t>> {
        let placement = &self.placement;
        if let Core::Box(min, max) = self.core {
            let tree = EdgeTree::of_box(Aabb { min, max }, spare);
            return Some(Contour {
                tree,
                placement,
                shape: self,
                has_area: true,
                is_one_chain: true,
            });
        }
        let outline =
            self.lone_outline().filter(|outline| outline.untangled || !outline.has_area)?;
        let (has_area, is_one_chain) = (outline.has_area, outline.chains == 1);
        Some(Contour { tree: outline.tree(), placement, shape: self, has_area, is_one_chain })
    }

    /// Compares an outline with a circle, or with a box or another outline if neither is rounded.
    #[inline(never)]
    pub(super) fn relate_concave_filtered(&self, other: &Placed<'_>) -> FilteredRelation {
        let (a, b) =
            if matches!(other.core, Core::Point(_)) { (other, self) } else { (self, other) };
        let reach = a.radius + b.radius;
        if let (Core::Point(centre), Some(outline)) = (a.core, b.lone_outline()) {
            if b.placement.is_scaled() {
                return relate_scaled_to_disc(outline, &b.placement, (centre, &a.placement), reach)
                    .into();
            }
            let offset = a.placement.position - b.placement.position;
            let error_bound = kernel_error((offset.abs() + centre.abs()).element_sum() + reach);
            let centre = b.placement.turn_back(a.placement.turn(centre) + offset);
            let relation = vectorized!(simd => {
                outline.tree().relate_disc(simd, outline.has_area, centre, reach, error_bound)
            });
            return relation.into();
        }
        if reach > 0.0 {
            return FilteredRelation::Unsure;
        }
        vectorized!(simd => {
            let mut spares = (None, None);
            match (a.contour(&mut spares.0), b.contour(&mut spares.1)) {
                (Some(a), Some(b)) => compare(simd, &a, &b),
                _ => FilteredRelation::Unsure,
            }
        })
    }
}

/// In the local coordinates of a scaled outline a disc is an ellipse, which lies between two discs.
#[inline(never)]
fn relate_scaled_to_disc(
    outline: &Outline,
    placement: &Placement,
    (centre, disc): (Vec2, &Placement),
    reach: f32,
) -> Option<Relation> {
    let map = LocalMap::new(disc, centre.abs().max_element(), reach, placement)?;
    let offset = disc.position - placement.position;
    let error_bound =
        kernel_error(((offset.abs() + centre.abs()).element_sum() + reach) * map.stretch);
    let (tree, centre) = (outline.tree(), map.seen.apply(centre));
    let (outer, inner) = (reach * map.stretch, reach * map.least_stretch);
    let relate = |reach| vectorized!(simd => tree.relate_disc(simd, outline.has_area, centre, reach, error_bound));
    match relate(outer)? {
        Relation::Overlapping if inner < outer => {
            relate(inner).filter(|&relation| relation == Relation::Overlapping)
        }
        relation => Some(relation),
    }
}

#[inline(always)]
fn compare<S: Simd>(simd: S, a: &Contour<'_>, b: &Contour<'_>) -> FilteredRelation {
    let magnitudes = [a.tree.bounds.magnitude(), b.tree.bounds.magnitude()];
    let Some(map) = LocalMap::new(b.placement, magnitudes[1], 0.0, a.placement) else {
        return FilteredRelation::Unsure;
    };
    let offset = (b.placement.position - a.placement.position).abs().element_sum();
    let error_seen_by = |viewer: usize, map: &LocalMap| {
        let sizes = magnitudes[viewer] + magnitudes[1 - viewer] * map.stretch;
        kernel_error(offset * map.world_stretch + 4.0 * sizes)
    };
    let mut error_bound = error_seen_by(0, &map);
    if let (Some(ours), Some(theirs)) = (a.shape.core.geometry(), b.shape.core.geometry())
        && let (Some(ours), Some(theirs)) = (ours.inner_discs(), theirs.inner_discs())
        && ours.overlap(simd, theirs, &map, error_bound)
    {
        return FilteredRelation::Sure(Relation::Overlapping);
    }
    let mut views = [map.seen, map.seen.inverse()];
    if a.placement.is_scaled() || b.placement.is_scaled() {
        let Some(back) = LocalMap::new(a.placement, magnitudes[0], 0.0, b.placement) else {
            return FilteredRelation::Unsure;
        };
        (views[1], error_bound) = (back.seen, error_bound.max(error_seen_by(1, &back)));
    }
    let mut close = UnsureEdges::new();
    match edge_crossing::cross(simd, [&a.tree, &b.tree], &views, error_bound, &mut close) {
        Some(true) => return FilteredRelation::Sure(Relation::Overlapping),
        Some(false) if close.is_empty() => {}
        Some(false) => match relate_close_edges(a, b, &close) {
            FilteredRelation::Clear => {}
            found => return found,
        },
        None => return FilteredRelation::Unsure,
    }
    match a.holds(simd, b, &views[0], error_bound) {
        FilteredRelation::Sure(Relation::Apart) => b.holds(simd, a, &views[1], error_bound),
        found => found,
    }
}

/// Puts the few edges that the filter was unsure of to exact predicates.
#[inline(never)]
fn relate_close_edges(a: &Contour<'_>, b: &Contour<'_>, close: &UnsureEdges) -> FilteredRelation {
    if let Some(relation) = relate_rectilinear(a.shape, b.shape) {
        return FilteredRelation::Sure(relation);
    }
    let ((first, second), mut relation) = (ShapeView::pair(a.shape, b.shape), Relation::Apart);
    for &[ours, theirs] in close {
        relation =
            relation.max(relate_edges(&first, &first.edge(ours), &second, &second.edge(theirs)));
        if relation == Relation::Overlapping {
            return FilteredRelation::Sure(relation);
        }
    }
    match relation {
        Relation::Apart => FilteredRelation::Clear,
        // A ring that is partly inside enters somewhere, but an open chain may start there.
        _ if a.is_one_ring() && b.is_one_ring() => FilteredRelation::Sure(relation),
        _ => FilteredRelation::Unsure,
    }
}

impl Contour<'_> {
    fn is_one_ring(&self) -> bool {
        self.is_one_chain
            && self.has_area
            && self.shape.lone_outline().is_none_or(|it| !it.has_thin_edges)
    }

    /// Whether `inner`, which `seen` places here and whose edges meet none of ours, lies inside.
    #[inline(always)]
    fn holds<S: Simd>(
        &self,
        simd: S,
        inner: &Contour<'_>,
        seen: &Placement,
        error_bound: f32,
    ) -> FilteredRelation {
        if !self.has_area {
            return FilteredRelation::Sure(Relation::Apart);
        }
        if !inner.is_one_chain {
            return FilteredRelation::Clear;
        }
        // A shape touches every side of its box, so it reaches at least this far from the middle.
        let (Aabb { min, max }, ours) = (inner.tree.bounds, self.tree.bounds);
        let (middle, half) = (seen.apply(min.midpoint(max)), (max - min) * 0.5);
        let reach = (seen.x_axis.abs() * half.x - seen.y_axis.abs() * half.y).abs();
        if ((ours.min - middle).max(middle - ours.max) + reach).max_element() > error_bound {
            return FilteredRelation::Sure(Relation::Apart);
        }
        let start = seen.apply(inner.tree.leaves[0].point(0));
        self.tree
            .relate_disc(simd, true, start, 0.0, error_bound)
            .map_or(FilteredRelation::Clear, FilteredRelation::Sure)
    }
}
