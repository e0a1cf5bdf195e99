//! All pairs within a margin, and their contacts. Both come from the pair cache, whose fat AABBs are
//! widened by the margin, and both are kept for as long as a pair's bodies do not change.

mod contacts;
mod convex_batches;
mod footing;
mod kept_list;
mod update;

pub(super) use self::contacts::ContactPlan;
pub(super) use self::convex_batches::ContactList;
use self::footing::Footing;
use self::kept_list::KeptList;
pub(super) use self::kept_list::NearRequest;
use crate::broad::CopyPass;
use crate::error::{Result, sum_heap_bytes};
use crate::math::relation::Relation;
use crate::query::Contact;

/// What a world keeps from the last calls with a margin. It takes no memory before the first.
#[derive(Debug, Default)]
pub(super) struct NearPairs {
    relations: KeptList<Relation>,
    contacts: KeptList<Contact>,
    footing: Footing,
    /// A body whose edges have new numbers since `contacts` was made, though it is not marked as changed.
    renumbered: Option<u32>,
}

sum_heap_bytes!(NearPairs: relations, contacts, footing);

impl NearPairs {
    /// The widest margin that any kept answer depends on.
    pub fn kept_margin(&self) -> f32 {
        let lists = [self.relations.made_for, self.contacts.made_for];
        lists.into_iter().flatten().map(|(request, _)| request.margin).fold(0.0, f32::max)
    }

    /// Has the next call for contacts renew those of a body. Only one body can wait for that, so this may
    /// give back another, which the caller must mark as changed.
    pub fn note_renumbered(&mut self, slot: u32) -> Option<u32> {
        self.contacts.made_for?;
        self.renumbered.replace(slot).filter(|&earlier| earlier != slot)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { relations, contacts, footing, renumbered } = source;
        pass.value(&mut self.renumbered, renumbered);
        self.relations.copy_from(relations, pass)?;
        self.contacts.copy_from(contacts, pass)?;
        self.footing.copy_from(footing, pass)
    }
}
