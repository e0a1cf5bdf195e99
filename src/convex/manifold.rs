//! Where two convex pieces meet: one normal and up to two points, by clipping a side to a side.
//!
//! Nothing in the result shows which of the two sides was the reference, so a tie between them
//! cannot make ids or their order flicker.

use glam::DVec2;

use super::manifold_axis::{Proposal, propose};
use super::{Convex, Corners, Piece, separation};
use crate::math::error_bounds::{KERNEL_FLOOR, MEASURE, kernel_slack};
use crate::math::frame::Frame;
use crate::math::nearest::unit_or;

/// Two sides whose depths differ by less than this share of their size serve equally well.
const TIE: f32 = 1.0 / (1 << 20) as f32;
/// The `f32` kernels cannot choose between sides that are this much smaller than their coordinates.
const MAX_SCALE_PER_LENGTH: f64 = 32.0;

/// A point of contact, midway between the surfaces and relative to the second piece's position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Touch {
    pub point: DVec2,
    pub depth: f64,
    pub id: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    /// From the first piece to the second.
    pub normal: DVec2,
    /// The side of each piece.
    pub sides: [usize; 2],
    /// In the order of the first piece's corners. They are the same point unless `distinct`.
    pub touches: [Touch; 2],
    pub distinct: bool,
    /// The greater depth is within this of the true one.
    pub error: f64,
}

/// A placed side, or a point.
#[derive(Clone, Copy)]
struct Side {
    corners: [usize; 2],
    ends: [DVec2; 2],
    /// Unlike the difference of the ends, accurate however short and far away.
    vector: DVec2,
    radius: f64,
    /// 1, or -1 if mirrored.
    handedness: f64,
}

impl Side {
    #[inline(always)]
    fn new(piece: &Piece<'_>, frame: &Frame, index: usize) -> Self {
        let next = if index + 1 == piece.convex.corner_count() { 0 } else { index + 1 };
        let [from, to] = [index, next].map(|corner| frame.vertex(piece.convex.corner(corner)));
        Self {
            corners: [index, next],
            ends: [from.at, to.at],
            vector: from.toward(&to),
            radius: piece.radius.into(),
            handedness: if piece.placement.is_mirrored() { -1.0 } else { 1.0 },
        }
    }

    fn normal(&self) -> DVec2 {
        unit_or(self.vector.perp() * -self.handedness, DVec2::ZERO)
    }

    /// Of the two sides at the corner that is farthest toward `direction`, the one more across it.
    fn facing(piece: &Piece<'_>, frame: &Frame, direction: DVec2) -> Self {
        let count = piece.convex.corner_count();
        let height = |corner| frame.turn(piece.convex.corner(corner).as_dvec2()).dot(direction);
        let higher =
            |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
        let (top, _) =
            (0..count).map(|corner| (corner, height(corner))).fold((0, f64::MIN), higher);
        let [after, before] =
            [top, (top + count - 1) % count].map(|at| Self::new(piece, frame, at));
        if before.normal().dot(direction) > after.normal().dot(direction) { before } else { after }
    }

    fn corner_nearest(&self, point: DVec2) -> usize {
        let [from, to] = self.ends.map(|end| end.distance_squared(point));
        self.corners[usize::from(to < from)]
    }
}

#[inline(always)]
fn id(first: usize, second: usize) -> u32 {
    first as u32 ^ (second as u32).rotate_left(16)
}

