//! Cloning a world, and putting one back to the state of a clone.

use crate::broad::CopyPass;
#[cfg(test)]
use crate::error::injected_panic::PanicSite;
use crate::error::{Result, error};
use crate::world::World;
use crate::world::poison::on_panic;

impl World {
    /// A separate world in the same state. It shares the tag, so it accepts the same body ids, and
    /// the same calls give the same results, ids and events in both.
    pub fn try_clone(&self) -> Result<Self> {
        let mut clone = self.empty_twin();
        self.poison.guard("world", || clone.copy_from(self))?;
        Ok(clone)
    }

    /// Makes this world what `source` is, which must have the same tag, as a clone has.
    ///
    /// Ids rewind too: those given out since are refused, and will be given out again. Nothing is
    /// allocated unless `source` has grown past this world.
    ///
    /// This also mends a poisoned world, and then allocates. A poisoned `source` is refused.
    ///
    /// ```
    /// use graze2d::{BodyOptions, Shape, World};
    ///
    /// let (mut world, ball) = (World::new()?, Shape::circle([0.0, 0.0], 1.0));
    /// let saved = world.try_clone()?;
    /// let first = world.create_body(&ball, BodyOptions::default())?;
    /// world.restore(&saved)?;
    /// assert_eq!(world.create_body(&ball, BodyOptions::default())?, first);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn restore(&mut self, source: &Self) -> Result<()> {
        if self.ids.tag() != source.ids.tag() {
            return Err(error!(
                Argument,
                "source has another tag, so it is no clone of this world"
            ));
        }
        source.poison.guard("source", || {
            if self.poison.is_set() {
                // Copying reuses what the parts hold, and a poisoned world's parts cannot be trusted.
                let mut mended = self.empty_twin();
                mended.copy_from(source)?;
                *self = mended;
                return Ok(());
            }
            on_panic(self, |world| world.poison.set(), |world| world.copy_from(source))
        })
    }

    /// Copies every part, or fails for want of memory and changes nothing.
    #[inline(never)]
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        let Self { ids, bodies, index, pairs, near, events, capacity, job: _, poison: _ } = source;
        for pass in [CopyPass::Reserve, CopyPass::Copy] {
            self.bodies.copy_from(bodies, pass)?;
            self.index.copy_from(index, pass)?;
            #[cfg(test)]
            if pass == CopyPass::Copy {
                PanicSite::Restore.panic_if_armed();
            }
            self.pairs.copy_from(pairs, pass)?;
            self.near.copy_from(near, pass)?;
            self.events.copy_from(events, pass)?;
            // Last, so that a panic leaves the ids as they were, and a clear can still refuse them all.
            self.ids.copy_from(ids, pass)?;
            pass.value(&mut self.capacity, capacity);
        }
        Ok(())
    }
}
