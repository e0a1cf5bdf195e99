//! What an engine asks for: its allocator, sizes, jobs and a moving origin.

use std::ptr::null_mut;

use graze2d::Vec2;
use graze2d::ffi::*;

use super::{Steps, events, near, worlds};
use crate::session::Driver;
use crate::support::c_api::output;
use crate::support::generate::pick;
use crate::values::LIMIT;

pub const STEPS: Steps = &[(1, allocator), (1, sizes), (1, trim), (1, list), (1, shift), (4, job)];

fn allocator(d: &mut Driver) -> Option<()> {
    extern "C" fn allocate<T>(_: *mut T, _: usize, _: usize) -> *mut T {
        null_mut()
    }
    extern "C" fn release<T>(_: *mut T, _: *mut T, _: usize, _: usize) {}
    let given = d.rng.u32(..4);
    d.must_refuse(if given == 3 { GRAZE_ERROR_BUSY } else { GRAZE_ERROR_ARGUMENT });
    let allocate: graze_allocate_function = (given & 1 != 0).then_some(allocate);
    let release: graze_free_function = (given & 2 != 0).then_some(release);
    call!(d, graze_allocator_set(allocate, release, null_mut())).map(drop)
}

fn sizes(d: &mut Driver) -> Option<()> {
    let bytes = ask!(d, graze_world_count_bytes(d.world_id()))?;
    assert!(bytes > 100 * d.world.bodies().len() as u64);
    let id = d.rng.choice(&d.geometries)?.id;
    assert!(ask!(d, graze_geometry_count_bytes(d.handle(id)))? > 100);
    Some(())
}

fn trim(d: &mut Driver) -> Option<()> {
    let world = d.world.id;
    let bytes = || output(|bytes| unsafe { graze_world_count_bytes(world, bytes) }) as isize;
    let uncounted = d.bytes_held - bytes();
    call!(d, graze_world_trim(d.world_id()))?;
    assert_eq!(d.bytes_held - bytes(), uncounted, "the count is not what the allocator saw");
    Some(())
}

fn list(d: &mut Driver) -> Option<()> {
    let want = Vec::from_iter(d.world.bodies().iter().map(|body| body.id));
    list!(d, want.len(), graze_world_list_bodies(d.world_id()))?.assert_begins(&want);
    Some(())
}

/// There and back, so that the world stays where the other steps look.
fn shift(d: &mut Driver) -> Option<()> {
    let there = d.place_in_world();
    for origin in [there, (-Vec2::from(there)).into()] {
        let shifted = |position: graze_vec2| Vec2::from(position) - Vec2::from(origin);
        let ids = Vec::from_iter(d.world.bodies().iter().map(|body| body.id));
        let positions = d.world.bodies().iter().map(|body| shifted(body.given.pose.position));
        let sizes = Vec::from_iter(positions.flat_map(|position| position.abs().to_array()));
        // Trials that flush subnormals hold for inputs of a least size only.
        if sizes.iter().any(|&size| 0.0 < size && size < d.style.tiniest) {
            return None;
        }
        if sizes.iter().any(|&size| size > LIMIT) {
            d.must_refuse(GRAZE_ERROR_ARGUMENT);
        }
        call!(d, graze_world_shift_origin(d.world_id(), d.input(origin)))?;
        for id in ids {
            let position = &mut d.world.change(id).given.pose.position;
            *position = shifted(*position).into();
        }
        let (before, position) = (d.world.mover_state, d.point());
        let state = d.in_out(before);
        call!(d, graze_mover_state_shift_origin(state, d.input(origin), d.input(position)))?;
        d.world.mover_state = d.read(state);
        let want = shifted(before.floor.position).clamp(Vec2::splat(-LIMIT), Vec2::splat(LIMIT));
        assert!(before.floor.body == 0 || d.world.mover_state.floor.position == want.into());
    }
    Some(())
}

/// Runs some or all of a job, and then perhaps the call that it was for. The number of stages depends on
/// the method and on what has failed before, so the twin's transcript does not see these calls.
fn job(d: &mut Driver) -> Option<()> {
    let (goal, margin, filter) = (d.rng.u32(..3), d.perhaps(Driver::length), d.filter());
    // When events are queued matters, so their jobs run to the end.
    let stages = if goal < 2 && d.one_in(4) { d.rng.u32(1..3) } else { u32::MAX };
    let (rng, transcript) = (d.rng.fork(), std::mem::take(&mut d.transcript));
    let rng = std::mem::replace(&mut d.rng, rng);
    let conditions = d.conditions;
    for stage in 0..stages {
        // A plan that runs out of memory starts the job anew, so a starved one might never end.
        d.conditions.starved &= stage < 8;
        let parts = std::iter::repeat_with(|| plan(d, goal, margin, filter)).flatten().next()?;
        if parts == 0 {
            break;
        }
        for _ in 0..d.rng.u32(..2 * parts + 1) {
            let mut part = d.rng.u32(..parts);
            if d.spoils_argument() {
                part = d.above(parts - 1);
            }
            call!(d, graze_world_run_part(d.world_id(), part));
        }
    }
    (d.rng, d.transcript, d.conditions) = (rng, transcript, conditions);
    match goal {
        0 => d.perhaps(worlds::pairs),
        1 => d.perhaps(|d| near::contacts_with(d, margin, filter)),
        _ => {
            events::queue(&mut d.world);
            d.perhaps(events::take)
        }
    }
}

fn plan(d: &mut Driver, goal: u32, margin: f32, filter: graze_filter) -> Option<u32> {
    let threads = if d.spoils_argument() { 0 } else { pick(&mut d.rng, &[1, 2, 3, 7, u32::MAX]) };
    let parts = match goal {
        0 => ask!(d, graze_world_plan_pairs(d.world_id(), threads)),
        1 => {
            let (margin, filter) = (d.length_value(margin), d.options(filter));
            ask!(d, graze_world_plan_contacts(d.world_id(), margin, filter, threads))
        }
        _ => ask!(d, graze_world_plan_events(d.world_id(), threads)),
    }?;
    assert!(parts <= threads);
    Some(parts)
}
