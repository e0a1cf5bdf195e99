//! Places that a mover fits only to within rounding, among tiles of decimal sizes.

use graze2d::{Geometry, Moved, MoverOptions, Passenger, Pose, Shape, Tile, Vec2, World, distance};

use crate::support::hero::{Hero, UP, add, polygon};
use crate::support::scenes::world_of;

/// A map of 16 by 12 tiles, with `rows` drawn from the cell `first` on: `#` is solid, `-` one-way, `/` a slope.
fn level(tile: f32, corner: Vec2, first: [usize; 2], rows: &[&str]) -> World {
    let full = Shape::rectangle([0.0, 0.0], [tile, tile]);
    let mut cells = [0; 16 * 12];
    for (row, text) in rows.iter().enumerate() {
        for (column, sign) in text.chars().enumerate() {
            cells[(first[1] + row) * 16 + first[0] + column] = ".#-/".find(sign).unwrap() as u16;
        }
    }
    let slope = polygon(&[[0.0, tile], [tile, tile], [tile, 0.0]]);
    let palette = [
        Tile::default(),
        Tile::solid(full),
        Tile::one_way(full),
        Tile::solid(Shape::geometry(&slope)),
    ];
    let map = Geometry::tile_map(&cells, 16, [tile, tile], &palette).unwrap();
    world_of(&[Shape::geometry(&map).at(corner * tile)])
}

#[track_caller]
fn assert_touches_its_floor(hero: &Hero<'_>, moved: &Moved) {
    let point = Shape::point(moved.floor.map_or(hero.position(), |it| it.point));
    assert!(distance(&hero.shape, &point).unwrap().distance < 1e-3, "{moved:?}");
}

#[test]
fn a_one_way_floor_holds_in_a_corridor_of_the_mover_s_own_height() {
    let world = level(0.7, Vec2::new(-7.0, -5.0), [11, 0], &["###", "...", "#--"]);
    let mut hero = Hero::new(Shape::rectangle([-0.35; 2], [0.35; 2]), [3.85, -2.4499998]);
    for _ in 0..3 {
        assert!(hero.go(&world, [-0.22, 0.02]).floor.is_some(), "{hero:?}");
    }
}

#[test]
fn a_mover_that_finds_no_room_in_a_corridor_does_not_stand_in_front_of_it() {
    let world = level(0.1, Vec2::new(90.0, 30.0), [7, 5], &["...#", "....", "....", "////"]);
    let mut hero = Hero::new(Shape::capsule([0.0, -0.05], [0.0, 0.05], 0.05), [10.026503, 3.7]);
    let moved = hero.go(&world, [-0.026555447, 0.003125]);
    assert_touches_its_floor(&hero, &moved);
    assert_ne!(moved.position, Vec2::new(10.026503, 3.7));
}

#[test]
fn the_floor_in_the_mouth_of_a_shaft_is_where_it_first_narrows() {
    let narrow = Shape::rectangle([-9.0, 0.0], [0.0f32.next_up(), 4.0]);
    let mut world = world_of(&[
        Shape::rectangle([0.0, 6.0], [12.0, 9.0]),
        narrow,
        Shape::rectangle([12.0, -99.0], [20.0, 99.0]),
    ]);
    let mut hero = Hero::new(Shape::rectangle([-6.0, -9.0], [6.0, 0.0]), [6.0, -1.0]);
    let lid = add(&mut world, &Shape::segment([0.0, -1.0], [12.0, -1.0]), true);
    hero.options.step_height = 8.0;
    hero.go(&world, [0.0, 0.5]);
    world.destroy_body(lid).unwrap();
    let moved = hero.go(&world, [0.0, 0.5]);
    assert!(moved.floor.is_some() && moved.position.y.abs() < 1e-3, "{moved:?}");
    assert_touches_its_floor(&hero, &moved);
}

#[test]
fn a_rider_that_is_crushed_between_neighbours_is_left_where_they_stopped_it() {
    let mut world = level(0.7, Vec2::new(90.0, 30.0), [11, 8], &["#..#", "#..#", "#..#"]);
    let deck = Shape::rectangle([0.0, 0.0], [1.75, 0.175]);
    let lift = add(&mut world, &deck.at([70.0, 28.668333]), false);
    let ball = Shape::circle([0.0, 0.0], 0.35).at([71.75, 28.30625]);
    let capsule = Shape::capsule([0.0, -0.35], [0.0, 0.35], 0.35).at([72.44999, 27.778233]);
    let mut riders = [ball, capsule].map(|it| Passenger::new(add(&mut world, &it, false)));
    let options = MoverOptions::with_up(UP);
    world.move_body(riders[0].body, [0.0, 0.02], &options, &mut riders[0].state).unwrap();
    world.move_solid(lift, Pose::new([70.0, 28.363329], 0.0), &options, &mut riders).unwrap();
    let [ball, capsule] = [(ball, riders[0]), (capsule, riders[1])]
        .map(|(shape, it)| shape.at(world.pose(it.body).unwrap().position));
    assert!(riders[0].crushed && distance(&ball, &capsule).unwrap().distance < 1e-3, "{riders:?}");
}
