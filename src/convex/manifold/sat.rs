//! The contact manifold of small convex pieces, by the separating axis test (SAT) in `f32`. It
//! answers `Unsure` where `f32` is too coarse, or two kinds of nearest features tie.
//!
//! Which side becomes the reference is unpredictable, so the choices here are indices and not
//! branches.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::clip::clip;
use super::points::{Manifold, ManifoldPoint, id};
use crate::convex::piece::{Convex, Piece, scale};
use crate::convex::sides8::{Sides8, gaps};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::{KERNEL_FLOOR, kernel_error};
use crate::math::obb::obb_gaps;
use crate::math::pose::Placement;
use crate::math::real::Real;
use crate::math::simd::dispatch::vectorized;
use crate::math::tolerances::manifold::{MAX_SCALE_PER_PIECE, MAX_SCALE_PER_SIDES, TIE};

static BOX_NORMALS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];

pub(super) enum SatManifold {
    /// The pieces are farther apart than the margin.
    Beyond,
    Found(Manifold),
    Unsure,
}

/// What the kernels share about a pair.
struct PiecePair<'p> {
    pieces: [&'p Piece<'p>; 2],
    margin: f32,
    scale: f32,
    /// How far the smaller piece reaches from its position.
    smaller: f32,
    error_bound: f32,
    /// A greater separation is surely beyond the margin.
    limit: f32,
}

/// A side in local coordinates, or a point.
#[derive(Clone, Copy)]
struct LocalSide {
    corners: [usize; 2],
    from: Vec2,
    normal: Vec2,
    length: f32,
}

#[inline(always)]
pub(super) fn sat_manifold(a: &Piece<'_>, b: &Piece<'_>, margin: f32) -> SatManifold {
    let (reach, scale) = (a.radius + b.radius + margin, scale(a, b));
    let error_bound = kernel_error(scale + reach);
    let smaller = (a.extent() + a.radius).at_most(b.extent() + b.radius);
    let pair = PiecePair {
        pieces: [a, b],
        margin,
        scale,
        smaller,
        error_bound,
        limit: reach + error_bound,
    };
    match (&a.convex, &b.convex) {
        (&Convex::Box(first), &Convex::Box(second)) => {
            vectorized!(_simd => pair.boxes(first, second))
        }
        (&Convex::Point(first), &Convex::Point(second)) => pair.discs(first, second),
        (&Convex::Point(centre), _) => vectorized!(simd => pair.disc(simd, 1, centre)),
        (_, &Convex::Point(centre)) => vectorized!(simd => pair.disc(simd, 0, centre)),
        _ => vectorized!(simd => pair.polygons(simd)),
    }
}

