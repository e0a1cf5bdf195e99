//! The first look at each candidate: whether the bodies' own boxes meet.

use fearless_simd::{f32x8, prelude::*};

use crate::broad::SlotPair;
use crate::math::lanes::LANE_NUMBERS;
use crate::math::prefetch::{outgrows_cache, prefetch};
use crate::math::sides::Sides;
use crate::math::simd::vectorized;
use crate::world::spot::{Spot, Traits};

/// So many candidates go through all tiers together, while their bodies are in the cache.
pub(super) const CHUNK: usize = 256;

pub(super) struct Screen {
    /// [`Sides::depths`] of each pair.
    depths: [[f32; 4]; CHUNK],
    places: [u8; CHUNK + 8],
}

impl Screen {
    pub fn new() -> Self {
        Self { depths: [[0.0; 4]; CHUNK], places: [0; CHUNK + 8] }
    }

    /// The places in `chunk` of the pairs whose boxes meet, and whether all those are sure to
    /// overlap. The pairs in `later` come next.
    #[inline(always)]
    pub fn run(&mut self, spots: &[Spot], chunk: &[SlotPair], later: &[SlotPair]) -> (&[u8], bool) {
        let all_plain = match later.get(..chunk.len()) {
            Some(next) if outgrows_cache(spots) => {
                vectorized!(_simd => self.measure::<true>(spots, chunk, next))
            }
            _ => vectorized!(_simd => self.measure::<false>(spots, chunk, chunk)),
        };
        let (count, any_flush) = vectorized!(simd => self.select(simd, chunk.len()));
        (&self.places[..count], all_plain && !any_flush)
    }

    /// Fills `depths`, and says whether all the bodies are plain.
    #[inline(always)]
    fn measure<const PREFETCH: bool>(
        &mut self,
        spots: &[Spot],
        chunk: &[SlotPair],
        next: &[SlotPair],
    ) -> bool {
        let mut shared = Traits::PLAIN;
        for ((pair, later), depths) in chunk.iter().zip(next).zip(&mut self.depths) {
            if PREFETCH {
                // First slots ascend, but second ones are anywhere.
                prefetch(spots, later.slots()[1] as usize);
            }
            let [a, b] = pair.slots();
            let (a, b) = (&spots[a as usize], &spots[b as usize]);
            *depths = a.bounds().depths(b.bounds()).0;
            shared = shared.shared(a.traits).shared(b.traits);
        }
        shared.has_any(Traits::PLAIN)
    }

    /// Fills `places`. Returns their number, and whether any of those pairs has two equal sides.
    #[inline(always)]
    fn select<S: Simd>(&mut self, simd: S, length: usize) -> (usize, bool) {
        let used = &mut self.depths[..length.next_multiple_of(8)];
        used[length..].fill(Sides::EMPTY.0);
        let (mut count, mut flush) = (0, 0);
        for (group, eight) in (0..).zip(used.as_flattened().as_chunks::<32>().0) {
            let load = |at: usize| f32x8::from_slice(simd, &eight[at..at + 8]);
            let least =
                least_of_twos(least_of_twos(load(0), load(8)), least_of_twos(load(16), load(24)));
            let meeting = least.simd_ge(0.0).to_bitmask();
            flush |= least.simd_eq(0.0).to_bitmask();
            let places = u64::from_ne_bytes(LANE_NUMBERS[meeting as usize % 256])
                + group * 0x0808_0808_0808_0808;
            self.places[count % CHUNK..][..8].copy_from_slice(&places.to_ne_bytes());
            count += meeting.count_ones() as usize;
        }
        (count, flush != 0)
    }
}

/// The lesser of each two neighbours among sixteen numbers.
#[inline(always)]
fn least_of_twos<S: Simd>(low: f32x8<S>, high: f32x8<S>) -> f32x8<S> {
    let (even, odd) = low.deinterleave(high);
    even.min(odd)
}
