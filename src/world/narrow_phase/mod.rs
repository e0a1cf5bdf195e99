//! The narrow phase of a world: from the broad phase's candidate pairs to the pairs that touch or
//! overlap.
//!
//! `tiers.rs` runs the tests, cheapest first: the AABB pass or the disc pass, the OBB pass and the exact test.

mod aabb_pass;
mod disc_pass;
mod margin;
mod note;
mod obb_pass;
mod rounds;
mod shares;
mod tiers;

use self::margin::MarginHistory;
pub(super) use self::note::relation_of;
pub(super) use self::obb_pass::obb_pass;
pub(super) use self::rounds::Rounds;
use self::tiers::NarrowPhase;
use super::bodies::Bodies;
use super::bodies::ids::{BodyId, Label};
use crate::broad::{BroadPhase, CopyPass, PairCache, PairMethod, SlotPair, make_room};
use crate::error::{Result, sum_heap_bytes};
use crate::math::relation::Relation;

/// Two bodies that the layers admit and that are not apart, or are within a margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// One body.
    pub a: BodyId,
    /// The other.
    pub b: BodyId,
    /// The user value of `a`.
    pub user_a: u64,
    /// The user value of `b`.
    pub user_b: u64,
    /// Touching or overlapping. Only [`World::pairs_within`](super::World::pairs_within) also lists pairs
    /// that are apart.
    pub relation: Relation,
}

/// How far the work that a change causes has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    /// A body has changed in the current round.
    Changed,
    /// That round has ended.
    RoundEnded,
    /// The candidates are up to date.
    Candidates,
    /// So are the pairs.
    Hits,
}

/// With more candidates than this for each body, a margin makes queries several times slower.
const MOST_CANDIDATES_PER_BODY: usize = 16;

/// The pairs of a world, kept until a body changes.
#[derive(Debug)]
pub(super) struct Pairs {
    candidates: PairCache,
    /// In slot order, each with its relation as its note.
    hits: Vec<SlotPair>,
    /// The current round. A round ends when pairs or contacts are asked for after a change.
    round: u64,
    /// The first round whose changes the notes of the candidates do not reflect.
    unjudged: u64,
    progress: Progress,
    /// Whether a job has planned its parts, and no round has been ended and nothing refreshed since.
    is_planned: bool,
    margins: MarginHistory,
    /// The least relation that counts.
    threshold: Relation,
    method: PairMethod,
}

sum_heap_bytes!(Pairs: candidates, hits);

impl Pairs {
    pub fn new(skip_touching: bool, method: PairMethod) -> Self {
        Self {
            candidates: PairCache::new(method),
            hits: Vec::new(),
            round: 0,
            unjudged: 0,
            progress: Progress::Hits,
            is_planned: false,
            margins: MarginHistory::default(),
            method,
            threshold: if skip_touching { Relation::Overlapping } else { Relation::Touching },
        }
    }

    pub fn method(&self) -> PairMethod {
        self.method
    }

    pub fn skips_touching(&self) -> bool {
        self.threshold == Relation::Overlapping
    }

    /// The number of the current round. A body records it when it changes, so that a cache can tell
    /// which of its answers are out of date.
    #[inline(always)]
    pub fn round(&self) -> u16 {
        self.round as u16
    }

    /// Records that some body has changed, and returns [`Pairs::round`].
    #[inline(always)]
    pub fn note_change(&mut self) -> u16 {
        self.progress = Progress::Changed;
        self.round()
    }

    /// Ends the current round if a body has changed in it. Returns the number of ended rounds, which
    /// therefore differs after any change.
    #[inline]
    pub fn end_round(&mut self) -> u64 {
        self.is_planned = false;
        if self.progress == Progress::Changed {
            (self.round, self.progress) = (self.round + 1, Progress::RoundEnded);
        }
        self.round
    }

    /// The pairs that count, in slot order. See [`relation_of`].
    pub fn current(
        &mut self,
        bodies: &mut Bodies,
        broad_phase: &mut BroadPhase,
    ) -> Result<&[SlotPair]> {
        if self.progress < Progress::Hits {
            self.refresh(0.0, bodies, broad_phase)?;
            let changes = self.unjudged_rounds();
            let (candidates, threshold) = (self.candidates.pairs_mut(), self.threshold);
            make_room(&mut self.hits, candidates.len())?;
            let mut relate = |bodies: &Bodies, fits_are_current, left: usize| {
                let start = candidates.len() - left.min(candidates.len());
                NarrowPhase {
                    bodies,
                    index: broad_phase,
                    fits_are_current,
                    shares: 1,
                    changes,
                    threshold,
                }
                .relate_all(&mut candidates[start..], &mut self.hits)
            };
            if let left @ 1.. = relate(bodies, false, usize::MAX) {
                bodies.find_exact_fits();
                relate(bodies, true, left);
            }
            (self.unjudged, self.progress) = (self.round, Progress::Hits);
        }
        Ok(&self.hits)
    }

