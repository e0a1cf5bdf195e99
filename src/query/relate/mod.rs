//! Whether two shapes are apart, touch or overlap: the exact intersection test.
//!
//! Fast paths with a float filter come first: SAT for two convex shapes, and `concave.rs` for the rest.
//! What they cannot tell goes to exact predicates: on the Minkowski difference if both shapes are convex,
//! and otherwise on each pair of nearby edges, followed by point in polygon. `rectilinear.rs` and
//! `tile_rows.rs` take the commonest flush contacts before that.

mod concave;
mod edge_crossing;
mod meeting_edges;
mod rectilinear;
mod tile_rows;

use std::ops::ControlFlow::{self, Break, Continue};

use self::concave::FilteredRelation;
use self::meeting_edges::relate_edges;
use self::rectilinear::relate_rectilinear;
use self::tile_rows::relate_by_rows;
use super::convex_pair::minkowski_pair;
use crate::convex::{Corners, minkowski_relation, sat_relation};
use crate::error::Result;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::RadiusSum;
use crate::math::relation::Relation;
use crate::shape::{ClassicHierarchy, Core, Edge, Placed, Shape, ShapeView};

/// Two convex shapes with up to this many corners in all go straight to the Minkowski difference.
/// Larger ones try their edge trees first.
const WALKED_CORNERS: usize = 8;

/// Whether two shapes are apart, touch or overlap. The answer is exact.
///
/// ```
/// use graze2d::{Relation, Shape, relate};
///
/// let laser = Shape::segment([0.0, 0.0], [100.0, 0.0]);
/// assert_eq!(relate(&laser, &Shape::circle([50.0, 4.0], 4.0))?, Relation::Touching);
/// # Ok::<(), graze2d::Error>(())
/// ```
#[inline(always)]
pub fn relate(a: &Shape<'_>, b: &Shape<'_>) -> Result<Relation> {
    let (a, b) = Placed::pair(["a", "b"], a, b)?;
    Ok(relate_placed(&a, &b))
}

/// The relation of two checked circles or boxes, if the `f32` kernels can tell.
#[cfg(any(test, feature = "capi"))]
#[inline(always)]
pub(crate) fn relate_primitives_filtered(a: &Shape<'_>, b: &Shape<'_>) -> Option<Relation> {
    use crate::convex::{relate_discs, sat_boxes};
    use crate::math::array::Mapped;
    use crate::math::pose::{Placement, Pose};

    let reach = a.radius + b.radius;
    match (a.core, b.core) {
        (Core::Point(first), Core::Point(second)) => {
            let is_zero = |[w, x, y, z]: [u32; 4]| w | x | y | z == 0;
            let centred = is_zero([first.x, first.y, second.x, second.y].mapped(f32::to_bits));
            let turn = |pose: &Pose| pose.angle.to_bits() | u32::from(pose.mirror);
            if !centred && turn(&a.pose) | turn(&b.pose) != 0 {
                return None;
            }
            relate_discs(a.pose.position - b.pose.position, first, second, reach)
        }
        (Core::Box(a1, a2), Core::Box(b1, b2)) => {
            let [first, second] = Placement::pair(&a.pose, &b.pose);
            sat_boxes(([a1, a2], &first), ([b1, b2], &second), reach)
        }
        _ => None,
    }
}

/// One copy of [`relate_placed`] for the callers that do far more than relate. Each inlined copy is 3 KB.
#[inline(never)]
pub(crate) fn relate_out_of_line(a: &Placed<'_>, b: &Placed<'_>) -> Relation {
    relate_placed(a, b)
}

/// [`relate`] for shapes that are already checked.
#[inline(always)]
pub(crate) fn relate_placed(a: &Placed<'_>, b: &Placed<'_>) -> Relation {
    if a.classic().is_some() || b.classic().is_some() {
        return relate_by_method(a, b);
    }
    let filtered = match (a.piece(), b.piece()) {
        (Some(first), Some(second)) => sat_relation(&first, &second).into(),
        _ => a.relate_concave_filtered(b),
    };
    match filtered {
        FilteredRelation::Sure(relation) => relation,
        FilteredRelation::Clear => relate_clear_outlines(a, b),
        FilteredRelation::Unsure => relate_unfiltered(a, b),
    }
}

/// The relation of shapes that no float filter has settled.
#[inline(never)]
fn relate_unfiltered(a: &Placed<'_>, b: &Placed<'_>) -> Relation {
    let known = match (a.tiles().is_some(), b.tiles().is_some()) {
        (false, false) => relate_rectilinear(a, b),
        (false, true) => relate_by_rows(a, b, relate_placed),
        (true, _) => relate_by_rows(b, a, relate_placed),
    };
    known.unwrap_or_else(|| relate_exactly(a, b, 0.0))
}

