//! A mover that is not convex moves as its hull.

use graze2d::{Geometry, MoverOptions, MoverState, Shape, Vec2};

use crate::support::hero::{Hero, overlaps, polygon};
use crate::support::scenes::world_of;

#[test]
fn a_concave_mover_goes_where_its_hull_goes() {
    let corners = [[-6.0, 0.0], [-4.0, -20.0], [6.0, -20.0], [6.0, 0.0], [0.0, -9.0]];
    let (legs, hull) = (polygon(&corners), polygon(&corners[..4]));
    let world = world_of(&[
        Shape::rectangle([-50.0, 0.0], [90.0, 9.0]),
        Shape::segment([0.0, 0.0], [0.0, -3.0]),
        Shape::circle([60.0, 9.0], 12.0),
    ]);
    let mut heroes = [&legs, &hull].map(|it| Hero::new(Shape::geometry(it), [0.0, -20.0]));
    for frame in 0..200 {
        let motion = Vec2::new(if frame < 20 { 0.0 } else { 0.4 }, 2.0);
        let [ours, theirs] = heroes.each_mut().map(|hero| hero.go(&world, motion));
        assert_eq!(ours, theirs);
        assert!(!overlaps(&world, &heroes[0].shape));
    }
    assert!(heroes[0].position().x > 70.0);
}

#[test]
fn a_compound_lands_flush_on_a_round_child() {
    let children = [Shape::rectangle([-2.0, -20.0], [2.0, -6.0]), Shape::circle([0.0, -3.0], 3.0)];
    let unicycle = Geometry::compound(&children).unwrap();
    let floor = Shape::rectangle([-50.0, 0.0], [50.0, 9.0]);
    let mut hero = Hero::new(Shape::geometry(&unicycle), [0.0, -20.0]);
    assert!(hero.go(&world_of(&[floor]), [1.0, 30.0]).floor.is_some());
    assert_eq!(hero.position(), Vec2::X);
    for step in 0..64 {
        let world = world_of(&[floor.turned(step as f32 * 0.01)]);
        let mut hero = Hero::new(Shape::geometry(&unicycle), [0.0, -20.0]);
        hero.go(&world, [0.0, 30.0]);
        assert!(!overlaps(&world, &hero.shape));
        assert!(overlaps(&world, &hero.shape.rounded(0.03 * 3.0)));
    }
}

#[test]
fn only_a_hull_without_area_is_refused() {
    let path = |points: &[[f32; 2]]| {
        Geometry::polyline(&Vec::from_iter(points.iter().map(|&it| it.into())))
    };
    let (bent, straight) =
        ([[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]], [[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]);
    for (geometry, radius, message) in [
        (path(&bent), 0.0, ""),
        (path(&straight), 0.5, ""),
        (path(&straight), 0.0, "shape has no area"),
        (Geometry::compound(&[]), 0.5, "shape is empty"),
    ] {
        let (geometry, options) = (geometry.unwrap(), MoverOptions::default());
        let shape = Shape::geometry(&geometry).rounded(radius);
        match world_of(&[]).move_shape(&shape, Vec2::X, &options, &mut MoverState::default()) {
            Ok(moved) => assert_eq!((moved.position, message), (Vec2::X, "")),
            Err(error) => assert!(!message.is_empty() && error.message().starts_with(message)),
        }
    }
}

/// The exact cast of two shapes knows nothing of the mover's shortcuts for many corners.
#[test]
fn a_mover_of_many_corners_stops_where_a_cast_does() {
    let mut rng = fastrand::Rng::with_seed(6);
    for case in 0..400 {
        let [ours, theirs] = [(); 2].map(|()| {
            let (count, size) =
                (rng.usize(9..90), Vec2::new(5.0 + rng.f32() * 40.0, 5.0 + rng.f32() * 9.0));
            let corner = |it| {
                graze2d::rotation(it as f32 * std::f32::consts::TAU / count as f32).unwrap() * size
            };
            polygon(&Vec::from_iter((0..count).map(|it| corner(it).into())))
        });
        let rock = Shape::geometry(&theirs).turned(rng.f32() * 6.0);
        let shape = Shape::geometry(&ours).turned(rng.f32() * 6.0).rounded([0.0, 2.0][case % 2]);
        let (world, mut hero) =
            (world_of(&[rock]), Hero::new(shape, [-100.0, rng.f32() * 16.0 - 8.0]));
        (hero.options.up, hero.options.max_slope) = (Vec2::NEG_X, 1.57);
        let way =
            graze2d::cast(&hero.shape, [150.0, 0.0], &rock).unwrap().unwrap().fraction * 150.0;
        let (goal, step) = (hero.position() + Vec2::X * way, [2.0, 150.0][case / 2 % 2]);
        assert!((0..80).any(|_| hero.go(&world, [step, 0.0]).floor.is_some()), "case {case}");
        assert!(
            hero.position().abs_diff_eq(goal, 0.01) && !overlaps(&world, &hero.shape),
            "case {case}"
        );
    }
}