    /// Makes the candidates hold at least every two bodies within `margin`.
    ///
    /// Returns whether the margin is so wide, and so new, that the caller should call
    /// [`Pairs::set_margin`] to go back when it is done. One call must not slow all later queries.
    pub fn refresh(
        &mut self,
        margin: f32,
        bodies: &Bodies,
        broad_phase: &mut BroadPhase,
    ) -> Result<bool> {
        let is_new = self.ask_for_margin(margin, bodies, broad_phase);
        self.find_candidates(bodies, broad_phase)?;
        Ok(is_new && self.slows_queries(broad_phase))
    }

    /// The first half of [`Pairs::refresh`]. Returns whether the margin is new.
    pub fn ask_for_margin(
        &mut self,
        margin: f32,
        bodies: &Bodies,
        broad_phase: &mut BroadPhase,
    ) -> bool {
        self.end_round();
        let kept = broad_phase.margin();
        let is_new = margin > kept && !self.margins.has_seen(margin);
        let next = self.margins.next(kept, margin);
        self.set_margin(next, bodies, broad_phase);
        is_new
    }

    /// The second half of [`Pairs::refresh`].
    pub fn find_candidates(&mut self, bodies: &Bodies, broad_phase: &mut BroadPhase) -> Result<()> {
        if self.progress < Progress::Candidates {
            self.candidates.choose_tightness(broad_phase, bodies.boxes())?;
            let widening = broad_phase.widening().0;
            let obb_of = |slot| bodies.obb(slot, widening);
            self.candidates.refresh(broad_phase, Some(&obb_of), &mut self.hits)?;
            self.progress = Progress::Candidates;
        }
        Ok(())
    }

    /// Whether the margin takes in so many pairs that it should not be kept.
    pub fn slows_queries(&self, broad_phase: &BroadPhase) -> bool {
        self.candidates.pairs().len() > MOST_CANDIDATES_PER_BODY * broad_phase.count()
    }

    fn unjudged_rounds(&self) -> Rounds {
        Rounds::between(self.unjudged, self.round)
    }

    /// Gives the broad phase this margin, if it has another.
    pub fn set_margin(&mut self, margin: f32, bodies: &Bodies, broad_phase: &mut BroadPhase) {
        if margin != broad_phase.margin() {
            broad_phase.set_margin(margin, bodies.boxes());
            self.note_new_fat_boxes();
        }
    }

    /// Records that the candidates are out of date, although no body need have changed.
    pub fn note_new_fat_boxes(&mut self) {
        self.progress = self.progress.min(Progress::RoundEnded);
    }

    /// What [`Pairs::current`] has found.
    pub fn hits(&self) -> &[SlotPair] {
        &self.hits
    }

    /// What [`Pairs::refresh`] has found.
    pub fn candidates(&self) -> &PairCache {
        &self.candidates
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self {
            round,
            unjudged,
            progress,
            margins,
            threshold,
            hits,
            candidates,
            is_planned: _,
            method: _,
        } = source;
        self.is_planned = false;
        pass.value(&mut self.round, round);
        pass.value(&mut self.unjudged, unjudged);
        pass.value(&mut self.progress, progress);
        pass.value(&mut self.margins, margins);
        pass.value(&mut self.threshold, threshold);
        pass.list(&mut self.hits, hits)?;
        self.candidates.copy_from(candidates, pass)
    }
}

/// Some of the current pairs as the caller sees them.
#[inline(always)]
pub(super) fn labelled(
    hits: &[SlotPair],
    labels: &[Label],
) -> impl ExactSizeIterator<Item = Pair> + Clone {
    hits.iter().map(move |&hit| {
        let [a, b] = hit.slots();
        let (a, b) = (labels[a as usize], labels[b as usize]);
        Pair { a: a.id, b: b.id, user_a: a.user, user_b: b.user, relation: relation_of(hit) }
    })
}

/// [`labelled`] in runs. In a large world each starts loading the labels of a later one.
#[cfg(feature = "capi")]
#[inline(always)]
pub(super) fn labelled_runs(
    hits: &[SlotPair],
    labels: &[Label],
) -> impl Iterator<Item = impl ExactSizeIterator<Item = Pair>> {
    use crate::math::simd::prefetch::{outgrows_cache, prefetch};

    let length = if outgrows_cache(labels) { 16 } else { usize::MAX };
    let mut later = hits.chunks(length).skip(4);
    hits.chunks(length).map(
        #[inline(always)]
        move |run| {
            for hit in later.next().unwrap_or_default() {
                prefetch(labels, hit.slots()[1] as usize);
            }
            labelled(run, labels)
        },
    )
}
