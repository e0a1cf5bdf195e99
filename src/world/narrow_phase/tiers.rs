//! Runs the narrow phase in tiers, cheapest first: the AABB pass, the cached relation of bodies
//! that have not changed, the OBB pass, and the exact test of the two shapes.
//!
//! A body that is an unrounded axis-aligned box is called an *aligned box* here. Two of those are
//! decided by their AABBs alone, and so are most pairs in a world of circles.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::aabb_pass::{AabbPass, CHUNK};
use super::disc_pass::disc_pass;
use super::note::note_of;
use super::obb_pass::obb_pass;
use super::rounds::Rounds;
use crate::broad::{BroadPhase, SlotPair};
use crate::math::relation::Relation;
use crate::math::simd::dispatch::{set_lanes, vectorized};
use crate::math::simd::prefetch::{outgrows_cache, prefetch};
use crate::query::relate_placed;
use crate::world::bodies::Bodies;
use crate::world::bodies::body_state::{BoxFit, Traits};

/// Reading this many bodies' [`BoxFit`]s in order takes as long as looking up those of one pair.
const FITS_PER_LOOK_UP: usize = 16;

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

/// One run of the narrow phase.
pub(super) struct NarrowPhase<'w> {
    pub bodies: &'w Bodies,
    pub index: &'w BroadPhase,
    /// Whether [`Bodies::find_exact_fits`] has run since the last move.
    pub fits_are_current: bool,
    /// The number of threads that each have as many candidates as this run.
    pub shares: usize,
    /// The rounds since the last run. A body that did not change in them has valid cached relations.
    pub changes: Rounds,
    /// The least relation that counts.
    pub threshold: Relation,
}

