//! Where a begin happened, the order of events, teleports, and sweeps in a world that skips touching.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use graze2d::EventKind::{Begin, End};
use graze2d::*;

use crate::support::churn::{Churn, events};
use crate::support::generate::{lattice_point, pick};
use crate::support::hero::{Hero, add, figures};

fn add_fast(world: &mut World, shape: Shape<'_>) -> BodyId {
    let mut options = BodyOptions::default();
    options.flags.fast = true;
    world.create_body(&shape, options).unwrap()
}

fn at(x: f32, y: f32) -> Pose {
    Pose::new([x, y], 0.0)
}

fn skipping_world() -> World {
    let mut options = WorldOptions::default();
    options.skip_touching = true;
    World::with_options(options).unwrap()
}

#[test]
fn old_ends_come_first_then_begins_by_fraction_then_the_ends_of_those() {
    let (mut world, mut churn, mut passed) = (World::new().unwrap(), Churn::new(3, true), 0);
    for _ in 0..60 {
        churn.frame(&mut world);
        let list = events(&mut world);
        let began =
            |end: &Event| list.iter().any(|it| (it.kind, it.a, it.b) == (Begin, end.a, end.b));
        let part = |event: &Event| if event.kind == Begin { 1 } else { 2 * u8::from(began(event)) };
        let slots = |event: &Event| [event.a, event.b].map(|id| id.to_bits() % (1 << 24));
        assert!(list.is_sorted_by_key(|event| (part(event), event.fraction, slots(event))));
        passed += list.iter().filter(|event| part(event) == 2).count();
    }
    assert!(passed > 30, "{passed}");
}

#[test]
fn a_hit_lies_on_either_body_where_it_was_struck() {
    let mut world = World::new().unwrap();
    let [far, near] =
        [61.0, 21.0].map(|x| add(&mut world, &Shape::rectangle([x, -9.0], [x + 2.0, 9.0]), false));
    let bullet = add_fast(&mut world, Shape::circle(Vec2::ZERO, 1.0).at([0.0, 3.0]));
    world.set_pose(bullet, at(80.0, 3.0)).unwrap();
    let list = events(&mut world);
    // A ricochet moves the bullet before the later events are read.
    world.teleport(bullet, at(-50.0, 50.0)).unwrap();
    for (event, wall, x) in [(&list[0], near, 21.0), (&list[1], far, 61.0)] {
        let [on_wall, on_bullet] =
            [wall, bullet].map(|it| world.event_hit(event, it).unwrap().unwrap());
        assert_eq!((on_wall.body, on_wall.hit.part, on_bullet.body), (wall, 3, bullet));
        assert_eq!((on_wall.hit.normal, on_bullet.hit.normal), (Vec2::NEG_X, Vec2::X));
        for Hit { point, fraction, .. } in [on_wall.hit, on_bullet.hit] {
            assert!(
                point.distance(Vec2::new(x, 3.0)) < 1e-4 && fraction == event.fraction,
                "{point}"
            );
        }
    }
    let refusal = |world: &World, event, target| world.event_hit(event, target).unwrap_err().kind();
    assert_eq!(refusal(&world, &list[0], far), ErrorKind::Argument);
    assert_eq!(refusal(&world, &list[2], bullet), ErrorKind::Argument);
    events(&mut world);
    assert_eq!(refusal(&world, &list[0], near), ErrorKind::Argument);
    world.destroy_body(bullet).unwrap();
    assert_eq!(refusal(&world, &list[0], near), ErrorKind::Handle);
}

#[test]
fn a_begin_without_a_sweep_has_the_hit_of_its_deepest_contact() {
    let mut world = World::new().unwrap();
    let floor = add(&mut world, &Shape::rectangle([-9.0, -4.0], [9.0, 0.0]), false);
    let ball = add(&mut world, &Shape::circle(Vec2::ZERO, 1.0).at([2.0, 0.5]), false);
    let begin = events(&mut world)[0];
    for height in [0.5, 3.0] {
        world.set_pose(ball, at(2.0, height)).unwrap();
        let [on_floor, on_ball] =
            [floor, ball].map(|it| world.event_hit(&begin, it).unwrap().unwrap().hit);
        assert_eq!(
            (on_floor.point, on_floor.normal, on_floor.part),
            ([2.0, 0.0].into(), Vec2::Y, 2)
        );
        assert_eq!((on_ball.point, on_ball.normal), ([2.0, height - 1.0].into(), Vec2::NEG_Y));
    }
}

