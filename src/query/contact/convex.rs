//! The one contact of two convex shapes. The manifold comes from `convex/manifold/` (SAT and
//! clipping), and the exact relation decides any depth that is within its error bound.

use glam::{DVec2, Vec2};

use super::output::{Contact, ContactPoint, consistent_depth};
use crate::convex::{Manifold, ManifoldPoint, Piece, manifold};
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::predicates::Segment;
use crate::math::relation::Relation;
use crate::query::distance::within_distance_placed;
use crate::query::relate::relate_placed;
use crate::shape::{Placed, ShapeView};

/// The contact of two convex shapes, if they are within `margin`.
#[inline(always)]
pub(super) fn contact(
    (a, first): (&Placed<'_>, &Piece<'_>),
    (b, second): (&Placed<'_>, &Piece<'_>),
    margin: f32,
) -> Option<Contact> {
    let Manifold { normal, sides, touches, both, depth, error } = manifold(first, second, margin)?;
    let point = |ManifoldPoint { point, depth, id }| ContactPoint { point, depth, id };
    let mut points = [point(touches[0]), point(touches[1])];
    if depth <= error {
        let relation = relation_within(a, b, margin, depth, error)?;
        let second_is_deeper = both & (points[1].depth > points[0].depth);
        points[0].depth = consistent_depth(points[0].depth, !second_is_deeper, relation, margin);
        if both {
            points[1].depth = consistent_depth(points[1].depth, second_is_deeper, relation, margin);
        }
    }
    let part = |shape, piece: &Piece<'_>, side| {
        piece.convex.part(side).unwrap_or_else(|| part_in_run(shape, side, points[0].point))
    };
    let (part_a, part_b) = (part(a, first, sides[0]), part(b, second, sides[1]));
    Some(Contact { normal, part_a, part_b, points, point_count: 1 + u32::from(both) })
}

/// The exact relation of shapes whose depth is `depth` ± `error`, or `None` if they are farther
/// apart than `margin`.
#[inline(never)]
fn relation_within(
    a: &Placed<'_>,
    b: &Placed<'_>,
    margin: f32,
    depth: f32,
    error: f32,
) -> Option<Relation> {
    let relation = if depth < -error { Relation::Apart } else { relate_placed(a, b) };
    let spare = depth + margin;
    let within = relation != Relation::Apart
        || spare > error
        || (margin > 0.0 && spare >= -error && within_distance_placed(a, b, margin));
    within.then_some(relation)
}

/// The part under `point`, where one side of a convex polygon is made of several of the caller's
/// collinear edges.
#[cold]
fn part_in_run(shape: &Placed<'_>, side: usize, point: Vec2) -> u32 {
    let (view, Some(convex)) = (ShapeView::new(shape, point), shape.core.convex()) else {
        return 0;
    };
    let corner = |index| view.frame.vertex(convex.corner(index % convex.corner_count()));
    let run = Segment::new(corner(side), corner(side + 1));
    let foot = run.nearest_to(DVec2::ZERO);
    let (point_box, mut nearest, mut part) = (AabbF64::at(foot), f64::MAX, 0);
    view.search_near(&point_box, nearest, |edge| {
        let distance = edge.segment.nearest_to(foot).distance(foot);
        if distance < nearest && run.turn(&edge.segment).is_eq() {
            (nearest, part) = (distance, view.part(edge));
        }
        nearest + run.from.error_bound + run.to.error_bound
    });
    part
}
