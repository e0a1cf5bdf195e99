//! Creating and destroying bodies.

use crate::error::Result;
#[cfg(test)]
use crate::error::injected_panic::PanicSite;
use crate::shape::Shape;
use crate::world::World;
use crate::world::bodies::PreparedBody;
use crate::world::bodies::ids::BodyId;
use crate::world::options::{BodyFlags, BodyOptions};

impl World {
    /// Adds a body with this shape, at the shape's pose. It keeps the shape's geometry alive.
    pub fn create_body(&mut self, shape: &Shape<'_>, options: BodyOptions) -> Result<BodyId> {
        let prepared = PreparedBody::new("shape", shape)?;
        self.make_room("shape", 1)?;
        self.make_room_for(options.flags)?;
        let body = self.ids.issue(options.user);
        self.bodies.store(body.slot(), prepared);
        self.activate(body.slot(), options);
        Ok(body)
    }

    /// Removes a body.
    pub fn destroy_body(&mut self, body: BodyId) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        self.ids.toggle(slot);
        self.remove_body(slot);
        Ok(())
    }

    /// Destroys every body, and keeps the memory.
    ///
    /// This also mends a poisoned world. Old ids stay refused, but the world then frees its memory and
    /// forgets its events, so the pairs that had begun get no end.
    pub fn clear(&mut self) {
        if self.poison.is_set() {
            return self.clear_poisoned();
        }
        // From the top, so that new bodies fill the lowest slots first.
        for slot in (0..self.ids.end_of_live() as u32).rev() {
            if self.ids.live_in(slot).is_some() {
                self.ids.toggle(slot);
                self.remove_body(slot);
            }
        }
    }

    /// Replaces every part but the ids, whose generations keep old ids refused. Allocates nothing.
    #[cold]
    fn clear_poisoned(&mut self) {
        let poisoned = std::mem::replace(self, self.empty_twin());
        self.ids = poisoned.ids;
        self.ids.release_all();
    }

    /// Creates `count` bodies or none. `options` must give the same answer when asked again.
    #[cfg(feature = "capi")]
    #[inline]
    pub(crate) fn create_bodies(
        &mut self,
        count: usize,
        prepare: impl Fn(usize) -> Result<PreparedBody>,
        options: impl Fn(usize) -> Result<BodyOptions>,
        mut created: impl FnMut(usize, BodyId),
    ) -> Result<()> {
        self.make_room("count", count)?;
        // Each shape is read once, because another thread may destroy its geometry at any time.
        // Until all are checked, it is stored in the dead slot that its body will get.
        for (item, slot) in (0..count).zip(self.ids.upcoming()) {
            let checked = options(item).and_then(|options| match options.flags.fast {
                true => self.events.sweeps.reserve(self.capacity),
                false => Ok(()),
            });
            match checked.and_then(|()| prepare(item)) {
                Ok(prepared) => self.bodies.store(slot, prepared),
                Err(error) => {
                    self.ids.upcoming().take(item).for_each(|slot| self.bodies.vacate(slot));
                    return Err(error);
                }
            }
        }
        for item in 0..count {
            let options = options(item).unwrap_or_default();
            let body = self.ids.issue(options.user);
            self.activate(body.slot(), options);
            created(item, body);
        }
        Ok(())
    }

    /// Destroys `count` bodies or none. `body` must give the same answer when asked again.
    #[cfg(feature = "capi")]
    #[inline]
    pub(crate) fn destroy_bodies(
        &mut self,
        count: usize,
        body: impl Fn(usize) -> BodyId,
    ) -> Result<()> {
        // Each id goes stale as it is checked, so that a repeated one is caught.
        for item in 0..count {
            match self.ids.slot(format_args!("bodies[{item}]"), body(item)) {
                Ok(slot) => self.ids.toggle(slot),
                Err(error) => {
                    (0..item).for_each(|earlier| self.ids.toggle(body(earlier).slot()));
                    return Err(error);
                }
            }
        }
        (0..count).for_each(|item| self.remove_body(body(item).slot()));
        Ok(())
    }

    /// Completes a new body whose shape is stored.
    #[inline]
    pub(super) fn activate(&mut self, slot: u32, options: BodyOptions) {
        self.bodies.set_filter(&mut self.index, slot, options.layers.into());
        self.index.set_group(slot, options.group);
        self.store_flags(slot, options.flags);
        #[cfg(test)]
        PanicSite::Create.panic_if_armed();
        if !options.disabled {
            self.show(slot);
        }
    }

    /// Removes a body whose id has gone stale.
    #[inline]
    fn remove_body(&mut self, slot: u32) {
        self.hide(slot);
        #[cfg(test)]
        PanicSite::Destroy.panic_if_armed();
        self.store_flags(slot, BodyFlags::default());
        self.bodies.vacate(slot);
        self.ids.release(slot);
    }

    /// Enters a hidden body into the index.
    #[inline]
    pub(in crate::world) fn show(&mut self, slot: u32) {
        let state = self.bodies.state_mut(slot);
        state.changed_in = self.pairs.note_change();
        self.index.insert(slot, state.bounds());
    }

    /// Takes a body out of the index, and says whether it was there.
    #[inline]
    pub(in crate::world) fn hide(&mut self, slot: u32) -> bool {
        let shown = self.index.contains(slot);
        if shown {
            self.index.remove(slot);
            self.pairs.note_change();
        }
        shown
    }
}
