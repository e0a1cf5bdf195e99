//! The OBB pass of the narrow phase: a separating axis test (SAT) of eight pairs at a time.
//!
//! It sees each body as its envelope: a core, which is an OBB, with an outer radius that holds the
//! shape and an inner radius that the shape fills. So any mix of shape kinds takes the same steps.

use fearless_simd::{f32x8, mask32x8, prelude::*};

use crate::broad::SlotPair;
use crate::math::exact::error_bounds::{ENVELOPE, ENVELOPE_FLOOR};
use crate::math::obb::ObbPair8;
use crate::math::packed_aabb::columns;
use crate::math::simd::points8::Points8;
use crate::world::bodies::Bodies;
use crate::world::bodies::body_state::Traits;

/// A bit for each pair that is sure to be apart, and one for each that is sure to overlap.
pub(in crate::world) struct Verdicts {
    pub apart: u64,
    pub overlapping: u64,
}

/// Eight envelopes, each core as a turned box.
struct Cores<S: Simd> {
    position: Points8<S>,
    /// From the position to the middle of the core.
    arm: Points8<S>,
    axis: Points8<S>,
    half: Points8<S>,
    outer: f32x8<S>,
    inner: f32x8<S>,
}

impl<S: Simd> Cores<S> {
    /// Loads the first (`side` 0) or the second body of each pair.
    #[inline(always)]
    fn gather(simd: S, bodies: &Bodies, pairs: &[SlotPair; 8], side: usize) -> Self {
        let (states, envelopes) = (bodies.states(), &bodies.envelopes()[..bodies.states().len()]);
        let [mut corners, mut turns] = [[[0.0; 4]; 8]; 2];
        let (mut positions, mut traits) = ([[0.0; 2]; 8], Traits::NONE);
        for (lane, pair) in pairs.iter().enumerate() {
            let slot = pair.slots()[side] as usize;
            let (state, envelope) = (&states[slot], &envelopes[slot]);
            positions[lane] = state.position.into();
            corners[lane] = [envelope.a.x, envelope.a.y, envelope.b.x, envelope.b.y];
            turns[lane] = [envelope.turn.x, envelope.turn.y, envelope.outer, envelope.inner];
            traits = traits.with(state.traits, true);
        }
        let (low, high) = positions.as_flattened().split_at(8);
        let (x, y) = f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
        let [a_x, a_y, b_x, b_y] = columns(simd, &corners);
        let [cos, sin, outer, inner] = columns(simd, &turns);

        let turn = Points8 { x: cos, y: sin };
        let (a, b) = (Points8 { x: a_x, y: a_y }, Points8 { x: b_x, y: b_y });
        let (arm, to_b) = (((a + b) * 0.5).turned_by(turn), (b - a) * 0.5);
        let (mut axis, mut half) = (turn, to_b.abs());
        if traits.has_any(Traits::SLANTED) {
            let is_slanted =
                |pair: &SlotPair| bodies.state(pair.slots()[side]).traits.has_any(Traits::SLANTED);
            let bits =
                pairs.iter().rev().fold(0, |bits, pair| bits << 1 | u64::from(is_slanted(pair)));
            // A segment is a flat box along itself. One too short to divide by stays a tiny box.
            let length = to_b.dot(to_b).sqrt();
            let slanted = mask32x8::from_bitmask(simd, bits) & length.simd_gt(ENVELOPE_FLOOR / 8.0);
            let divisor = length.max(ENVELOPE_FLOOR / 8.0);
            let along = Points8 { x: to_b.x / divisor, y: to_b.y / divisor }.turned_by(turn);
            let zero = f32x8::splat(simd, 0.0);
            axis = Points8 { x: slanted.select(along.x, cos), y: slanted.select(along.y, sin) };
            half = Points8 { x: slanted.select(length, half.x), y: slanted.select(zero, half.y) };
        }
        Self { position: Points8 { x, y }, arm, axis, half, outer, inner }
    }
}

/// Decides the pairs whose envelopes are surely apart or surely overlap. With a `margin`, apart means
/// farther apart than that.
#[inline(always)]
pub(in crate::world) fn obb_pass<S: Simd>(
    simd: S,
    bodies: &Bodies,
    pairs: &[SlotPair; 8],
    margin: Option<f32>,
) -> Verdicts {
    let (a, b) = (Cores::gather(simd, bodies, pairs, 0), Cores::gather(simd, bodies, pairs, 1));
    let offset = b.position - a.position;
    let boxes = ObbPair8::new(offset + b.arm - a.arm, [a.axis, b.axis], [a.half, b.half]);

    // The gaps along the four axes bound the distance between the cores from below.
    let [on_a, on_b] = boxes.gaps();
    let separation = on_a.x.max(on_a.y).max(on_b.x.max(on_b.y));
    let least_squared = on_a.positive_length_squared().max(on_b.positive_length_squared());

    // The distance from any point of one core to the other core is an upper bound. Both bounds are
    // exact if either core is a point.
    let ObbPair8 { offsets: [in_a, in_b], tilt, .. } = boxes;
    let witness = (in_a - in_b.clamped(b.half).turned_by(tilt)).clamped(a.half);
    let most_squared = ((witness - in_a).along(tilt).abs() - b.half).positive_length_squared();

    let (outer, inner) = (a.outer + b.outer, a.inner + b.inner);
    let outer = match margin {
        Some(margin) => outer + margin,
        None => outer,
    };
    let arms = a.arm.size() + b.arm.size();
    let scale = offset.size() + arms + (a.half.x + a.half.y + b.half.x + b.half.y) + outer;
    let error_bound = scale * ENVELOPE + ENVELOPE_FLOOR;
    let (far, near) = (outer + error_bound, (inner - error_bound).max(0.0));
    let cores_overlap = inner.simd_ge(0.0) & separation.simd_lt(-error_bound);
    Verdicts {
        apart: least_squared.simd_gt(far * far).to_bitmask(),
        overlapping: (cores_overlap | most_squared.simd_lt(near * near)).to_bitmask(),
    }
}