impl PiecePair<'_> {
    /// The placement of the other piece in the local coordinates of each.
    #[inline(always)]
    fn views(&self) -> [Placement; 2] {
        let [a, b] = self.pieces;
        [b.placement.seen_from(a.placement), a.placement.seen_from(b.placement)]
    }

    /// The piece that has the reference side, given the widest gap of each. The second is chosen
    /// only if it is clearly better.
    #[inline(always)]
    fn owner(&self, first: f32, second: f32) -> usize {
        is_negative(first + self.scale * (TIE / 2.0) - second)
    }

    #[inline(always)]
    fn boxes(&self, first: Aabb, second: Aabb) -> SatManifold {
        let views = self.views();
        let (half, other_half) = ((first.max - first.min) * 0.5, (second.max - second.min) * 0.5);
        let between = views[0].apply(second.min + other_half) - (first.min + half);
        let toward = [between, -views[0].turn_back(between)];
        let gaps = obb_gaps(toward, [half, other_half], views[0].x_axis);
        let widest = [gaps[0].max_element(), gaps[1].max_element()];
        let separation = widest[0].at_least(widest[1]);
        if separation > self.limit {
            return SatManifold::Beyond;
        }
        let (owner, boxes) = (self.owner(widest[0], widest[1]), [&first, &second]);
        let reference = LocalSide::of_box(boxes[owner], toward[owner], gaps[owner]);
        let inward = -views[owner].turn_back(reference.normal);
        let incident = LocalSide::of_box(boxes[1 - owner], inward, inward.abs());
        self.clipped(owner, &reference, &incident, &views[owner], separation)
    }

    #[inline(always)]
    fn polygons<S: Simd>(&self, simd: S) -> SatManifold {
        let ([a, b], mut spares) = (self.pieces, (None, None));
        let sides = [a.sides(&mut spares.0), b.sides(&mut spares.1)];
        let views = self.views();
        let ([first, more_of_first @ ..], [second, more_of_second @ ..]) = (sides[0], sides[1])
        else {
            return SatManifold::Unsure;
        };
        let mut widest = [
            Greatest::of(gaps(simd, first, sides[1], &views[0])),
            Greatest::of(gaps(simd, second, sides[0], &views[1])),
        ];
        for (owner, more) in [(0, more_of_first), (1, more_of_second)] {
            for (block, eight) in (1..).zip(more) {
                widest[owner].offer(block, gaps(simd, eight, sides[1 - owner], &views[owner]));
            }
        }
        let separation = widest[0].value.at_least(widest[1].value);
        if separation > self.limit {
            return SatManifold::Beyond;
        }
        let owner = self.owner(widest[0].value, widest[1].value);
        let counts = [a.convex.corner_count(), b.convex.corner_count()];
        let reference = LocalSide::of_lanes(sides[owner], counts[owner], widest[owner].index);
        let inward = -views[owner].turn_back(reference.normal);
        let others = sides[1 - owner];
        let mut opposed = Greatest::of(along_normals(simd, &others[0], inward));
        for (block, eight) in others.iter().enumerate().skip(1) {
            opposed.offer(block, along_normals(simd, eight, inward));
        }
        let incident = LocalSide::of_lanes(others, counts[1 - owner], opposed.index);
        self.clipped(owner, &reference, &incident, &views[owner], separation)
    }

    /// The piece that is not `owner` is the circle about `centre`.
    #[inline(always)]
    fn disc<S: Simd>(&self, simd: S, owner: usize, centre: Vec2) -> SatManifold {
        let (piece, view, mut spare) = (self.pieces[owner], self.views()[owner], None);
        let (sides, seen) = (piece.sides(&mut spare), view.apply(centre));
        if sides.is_empty() {
            return SatManifold::Unsure;
        }
        let mut widest = Greatest { value: f32::MIN, index: 0 };
        for (block, eight) in sides.iter().enumerate() {
            widest.offer(
                block,
                along_normals(simd, eight, seen) - f32x8::simd_from(simd, eight.offset),
            );
        }
        if widest.value > self.limit {
            return SatManifold::Beyond;
        }
        let reference = LocalSide::of_lanes(sides, piece.convex.corner_count(), widest.index);
        let point = LocalSide { corners: [0; 2], from: centre, normal: Vec2::ZERO, length: 0.0 };
        let mut outcome = self.clipped(owner, &reference, &point, &view, widest.value);
        if let SatManifold::Found(manifold) = &mut outcome {
            manifold.touches[0].id = 0;
        }
        outcome
    }

    #[inline(always)]
    fn discs(&self, first: Vec2, second: Vec2) -> SatManifold {
        let [a, b] = self.pieces;
        let from = a.placement.turn(first);
        let between = b.placement.position - a.placement.position + b.placement.turn(second) - from;
        let distance = between.length();
        if distance > self.limit {
            return SatManifold::Beyond;
        }
        if self.too_small(distance * MAX_SCALE_PER_SIDES) {
            return SatManifold::Unsure;
        }
        let (normal, depth) = (between / distance, a.radius + b.radius - distance);
        let point = from + normal * (a.radius - depth * 0.5) + a.placement.position;
        let touches = [ManifoldPoint { point, depth, id: 0 }; 2];
        SatManifold::Found(Manifold::new(
            normal,
            [0; 2],
            touches,
            false,
            self.margin,
            self.error_bound,
        ))
    }

    /// Whether the coordinates exceed `largest_scale`, so that `f32` is too coarse for the feature
    /// that set it.
    #[inline(always)]
    fn too_small(&self, largest_scale: f32) -> bool {
        self.scale + KERNEL_FLOOR / TIE > largest_scale
    }

    /// Clips `incident` to `reference`, which is a side of the piece `owner`. `view` takes the
    /// incident side to that piece's coordinates.
    #[inline(always)]
    fn clipped(
        &self,
        owner: usize,
        reference: &LocalSide,
        incident: &LocalSide,
        view: &Placement,
        separation: f32,
    ) -> SatManifold {
        let ([a, b], normal, tangent) = (self.pieces, reference.normal, reference.normal.perp());
        let start = view.apply(incident.from) - reference.from;
        let end = start + view.turn(incident.normal.perp() * incident.length);
        // Opposed sides run opposite ways, unless just one is mirrored.
        let (low, [near, far]) =
            if view.is_mirrored() { (0, [start, end]) } else { (1, [end, start]) };
        let (along, gaps) =
            ([tangent.dot(near), tangent.dot(far)], [normal.dot(near), normal.dot(far)]);
        let tolerance = self.scale * TIE;

        let sides = reference.length + incident.length;
        if self.too_small((sides * MAX_SCALE_PER_SIDES).at_most(self.smaller * MAX_SCALE_PER_PIECE))
        {
            return SatManifold::Unsure;
        }
        let Some(clipped) = clip(reference.length, along, gaps, separation, tolerance) else {
            return self.corners(owner, [*reference, *incident], *view, [along, gaps], separation);
        };

        let (placement, reach) = (self.pieces[owner].placement, a.radius + b.radius);
        let lift = self.pieces[owner].radius - reach * 0.5;
        let (from, outward, forward) =
            (placement.turn(reference.from), placement.turn(normal), placement.turn(tangent));
        let mut touches = [ManifoldPoint::default(); 2];
        for (place, touch) in touches.iter_mut().enumerate() {
            let end = place ^ (low & owner);
            let (along, gap) = (clipped.along[end], clipped.gaps[end]);
            *touch = ManifoldPoint {
                point: from + forward * along + outward * (gap * 0.5 + lift) + placement.position,
                depth: reach - gap,
                id: id(reference.corners[end], incident.corners[end ^ low])
                    .rotate_left(16 * owner as u32),
            };
        }

        let (sides, normal) = in_argument_order(owner, outward, [reference, incident]);
        let error = tolerance + 2.0 * self.error_bound;
        SatManifold::Found(Manifold::new(
            normal,
            sides,
            touches,
            clipped.distinct,
            self.margin,
            error,
        ))
    }

    /// The manifold of the two nearest ends of the reference and the incident side. Their distance is
    /// an upper bound, and the gap along the line between them a lower one. The two must agree.
    #[inline(never)]
    fn corners(
        &self,
        owner: usize,
        [reference, incident]: [LocalSide; 2],
        view: Placement,
        [along, gaps]: [[f32; 2]; 2],
        separation: f32,
    ) -> SatManifold {
        let at_far_end = along.mapped(|along| along > reference.length * 0.5);
        let shifts = at_far_end.mapped(|is_far| if is_far { reference.length } else { 0.0 });
        let ways = [0, 1].mapped(|end| Vec2::new(along[end] - shifts[end], gaps[end]));
        let end = usize::from(ways[1].length_squared() < ways[0].length_squared());
        let (way, normal, tangent) = (ways[end], reference.normal, reference.normal.perp());
        let distance = way.length();
        let direction = (tangent * way.x + normal * way.y) / distance.at_least(KERNEL_FLOOR);

        let lowest = |piece: &Piece<'_>, side: LocalSide, axis: Vec2| {
            let (mut spare, mut lowest) = (None, side.from.dot(axis));
            for eight in piece.sides(&mut spare) {
                let heights = eight.x.iter().zip(eight.y).map(|(x, y)| x * axis.x + y * axis.y);
                lowest = heights.fold(lowest, f32::at_most);
            }
            lowest
        };
        let (own, other) = (self.pieces[owner], self.pieces[1 - owner]);
        let least = lowest(other, incident, view.turn_back(direction))
            + direction.dot(view.position)
            + lowest(own, reference, -direction);
        if least > self.limit {
            return SatManifold::Beyond;
        }
        // If a face is as near as the corners, the contact may have a second point.
        let tolerance = self.scale * TIE;
        if distance - least > tolerance
            || distance - separation <= tolerance * 2.0
            || self.too_small(distance * MAX_SCALE_PER_SIDES)
        {
            return SatManifold::Unsure;
        }

        let (reach, outward) = (own.radius + other.radius, own.placement.turn(direction));
        let corner = own.placement.turn(reference.from + tangent * shifts[end]);
        let low = usize::from(!view.is_mirrored());
        let touch = ManifoldPoint {
            point: corner
                + outward * (distance * 0.5 + (own.radius - reach * 0.5))
                + own.placement.position,
            depth: reach - distance,
            id: id(reference.corners[usize::from(at_far_end[end])], incident.corners[end ^ low])
                .rotate_left(16 * owner as u32),
        };
        let (sides, normal) = in_argument_order(owner, outward, [&reference, &incident]);
        let error = tolerance + 2.0 * self.error_bound;
        SatManifold::Found(Manifold::new(normal, sides, [touch; 2], false, self.margin, error))
    }
}

