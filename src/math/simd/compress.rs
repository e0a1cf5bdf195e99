//! Lane compression (left-packing): moves the lanes that a mask selects to the front, without a
//! branch.

use fearless_simd::{mask32x8, prelude::*, u32x8};

/// For each mask, the positions of its set bits, lowest first, and then zeros.
pub(crate) static LANE_NUMBERS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut rest, mut count) = (mask, 0);
        while rest != 0 {
            table[mask][count] = rest.trailing_zeros() as u8;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        mask += 1;
    }
    table
};

/// [`LANE_NUMBERS`], ready to be loaded into a vector.
pub(crate) static WIDE_LANE_NUMBERS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 8 * 256 {
        table[entry / 8][entry % 8] = LANE_NUMBERS[entry / 8][entry % 8] as u32;
        entry += 1;
    }
    table
};

/// Eight numbers that begin with the `chosen` ones of `values`.
#[inline(always)]
pub(crate) fn chosen_first<S: Simd>(values: u32x8<S>, chosen: mask32x8<S>) -> u32x8<S> {
    // SSE2 has no shuffle by a table, and its stand-in goes byte by byte.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if values.simd.level().as_avx2().is_none() {
        let lanes = LANE_NUMBERS[chosen.to_bitmask() as usize % 256];
        return lanes.map(|lane| values[usize::from(lane) % 8]).simd_into(values.simd);
    }
    values.compress(chosen)
}
