//! All that a world knows of one body, apart from caches. Trimming and loading build a world from these.

use glam::Vec2;

use crate::error::Result;
use crate::shape::Shape;
use crate::world::World;
use crate::world::bodies::PreparedBody;
use crate::world::bodies::ids::BodyId;
use crate::world::options::BodyOptions;

pub(in crate::world) struct BodyRecord<'g> {
    pub id: BodyId,
    pub shape: Shape<'g>,
    pub options: BodyOptions,
    pub teleports: u32,
    /// The position and angle from which the next sweep starts, if the body is fast and enabled.
    pub sweep_start: Option<(Vec2, f32)>,
}

impl World {
    /// The record of a live body.
    pub(in crate::world) fn record_of(&self, id: BodyId) -> BodyRecord<'_> {
        let slot = id.slot();
        let (flags, disabled) = (self.flags_of(slot), !self.index.contains(slot));
        let options = BodyOptions {
            user: self.ids.label(slot).user,
            layers: self.layers_of(slot),
            disabled,
            flags,
            group: self.index.group(slot),
        };
        BodyRecord {
            id,
            shape: self.bodies.shape(slot),
            options,
            teleports: self.bodies.teleports.get(slot),
            sweep_start: (flags.fast && !disabled).then(|| self.events.sweeps.start_of(slot)),
        }
    }

    /// Fills an empty slot, for which there is room. The ids are the caller's to set.
    #[inline(never)]
    pub(in crate::world) fn store_record(&mut self, record: &BodyRecord<'_>) -> Result<()> {
        let slot = record.id.slot();
        self.make_room_for(record.options.flags)?;
        self.bodies.store(slot, PreparedBody::new("shape", &record.shape)?);
        self.activate(slot, record.options);
        self.bodies.teleports.set(slot, record.teleports);
        if let Some(start) = record.sweep_start {
            self.events.sweeps.start_from(slot, start);
        }
        Ok(())
    }
}
