//! The one contact of two convex shapes.

use glam::DVec2;

use super::{Contact, ContactPoint, Rounding};
use crate::convex::{Manifold, Piece, manifold};
use crate::math::extent::Extent;
use crate::math::relation::Relation;
use crate::math::segment::Segment;
use crate::query::distance::within_distance_placed;
use crate::query::relate_placed;
use crate::shape::{Figure, Placed};

/// A second point that is out of range by this share of the manifold's error still counts, so that
/// rounding does not take a corner from flush sides.
const GRACE: f64 = 1.0 / 8.0;

#[inline(always)]
pub(super) fn contact(
    (a, first): (&Placed<'_>, &Piece<'_>),
    (b, second): (&Placed<'_>, &Piece<'_>),
    margin: f32,
) -> Option<Contact> {
    let Manifold { normal, sides, touches, distinct, error } = manifold(first, second, margin)?;
    let deeper = usize::from(touches[1].depth > touches[0].depth);
    let (depth, other_depth) = (touches[deeper].depth, touches[1 - deeper].depth);
    let relation = if depth > error {
        Relation::Overlapping
    } else {
        relation_within(a, b, margin, depth, error)?
    };

    let both = distinct & (other_depth + f64::from(margin) >= -error * GRACE);
    let rounding = Rounding { origin: b.placement.position.as_dvec2(), relation, margin };
    let lead = deeper & usize::from(!both);
    let points = [
        rounding.point(&touches[lead], lead == deeper),
        std::hint::select_unpredictable(
            both,
            rounding.point(&touches[1], deeper == 1),
            ContactPoint::default(),
        ),
    ];
    let part = |shape, piece: &Piece<'_>, side| {
        piece
            .convex
            .part(side)
            .unwrap_or_else(|| part_in_run(shape, b, piece, side, touches[deeper].point))
    };
    Some(Contact {
        normal: normal.as_vec2(),
        part_a: part(a, first, sides[0]),
        part_b: part(b, second, sides[1]),
        points,
        point_count: 1 + u32::from(both),
    })
}

/// The relation of shapes that have this `depth`, give or take `error`, if they are within `margin`.
#[inline(never)]
fn relation_within(
    a: &Placed<'_>,
    b: &Placed<'_>,
    margin: f32,
    depth: f64,
    error: f64,
) -> Option<Relation> {
    let relation = if depth < -error { Relation::Apart } else { relate_placed(a, b) };
    let spare = depth + f64::from(margin);
    let within = relation != Relation::Apart
        || spare > error
        || (margin > 0.0 && spare >= -error && within_distance_placed(a, b, margin));
    within.then_some(relation)
}

/// Of the collinear edges that make up a side, the one that `point` is over.
#[cold]
fn part_in_run(
    shape: &Placed<'_>,
    b: &Placed<'_>,
    piece: &Piece<'_>,
    side: usize,
    point: DVec2,
) -> u32 {
    let figure = Figure::new(shape, b.placement.position);
    let corner =
        |index| figure.frame.vertex(piece.convex.corner(index % piece.convex.corner_count()));
    let run = Segment::new(corner(side), corner(side + 1));
    let foot = run.nearest_to(point);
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
