//! One-way platforms, and platforms that move.

use graze2d::{
    BodyId, Geometry, MoverOptions, Passenger, Pose, Shape, Tile, Vec2, World, rotation,
};

use crate::support::hero::{Hero, UP, add, figures, overlaps};
use crate::support::scenes::world_of;

/// The platform (0, 0) to (32, 4), as a body and as tiles.
fn one_way_worlds() -> [World; 2] {
    let tile = Tile::one_way(Shape::rectangle([0.0, 0.0], [16.0, 4.0]));
    let map = Geometry::tile_map(&[0, 0], 2, [16.0, 16.0], &[tile]).unwrap();
    let mut world = world_of(&[]);
    add(&mut world, &Shape::rectangle([0.0, 0.0], [32.0, 4.0]), true);
    [world, world_of(&[Shape::geometry(&map)])]
}

#[test]
fn a_one_way_platform_stops_only_what_lands_on_it() {
    for world in one_way_worlds() {
        let go = |a: [f32; 2], b: [f32; 2], motion: [f32; 2]| {
            Hero::new(Shape::rectangle(a, b), Vec2::ZERO).go(&world, motion)
        };
        let landing = go([31.5, -20.0], [47.5, -4.0], [0.0, 10.0]);
        assert_eq!((landing.position, landing.floor.unwrap().normal), (Vec2::new(0.0, 4.0), UP));
        for (a, b, motion) in [
            ([8.0, 10.0], [24.0, 26.0], [0.0, -40.0]),
            ([-20.0, -9.0], [-4.0, 7.0], [80.0, 0.0]),
            ([8.0, -14.0], [24.0, 2.0], [0.0, 9.0]),
        ] {
            let moved = go(a, b, motion);
            assert_eq!((moved.position, moved.surfaces().count()), (motion.into(), 0));
        }
    }
}

#[test]
fn one_move_is_enough_to_drop_through() {
    for (world, shape) in one_way_worlds().iter().flat_map(|it| figures().map(|shape| (it, shape)))
    {
        let mut hero = Hero::new(shape, [16.0, -3.0]);
        assert_eq!(hero.come_to_rest(world, Vec2::new(0.0, 0.25), 20).position.y, 0.0);
        for frame in 1..200 {
            hero.options.drop_through = frame == 1;
            assert_eq!(hero.go(world, [0.0, 0.25]).position.y, frame as f32 * 0.25);
        }
    }
}

#[test]
fn a_rider_keeps_its_place_on_a_platform_that_moves_and_turns() {
    for case in 0..24 {
        let (shape, one_way, sway) = (figures()[case % 3], case & 1 == 1, (case / 12) as f32 * 0.4);
        let mut world = world_of(&[]);
        let platform = add(&mut world, &Shape::rectangle([-60.0, 0.0], [60.0, 2.0]), one_way);
        let (mut hero, speed) = (Hero::new(shape, [30.0, -1.0]), [0.02, 0.3][case / 6 % 2]);
        hero.go(&world, [0.0, 2.0]);
        for frame in 1..300 {
            let phase = (frame as f32 * speed).sin();
            let pose = Pose::new(Vec2::new(90.0, 70.0) * phase, sway * phase);
            world.set_pose(platform, pose).unwrap();
            let moved = hero.go(&world, [0.0, 0.2]);
            assert_eq!(moved.floor.map(|it| it.body), Some(platform), "case {case}, {frame}");
            assert!(!overlaps(&world, &hero.shape) && moved.recovered == Vec2::ZERO);
            let place = rotation(-pose.angle).unwrap().rotate(moved.position - pose.position);
            assert!((place.x - 30.0).abs() < 0.01 + sway * 15.0, "case {case}, {frame}: {place}");
        }
        world.destroy_body(platform).unwrap();
        assert_eq!(hero.go(&world, [0.0, 0.2]).floor, None);
    }
}

#[test]
fn a_wall_sweeps_a_rider_off() {
    for shape in figures() {
        let mut world = world_of(&[Shape::segment([20.0, -50.0], [20.0, -1.0])]);
        let platform = add(&mut world, &Shape::rectangle([-60.0, 0.0], [60.0, 2.0]), false);
        let mut hero = Hero::new(shape, [0.0, 0.0]);
        hero.go(&world, [0.0, 1.0]);
        world.set_pose(platform, Pose::new([50.0, 0.0], 0.0)).unwrap();
        let moved = hero.go(&world, [0.0, 1.0]);
        assert_eq!([moved.position, moved.carried], [Vec2::new(14.0, 0.0); 2]);
        assert!(moved.wall.is_some() && moved.floor.is_some());
    }
}

