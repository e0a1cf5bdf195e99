//! A panic is injected into each kind of call. The world must then refuse to answer until it is mended.

use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};

use crate::error::injected_panic::PanicSite;
use crate::ffi::*;
use crate::{BodyOptions, ErrorKind, QueryFilter, Shape, World};

const BODIES: usize = 20;

fn disc() -> graze_shape {
    Shape::circle([0.0, 0.0], 1.0).into()
}

fn message() -> &'static str {
    unsafe { CStr::from_ptr(graze_error_message()) }.to_str().unwrap()
}

/// The output of a call, or its status if it fails.
fn output<T: Default>(call: impl FnOnce(*mut T) -> graze_status) -> Result<T, graze_status> {
    let mut value = T::default();
    let status = call(&mut value);
    if status == GRAZE_OK { Ok(value) } else { Err(status) }
}

fn create(world: graze_world) -> Result<graze_body, graze_status> {
    output(|out| unsafe { graze_body_create(world, &disc(), null(), out) })
}

fn query(world: graze_world) -> Result<u32, graze_status> {
    output(|total| unsafe { graze_world_query_shape(world, &disc(), null(), null_mut(), 0, total) })
}

fn pairs(world: graze_world) -> Result<u32, graze_status> {
    output(|total| unsafe { graze_world_pairs(world, null_mut(), 0, total) })
}

fn events(world: graze_world) -> Result<u32, graze_status> {
    output(|total| unsafe { graze_world_events(world, null_mut(), 0, total) })
}

fn count(world: graze_world) -> Result<u32, graze_status> {
    output(|out| unsafe { graze_world_count_bodies(world, out) })
}

fn clone(world: graze_world) -> Result<graze_world, graze_status> {
    output(|out| unsafe { graze_world_clone(world, out) })
}

fn is_alive(world: graze_world, body: graze_body) -> bool {
    output(|out| unsafe { graze_body_is_alive(world, body, out) }).unwrap() == 1
}

/// Every body is the same disc, so all of them meet.
#[track_caller]
fn assert_holds(world: graze_world, bodies: usize) {
    let (bodies, all_pairs) = (bodies as u32, (bodies * bodies.saturating_sub(1) / 2) as u32);
    assert_eq!([count(world), query(world), pairs(world)], [bodies, bodies, all_pairs].map(Ok));
}

#[track_caller]
fn assert_poisoned(world: graze_world, sound: graze_world, body: graze_body) {
    let calls: [&dyn Fn() -> Option<graze_status>; 9] = [
        &|| query(world).err(),
        &|| pairs(world).err(),
        &|| events(world).err(),
        &|| count(world).err(),
        &|| create(world).err(),
        &|| clone(world).err(),
        &|| Some(graze_body_set_user(world, body, 1)),
        &|| Some(graze_world_prepare(world)),
        &|| Some(graze_world_restore(world, world)),
    ];
    let advice =
        "is unusable after an internal error (a panic) in an earlier call; clear or restore it";
    for call in calls {
        assert_eq!((call(), message()), (Some(GRAZE_ERROR_INTERNAL), &*format!("world {advice}")));
    }
    let status = graze_world_restore(sound, world);
    assert_eq!((status, message()), (GRAZE_ERROR_INTERNAL, &*format!("source {advice}")));
}

