//! The pairs that began and ended.

use super::ids::{graze_body, graze_world};
use super::status::graze_status;
use super::support::memory::ListOut;
use super::support::world_guard::change;
use crate::world::{Event, EventKind};

/// An event kind: two bodies have become a pair.
pub const GRAZE_EVENT_BEGIN: u32 = 1;
/// An event kind: two bodies are a pair no more. Either may have been destroyed.
pub const GRAZE_EVENT_END: u32 = 2;

/// A pair that began or ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_event {
    /// One body: the same one in a begin and in its end.
    pub a: graze_body,
    /// The other.
    pub b: graze_body,
    /// The user value of `a`; if it has been destroyed, as the previous call saw it.
    pub user_a: u64,
    /// Likewise for `b`.
    pub user_b: u64,
    /// GRAZE_EVENT_BEGIN or GRAZE_EVENT_END.
    pub kind: u32,
    /// For a begin that the sweep of a GRAZE_BODY_FAST body found, the share of its motion before it, so
    /// the least is what a bullet struck first. Otherwise 1.
    pub fraction: f32,
}

impl From<Event> for graze_event {
    #[inline]
    fn from(Event { kind, a, b, user_a, user_b, fraction }: Event) -> Self {
        let kind = if kind == EventKind::Begin { GRAZE_EVENT_BEGIN } else { GRAZE_EVENT_END };
        Self { a: a.to_bits(), b: b.to_bits(), user_a, user_b, kind, fraction }
    }
}

/// Takes the pairs, as graze_world_pairs defines them, that began and ended since the last call.
///
/// Every begin gets exactly one end, also when a body is destroyed, disabled or changes layers. A new
/// shape that still meets its partner ends nothing. What began and ended between two calls is not seen,
/// except that a pair which a GRAZE_BODY_FAST body passed through gets a begin and an end at once.
///
/// `total` is the number of events that were waiting. Those that do not fit keep waiting, in order, and
/// the status is GRAZE_TRUNCATED: call again. Null with capacity 0 counts and takes none. You may change
/// the world while you go through the list, but a later event may then name a body that is gone. Needs
/// the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_events(
    world: graze_world,
    events: *mut graze_event,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    change(world, |world| {
        let mut list = ListOut::new("events", events, capacity, total)?;
        let waiting = world.waiting_events()?;
        list.extend(waiting.iter().copied());
        let status = list.finish()?;
        waiting.drain(..waiting.len().min(capacity as usize));
        Ok(status)
    })
}
