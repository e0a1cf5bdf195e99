//! Reading and changing a body's flags.

use crate::error::Result;
use crate::world::World;
use crate::world::bodies::body_state::Traits;
use crate::world::bodies::ids::BodyId;
use crate::world::options::BodyFlags;

impl World {
    /// A body's flags.
    pub fn flags(&self, body: BodyId) -> Result<BodyFlags> {
        Ok(self.flags_of(self.ids.slot("body", body)?))
    }

    /// Replaces a body's flags.
    pub fn set_flags(&mut self, body: BodyId, flags: BodyFlags) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        self.make_room_for(flags)?;
        self.store_flags(slot, flags);
        self.pairs.set_planned(false);
        Ok(())
    }

    #[inline]
    pub(in crate::world) fn flags_of(&self, slot: u32) -> BodyFlags {
        let traits = self.bodies.state(slot).traits;
        BodyFlags {
            one_way: traits.has_any(Traits::ONE_WAY),
            fast: traits.has_any(Traits::FAST),
            ground: self.bodies.is_ground(slot),
        }
    }

    /// Allocates what [`World::store_flags`] needs. The world must have room for the slot already.
    #[inline]
    pub(in crate::world) fn make_room_for(&mut self, flags: BodyFlags) -> Result<()> {
        if flags.fast { self.events.sweeps.reserve(self.capacity) } else { Ok(()) }
    }

    #[inline]
    pub(in crate::world) fn store_flags(&mut self, slot: u32, flags: BodyFlags) {
        match (self.flags_of(slot).fast, flags.fast) {
            (false, true) => self.events.sweeps.start(slot, &self.bodies),
            (true, false) => self.events.sweeps.stop(slot),
            _ => {}
        }
        if self.bodies.is_ground(slot) != flags.ground {
            self.bodies.set_ground(slot, flags.ground);
            self.bodies.state_mut(slot).changed_in = self.pairs.note_change();
        }
        let state = self.bodies.state_mut(slot);
        state.traits =
            state.traits.with(Traits::ONE_WAY, flags.one_way).with(Traits::FAST, flags.fast);
    }
}
