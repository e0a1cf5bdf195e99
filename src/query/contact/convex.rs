//! The one contact of two convex shapes.

use glam::{DVec2, Vec2};

use super::{Contact, ContactPoint, consistent_depth};
use crate::convex::{Manifold, ManifoldPoint, Piece, manifold};
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::predicates::Segment;
use crate::math::relation::Relation;
use crate::query::distance::within_distance_placed;
use crate::query::relate::relate_placed;
use crate::shape::{Placed, ShapeView};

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

/// The relation of shapes that have this `depth`, give or take `error`, if they are within `margin`.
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

/// Of the collinear edges that make up a side, the one that `point` is over.
#[cold]
fn part_in_run(shape: &Placed<'_>, side: usize, point: Vec2) -> u32 {
    let (figure, Some(convex)) = (ShapeView::new(shape, point), shape.core.convex()) else {
        return 0;
    };
    let corner = |index| figure.frame.vertex(convex.corner(index % convex.corner_count()));
    let run = Segment::new(corner(side), corner(side + 1));
    let foot = run.nearest_to(DVec2::ZERO);
    let (spot, mut nearest, mut part) = (AabbF64 { min: foot, max: foot }, f64::MAX, 0);
    figure.search_near(&spot, nearest, |edge| {
        let distance = edge.segment.nearest_to(foot).distance(foot);
        if distance < nearest && run.turn(&edge.segment).is_eq() {
            (nearest, part) = (distance, figure.part(edge));
        }
        nearest + run.from.error_bound + run.to.error_bound
    });
    part
}
