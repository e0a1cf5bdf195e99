//! All pairs among n bodies or boxes.

use std::ptr::{null, null_mut};

use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::{BodyOptions, Layers, PairFinder, PairMethod, Relation, Vec2, World, WorldOptions};

use super::support::{box_scenes, list, ok, output};
use crate::common::abi::assert_refused;
use crate::common::generate::{any_shape, lattice_point, random_point, random_pose};

pub const PAIR_METHODS: [(PairMethod, u32); 4] = [
    (PairMethod::Automatic, GRAZE_PAIRS_AUTOMATIC),
    (PairMethod::BruteForce, GRAZE_PAIRS_BRUTE_FORCE),
    (PairMethod::Sweep, GRAZE_PAIRS_SWEEP),
    (PairMethod::IntervalTree, GRAZE_PAIRS_INTERVAL_TREE),
];

fn meeting_boxes(boxes: &[[Vec2; 2]]) -> Vec<[u32; 2]> {
    let reaches = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| a.max(b).cmpge(c.min(d)).all();
    let all = (0..boxes.len()).flat_map(|i| (i + 1..boxes.len()).map(move |j| [i, j]));
    all.filter(|&[i, j]| reaches(boxes[i], boxes[j]) && reaches(boxes[j], boxes[i]))
        .map(|pair| pair.map(|index| index as u32))
        .collect()
}

pub fn new_world(method: u32) -> graze_world {
    let size = size_of::<graze_world_options>() as u32;
    let options = graze_world_options { size, tag: 7, method, ..Default::default() };
    output(|out| unsafe { graze_world_create(&options, out) })
}

pub fn add_body(world: graze_world, shape: &graze_shape, user: usize) {
    let size = size_of::<graze_body_options>() as u32;
    let options = graze_body_options { size, user: user as u64, ..Default::default() };
    output(|out| unsafe { graze_body_create(world, shape, &options, out) });
}

/// The pairs of a world, which this destroys.
pub fn last_pairs(world: graze_world) -> Vec<graze_pair> {
    let pairs = list(|pairs, room, total| unsafe { graze_world_pairs(world, pairs, room, total) });
    ok(graze_world_destroy(world));
    pairs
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
            let world = new_world(method);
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

#[test]
fn c_finds_pairs_in_the_callers_own_objects() {
    #[repr(C)]
    struct Sprite(u64, [Vec2; 2], u8);
    let (_, boxes) = box_scenes(&mut Rng::with_seed(4), 300).swap_remove(0);
    let sprites: Vec<_> = boxes.iter().map(|&corners| Sprite(!0, corners, 1)).collect();
    let first = unsafe { (&raw const (*sprites.as_ptr()).1).cast() };
    let find = |finder, pairs, room, total| unsafe {
        graze_boxes_find_pairs(finder, first, size_of::<Sprite>() as u32, 300, pairs, room, total)
    };
    let want = meeting_boxes(&boxes);
    let finders = PAIR_METHODS.map(|(_, m)| output(|out| unsafe { graze_finder_create(m, out) }));
    for finder in finders.into_iter().chain([0]) {
        let got = list(|pairs, room, total| find(finder, pairs, room, total));
        assert!(got.iter().map(|pair| [pair.a, pair.b]).eq(want.iter().copied()));
        let (mut two, mut total) = ([graze_index_pair::default(); 2], 0);
        assert_eq!(find(finder, two.as_mut_ptr(), 2, &mut total), GRAZE_TRUNCATED);
        assert_eq!((&two[..], total as usize), (&got[..2], want.len()));
    }
    finders.into_iter().for_each(|finder| ok(graze_finder_destroy(finder)));
}

#[test]
fn mistakes_are_refused() {
    let (mut id, mut total) = (0, 77);
    let size = size_of::<graze_world_options>() as u32;
    let options = graze_world_options { size, method: 4, ..Default::default() };
    let (argument, handle) = (GRAZE_ERROR_ARGUMENT, GRAZE_ERROR_HANDLE);
    unsafe {
        assert_refused(graze_world_create(&options, &mut id), argument, "options.method is 4");
        assert_refused(graze_finder_create(4, &mut id), argument, "method is 4");
        assert_refused(graze_finder_create(0, null_mut()), argument, "out is null");
    }
    let (finder, world) = (output(|out| unsafe { graze_finder_create(0, out) }), new_world(0));
    let mut boxes = [graze_point_pair::default(); 3];
    boxes[2].b.y = f32::NAN;
    let mut find = |finder, boxes, stride, count| unsafe {
        graze_boxes_find_pairs(finder, boxes, stride, count, null_mut(), 0, &mut total)
    };
    assert_refused(find(finder, boxes.as_ptr(), 0, 3), argument, "boxes[2].b.y is NaN");
    assert_refused(find(finder, null(), 0, 3), argument, "boxes is null");
    assert_refused(find(finder, boxes.as_ptr(), 8, 2), argument, "the stride of boxes is 8");
    assert_refused(find(finder, boxes.as_ptr(), 0, 1 << 25), GRAZE_ERROR_LIMIT, "boxes has");
    assert_refused(find(world, boxes.as_ptr(), 0, 2), handle, "finder is the id of a world");
    assert_refused(graze_world_destroy(finder), handle, "world is the id of a finder");
    ok(graze_finder_destroy(finder));
    assert_refused(find(finder, boxes.as_ptr(), 0, 2), handle, "finder is the id of a finder that");
    assert_eq!((id, total), (0, 77));
    ok(graze_world_destroy(world));
}
