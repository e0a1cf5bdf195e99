//! The mover's exports, and what they refuse.

use std::ptr::{null, null_mut};

use graze2d::ffi::*;
use graze2d::{Shape, Vec2};

use crate::support::c_api::assert_refused;
use crate::support::hero::figures;

const OPTIONS: graze_mover_options = graze_mover_options {
    size: size_of::<graze_mover_options>() as u32,
    flags: 0,
    up: graze_vec2 { x: 0.0, y: -1.0 },
    max_slope: 0.0,
    step_height: 0.0,
    snap_distance: 0.0,
    reserved: 0,
    ignore: 0,
    skip: 0,
    skip_group: 0,
    corner_correction: 0.0,
    pixel_size: 0.0,
    one_way_side: graze_vec2 { x: 0.0, y: 0.0 },
};

/// A world, its floor, and a mover that ignores the layer of a wall.
unsafe fn scene() -> [u64; 3] {
    let mut world = 0;
    assert_eq!(unsafe { graze_world_create(null(), &mut world) }, GRAZE_OK);
    let create = |shape: Shape<'_>, user, layers, ignore| {
        let size = size_of::<graze_body_options>() as u32;
        let (options, mut body) =
            (graze_body_options { size, flags: 0, user, layers, ignore, group: 0 }, 0);
        assert_eq!(
            unsafe { graze_body_create(world, &shape.into(), &options, &mut body) },
            GRAZE_OK
        );
        body
    };
    create(Shape::rectangle([20.0, -99.0], [21.0, 0.0]), 8, 2, 0);
    let floor = create(Shape::rectangle([-99.0, 0.0], [99.0, 9.0]), 7, 0, 0);
    [world, floor, create(figures()[0].at([0.0, -5.0]), 0, 0, 2)]
}

