//! Whole worlds: their lives, copies and pairs.

use graze2d::ffi::*;

use super::Steps;
use crate::model::World;
use crate::session::Driver;
use crate::support::generate::pick;

pub const STEPS: Steps = &[
    (1, create),
    (1, clone),
    (2, restore),
    (1, destroy),
    (1, switch),
    (1, clear),
    (1, reserve),
    (3, prepare),
    (3, count),
    (10, pairs),
];

fn keep(d: &mut Driver, world: World) -> Option<()> {
    assert!(!d.dead_handles.contains(&world.id));
    d.others.push(world);
    if d.others.len() > 3 { destroy(d) } else { Some(()) }
}

fn create(d: &mut Driver) -> Option<()> {
    let (tag, method) = (pick(&mut d.rng, &[0, 0, 1, 1, 65_535]), d.method(4));
    let options = graze_world_options { size: 0, flags: d.one_in(4).into(), tag, method };
    // A twin may have another method, so only the tag can decide whether null is tried.
    let is_null = tag == 0 && options.flags == 0 && d.rng.bool();
    let id =
        ask!(d, graze_world_create(if is_null { std::ptr::null() } else { d.sized(options) }))?;
    keep(d, World::new(id, options))
}

fn clone(d: &mut Driver) -> Option<()> {
    let id = ask!(d, graze_world_clone(d.world_id()))?;
    keep(d, d.world.with_id(id))
}

/// Saves into another world or rolls back from it, which may be the same world or a stranger.
fn restore(d: &mut Driver) -> Option<()> {
    let (other, saves) = (d.rng.usize(..=d.others.len()), d.rng.bool());
    let mut worlds = [&d.world, d.others.get(other).unwrap_or(&d.world)];
    worlds.rotate_left(saves.into());
    let (restored, source) = (worlds[1].with_id(worlds[0].id), worlds[1].id);
    if worlds[0].family != worlds[1].family {
        d.must_refuse(GRAZE_ERROR_ARGUMENT);
    }
    let id = restored.id;
    call!(d, graze_world_restore(d.handle(id), d.handle(source)))?;
    *d.others.iter_mut().find(|world| world.id == id).unwrap_or(&mut d.world) = restored;
    Some(())
}

fn destroy(d: &mut Driver) -> Option<()> {
    let id = d.rng.choice(&d.others)?.id;
    call!(d, graze_world_destroy(d.handle(id)))?;
    d.others.retain(|world| world.id != id);
    d.dead_handles.push(id);
    Some(())
}

fn switch(d: &mut Driver) -> Option<()> {
    std::mem::swap(&mut d.world, d.rng.choice(&mut d.others)?);
    Some(())
}

fn clear(d: &mut Driver) -> Option<()> {
    call!(d, graze_world_clear(d.world_id()))?;
    while let Some(body) = d.world.bodies().last() {
        d.world.remove(body.id);
    }
    Some(())
}

fn reserve(d: &mut Driver) -> Option<()> {
    let mut count = d.rng.u32(..4 * d.style.crowd as u32);
    if d.spoils() {
        d.must_refuse(GRAZE_ERROR_LIMIT);
        count = d.above(1 << 24);
    }
    call!(d, graze_world_reserve(d.world_id(), count)).map(drop)
}

fn prepare(d: &mut Driver) -> Option<()> {
    call!(d, graze_world_prepare(d.world_id())).map(drop)
}

fn count(d: &mut Driver) -> Option<()> {
    assert_eq!(ask!(d, graze_world_count_bodies(d.world_id()))? as usize, d.world.bodies().len());
    Some(())
}

pub fn pairs(d: &mut Driver) -> Option<()> {
    let want = d.world.pairs();
    list!(d, want.len(), graze_world_pairs(d.world_id()))?.assert_begins(&want);
    Some(())
}
