//! The world's C API: mistakes are refused by name and change nothing; lists, strides, ids, threads.

use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::support::c_api::message;
use crate::support::c_api::*;
use graze2d::ffi::*;
use graze2d::{Pose, Shape};

fn at(x: f32) -> graze_pose {
    Pose::new([x, 0.0], 0.0).into()
}

fn disc(x: f32) -> graze_shape {
    Shape::circle([0.0, 0.0], 1.0).at([x, 0.0]).into()
}

fn add(world: graze_world, shape: graze_shape) -> graze_body {
    output(|out| unsafe { graze_body_create(world, &shape, null(), out) })
}

/// Three overlapping discs, and the id of a fourth that is gone.
fn populated(tag: u32) -> (graze_world, [graze_body; 4]) {
    let world = new_world(0, tag);
    let bodies = [0.0, 0.5, 1.0, 1.5].map(|x| add(world, disc(x)));
    ok(graze_body_destroy(world, bodies[3]));
    (world, bodies)
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let ((world, [a, b, c, gone]), (twin, _)) = (populated(5), populated(5));
    let foreign = populated(0).1[0];
    let square = new_polygon(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
    let polygon =
        graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry: square, ..Default::default() };
    let refused = |status, want, text: &str| {
        assert_eq!((status, message().get(..text.len())), (want, Some(text)), "{}", message());
        assert_eq!(pairs(world), pairs(twin));
        assert_eq!(output(|out| unsafe { graze_world_count_bodies(world, out) }), 3);
        assert_eq!(output(|out| unsafe { graze_body_get_pose(world, a, out) }), at(0.0));
    };
    let argument = |status, text| refused(status, GRAZE_ERROR_ARGUMENT, text);
    let handle = |status, text| refused(status, GRAZE_ERROR_HANDLE, text);
    let create = |shapes: [graze_shape; 2], options: [graze_body_options; 2]| {
        let mut ids = [7; 2];
        let (shapes, options) = (shapes.as_ptr(), options.as_ptr());
        let status =
            unsafe { graze_bodies_create(world, shapes, 0, options, 0, 2, ids.as_mut_ptr()) };
        assert_eq!(ids, [7; 2]);
        status
    };
    let set_poses = |bodies: [graze_body; 2], pose: graze_pose| unsafe {
        graze_bodies_set_poses(world, bodies.as_ptr(), 0, [at(9.0), pose].as_ptr(), 0, 2)
    };
    let (fine, mut id) = (body_options(0), 0);

    handle(graze_body_destroy(world, gone), "body has been destroyed");
    handle(graze_body_destroy(world, foreign), "body belongs to another world");
    handle(graze_body_set_user(world, 0, 1), "body is 0");
    handle(graze_body_set_enabled(world, world, 0), "body is not a body id");
    handle(graze_body_set_layers(world, !gone, 1, 1), "body is not a body id");
    handle(graze_world_clear(a), "world is the id of a body");
    handle(set_poses([a, gone], at(1.0)), "bodies[1] has been destroyed");
    argument(set_poses([a, b], at(f32::NAN)), "poses[1].position.x is NaN");
    argument(set_poses([a, b], graze_pose { angle: 2e15, ..at(0.0) }), "poses[1].angle is 2e15");
    argument(set_poses([a, b], graze_pose { flags: 2, ..at(0.0) }), "poses[1].flags has unknown");
    argument(create([polygon, disc(f32::INFINITY)], [fine; 2]), "shapes[1].pose.position.x is inf");
    argument(create([polygon, graze_shape::default()], [fine; 2]), "shapes[1].kind is 0");
    argument(
        create([polygon; 2], [fine, graze_body_options { flags: 1 << 20, ..fine }]),
        "options[1].flags",
    );
    argument(
        create([polygon; 2], [fine, graze_body_options { size: 64, ..fine }]),
        "options[1].size",
    );
    argument(create([polygon; 2], [Default::default(); 2]), "options[0].size is 0");
    refused(graze_world_reserve(world, u32::MAX), GRAZE_ERROR_LIMIT, "body_count");
    unsafe {
        handle(
            graze_bodies_destroy(world, [a, c, a].as_ptr(), 0, 3),
            "bodies[2] has been destroyed",
        );
        argument(graze_bodies_destroy(world, [a, c].as_ptr(), 4, 2), "the stride of bodies");
        argument(graze_bodies_destroy(world, null(), 0, 1), "bodies is null");
        argument(graze_bodies_create(world, &polygon, 0, null(), 0, 1, null_mut()), "out is null");
        argument(graze_body_create(world, &polygon, null(), null_mut()), "out is null");
        argument(graze_body_create(world, null(), null(), &mut id), "shape is null");
        argument(graze_body_set_pose(world, a, &at(f32::NAN)), "pose.position.x is NaN");
        argument(
            graze_body_set_shape(world, a, &graze_shape { radius: -1.0, ..disc(9.0) }),
            "shape.radius",
        );
        argument(graze_body_get_layers(world, a, &mut id, null_mut()), "ignore is null");
        argument(graze_world_pairs(world, null_mut(), 5, &mut 0), "pairs is null");
        let options = graze_world_options { size: 16, ..Default::default() };
        argument(
            graze_world_create(&graze_world_options { tag: 1 << 16, ..options }, &mut id),
            "options.tag",
        );
        argument(
            graze_world_create(&graze_world_options { flags: 2, ..options }, &mut id),
            "options.flags",
        );
        argument(
            graze_world_create(&graze_world_options { method: 9, ..options }, &mut id),
            "options.",
        );
    }
    assert_eq!(id, 0);
    assert_eq!(
        [add(world, disc(0.0)), add(world, disc(0.0))],
        [add(twin, disc(0.0)), add(twin, disc(0.0))]
    );
}

