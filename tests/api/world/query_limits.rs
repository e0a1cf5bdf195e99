//! Queries of a world under extreme input, from many threads and without memory.

use std::ptr::null;
use std::sync::Barrier;

use graze2d::ffi::*;
use graze2d::{Layers, QueryFilter, Shape, Vec2};

use crate::support::c_api::{ok, output};
use crate::support::heap::CALLS;
use crate::support::query_model::Scene;
use crate::support::{Form, Specimen};

#[test]
fn the_far_corners_of_the_range_are_found_and_an_empty_shape_is_not() {
    let (mut scene, all) = (Scene::empty(0), QueryFilter::default());
    let (far, twice) = (Vec2::splat(1e15), &[[0, 0], [2, 0], [0, 2]][..]);
    scene.add(Specimen::new(Form::polygon(&[twice, twice])), Layers::default());
    scene.add(Specimen::point(far).at(far), Layers::default());
    let (world, mut list) = (&scene.world, Vec::new());
    world.query_k_nearest(&Shape::point(-far).at(-far), None, all, usize::MAX, &mut list).unwrap();
    assert_eq!(Vec::from_iter(list.iter().map(|near| near.body)), [scene.bodies[1].id]);
    assert_eq!(world.cast_ray(far, far, all).unwrap().map(|found| found.hit.fraction), Some(1.0));
    assert_eq!(world.cast_ray(-far, far, all).unwrap(), None);
}

#[test]
fn threads_that_race_into_a_repair_agree() {
    let mut scene = Scene::empty(1);
    (0..400).for_each(|_| scene.spawn());
    for round in 0..100 {
        (0..[3, 100][round % 2]).for_each(|_| scene.change());
        let (origin, motion, gate) = (scene.point(), scene.motion(), Barrier::new(3));
        let (world, id, from, by) = (&scene.world, scene.c_world, origin.into(), motion.into());
        let ask = || {
            gate.wait();
            let hit = output(|out| unsafe { graze_world_cast_ray(id, &from, &by, null(), out) });
            gate.wait();
            (hit.body, world.cast_ray(origin, motion, QueryFilter::default()).unwrap())
        };
        let answers = std::thread::scope(|scope| {
            [(); 3].map(|()| scope.spawn(ask)).map(|thread| thread.join().unwrap())
        });
        let want = world.cast_ray(origin, motion, QueryFilter::default()).unwrap();
        assert_eq!(answers, [(want.map_or(0, |found| found.body.to_bits()), want); 3]);
    }
}

#[test]
fn queries_allocate_nothing() {
    let mut scene = Scene::empty(3);
    (0..400).for_each(|_| scene.spawn());
    let rays = [(); 100].map(|()| [scene.point(), scene.motion()].map(graze_vec2::from));
    let (id, mut total) = (scene.c_world, 0);
    let mut lists = (
        [graze_match::default(); 50],
        [graze_hit::default(); 100],
        [graze_neighbor::default(); 50],
    );
    let (matches, hits, near) = (lists.0.as_mut_ptr(), lists.1.as_mut_ptr(), lists.2.as_mut_ptr());
    // The first search of a process reads the environment.
    ok(graze_world_prepare(id));
    (0..50).for_each(|_| scene.change());
    let before = CALLS.get();
    for [origin, motion] in &rays[..10] {
        let shape = Shape::circle(*origin, 9.0).into();
        let statuses = unsafe {
            [
                graze_world_query_shape(id, &shape, null(), matches, 50, &mut total),
                graze_world_cast(id, &shape, motion, null(), hits),
                graze_world_cast_all(id, &shape, motion, null(), hits, 100, &mut total),
                graze_world_cast_rays(id, &rays[0][0], 16, &rays[0][1], 16, 100, null(), hits),
                graze_world_query_k_nearest(
                    id,
                    &shape,
                    GRAZE_ANY_DISTANCE,
                    null(),
                    near,
                    50,
                    &mut total,
                ),
            ]
        };
        assert!(statuses.iter().all(|&status| status >= 0) && total == 50);
    }
    assert_eq!(CALLS.get(), before);
}