#[test]
fn every_begin_of_a_busy_world_has_a_hit_on_the_surface_of_a_slow_body() {
    let (mut world, mut churn, mut swept) = (World::new().unwrap(), Churn::new(4, true), 0);
    for _ in 0..50 {
        churn.frame(&mut world);
        for event in events(&mut world).iter().filter(|event| event.kind == Begin) {
            for target in [event.a, event.b] {
                let hit = world.event_hit(event, target).unwrap().unwrap().hit;
                assert!(hit.normal.is_normalized() && !hit.started_inside);
                if !world.flags(target).unwrap().fast && hit.fraction > 0.0 && hit.fraction < 1.0 {
                    let gap = distance(&Shape::point(hit.point), &world.shape(target).unwrap());
                    assert!(gap.unwrap().distance < 1e-3, "{hit:?}");
                    swept += 1;
                }
            }
        }
    }
    assert!(swept > 30, "{swept}");
}

#[test]
fn a_teleport_sweeps_nothing_and_starts_the_next_sweep() {
    let mut world = World::new().unwrap();
    for x in [10.0, 30.0] {
        add(&mut world, &Shape::segment([x, -9.0], [x, 9.0]), false);
    }
    let bullet = add_fast(&mut world, Shape::point(Vec2::ZERO));
    world.teleport(bullet, at(20.0, 0.0)).and(world.set_pose(bullet, at(60.0, 0.0))).unwrap();
    let got = events(&mut world).into_iter().map(|event| (event.kind, event.fraction));
    assert!(got.eq([(Begin, 0.25), (End, 1.0)]));
}

#[test]
fn a_teleported_platform_leaves_its_rider_behind() {
    let mut world = World::new().unwrap();
    let platform = add(&mut world, &Shape::rectangle([-50.0, 0.0], [50.0, 4.0]), false);
    let mut hero = Hero::new(figures()[0], Vec2::ZERO);
    hero.go(&world, [0.0, 1.0]);
    for (x, jumps, want) in
        [(5.0, false, 5.0), (15.0, true, 5.0), (18.0, false, 8.0), (0.0, true, 8.0)]
    {
        let change = if jumps { World::teleport } else { World::set_pose };
        change(&mut world, platform, at(x, 0.0)).unwrap();
        assert_eq!(hero.go(&world, [0.0, 1.0]).position, Vec2::new(want, 0.0));
    }

    // Nor does a one-way platform pick up a mover that it jumps past.
    for (jumps, want) in [(false, -5.0), (true, 0.0)] {
        let mut world = World::new().unwrap();
        let lift =
            add(&mut world, &Shape::rectangle([-50.0, 0.0], [50.0, 4.0]).at([0.0, 5.0]), true);
        let mut hero = Hero::new(figures()[0], Vec2::ZERO);
        hero.go(&world, Vec2::ZERO);
        let change = if jumps { World::teleport } else { World::set_pose };
        change(&mut world, lift, at(0.0, -5.0)).unwrap();
        assert_eq!(hero.go(&world, Vec2::ZERO).position.y, want);
    }
}

/// On whole numbers this small, any overlap lasts longer than the step between two samples.
#[test]
fn with_touching_skipped_a_sweep_begins_just_what_it_overlaps() {
    let (rng, mut counts) = (&mut Rng::with_seed(6), [0; 3]);
    let block = Shape::rectangle([0.0; 2], [2.0; 2]);
    let movers = [block, Shape::point(Vec2::ZERO), Shape::segment([0.0; 2], [2.0, 0.0])];
    for _ in 0..1500 {
        let (mover, from, to) = (pick(rng, &movers), lattice_point(rng, 4), lattice_point(rng, 4));
        let relation = |step: u16| {
            relate(&mover.at(from + (to - from) * (f32::from(step) / 128.0)), &block).unwrap()
        };
        let closest = (0..=128).map(relation).max().unwrap();
        if relation(0) != Relation::Overlapping {
            let mut world = skipping_world();
            add(&mut world, &block, false);
            let body = add_fast(&mut world, mover.at(from));
            world.set_pose(body, Pose::new(to, 0.0)).unwrap();
            let begins = !events(&mut world).is_empty();
            assert_eq!(begins, closest == Relation::Overlapping, "{mover:?} from {from} to {to}");
            counts[closest as usize] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn with_touching_skipped_a_door_closes_unseen_and_a_point_cannot_cross_a_line() {
    let mut world = skipping_world();
    add(&mut world, &Shape::rectangle([-4.0, 3.0], [0.0, 9.0]), false);
    let door = add_fast(&mut world, Shape::rectangle([0.0, -1.0], [8.0, 0.0]));
    world.set_pose(door, Pose::new(Vec2::ZERO, FRAC_PI_2)).unwrap();
    assert_eq!(events(&mut world), []);

    add(&mut world, &Shape::segment([30.0, -9.0], [30.0, 9.0]), false);
    let bullet = add_fast(&mut world, Shape::point(Vec2::ZERO).at([20.0, 0.0]));
    world.set_pose(bullet, at(40.0, 0.0)).unwrap();
    assert_eq!(events(&mut world).len(), 2);
}
