//! The steps of a counting sort, and a sort of pairs that is built from them.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use crate::broad::slot_pair::SlotPair;
use crate::broad::slots::SLOT_BITS;
use crate::math::simd::dispatch::vectorized;
use crate::math::sort::Introsort;

/// The most pairs that go through a transposition sort together. About a quarter as many usually do.
const PIECE: usize = 1024;
/// A slot with more pairs than this is left to a sort by comparisons.
const MOST_ROUNDS: u32 = 48;

/// Replaces each of a multiple of eight counts by the sum of those before it. Returns the sum of their squares.
pub(super) fn sum_up(counts: &mut [u32]) -> f32 {
    vectorized!(simd => {
        let (mut total, mut squares) = (u32x8::splat(simd, 0), f32x8::splat(simd, 0.0));
        for eight in counts.as_chunks_mut::<8>().0 {
            let own = u32x8::simd_from(simd, *eight);
            let count: f32x8<_> = own.bitcast::<i32x8<_>>().to_float();
            let mut sums = own + own.shift_elements_right::<1>(0);
            sums += sums.shift_elements_right::<2>(0);
            sums += sums.shift_elements_right::<4>(0);
            *eight = (total + sums - own).into();
            (total, squares) = (total + sums[7], squares + count * count);
        }
        squares.reduce_sum()
    })
}

/// Visits the indices below `count`, each with its key, for a loop that writes to where the keys point.
///
/// A processor may hold back every load until the addresses of all stores before it are known. So eight keys are
/// read before any is used.
#[inline(always)]
pub(super) fn for_keys<T: Copy>(keys: &[T], mut visit: impl FnMut(usize, T)) {
    let (eights, rest) = keys.as_chunks::<8>();
    for (first, &eight) in (0..).step_by(8).zip(eights) {
        (first..).zip(eight).for_each(|(index, key)| visit(index, key));
    }
    (keys.len() - rest.len()..).zip(rest).for_each(|(index, &key)| visit(index, key));
}

/// Replaces each key by the next place that it has.
#[inline(always)]
pub(super) fn take_places(keys: &mut [u32], next: &mut [u32]) {
    let mut take = |key: u32| {
        let place = &mut next[key as usize];
        std::mem::replace(place, *place + 1)
    };
    let (eights, rest) = keys.as_chunks_mut::<8>();
    for eight in eights {
        let keys = *eight;
        for (place, key) in eight.iter_mut().zip(keys) {
            *place = take(key);
        }
    }
    rest.iter_mut().for_each(|key| *key = take(*key));
}

/// Sorts `pairs` into `out`: by a counting sort of their first slots, and then within each slot's few pairs.
/// `bounds` is scratch, with a multiple of eight for the first slots, which begin at `least`, and one more.
pub(in crate::broad) fn sort_pairs_into(
    pairs: &[SlotPair],
    out: &mut [SlotPair],
    least: u32,
    bounds: &mut [u32],
) {
    bounds.fill(0);
    let (next, mut places) = (&mut bounds[1..], [0; 128]);
    for_keys(pairs, |_, pair| next[(pair.slots()[0] - least) as usize] += 1);
    sum_up(next);
    for run in pairs.chunks(places.len()) {
        places.iter_mut().zip(run).for_each(|(key, pair)| *key = pair.slots()[0] - least);
        take_places(&mut places[..run.len()], next);
        for_keys(&places[..run.len()], |index, place| out[place as usize] = run[index]);
    }
    let (slots, keys) = (next.len(), &mut [[0; PIECE / 2 + 8]; 2]);
    // The slots of a piece: enough to fill a quarter of it, and few enough for `transpose`.
    let step = (slots / (pairs.len() / (PIECE / 4) + 1)).clamp(1, 1 << (32 - SLOT_BITS));
    vectorized!(simd => for first in (0..slots).step_by(step) {
        let bounds = &bounds[first..=slots.min(first + step)];
        let runs = bounds.iter().zip(&bounds[1..]);
        let longest = runs.fold(0, |most, (start, end)| most.max(end - start));
        let piece = &mut out[bounds[0] as usize..bounds[bounds.len() - 1] as usize];
        if longest > MOST_ROUNDS || piece.len() > PIECE {
            piece.introsort();
        } else if longest > 1 {
            transpose(simd, piece, least + first as u32, longest, keys);
        }
    });
}

/// An odd-even transposition sort, for pairs that are less than `rounds` from their places. Their first slots
/// are among the 256 from `first` on, so that a pair fits in a lane.
#[inline(always)]
fn transpose<S: Simd>(
    simd: S,
    piece: &mut [SlotPair],
    first: u32,
    rounds: u32,
    [evens, odds]: &mut [[u32; PIECE / 2 + 8]; 2],
) {
    let key = |pair: SlotPair| (pair.slots()[0] - first) << SLOT_BITS | pair.slots()[1];
    let pair = |key: u32| SlotPair::ordered(first + (key >> SLOT_BITS), key % (1 << SLOT_BITS));
    let (twos, rest) = piece.as_chunks_mut::<2>();
    for ((two, even), odd) in twos.iter().zip(&mut *evens).zip(&mut *odds) {
        (*even, *odd) = (key(two[0]), key(two[1]));
    }
    let (half, length) = (twos.len(), twos.len().next_multiple_of(8));
    evens[half..half + 8].fill(u32::MAX);
    odds[half..half + 8].fill(u32::MAX);
    evens[length] = u32::MAX;
    rest.iter().for_each(|&last| evens[half] = key(last));
    for round in 0..rounds {
        let (lower, upper) = match round % 2 {
            0 => (&mut evens[..length], &mut odds[..length]),
            _ => (&mut odds[..length], &mut evens[1..=length]),
        };
        for (lower, upper) in lower.as_chunks_mut().0.iter_mut().zip(upper.as_chunks_mut().0) {
            let (a, b) = (u32x8::simd_from(simd, *lower), u32x8::simd_from(simd, *upper));
            (*lower, *upper) = (a.min(b).into(), a.max(b).into());
        }
    }
    for ((two, &even), &odd) in twos.iter_mut().zip(&*evens).zip(&*odds) {
        *two = [pair(even), pair(odd)];
    }
    rest.fill(pair(evens[half]));
}
