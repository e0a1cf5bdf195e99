//! Short stairs, ramps at speed, exact fits and frame rates.

use graze2d::{Geometry, Shape, Vec2, World};

use crate::support::hero::{Hero, figures, figures_of, overlaps, polygon};
use crate::support::images::Image;
use crate::support::scenes::world_of;

/// Ground at y = 0 that rises to -32 in stairs of `size` pixels from x = 0 on: as bodies, a polygon,
/// tiles and a mask.
fn staircases(size: f32, unit: f32) -> Vec<World> {
    let count = (32.0 / size) as usize;
    let solid = |x: f32, y: f32| {
        y > 32.0 || (x / size).floor() - 64.0 / size >= ((32.0 - y) / size).floor()
    };
    let boxes = (0..=count).map(|it| it as f32 * size).map(|top| {
        let left = if top == 0.0 { -64.0 } else { top - size };
        Shape::rectangle(Vec2::new(left, -top) * unit, Vec2::new(128.0, 8.0) * unit)
    });
    let mut outline = vec![[128.0, -32.0], [128.0, 8.0], [-64.0, 8.0], [-64.0, 0.0]];
    outline
        .extend((0..count).map(|it| it as f32 * size).flat_map(|at| [[at, -at], [at, -at - size]]));
    let outline = polygon(&Vec::from_iter(outline.iter().map(|it| it.map(|it| it * unit))));
    let cells =
        (0..192 * 40).map(|it| solid((it % 192) as f32 + 0.5, (it / 192) as f32 + 0.5).into());
    let map = Geometry::tile_map(&Vec::from_iter(cells), 192, [unit, unit], &[]).unwrap();
    let mut worlds = vec![world_of(&Vec::from_iter(boxes)), world_of(&[Shape::geometry(&outline)])];
    worlds.push(world_of(&[Shape::geometry(&map).at([-64.0 * unit, -32.0 * unit])]));
    if unit == 1.0 {
        let image = Image::from_fn(192, 40, |x, y| solid(x.floor() + 0.5, y.floor() + 0.5));
        let mask = Geometry::mask(&image.sprite()).unwrap();
        worlds.push(world_of(&[Shape::geometry(&mask).at([-64.0, -32.0])]));
    }
    worlds
}

#[test]
fn short_stairs_keep_the_floor_and_the_speed_both_ways() {
    for (size, unit) in [(4.0, 1.0), (1.0, 1.0), (4.0, 0.01), (1.0, 0.01)] {
        for (kind, world) in staircases(size, unit).iter().enumerate() {
            for (shape, speed) in
                figures_of(unit).into_iter().flat_map(|it| [1.0, 1.5, 10.0, 20.0].map(|v| (it, v)))
            {
                let mut hero = Hero::new(shape, [-20.0 * unit, -unit]);
                hero.options.step_height = size * unit;
                hero.go(world, [0.0, 2.0 * unit]);
                for (run, goal) in [(speed * unit, -32.0), (-speed * unit, 0.0)] {
                    for _ in 0..(60.0 / speed) as usize {
                        let (x, moved) =
                            (hero.position().x + run, hero.go(world, [run, 0.5 * unit]));
                        let story = format!("{size} of kind {kind} at {run}: {hero:?} {moved:?}");
                        assert!(moved.floor.is_some() && moved.wall.is_none(), "{story}");
                        assert!((moved.position.x - x).abs() < 0.01 * unit, "{story}");
                        assert_eq!(moved.kept_motion.x, run, "{story}");
                    }
                    assert!((hero.position().y / unit - goal).abs() < 0.01, "{hero:?}");
                }
            }
        }
    }
}

