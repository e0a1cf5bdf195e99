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