/// The relation of unrounded shapes whose outlines do not meet.
#[inline(never)]
fn relate_clear_outlines(a: &Placed<'_>, b: &Placed<'_>) -> Relation {
    let (a, b) = ShapeView::pair(a, b);
    let inside = has_chain_inside(&a, &b) || has_chain_inside(&b, &a);
    if inside { Relation::Overlapping } else { Relation::Apart }
}

/// Takes no fast path, so that the method which a polygon was built for is the one that runs.
#[cold]
#[inline(never)]
fn relate_by_method(a: &Placed<'_>, b: &Placed<'_>) -> Relation {
    let (a, b) = if a.classic().is_some() { (a, b) } else { (b, a) };
    let (first, second) = ShapeView::pair(a, b);
    relate_views(&first, &second, 0.0, [a.classic(), b.classic()], &mut { usize::MAX })
}

/// The relation of the shapes if one of them had `margin` more radius.
#[inline(never)]
pub(crate) fn relate_exactly(a: &Placed<'_>, b: &Placed<'_>, margin: f32) -> Relation {
    let (reach, origin) = (RadiusSum([a.radius, b.radius, margin]), b.placement.position);
    if let Some((first, second)) = minkowski_pair(a, b)
        && first.corner_count().max(second.corner_count()) > 2
    {
        // The trees usually settle large polygons in a few steps; the Minkowski difference bounds
        // the worst case.
        let corners = first.corner_count() + second.corner_count();
        let mut budget = corners + 4 * WALKED_CORNERS;
        if corners > WALKED_CORNERS {
            let views = ShapeView::pair(a, b);
            let relation = relate_views(&views.0, &views.1, margin, [None; 2], &mut budget);
            if budget > 0 {
                return relation;
            }
        }
        let frames = (Frame::new(a.placement, origin), Frame::new(b.placement, origin));
        return minkowski_relation(
            &Corners::new(first, &frames.0),
            &Corners::new(second, &frames.1),
            reach,
        );
    }
    let (a, b) = if matches!(b.core, Core::Point(_)) { (b, a) } else { (a, b) };
    let second = ShapeView::new(b, origin);
    match a.core {
        Core::Point(point) if reach.is_zero() && second.largest_radius() == 0.0 => {
            second.locate(&Frame::new(a.placement, origin).vertex(point))
        }
        _ => relate_views(&ShapeView::new(a, origin), &second, margin, [None; 2], &mut {
            usize::MAX
        }),
    }
}

/// The general routine: what the edges do to each other, and then whether a chain of edges that
/// stays clear of the other's outline lies inside it. The answer is void if `budget` runs out.
#[inline(always)]
fn relate_views(
    a: &ShapeView<'_>,
    b: &ShapeView<'_>,
    margin: f32,
    methods: [Option<&ClassicHierarchy>; 2],
    budget: &mut usize,
) -> Relation {
    let mut relation = Relation::Apart;
    let mut visit = |ours: &Edge<'_>, theirs: &Edge<'_>| {
        let reach = ours.reach_to(theirs).plus(margin);
        let here = if reach.is_zero() {
            relate_edges(a, ours, b, theirs)
        } else {
            Relation::of_gap(ours.segment.compare_gap(&theirs.segment, reach))
        };
        relation = relation.max(here);
        stop_at_overlap(here)
    };
    let reach = a.largest_radius() + b.largest_radius() + margin;
    let search = match methods {
        [Some(ours), theirs] => ours.edge_pairs(a, (b, theirs), reach, &mut visit),
        [None, _] => a.edge_pairs(b, reach, budget, visit),
    };
    if search.is_break() || has_chain_inside(a, b) || has_chain_inside(b, a) {
        Relation::Overlapping
    } else {
        relation
    }
}

/// The exact relation of two views from one origin.
#[inline(never)]
pub(super) fn relate_viewed(a: &ShapeView<'_>, b: &ShapeView<'_>) -> Relation {
    relate_views(a, b, 0.0, [None; 2], &mut { usize::MAX })
}

fn stop_at_overlap(relation: Relation) -> ControlFlow<()> {
    if relation == Relation::Overlapping { Break(()) } else { Continue(()) }
}

fn has_chain_inside(inner: &ShapeView<'_>, outer: &ShapeView<'_>) -> bool {
    outer.has_area()
        && inner.chain_starts(outer, |start| stop_at_overlap(outer.locate(start))).is_break()
}

#[cfg(test)]
mod tests;
