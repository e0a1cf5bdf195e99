//! The SAT and clipping of `sat.rs` in eight SIMD lanes, without a branch on any one pair.
//!
//! A world must give the contacts that the call on two shapes gives, so each number here comes from the
//! same operations, in the same order, as there. The comments there explain the steps.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u32x8};
use glam::Vec2;

use super::blend::{Blend, at_least, at_most, blend_fields};
use super::pieces::{LaneKind, LaneSide, Pieces8};
use super::placement::Placement8;
use crate::math::exact::error_bounds::{KERNEL, KERNEL_FLOOR};
use crate::math::simd::points8::Points8;
use crate::math::tolerances::manifold::{MAX_SCALE_PER_PIECE, MAX_SCALE_PER_SIDES};
use crate::math::tolerances::manifold::{SECOND_POINT_GRACE, TIE};

/// A point of each of eight manifolds.
#[derive(Clone, Copy)]
pub(crate) struct ManifoldPoint8<S: Simd> {
    pub point: Points8<S>,
    pub depth: f32x8<S>,
    pub id: u32x8<S>,
}

blend_fields!(ManifoldPoint8: point, depth, id);

/// Eight manifolds. A lane that is neither `found` nor `beyond` needs the general routine.
pub(crate) struct Manifolds8<S: Simd> {
    /// A bit for each pair that is surely within the margin, and whose depth has a sure sign.
    pub found: u64,
    /// A bit for each pair that is surely farther apart than the margin.
    pub beyond: u64,
    /// A bit for each manifold with a second point.
    pub both: u64,
    pub normal: Points8<S>,
    /// The side of each piece, in the order of the arguments.
    pub sides: [u32x8<S>; 2],
    pub touches: [ManifoldPoint8<S>; 2],
}

/// The manifolds of `pieces`, of which the first have the greater kind. Where `swapped` is set, which
/// takes two kinds, the second is the contact's first shape.
#[inline(always)]
pub(crate) fn manifolds8<S: Simd>(
    pieces: [&Pieces8<S>; 2],
    swapped: mask32x8<S>,
    margin: f32,
) -> Manifolds8<S> {
    let [x, y] = pieces;
    let scale = (x.placement.position - y.placement.position).size()
        + x.extent.or_if(swapped, y.extent)
        + y.extent.or_if(swapped, x.extent);
    let reach = x.radius + y.radius + margin;
    let error_bound = (scale + reach) * KERNEL + KERNEL_FLOOR;
    let pairs =
        PiecePairs8 { x, y, swapped, margin, scale, error_bound, limit: reach + error_bound };
    if x.kind == LaneKind::Point { pairs.discs() } else { pairs.clipped(&pairs.facing_sides()) }
}

/// What the kernels share about eight pairs.
struct PiecePairs8<'p, S: Simd> {
    x: &'p Pieces8<S>,
    y: &'p Pieces8<S>,
    swapped: mask32x8<S>,
    margin: f32,
    scale: f32x8<S>,
    error_bound: f32x8<S>,
    limit: f32x8<S>,
}

/// The outcome of the SAT.
struct FacingSides<S: Simd> {
    /// Where the reference side is that of `y`.
    y_owns: mask32x8<S>,
    reference: LaneSide<S>,
    incident: LaneSide<S>,
    /// Takes the incident side to the coordinates of the reference side.
    view: Placement8<S>,
    separation: f32x8<S>,
}

#[inline(always)]
fn is_negative<S: Simd>(value: f32x8<S>) -> mask32x8<S> {
    value.bitcast::<i32x8<S>>().simd_lt(0)
}

/// The index of a box's side toward `direction`, on the axis that scores higher.
#[inline(always)]
fn box_side<S: Simd>(direction: Points8<S>, scores: Points8<S>) -> u32x8<S> {
    let zero = u32x8::splat(scores.x.simd, 0);
    let by_x = (zero + 1).or_if(is_negative(direction.x), zero + 3);
    (zero + 2).or_if(is_negative(direction.y), zero).or_if(is_negative(scores.y - scores.x), by_x)
}

/// The widest gap of `other`, placed by `seen`, from a side of `own`, and that side.
#[inline(always)]
fn widest_gap<S: Simd>(
    own: &Pieces8<S>,
    other: &Pieces8<S>,
    seen: &Placement8<S>,
) -> (f32x8<S>, u32x8<S>) {
    own.best_side(
        #[inline(always)]
        |side, offset| {
            other.lowest(seen.turn_back(side.normal)) + (side.normal.dot(seen.position) - offset)
        },
    )
}