/// Poisons a world in each way. `then` gets it, a clone with [`BODIES`] bodies, and every id given out.
fn after_each_panic(then: impl Fn(graze_world, graze_world, &[graze_body])) {
    type Call = fn(graze_world, graze_world, &[graze_body]) -> Option<graze_status>;
    let cases: [(PanicSite, Call); 9] = [
        (PanicSite::TreeRepair, |world, _, _| query(world).err()),
        (PanicSite::TreeRepair, |world, _, _| pairs(world).err()),
        (PanicSite::TreeRepair, |world, _, _| clone(world).err()),
        (PanicSite::TreeRepair, |world, _, _| Some(graze_world_prepare(world))),
        (PanicSite::Query, |world, _, _| query(world).err()),
        (PanicSite::Create, |world, _, _| create(world).err()),
        (PanicSite::Destroy, |world, _, bodies| {
            Some(unsafe { graze_bodies_destroy(world, bodies[2..].as_ptr(), 0, 5) })
        }),
        (PanicSite::Destroy, |world, _, _| Some(graze_world_clear(world))),
        (PanicSite::Restore, |world, source, _| Some(graze_world_restore(world, source))),
    ];
    for (site, call) in cases {
        let world = output(|out| unsafe { graze_world_create(null(), out) }).unwrap();
        let mut bodies = Vec::from_iter((0..BODIES).map(|_| create(world).unwrap()));
        events(world).unwrap();
        let [saved, source] = [(); 2].map(|()| clone(world).unwrap());
        // Leaves the tree to be repaired, one slot in a later generation, and one free.
        bodies.extend([(); 3].map(|()| create(world).unwrap()));
        assert_eq!(unsafe { graze_bodies_destroy(world, bodies.as_ptr(), 0, 2) }, GRAZE_OK);
        bodies.push(create(world).unwrap());

        site.arm();
        assert_eq!(call(world, source, &bodies), Some(GRAZE_ERROR_INTERNAL), "{site:?}");
        assert_eq!(message(), format!("internal error: injected at {site:?}"));
        assert_poisoned(world, saved, bodies[9]);
        assert_eq!(count(source).is_err(), site == PanicSite::Restore);
        assert_holds(saved, BODIES);
        then(world, saved, &bodies);
        assert_eq!([world, saved, source].map(|id| graze_world_destroy(id)), [GRAZE_OK; 3]);
    }
}

#[test]
fn a_poisoned_world_can_be_destroyed() {
    after_each_panic(|_, _, _| ());
}

#[test]
fn clearing_mends_a_world_and_old_ids_stay_refused() {
    after_each_panic(|world, _, old| {
        assert_eq!(graze_world_clear(world), GRAZE_OK);
        assert_holds(world, 0);
        assert_eq!(events(world), Ok(0));
        for created in 1..=2 * BODIES {
            assert!(is_alive(world, create(world).unwrap()));
            assert!(old.iter().all(|&body| !is_alive(world, body)));
            assert_holds(world, created);
        }
        assert_eq!(events(world), pairs(world));
    });
}

#[test]
fn restoring_mends_a_world() {
    after_each_panic(|world, saved, old| {
        assert_eq!(graze_world_restore(world, saved), GRAZE_OK);
        assert_holds(world, BODIES);
        assert!(old.iter().enumerate().all(|(nth, &body)| is_alive(world, body) == (nth < BODIES)));
        assert_eq!(create(world), create(saved));
        assert_eq!(events(world), events(saved));
        assert_holds(world, BODIES + 1);
    });
}

#[test]
fn a_rust_caller_that_catches_a_panic_in_repair_gets_errors_and_no_misses() {
    fn hit(world: &World) -> crate::Result<bool> {
        world.query_point_any([0.0, 0.0], QueryFilter::default())
    }
    let calls: [fn(&mut World) -> crate::Result<()>; 7] = [
        |world| hit(world).map(drop),
        |world| world.pairs().map(drop),
        |world| world.events(&mut Vec::new()),
        |world| world.contacts(0.0, drop),
        |world| world.contacts(1.0, drop),
        |world| world.try_clone().map(drop),
        |world| {
            world.prepare();
            hit(world).map(drop)
        },
    ];
    let add = |world: &mut World| {
        world.create_body(&Shape::circle([0.0, 0.0], 1.0), BodyOptions::default()).unwrap()
    };
    for (first, restores) in calls.into_iter().flat_map(|call| [(call, false), (call, true)]) {
        let mut world = World::new().unwrap();
        add(&mut world);
        let mut saved = world.try_clone().unwrap();
        (0..BODIES).for_each(|_| _ = add(&mut world));
        PanicSite::TreeRepair.arm();
        assert!(catch_unwind(AssertUnwindSafe(|| first(&mut world))).is_err());
        for call in calls {
            assert_eq!(call(&mut world).unwrap_err().kind(), ErrorKind::Internal);
        }
        assert_eq!(saved.restore(&world).unwrap_err().kind(), ErrorKind::Internal);
        if restores {
            world.restore(&saved).unwrap();
        } else {
            world.clear();
            add(&mut world);
        }
        assert_eq!((hit(&world), world.body_count()), (Ok(true), 1));
    }
}
