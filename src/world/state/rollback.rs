//! Cloning a world, and putting one back to the state of a clone.

use crate::broad::CopyPass;
use crate::error::{Result, error};
use crate::world::World;
use crate::world::events::Events;

impl World {
    /// A separate world in the same state. It shares the tag, so it accepts the same body ids, and
    /// the same calls give the same results, ids and events in both.
    pub fn try_clone(&self) -> Result<Self> {
        let mut clone = Self {
            ids: self.ids.empty_twin(),
            bodies: Default::default(),
            index: Default::default(),
            pairs: self.pairs.empty_twin(),
            events: Events::default(),
            capacity: 0,
        };
        clone.restore(self)?;
        Ok(clone)
    }

    /// Makes this world what `source` is, which must have the same tag, as a clone has.
    ///
    /// Ids rewind too: those given out since are refused, and will be given out again. Nothing is
    /// allocated unless `source` has grown past this world.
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
        let Self { ids, bodies, index, pairs, events, capacity } = source;
        for pass in [CopyPass::Reserve, CopyPass::Copy] {
            self.ids.copy_from(ids, pass)?;
            self.bodies.copy_from(bodies, pass)?;
            self.index.copy_from(index, pass)?;
            self.pairs.copy_from(pairs, pass)?;
            self.events.copy_from(events, pass)?;
            pass.value(&mut self.capacity, capacity);
        }
        Ok(())
    }
}
