//! Begin and end events, from a sorted merge of the previous pairs, the current pairs, and the hits that
//! the sweeps of fast bodies found.

mod fast_bodies;
mod hit;
mod polling;
mod stored;
mod sweep;
mod swept_begins;

use std::collections::VecDeque;

use glam::Vec2;

use self::fast_bodies::FastBodies;
pub(super) use self::sweep::SweepHit;
use self::swept_begins::SweptBegins;
use super::bodies::Bodies;
use super::bodies::ids::{BodyId, Ids, Label};
use super::narrow_phase::Pairs;
use crate::broad::{BroadPhase, CopyPass, SlotPair, make_room};
use crate::error::{Result, TryGrow, sum_heap_bytes};
use crate::math::array::Mapped;
use crate::math::sort::Introsort;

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

/// What a world remembers between calls for events.
#[derive(Debug, Default)]
pub(super) struct Events {
    /// The pairs that have begun and not ended, in slot order.
    open: Vec<[Label; 2]>,
    /// Scratch for the next `open`.
    next: Vec<[Label; 2]>,
    /// Scratch for the new events.
    parts: EventParts,
    /// Events that the caller has yet to take.
    waiting: VecDeque<Event>,
    /// The number of ended rounds that `open` reflects.
    revision: u64,
    swept_begins: SweptBegins,
    pub sweeps: FastBodies,
}

sum_heap_bytes!(Events: open, next, parts, waiting, swept_begins, sweeps);

/// The events of one call, in the three parts in which they are queued.
#[derive(Debug, Default)]
struct EventParts {
    /// The ends of earlier pairs.
    ends: Vec<Event>,
    begins: Vec<Event>,
    /// The ends of pairs that were only passed through.
    passed: Vec<Event>,
}

sum_heap_bytes!(EventParts: ends, begins, passed);

/// Appends an event to a part.
fn note(part: &mut Vec<Event>, kind: EventKind, [a, b]: [Label; 2], fraction: f32) -> Result<()> {
    make_room(part, part.len() + 1)?;
    part.push(Event { kind, a: a.id, b: b.id, user_a: a.user, user_b: b.user, fraction });
    Ok(())
}

/// Goes through three lists in slot order: the pairs that were, that are, and that sweeps found.
/// Adds the events to `parts`, and the pairs that are now open to `next`, which has room.
fn compare(
    ids: &Ids,
    mut open: &[[Label; 2]],
    mut hits: &[SlotPair],
    mut crossings: &[SweepHit],
    next: &mut Vec<[Label; 2]>,
    parts: &mut EventParts,
) -> Result<()> {
    loop {
        let heads = [
            open.first().map(|[a, b]| SlotPair::new(a.id.slot(), b.id.slot())),
            hits.first().map(|hit| hit.with_note(0)),
            crossings.first().map(|crossing| crossing.pair),
        ];
        let Some(pair) = heads.into_iter().flatten().min() else { return Ok(()) };
        let [was, is, crossed] = heads.mapped(|head| head == Some(pair));
        let before = was.then(|| open.split_off_first()).flatten();
        let crossing = crossed.then(|| crossings.split_off_first()).flatten();
        hits = &hits[usize::from(is)..];

        // The slots may have gone to other bodies.
        let now = pair.slots().mapped(|slot| ids.label(slot));
        let same_bodies = before.is_some_and(|[a, b]| a.id == now[0].id && b.id == now[1].id);
        if let Some(before) = before.filter(|_| !(is && same_bodies)) {
            let latest = |side: usize| {
                if before[side].id == now[side].id { now[side] } else { before[side] }
            };
            note(&mut parts.ends, EventKind::End, [latest(0), latest(1)], 1.0)?;
        }
        if !same_bodies && (is || crossed) {
            let fraction = crossing.map_or(1.0, |crossing| crossing.fraction);
            note(&mut parts.begins, EventKind::Begin, now, fraction)?;
            if !is {
                note(&mut parts.passed, EventKind::End, now, 1.0)?;
            }
        }
        if is {
            next.push(now);
        }
    }
}

impl Events {
    /// Queues what has happened since the last call, and returns the queue. For `shares`, see
    /// [`FastBodies::crossings`].
    pub fn update(
        &mut self,
        ids: &Ids,
        bodies: &mut Bodies,
        index: &mut BroadPhase,
        pairs: &mut Pairs,
        shares: Option<&mut Vec<SweepHit>>,
    ) -> Result<&mut VecDeque<Event>> {
        let Self { open, next, parts, waiting, revision, swept_begins, sweeps } = self;
        let (round, needs_overlap) = (pairs.end_round(), pairs.skips_touching());
        // A caller who takes a long list in pieces does not pay for a comparison each time.
        if waiting.is_empty() || *revision != round {
            let hits = pairs.current(bodies, index)?;
            let crossings = sweeps.crossings((bodies, index), needs_overlap, shares)?;
            next.clear();
            make_room(next, hits.len())?;
            [&mut parts.ends, &mut parts.begins, &mut parts.passed]
                .into_iter()
                .for_each(Vec::clear);
            compare(ids, open, hits, crossings, next, parts)?;
            let EventParts { ends, begins, passed } = parts;
            waiting.try_reserve(ends.len() + begins.len() + passed.len())?;
            swept_begins.renew(!waiting.is_empty(), ids, crossings)?;
            if !crossings.is_empty() {
                // The bits of floats that are not negative order as the floats do.
                begins.introsort_by_key(|it| (it.fraction.to_bits(), it.a.slot(), it.b.slot()));
            }
            [ends, begins, passed].into_iter().for_each(|part| waiting.extend(&*part));
            std::mem::swap(open, next);
            sweeps.restart_all(bodies);
            *revision = round;
        }
        Ok(waiting)
    }

    /// Makes the next call compare even if no pair has changed, since `open` holds user values.
    pub fn note_new_user(&mut self) {
        self.revision = u64::MAX;
    }

    pub fn shift_origin(&mut self, origin: Vec2) {
        self.sweeps.shift_origin(origin);
        self.swept_begins.shift_origin(origin);
    }

    /// A copy without spare room, and without the fast bodies, for a world that counts rounds anew.
    pub fn trimmed(&self) -> Result<Self> {
        Ok(Self {
            open: Vec::try_collect(self.open.iter().copied())?,
            waiting: Vec::try_collect(self.waiting.iter().copied())?.into(),
            revision: u64::MAX,
            swept_begins: self.swept_begins.trimmed()?,
            ..Self::default()
        })
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { open, next, parts, waiting, revision, swept_begins, sweeps } = source;
        match pass {
            CopyPass::Reserve => self
                .waiting
                .try_reserve_exact(waiting.capacity().saturating_sub(self.waiting.len()))?,
            CopyPass::Copy => self.waiting.clone_from(waiting),
        }
        pass.value(&mut self.revision, revision);
        pass.list(&mut self.open, open)?;
        pass.room(&mut self.next, next)?;
        pass.room(&mut self.parts.ends, &parts.ends)?;
        pass.room(&mut self.parts.begins, &parts.begins)?;
        pass.room(&mut self.parts.passed, &parts.passed)?;
        self.swept_begins.copy_from(swept_begins, pass)?;
        self.sweeps.copy_from(sweeps, pass)
    }
}
