//! Decides candidates in tiers: by boxes, by the last answer, by envelopes, and in full.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::aabb_pass::{AabbPass, CHUNK};
use super::note::note_of;
use super::obb_pass::obb_pass;
use crate::broad::SlotPair;
use crate::math::relation::Relation;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::prefetch::{outgrows_cache, prefetch};
use crate::query::relate_placed;
use crate::world::bodies::Bodies;
use crate::world::bodies::body_state::{BoxFit, Traits};

/// Going through so many grades in order takes as long as looking up those of one pair.
const GRADES_A_LOOK_UP: usize = 16;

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

pub(super) struct NarrowPhase<'w> {
    pub bodies: &'w mut Bodies,
    /// A body that changed in another round has been judged since.
    pub round: u16,
    /// The least relation that counts.
    pub threshold: Relation,
}

impl NarrowPhase<'_> {
    /// Appends to `hits`, which has room, the candidates that count, with their relations as notes.
    ///
    /// A candidate whose boxes meet, unless both bodies are plain, keeps [`note_of`] its relation.
    pub fn judge_all(&mut self, candidates: &mut [SlotPair], hits: &mut Vec<SlotPair>) {
        let [first, second] = &mut [[SlotPair::default(); CHUNK]; 2];
        let (mut screen, mut all_graded) = (AabbPass::new(), false);
        // Often every body is plain, and a pass over all costs less than looking them up.
        let is_small = self.bodies.boxes().len() / GRADES_A_LOOK_UP < candidates.len();
        let mut floor =
            is_small.then(|| self.bodies.lowest_grade()).filter(|&grade| grade >= BoxFit::PLAIN);
        let mut rest = candidates;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at_mut(rest.len().min(CHUNK));
            screen.run(self.bodies, floor, chunk, rest);
            if screen.grade >= BoxFit::PLAIN {
                if screen.ties == 0 {
                    let overlapping =
                        |pick: &SlotPair| pick.with_note(note_of(Relation::Overlapping));
                    vectorized!(_simd => hits.extend(screen.meeting().iter().map(overlapping)));
                    continue;
                }
                // A tile has several ties, so it is quicker to grade each body than each tie.
                let ties_to_come = screen.ties * (rest.len() / CHUNK + 1);
                if !all_graded && ties_to_come > self.bodies.boxes().len() / 2 {
                    self.bodies.grade_all();
                    all_graded = true;
                    floor =
                        Some(self.bodies.lowest_grade()).filter(|&grade| grade == BoxFit::EXACT);
                    screen.run(self.bodies, floor, chunk, rest);
                }
                if all_graded && screen.grade == BoxFit::EXACT {
                    vectorized!(_simd => self.by_exact_boxes(chunk, &screen, hits));
                    continue;
                }
            }
            let meeting = screen.meeting();
            let open = vectorized!(_simd => self.by_plain_or_past(chunk, meeting, first));
            let undecided = vectorized!(simd => self.by_envelopes(simd, chunk, open, second));
            self.in_full(chunk, undecided);
            self.collect(chunk, meeting, hits);
        }
    }

    /// Settles a chunk in which every body is exactly its box, and collects it.
    #[inline(always)]
    fn by_exact_boxes(&self, chunk: &mut [SlotPair], screen: &AabbPass, hits: &mut Vec<SlotPair>) {
        let note = |depth: f32| {
            note_of(if depth > 0.0 { Relation::Overlapping } else { Relation::Touching })
        };
        let settled =
            chunk.iter().zip(&screen.depths).map(|(pair, &depth)| pair.with_note(note(depth)));
        if self.threshold == Relation::Touching && screen.meeting().len() == chunk.len() {
            return hits.extend(settled);
        }
        for (pair, &depth) in chunk.iter_mut().zip(&screen.depths) {
            *pair = pair.with_note(note(depth));
        }
        self.collect(chunk, screen.meeting(), hits);
    }

    /// Appends to `hits` those of the settled `picks` that count.
    #[inline(always)]
    fn collect(&self, chunk: &[SlotPair], picks: &[SlotPair], hits: &mut Vec<SlotPair>) {
        let buffer = &mut [SlotPair::default(); CHUNK];
        let (mut counted, threshold) = (Picks::new(buffer), note_of(self.threshold));
        for pick in picks {
            let pair = chunk[usize::from(pick.note())];
            counted.push_if(pair.note() >= threshold, pair);
        }
        hits.extend_from_slice(counted.finish());
    }

    /// Settles plain pairs, and returns those of the others that are new or have changed.
    #[inline(always)]
    fn by_plain_or_past<'p>(
        &self,
        chunk: &mut [SlotPair],
        picks: &[SlotPair],
        buffer: &'p mut [SlotPair; CHUNK],
    ) -> &'p [SlotPair] {
        let (spots, round, mut open) = (self.bodies.spots(), self.round, Picks::new(buffer));
        let envelopes = self.bodies.envelopes();
        if outgrows_cache(spots) {
            picks.iter().for_each(|pick| prefetch(spots, pick.slots()[1] as usize));
        }
        for &pick in picks {
            let [a, b] = pick.slots();
            let (a, b) = (&spots[a as usize], &spots[b as usize]);
            if a.traits.shared(b.traits).has_any(Traits::PLAIN) {
                settle(chunk, pick, a.relate_plain(b));
            } else {
                prefetch(envelopes, pick.slots()[1] as usize);
                let changed = (a.changed_in == round) | (b.changed_in == round);
                open.push_if(changed | (chunk[usize::from(pick.note())].note() == 0), pick);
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
            let verdicts = obb_pass(simd, self.bodies, eight);
            let used = if index < eights.len() { 0xFF } else { (1 << rest.len()) - 1 };
            let open = !(verdicts.apart | verdicts.overlapping) & used;
            for (lane, &pick) in eight.iter().enumerate() {
                let overlaps = verdicts.overlapping >> lane & 1 != 0;
                settle(
                    chunk,
                    pick,
                    select_unpredictable(overlaps, Relation::Overlapping, Relation::Apart),
                );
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
            settle(chunk, pick, relate_placed(&self.bodies.placed(a), &self.bodies.placed(b)));
        }
    }
}

#[inline(always)]
fn settle(chunk: &mut [SlotPair], pick: SlotPair, relation: Relation) {
    chunk[usize::from(pick.note())] = pick.with_note(note_of(relation));
}
