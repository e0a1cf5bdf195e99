//! What a job needs to find the pairs of a world on several threads.

use super::tiers::NarrowPhase;
use super::{Pairs, Progress};
use crate::broad::{BroadPhase, SlotPair};
use crate::error::Result;
use crate::world::bodies::Bodies;

impl Pairs {
    /// Records that a job's parts rely on things as they are now, or that they no longer can.
    #[inline]
    pub fn set_planned(&mut self, is_planned: bool) {
        self.is_planned = is_planned;
    }

    /// Whether all is as it was when a job planned its parts.
    pub fn is_as_planned(&self) -> bool {
        self.is_planned && self.progress != Progress::Changed
    }

    /// Whether threads should search for the candidates. If so, it does what they all need first.
    pub fn prepare_shared_search(
        &mut self,
        bodies: &Bodies,
        broad_phase: &mut BroadPhase,
    ) -> Result<bool> {
        self.candidates.choose_tightness(broad_phase, bodies.boxes())?;
        let is_shared = self.candidates.is_worth_sharing(broad_phase);
        if is_shared {
            self.candidates.prepare_shares(broad_phase)?;
        }
        Ok(is_shared)
    }

    pub fn has_candidates(&self) -> bool {
        self.progress >= Progress::Candidates
    }

    pub fn has_hits(&self) -> bool {
        self.progress == Progress::Hits
    }

    /// [`NarrowPhase::relate_all`] for one of so many `shares` of the candidates.
    pub fn relate_share(
        &self,
        (bodies, index): (&Bodies, &BroadPhase),
        fits_are_current: bool,
        shares: usize,
        candidates: &mut [SlotPair],
        hits: &mut Vec<SlotPair>,
    ) -> usize {
        let (changes, threshold) = (self.unjudged_rounds(), self.threshold);
        NarrowPhase { bodies, index, fits_are_current, shares, changes, threshold }
            .relate_all(candidates, hits)
    }

    /// Swaps in the candidates that a job has found, and the hits if it has related them too.
    pub fn adopt(
        &mut self,
        broad_phase: &mut BroadPhase,
        candidates: &mut Vec<SlotPair>,
        hits: Option<&mut Vec<SlotPair>>,
    ) {
        self.candidates.adopt(broad_phase, candidates);
        self.hits.clear();
        self.progress = Progress::Candidates;
        if let Some(hits) = hits {
            std::mem::swap(&mut self.hits, hits);
            (self.unjudged, self.progress) = (self.round, Progress::Hits);
        }
    }
}
