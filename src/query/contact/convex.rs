//! The one contact of two convex shapes.

use glam::{DVec2, Vec2};

use super::{Contact, ContactPoint, consistent_depth};
use crate::convex::{Manifold, Piece, Touch, manifold};
use crate::math::extent::Extent;
use crate::math::relation::Relation;
use crate::math::segment::Segment;
use crate::query::distance::within_distance_placed;
use crate::query::relate_placed;
use crate::shape::{Figure, Placed};

/// A second point that is out of range by this share of the manifold's error still counts, so that
/// rounding does not take a corner from flush sides.
const GRACE: f32 = 1.0 / 16.0;

#[inline(always)]
pub(super) fn contact(
    (a, first): (&Placed<'_>, &Piece<'_>),
    (b, second): (&Placed<'_>, &Piece<'_>),
    margin: f32,
) -> Option<Contact> {
    let Manifold { normal, sides, touches, distinct, error } = manifold(first, second, margin)?;
    let (least, depths) = (0.0 - margin, Vec2::new(touches[0].depth, touches[1].depth));
    let both = distinct & (depths.min_element() >= least - error * GRACE);
    let lead = usize::from((depths.y > depths.x) & !both);
    let depths = if depths.max_element() > error {
        depths.max(Vec2::splat(least))
    } else {
        settled_depths(a, b, margin, depths, error)?
    };
    let point = |Touch { point, id, .. }, depth| ContactPoint { point, depth, id };
    let points =
        [point(touches[0], depths.x), point(touches[1], depths.y), ContactPoint::default()];
    let part = |shape, piece: &Piece<'_>, side| {
        piece.convex.part(side).unwrap_or_else(|| part_in_run(shape, side, points[lead].point))
    };
    Some(Contact {
        normal,
        part_a: part(a, first, sides[0]),
        part_b: part(b, second, sides[1]),
        points: [points[lead], points[2 - usize::from(both)]],
        point_count: 1 + u32::from(both),
    })
}

/// The depths of shapes that may not overlap, made to agree with their exact relation. `None` if the
/// shapes are not within `margin`.
#[inline(never)]
fn settled_depths(
    a: &Placed<'_>,
    b: &Placed<'_>,
    margin: f32,
    depths: Vec2,
    error: f32,
) -> Option<Vec2> {
    let deepest = depths.max_element();
    let relation = if deepest < -error { Relation::Apart } else { relate_placed(a, b) };
    let spare = deepest + margin;
    let within = relation != Relation::Apart
        || spare > error
        || (margin > 0.0 && spare >= -error && within_distance_placed(a, b, margin));
    within.then(|| depths.map(|depth| consistent_depth(depth, depth == deepest, relation, margin)))
}

/// Of the collinear edges that make up a side, the one that `point` is over.
#[cold]
fn part_in_run(shape: &Placed<'_>, side: usize, point: Vec2) -> u32 {
    let (figure, Some(convex)) = (Figure::new(shape, point), shape.core.convex()) else { return 0 };
    let corner = |index| figure.frame.vertex(convex.corner(index % convex.corner_count()));
    let run = Segment::new(corner(side), corner(side + 1));
    let foot = run.nearest_to(DVec2::ZERO);
    let (spot, mut nearest, mut part) = (Extent { min: foot, max: foot }, f64::MAX, 0);
    figure.search(
        |extent| extent.gap(&spot),
        nearest,
        |edge| {
            let distance = edge.segment.nearest_to(foot).distance(foot);
            if distance < nearest && run.turn(&edge.segment).is_eq() {
                (nearest, part) = (distance, figure.part(edge));
            }
            nearest + run.from.slack + run.to.slack
        },
    );
    part
}
