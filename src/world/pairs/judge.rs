//! Decides candidates in tiers: by boxes, by the last answer, by envelopes, and in full.

use fearless_simd::Simd;

use super::screen::{CHUNK, Screen};
use super::sift::sift;
use crate::broad::SlotPair;
use crate::math::prefetch::prefetch;
use crate::math::relation::Relation;

use crate::math::simd::vectorized;
use crate::query::relate_placed;
use crate::world::bodies::Bodies;
use crate::world::spot::Traits;

/// Some pairs of a chunk, gathered without a branch. The note of each is its place in the chunk.
struct Picks<'p> {
    pairs: &'p mut [SlotPair; CHUNK],
    length: usize,
}

impl<'p> Picks<'p> {
    #[inline(always)]
    fn new(pairs: &'p mut [SlotPair; CHUNK]) -> Self {
        Self { pairs, length: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, pair: SlotPair) {
        self.pairs[self.length % CHUNK] = pair;
        self.length += usize::from(wanted);
    }

    #[inline(always)]
    fn finish(self) -> &'p [SlotPair] {
        &self.pairs[..self.length]
    }
}

pub(super) struct Judge<'w> {
    pub bodies: &'w Bodies,
    /// A body that changed in another round has been judged since.
    pub round: u16,
    /// The least relation that counts.
    pub threshold: Relation,
}

impl Judge<'_> {
    /// Appends to `hits`, which has room, the candidates that count, with their relations as notes.
    ///
    /// A candidate whose boxes meet, unless both bodies are plain, keeps its relation as its note.
    pub fn judge_all(&self, candidates: &mut [SlotPair], hits: &mut Vec<SlotPair>) {
        let [first, second] = &mut [[SlotPair::default(); CHUNK]; 2];
        let mut screen = Screen::new();
        let mut rest = candidates;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at_mut(rest.len().min(CHUNK));
            let (meeting, all_overlap) = screen.run(self.bodies.spots(), chunk, rest);
            if all_overlap {
                let pairs = meeting.iter().map(|&place| chunk[usize::from(place)]);
                hits.extend(pairs.map(|pair| pair.with_note(Relation::Overlapping as u8)));
                continue;
            }
            let open = vectorized!(_simd => self.by_plain_or_past(chunk, meeting, first));
            let undecided = vectorized!(simd => self.by_envelopes(simd, chunk, open, second));
            self.in_full(chunk, undecided);
            let (mut counted, threshold) = (Picks::new(first), self.threshold as u8);
            for &place in meeting {
                let pair = chunk[usize::from(place)];
                counted.push_if(pair.note() >= threshold, pair);
            }
            hits.extend_from_slice(counted.finish());
        }
    }

    /// Settles plain pairs, and returns those of the others in which a body has changed.
    #[inline(always)]
    fn by_plain_or_past<'p>(
        &self,
        chunk: &mut [SlotPair],
        places: &[u8],
        buffer: &'p mut [SlotPair; CHUNK],
    ) -> &'p [SlotPair] {
        let (spots, round, mut open) = (self.bodies.spots(), self.round, Picks::new(buffer));
        let envelopes = self.bodies.envelopes();
        for &place in places {
            let pick = chunk[usize::from(place)].with_note(place);
            let [a, b] = pick.slots();
            let (a, b) = (&spots[a as usize], &spots[b as usize]);
            if a.traits.shared(b.traits).has_any(Traits::PLAIN) {
                settle(chunk, pick, a.relate_plain(b) as u8);
            } else {
                prefetch(envelopes, pick.slots()[1] as usize);
                open.push_if((a.changed_in == round) | (b.changed_in == round), pick);
            }
        }
        open.finish()
    }

    /// Returns the pairs that stay undecided.
    #[inline(always)]
    fn by_envelopes<'p, S: Simd>(
        &self,
        simd: S,
        chunk: &mut [SlotPair],
        picks: &[SlotPair],
        buffer: &'p mut [SlotPair; CHUNK],
    ) -> &'p [SlotPair] {
        let mut undecided = Picks::new(buffer);
        let (eights, rest) = picks.as_chunks::<8>();
        // Repeating a pair does no harm.
        let last = rest.first().map(|&any| std::array::from_fn(|i| *rest.get(i).unwrap_or(&any)));
        for (index, eight) in eights.iter().chain(&last).enumerate() {
            let verdicts = sift(simd, self.bodies, eight);
            let used = if index < eights.len() { 0xFF } else { (1 << rest.len()) - 1 };
            let open = !(verdicts.apart | verdicts.overlapping) & used;
            for (lane, &pick) in eight.iter().enumerate() {
                let overlaps = (verdicts.overlapping >> lane) as u8 & 1;
                settle(chunk, pick, Relation::Overlapping as u8 * overlaps);
                undecided.push_if(open >> lane & 1 != 0, pick);
            }
        }
        undecided.finish()
    }

    #[inline(never)]
    fn in_full(&self, chunk: &mut [SlotPair], picks: &[SlotPair]) {
        picks.iter().for_each(|pick| self.bodies.prefetch_geometry(pick.slots()[1]));
        for &pick in picks {
            let [a, b] = pick.slots();
            settle(
                chunk,
                pick,
                relate_placed(&self.bodies.placed(a), &self.bodies.placed(b)) as u8,
            );
        }
    }
}

#[inline(always)]
fn settle(chunk: &mut [SlotPair], pick: SlotPair, relation: u8) {
    chunk[usize::from(pick.note())] = pick.with_note(relation);
}
