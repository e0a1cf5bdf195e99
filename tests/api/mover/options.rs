//! Corner correction, whole pixels, one-way sides and ceilings.

use fastrand::Rng;
use graze2d::{Shape, Vec2, rotation};

use crate::support::hero::{Hero, add, figures, figures_of, overlaps};
use crate::support::scenes::world_of;

#[test]
fn a_jump_is_nudged_past_a_ceiling_by_no_more_than_the_distance() {
    for (unit, side) in [(1.0, 1.0), (1.0, -1.0), (0.01, 1.0)] {
        for (shape, clip) in
            figures_of(unit).into_iter().flat_map(|it| [0.5, 3.0, 4.5].map(|v| (it, v)))
        {
            let corners =
                [[6.0 - clip, -30.0], [99.0, -60.0]].map(|[x, y]| Vec2::new(x * side, y) * unit);
            let (world, mut hero) = (
                world_of(&[Shape::rectangle(corners[0], corners[1])]),
                Hero::new(shape, [0.0, 0.0]),
            );
            hero.options.corner_correction = 4.0 * unit;
            let moved = hero.go(&world, [0.0, -40.0 * unit]);
            let nudged =
                moved.position.abs_diff_eq(Vec2::new(-clip * side, -40.0) * unit, 1e-3 * unit);
            assert_eq!([nudged, moved.kept_motion.y == -40.0 * unit], [clip < 4.0; 2], "{hero:?}");
        }
    }
}

#[test]
fn a_slide_enters_a_doorway_of_the_mover_s_own_size() {
    let world = world_of(&[-99.0, 12.0].map(|x| Shape::rectangle([x, -60.0], [x + 99.0, -20.0])));
    let mut rng = Rng::with_seed(1);
    for shape in figures().into_iter().cycle().take(120) {
        let motion = Vec2::new(1.0 + rng.f32() * 5.0, -1.0 - rng.f32() * 2.0);
        let mut hero = Hero::new(shape, [-70.0 - rng.f32() * 9.0, 1.0]);
        (hero.options.up, hero.options.corner_correction) = (Vec2::ZERO, 2.0);
        hero.go(&world, [0.0, -20.0]);
        for _ in 0..200 {
            let (from, moved) = (hero.position(), hero.go(&world, motion));
            assert!(
                from.distance(moved.position) <= motion.length() + 2.01
                    && !overlaps(&world, &hero.shape)
            );
        }
        assert!(hero.position().y < -60.0, "{hero:?} by {motion}");
    }
}

#[test]
fn whole_pixels_add_up_to_the_motion_over_slopes() {
    let ground =
        [Shape::rectangle([-99.0, 0.0], [999.0, 9.0]), Shape::segment([0.0, 0.0], [70.0, -30.0])];
    let world = world_of(&[ground[0], ground[1], Shape::segment([70.0, -30.0], [120.0, 0.0])]);
    for (shape, speed) in figures().into_iter().flat_map(|it| [0.3, 1.0, 2.7].map(|v| (it, v))) {
        let mut hero = Hero::new(shape, [-20.0, 0.0]);
        hero.options.pixel_size = 1.0;
        for frame in 1..(170.0 / speed) as usize {
            let moved = hero.go(&world, [speed, 0.2]);
            assert!(
                moved.position == moved.position.round() && !overlaps(&world, &hero.shape),
                "{hero:?}"
            );
            assert!(moved.floor.is_some() && moved.kept_motion == Vec2::X * speed, "{moved:?}");
            let x = moved.position.x + hero.state.remainder.x;
            assert!((x + 20.0 - speed * frame as f32).abs() < 0.01, "{hero:?}");
        }
        // Less than half a pixel upward leaves the floor, and adds up as well.
        assert!((0..10).all(|_| hero.go(&world, [0.0, -0.3]).floor.is_none()));
        assert_eq!(hero.position().y, -3.0);
    }
}

#[test]
fn a_slow_whole_pixel_mover_feels_a_wall_in_every_move() {
    let (world, mut hero) = (
        world_of(&[Shape::rectangle([6.0, -99.0], [9.0, 99.0])]),
        Hero::new(figures()[0], [0.0, 0.0]),
    );
    hero.options.pixel_size = 1.0;
    for _ in 0..20 {
        let moved = hero.go(&world, [0.2, 0.4]);
        assert!(moved.wall.is_some() && moved.kept_motion == Vec2::new(0.0, 0.4), "{moved:?}");
    }
    assert_eq!(hero.position(), Vec2::new(0.0, 8.0));
}

#[test]
fn a_one_way_side_turns_with_its_body() {
    for (angle, up) in
        (0..12).flat_map(|it| [Vec2::ZERO, Vec2::NEG_Y].map(|up| (it as f32 * 0.5, up)))
    {
        let mut world = world_of(&[]);
        add(&mut world, &Shape::rectangle([-2.0, -400.0], [2.0, 400.0]).turned(angle), true);
        let closed = rotation(angle).unwrap();
        for side in [1.0, -1.0] {
            let mut hero = Hero::new(Shape::circle([0.0, 0.0], 6.0), closed * side * 20.0);
            (hero.options.up, hero.options.one_way_side) = (up, Vec2::X);
            let height = hero.go(&world, closed * side * -50.0).position.dot(closed);
            assert!((height - if side > 0.0 { 8.0 } else { 30.0 }).abs() < 1e-3, "{hero:?}");
        }
    }
}

#[test]
fn a_sloped_ceiling_may_end_a_jump() {
    let world = world_of(&[Shape::segment([-90.0, -10.0], [90.0, -70.0])]);
    for (shape, stops) in figures().into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut hero = Hero::new(shape, [0.0, 0.0]);
        hero.options.no_ceiling_slide = stops;
        let moved = hero.go(&world, [0.0, -40.0]);
        assert_eq!([moved.position.x == 0.0, moved.kept_motion == Vec2::ZERO], [stops; 2]);
        assert!(moved.ceiling.is_some());
    }
}

#[test]
fn a_whole_pixel_mover_that_the_grid_puts_back_on_a_floor_stands_on_it() {
    // Past the ledge there is room for the box, but only off the grid.
    let ledge = Shape::rectangle([-99.0, 0.0], [0.2, 9.0]);
    let world = world_of(&[ledge, Shape::rectangle([12.4, -99.0], [99.0, 99.0])]);
    let mut hero = Hero::new(figures()[0], [6.0, 0.0]);
    hero.options.pixel_size = 1.0;
    for _ in 0..5 {
        let moved = hero.go(&world, [1.0, 1.0]);
        assert_eq!((moved.position, moved.floor.is_some()), (Vec2::new(6.0, 0.0), true));
    }
}