#[test]
fn a_shape_and_a_body_move_and_a_saved_state_replays() {
    unsafe {
        let [world, floor, body] = scene();
        let (motion, shape) =
            (graze_vec2 { x: 30.0, y: 30.0 }, figures()[0].at([0.0, -5.0]).into());
        let (mut out, mut state) = (graze_moved::default(), graze_mover_state::default());
        let options = graze_mover_options { skip: body, ..OPTIONS };
        assert_eq!(
            graze_world_move_shape(world, &shape, &motion, &options, null_mut(), &mut out),
            0
        );
        assert_eq!((out.flags, out.surface_count), (GRAZE_ON_FLOOR | GRAZE_ON_WALL, 2));
        assert_eq!((out.position.x, out.floor.user, out.wall.user), (14.0, 7, 8));
        assert_eq!([out.surfaces[0].body, out.surfaces[1].user], [floor, 8]);

        assert_eq!(graze_body_move(world, body, &motion, &OPTIONS, &mut state, &mut out), 0);
        let mut pose = graze_pose::default();
        assert_eq!(graze_body_get_pose(world, body, &mut pose), 0);
        assert_eq!((Vec2::from(pose.position), state.floor.body), (Vec2::new(30.0, 0.0), floor));

        let shifted = graze_pose { position: graze_vec2 { x: 3.0, y: -2.0 }, ..Default::default() };
        assert_eq!(graze_body_set_pose(world, floor, &shifted), 0);
        let [first, second] = [state; 2].map(|mut state| {
            assert_eq!(graze_body_set_pose(world, body, &pose), 0);
            assert_eq!(graze_body_move(world, body, &motion, &OPTIONS, &mut state, &mut out), 0);
            (out, state)
        });
        assert_eq!(first, second);
        assert_eq!(
            (out.carried, Vec2::from(out.position)),
            (shifted.position, Vec2::new(63.0, -2.0))
        );

        assert_eq!(graze_body_move(world, body, &motion, null(), &mut state, &mut out), 0);
        assert_eq!((out.flags, state), (GRAZE_ON_WALL, graze_mover_state::default()));
        assert_eq!(graze_world_destroy(world), 0);
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    unsafe {
        let [world, _, body] = scene();
        let (zero, motion) = (graze_mover_state::default(), graze_vec2 { x: 1.0, y: 9.0 });
        let refuse = |motion: graze_vec2, options, before: graze_mover_state, message| {
            let (mut out, mut state, mut pose) =
                (graze_moved::default(), before, graze_pose::default());
            let status = graze_body_move(world, body, &motion, &options, &mut state, &mut out);
            assert_refused(status, GRAZE_ERROR_ARGUMENT, message);
            assert_eq!(graze_body_get_pose(world, body, &mut pose), 0);
            assert_eq!((out, state, pose.position.y), (graze_moved::default(), before, -5.0));
        };
        refuse(graze_vec2 { x: f32::NAN, y: 0.0 }, OPTIONS, zero, "motion.x is NaN");
        for (options, message) in [
            (graze_mover_options { size: 0, ..OPTIONS }, "options.size"),
            (graze_mover_options { flags: 8, ..OPTIONS }, "options.flags"),
            (graze_mover_options { pixel_size: -1.0, ..OPTIONS }, "options.pixel_size is negative"),
            (graze_mover_options { reserved: 1, ..OPTIONS }, "options.reserved"),
            (graze_mover_options { max_slope: 45.0, ..OPTIONS }, "options.max_slope is 45"),
            (
                graze_mover_options { step_height: -1.0, ..OPTIONS },
                "options.step_height is negative",
            ),
        ] {
            refuse(motion, options, zero, message);
        }
        let floor = graze_platform { body, angle: f32::INFINITY, ..Default::default() };
        refuse(motion, OPTIONS, graze_mover_state { floor, ..zero }, "state.floor.angle");
        refuse(motion, OPTIONS, graze_mover_state { reserved: [1; 2], ..zero }, "state.reserved");

        let (stray, out) = (graze_mover_options { skip: 3, ..OPTIONS }, &mut Default::default());
        let status = graze_body_move(world, body, &motion, &stray, null_mut(), out);
        assert_refused(status, GRAZE_ERROR_HANDLE, "options.skip is not a body id");

        let far = graze_vec2 { x: 1e15, y: 0.0 };
        for (shape, message) in [
            (Shape::point([0.0, 0.0]), "shape has no area"),
            (figures()[0].at(far), "the final position.x"),
        ] {
            let out = &mut graze_moved::default();
            let status =
                graze_world_move_shape(world, &shape.into(), &far, null(), null_mut(), out);
            assert_refused(status, GRAZE_ERROR_ARGUMENT, message);
        }
        assert_eq!(graze_world_destroy(world), 0);
    }
}

#[test]
fn a_solid_carries_passengers_that_lie_within_larger_structs() {
    unsafe {
        let [world, floor, body] = scene();
        let mut entities =
            [floor, body].map(|body| (7u64, graze_passenger { body, ..Default::default() }));
        let (fall, out) = (graze_vec2 { x: 0.0, y: 9.0 }, &mut graze_moved::default());
        assert_eq!(graze_body_move(world, body, &fall, &OPTIONS, &mut entities[1].1.state, out), 0);
        let pose = graze_pose { position: graze_vec2 { x: -3.0, y: -40.0 }, ..Default::default() };
        let stride = size_of_val(&entities[0]) as u32;
        let first = &raw mut (*entities.as_mut_ptr()).1;
        assert_eq!(graze_body_move_solid(world, floor, &pose, &OPTIONS, first, stride, 2), 0);
        assert_eq!(entities.map(|it| (it.0, it.1.flags)), [(7, 0), (7, GRAZE_PASSENGER_CARRIED)]);
        assert_eq!(graze_body_move(world, body, &fall, &OPTIONS, &mut entities[1].1.state, out), 0);
        assert_eq!([entities[1].1.offset, out.position], [pose.position; 2]);
        assert_eq!(out.carried, graze_vec2::default());

        let mut stray = graze_passenger { body: 3, ..Default::default() };
        let status = graze_body_move_solid(world, floor, &pose, null(), &mut stray, 0, 1);
        assert_refused(status, GRAZE_ERROR_HANDLE, "passengers[0].body is not a body id");
        assert_eq!(graze_world_destroy(world), 0);
    }
}
