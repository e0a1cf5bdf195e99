//! Whole worlds: their lives, copies and pairs.

use std::collections::BTreeMap;
use std::rc::Rc;

use graze2d::ffi::*;

use super::Steps;
use crate::model::{Content, World};
use crate::session::Driver;
use crate::support::c_api::output;
use crate::support::generate::pick;

pub const STEPS: Steps = &[
    (1, create),
    (1, clone),
    (2, restore),
    (1, reload),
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

fn saved(world: graze_world) -> Vec<u8> {
    let total = output(|total| unsafe { graze_world_save(world, std::ptr::null_mut(), 0, total) });
    let mut bytes = vec![0; total as usize];
    assert_eq!(
        output(|out| unsafe { graze_world_save(world, bytes.as_mut_ptr(), total, out) }),
        total
    );
    bytes
}

/// Saves the world, and goes on with the one that is loaded.
fn reload(d: &mut Driver) -> Option<()> {
    let mut bytes = saved(d.world.id);
    let capacity = pick(&mut d.rng, &[0, 21, bytes.len(), bytes.len() + 9]);
    let (buffer, total) = (d.room::<u8>(capacity), d.room::<u64>(1));
    let status = call!(d, graze_world_save(d.world_id(), buffer, capacity as u64, total))?;
    assert_eq!(status == GRAZE_TRUNCATED, capacity < bytes.len() && !buffer.is_null());
    assert_eq!(d.read(total), bytes.len() as u64);
    assert!(
        bytes
            .iter()
            .take(capacity)
            .enumerate()
            .all(|(at, &byte)| unsafe { *buffer.add(at) } == byte)
    );

    if d.spoils_argument() {
        let place = (d.rng.f32() * bytes.len() as f32) as usize % bytes.len();
        if d.rng.bool() { bytes.truncate(place) } else { bytes[place] ^= 4 }
    }
    let id = ask!(d, graze_world_load(d.array(&bytes), bytes.len() as u64))?;
    assert!(saved(id) == bytes);
    // The loaded geometry has no id. The model keeps the original, which it must agree with.
    let (mut loaded, mut contents) = (d.world.with_id(id), BTreeMap::new());
    for body in d.world.bodies() {
        let Some(old) = &body.geometry else { continue };
        let content = contents.entry(Rc::as_ptr(old)).or_insert_with(|| {
            let replica =
                output(|out| unsafe { graze_body_share_geometry(d.world.id, body.id, out) });
            Rc::new(Content { first_id: 0, replica, traits: old.traits.clone() })
        });
        let body = loaded.change(body.id);
        (body.given.geometry, body.geometry) = (0, Some(content.clone()));
    }
    let original = std::mem::replace(&mut d.world, loaded);
    keep(d, original)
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
