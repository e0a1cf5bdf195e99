//! Shifting the origin moves everything and sets nothing in motion; positions may come without poses.

use fastrand::Rng;
use graze2d::*;

use crate::support::churn::events;
use crate::support::generate::{lattice_point, lattice_shape};
use crate::support::hero::{Hero, add, figures};
use crate::support::scenes::world_of;

/// Whole numbers stay exact, so the shifted world must agree with one that was left alone.
#[test]
fn a_shifted_world_has_the_same_pairs_events_and_hits() {
    let (rng, mut home) = (&mut Rng::with_seed(1), World::new().unwrap());
    for index in 0..200 {
        let (centre, mut options) = (lattice_point(rng, 30), BodyOptions::default());
        (options.flags.fast, options.disabled) = (index % 9 == 0, index % 20 == 0);
        home.create_body(&lattice_shape(rng, centre).shape(), options).unwrap();
    }
    let (mut shifted, mut origin) = (home.try_clone().unwrap(), Vec2::ZERO);
    let (bodies, mut swept) = (Vec::from_iter(home.bodies()), 0);
    for _ in 0..12 {
        for &body in bodies.iter().step_by(3) {
            let position = home.pose(body).unwrap().position + lattice_point(rng, 6);
            home.set_positions(&[body], &[position], None).unwrap();
            shifted.set_positions(&[body], &[position - origin], None).unwrap();
        }
        let mut shift = |world: &mut World| {
            let by = lattice_point(rng, 9) * 64.0;
            world.shift_origin(by).unwrap();
            origin += by;
            origin
        };
        shift(&mut shifted);
        assert!(shifted.pairs().unwrap().eq(home.pairs().unwrap()));
        let (got, want) = (events(&mut shifted), events(&mut home));
        let names = |list: &[Event]| {
            let mut names =
                Vec::from_iter(list.iter().map(|it| (it.a, it.b, it.kind == EventKind::End)));
            names.sort();
            names
        };
        assert_eq!(names(&got), names(&want));
        let origin = shift(&mut shifted);
        for ours in got.iter().filter(|it| 0.0 < it.fraction && it.fraction < 1.0) {
            let theirs = want
                .iter()
                .find(|it| (it.a, it.b, it.kind) == (ours.a, ours.b, ours.kind))
                .unwrap();
            assert!((ours.fraction - theirs.fraction).abs() < 1e-3);
            // Two flat sides meet in many points, so only the distance to the first touch is compared.
            let hit = shifted.event_hit(ours, ours.a).unwrap().unwrap().hit;
            let home_hit = home.event_hit(theirs, ours.a).unwrap().unwrap().hit;
            assert!((hit.point + origin - home_hit.point).dot(home_hit.normal).abs() < 0.01);
            swept += 1;
        }
    }
    assert!(swept > 20);
}

#[test]
fn a_shift_past_the_limit_changes_nothing() {
    let mut world = world_of(&[Shape::point([0.0; 2]), Shape::point([0.0; 2]).at([9e14, 0.0])]);
    let error = world.shift_origin(Vec2::new(-9e14, 0.0)).unwrap_err();
    assert!(error.message().starts_with("origin is too far"), "{error}");
    assert_eq!(world.pose(world.bodies().next().unwrap()).unwrap(), Pose::default());
}

#[test]
fn a_mover_rides_and_is_picked_up_across_a_shift() {
    let origin = Vec2::new(4096.0, -512.0);
    // The mover stands on the first of three lifts, or hangs above them all, and the lowest then rises.
    for (height, rises) in [(0.0, [3.0, 0.0, 0.0]), (2.0, [0.0, 0.0, 9.0])] {
        let [plain, shifted] = [Vec2::ZERO, origin].map(|origin| {
            let mut world = world_of(&[]);
            let lift = |y| add(&mut world, &Shape::segment([-30.0, y], [30.0, y]), true);
            let lifts = [0.0, 2.0, 4.0].map(lift);
            let mut hero = Hero::new(figures()[0], [0.0, -height - 1.0]);
            hero.go(&world, [0.0, 1.0]);
            world.shift_origin(origin).unwrap();
            hero.state.shift_origin(origin, hero.position()).unwrap();
            hero.shape = hero.shape.at(hero.position() - origin);
            world
                .set_positions(&lifts, &rises.map(|rise| Vec2::NEG_Y * rise - origin), None)
                .unwrap();
            hero.go(&world, [0.0, 1.0]).position + origin
        });
        assert_eq!([plain, shifted], [Vec2::new(0.0, if height == 0.0 { -3.0 } else { -5.0 }); 2]);
    }
}

#[test]
fn separate_lists_keep_the_mirroring_and_name_their_faults() {
    let mut world = world_of(&[Shape::segment([1.0, 0.0], [2.0, 0.0]).mirrored().turned(1.0)]);
    let bodies = Vec::from_iter(world.bodies());
    for (angles, angle) in [(None, 1.0), (Some(&[2.0][..]), 2.0)] {
        world.set_positions(&bodies, &[Vec2::ONE], angles).unwrap();
        assert_eq!(world.pose(bodies[0]), Ok(Pose { position: Vec2::ONE, angle, mirror: true }));
    }
    let mut refusal = |position, angles: &[f32]| {
        world.set_positions(&bodies, &[position], Some(angles)).unwrap_err().to_string()
    };
    assert_eq!(refusal(Vec2::NAN, &[0.0]), "positions[0].x is NaN");
    assert_eq!(refusal(Vec2::ONE, &[f32::NAN]), "angles[0] is NaN");
    assert_eq!(refusal(Vec2::ONE, &[]), "angles has 0 entries, but bodies has 1");
}
