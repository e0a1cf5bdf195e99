//! Finds the begins and the ends, by a merge of three sorted lists of pairs.

use super::crossings::slots_of;
use super::event::{Event, EventKind};
use super::sweep::SweepHit;
use crate::broad::{SlotPair, make_room};
use crate::error::{Result, sum_heap_bytes};
use crate::math::array::Mapped;
use crate::world::bodies::ids::{Ids, Label};

/// The events of one call, in the three parts in which they are queued.
#[derive(Debug, Default)]
pub(super) struct EventParts {
    /// The ends of earlier pairs.
    pub ends: Vec<Event>,
    pub begins: Vec<Event>,
    /// The ends of pairs that were only passed through.
    pub passed: Vec<Event>,
    /// Scratch for sorting the begins: their keys, and as much room again.
    pub order: Vec<u64>,
}

sum_heap_bytes!(EventParts: ends, begins, passed, order);

/// Appends an event to a part.
fn note(part: &mut Vec<Event>, kind: EventKind, [a, b]: [Label; 2], fraction: f32) -> Result<()> {
    make_room(part, part.len() + 1)?;
    part.push(Event { kind, a: a.id, b: b.id, user_a: a.user, user_b: b.user, fraction });
    Ok(())
}

/// Goes through three lists in slot order: the pairs that were, that are, and that sweeps found.
/// Adds the events to `parts`, and the pairs that are now open to `next`, which has room.
pub(super) fn compare(
    ids: &Ids,
    mut open: &[[Label; 2]],
    mut hits: &[SlotPair],
    mut crossings: &[SweepHit],
    next: &mut Vec<[Label; 2]>,
    parts: &mut EventParts,
) -> Result<()> {
    loop {
        let heads = [
            open.first().map(slots_of),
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
