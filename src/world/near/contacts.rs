//! Brings the kept contacts up to date, at once or in shares.

use super::NearPairs;
use super::convex_batches::{ContactList, ConvexBatches};
use super::kept_list::{NearRequest, merge_answers, push};
use crate::broad::WorkShare;
use crate::error::Result;
use crate::math::array::Mapped;
use crate::world::World;
use crate::world::narrow_phase::Rounds;

/// An update of the contacts that has begun.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct ContactPlan {
    pub request: NearRequest,
    /// The rounds whose changes the old contacts do not reflect.
    pub changes: Rounds,
    /// What the new list will be for, if the next update can build on it.
    pub made_for: Option<(NearRequest, u64)>,
}

impl NearPairs {
    /// Whether the contacts answer `request` after this many rounds.
    pub fn has_contacts(&self, request: NearRequest, round: u64) -> bool {
        self.contacts.made_for == Some((request, round))
    }

    /// Swaps in the contacts of so many shares.
    pub fn adopt_contacts(
        &mut self,
        plan: ContactPlan,
        count: usize,
        shares: &mut dyn Iterator<Item = &mut ContactList>,
    ) -> Result<()> {
        self.contacts.adopt(count, shares)?;
        self.contacts.made_for = plan.made_for;
        Ok(())
    }
}

impl World {
    pub(super) fn update_contacts(
        &mut self,
        near: &mut NearPairs,
        request: NearRequest,
        round: u64,
    ) -> Result<()> {
        let plan = self.begin_contacts(near, request, round)?;
        let whole = WorkShare::WHOLE;
        near.contacts
            .update(|earlier, answers| self.find_contacts(plan, whole, earlier, answers))?;
        near.contacts.made_for = plan.made_for;
        Ok(())
    }

    /// Finds out which bodies need new contacts. Until the update ends, the list answers nothing.
    pub(in crate::world) fn begin_contacts(
        &mut self,
        near: &mut NearPairs,
        request: NearRequest,
        round: u64,
    ) -> Result<ContactPlan> {
        let (candidates, changes) = (self.pairs.candidates(), near.contacts.missed(request, round));
        near.contacts.made_for = None;
        let (scene, last_round) =
            ((&mut self.bodies, &self.index, candidates.pairs()), round.wrapping_sub(1) as u16);
        if let Some(slot) = near.renumbered.take() {
            scene.0.state_mut(slot).changed_in = last_round;
        }
        // Candidates from OBBs lack some of the ground that is near a body's AABB.
        let is_complete = !candidates.is_from_obbs() || scene.0.ground_count() < 2;
        let changes = if is_complete { changes } else { Rounds::ALL };
        near.footing.update(scene, request.margin, (changes, last_round))?;
        Ok(ContactPlan { request, changes, made_for: is_complete.then_some((request, round)) })
    }

    /// Makes `answers` the contacts of a share of the candidates.
    pub(in crate::world) fn contact_share(
        &self,
        plan: ContactPlan,
        share: WorkShare,
        answers: &mut ContactList,
    ) -> Result<()> {
        self.find_contacts(plan, share, self.near.contacts.runs(), answers)
    }

    #[inline(never)]
    fn find_contacts(
        &self,
        ContactPlan { request: NearRequest { margin, filter }, changes, .. }: ContactPlan,
        share: WorkShare,
        earlier: &[ContactList],
        answers: &mut ContactList,
    ) -> Result<()> {
        let (view, bodies) = (self.pair_view(filter)?, &self.bodies);
        let scene = (bodies, share.of(self.pairs.candidates().pairs()));
        let mut batches = ConvexBatches::new(bodies, margin);
        merge_answers(scene, (margin, changes), earlier, answers, |pair, _, answers| {
            let (slots, mut outcome) = (pair.slots(), Ok(()));
            if view.shows(slots[0]) && view.shows(slots[1]) {
                if let [Some(a), Some(b)] = slots.mapped(|slot| bodies.lane_kind(slot))
                    && !view.needs_overlap(margin)
                    && !view.may_meet_seam(slots)
                {
                    return batches.add(pair, [a, b], answers);
                }

                view.pair_contacts(slots, margin, &mut |contact| {
                    if let Err(error) = push(answers, (pair, contact)) {
                        outcome = Err(error);
                    }
                });
            }
            outcome
        })?;
        batches.finish(answers);
        Ok(())
    }
}
