//! The bodies of a view one by one, for the mover, which does its own geometry.

use std::ops::ControlFlow::Continue;

use super::WorldView;
use crate::error::Result;
use crate::math::aabb::Aabb;
use crate::math::pose::Pose;
use crate::shape::Placed;
use crate::world::bodies::body_state::Traits;
use crate::world::bodies::ids::BodyId;

impl<'w> WorldView<'w> {
    /// What could pair with `body`, and that body's slot.
    #[inline]
    pub fn seen_by(self, body: BodyId) -> Result<(Self, u32)> {
        let slot = self.world.ids.slot("body", body)?;
        Ok((self.asked_by(slot), slot))
    }

    /// Visits, in any order, the slots whose boxes meet `bounds`.
    #[inline]
    pub fn each_near(&self, bounds: Aabb, mut visit: impl FnMut(u32)) {
        let _ = self.tree.each_meeting(bounds, self.accepts, |slots| {
            for &slot in slots {
                if self.world.bodies.state(slot).bounds().meets(bounds.into()) && self.shows(slot) {
                    visit(slot);
                }
            }
            Continue(())
        });
    }

    /// None if the body is gone, disabled or filtered out.
    #[inline]
    pub fn slot_in_view(&self, body: BodyId) -> Option<u32> {
        let slot = self.world.ids.is_live(body).then(|| body.slot())?;
        (self.world.index.contains(slot) && self.shows(slot)).then_some(slot)
    }

    /// A body's shape, without the tiles that the filter or the asker ignores.
    #[inline(always)]
    pub fn placed(&self, slot: u32) -> Placed<'w> {
        let asker = self.asker.map_or(u64::MAX, |(_, own)| own.accepts);
        self.world.bodies.placed_for(slot, [self.accepts, asker])
    }

    /// The shapes of two bodies, each without the tiles that the filter or the other ignores.
    #[inline(always)]
    pub(in crate::world) fn placed_pair(&self, slots: [u32; 2]) -> [Placed<'w>; 2] {
        self.world.bodies.placed_pair(&self.world.index, slots, self.accepts)
    }

    #[inline]
    pub fn pose(&self, slot: u32) -> Pose {
        self.world.bodies.state(slot).pose()
    }

    /// How often the body has been teleported, wrapping.
    #[inline]
    pub fn teleports(&self, slot: u32) -> u32 {
        self.world.bodies.teleports.get(slot)
    }

    /// The id and the user value.
    #[inline]
    pub fn identity(&self, slot: u32) -> (BodyId, u64) {
        let label = self.world.ids.label(slot);
        (label.id, label.user)
    }

    #[inline]
    pub fn is_one_way(&self, slot: u32) -> bool {
        self.world.bodies.state(slot).traits.has_any(Traits::ONE_WAY)
    }
}
