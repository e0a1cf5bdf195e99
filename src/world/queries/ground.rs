//! Contacts with ground: the bodies that act as one union, so that their seams give no normals.

use super::WorldView;
use crate::broad::Widening;
use crate::math::aabb::Aabb;
use crate::math::packed_aabb::PackedAabb;
use crate::math::tolerances::concave_contacts::MAX_GROUND_NEIGHBOURS;
use crate::query::{Contact, Ground, contacts_in_ground};
use crate::shape::Placed;

/// The ground near a body is listed in pages of this many slots, each by a search of its own, so that nothing
/// is allocated.
const PAGE: usize = 64;

/// The lowest of some slots, in order, so that no contact depends on the shape of the tree.
#[derive(Clone, Copy)]
struct SlotPage {
    slots: [u32; PAGE],
    length: usize,
}

impl SlotPage {
    fn offer(&mut self, slot: u32) {
        let place = self.slots().partition_point(|&other| other < slot);
        if place < PAGE {
            self.length = PAGE.min(self.length + 1);
            self.slots.copy_within(place..self.length - 1, place + 1);
            self.slots[place] = slot;
        }
    }

    fn slots(&self) -> &[u32] {
        &self.slots[..self.length]
    }

    /// The slot at which the next page starts, unless this is surely the last.
    fn next_start(&self) -> Option<u32> {
        (self.length == PAGE).then(|| self.slots[PAGE - 1] + 1)
    }
}

impl WorldView<'_> {
    /// Whether a pair has ground in it, and the world has other ground.
    #[inline(always)]
    pub(in crate::world) fn may_meet_seam(&self, [a, b]: [u32; 2]) -> bool {
        let bodies = &self.world.bodies;
        bodies.ground_count() > 1 && (bodies.is_ground(a) | bodies.is_ground(b))
    }

    /// Gives the contacts of a pair with ground in it, unless they are those of its two shapes alone.
    /// Returns whether it did.
    ///
    /// Only the ground within `margin` of the other body's AABB counts. The kept contacts rely on that:
    /// they are renewed when just that ground changes.
    #[inline(never)]
    pub(super) fn ground_contacts(
        &self,
        slots: [u32; 2],
        margin: f32,
        found: &mut dyn FnMut(Contact),
    ) -> bool {
        let bodies = &self.world.bodies;
        if slots.iter().all(|&slot| bodies.is_ground(slot)) {
            return true;
        }
        let side = usize::from(bodies.is_ground(slots[1]));
        let (ground, body) = (slots[side], slots[1 - side]);
        let box_of = |slot: u32| bodies.boxes()[slot as usize];
        let (view, reach) = (self.asked_by(body), Widening(margin).of(box_of(body)));
        // The padding takes in a neighbour that is flush but for rounding.
        let around = Widening(margin).of(box_of(ground).padded()).padded();
        let page_from = |start: u32, region: Aabb| {
            let (mut page, mut neighbours) = (SlotPage { slots: [0; PAGE], length: 0 }, 0);
            view.each_near(region, |slot| {
                if slot >= start
                    && slot != ground
                    && bodies.is_ground(slot)
                    && box_of(slot).meets(reach)
                {
                    page.offer(slot);
                    neighbours += usize::from(box_of(slot).meets(around));
                }
            });
            (page, neighbours)
        };
        let (first, neighbours) = page_from(0, reach.into());
        if (neighbours == 0 && first.next_start().is_none()) || neighbours > MAX_GROUND_NEIGHBOURS {
            return false;
        }
        let others = |bounds: Aabb, visit: &mut dyn FnMut(&Placed<'_>)| {
            let mut page = first;
            loop {
                for &slot in page.slots() {
                    if box_of(slot).meets(PackedAabb::from(bounds)) {
                        visit(&view.placed(slot));
                    }
                }
                let Some(start) = page.next_start() else { return };
                // A search of only these bounds seldom needs another page.
                page = page_from(start, bounds).0;
            }
        };
        let mut grounds: [Option<Ground<'_>>; 2] = [None; 2];
        grounds[side] = Some(&others);
        let [a, b] = self.placed_pair(slots);
        contacts_in_ground([&a, &b], grounds, margin, found);
        true
    }
}
