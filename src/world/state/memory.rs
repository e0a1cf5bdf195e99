//! How much memory a world holds, and giving back what it does not need.

use crate::error::{HeapBytes, Result};
use crate::world::World;

impl World {
    /// The bytes of memory that this world holds. Geometry may be shared, so it is left out: see
    /// [`Geometry::byte_count`](crate::Geometry::byte_count).
    pub fn byte_count(&self) -> Result<usize> {
        let Self { ids, bodies, index, pairs, near, events, job, capacity: _, poison } = self;
        let parts: [&dyn HeapBytes; _] = [ids, bodies, index, pairs, near, events, job];
        poison.guard("world", || Ok(parts.iter().map(|part| part.heap_bytes()).sum()))
    }

    /// Gives back the memory of caches, of what was reserved, and of destroyed bodies. It changes no
    /// result, but the next frames allocate again and find every pair anew.
    ///
    /// Bodies keep their ids, so the room of a destroyed one stays while a body after it in
    /// [`World::bodies`] lives, and 16 bytes stay in any case. The new memory is taken before the old is freed.
    pub fn trim(&mut self) -> Result<()> {
        *self = self.poison.guard("world", || self.trimmed())?;
        Ok(())
    }

    fn trimmed(&self) -> Result<Self> {
        let slots = self.ids.end_of_live();
        let mut trimmed = self.empty_twin();
        (trimmed.ids, trimmed.events) = (self.ids.trimmed()?, self.events.trimmed()?);
        trimmed.grow("world", slots, slots)?;
        self.bodies().try_for_each(|body| trimmed.store_record(&self.record_of(body)))?;
        Ok(trimmed)
    }
}
