//! From candidates to the list of pairs that are not apart.

mod judge;
mod sift;

use super::bodies::Bodies;
use super::ids::BodyId;
use crate::broad::{Candidates, Index, PairMethod, SlotPair, SlotSet, make_room};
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
    /// The note of each is its relation, unless one of its slots has changed.
    candidates: Candidates,
    /// In slot order, each with its relation as its note.
    hits: Vec<SlotPair>,
    /// The slots that have changed in any way since `hits` was made.
    changed: SlotSet,
    is_current: bool,
    /// The least relation that counts.
    threshold: Relation,
}

impl Pairs {
    pub fn new(skip_touching: bool, method: PairMethod) -> Self {
        Self {
            candidates: Candidates::new(method),
            hits: Vec::new(),
            changed: SlotSet::default(),
            is_current: true,
            threshold: if skip_touching { Relation::Overlapping } else { Relation::Touching },
        }
    }

    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.changed.reserve(slots)
    }

    #[inline(always)]
    pub fn note_changed(&mut self, slot: u32) {
        self.changed.insert(slot);
        self.is_current = false;
    }

    /// The pairs that count, in slot order. See [`relation_of`].
    pub fn current(&mut self, bodies: &Bodies, index: &mut Index) -> Result<&[SlotPair]> {
        if !self.is_current {
            let candidates = self.candidates.refresh(index, &mut self.hits)?;
            make_room(&mut self.hits, candidates.len())?;
            judge::judge_all(candidates, bodies, &self.changed, self.threshold, &mut self.hits);
            self.changed.clear();
            self.is_current = true;
        }
        Ok(&self.hits)
    }
}

/// The relation of one of the current pairs.
#[inline(always)]
pub(super) fn relation_of(hit: SlotPair) -> Relation {
    if hit.note() == Relation::Touching as u8 { Relation::Touching } else { Relation::Overlapping }
}