/// The side of `piece` whose normal is nearest to `direction`.
#[inline(always)]
fn side_toward<S: Simd>(piece: &Pieces8<S>, direction: Points8<S>, both_boxes: bool) -> u32x8<S> {
    if both_boxes {
        return box_side(direction, direction.abs());
    }
    let (_, index) = piece.best_side(
        #[inline(always)]
        |side, _| side.normal.dot(direction),
    );
    index
}

impl<S: Simd> PiecePairs8<'_, S> {
    #[inline(always)]
    fn splat(&self, value: f32) -> f32x8<S> {
        f32x8::splat(self.scale.simd, value)
    }

    #[inline(always)]
    fn too_small(&self, largest_scale: f32x8<S>) -> mask32x8<S> {
        (self.scale + KERNEL_FLOOR / TIE).simd_gt(largest_scale)
    }

    #[inline(always)]
    fn discs(&self) -> Manifolds8<S> {
        let (a, b, zero) = (self.x, self.y, u32x8::splat(self.scale.simd, 0));
        let from = a.placement.turn(a.sides()[0].from);
        let between = b.placement.position - a.placement.position
            + b.placement.turn(b.sides()[0].from)
            - from;
        let distance = between.dot(between).sqrt();
        let divisor = distance.max(KERNEL_FLOOR);
        let normal = Points8 { x: between.x / divisor, y: between.y / divisor };
        let depth = a.radius + b.radius - distance;
        let point = from + normal.times(a.radius - depth * 0.5) + a.placement.position;
        let touches = [ManifoldPoint8 { point, depth, id: zero }; 2];
        let (beyond, sure) =
            (distance.simd_gt(self.limit), !self.too_small(distance * MAX_SCALE_PER_SIDES));
        let distinct = mask32x8::from_bitmask(self.scale.simd, 0);
        self.finish([sure, beyond, distinct], normal, [zero; 2], touches, self.error_bound)
    }

    #[inline(always)]
    fn facing_sides(&self) -> FacingSides<S> {
        let (x, y) = (self.x, self.y);
        let y_view = y.placement.seen_from(&x.placement);
        if y.kind == LaneKind::Point {
            let incident = y.sides()[0];
            let seen = y_view.apply(incident.from);
            let (separation, index) = x.best_side(
                #[inline(always)]
                |side, offset| side.normal.dot(seen) - offset,
            );
            let y_owns = mask32x8::from_bitmask(self.scale.simd, 0);
            return FacingSides {
                y_owns,
                reference: x.side(index),
                incident,
                view: y_view,
                separation,
            };
        }
        let x_view = x.placement.seen_from(&y.placement);
        let both_boxes = x.kind == LaneKind::Box && y.kind == LaneKind::Box;
        let [(x_gap, x_index), (y_gap, y_index)] = match both_boxes {
            true => self.box_gaps(&y_view),
            false => [widest_gap(x, y, &y_view), widest_gap(y, x, &x_view)],
        };
        let (first, second) = (x_gap.or_if(self.swapped, y_gap), y_gap.or_if(self.swapped, x_gap));
        let y_owns = is_negative(first + self.scale * (TIE / 2.0) - second) ^ self.swapped;
        let reference = x.side(x_index).or_if(y_owns, y.side(y_index));
        let view = y_view.or_if(y_owns, x_view);
        let inward = -view.turn_back(reference.normal);
        let incident = (y.side(side_toward(y, inward, both_boxes)))
            .or_if(y_owns, x.side(side_toward(x, inward, both_boxes)));
        FacingSides { y_owns, reference, incident, view, separation: at_least(x_gap, y_gap) }
    }

    /// [`widest_gap`] of both pieces, if they are boxes.
    #[inline(always)]
    fn box_gaps(&self, y_view: &Placement8<S>) -> [(f32x8<S>, u32x8<S>); 2] {
        let (min, other_min) = (self.x.sides()[0].from, self.y.sides()[0].from);
        let half = (self.x.sides()[2].from - min) * 0.5;
        let other_half = (self.y.sides()[2].from - other_min) * 0.5;
        let between = y_view.apply(other_min + other_half) - (min + half);
        let (back, tilt) = (-y_view.turn_back(between), y_view.x_axis.abs());
        [box_gap(between, [half, other_half], tilt), box_gap(back, [other_half, half], tilt)]
    }

    /// Both the clipped sides and the nearest corners. Each lane takes the one that applies.
    #[inline(always)]
    fn clipped(&self, facing: &FacingSides<S>) -> Manifolds8<S> {
        let &FacingSides { y_owns, reference, incident, ref view, separation } = facing;
        let (x, y, zero, one) = (self.x, self.y, self.splat(0.0), self.splat(1.0));
        let (normal, tangent, length) =
            (reference.normal, reference.normal.perp(), reference.length);
        let start = view.apply(incident.from) - reference.from;
        let end = start + view.turn(incident.normal.perp().times(incident.length));
        let is_reversed = !view.is_mirrored();
        let (near, far) = (start.or_if(is_reversed, end), end.or_if(is_reversed, start));
        let (along, gaps) =
            ([tangent.dot(near), tangent.dot(far)], [normal.dot(near), normal.dot(far)]);
        let tolerance = self.scale * TIE;
        let smaller = (x.extent + x.radius).min(y.extent + y.radius);
        let fine = !self.too_small(
            ((length + incident.length) * MAX_SCALE_PER_SIDES).min(smaller * MAX_SCALE_PER_PIECE),
        );

        let (span, rise) = (along[1] - along[0], gaps[1] - gaps[0]);
        let divisor = span.max(f32::MIN_POSITIVE);
        let cuts = [
            at_most(at_least((zero - along[0]) / divisor, zero), one),
            at_most(at_least((along[1] - length) / divisor, zero), one),
        ];
        let kept = [gaps[0] + rise * cuts[0], gaps[1] - rise * cuts[1]];
        let fault = ((zero - along[1]).max(along[0] - length))
            .max(kept[0].min(kept[1]) - separation)
            .max(separation - gaps[0].min(gaps[1]));
        let clips = fault.simd_le(tolerance);
        let distinct = ((one - cuts[0] - cuts[1]) * (span + rise.abs())).simd_gt(tolerance) & clips;

        let placement = x.placement.or_if(y_owns, y.placement);
        let (reach, second_owns) = (x.radius + y.radius, y_owns ^ self.swapped);
        let lift = x.radius.or_if(y_owns, y.radius) - reach * 0.5;
        let own = ends_of(reference.index, x.corner_counts.or_if(y_owns, y.corner_counts));
        let other = ends_of(incident.index, y.corner_counts.or_if(y_owns, x.corner_counts));
        let other = [other[0].or_if(is_reversed, other[1]), other[1].or_if(is_reversed, other[0])];
        let (from, forward) = (placement.turn(reference.from), placement.turn(tangent));
        let (mut outward, places) =
            (placement.turn(normal), [along[0] + span * cuts[0], along[1] - span * cuts[1]]);
        let mut touches = [ManifoldPoint8 { point: from, depth: zero, id: own[0] }; 2];
        for (end, touch) in touches.iter_mut().enumerate() {
            *touch = ManifoldPoint8 {
                point: from
                    + forward.times(places[end])
                    + outward.times(kept[end] * 0.5 + lift)
                    + placement.position,
                depth: reach - kept[end],
                id: self.id(own[end], other[end], second_owns),
            };
        }
        let turned = is_reversed & second_owns;
        touches = [touches[0].or_if(turned, touches[1]), touches[1].or_if(turned, touches[0])];

        let (mut sure, mut beyond) = (fine & clips, separation.simd_gt(self.limit));
        let at_corners = fine & !clips & !beyond;
        if at_corners.to_bitmask() != 0 {
            let is_far = [along[0].simd_gt(length * 0.5), along[1].simd_gt(length * 0.5)];
            let shifts = [zero.or_if(is_far[0], length), zero.or_if(is_far[1], length)];
            let first = Points8 { x: along[0] - shifts[0], y: gaps[0] };
            let second = Points8 { x: along[1] - shifts[1], y: gaps[1] };
            let end = second.dot(second).simd_lt(first.dot(first));
            let way = first.or_if(end, second);
            let distance = way.dot(way).sqrt();
            let (between, divisor) =
                (tangent.times(way.x) + normal.times(way.y), distance.max(KERNEL_FLOOR));
            let direction = Points8 { x: between.x / divisor, y: between.y / divisor };

            let (ahead, back) = (view.turn_back(direction), -direction);
            let lowest = [x.lowest(back.or_if(y_owns, ahead)), y.lowest(ahead.or_if(y_owns, back))];
            let least = lowest[1].or_if(y_owns, lowest[0])
                + direction.dot(view.position)
                + lowest[0].or_if(y_owns, lowest[1]);
            beyond |= at_corners & least.simd_gt(self.limit);
            sure |= at_corners
                & (distance - least).simd_le(tolerance)
                & (distance - separation).simd_gt(tolerance * 2.0)
                & !self.too_small(distance * MAX_SCALE_PER_SIDES);

            outward = outward.or_if(at_corners, placement.turn(direction));
            let corner =
                placement.turn(reference.from + tangent.times(shifts[0].or_if(end, shifts[1])));
            let own = own[0].or_if(is_far[0] & !end | is_far[1] & end, own[1]);
            let touch = ManifoldPoint8 {
                point: corner + outward.times(distance * 0.5 + lift) + placement.position,
                depth: reach - distance,
                id: self.id(own, other[0].or_if(end, other[1]), second_owns),
            };
            touches = [touches[0].or_if(at_corners, touch), touches[1].or_if(at_corners, touch)];
        }

        let normal = outward.times(one.or_if(second_owns, -one)) + Points8 { x: zero, y: zero };
        let sides = [
            reference.index.or_if(y_owns, incident.index),
            incident.index.or_if(y_owns, reference.index),
        ];
        self.finish(
            [sure, beyond, distinct],
            normal,
            sides,
            touches,
            tolerance + self.error_bound * 2.0,
        )
    }

    /// The feature id of a corner of the reference side and one of the incident side.
    #[inline(always)]
    fn id(&self, own: u32x8<S>, other: u32x8<S>, second_owns: mask32x8<S>) -> u32x8<S> {
        let id = own.or_if(second_owns, other) | other.or_if(second_owns, own) << 16;
        id & if self.y.kind == LaneKind::Point { 0 } else { u32::MAX }
    }

    /// Keeps the deeper point, and the other if it is `distinct` and within the margin.
    #[inline(always)]
    fn finish(
        &self,
        [sure, beyond, distinct]: [mask32x8<S>; 3],
        normal: Points8<S>,
        sides: [u32x8<S>; 2],
        [first, second]: [ManifoldPoint8<S>; 2],
        error: f32x8<S>,
    ) -> Manifolds8<S> {
        let (simd, least) = (error.simd, self.splat(0.0 - self.margin));
        let both =
            distinct & first.depth.min(second.depth).simd_ge(least - error * SECOND_POINT_GRACE);
        let deeper = first.or_if(second.depth.simd_gt(first.depth) & !both, second);
        let unused = ManifoldPoint8 {
            point: Points8::splat(simd, Vec2::ZERO),
            depth: self.splat(0.0),
            id: u32x8::splat(simd, 0),
        };
        let touches = [
            ManifoldPoint8 { depth: at_least(deeper.depth, least), ..deeper },
            unused.or_if(both, ManifoldPoint8 { depth: at_least(second.depth, least), ..second }),
        ];
        let depth = first.depth.max(second.depth);
        let (is_apart, spare) = (sure & depth.simd_lt(-error), depth + self.margin);
        let found = sure & depth.simd_gt(error) | is_apart & spare.simd_gt(error);
        Manifolds8 {
            found: (found & !beyond).to_bitmask(),
            beyond: (beyond | is_apart & spare.simd_lt(-error)).to_bitmask(),
            both: both.to_bitmask(),
            normal,
            sides,
            touches,
        }
    }
}

/// The widest gap along the axes of the first of two boxes, and the side that has it.
#[inline(always)]
fn box_gap<S: Simd>(
    toward: Points8<S>,
    [own, other]: [Points8<S>; 2],
    tilt: Points8<S>,
) -> (f32x8<S>, u32x8<S>) {
    let projected = Points8 { x: tilt.dot(other), y: tilt.dot(Points8 { x: other.y, y: other.x }) };
    let gaps = toward.abs() - own - projected;
    (gaps.x.max(gaps.y), box_side(toward, gaps))
}

/// The corners at the two ends of a side.
#[inline(always)]
fn ends_of<S: Simd>(side: u32x8<S>, corner_counts: u32x8<S>) -> [u32x8<S>; 2] {
    let next = side + 1;
    [side, next.or_if(next.simd_eq(corner_counts), u32x8::splat(side.simd, 0))]
}
