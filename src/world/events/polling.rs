//! The calls by which a caller takes a world's events.

use std::collections::VecDeque;

use super::Event;
use crate::error::Result;
use crate::world::World;

impl World {
    /// Makes `events` the pairs that began and ended since the last call.
    ///
    /// Every begin gets exactly one end, also when a body is destroyed, disabled or changes layers or
    /// group. A pair that a [fast](crate::BodyFlags::fast) body only passed through gets both at once.
    ///
    /// The ends of earlier pairs come first, then the begins by rising fraction, and last the ends of
    /// the pairs that were only passed through.
    ///
    /// ```
    /// use graze2d::{BodyOptions, EventKind, Shape, World};
    ///
    /// let (mut world, mut events) = (World::new()?, Vec::new());
    /// world.create_body(&Shape::circle([0.0, 0.0], 9.0), BodyOptions::with_user(1))?;
    /// let coin = world.create_body(&Shape::circle([5.0, 0.0], 1.0), BodyOptions::with_user(2))?;
    /// world.events(&mut events)?;
    /// assert_eq!((events[0].kind, events[0].user_b), (EventKind::Begin, 2));
    ///
    /// world.destroy_body(coin)?;
    /// world.events(&mut events)?;
    /// assert_eq!((events[0].kind, events[0].user_b), (EventKind::End, 2));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn events(&mut self, events: &mut Vec<Event>) -> Result<()> {
        let waiting = self.waiting_events()?;
        events.try_reserve(waiting.len().saturating_sub(events.len()))?;
        events.clear();
        events.extend(waiting.drain(..));
        Ok(())
    }

    /// Queues what has happened since the last call. The caller takes events from the front.
    pub(crate) fn waiting_events(&mut self) -> Result<&mut VecDeque<Event>> {
        let Self { ids, bodies, index, pairs, events, poison, .. } = self;
        poison.guard("world", || events.update(ids, bodies, index, pairs, None))
    }
}
