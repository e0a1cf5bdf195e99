//! Reading and changing a body's shape, layers, group, user value and visibility.

use crate::error::Result;
use crate::shape::Shape;
use crate::world::World;
use crate::world::bodies::PreparedBody;
use crate::world::bodies::ids::BodyId;
use crate::world::options::Layers;

impl World {
    /// Whether an id names a body of this world, enabled or not.
    pub fn is_alive(&self, body: BodyId) -> bool {
        self.ids.is_live(body)
    }

    /// The shape that a body was given, at its current pose.
    pub fn shape(&self, body: BodyId) -> Result<Shape<'_>> {
        Ok(self.bodies.shape(self.ids.slot("body", body)?))
    }

    /// Gives a body another shape, and that shape's pose.
    pub fn set_shape(&mut self, body: BodyId, shape: &Shape<'_>) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        let prepared = PreparedBody::new("shape", shape)?;
        if let Some(prepared) = self.store_if_edited(slot, shape, prepared) {
            let filter = self.bodies.own_filter(&self.index, slot);
            self.while_hidden(slot, |world| {
                world.bodies.store(slot, prepared);
                world.bodies.set_filter(&mut world.index, slot, filter);
            });
        }
        Ok(())
    }

    /// A body's layers. If it was given none, that reads as bit 0.
    pub fn layers(&self, body: BodyId) -> Result<Layers> {
        Ok(self.layers_of(self.ids.slot("body", body)?))
    }

    pub(super) fn layers_of(&self, slot: u32) -> Layers {
        let filter = self.bodies.own_filter(&self.index, slot);
        Layers { layers: filter.layers, ignore: !filter.accepts }
    }

    /// Changes which bodies a body pairs with.
    pub fn set_layers(&mut self, body: BodyId, layers: Layers) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        if self.bodies.own_filter(&self.index, slot) != layers.into() {
            self.while_hidden(slot, |world| {
                world.bodies.set_filter(&mut world.index, slot, layers.into())
            });
        }
        Ok(())
    }

    /// A body's group, or 0 if it has none.
    pub fn group(&self, body: BodyId) -> Result<u64> {
        Ok(self.index.group(self.ids.slot("body", body)?))
    }

    /// Puts a body in a group, or with 0 in none. Two bodies of one group never pair, and do not meet
    /// in [`World::query_body`] or [`World::move_body`]. A group is any number, such as an entity's.
    pub fn set_group(&mut self, body: BodyId, group: u64) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        if self.index.group(slot) != group {
            self.while_hidden(slot, |world| world.index.set_group(slot, group));
        }
        Ok(())
    }

    /// A body's user value.
    pub fn user(&self, body: BodyId) -> Result<u64> {
        Ok(self.ids.label(self.ids.slot("body", body)?).user)
    }

    /// Changes the value that results give for a body.
    pub fn set_user(&mut self, body: BodyId, user: u64) -> Result<()> {
        self.ids.set_user(self.ids.slot("body", body)?, user);
        self.events.note_new_user();
        Ok(())
    }

    /// Whether pairs and queries see a body.
    pub fn is_enabled(&self, body: BodyId) -> Result<bool> {
        Ok(self.index.contains(self.ids.slot("body", body)?))
    }

    /// Shows a body to pairs and queries, or hides it. A hidden body can still be changed.
    pub fn set_enabled(&mut self, body: BodyId, enabled: bool) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        if !enabled {
            self.hide(slot);
        } else if !self.index.contains(slot) {
            self.show(slot);
            if self.flags_of(slot).fast {
                self.events.sweeps.start(slot, &self.bodies);
            }
        }
        Ok(())
    }

    fn while_hidden(&mut self, slot: u32, change: impl FnOnce(&mut Self)) {
        let shown = self.hide(slot);
        change(self);
        if shown {
            self.show(slot);
        }
    }
}
