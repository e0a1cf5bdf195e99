//! Saving a world as bytes, and loading it. `docs/saving.md` describes the format, which every later
//! version must go on reading.
//!
//! No result depends on a tree or a cache, so only state is stored, and the rest is built anew.

mod body;
mod frame;
mod geometries;

use self::body::{read_body, write_body};
use self::geometries::write_geometries;
use super::bodies::ids::{Ids, Label, MAX_SLOTS};
use super::bodies::tag::Tag;
use super::{World, WorldOptions};
use crate::error::{ErrorKind, Result, error};
use crate::math::encoding::{Decoder, require};
use crate::shape::Geometry;

impl World {
    /// The world as bytes, which [`World::load`] takes in this or any later version, on any platform.
    ///
    /// Within a version, equal states give equal bytes. Geometry of equal content is stored once. The
    /// methods of the world and of its polygons change no result, and are not stored.
    ///
    /// ```
    /// use graze2d::{BodyOptions, Shape, World};
    ///
    /// let mut world = World::new()?;
    /// let ball = world.create_body(&Shape::circle([0.0, 0.0], 1.0), BodyOptions::with_user(7))?;
    /// let bytes = world.save()?;
    /// assert_eq!(World::load(&bytes)?.user(ball)?, 7);
    /// assert!(World::load(&bytes[..bytes.len() - 1]).is_err());
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn save(&self) -> Result<Vec<u8>> {
        self.poison.check("world")?;
        let mut out = frame::begin();
        out.u32(self.ids.tag());
        out.flags(&[self.pairs.skips_touching()]);
        let mut numbers = write_geometries(self, &mut out)?.into_iter();
        let slots = self.ids.labels().len();
        out.count(slots);
        out.count(slots - self.body_count());
        self.ids.dead().for_each(|id| out.u64(id.to_bits()));
        for body in self.bodies() {
            write_body(&self.record_of(body), &mut numbers, &mut out);
        }
        self.events.write(&self.ids, &mut out)?;
        frame::finish(out)
    }

    /// The world that [`World::save`] made `bytes` of. It is as a clone of that would be, with the same
    /// ids and events, but has its own copy of the geometry.
    ///
    /// Bytes that are cut short, damaged or from a newer version are refused.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::read(&mut frame::open(bytes)?).map_err(|fault| match fault.kind() {
            ErrorKind::Memory => fault,
            _ => error!(Argument, "bytes are malformed: {fault}"),
        })
    }

    fn read(input: &mut Decoder<'_>) -> Result<Self> {
        let (tag, [skip_touching]) = (Tag::loaded(input.u32()?)?, input.flags()?);
        let mut world = Self::empty(Ids::new(tag), skip_touching, WorldOptions::default().method);
        let geometries = input.list(6, MAX_SLOTS, Geometry::read)?;

        let slots = input.count(8, MAX_SLOTS)?;
        world.ids.open_slots(slots)?;
        let dead = input.list(8, slots, |input| world.ids.read(input))?;
        // The slot that is freed last is used first.
        for &id in dead.iter().rev() {
            world.ids.claim(Label { id, user: 0 })?;
            world.ids.toggle(id.slot());
            world.ids.release(id.slot());
        }
        let room = world.ids.end_of_unclaimed();
        world.grow("slots", room, room)?;
        for _ in dead.len()..slots {
            let record = read_body(&world.ids, &geometries, input)?;
            world.ids.claim(Label { id: record.id, user: record.options.user })?;
            world.store_record(&record)?;
        }
        world.events.read(&world.ids, input)?;
        require(input.0.is_empty(), "they go on after the last entry").map(|()| world)
    }
}
