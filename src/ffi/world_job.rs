//! Pairs, contacts and events in parts that the host runs on its own threads.

use super::filter::{graze_filter, read_filter};
use super::ids::graze_world;
use super::status::{GRAZE_OK, graze_status};
use super::support::memory::Out;
use super::support::world_guard::{change, query};

/// Cuts the work behind graze_world_pairs into a job that you run on your own threads. A job has a few
/// stages. This call plans the next one, and gives the number of its parts, which is at most `threads`.
/// Run each part with graze_world_run_part, wait for them all, and plan again until there are none.
/// graze_world_pairs then only copies, and gives the same bits as it does without a job.
///
/// `threads` is the number of threads that you can spare, at least 1. Parts that you have not run, or
/// that failed, are run by the next plan. After a change to the world, a call for another kind of list,
/// or a plan that ran out of memory, the job starts anew, so you may drop it at any time. Needs the
/// world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_plan_pairs(
    world: graze_world,
    threads: u32,
    parts: *mut u32,
) -> graze_status {
    change(world, |world| Out::new("parts", parts)?.set(world.plan_pairs(threads as usize)? as u32))
}

/// Plans as graze_world_plan_pairs does, for graze_world_contacts_filtered with this margin and filter. With a
/// null filter it serves graze_world_contacts. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_plan_contacts(
    world: graze_world,
    margin: f32,
    filter: *const graze_filter,
    threads: u32,
    parts: *mut u32,
) -> graze_status {
    change(world, |world| {
        let out = Out::new("parts", parts)?;
        out.set(world.plan_contacts(margin, read_filter(filter)?, threads as usize)? as u32)
    })
}

/// Plans as graze_world_plan_pairs does, for graze_world_events, and finds the pairs too. When it gives
/// 0 parts, the world is as after a call of graze_world_events that only counts: the events are
/// waiting, and the next sweeps of fast bodies have begun. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_plan_events(
    world: graze_world,
    threads: u32,
    parts: *mut u32,
) -> graze_status {
    change(world, |world| {
        Out::new("parts", parts)?.set(world.plan_events(threads as usize)? as u32)
    })
}

/// Runs one of the parts that the latest plan has counted, which are numbered from 0. Parts may run on
/// any threads, in any order, and one after another or at once: none waits for another. It is an error
/// if the world has changed since the plan. This is a query, but it allocates while the world's lists
/// are still growing.
#[unsafe(no_mangle)]
pub extern "C" fn graze_world_run_part(world: graze_world, part: u32) -> graze_status {
    query(world, |world| world.run_part(part as usize).map(|()| GRAZE_OK))
}