impl LocalSide {
    /// The side toward `direction`, on the axis that scores higher.
    #[inline(always)]
    fn of_box(bounds: &Aabb, direction: Vec2, scores: Vec2) -> Self {
        let along_x = is_negative(scores.y - scores.x);
        let backward = is_negative(direction.y) | is_negative(direction.x) << 1;
        let index = (2 - along_x + 2 * (backward >> along_x & 1)) % 4;
        let (ends, normal) = ([&bounds.min, &bounds.max], BOX_NORMALS[index]);
        Self {
            corners: [index, (index + 1) % 4],
            from: Vec2::new(ends[(index + 1) >> 1 & 1].x, ends[index >> 1].y),
            normal,
            length: (bounds.max - bounds.min).perp_dot(normal).abs(),
        }
    }

    #[inline(always)]
    fn of_lanes(sides: &[Sides8], count: usize, index: usize) -> Self {
        let (eight, lane) = (&sides[index / 8], index % 8);
        Self {
            corners: [index, std::hint::select_unpredictable(index + 1 == count, 0, index + 1)],
            from: Vec2::new(eight.x[lane], eight.y[lane]),
            normal: Vec2::new(eight.normal_x[lane], eight.normal_y[lane]),
            length: eight.length[lane],
        }
    }
}

/// The side of each piece, and the normal from the first to the second. The reference side belongs to the
/// piece `owner`, and has the normal `outward`.
#[inline(always)]
fn in_argument_order(
    owner: usize,
    outward: Vec2,
    [reference, incident]: [&LocalSide; 2],
) -> ([usize; 2], Vec2) {
    let sides = [reference.corners[0], incident.corners[0]];
    ([sides[owner], sides[1 - owner]], outward * (1.0 - 2.0 * f32::from(owner == 1)) + 0.0)
}

/// The sign bit as an index. The compiler would turn an index from a comparison back into a branch.
#[inline(always)]
fn is_negative(value: f32) -> usize {
    (value.to_bits() >> 31) as usize
}

#[inline(always)]
fn along_normals<S: Simd>(simd: S, sides: &Sides8, vector: Vec2) -> f32x8<S> {
    f32x8::simd_from(simd, sides.normal_x) * vector.x
        + f32x8::simd_from(simd, sides.normal_y) * vector.y
}

/// A running maximum and its index. The first of equal values wins, so the index is never that of a
/// spare lane, which repeats a side.
#[derive(Clone, Copy)]
struct Greatest {
    value: f32,
    index: usize,
}

impl Greatest {
    #[inline(always)]
    fn of<S: Simd>(values: f32x8<S>) -> Self {
        let value = values.reduce_max();
        Self { value, index: values.simd_eq(value).to_bitmask().trailing_zeros() as usize % 8 }
    }

    #[inline(always)]
    fn offer<S: Simd>(&mut self, block: usize, values: f32x8<S>) {
        let Self { value, index } = Self::of(values);
        if value > self.value {
            *self = Self { value, index: block * 8 + index };
        }
    }
}
