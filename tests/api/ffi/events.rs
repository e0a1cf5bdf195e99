//! Events through the C API: short buffers, user values and restored worlds.

use std::collections::BTreeSet;
use std::ptr::{null, null_mut};

use graze2d::ffi::*;
use graze2d::{Pose, Shape, Vec2};

use crate::support::c_api::{ok, output};

#[test]
fn a_short_buffer_loses_nothing_while_bodies_are_destroyed() {
    let (mut world, mut total, mut two) = (0, 0, [graze_event::default(); 2]);
    let (mut open, mut begins) = (BTreeSet::new(), 0);
    unsafe {
        assert_eq!(graze_world_create(null(), &mut world), GRAZE_OK);
        for user in 0..6 {
            let options =
                graze_body_options { size: 32, flags: GRAZE_BODY_FAST, user, ..Default::default() };
            let disc = Shape::circle(Vec2::ZERO, 1.0).into();
            assert_eq!(graze_body_create(world, &disc, &options, &mut 0), GRAZE_OK);
        }
        assert_eq!(graze_world_events(world, null_mut(), 2, &mut total), GRAZE_ERROR_ARGUMENT);
        assert_eq!((graze_world_events(world, null_mut(), 0, &mut total), total), (GRAZE_OK, 15));
        while total > 0 {
            let status = graze_world_events(world, two.as_mut_ptr(), 2, &mut total);
            assert_eq!(status, if total > 2 { GRAZE_TRUNCATED } else { GRAZE_OK });
            for event in two.iter().take(total as usize) {
                let pair = (event.a, event.b, event.user_a, event.user_b);
                if event.kind == GRAZE_EVENT_BEGIN {
                    assert!(open.insert(pair));
                    assert!(
                        [GRAZE_OK, GRAZE_ERROR_HANDLE]
                            .contains(&graze_body_destroy(world, event.b))
                    );
                    begins += 1;
                } else {
                    assert!(event.kind == GRAZE_EVENT_END && open.remove(&pair));
                }
            }
        }
    }
    assert_eq!((begins, open.len()), (15, 0));
}

#[test]
fn an_end_has_the_user_value_that_a_counting_call_saw() {
    let (disc, mut list) = (Shape::circle(Vec2::ZERO, 1.0).into(), [graze_event::default(); 2]);
    let world = output(|out| unsafe { graze_world_create(null(), out) });
    let add = |()| output(|out| unsafe { graze_body_create(world, &disc, null(), out) });
    let [body, _] = [(); 2].map(add);
    for user in [1, 2] {
        ok(graze_body_set_user(world, body, user));
        output(|total| unsafe { graze_world_events(world, null_mut(), 0, total) });
    }
    ok(graze_body_destroy(world, body));
    output(|total| unsafe { graze_world_events(world, list.as_mut_ptr(), 2, total) });
    assert_eq!(list.map(|it| (it.kind, it.user_a)), [(GRAZE_EVENT_BEGIN, 1), (GRAZE_EVENT_END, 2)]);
}

#[test]
fn waiting_events_and_destroyed_geometry_come_back() {
    let [mut world, mut saved, mut geometry, mut body] = [0; 4];
    let (corners, mut total) = ([[0f32, 0.0], [2.0, 0.0], [0.0, 2.0]], 0);
    let [mut first, mut again] = [[graze_event::default(); 2]; 2];
    unsafe {
        ok(graze_world_create(null(), &mut world));
        ok(graze_polygon_create(corners.as_ptr().cast(), 3, null(), 0, null(), &mut geometry));
        let shape = graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, ..Default::default() };
        (0..3).for_each(|_| ok(graze_body_create(world, &shape, null(), &mut body)));
        ok(graze_geometry_destroy(geometry));
        assert_eq!(graze_world_events(world, first.as_mut_ptr(), 1, &mut total), GRAZE_TRUNCATED);
        assert_eq!(graze_world_clone(world, null_mut()), GRAZE_ERROR_ARGUMENT);
        ok(graze_world_clone(world, &mut saved));
        ok(graze_world_events(world, first.as_mut_ptr(), 2, &mut total));
        ok(graze_world_clear(world));

        ok(graze_world_restore(world, saved));
        ok(graze_world_restore(world, world));
        ok(graze_world_destroy(saved));
        assert_eq!(graze_world_restore(world, saved), GRAZE_ERROR_HANDLE);
        ok(graze_world_events(world, again.as_mut_ptr(), 2, &mut total));
        assert_eq!((again, total), (first, 2));
        ok(graze_body_set_pose(world, body, &Pose::new([0.5, 0.0], 0.0).into()));
        ok(graze_world_pairs(world, null_mut(), 0, &mut total));
        assert_eq!(total, 3);
    }
}
