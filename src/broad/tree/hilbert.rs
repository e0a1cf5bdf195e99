//! Orders boxes along a Hilbert curve, so that neighbours in the list are neighbours in space.

use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::Vec2;

use crate::broad::sort::radix_sort;
use crate::math::sides::Sides;
use crate::math::simd::vectorized;

/// More boxes than this in one cell are sorted again on a grid of their own.
const CROWD: usize = 12;

/// Sorts `items`, whose low halves are slots of `boxes`. The high halves and `spare` are scratch.
///
/// The grid is only as fine as evenly spread boxes need, which keeps the sort short. Clumps and
/// far outliers are left to the recursion, each level of which zooms in at least eightfold.
pub(super) fn sort(items: &mut [u64], spare: &mut [u64], boxes: &[Sides]) {
    if items.len() <= 8 {
        return;
    }
    let centre = |item: u64| boxes[item as u32 as usize].doubled_centre();
    let span = items.iter().fold(Sides::EMPTY, |span, &item| {
        let bounds = boxes[item as u32 as usize];
        span.max(bounds - bounds.opposite())
    });
    let extent = span.size().max_element();
    if extent < 1e-30 {
        return;
    }
    let (corner, scale) = (-Vec2::new(span.0[0], span.0[1]), 65_535.0 / extent);
    let levels = items.len().ilog2() / 2 + 2;
    vectorized!(simd => for eight in items.chunks_mut(8) {
        let (mut x, mut y) = ([0.0; 8], [0.0; 8]);
        for (lane, &item) in eight.iter().enumerate() {
            (x[lane], y[lane]) = centre(item).into();
        }
        let x = (f32x8::simd_from(simd, x) - corner.x) * scale;
        let y = (f32x8::simd_from(simd, y) - corner.y) * scale;
        let keys: [i32; 8] = distance_along_curve(simd, x.to_int(), y.to_int(), levels).into();
        for (item, key) in eight.iter_mut().zip(keys) {
            *item = (key as u64) << 32 | u64::from(*item as u32);
        }
    });
    radix_sort(items, spare, 2 * levels, |item| item >> 32);

    let mut start = 0;
    while start + CROWD < items.len() {
        let key = items[start] >> 32;
        if items[start + CROWD] >> 32 != key {
            start += 1;
            continue;
        }
        let length = items[start..].iter().take_while(|&item| item >> 32 == key).count();
        sort(&mut items[start..start + length], &mut spare[..length], boxes);
        start += length;
    }
}

/// The number of the cell that holds each point, from the top `levels` of its 16 bits.
#[inline(always)]
fn distance_along_curve<S: Simd>(simd: S, x: i32x8<S>, y: i32x8<S>, levels: u32) -> i32x8<S> {
    let (mut x, mut y, mut distance) = (x << 16, y << 16, i32x8::splat(simd, 0));
    for _ in 0..levels {
        let (right, upper) = (x >> 31, y >> 31);
        distance = (distance << 2) | ((right & 3) ^ (upper & 1));
        // The curve in a lower quadrant is the whole one mirrored about a diagonal.
        let mirror = (x ^ y ^ right) & !upper;
        (x, y) = ((x ^ mirror) << 1, (y ^ mirror) << 1);
    }
    distance
}
