//! Dropping through one-way floors, and being picked up or pushed on them.

use graze2d::{Geometry, Pose, Shape, Tile, Transform, Vec2};

use crate::support::hero::{Hero, add, figures, figures_of};
use crate::support::scenes::world_of;

#[test]
fn one_move_drops_from_a_sinking_lift_and_downhill_and_the_next_floor_holds() {
    for (unit, x) in [(1.0, 0.0), (0.01, 0.0), (0.05, 1000.0)] {
        for (sink, slope, run) in
            [(0.0, 0.0, 0.0), (3.0, 0.0, 0.0), (0.0, 0.7, 4.0), (1.0, 0.4, 3.0)]
        {
            for (shape, gravity) in
                figures_of(unit).into_iter().flat_map(|it| [0.5, 0.03].map(|g| (it, g)))
            {
                let (mut world, at) =
                    (world_of(&[]), |a: f32, b: f32| Vec2::new(x + a * unit, b * unit));
                let ends = [-99.0, 3000.0].map(|it| Vec2::new(it, it * slope) * unit);
                let lift =
                    add(&mut world, &Shape::segment(ends[0], ends[1]).at(at(0.0, 0.0)), true);
                let net =
                    add(&mut world, &Shape::segment(at(-99.0, 2500.0), at(9e3, 2500.0)), true);
                let (mut hero, mut fall) = (Hero::new(shape, at(0.0, -20.0)), 0.0);
                hero.go(&world, [0.0, 30.0 * unit]);
                for frame in 0..500 {
                    world.set_pose(lift, Pose::new(at(0.0, sink * frame as f32), 0.0)).unwrap();
                    hero.options.drop_through = frame == 5;
                    let moved = hero.go(&world, [run * unit, fall + gravity * unit]);
                    fall = moved.kept_motion.y;
                    let floor = moved.floor.map(|it| it.body);
                    assert_eq!(
                        floor == Some(lift),
                        frame < 5,
                        "{frame} of {sink}, {slope}, {gravity}: {hero:?}"
                    );
                }
                assert_eq!(hero.state.floor.map(|it| it.body), Some(net));
            }
        }
    }
}

#[test]
fn each_stacked_tile_is_a_floor_also_in_a_transformed_copy() {
    let full = Shape::rectangle([0.0, 0.0], [16.0, 16.0]);
    let palette = [Tile::one_way(full), Tile::stacked(full), Tile::solid(full)];
    let map = Geometry::tile_map(&[1, 1, 0, 1, 0, 2], 1, [16.0, 16.0], &palette).unwrap();
    let copy =
        map.transformed(&Transform { x_axis: Vec2::X * 2.0, y_axis: Vec2::Y, offset: Vec2::ZERO });
    for (map, shape) in
        [map, copy.unwrap()].iter().flat_map(|it| figures().map(|shape| (it, shape)))
    {
        let (world, mut hero) = (world_of(&[Shape::geometry(map)]), Hero::new(shape, [8.0, -1.0]));
        for floor in [0.0, 16.0, 48.0, 80.0] {
            assert_eq!(hero.come_to_rest(&world, Vec2::Y * 3.0, 20).position.y, floor);
            hero.options.drop_through = true;
            hero.go(&world, [0.0, 0.5]);
            hero.options.drop_through = false;
        }
    }
    let mut solid = Tile::solid(full);
    solid.stacked = true;
    let error = Geometry::tile_map(&[0], 1, [16.0, 16.0], &[solid]).unwrap_err();
    assert!(error.message().contains("stacked, but not one-way"));
}

#[test]
fn a_lift_behind_other_one_way_bodies_picks_up_only_by_rising() {
    for (shape, between) in
        figures().into_iter().flat_map(|it| (1..6).map(move |count| (it, count)))
    {
        let (mut world, deck) = (world_of(&[]), Shape::segment([-40.0, 0.0], [40.0, 0.0]));
        for index in 0..between {
            add(&mut world, &deck.at([0.0, 1.0 + index as f32]), true);
        }
        let (lift, mut hero) =
            (add(&mut world, &deck.at([0.0, 9.0]), true), Hero::new(shape, [0.0, 0.0]));
        hero.go(&world, [0.0, 0.0]);
        let mut lowered = Hero { shape: shape.at([0.0, 10.0]), ..hero };
        assert_eq!(lowered.go(&world, [0.0, 0.5]).position.y, 10.5);
        world.set_pose(lift, Pose::new([0.0, -15.0], 0.0)).unwrap();
        assert_eq!(hero.go(&world, [0.0, 0.5]).position.y, -15.0);
    }
}

#[test]
fn no_push_sends_a_mover_through_a_one_way_floor() {
    for (shape, speed) in figures().into_iter().flat_map(|it| [1.0, 9.0].map(|v| (it, v))) {
        for (slope, push) in [(0.0, Vec2::Y), (-0.25, Vec2::X), (-0.9, Vec2::X), (0.3, Vec2::ONE)] {
            let mut world = world_of(&[]);
            add(
                &mut world,
                &Shape::segment([-400.0, -400.0 * slope], [400.0, 400.0 * slope]),
                true,
            );
            let block = Shape::rectangle(push * -245.0 - 200.0, push * -245.0 + 200.0);
            let (block, mut hero) =
                (add(&mut world, &block, false), Hero::new(shape, [0.0, -10.0]));
            for frame in 0..(70.0 / speed) as usize {
                world.set_pose(block, Pose::new(push * speed * frame as f32, 0.0)).unwrap();
                let at = hero.go(&world, [0.0, 2.0]).position;
                assert!(at.y <= at.x * slope + 1e-3, "{hero:?} pushed by {push} at {speed}");
            }
        }
    }
}

#[test]
fn a_lift_picks_up_a_mover_that_has_just_asked_to_drop_or_has_dropped() {
    for (shape, start) in figures().into_iter().flat_map(|it| [(it, 0.0), (it, -2.0)]) {
        let mut world = world_of(&[Shape::rectangle([-99.0, 0.0], [99.0, 9.0])]);
        let deck = Shape::segment([-40.0, 0.0], [40.0, 0.0]);
        let lift = add(&mut world, &deck.at([0.0, start]), true);
        let mut hero = Hero::new(shape, [0.0, start]);
        hero.go(&world, [0.0, 0.5]);
        hero.options.drop_through = true;
        hero.go(&world, [0.0, 0.5]);
        hero.options.drop_through = start == 0.0;
        world.set_pose(lift, Pose::new([0.0, 1.0], 0.0)).unwrap();
        assert_eq!(hero.go(&world, [0.0, 4.0]).position.y, 0.0);
        hero.options.drop_through = false;
        world.set_pose(lift, Pose::new([0.0, -3.0], 0.0)).unwrap();
        assert_eq!(hero.go(&world, [0.0, 0.5]).position.y, -3.0, "from {start}: {hero:?}");
    }
}
