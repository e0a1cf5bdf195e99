//! Events: the difference between two lists of pairs, taken in pieces of any size.

use std::collections::{BTreeSet, VecDeque};

use graze2d::ffi::*;

use super::Steps;
use crate::model::{World, slot};
use crate::oracle::is_unit;
use crate::session::Driver;

pub const STEPS: Steps = &[(8, take)];

#[derive(Clone, Default)]
pub struct Ledger {
    /// The pairs at the last call.
    seen: Vec<graze_pair>,
    /// The events that must come. What fast bodies passed through comes between them, and sweeps
    /// change the order of begins.
    waiting: VecDeque<graze_event>,
    /// Whether a fast body may have added to what is waiting.
    swept: bool,
    /// The pairs whose begin has been taken, and whose end has not.
    open: BTreeSet<[graze_body; 2]>,
}

fn ids(pairs: &[graze_pair]) -> BTreeSet<[graze_body; 2]> {
    pairs.iter().map(|pair| [pair.a, pair.b]).collect()
}

/// What has happened between the last call and the pairs that are `now`.
fn news(world: &World, now: &[graze_pair]) -> Vec<graze_event> {
    let (before, mut events) = (&world.ledger.seen, Vec::new());
    for (kind, pairs, rest) in
        [(GRAZE_EVENT_END, &before[..], now), (GRAZE_EVENT_BEGIN, now, before)]
    {
        let (rest, user) = (ids(rest), |id, last| world.get(id).map_or(last, |it| it.options.user));
        for &graze_pair { a, b, user_a, user_b, .. } in pairs {
            if !rest.contains(&[a, b]) {
                let (user_a, user_b) = (user(a, user_a), user(b, user_b));
                events.push(graze_event { a, b, user_a, user_b, kind, fraction: 1.0 });
            }
        }
    }
    events.sort_by_key(|event| (event.kind == GRAZE_EVENT_BEGIN, [event.a, event.b].map(slot)));
    events
}

/// Notes that the library has queued what happened since the last call.
pub fn queue(world: &mut World) {
    let now = world.pairs();
    let news = news(world, &now);
    world.ledger.swept |= world.bodies().iter().any(|body| body.has(GRAZE_BODY_FAST));
    world.ledger.seen = now;
    world.ledger.waiting.extend(news);
}

pub fn take(d: &mut Driver) -> Option<()> {
    let now = d.world.pairs();
    let expected = d.world.ledger.waiting.len() + news(&d.world, &now).len();
    let listed = list!(d, expected, graze_world_events(d.world_id()))?;
    queue(&mut d.world);
    let Ledger { seen, waiting, swept, open } = &mut d.world.ledger;
    assert!(listed.total == waiting.len() || *swept && listed.total > waiting.len());
    for &event in &listed.items {
        let is_paired = match event.kind {
            GRAZE_EVENT_BEGIN => open.insert([event.a, event.b]),
            _ => open.remove(&[event.a, event.b]),
        };
        assert!(is_paired, "{event:?} came twice, or an end came first");
        assert!(event.fraction == 1.0 || *swept && (0.0..1.0).contains(&event.fraction));
        // Only a begin that a sweep found may overtake others, and never one of its own pair.
        let reach = if event.fraction < 1.0 { waiting.len() } else { 1 };
        let is_same_pair = |due: &graze_event| [due.a, due.b] == [event.a, event.b];
        let due = (waiting.iter().take(reach).position(is_same_pair))
            .filter(|&place| waiting[place] == graze_event { fraction: 1.0, ..event })
            .and_then(|place| waiting.remove(place));
        assert!(due.is_some() || *swept, "{event:?} is not {:?}", waiting.front());
    }
    if listed.items.len() == listed.total {
        assert_eq!((waiting.front(), &*open), (None, &ids(seen)));
        *swept = false;
    }
    listed.items.iter().take(4).for_each(|&event| _ = hit(d, event));
    Some(())
}

fn hit(d: &mut Driver, event: graze_event) -> Option<()> {
    let target = if d.rng.bool() { event.a } else { event.b };
    if !d.world.has(event.a) || !d.world.has(event.b) {
        d.must_refuse(GRAZE_ERROR_HANDLE);
    } else if event.kind == GRAZE_EVENT_END {
        d.must_refuse(GRAZE_ERROR_ARGUMENT);
    }
    let hit = ask!(d, graze_world_event_hit(d.world_id(), d.input(event), d.body_id(target)))?;
    if hit.flags != 0 {
        assert_eq!((hit.flags, hit.body, hit.fraction), (GRAZE_HIT, target, event.fraction));
        assert!(is_unit(hit.normal), "{hit:?}");
    }
    Some(())
}
