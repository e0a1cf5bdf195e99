//! The pairs that began and ended.

use super::cast::graze_hit;
use super::ids::{graze_body, graze_world};
use super::status::graze_status;
use super::support::memory::{ListOut, Out, read};
use super::support::world_guard::{change, query};
use super::world_cast::hit_or_miss;
use crate::error::error;
use crate::math::array::Mapped;
use crate::world::{BodyId, Event, EventKind};

/// An event kind: two bodies have become a pair.
pub const GRAZE_EVENT_BEGIN: u32 = 1;
/// An event kind: two bodies are no longer a pair. Either may have been destroyed.
pub const GRAZE_EVENT_END: u32 = 2;

/// A pair that began or ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_event {
    /// One body. A begin and its end have the two bodies in the same order.
    pub a: graze_body,
    /// The other.
    pub b: graze_body,
    /// The user value of `a`. If `a` has been destroyed, it is the value that the previous call for events saw.
    pub user_a: u64,
    /// Likewise for `b`.
    pub user_b: u64,
    /// GRAZE_EVENT_BEGIN or GRAZE_EVENT_END.
    pub kind: u32,
    /// For a begin that the sweep of a GRAZE_BODY_FAST body found, the share of its motion before the
    /// touch. So the begin with the least fraction is what a bullet struck first. For any other event
    /// it is 1.
    pub fraction: f32,
}

impl From<Event> for graze_event {
    #[inline]
    fn from(Event { kind, a, b, user_a, user_b, fraction }: Event) -> Self {
        let kind = if kind == EventKind::Begin { GRAZE_EVENT_BEGIN } else { GRAZE_EVENT_END };
        Self { a: a.to_bits(), b: b.to_bits(), user_a, user_b, kind, fraction }
    }
}

/// Lists the pairs, as graze_world_pairs defines them, that have begun or ended since the last call,
/// and takes those events out of the world. Use it for triggers and sensors.
///
/// Every begin gets exactly one end, also when a body is destroyed, disabled or changes layers or
/// group. Giving a body a new shape does not end a pair that still meets. A pair that both began and
/// ended between two calls is not seen, except that a pair which a GRAZE_BODY_FAST body passed through
/// gets a begin and an end at once.
///
/// The ends of earlier pairs come first, then the begins by rising fraction, and last the ends of the
/// pairs that were only passed through.
///
/// `total` is the number of events that were waiting. Those that do not fit keep waiting, in order, and
/// the status is GRAZE_TRUNCATED: call again. Null with capacity 0 counts and takes none. You may
/// change the world while you go through the list, but a later event may then name a body that is gone.
/// Needs the world alone.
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

/// Gives where the two bodies of a GRAZE_EVENT_BEGIN met. `target` is either of them, and the hit has a
/// point of its surface, the normal out of it, and its part. Both bodies must still be alive.
///
/// For a begin that the sweep of a GRAZE_BODY_FAST body found, this is the place of the first touch,
/// even if the bodies have moved since. The world forgets it at the next call of graze_world_events
/// that finds no older events waiting. For any other begin it is the deepest contact, or the nearest
/// place, of the bodies as they stand now. It is a miss only if a shape has no points, and never has
/// GRAZE_HIT_STARTED_INSIDE. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_event_hit(
    world: graze_world,
    event: *const graze_event,
    target: graze_body,
    out: *mut graze_hit,
) -> graze_status {
    query(world, |world| {
        let out = Out::new("out", out)?;
        let graze_event { a, b, user_a, user_b, kind, fraction } = read("event", event)?;
        let kind = match kind {
            GRAZE_EVENT_BEGIN => EventKind::Begin,
            GRAZE_EVENT_END => EventKind::End,
            _ => {
                return Err(error!(
                    Argument,
                    "event.kind is {kind}, which is no GRAZE_EVENT_ kind"
                ));
            }
        };
        let [a, b, target] = [a, b, target].mapped(BodyId::from_bits);
        out.set(hit_or_miss(
            world.event_hit(&Event { kind, a, b, user_a, user_b, fraction }, target)?,
        ))
    })
}
