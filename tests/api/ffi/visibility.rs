//! Views through the C API.

use std::ptr::{null, null_mut};

use graze2d::ffi::*;
use graze2d::{Shape, Vec2};

use crate::support::c_api::*;

fn view_from(eye: [f32; 2]) -> graze_view {
    let [eye, corner_a, corner_b] = [eye, [8.0, -8.0], [-8.0, 8.0]].map(|at| Vec2::from(at).into());
    graze_view {
        size: size_of::<graze_view>() as u32,
        eye,
        corner_a,
        corner_b,
        ..Default::default()
    }
}

#[test]
fn stretches_name_the_bodies_that_pass_the_filter() {
    let world = new_world(0, 0);
    let shapes = [Shape::circle([0.0, 0.0], 1.0), Shape::rectangle([2.0, -1.0], [3.0, 1.0])];
    let [guard, wall] = shapes.map(|shape| {
        output(|out| unsafe { graze_body_create(world, &shape.into(), &body_options(7), out) })
    });
    let view = graze_view { spread: 2.0, ..view_from([0.0, 0.0]) };
    let look = |filter| {
        let seen = list(|out, room, total| unsafe {
            graze_world_visible(world, &view, filter, out, room, total)
        });
        Vec::from_iter(seen.iter().map(|it| (it.body, it.user, it.part)))
    };
    assert_eq!(look(null()), []);
    let filter =
        graze_filter { size: size_of::<graze_filter>() as u32, skip: guard, ..Default::default() };
    assert_eq!(look(&filter), [(0, 0, 0), (0, 0, 1), (wall, 7, 3), (0, 0, 1), (0, 0, 2)]);
    assert_eq!(
        look(&graze_filter { ignore: u64::MAX, ..filter }),
        [(0, 0, 0), (0, 0, 1), (0, 0, 2)]
    );

    let (mut first, mut total) = (graze_stroke::default(), 0);
    let status = unsafe { graze_world_visible(world, &view, &filter, &mut first, 1, &mut total) };
    assert_eq!((status, total, Vec2::from(first.b)), (GRAZE_TRUNCATED, 5, Vec2::new(8.0, -8.0)));
    ok(graze_world_destroy(world));
}

#[test]
fn a_bad_view_is_refused_by_name() {
    let (world, good, mut total) = (new_world(0, 0), view_from([0.0, 0.0]), 9);
    let mut look =
        |view| unsafe { graze_world_visible(world, view, null(), null_mut(), 0, &mut total) };
    assert_refused(look(null()), GRAZE_ERROR_ARGUMENT, "view is null");
    for (view, message) in &[
        (view_from([8.5, 0.0]), "view.eye (8.5, 0.0) is outside the box"),
        (view_from([0.0, f32::NAN]), "view.eye.y is NaN"),
        (graze_view { size: 40, ..good }, "view.size is 40"),
        (graze_view { flags: 1, ..good }, "view.flags has unknown bits"),
        (graze_view { heading: f32::INFINITY, ..good }, "view.heading is infinite"),
        (graze_view { spread: -1.0, ..good }, "view.spread is negative"),
        (graze_view { tolerance: -1.0, ..good }, "view.tolerance is negative"),
    ] {
        assert_refused(look(view), GRAZE_ERROR_ARGUMENT, message);
    }
    assert_eq!(total, 9);
    ok(graze_world_destroy(world));
}
