//! Decides eight pairs of circles at a time from their AABBs alone, which are a quarter of what the OBB pass
//! reads.

use fearless_simd::prelude::*;

use super::obb_pass::Verdicts;
use crate::broad::SlotPair;
use crate::math::exact::error_bounds::{KERNEL, KERNEL_FLOOR};
use crate::math::packed_aabb::columns;
use crate::math::simd::points8::Points8;
use crate::world::bodies::Bodies;

/// Decides the pairs of two [discs](crate::world::bodies::body_state::BoxFit::DISC) that are surely apart
/// or surely overlap.
#[inline(always)]
pub(super) fn disc_pass<S: Simd>(
    simd: S,
    bodies: &Bodies,
    pairs: &[SlotPair; 8],
    are_all_discs: bool,
) -> Verdicts {
    let (boxes, fits) = (bodies.boxes(), &bodies.fits()[..bodies.boxes().len()]);
    let ([mut firsts, mut seconds], mut discs) = ([[[0.0; 4]; 8]; 2], 0xFF);
    for (lane, pair) in pairs.iter().enumerate() {
        let [a, b] = [pair.slots()[0] as usize, pair.slots()[1] as usize];
        (firsts[lane], seconds[lane]) = (boxes[a].0, boxes[b].0);
    }
    if !are_all_discs {
        for (lane, [a, b]) in pairs.iter().map(|pair| pair.slots()).enumerate() {
            discs ^= u64::from(!fits[a as usize].lesser(fits[b as usize]).is_disc()) << lane;
        }
    }
    // Everything is doubled: the sides of a box add up to the diameter, and differ by twice the centre.
    let ([left, low, right, high], other) = (columns(simd, &firsts), columns(simd, &seconds));
    let centre = Points8 { x: right - left, y: high - low };
    let between = centre - Points8 { x: other[2] - other[0], y: other[3] - other[1] };
    let reach = (left + right) + (other[0] + other[2]);
    // A side is rounded at its own magnitude, after a padding of 16 roundings of the radius.
    let error_bound = (centre.size() + between.size() + reach) * KERNEL + KERNEL_FLOOR;
    let (squared, far, near) =
        (between.dot(between), reach + error_bound, (reach - error_bound).max(0.0));
    Verdicts {
        apart: squared.simd_gt(far * far).to_bitmask() & discs,
        overlapping: squared.simd_lt(near * near).to_bitmask() & discs,
    }
}