#[test]
fn a_short_ramp_is_followed_at_any_speed() {
    let ramp = polygon(&[[-99., 0.], [0., 0.], [8., 8.], [199., 8.], [199., 20.], [-99., 20.]]);
    let world = world_of(&[Shape::geometry(&ramp)]);
    for (shape, speed) in figures().into_iter().flat_map(|it| [3.0, 17.0, 40.0].map(|v| (it, v))) {
        let mut hero = Hero::new(shape, [-50.0, 0.0]);
        while hero.position().x < 50.0 {
            assert!(hero.go(&world, [speed, 0.1]).floor.is_some(), "{hero:?} at {speed}");
        }
    }
}

#[test]
fn a_mover_of_a_tile_s_size_stands_in_or_over_a_shaft_and_is_not_thrown_from_a_corridor() {
    for (tile, place) in
        [0.16f32, 0.1, 0.3].into_iter().flat_map(|it| (3..14).map(move |at| (it, at)))
    {
        let half = tile / 2.0;
        let shapes = [
            Shape::rectangle([-half, -2.0 * tile], [half, 0.0]),
            Shape::capsule([0.0, -1.5 * tile], [0.0, -half], half),
            Shape::circle([0.0, -half], half),
        ];
        let build = |solid: &dyn Fn(usize, usize) -> bool| {
            let tiles = Vec::from_iter((0..400).map(|it| u16::from(solid(it % 20, it / 20))));
            world_of(&[Shape::geometry(
                &Geometry::tile_map(&tiles, 20, [tile, tile], &[]).unwrap(),
            )])
        };
        let shaft = build(&|x, y| x == place + 1 || y == 6 || (y >= 3 && x != place));
        let corridor = build(&|x, y| y == place || (y == place - 3 && x >= 4));
        for shape in shapes {
            let mut hero = Hero::new(shape, [(place as f32 - 1.5) * tile, 2.9 * tile]);
            let mut fall = 0.0;
            for frame in 0..150 {
                let moved = hero
                    .go(&shaft, [if frame < 80 { tile / 10.0 } else { 0.0 }, fall + tile / 32.0]);
                fall = moved.kept_motion.y;
                assert!(frame < 100 || moved.floor.is_some(), "{tile}, {place}: {hero:?}");
                assert!(!overlaps(&shaft, &hero.shape));
            }
            assert!(hero.go(&shaft, [0.0, 0.0]).floor.is_some(), "{tile}, {place}: {hero:?}");
            let y = hero.position().y;
            assert!(
                hero.go(&shaft, [0.0, -half]).position.y < y - 0.49 * tile,
                "{tile}, {place}: {hero:?}"
            );

            let mut hero = Hero::new(shape, [1.5 * tile, (place as f32 - 0.01) * tile]);
            for _ in 0..60 {
                let (x, moved) =
                    (hero.position().x, hero.go(&corridor, [tile / 10.0, tile / 32.0]));
                assert!(
                    moved.position.x > x - 0.001 * tile && moved.floor.is_some(),
                    "{tile}, {place}: {hero:?}"
                );
                assert!(!overlaps(&corridor, &hero.shape));
            }
        }
    }
}

/// The loop of the manual.
#[test]
fn a_second_on_a_steep_slope_is_the_same_at_any_frame_rate() {
    let world = world_of(&[Shape::segment([-70.0, -100.0], [1400.0, 2000.0])]);
    for (shape, run) in figures().into_iter().flat_map(|it| [0.0, -150.0].map(|v| (it, v))) {
        for rate in [30, 60, 144, 240] {
            let (mut hero, dt, mut fall) = (Hero::new(shape, [0.0, -30.0]), 1.0 / rate as f32, 0.0);
            let from = hero.go(&world, [0.0, 40.0]).position;
            for _ in 0..rate {
                let moved = hero.go(&world, [run * dt, (fall + 1800.0 * dt / 2.0) * dt]);
                fall = if moved.floor.is_some() { 0.0 } else { fall + 1800.0 * dt };
            }
            // Half of g times the sine of 55 degrees.
            let way = hero.position().distance(from);
            assert!((way / 737.3 - 1.0).abs() < 0.01, "{way} at {rate} Hz: {hero:?}");
        }
    }
}
