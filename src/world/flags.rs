//! Reading and changing a body's flags.

use super::spot::Traits;
use super::{BodyFlags, BodyId, World};
use crate::error::Result;

impl World {
    /// A body's flags.
    pub fn flags(&self, body: BodyId) -> Result<BodyFlags> {
        Ok(self.flags_of(self.ids.slot("body", body)?))
    }

    /// Replaces a body's flags.
    pub fn set_flags(&mut self, body: BodyId, flags: BodyFlags) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        self.store_flags(slot, flags);
        Ok(())
    }

    #[inline]
    pub(super) fn flags_of(&self, slot: u32) -> BodyFlags {
        let traits = self.bodies.spot(slot).traits;
        BodyFlags { one_way: traits.has_any(Traits::ONE_WAY) }
    }

    #[inline]
    pub(super) fn store_flags(&mut self, slot: u32, flags: BodyFlags) {
        let (spot, _) = self.bodies.posable(slot);
        spot.traits = spot.traits.with(Traits::ONE_WAY, flags.one_way);
    }
}
