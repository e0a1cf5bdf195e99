//! The pairs that began and ended: the difference between two lists of pairs, and the sweeps.

pub(super) mod fast_bodies;

use std::collections::VecDeque;

use self::fast_bodies::{FastBodies, SweepHit};
use super::World;
use super::bodies::ids::{BodyId, Ids, Label};
use crate::broad::{CopyPass, SlotPair, make_room};
use crate::error::Result;

/// Whether a pair began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The bodies have become a pair.
    Begin,
    /// They are a pair no more. Either may have been destroyed.
    End,
}

/// A pair that began or ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Whether it began or ended.
    pub kind: EventKind,
    /// One body: the same one in a begin and in its end.
    pub a: BodyId,
    /// The other.
    pub b: BodyId,
    /// The user value of `a`; if it has been destroyed, as the previous call saw it.
    pub user_a: u64,
    /// Likewise for `b`.
    pub user_b: u64,
    /// For a begin that the sweep of a fast body found, the share of its motion before it. Else 1.
    pub fraction: f32,
}

#[derive(Debug, Default)]
pub(super) struct Events {
    /// The pairs that have begun and not ended, in slot order.
    open: Vec<[Label; 2]>,
    /// Scratch for the next `open`.
    next: Vec<[Label; 2]>,
    /// Events that the caller has yet to take.
    waiting: VecDeque<Event>,
    /// The revision of the pairs that `open` reflects.
    revision: u64,
    pub sweeps: FastBodies,
}

impl World {
    /// Makes `events` the pairs that began and ended since the last call.
    ///
    /// Every begin gets exactly one end, also when a body is destroyed, disabled or changes layers.
    /// A pair that a [fast](super::BodyFlags::fast) body only passed through gets both at once.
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
        let Events { open, next, waiting, revision, sweeps } = &mut self.events;
        self.pairs.current(&mut self.bodies, &mut self.index)?;
        // A caller who takes a long list in pieces does not pay for a comparison each time.
        if waiting.is_empty() || *revision != self.pairs.revision() {
            let hits = self.pairs.current(&mut self.bodies, &mut self.index)?;
            let crossings = sweeps.crossings(&self.bodies, &self.index)?;
            next.clear();
            make_room(next, hits.len())?;
            let length = waiting.len();
            compare(&self.ids, open, hits, crossings, next, waiting)
                .inspect_err(|_| waiting.truncate(length))?;
            std::mem::swap(open, next);
            sweeps.restart_all(&self.bodies);
            *revision = self.pairs.revision();
        }
        Ok(waiting)
    }
}

/// Goes through three lists in slot order: the pairs that were, that are, and that sweeps found.
/// Queues the events, and adds the pairs that are now open to `next`, which has room.
fn compare(
    ids: &Ids,
    mut open: &[[Label; 2]],
    mut hits: &[SlotPair],
    mut crossings: &[SweepHit],
    next: &mut Vec<[Label; 2]>,
    waiting: &mut VecDeque<Event>,
) -> Result<()> {
    let mut queue = |kind, [a, b]: [Label; 2], fraction| -> Result<()> {
        waiting.try_reserve(1)?;
        waiting.push_back(Event {
            kind,
            a: a.id,
            b: b.id,
            user_a: a.user,
            user_b: b.user,
            fraction,
        });
        Ok(())
    };
    loop {
        let heads = [
            open.first().map(|[a, b]| SlotPair::new(a.id.slot(), b.id.slot())),
            hits.first().map(|hit| hit.with_note(0)),
            crossings.first().map(|crossing| crossing.pair),
        ];
        let Some(pair) = heads.into_iter().flatten().min() else { return Ok(()) };
        let [was, is, crossed] = heads.map(|head| head == Some(pair));
        let before = was.then(|| open.split_off_first()).flatten();
        let crossing = crossed.then(|| crossings.split_off_first()).flatten();
        hits = &hits[usize::from(is)..];

        // The slots may have gone to other bodies.
        let now = pair.slots().map(|slot| ids.label(slot));
        let same_bodies = before.is_some_and(|[a, b]| a.id == now[0].id && b.id == now[1].id);
        if let Some(before) = before.filter(|_| !(is && same_bodies)) {
            let latest = |side: usize| {
                if before[side].id == now[side].id { now[side] } else { before[side] }
            };
            queue(EventKind::End, [latest(0), latest(1)], 1.0)?;
        }
        if !same_bodies && (is || crossed) {
            queue(EventKind::Begin, now, crossing.map_or(1.0, |crossing| crossing.fraction))?;
            if !is {
                queue(EventKind::End, now, 1.0)?;
            }
        }
        if is {
            next.push(now);
        }
    }
}

impl Events {
    /// Makes the next call compare even if no pair has changed, since `open` holds user values.
    pub fn note_new_user(&mut self) {
        self.revision = u64::MAX;
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { open, next, waiting, revision, sweeps } = source;
        match pass {
            CopyPass::Reserve => self
                .waiting
                .try_reserve_exact(waiting.capacity().saturating_sub(self.waiting.len()))?,
            CopyPass::Copy => self.waiting.clone_from(waiting),
        }
        pass.value(&mut self.revision, revision);
        pass.list(&mut self.open, open)?;
        pass.room(&mut self.next, next)?;
        self.sweeps.copy_from(sweeps, pass)
    }
}
