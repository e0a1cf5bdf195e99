//! The narrow phase of a world: from the broad phase's candidate pairs to the pairs that touch or
//! overlap.
//!
//! `tiers.rs` runs the tests, cheapest first: the AABB pass, the OBB pass and the exact test.

mod aabb_pass;
mod note;
mod obb_pass;
mod tiers;

pub(super) use self::note::relation_of;
use self::tiers::NarrowPhase;
use super::bodies::Bodies;
use super::bodies::ids::{BodyId, Label};
use crate::broad::{BroadPhase, CopyPass, PairCache, PairMethod, SlotPair, make_room};
use crate::error::Result;
use crate::math::relation::Relation;

/// Two bodies that the layers admit and that are not apart.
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
    /// Touching or overlapping.
    pub relation: Relation,
}

/// The pairs of a world, kept until a body changes.
#[derive(Debug)]
pub(super) struct Pairs {
    candidates: PairCache,
    /// In slot order, each with its relation as its note.
    hits: Vec<SlotPair>,
    /// Counts how often `hits` was made.
    revision: u64,
    is_current: bool,
    /// The least relation that counts.
    threshold: Relation,
    method: PairMethod,
}

impl Pairs {
    pub fn new(skip_touching: bool, method: PairMethod) -> Self {
        Self {
            candidates: PairCache::new(method),
            hits: Vec::new(),
            revision: 0,
            method,
            is_current: true,
            threshold: if skip_touching { Relation::Overlapping } else { Relation::Touching },
        }
    }

    /// No pairs yet, with the same options.
    pub fn empty_twin(&self) -> Self {
        Self::new(self.threshold == Relation::Overlapping, self.method)
    }

    /// A number that changes whenever [`Pairs::current`] has had to find the pairs anew.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The number of the current round of pair finding. A body records it when it changes, so that
    /// the narrow phase can tell which cached relations are out of date.
    #[inline(always)]
    pub fn round(&self) -> u16 {
        self.revision as u16
    }

    /// Records that some body has changed, and returns [`Pairs::round`].
    #[inline(always)]
    pub fn note_change(&mut self) -> u16 {
        self.is_current = false;
        self.round()
    }

    /// The pairs that count, in slot order. See [`relation_of`].
    pub fn current(
        &mut self,
        bodies: &mut Bodies,
        broad_phase: &mut BroadPhase,
    ) -> Result<&[SlotPair]> {
        if !self.is_current {
            let round = self.round();
            let obb_of = |slot| bodies.envelope(slot).obb(bodies.state(slot));
            let candidates = self.candidates.refresh(broad_phase, Some(&obb_of), &mut self.hits)?;
            make_room(&mut self.hits, candidates.len())?;
            let mut narrow_phase = NarrowPhase { bodies, round, threshold: self.threshold };
            narrow_phase.relate_all(candidates, &mut self.hits);
            self.revision += 1;
            self.is_current = true;
        }
        Ok(&self.hits)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { revision, is_current, threshold, hits, candidates, method: _ } = source;
        pass.value(&mut self.revision, revision);
        pass.value(&mut self.is_current, is_current);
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
