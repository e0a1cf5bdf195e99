//! Runs the narrow phase in tiers, cheapest first: the AABB pass, the cached relation of bodies
//! that have not changed, the OBB pass, and the exact test of the two shapes.
//!
//! A body that is an unrounded axis-aligned box is called an *aligned box* here. Two of those are
//! decided by their AABBs alone, and so are most pairs in a world of circles.

use std::hint::select_unpredictable;

use fearless_simd::{mask64x8, prelude::*, u64x8};

use super::aabb_pass::{AabbPass, CHUNK};
use super::disc_pass::disc_pass;
use super::note::note_of;
use super::obb_pass::obb_pass;
use super::rounds::Rounds;
use crate::broad::{BroadPhase, SlotPair, pick_pairs};
use crate::convex::{LaneKind, sat_small_polygons};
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

/// The `wanted` ones of some pairs.
#[inline(always)]
fn picked<'p>(
    pairs: &[SlotPair],
    buffer: &'p mut [SlotPair; CHUNK],
    wanted: impl FnMut(SlotPair) -> bool,
) -> &'p [SlotPair] {
    let count = pick_pairs(pairs, buffer, wanted);
    &buffer[..count]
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
        let other_bodies =
            (is_small && least_fit.is_none()).then(|| self.bodies.count_all_but_discs());
        let has_discs = other_bodies.is_some_and(|others| others <= self.index.count() / 4);
        let mut rest = candidates;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at_mut(rest.len().min(CHUNK));
            if has_discs && chunk.len() == CHUNK {
                self.relate_discs(chunk, rest, other_bodies == Some(0), [first, second], hits);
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
        are_all_discs: bool,
        [first, second]: [&mut [SlotPair; CHUNK]; 2],
        hits: &mut Vec<SlotPair>,
    ) {
        let (boxes, mut meeting) = (self.bodies.boxes(), Picks::new(second));
        if outgrows_cache(boxes) {
            later.iter().take(CHUNK).for_each(|pair| prefetch(boxes, pair.slots()[1] as usize));
        }
        let eights = chunk.as_chunks_mut::<8>().0;
        vectorized!(simd => for (group, eight) in eights.iter_mut().enumerate() {
            let (verdicts, before) = (disc_pass(simd, self.bodies, eight, are_all_discs), *eight);
            let note = |relation| u64x8::splat(simd, note_of(relation).into());
            let notes = mask64x8::from_bitmask(simd, verdicts.overlapping)
                .select(note(Relation::Overlapping), note(Relation::Apart));
            // This is `SlotPair::with_note` in eight lanes.
            let noted = u64x8::simd_from(simd, before.map(SlotPair::to_bits)) & !0xFF | notes;
            *eight = <[u64; 8]>::from(noted).map(SlotPair::from_bits);
            // An undecided pair whose AABBs meet gets its cached relation back, for the later tiers.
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
        let threshold = note_of(self.threshold);
        hits.extend_from_slice(picked(chunk, first, |pair| pair.note() >= threshold));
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
        if !undecided.is_empty() {
            let rest = &mut [SlotPair::default(); CHUNK];
            let undecided =
                vectorized!(simd => self.by_small_polygons(simd, chunk, undecided, rest));
            self.by_exact_test(chunk, undecided);
        }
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
        let (buffer, threshold) = (&mut [SlotPair::default(); CHUNK], note_of(self.threshold));
        let settled = |pick: SlotPair| chunk[usize::from(pick.note())];
        let counted = picked(picks, buffer, |pick| settled(pick).note() >= threshold);
        hits.extend(counted.iter().map(|&pick| settled(pick)));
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
        let (states, changes) = (self.bodies.states(), self.changes);
        let envelopes = self.bodies.envelopes();
        if outgrows_cache(states) {
            picks.iter().for_each(|pick| prefetch(states, pick.slots()[1] as usize));
        }
        picked(
            picks,
            buffer,
            #[inline(always)]
            |pick| {
                let [a, b] = pick.slots();
                let (a, b) = (&states[a as usize], &states[b as usize]);
                if a.traits.shared(b.traits).has_any(Traits::AABB) {
                    settle(chunk, pick, a.relate_aabbs(b));
                    false
                } else {
                    prefetch(envelopes, pick.slots()[1] as usize);
                    let changed = changes.saw_change(a) | changes.saw_change(b);
                    changed | (chunk[usize::from(pick.note())].note() == 0)
                }
            },
        )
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

    /// Settles most pairs of two small polygons, whose envelopes tell little if they are pointed. Returns the others.
    #[inline(always)]
    fn by_small_polygons<'p, S: Simd>(
        &self,
        simd: S,
        chunk: &mut [SlotPair],
        picks: &[SlotPair],
        buffer: &'p mut [SlotPair; CHUNK],
    ) -> &'p [SlotPair] {
        let (bodies, polygons) = (self.bodies, &mut [SlotPair::default(); CHUNK]);
        let is_polygon = |slot| bodies.lane_kind(slot) == Some(LaneKind::Polygon);
        let are_polygons =
            |pick: SlotPair| is_polygon(pick.slots()[0]) & is_polygon(pick.slots()[1]);
        picks.iter().for_each(|pick| bodies.prefetch_geometry(pick.slots()[1]));
        let (polygons, mut undecided) = (picked(picks, polygons, are_polygons), Picks::new(buffer));
        if polygons.len() < picks.len() {
            undecided.length = pick_pairs(picks, undecided.pairs, |pick| !are_polygons(pick));
        }
        for &pick in polygons {
            let [a, b] = pick.slots();
            if let Some((first, a)) = bodies.small_polygon(a)
                && let Some((second, b)) = bodies.small_polygon(b)
                && let Some(relation) = sat_small_polygons(simd, (first, &a), (second, &b))
            {
                settle(chunk, pick, relation);
            } else {
                undecided.push_if(true, pick);
            }
        }
        undecided.finish()
    }

    /// Settles each pair by the exact test of its two shapes.
    #[inline(never)]
    fn by_exact_test(&self, chunk: &mut [SlotPair], picks: &[SlotPair]) {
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
