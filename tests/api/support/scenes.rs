//! Ready-made scenes: arrangements of boxes, outlines that are hard on a tree, and worlds.

use std::f32::consts::TAU;

use fastrand::Rng;
use graze2d::{BodyOptions, Shape, Vec2, World};

use super::generate::{between, lattice_point, random_point};

/// Arrangements of boxes, each with its name. Corners come in any order.
pub fn box_scenes(rng: &mut Rng, count: usize) -> Vec<(&'static str, Vec<[Vec2; 2]>)> {
    let side = (count as f32).sqrt().ceil();
    let mut scene = |place: &dyn Fn(&mut Rng, f32) -> (Vec2, Vec2)| {
        let mut boxes: Vec<_> = (0..count)
            .map(|index| place(rng, index as f32))
            .map(|(corner, size)| [corner, corner + size])
            .collect();
        rng.shuffle(&mut boxes);
        boxes
    };
    let sized = |rng: &mut Rng| random_point(rng, 1.5);
    vec![
        ("swarm", scene(&|rng, _| (random_point(rng, side / 2.0), sized(rng)))),
        ("flush grid", scene(&|_, i| (Vec2::new(i % side, (i / side).floor()) - 3.0, Vec2::ONE))),
        ("row", scene(&|_, i| (Vec2::new(i, 0.0), Vec2::ONE))),
        ("column", scene(&|_, i| (Vec2::new(0.0, -i), Vec2::ONE))),
        ("identical", scene(&|_, i| (Vec2::splat((i / 40.0).floor() * 9.0), Vec2::ONE))),
        ("lattice", scene(&|rng, _| (lattice_point(rng, side as i32), lattice_point(rng, 2)))),
        ("signed zeros", scene(&|rng, _| (lattice_point(rng, 9) * -1.0, lattice_point(rng, 1)))),
        ("spiral", scene(&|_, i| (Vec2::from_angle(i.sqrt() * 4.0) * i.sqrt() / 2.0, Vec2::ONE))),
        ("comb", scene(&|_, i| (Vec2::new(i * 2.0, 0.0), Vec2::new(1.0 + i % 3.0, side)))),
        ("far", scene(&|rng, _| (random_point(rng, side) + 8e6, sized(rng)))),
        (
            "mixed",
            scene(&|rng, _| {
                let stretch = Vec2::new(between(rng, -4.0, 4.0), between(rng, -4.0, 4.0)).exp();
                (random_point(rng, side), sized(rng) * stretch)
            }),
        ),
    ]
}

/// A band one wide that winds outward, with gaps of one between its turns.
pub fn spiral(turns: usize, corners_per_turn: usize) -> Vec<Vec2> {
    let steps = (0..=turns * corners_per_turn).map(|step| step as f32 / corners_per_turn as f32);
    let at = |turn: f32, out: f32| Vec2::from_angle(turn * TAU) * (2.0 * turn + out);
    steps.clone().map(|turn| at(turn, 2.0)).chain(steps.rev().map(|turn| at(turn, 1.0))).collect()
}

/// Teeth and slots one wide and nine deep, on a back one thick.
pub fn comb(teeth: usize) -> Vec<Vec2> {
    let tooth = |x: f32| [[x, 1.0], [x, 10.0], [x + 1.0, 10.0], [x + 1.0, 1.0]];
    let back = [[2.0 * teeth as f32 - 1.0, 0.0], [0.0, 0.0]];
    (0..teeth).flat_map(|index| tooth(2.0 * index as f32)).chain(back).map(Vec2::from).collect()
}

pub fn world_of(shapes: &[Shape<'_>]) -> World {
    let mut world = World::new().unwrap();
    for shape in shapes {
        world.create_body(shape, BodyOptions::default()).unwrap();
    }
    world
}
