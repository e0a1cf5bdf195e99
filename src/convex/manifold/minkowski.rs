//! The contact manifold of any two convex pieces, in `f64` and O(n + m). The normal comes from
//! their Minkowski difference. This is the fallback for pairs that the `f32` SAT leaves open.

use glam::DVec2;

use super::clip::clip;
use super::points::{Manifold, ManifoldPoint, id};
use crate::convex::minkowski::Corners;
use crate::convex::piece::{Piece, scale};
use crate::convex::separation::separation;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::MEASURE;
use crate::math::exact::frame::Frame;
use crate::math::measure::unit_or;
use crate::math::tolerances::manifold::TIE;

/// A placed side. For a point, the tangent and the normal are zero.
#[derive(Clone, Copy)]
struct PlacedSide {
    corners: [usize; 2],
    ends: [DVec2; 2],
    length: f64,
    tangent: DVec2,
    normal: DVec2,
}

impl PlacedSide {
    fn new(piece: &Piece<'_>, frame: &Frame, index: usize) -> Self {
        let corners = [index, (index + 1) % piece.convex.corner_count()];
        let [from, to] = corners.mapped(|corner| frame.vertex(piece.convex.corner(corner)));
        let vector = from.toward(&to);
        let tangent = unit_or(vector, DVec2::ZERO);
        let normal = if piece.placement.is_mirrored() { tangent.perp() } else { -tangent.perp() };
        Self { corners, ends: [from.at, to.at], length: vector.dot(tangent), tangent, normal }
    }

    /// The side that faces `direction`: of the two at the support corner, the one whose normal is
    /// nearer to it.
    fn facing(piece: &Piece<'_>, frame: &Frame, direction: DVec2) -> Self {
        let count = piece.convex.corner_count();
        let height = |corner| frame.turn(piece.convex.corner(corner).as_dvec2()).dot(direction);
        let higher =
            |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
        let (top, _) =
            (0..count).map(|corner| (corner, height(corner))).fold((0, f64::MIN), higher);
        let [after, before] =
            [top, (top + count - 1) % count].mapped(|at| Self::new(piece, frame, at));
        if before.normal.dot(direction) > after.normal.dot(direction) { before } else { after }
    }

    fn corner_nearest(&self, point: DVec2) -> usize {
        let [from, to] = self.ends.mapped(|end| end.distance_squared(point));
        self.corners[usize::from(to < from)]
    }
}

#[inline(never)]
pub(super) fn minkowski_manifold(a: &Piece<'_>, b: &Piece<'_>, margin: f32) -> Manifold {
    let (pieces, origin) = ([a, b], b.placement.position);
    let frames = pieces.mapped(|piece| Frame::new(*piece.placement, origin));
    let apart =
        separation(&Corners::new(a.convex, &frames[0]), &Corners::new(b.convex, &frames[1]));
    let sides = [
        PlacedSide::facing(a, &frames[0], apart.normal),
        PlacedSide::facing(b, &frames[1], -apart.normal),
    ];
    let radii = pieces.mapped(|piece| f64::from(piece.radius));
    let reach = radii[0] + radii[1];
    let error_bound = (f64::from(scale(a, b)) + reach) * MEASURE;
    let shorter = sides[0].length.min(sides[1].length);
    let tolerance = shorter * f64::from(TIE) + error_bound;
    let error = (2.0 * tolerance + error_bound + (reach - apart.distance).abs() * f64::from(TIE))
        as f32
        + f32::MIN_POSITIVE;

    // `middle` is midway between the unrounded pieces.
    let touch = |middle: DVec2, normal: DVec2, gap: f64, corners: [usize; 2]| ManifoldPoint {
        point: (middle + normal * ((radii[0] - radii[1]) * 0.5) + origin.as_dvec2()).as_vec2(),
        depth: (reach - gap) as f32,
        id: if shorter == 0.0 { 0 } else { id(corners[0], corners[1]) },
    };
    let clipped_to = |owner: usize| {
        let reference = Some(&sides[owner]).filter(|side| side.length > 0.0)?;
        let incident = PlacedSide::facing(pieces[1 - owner], &frames[1 - owner], -reference.normal);
        let low = usize::from(a.placement.is_mirrored() == b.placement.is_mirrored());
        let ends = [low, 1 - low].mapped(|end| incident.ends[end] - reference.ends[0]);
        let [along, gaps] =
            [reference.tangent, reference.normal].mapped(|axis| ends.mapped(|end| axis.dot(end)));
        let clipped = clip(reference.length, along, gaps, apart.distance, tolerance)?;
        let normal = reference.normal * [1.0, -1.0][owner] + 0.0;
        let in_order = |pair: [usize; 2]| [pair[owner], pair[1 - owner]];
        let touches = [low & owner, 1 - (low & owner)].mapped(|end| {
            let (along, gap) = (clipped.along[end], clipped.gaps[end]);
            let middle =
                reference.ends[0] + reference.tangent * along + reference.normal * (gap * 0.5);
            touch(
                middle,
                normal,
                gap,
                in_order([reference.corners[end], incident.corners[end ^ low]]),
            )
        });
        let sides = in_order([reference.corners[0], incident.corners[0]]);
        Some(Manifold::new(normal.as_vec2(), sides, touches, clipped.distinct, margin, error))
    };
    clipped_to(0).or_else(|| clipped_to(1)).unwrap_or_else(|| {
        let (first, second) = apart.points;
        let corners = [sides[0].corner_nearest(first), sides[1].corner_nearest(second)];
        let touch = touch(first.midpoint(second), apart.normal, apart.distance, corners);
        let sides = sides.mapped(|side| side.corners[0]);
        Manifold::new(apart.normal.as_vec2(), sides, [touch; 2], false, margin, error)
    })
}