#[test]
fn a_rising_one_way_platform_picks_up_what_falls_or_stands_in_its_way() {
    for (shape, start) in figures().into_iter().flat_map(|it| [0.0, -70.0].map(|y| (it, y))) {
        let mut world = world_of(&[Shape::rectangle([-99.0, 0.0], [99.0, 9.0])]);
        let deck = Shape::segment([-20.0, 0.0], [20.0, 0.0]);
        let (lift, mut hero) =
            (add(&mut world, &deck.at([0.0, 20.0]), true), Hero::new(shape, [0.0, start]));
        for frame in 0..40 {
            world.set_pose(lift, Pose::new([0.0, 20.0 - 3.0 * frame as f32], 0.0)).unwrap();
            hero.go(&world, [0.0, 0.7]);
        }
        assert_eq!((hero.position().y, hero.state.floor.map(|it| it.body)), (-97.0, Some(lift)));
    }
}

#[test]
fn the_state_from_a_floor_past_the_limit_on_numbers_is_accepted() {
    let world = world_of(&[Shape::rectangle([-9e14, 1e14], [9e14, 2e14]).at([0.0, 1e15])]);
    let mut giant = Hero::new(Shape::circle([0.0, 0.0], 2e14), [0.0, 8e14]);
    for _ in 0..2 {
        assert!(giant.go(&world, [0.0, 2e14]).floor.is_some());
    }
}

/// Moves a platform by either call, and then its rider, which must stay on it. Returns where the rider is.
fn ride(
    world: &mut World,
    platform: (BodyId, Vec2),
    rider: &mut [Passenger; 1],
    as_solid: bool,
) -> Vec2 {
    let (pose, options) = (Pose::new(platform.1, 0.0), MoverOptions::with_up(UP));
    if as_solid {
        world.move_solid(platform.0, pose, &options, rider).unwrap();
    } else {
        world.set_pose(platform.0, pose).unwrap();
    }
    let moved = world.move_body(rider[0].body, [0.0, 0.5], &options, &mut rider[0].state).unwrap();
    assert_eq!(moved.floor.map(|it| it.body), Some(platform.0), "{rider:?} at {}", platform.1);
    assert!(!rider[0].crushed && !moved.stuck);
    moved.position
}

#[test]
fn a_rider_that_is_held_back_stays_on_top_of_its_platform() {
    let overhang = Shape::segment([0.0, -40.0], [40.0, 0.0]);
    let wall = Shape::segment([20.0, -99.0], [20.0, 99.0]);
    // The first turns a rider down. Behind the second, the deck's slope comes up under it.
    for (obstacle, slope) in [(overhang, 0.0), (wall, 0.3)] {
        for case in 0..12 {
            let (shape, one_way, as_solid) = (figures()[case % 3], case & 1 == 0, case >= 6);
            let mut world = world_of(&[obstacle]);
            let deck = Shape::segment([-99.0, -99.0 * slope], [99.0, 99.0 * slope]);
            let deck = add(&mut world, &deck, one_way);
            let mut rider = [Passenger::new(add(&mut world, &shape.at([0.0, -3.0]), false))];
            let options = MoverOptions::with_up(UP);
            world.move_body(rider[0].body, [0.0, 9.0], &options, &mut rider[0].state).unwrap();
            for frame in 0..20 {
                let to = Vec2::X * 3.0 * frame as f32;
                let at = ride(&mut world, (deck, to), &mut rider, as_solid);
                assert!(at.x < 30.0 && at.y <= (at.x - to.x) * slope, "case {case}: {at}");
            }
        }
    }
}

#[test]
fn a_one_way_lift_takes_its_rider_round_a_corner_that_it_grazes() {
    for (shape, as_solid) in figures()[1..].iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut world = world_of(&[Shape::rectangle([5.5, -34.0], [40.0, -30.0])]);
        let lift = add(&mut world, &Shape::segment([-40.0, 0.0], [40.0, 0.0]), true);
        let mut rider = [Passenger::new(add(&mut world, shape, false))];
        for frame in 0..15 {
            let to = UP * 4.5 * frame as f32;
            assert_eq!(ride(&mut world, (lift, to), &mut rider, as_solid).y, to.y);
        }
    }
}

#[test]
fn an_edge_that_keeps_pace_with_a_mover_does_not_hold_it_up() {
    let mut world = world_of(&[]);
    let raft = add(&mut world, &Shape::rectangle([-60.0, 0.0], [0.0, 4.0]), true);
    let mut hero = Hero::new(figures()[0], [5.0, 0.0]);
    for frame in 0..4 {
        world.set_pose(raft, Pose::new([2.0 * frame as f32, 0.0], 0.0)).unwrap();
        assert_eq!(hero.go(&world, [2.0, 1.0]).floor, None);
    }
    assert_eq!(hero.position(), Vec2::new(13.0, 3.0));
}