impl NarrowPhase<'_> {
    /// Appends the candidates that count to `hits`, which has room, with their relations as notes.
    ///
    /// A candidate whose AABBs meet also caches its relation in its own note, unless both bodies
    /// are aligned boxes.
    ///
    /// Returns how many candidates are left. It stops early only if [`Bodies::find_exact_fits`] would pay.
    #[inline(never)]
    pub fn relate_all(&self, candidates: &mut [SlotPair], hits: &mut Vec<SlotPair>) -> usize {
        let [first, second] = &mut [[SlotPair::default(); CHUNK]; 2];
        let (mut aabbs, fits_are_current) = (AabbPass::new(), self.fits_are_current);
        // Often every body is an aligned box. One pass over all of them then costs less than
        // looking up each pair's.
        let is_small = self.bodies.boxes().len() / FITS_PER_LOOK_UP < candidates.len();
        let useful = if fits_are_current { BoxFit::EXACT } else { BoxFit::ROUNDED };
        let least_fit = is_small.then(|| self.bodies.worst_fit()).filter(|&fit| fit >= useful);
        let has_discs =
            is_small && least_fit.is_none() && self.bodies.is_mostly_discs(self.index.count());
        let mut rest = candidates;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at_mut(rest.len().min(CHUNK));
            if has_discs && chunk.len() == CHUNK {
                self.relate_discs(chunk, rest, [first, second], hits);
                continue;
            }
            aabbs.run(self.bodies, least_fit, chunk, rest);
            if aabbs.fit >= BoxFit::ROUNDED {
                if aabbs.ties == 0 {
                    let overlapping =
                        |pick: &SlotPair| pick.with_note(note_of(Relation::Overlapping));
                    vectorized!(_simd => hits.extend(aabbs.meeting().iter().map(overlapping)));
                    continue;
                }
                // A tile ties with several neighbours, so it is cheaper to find out once for each
                // body whether its AABB is exact than to resolve each tie.
                let ties_to_come = aabbs.ties * (rest.len() / CHUNK + 1) * self.shares;
                if !fits_are_current && ties_to_come > self.bodies.boxes().len() / 2 {
                    return chunk.len() + rest.len();
                }
                if fits_are_current && aabbs.fit >= BoxFit::EXACT {
                    vectorized!(_simd => self.by_exact_boxes(chunk, &aabbs, hits));
                    continue;
                }
            }
            let meeting = aabbs.meeting();
            let open = vectorized!(_simd => self.by_aligned_boxes_or_cache(chunk, meeting, first));
            self.by_shapes(chunk, open, second);
            self.collect(chunk, meeting, hits);
        }
        0
    }

    /// Settles a whole chunk in which most bodies are circles, and collects it.
    #[inline(never)]
    fn relate_discs(
        &self,
        chunk: &mut [SlotPair],
        later: &[SlotPair],
        [first, second]: [&mut [SlotPair; CHUNK]; 2],
        hits: &mut Vec<SlotPair>,
    ) {
        let (boxes, mut meeting) = (self.bodies.boxes(), Picks::new(second));
        if outgrows_cache(boxes) {
            later.iter().take(CHUNK).for_each(|pair| prefetch(boxes, pair.slots()[1] as usize));
        }
        vectorized!(simd => for (group, eight) in chunk.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let (verdicts, before) = (disc_pass(simd, self.bodies, eight), *eight);
        for (lane, pair) in eight.iter_mut().enumerate() {
        let overlaps = verdicts.overlapping >> lane & 1 != 0;
        *pair = pair.with_note(note_of(select_unpredictable(overlaps, Relation::Overlapping, Relation::Apart)));
        }
        for lane in set_lanes(!(verdicts.apart | verdicts.overlapping) & 0xFF) {
        let [a, b] = before[lane].slots();
        if boxes[a as usize].meets(boxes[b as usize]) {
        eight[lane] = before[lane];
        meeting.push_if(true, before[lane].with_note((8 * group + lane) as u8));
        }
        }
        });
        if let meeting @ [_, ..] = meeting.finish() {
            let open = self.by_aligned_boxes_or_cache(chunk, meeting, first);
            self.by_shapes(chunk, open, second);
        }
        let (mut counted, threshold) = (Picks::new(first), note_of(self.threshold));
        chunk.iter().for_each(|&pair| counted.push_if(pair.note() >= threshold, pair));
        hits.extend_from_slice(counted.finish());
    }

    /// Settles some pairs by the OBB pass, or else by the exact test.
    #[inline(never)]
    fn by_shapes(
        &self,
        chunk: &mut [SlotPair],
        picks: &[SlotPair],
        buffer: &mut [SlotPair; CHUNK],
    ) {
        let undecided = vectorized!(simd => self.by_obbs(simd, chunk, picks, buffer));
        self.by_exact_test(chunk, undecided);
    }

    /// Settles a chunk in which every body is exactly its box, and collects it.
    #[inline(always)]
    fn by_exact_boxes(&self, chunk: &mut [SlotPair], aabbs: &AabbPass, hits: &mut Vec<SlotPair>) {
        let note = |depth: f32| {
            note_of(if depth > 0.0 { Relation::Overlapping } else { Relation::Touching })
        };
        let settled =
            chunk.iter().zip(&aabbs.depths).map(|(pair, &depth)| pair.with_note(note(depth)));
        if self.threshold == Relation::Touching && aabbs.meeting().len() == chunk.len() {
            return hits.extend(settled);
        }
        for (pair, &depth) in chunk.iter_mut().zip(&aabbs.depths) {
            *pair = pair.with_note(note(depth));
        }
        self.collect(chunk, aabbs.meeting(), hits);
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

    /// Settles the pairs of two aligned boxes. Returns those of the other pairs that have no valid
    /// cached relation.
    #[inline(always)]
    fn by_aligned_boxes_or_cache<'p>(
        &self,
        chunk: &mut [SlotPair],
        picks: &[SlotPair],
        buffer: &'p mut [SlotPair; CHUNK],
    ) -> &'p [SlotPair] {
        let (states, changes, mut open) = (self.bodies.states(), self.changes, Picks::new(buffer));
        let envelopes = self.bodies.envelopes();
        if outgrows_cache(states) {
            picks.iter().for_each(|pick| prefetch(states, pick.slots()[1] as usize));
        }
        for &pick in picks {
            let [a, b] = pick.slots();
            let (a, b) = (&states[a as usize], &states[b as usize]);
            if a.traits.shared(b.traits).has_any(Traits::AABB) {
                settle(chunk, pick, a.relate_aabbs(b));
            } else {
                prefetch(envelopes, pick.slots()[1] as usize);
                let changed = changes.saw_change(a) | changes.saw_change(b);
                open.push_if(changed | (chunk[usize::from(pick.note())].note() == 0), pick);
            }
        }
        open.finish()
    }

    /// Runs the OBB pass, and returns the pairs that it leaves undecided.
    #[inline(always)]
    fn by_obbs<'p, S: Simd>(
        &self,
        simd: S,
        chunk: &mut [SlotPair],
        picks: &[SlotPair],
        buffer: &'p mut [SlotPair; CHUNK],
    ) -> &'p [SlotPair] {
        let mut undecided = Picks::new(buffer);
        let (eights, rest) = picks.as_chunks::<8>();
        // Fill the last group of eight by repeating a pair, which does no harm.
        let last = rest.first().map(|&any| std::array::from_fn(|i| *rest.get(i).unwrap_or(&any)));
        for (index, eight) in eights.iter().chain(&last).enumerate() {
            let verdicts = obb_pass(simd, self.bodies, eight, None);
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

    /// Settles each pair by the exact test of its two shapes.
    #[inline(never)]
    fn by_exact_test(&self, chunk: &mut [SlotPair], picks: &[SlotPair]) {
        picks.iter().for_each(|pick| self.bodies.prefetch_geometry(pick.slots()[1]));
        for &pick in picks {
            let [a, b] = &self.bodies.placed_pair(self.index, pick.slots(), u64::MAX);
            settle(chunk, pick, relate_placed(a, b));
        }
    }
}

/// Stores `relation` in the candidate of `chunk` that `pick` stands for.
#[inline(always)]
fn settle(chunk: &mut [SlotPair], pick: SlotPair, relation: Relation) {
    chunk[usize::from(pick.note())] = pick.with_note(note_of(relation));
}
