//! A branchless SIMD merge of a sorted list of fresh pairs into the old one, which is usually
//! several times as long.

use fearless_simd::{i64x8, prelude::*};

use crate::broad::slot_pair::SlotPair;
use crate::math::simd::dispatch::vectorized;

/// The number of old pairs that one step compares with a fresh pair.
const WINDOW: usize = 8;

/// Fills `out` with both lists, which have no pair in common.
pub(super) fn merge(old: &[SlotPair], fresh: &[SlotPair], out: &mut [SlotPair]) {
    let (mut old, fresh, mut out) = vectorized!(simd => merge_ends(simd, old, fresh, out));
    for &pair in fresh {
        let (before, rest);
        (before, old) = old.split_at(old.partition_point(|&other| other < pair));
        (rest, out) = out.split_at_mut(before.len() + 1);
        rest[..before.len()].copy_from_slice(before);
        rest[before.len()] = pair;
    }
    out.copy_from_slice(old);
}

/// Merges until one list is nearly used up, and returns what remains of all three.
///
/// Where a fresh pair belongs is too unpredictable for a branch, so a step copies a whole window
/// and advances past the part that was right. Each step depends on the one before, so the front and
/// the back are merged at once to overlap their latencies.
#[inline(always)]
fn merge_ends<'a, S: Simd>(
    simd: S,
    mut old: &'a [SlotPair],
    mut fresh: &'a [SlotPair],
    mut out: &'a mut [SlotPair],
) -> (&'a [SlotPair], &'a [SlotPair], &'a mut [SlotPair]) {
    while let Some((&low, inner)) = old.split_first_chunk::<WINDOW>()
        && let Some(&high) = inner.last_chunk::<WINDOW>()
        && let &[first, .., last] = fresh
    {
        // Signed, because vectors compare such numbers quicker.
        let rank = |pair: SlotPair| pair.to_bits() as i64;
        let ranks = |window: [SlotPair; WINDOW]| i64x8::simd_from(simd, window.map(rank));
        let before = (ranks(low).simd_lt(rank(first)).to_bitmask() as u8).count_ones() as usize;
        let after = (ranks(high).simd_gt(rank(last)).to_bitmask() as u8).count_ones() as usize;
        let end = out.len();
        out[..WINDOW].copy_from_slice(&low);
        out[before] = first;
        out[end - WINDOW..].copy_from_slice(&high);
        out[end - 1 - after] = last;

        let (took_first, took_last) = (usize::from(before < WINDOW), usize::from(after < WINDOW));
        old = &old[before..old.len() - after];
        fresh = &fresh[took_first..fresh.len() - took_last];
        out = &mut out[before + took_first..end - after - took_last];
    }
    (old, fresh, out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merging_equals_sorting() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..400 {
            let all: Vec<_> = (0..length).map(|i| SlotPair::new(i / 3, 0xFF_F000 + i)).collect();
            let (share, clump) = (rng.f32().powi(2), rng.u32(..=length));
            let (fresh, old): (Vec<_>, Vec<_>) = (all.iter())
                .partition(|pair| rng.f32() < share || pair.slots()[0].abs_diff(clump) < 5);
            let mut out = vec![SlotPair::default(); all.len()];
            merge(&old, &fresh, &mut out);
            assert_eq!(out, all);
        }
    }
}