/// The part of `incident` that lies over `reference`, if its nearest point is `separation` away and
/// no other point is nearer. `flipped` says that the reference is the second piece's.
#[inline(always)]
fn clip(
    reference: &Side,
    incident: &Side,
    flipped: bool,
    separation: f64,
    tolerance: f64,
) -> Option<Manifold> {
    let length = reference.vector.length();
    let tangent = reference.vector / length;
    let normal = tangent.perp() * -reference.handedness;
    // The incident side, from the end that is over the start of the reference.
    let low = usize::from(tangent.dot(incident.vector) < 0.0);
    let (start, vector) = (incident.ends[low], incident.vector * [1.0, -1.0][low]);
    let offset = start - reference.ends[0];
    let (before, span) = (-tangent.dot(offset), tangent.dot(vector));
    let (gap, rise) = (normal.dot(offset), normal.dot(vector));
    let after = span - before - length;

    let share = |excess: f64| (excess / span.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    let shares = [share(before), 1.0 - share(after)];
    let gaps = shares.map(|share| gap + rise * share);
    let faults = [
        before.max(after) - span,
        gaps[0].min(gaps[1]) - separation,
        separation - (gap + rise.min(0.0)),
    ];
    if faults[0].max(faults[1]).max(faults[2]) > tolerance {
        return None;
    }

    let touch = |end: usize| {
        let corners = [reference.corners[end], incident.corners[end ^ low]];
        let lift = (reference.radius - incident.radius - gaps[end]) * 0.5;
        Touch {
            point: start + vector * shares[end] + normal * lift,
            depth: reference.radius + incident.radius - gaps[end],
            id: id(corners[usize::from(flipped)], corners[usize::from(!flipped)]),
        }
    };
    let (touches, first) = ([touch(0), touch(1)], low & usize::from(flipped));
    let sides = [reference.corners[0], incident.corners[0]];
    Some(Manifold {
        normal: normal * [1.0, -1.0][usize::from(flipped)] + 0.0,
        sides: [sides[usize::from(flipped)], sides[usize::from(!flipped)]],
        touches: [touches[first], touches[1 - first]],
        distinct: (shares[1] - shares[0]) * vector.abs().element_sum() > tolerance,
        error: tolerance,
    })
}

/// The magnitude of the coordinates that the pieces are compared in.
#[inline(always)]
fn scale(a: &Piece<'_>, b: &Piece<'_>) -> f32 {
    let offset = (a.placement.position - b.placement.position).abs().element_sum();
    offset + a.convex.extent() + b.convex.extent()
}

/// `None` only if the pieces are surely farther apart than `margin`.
#[inline(always)]
pub(crate) fn manifold(a: &Piece<'_>, b: &Piece<'_>, margin: f32) -> Option<Manifold> {
    let (reach, origin) = (a.radius + b.radius + margin, b.placement.position);
    let scale = scale(a, b);
    let axis = match propose(a, b, reach + kernel_slack(scale + reach), scale * (TIE / 2.0)) {
        Proposal::Beyond => return None,
        Proposal::None => return Some(by_walking(a, b)),
        Proposal::Axis(axis) => axis,
    };
    let (owner, other) = std::hint::select_unpredictable(axis.flipped, (b, a), (a, b));
    let reference = Side::new(owner, &Frame::new(*owner.placement, origin), axis.reference);
    let incident = Side::new(other, &Frame::new(*other.placement, origin), axis.incident);
    let size = (reference.vector.abs() + incident.vector.abs()).element_sum();
    if f64::from(scale + KERNEL_FLOOR / TIE) < size * MAX_SCALE_PER_LENGTH
        && let Some(manifold) =
            clip(&reference, &incident, axis.flipped, axis.separation.into(), (scale * TIE).into())
    {
        let error = manifold.error + f64::from(kernel_slack(scale + reach));
        return Some(without_side_ids(Manifold { error, ..manifold }, a, b));
    }
    Some(by_walking(a, b))
}

/// For any pieces, in `f64` and O(n + m).
#[inline(never)]
fn by_walking(a: &Piece<'_>, b: &Piece<'_>) -> Manifold {
    let frames = [a, b].map(|piece| Frame::new(*piece.placement, b.placement.position));
    let apart =
        separation(&Corners::new(a.convex, &frames[0]), &Corners::new(b.convex, &frames[1]));
    let sides =
        [Side::facing(a, &frames[0], apart.normal), Side::facing(b, &frames[1], -apart.normal)];
    let reach = sides[0].radius + sides[1].radius;
    let noise = (f64::from(scale(a, b)) + reach) * MEASURE;
    let tolerance = sides[0].vector.length().min(sides[1].vector.length()) * f64::from(TIE) + noise;

    let clipped = |owner: usize, other: &Piece<'_>| {
        let reference = Some(&sides[owner]).filter(|side| side.vector != DVec2::ZERO)?;
        let incident = Side::facing(other, &frames[1 - owner], -reference.normal());
        clip(reference, &incident, owner == 1, apart.distance, tolerance)
    };
    let corner_to_corner = || {
        let (first, second) = apart.points;
        let touch = Touch {
            point: first.midpoint(second)
                + apart.normal * ((sides[0].radius - sides[1].radius) * 0.5),
            depth: reach - apart.distance,
            id: id(sides[0].corner_nearest(first), sides[1].corner_nearest(second)),
        };
        Manifold {
            normal: apart.normal,
            sides: sides.map(|side| side.corners[0]),
            touches: [touch; 2],
            distinct: false,
            error: 0.0,
        }
    };
    let manifold = clipped(0, b).or_else(|| clipped(1, a)).unwrap_or_else(corner_to_corner);
    without_side_ids(Manifold { error: 2.0 * tolerance + noise, ..manifold }, a, b)
}

/// A circle has one point wherever it rolls, so that point keeps one id.
#[inline(always)]
fn without_side_ids(mut manifold: Manifold, a: &Piece<'_>, b: &Piece<'_>) -> Manifold {
    if matches!((a.convex, b.convex), (Convex::Point(_), _) | (_, Convex::Point(_))) {
        manifold.touches = manifold.touches.map(|touch| Touch { id: 0, ..touch });
    }
    manifold
}
