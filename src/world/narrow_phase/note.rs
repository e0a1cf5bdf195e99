//! How a pair's relation is stored in the spare byte, the note, of its [`SlotPair`].

use crate::broad::SlotPair;
use crate::math::relation::Relation;

/// The note of a pair with this relation. Notes order as relations do, and a new pair has 0.
#[inline(always)]
pub(super) fn note_of(relation: Relation) -> u8 {
    relation as u8 + 1
}

/// The relation of a pair that is known to touch or overlap.
#[inline(always)]
pub(in crate::world) fn relation_of(hit: SlotPair) -> Relation {
    if hit.note() & 1 == note_of(Relation::Touching) & 1 {
        Relation::Touching
    } else {
        Relation::Overlapping
    }
}
