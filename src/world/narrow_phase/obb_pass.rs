//! Judges eight pairs at a time by their envelopes. Any mix of kinds takes the same steps.

use fearless_simd::{f32x8, mask32x8, prelude::*};

use crate::broad::SlotPair;
use crate::math::exact::error_bounds::{ENVELOPE, ENVELOPE_FLOOR};
use crate::math::packed_aabb::columns;
use crate::world::bodies::Bodies;
use crate::world::bodies::body_state::Traits;

/// A bit for each pair that is sure to be apart, and one for each that is sure to overlap.
pub(super) struct Verdicts {
    pub apart: u64,
    pub overlapping: u64,
}

/// One vector in each lane.
#[derive(Clone, Copy)]
struct Vectors<S: Simd>(f32x8<S>, f32x8<S>);

impl<S: Simd> Vectors<S> {
    /// Turned by the angle of the unit vectors `axis`.
    #[inline(always)]
    fn turned(self, axis: Self) -> Self {
        Self(axis.0 * self.0 - axis.1 * self.1, axis.1 * self.0 + axis.0 * self.1)
    }

    /// The parts along the unit vectors `axis` and across them.
    #[inline(always)]
    fn turned_back(self, axis: Self) -> Self {
        Self(axis.0 * self.0 + axis.1 * self.1, axis.0 * self.1 - axis.1 * self.0)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs(), self.1.abs())
    }

    #[inline(always)]
    fn positive_part(self) -> Self {
        Self(self.0.max(0.0), self.1.max(0.0))
    }

    /// The nearest point of the box about the origin with this half-size.
    #[inline(always)]
    fn clamped(self, half: Self) -> Self {
        Self(self.0.min(half.0).max(-half.0), self.1.min(half.1).max(-half.1))
    }

    /// The half-size of the box around a box of this half-size that is turned by `tilt`, either way.
    #[inline(always)]
    fn spread(self, tilt: Self) -> Self {
        let tilt = tilt.abs();
        Self(self.0 * tilt.0 + self.1 * tilt.1, self.0 * tilt.1 + self.1 * tilt.0)
    }

    #[inline(always)]
    fn length_squared(self) -> f32x8<S> {
        self.0 * self.0 + self.1 * self.1
    }

    #[inline(always)]
    fn taxicab_length(self) -> f32x8<S> {
        self.0.abs() + self.1.abs()
    }
}

/// Eight envelopes, each core as a turned box.
struct Cores<S: Simd> {
    position: Vectors<S>,
    /// From the position to the middle of the core.
    arm: Vectors<S>,
    axis: Vectors<S>,
    half: Vectors<S>,
    outer: f32x8<S>,
    inner: f32x8<S>,
}

impl<S: Simd> Cores<S> {
    #[inline(always)]
    fn gather(simd: S, bodies: &Bodies, pairs: &[SlotPair; 8], side: usize) -> Self {
        let (spots, envelopes) = (bodies.spots(), &bodies.envelopes()[..bodies.spots().len()]);
        let [mut corners, mut turns] = [[[0.0; 4]; 8]; 2];
        let (mut positions, mut traits) = ([[0.0; 2]; 8], Traits::NONE);
        for (lane, pair) in pairs.iter().enumerate() {
            let slot = pair.slots()[side] as usize;
            let (spot, envelope) = (&spots[slot], &envelopes[slot]);
            positions[lane] = spot.position.into();
            corners[lane] = [envelope.a.x, envelope.a.y, envelope.b.x, envelope.b.y];
            turns[lane] = [envelope.turn.x, envelope.turn.y, envelope.outer, envelope.inner];
            traits = traits.with(spot.traits, true);
        }
        let (low, high) = positions.as_flattened().split_at(8);
        let (x, y) = f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
        let [a_x, a_y, b_x, b_y] = columns(simd, &corners);
        let [cos, sin, outer, inner] = columns(simd, &turns);

        let turn = Vectors(cos, sin);
        let arm = Vectors((a_x + b_x) * 0.5, (a_y + b_y) * 0.5).turned(turn);
        let to_b = Vectors((b_x - a_x) * 0.5, (b_y - a_y) * 0.5);
        let (mut axis, mut half) = (turn, to_b.abs());
        if traits.has_any(Traits::SLANTED) {
            let is_slanted =
                |pair: &SlotPair| bodies.spot(pair.slots()[side]).traits.has_any(Traits::SLANTED);
            let bits =
                pairs.iter().rev().fold(0, |bits, pair| bits << 1 | u64::from(is_slanted(pair)));
            // A segment is a flat box along itself. One too short to divide by stays a tiny box.
            let length = to_b.length_squared().sqrt();
            let slanted = mask32x8::from_bitmask(simd, bits) & length.simd_gt(ENVELOPE_FLOOR / 8.0);
            let divisor = length.max(ENVELOPE_FLOOR / 8.0);
            let along = Vectors(to_b.0 / divisor, to_b.1 / divisor).turned(turn);
            let zero = f32x8::splat(simd, 0.0);
            axis = Vectors(slanted.select(along.0, cos), slanted.select(along.1, sin));
            half = Vectors(slanted.select(length, half.0), slanted.select(zero, half.1));
        }
        Self { position: Vectors(x, y), arm, axis, half, outer, inner }
    }
}

#[inline(always)]
pub(super) fn obb_pass<S: Simd>(simd: S, bodies: &Bodies, pairs: &[SlotPair; 8]) -> Verdicts {
    let (a, b) = (Cores::gather(simd, bodies, pairs, 0), Cores::gather(simd, bodies, pairs, 1));
    let offset = b.position.minus(a.position);
    let between = offset.plus(b.arm).minus(a.arm);
    let (in_a, in_b) = (between.turned_back(a.axis), between.turned_back(b.axis));
    let tilt = b.axis.turned_back(a.axis);

    // The gaps along the four axes bound the distance between the cores from below.
    let on_a = in_a.abs().minus(a.half).minus(b.half.spread(tilt));
    let on_b = in_b.abs().minus(b.half).minus(a.half.spread(tilt));
    let separation = on_a.0.max(on_a.1).max(on_b.0.max(on_b.1));
    let least_squared =
        on_a.positive_part().length_squared().max(on_b.positive_part().length_squared());

    // Any point of one core bounds it from above. Both bounds are exact if either core is a point.
    let witness = in_a.minus(in_b.clamped(b.half).turned(tilt)).clamped(a.half);
    let beyond_b = witness.minus(in_a).turned_back(tilt).abs().minus(b.half);
    let most_squared = beyond_b.positive_part().length_squared();

    let (outer, inner) = (a.outer + b.outer, a.inner + b.inner);
    let arms = a.arm.taxicab_length() + b.arm.taxicab_length();
    let scale =
        offset.taxicab_length() + arms + (a.half.0 + a.half.1 + b.half.0 + b.half.1) + outer;
    let error_bound = scale * ENVELOPE + ENVELOPE_FLOOR;
    let (far, near) = (outer + error_bound, (inner - error_bound).max(0.0));
    let cores_overlap = inner.simd_ge(0.0) & separation.simd_lt(-error_bound);
    Verdicts {
        apart: least_squared.simd_gt(far * far).to_bitmask(),
        overlapping: (cores_overlap | most_squared.simd_lt(near * near)).to_bitmask(),
    }
}