#[test]
fn a_short_buffer_gets_a_prefix_and_the_total() {
    let (world, _) = populated(0);
    let (mut two, mut total) = ([graze_pair::default(); 2], 0);
    assert_eq!(
        unsafe { graze_world_pairs(world, two.as_mut_ptr(), 2, &mut total) },
        GRAZE_TRUNCATED
    );
    assert_eq!((total, &two[..]), (3, &pairs(world)[..2]));
}

#[test]
fn bulk_input_may_be_unaligned_empty_or_repeated() {
    #[repr(C, packed)]
    struct Entity(u8, graze_body, graze_pose);

    let (world, [a, b, ..]) = populated(0);
    let entities = [Entity(0, a, at(5.0)), Entity(0, b, at(6.0)), Entity(0, a, at(7.0))];
    let first = entities.as_ptr();
    unsafe {
        ok(graze_bodies_set_poses(world, &raw const (*first).1, 25, &raw const (*first).2, 25, 3));
        ok(graze_bodies_set_poses(world, null(), 0, null(), 0, 0));
        ok(graze_bodies_create(world, null(), 0, null(), 0, 0, null_mut()));
        ok(graze_bodies_destroy(world, null(), 0, 0));
        assert_eq!(output(|out| graze_body_get_pose(world, a, out)), at(7.0));
    }
    assert_eq!(pairs(world).iter().map(|pair| [pair.a, pair.b]).collect::<Vec<_>>(), [[a, b]]);
}

#[test]
fn a_body_keeps_its_geometry_alive() {
    let (world, _) = populated(0);
    let geometry = new_polygon(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    let body =
        add(world, graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, ..Default::default() });
    ok(graze_geometry_destroy(geometry));
    assert_eq!(pairs(world).len(), 6);
    assert_eq!(output(|out| unsafe { graze_body_get_shape(world, body, out) }).geometry, geometry);
}

#[test]
fn a_new_world_refuses_the_ids_of_a_destroyed_one() {
    let (old, [stale, ..]) = populated(0);
    ok(graze_world_destroy(old));
    assert_eq!(graze_body_destroy(populated(0).0, stale), GRAZE_ERROR_HANDLE);
}

#[test]
fn order_does_not_depend_on_how_bodies_got_there() {
    let worlds = [new_world(0, 9), new_world(0, 9)];
    let place =
        |body: usize, frame: usize| (body * 37 % 500) as f32 + (frame * (body % 7)) as f32 * 0.02;
    let bodies: Vec<_> = (0..500).map(|body| add(worlds[0], disc(place(body, 0)))).collect();
    for frame in 1..=50 {
        for (index, &body) in bodies.iter().enumerate().rev() {
            ok(unsafe { graze_body_set_pose(worlds[0], body, &at(place(index, frame))) });
        }
        pairs(worlds[0]);
    }
    (0..500).for_each(|body| _ = add(worlds[1], disc(place(body, 50))));
    assert!(pairs(worlds[0]).len() > 500);
    assert_eq!(pairs(worlds[0]), pairs(worlds[1]));
}

#[test]
fn queries_never_make_each_other_busy() {
    let world = new_world(0, 0);
    for round in 0..20 {
        // Enough new bodies that one thread is still repairing when the others arrive.
        (0..2000).for_each(|body| _ = add(world, disc((round * 2000 + body) as f32 * 1.5)));
        std::thread::scope(|scope| {
            (0..3).for_each(|_| _ = scope.spawn(|| ok(graze_world_prepare(world))));
        });
    }
    assert_eq!(pairs(world).len(), 39_999);
}

#[test]
fn a_clash_is_busy_and_never_a_torn_change() {
    let (world, [a, b, ..]) = populated(0);
    let clashed = AtomicBool::new(false);
    let went_through = |status| {
        clashed.fetch_or(status == GRAZE_ERROR_BUSY, Relaxed);
        assert!(status == GRAZE_OK || status == GRAZE_ERROR_BUSY);
        status == GRAZE_OK
    };
    let work = |x: f32| {
        let mut rounds = 0;
        while rounds < 20_000 || !clashed.load(Relaxed) {
            let (poses, mut total) = ([at(x), at(x + 1.0)], 0);
            went_through(unsafe {
                graze_bodies_set_poses(world, [a, b].as_ptr(), 0, poses.as_ptr(), 0, 2)
            });
            if went_through(unsafe { graze_world_pairs(world, null_mut(), 0, &mut total) }) {
                assert!(total == 1 || total == 3);
            }
            rounds += 1;
            assert!(rounds < 200_000_000, "the threads never clashed");
        }
    };
    std::thread::scope(|scope| [100.0, 200.0].map(|x| _ = scope.spawn(move || work(x))));
}

#[test]
fn flags_outlast_a_new_shape_and_pose() {
    let (world, [body, ..]) = populated(0);
    let flags = || output(|out| unsafe { graze_body_get_flags(world, body, out) });
    ok(graze_body_set_flags(world, body, GRAZE_BODY_ONE_WAY | GRAZE_BODY_DISABLED));
    ok(unsafe { graze_body_set_shape(world, body, &disc(0.1)) });
    ok(unsafe { graze_body_set_pose(world, body, &graze_pose { angle: 1.0, ..at(0.0) }) });
    assert_eq!(graze_body_set_flags(world, body, 1 << 20), GRAZE_ERROR_ARGUMENT);
    assert_eq!((flags(), pairs(world).len()), (GRAZE_BODY_ONE_WAY | GRAZE_BODY_DISABLED, 1));
    ok(graze_body_set_enabled(world, body, 1));
    assert_eq!((flags(), pairs(world).len()), (GRAZE_BODY_ONE_WAY, 3));
}
