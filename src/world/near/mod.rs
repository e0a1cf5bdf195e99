//! All pairs within a margin, and their contacts. Both come from the pair cache, whose fat AABBs are
//! widened by the margin, and both are kept for as long as a pair's bodies do not change.

mod convex_batches;
mod footing;
mod kept_list;
mod update;

use self::footing::Footing;
use self::kept_list::KeptList;
use crate::broad::CopyPass;
use crate::error::Result;
use crate::math::relation::Relation;
use crate::query::Contact;

/// What a world keeps from the last calls with a margin. It takes no memory before the first.
#[derive(Debug, Default)]
pub(super) struct NearPairs {
    relations: KeptList<Relation>,
    contacts: KeptList<Contact>,
    footing: Footing,
}

impl NearPairs {
    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { relations, contacts, footing } = source;
        self.relations.copy_from(relations, pass)?;
        self.contacts.copy_from(contacts, pass)?;
        self.footing.copy_from(footing, pass)
    }
}
