//! All pairs among n bodies or boxes.

use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::{BodyOptions, Layers, PairFinder, Relation, World, WorldOptions};

use crate::support::c_api::{body_options, new_world_with, pairs};
use crate::support::c_api::{ok, output};
use crate::support::generate::{any_shape, lattice_point, random_point, random_pose};
use crate::support::methods::{PAIR_METHODS, meeting_boxes};
use crate::support::scenes::box_scenes;

fn world_with(method: u32) -> graze_world {
    new_world_with(graze_world_options { tag: 7, method, ..Default::default() })
}

fn add_body(world: graze_world, shape: &graze_shape, user: usize) {
    output(|out| unsafe { graze_body_create(world, shape, &body_options(user as u64), out) });
}

/// The pairs of a world, which this destroys.
fn last_pairs(world: graze_world) -> Vec<graze_pair> {
    let found = pairs(world);
    ok(graze_world_destroy(world));
    found
}

#[test]
fn a_finder_agrees_with_a_nested_loop_whatever_it_saw_before() {
    let mut rng = Rng::with_seed(1);
    let mut finders = PAIR_METHODS.map(|(method, _)| PairFinder::new(method));
    for count in [0, 1, 2, 8, 9, 700, 64, 65, 513, 0, 30] {
        for (name, mut boxes) in box_scenes(&mut rng, count) {
            for step in [0.01, 0.01, 1.0] {
                let want = meeting_boxes(&boxes);
                assert!(count < 500 || want.len() > 100, "{name} is too sparse to test anything");
                for (finder, method) in finders.iter_mut().zip(PAIR_METHODS) {
                    let got: Vec<_> = finder.pairs(&boxes).unwrap().collect();
                    assert!(got == want, "{name}, {count} boxes, {method:?}");
                }
                for corners in boxes.iter_mut().step_by(rng.usize(1..20)) {
                    let shift = random_point(&mut rng, step);
                    *corners = corners.map(|corner| corner + shift);
                }
            }
        }
    }
}

#[test]
fn worlds_of_boxes_give_the_same_list() {
    for (name, boxes) in box_scenes(&mut Rng::with_seed(2), 600) {
        let lists = PAIR_METHODS.map(|(_, method)| {
            let world = world_with(method);
            for (index, &[a, b]) in boxes.iter().enumerate() {
                add_body(world, &graze2d::Shape::rectangle(a, b).into(), index);
            }
            last_pairs(world)
        });
        let users = lists[0].iter().map(|pair| [pair.user_a as u32, pair.user_b as u32]);
        assert!(users.eq(meeting_boxes(&boxes)), "{name}");
        assert!(lists.iter().all(|list| *list == lists[0]), "{name}");
    }
}

#[test]
fn worlds_stay_identical_through_moves_churn_and_layers() {
    let histories = PAIR_METHODS.map(|(method, _)| {
        let (mut rng, mut options) = (Rng::with_seed(3), WorldOptions::default());
        (options.method, options.tag) = (method, 9);
        let (mut world, mut bodies) = (World::with_options(options).unwrap(), Vec::new());
        let frames = (0..60).map(|frame| {
            for _ in 0..rng.usize(..12) {
                let (centre, mut options) = (lattice_point(&mut rng, 40), BodyOptions::default());
                options.layers = Layers { layers: rng.u64(..4), ignore: rng.u64(..3) };
                let shape = any_shape(&mut rng, centre);
                bodies.push(world.create_body(&shape.shape(), options).unwrap());
            }
            for _ in 0..rng.usize(..5).min(bodies.len()) {
                world.destroy_body(bodies.swap_remove(rng.usize(..bodies.len()))).unwrap();
            }
            for &body in bodies.iter().step_by(rng.usize(1..30)) {
                let centre = lattice_point(&mut rng, 40);
                world.set_pose(body, random_pose(&mut rng, centre)).unwrap();
            }
            if frame % 7 == 0 {
                world.prepare();
            }
            world.pairs().unwrap().collect::<Vec<_>>()
        });
        frames.collect::<Vec<_>>()
    });
    let overlaps = histories[0].iter().flatten().filter(|p| p.relation == Relation::Overlapping);
    assert!(overlaps.count() > 1000);
    assert!(histories.iter().all(|history| *history == histories[0]));
}
