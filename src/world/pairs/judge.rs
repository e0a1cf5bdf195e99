//! Decides candidates in tiers: by boxes, by the last answer, by envelopes, and in full.

use fearless_simd::Simd;

use super::sift::sift;
use crate::broad::{SlotPair, SlotSet};
use crate::math::relation::Relation;
use crate::math::simd::vectorized;
use crate::query::relate_placed;
use crate::world::bodies::Bodies;
use crate::world::spot::Traits;

/// So many candidates go through all tiers together, while their bodies are in the cache.
const CHUNK: usize = 256;

/// A list of places in a chunk, filled without a branch.
struct Picks {
    places: [u8; CHUNK],
    length: usize,
}

impl Picks {
    const EMPTY: Self = Self { places: [0; CHUNK], length: 0 };

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, place: usize) {
        self.places[self.length % CHUNK] = place as u8;
        self.length += usize::from(wanted);
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u8] {
        &self.places[..self.length]
    }
}

/// Appends to `hits`, which has room, the candidates whose relation is at least `threshold`.
pub(super) fn judge_all(
    candidates: &mut [SlotPair],
    bodies: &Bodies,
    changed: &SlotSet,
    threshold: Relation,
    hits: &mut Vec<SlotPair>,
) {
    let mut kept = [SlotPair::default(); CHUNK];
    vectorized!(simd => for chunk in candidates.chunks_mut(CHUNK) {
        let mut doubts = Picks::EMPTY;
        judge_by_boxes(chunk, bodies, &mut doubts);
        let mut fresh = Picks::EMPTY;
        for &place in doubts.as_slice() {
            fresh.push_if(chunk[usize::from(place)].has_any(changed), place.into());
        }
        judge_by_shapes(simd, chunk, bodies, fresh.as_slice());
        let mut count = 0;
        for &pair in &*chunk {
            kept[count % CHUNK] = pair;
            count += usize::from(pair.note() >= threshold as u8);
        }
        hits.extend_from_slice(&kept[..count]);
    });
}

/// Settles pairs of plain bodies and those whose boxes are apart. The rest keep their notes.
#[inline(always)]
fn judge_by_boxes(chunk: &mut [SlotPair], bodies: &Bodies, doubts: &mut Picks) {
    for (place, pair) in chunk.iter_mut().enumerate() {
        let [a, b] = pair.slots();
        let (a, b) = (bodies.spot(a), bodies.spot(b));
        let (meets, overlaps) = (a.bounds().meets(b.bounds()), a.bounds().overlaps(b.bounds()));
        if !a.traits.shared(b.traits).has_any(Traits::PLAIN) {
            *pair = pair.with_note(pair.note() * u8::from(meets));
            doubts.push_if(meets, place);
        } else if meets == overlaps {
            *pair = pair.with_note(Relation::Overlapping as u8 * u8::from(meets));
        } else {
            *pair = pair.with_note(a.relate_flush(b) as u8);
        }
    }
}

#[inline(always)]
fn judge_by_shapes<S: Simd>(simd: S, chunk: &mut [SlotPair], bodies: &Bodies, places: &[u8]) {
    let mut undecided = Picks::EMPTY;
    for eight in places.chunks(8) {
        let (mut a, mut b) = ([0; 8], [0; 8]);
        for (lane, &place) in eight.iter().enumerate() {
            [a[lane], b[lane]] = chunk[usize::from(place)].slots();
        }
        let verdicts = sift(simd, bodies, a, b);
        for (lane, &place) in eight.iter().enumerate() {
            let pair = &mut chunk[usize::from(place)];
            let overlaps = (verdicts.overlapping >> lane) as u8 & 1;
            *pair = pair.with_note(Relation::Overlapping as u8 * overlaps);
            undecided
                .push_if((verdicts.apart | verdicts.overlapping) >> lane & 1 == 0, place.into());
        }
    }
    judge_in_full(chunk, bodies, undecided.as_slice());
}

#[inline(never)]
fn judge_in_full(chunk: &mut [SlotPair], bodies: &Bodies, places: &[u8]) {
    for &place in places {
        let pair = &mut chunk[usize::from(place)];
        let [a, b] = pair.slots();
        *pair = pair.with_note(relate_placed(&bodies.placed(a), &bodies.placed(b)) as u8);
    }
}
