//! Moving solids, and riders that are in each other's way.

use fastrand::Rng;
use graze2d::{MoverOptions, Passenger, Pose, Shape, Vec2, World, rotation};

use crate::support::heap::CALLS;
use crate::support::hero::{UP, add, figures, figures_of};
use crate::support::scenes::world_of;

fn board(world: &mut World, shapes: &[Shape<'_>]) -> Vec<Passenger> {
    shapes.iter().map(|shape| Passenger::new(add(world, shape, false))).collect()
}

/// Moves each by `motion`. Returns whether none was stuck or overlapped anything.
fn walk(world: &mut World, passengers: &mut [Passenger], motion: Vec2) -> bool {
    let moves = passengers.iter_mut().map(|it| {
        world.move_body(it.body, motion, &MoverOptions::with_up(UP), &mut it.state).unwrap()
    });
    moves.filter(|moved| moved.stuck || moved.recovered != Vec2::ZERO).count() == 0
}

fn shove(world: &mut World, solid: graze2d::BodyId, to: Vec2, passengers: &mut [Passenger]) {
    world.move_solid(solid, Pose::new(to, 0.0), &MoverOptions::with_up(UP), passengers).unwrap();
}

#[test]
fn a_stack_and_flush_neighbours_keep_their_places_in_any_order() {
    let mut rng = Rng::with_seed(1);
    for case in 0..36 {
        let (unit, swing) =
            ([1.0, 0.01][case % 2], [Vec2::Y, Vec2::X, Vec2::new(0.8, -0.6)][case / 2 % 3]);
        let (figure, crate_) = (
            figures_of(unit)[case / 6 % 3],
            Shape::rectangle([-8.0 * unit, -16.0 * unit], [8.0 * unit, 0.0]),
        );
        let mut world = world_of(&[]);
        let raft = add(
            &mut world,
            &Shape::rectangle([-60.0 * unit, 0.0], [60.0 * unit, 4.0 * unit]),
            case >= 18,
        );
        let places = [[0., 0.], [16., 0.], [-16., 0.], [0., -16.], [0., -32.], [30., 0.]]
            .map(|it| Vec2::from(it) * unit);
        let shapes = Vec::from_iter(
            (0..6).map(|it| if it < 4 { crate_ } else { figure }.at(places[it] * 1.00001)),
        );
        let mut riders = board(&mut world, &shapes);
        let bodies = Vec::from_iter(riders.iter().map(|it| it.body));
        for frame in 0..200 {
            assert!(
                walk(&mut world, &mut riders, Vec2::Y * 0.5 * unit) || frame == 0,
                "case {case}, {frame}"
            );
            let to = swing * 90.0 * unit * rotation(frame as f32 * 0.11).unwrap().y;
            let (mut twin, mut others) = (world.try_clone().unwrap(), riders.clone());
            rng.shuffle(&mut others);
            shove(&mut world, raft, to, &mut riders);
            shove(&mut twin, raft, to, &mut others);
            assert!(
                riders.iter().all(|it| it.carried && !it.crushed && others.contains(it)),
                "case {case}, {frame}: {riders:?}"
            );
            for (&body, place) in bodies.iter().zip(places) {
                let at = world.pose(body).unwrap().position;
                assert!(
                    at.abs_diff_eq(to + place, 0.02 * unit),
                    "case {case}, {frame}: {} for {place}",
                    at - to
                );
            }
        }
    }
}

#[test]
fn a_thin_wall_pushes_a_row_at_any_speed_and_crushes_it_against_another() {
    for (shape, speed) in figures().into_iter().flat_map(|it| [0.7, 10.0, 150.0].map(|v| (it, v))) {
        let mut world = world_of(&[
            Shape::rectangle([-99.0, 0.0], [999.0, 9.0]),
            Shape::segment([200.0, 0.0], [200.0, -99.0]),
        ]);
        let wall = add(&mut world, &Shape::rectangle([-4.0, -50.0], [0.0, 0.0]), false);
        let mut row = board(&mut world, &[50.0, 10.0, 30.0].map(|x| shape.at([x, 0.0])));
        for front in (1..).map(|it| it as f32 * speed) {
            assert!(walk(&mut world, &mut row, Vec2::Y));
            shove(&mut world, wall, Vec2::X * front, &mut row);
            let at = world.pose(row[1].body).unwrap().position;
            assert!(
                at.abs_diff_eq(Vec2::X * (front + 6.0).clamp(10.0, 170.0), 1e-3),
                "{at} at {front}"
            );
            assert_eq!(
                [0, 1, 2].map(|it| row[it].crushed),
                [188.0, 164.0, 176.0].map(|left| front > left)
            );
            if front > 164.0 {
                break;
            }
        }
    }
}

#[test]
fn a_crusher_does_not_squirt_its_victim_out() {
    for (shape, depth) in figures().into_iter().flat_map(|it| [-9.0, -2.0, 60.0].map(|v| (it, v))) {
        let mut world = world_of(&[Shape::rectangle([-99.0, 0.0], [99.0, 9.0])]);
        let press =
            add(&mut world, &Shape::rectangle([-8.0, -16.0], [8.0, 0.0]).at([0.0, -40.0]), false);
        let mut hero = board(&mut world, &[shape.at([5.0, 0.0])]);
        shove(&mut world, press, Vec2::Y * depth, &mut hero);
        assert!(hero[0].crushed, "{hero:?}");
        assert_eq!(walk(&mut world, &mut hero, Vec2::Y), depth > 0.0);
        assert_eq!(world.pose(hero[0].body).unwrap().position, Vec2::new(5.0, 0.0));
        shove(&mut world, press, Vec2::new(-300.0, depth), &mut []);
        assert!(walk(&mut world, &mut hero, Vec2::Y));
    }
}

#[test]
fn a_turning_paddle_sweeps_a_mover_ahead_of_it_without_allocating() {
    let mut world = world_of(&[]);
    let paddle = add(&mut world, &Shape::rectangle([0.0, -1.0], [200.0, 1.0]), false);
    let mut ball = board(&mut world, &[Shape::circle([0.0, 0.0], 5.0).at([40.0, 20.0])]);
    for (index, angle) in [0.6, 1.1, 1.6].into_iter().enumerate() {
        let calls = CALLS.get();
        world
            .move_solid(paddle, Pose::new([0.0, 0.0], angle), &MoverOptions::default(), &mut ball)
            .unwrap();
        assert!(index < 2 || CALLS.get() == calls);
        let ahead = rotation(angle).unwrap().perp_dot(world.pose(ball[0].body).unwrap().position);
        assert!(
            ball[0].pushed && !ball[0].crushed && (5.999..7.0).contains(&ahead),
            "{ahead}: {ball:?}"
        );
    }
}

#[test]
fn a_bad_list_of_passengers_changes_nothing() {
    let mut world = world_of(&[]);
    let wall = add(&mut world, &Shape::rectangle([-9.0, -50.0], [-8.0, 0.0]), false);
    let list = board(&mut world, &[figures()[0], Shape::point([99.0, 0.0])]);
    for (mut list, message) in [
        ([list[0]; 2], "passengers[1].body repeats"),
        ([list[0], list[1]], "passengers[1].body has no area"),
    ] {
        let error = world
            .move_solid(wall, Pose::new([50.0, 0.0], 0.0), &MoverOptions::default(), &mut list)
            .unwrap_err();
        assert!(error.message().starts_with(message), "{error}");
        assert_eq!(
            [wall, list[0].body].map(|it| world.pose(it).unwrap().position),
            [Vec2::ZERO; 2]
        );
    }
}

#[test]
fn without_the_call_a_blocked_rider_waits_and_catches_up() {
    for (shape, speed) in figures().into_iter().flat_map(|it| [1.0, 4.0].map(|v| (it, v))) {
        let mut world = world_of(&[]);
        let lift = add(&mut world, &Shape::rectangle([-40.0, 0.0], [40.0, 8.0]), false);
        let mut stack = board(
            &mut world,
            &[Shape::rectangle([-8.0, -16.0], [8.0, 0.0]), shape.at([0.0, -16.0])],
        );
        for frame in 0..=(12.0 / speed) as usize {
            world.set_pose(lift, Pose::new(UP * speed * frame as f32, 0.0)).unwrap();
            assert_eq!(walk(&mut world, &mut stack, Vec2::Y * 0.5), frame == 0);
            assert_eq!(world.pose(stack[0].body).unwrap().position, Vec2::ZERO);
        }
        world.destroy_body(stack[1].body).unwrap();
        assert!(walk(&mut world, &mut stack[..1], Vec2::Y * 0.5));
        assert_eq!(world.pose(stack[0].body).unwrap().position, UP * 12.0);
    }
}

#[test]
fn capsules_that_jump_on_each_other_never_get_stuck() {
    for seed in 0..6 {
        let walls = [-9.0, 150.0].map(|x| Shape::rectangle([x, -999.0], [x + 9.0, 0.0]));
        let mut world =
            world_of(&[Shape::rectangle([-9.0, 0.0], [159.0, 9.0]), walls[0], walls[1]]);
        let mut crowd = board(
            &mut world,
            &Vec::from_iter((0..12).map(|it| figures()[1].at([7.0 + 12.2 * it as f32, 0.0]))),
        );
        let (mut rng, mut speeds) = (Rng::with_seed(seed), [Vec2::ZERO; 12]);
        for frame in 0..600 {
            for (one, speed) in crowd.chunks_mut(1).zip(&mut speeds) {
                let jump = if rng.u8(..20) == 0 { -7.0 } else { 0.5 };
                speed.y = if one[0].state.floor.is_some() { jump } else { speed.y + 0.5 };
                speed.x = if rng.u8(..20) == 0 { rng.f32() * 6.0 - 3.0 } else { speed.x };
                assert!(walk(&mut world, one, *speed), "seed {seed}, frame {frame}");
            }
        }
    }
}

#[test]
fn a_wall_whose_corner_clips_a_round_head_pushes_it_along_the_floor() {
    for (shape, height) in [(figures()[1], 20.0), (figures()[2], 12.0)] {
        let mut world = world_of(&[Shape::rectangle([-99.0, 0.0], [199.0, 9.0])]);
        let wall = add(&mut world, &Shape::rectangle([-14.0, -60.0], [-10.0, 0.3 - height]), false);
        let mut hero = board(&mut world, &[shape]);
        for frame in 0..20 {
            shove(&mut world, wall, Vec2::X * 3.0 * frame as f32, &mut hero);
            assert!(!hero[0].crushed && walk(&mut world, &mut hero, Vec2::Y), "{frame}: {hero:?}");
        }
        let at = world.pose(hero[0].body).unwrap().position;
        assert!((47.0..50.0).contains(&at.x) && at.y == 0.0, "{at}");
    }
}

#[test]
fn a_passenger_is_still_picked_up_by_the_second_one_way_body_below_it() {
    for shape in figures() {
        let (mut world, deck) = (world_of(&[]), Shape::segment([-40.0, 0.0], [40.0, 0.0]));
        let raft = add(&mut world, &deck, false);
        let [_, lift] = [1.0, 3.0].map(|y| add(&mut world, &deck.at([0.0, y]), true));
        let mut hero = board(&mut world, &[shape]);
        walk(&mut world, &mut hero, Vec2::Y);
        shove(&mut world, raft, Vec2::X * 1.3, &mut hero);
        world.set_pose(lift, Pose::new([0.0, -2.0], 0.0)).unwrap();
        walk(&mut world, &mut hero, Vec2::Y);
        assert_eq!(world.pose(hero[0].body).unwrap().position, Vec2::new(1.3, -2.0));
    }
}
