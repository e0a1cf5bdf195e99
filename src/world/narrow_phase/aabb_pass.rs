//! The AABB pass, the first tier of the narrow phase: tests the tight AABBs of four candidate pairs
//! at a time.

use fearless_simd::{f32x4, i32x4, prelude::*, u32x8, u64x4};

use crate::broad::SlotPair;
use crate::math::array::Mapped;
use crate::math::simd::compress::chosen_first;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::prefetch::{outgrows_cache, prefetch};
use crate::world::bodies::Bodies;
use crate::world::bodies::body_state::BoxFit;

/// The number of candidates that go through all tiers together, while their bodies are in the
/// cache.
pub(super) const CHUNK: usize = 256;

/// The results of the pass for one chunk.
pub(super) struct AabbPass {
    /// For each pair, how deep one box is in the other: 0 for a tie, and negative if they are
    /// apart.
    pub depths: [f32; CHUNK],
    picks: [SlotPair; CHUNK + 4],
    count: usize,
    /// About how many pairs have a depth of exactly 0. It is 0 only if none has.
    pub ties: usize,
    /// A lower bound on the [`BoxFit`] of the chunk's bodies.
    pub fit: BoxFit,
}

impl AabbPass {
    pub fn new() -> Self {
        let picks = [SlotPair::default(); CHUNK + 4];
        Self { depths: [0.0; CHUNK], picks, count: 0, ties: 0, fit: BoxFit::ROUGH }
    }

    /// Tests the pairs of `chunk`, and prefetches for those in `later`. If `fit` is given, it is a
    /// lower bound for every body, and the bodies' own are not read.
    #[inline(always)]
    pub fn run(
        &mut self,
        bodies: &Bodies,
        fit: Option<BoxFit>,
        chunk: &[SlotPair],
        later: &[SlotPair],
    ) {
        (self.count, self.ties, self.fit) = (0, 0, fit.unwrap_or(BoxFit::EXACT));
        let (fours, rest) = chunk.as_chunks::<4>();
        let next =
            later.as_chunks().0.get(..fours.len()).filter(|_| outgrows_cache(bodies.boxes()));
        match (next, fit) {
            (Some(next), None) => self.add::<true, true>(bodies, 0, fours, next),
            (Some(next), Some(_)) => self.add::<true, false>(bodies, 0, fours, next),
            (None, None) => self.add::<false, true>(bodies, 0, fours, fours),
            (None, Some(_)) => self.add::<false, false>(bodies, 0, fours, fours),
        }
        if let Some(&last) = rest.last() {
            let padded = std::array::from_fn(|lane| *rest.get(lane).unwrap_or(&last));
            self.add::<false, true>(bodies, fours.len(), &[padded], &[padded]);
            self.count -= (4 - rest.len()) * usize::from(self.depths[chunk.len() - 1] >= 0.0);
        }
    }

    /// The pairs whose boxes meet. The note of each is its place in the chunk.
    #[inline(always)]
    pub fn meeting(&self) -> &[SlotPair] {
        &self.picks[..self.count]
    }

    /// Tests `fours`, which come after `skipped` groups of four in the chunk.
    fn add<const PREFETCH: bool, const READ_FITS: bool>(
        &mut self,
        bodies: &Bodies,
        skipped: usize,
        fours: &[[SlotPair; 4]],
        next: &[[SlotPair; 4]],
    ) {
        vectorized!(simd => self.measure::<_, PREFETCH, READ_FITS>(simd, bodies, skipped, fours, next));
    }

    #[inline(always)]
    fn measure<S: Simd, const PREFETCH: bool, const READ_FITS: bool>(
        &mut self,
        simd: S,
        bodies: &Bodies,
        skipped: usize,
        fours: &[[SlotPair; 4]],
        next: &[[SlotPair; 4]],
    ) {
        let boxes = bodies.boxes();
        let (fits, mut fit) = (&bodies.fits()[..boxes.len()], self.fit);
        let (mut count, mut ties) = (self.count, i32x4::splat(simd, 0));
        let mut places = u64x4::simd_from(simd, [0, 1, 2, 3]) + 4 * skipped as u64;
        let outputs = &mut self.depths.as_chunks_mut::<4>().0[skipped..];
        for ((four, later), out) in fours.iter().zip(next).zip(outputs) {
            if PREFETCH {
                // First slots ascend, but second ones are anywhere.
                later.iter().for_each(|pair| prefetch(boxes, pair.slots()[1] as usize));
            }
            let mut sides = [f32x4::splat(simd, 0.0); 4];
            for (sides, pair) in sides.iter_mut().zip(four) {
                let [a, b] = pair.slots();
                *sides = boxes[a as usize].depths(boxes[b as usize]).0.simd_into(simd);
                if READ_FITS {
                    fit = fit.lesser(fits[a as usize]).lesser(fits[b as usize]);
                }
            }
            let [a, b, c, d] = sides;
            let depths = least_of_twos(least_of_twos(a, b), least_of_twos(c, d));
            *out = depths.into();
            ties -= depths.simd_eq(0.0).to_vector();

            // A pair takes two lanes.
            let meeting = depths.zip_low(depths).combine(depths.zip_high(depths)).simd_ge(0.0);
            let pairs =
                u64x4::simd_from(simd, four.mapped(|pair| pair.with_note(0).to_bits())) | places;
            let picks: u64x4<S> = chosen_first(pairs.bitcast::<u32x8<S>>(), meeting).bitcast();
            self.picks[count % CHUNK..][..4]
                .copy_from_slice(&<[u64; 4]>::from(picks).mapped(SlotPair::from_bits));
            count += meeting.to_bitmask().count_ones() as usize / 2;
            places += 4;
        }
        (self.count, self.fit) = (count, fit);
        self.ties += ties.reduce_sum() as usize;
    }
}

/// The lesser of each two neighbours among eight numbers.
#[inline(always)]
fn least_of_twos<S: Simd>(low: f32x4<S>, high: f32x4<S>) -> f32x4<S> {
    low.unzip_low(high).min(low.unzip_high(high))
}
