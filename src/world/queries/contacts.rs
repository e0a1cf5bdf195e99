//! The contacts of given pairs of a world.

use super::{QueryFilter, WorldView};
use crate::broad::Widening;
use crate::error::{Result, error};
use crate::math::array::Mapped;
use crate::math::input::check_length;
use crate::math::relation::Relation;
use crate::query::{Contact, contacts_placed, relate_out_of_line};
use crate::world::World;
use crate::world::bodies::ids::{BodyId, Label};

/// A place where two bodies push on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// The contact's first shape.
    pub a: BodyId,
    /// Its second.
    pub b: BodyId,
    /// The user value of `a`.
    pub user_a: u64,
    /// The user value of `b`.
    pub user_b: u64,
    /// Its normal points from `a` to `b`.
    pub contact: Contact,
}

impl BodyContact {
    #[inline(always)]
    pub(in crate::world) fn new(a: Label, b: Label, contact: Contact) -> Self {
        Self { a: a.id, b: b.id, user_a: a.user, user_b: b.user, contact }
    }
}

impl World {
    /// Calls `found` for each contact that [`World::contacts_filtered`] gives for the listed `pairs`,
    /// in their order, with each normal from a pair's first body to its second.
    ///
    /// This only reads the world, so threads can share out a list from [`World::pairs_within`]. Two
    /// bodies that cannot pair have no contacts. Nothing is allocated, and nothing is kept.
    pub fn query_contacts(
        &self,
        pairs: &[[BodyId; 2]],
        margin: f32,
        filter: QueryFilter,
        mut found: impl FnMut(BodyContact),
    ) -> Result<()> {
        self.view(filter)?.listed_contacts(pairs.len(), &|item| pairs[item], margin, &mut found)
    }
}

impl WorldView<'_> {
    /// [`World::query_contacts`] from any storage. `pair` must give the same answer when asked again.
    pub fn listed_contacts(
        &self,
        count: usize,
        pair: &dyn Fn(usize) -> [BodyId; 2],
        margin: f32,
        found: &mut dyn FnMut(BodyContact),
    ) -> Result<()> {
        let World { ids, bodies, index, .. } = self.world;
        check_length("margin", margin)?;
        for item in 0..count {
            let [a, b] = pair(item);
            ids.slot(format_args!("the first body of pair {item}"), a)?;
            ids.slot(format_args!("the second body of pair {item}"), b)?;
            if a == b {
                return Err(error!(Argument, "pair {item} names one body twice"));
            }
        }
        for [a, b] in (0..count).map(|item| pair(item).mapped(BodyId::slot)) {
            let boxes = bodies.boxes();
            if Widening(margin).of(boxes[a as usize]).meets(boxes[b as usize])
                && index.contains(a)
                && index.contains(b)
                && self.shows(a)
                && self.asked_by(a).shows(b)
            {
                self.pair_contacts_out_of_line([a, b], margin, &mut |contact| {
                    found(BodyContact::new(ids.label(a), ids.label(b), contact));
                });
            }
        }
        Ok(())
    }

    /// Whether bodies must overlap to count as within `margin`.
    #[inline(always)]
    pub(in crate::world) fn needs_overlap(&self, margin: f32) -> bool {
        margin == 0.0 && (self.skip_touching || self.world.pairs.skips_touching())
    }

    /// One copy of [`WorldView::pair_contacts`], which is 14 KB, for the callers outside a world's own list.
    #[inline(never)]
    pub(in crate::world) fn pair_contacts_out_of_line(
        &self,
        slots: [u32; 2],
        margin: f32,
        mut found: &mut dyn FnMut(Contact),
    ) {
        self.pair_contacts(slots, margin, &mut found);
    }

    /// The contacts of two bodies that can pair.
    #[inline(always)]
    pub(in crate::world) fn pair_contacts(
        &self,
        slots: [u32; 2],
        margin: f32,
        found: &mut impl FnMut(Contact),
    ) {
        let [a, b] = &self.placed_pair(slots);
        if self.needs_overlap(margin) && relate_out_of_line(a, b) != Relation::Overlapping {
            return;
        }
        if !(self.may_meet_seam(slots) && self.ground_contacts(slots, margin, found)) {
            contacts_placed(a, b, margin, found);
        }
    }
}
