//! Floors, slopes, steps, walls and corners.

use fastrand::Rng;
use graze2d::{Geometry, MoverOptions, Shape, Tile, Vec2, rotation};

use crate::support::hero::{Hero, UP, figures, overlaps, polygon};
use crate::support::scenes::world_of;

#[test]
fn a_seam_gives_only_the_normal_of_the_floor() {
    let tile = Shape::rectangle([0.0, 0.0], [16.0, 16.0]);
    let map = Geometry::tile_map(&[0, 0], 2, [16.0, 16.0], &[Tile::solid(tile)]).unwrap();
    let next = tile.at([16.0, 0.0]);
    for world in [&[tile, next][..], &[next, tile], &[Shape::geometry(&map)]].map(world_of) {
        for options in [MoverOptions::with_up(UP), MoverOptions::default()] {
            for motion in [[4.0, 3.0], [4.0, 4.0], [4.0, 9.0]] {
                let shape = Shape::rectangle([4.0, -12.0], [16.0, 0.0]);
                let moved = Hero { options, ..Hero::new(shape, [0.0, 0.0]) }.go(&world, motion);
                assert_eq!([moved.position, moved.kept_motion], [Vec2::new(4.0, 0.0); 2]);
                assert!(moved.surfaces().count() > 0 && moved.surfaces().all(|it| it.normal == UP));
            }
        }
    }
}

/// The slope is a row of turned boxes, so they are flush only as far as floats allow.
#[test]
fn slopes_give_full_progress_and_no_creep_at_any_scale_and_place() {
    let mut rng = Rng::with_seed(1);
    let hexagon = [[0., 0.], [6., -4.], [6., -12.], [0., -16.], [-6., -12.], [-6., -4.]];
    for case in 0..600 {
        let scale = [1.0, 0.01, 1e-6, 3e4][case % 4];
        let centre =
            Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * [0.0, 2e3, 2e5][case % 3] * scale;
        let angle = if case % 5 == 0 { 0.0 } else { (rng.f32() - 0.5) * 1.7 };
        let (along, brick) = (rotation(angle).unwrap() * 16.0 * scale, Vec2::splat(16.0 * scale));
        let brick =
            |at: i16| Shape::rectangle(Vec2::ZERO, brick).at(centre + along * f32::from(at));
        let world = world_of(&(-40..40).map(|at| brick(at).turned(angle)).collect::<Vec<_>>());
        let hexagon = polygon(&hexagon.map(|point| point.map(|it| it * scale)));
        let shape = [
            Shape::rectangle([-6.0 * scale, -20.0 * scale], [6.0 * scale, 0.0]),
            Shape::capsule([0.0, -14.0 * scale], [0.0, -6.0 * scale], 6.0 * scale),
            Shape::circle([0.0, 0.0], 6.0 * scale),
            Shape::geometry(&hexagon),
        ][rng.usize(..4)];
        let mut hero = Hero::new(shape, centre + UP * 30.0 * scale);
        let landed = hero.go(&world, [0.0, 99.0 * scale]);
        assert_eq!(landed.position.x, centre.x, "case {case}");
        for _ in 0..6 {
            let gravity = [0.0, 1e-4, 0.3, 9.0][rng.usize(..4)] * scale;
            let run = (rng.f32() - 0.5) * [0.05, 2.0, 12.0][rng.usize(..3)] * scale;
            for _ in 0..8 {
                let x = hero.position().x + run;
                let moved = hero.go(&world, [run, gravity]);
                assert_eq!((moved.position.x, moved.wall), (x, None), "case {case}");
                assert!(moved.floor.is_some() && !overlaps(&world, &hero.shape), "case {case}");
            }
            let stopped = hero.position();
            let rest = hero.come_to_rest(&world, Vec2::new(0.0, gravity), 1);
            assert!(rest.position.x == stopped.x && rest.floor.is_some(), "case {case}");
        }
    }
}

#[test]
fn gravity_at_any_angle_makes_no_creep() {
    let mut rng = Rng::with_seed(2);
    for shape in figures().into_iter().cycle().take(150) {
        let angle = rng.f32() * 6.3;
        let up = rotation(angle).unwrap().rotate(UP);
        let floor = Shape::rectangle([-99.0, 0.0], [99.0, 9.0]).turned(angle + rng.f32() - 0.5);
        let mut hero = Hero::new(shape.turned(angle), up * 20.0);
        hero.options.up = up;
        assert!(hero.come_to_rest(&world_of(&[floor]), up * -7.3, 5).floor.is_some());
    }
}

#[test]
fn a_slope_beyond_the_limit_is_a_wall() {
    let ramp = polygon(&[[0.0, 0.0], [100.0, -173.0], [100.0, 0.0]]);
    let world = world_of(&[Shape::rectangle([-99.0, 0.0], [99.0, 9.0]), Shape::geometry(&ramp)]);
    for shape in figures() {
        let mut hero = Hero::new(shape, [-20.0, 0.0]);
        hero.options.step_height = 4.0;
        let rest = hero.come_to_rest(&world, Vec2::new(3.0, 0.5), 20);
        assert!(rest.position.y == 0.0 && rest.floor.is_some() && rest.wall.is_some(), "{rest:?}");
        let rest = Hero::new(shape, [50.0, -120.0]).come_to_rest(&world, Vec2::new(3.0, 4.0), 60);
        assert_eq!(rest.position.y, 0.0);

        hero.options.max_slope = 1.05;
        let x = hero.position().x + 30.0;
        assert_eq!(hero.go(&world, [30.0, 0.5]).position.x, x);
    }
}

#[test]
fn snapping_follows_hills_but_not_cliffs_or_jumps() {
    let hills =
        [[-99., 0.], [0., 0.], [40., -40.], [90., 10.], [200., 10.], [200., 60.], [-99., 60.]];
    let hills = polygon(&hills);
    let world = world_of(&[Shape::geometry(&hills), Shape::rectangle([0.0, 25.0], [400.0, 60.0])]);
    for (shape, speed) in figures().into_iter().flat_map(|it| [0.4, 3.0, 19.0].map(|v| (it, v))) {
        for no_snap in [false, true] {
            let (mut hero, mut flew) = (Hero::new(shape, [-30.0, 0.0]), false);
            hero.options.no_snap = no_snap;
            while hero.position().x < 170.0 {
                flew |= hero.go(&world, [speed, 0.1]).floor.is_none();
            }
            assert_eq!(flew, no_snap, "{shape:?} at {speed}");
        }
        let mut hero = Hero::new(shape, [195.0, 10.0]);
        hero.go(&world, [0.0, 0.1]);
        assert_eq!(hero.clone().go(&world, [0.0, -0.01]).floor, None);
        assert_eq!(hero.clone().go(&world, [19.0, 0.1]).floor, None);
        hero.options.snap_distance = 15.0;
        assert_eq!(hero.go(&world, [19.0, 0.1]).position, Vec2::new(214.0, 25.0));
    }
}

#[test]
fn stairs_are_walked_up_to_the_step_height_at_any_speed() {
    for (shape, speed) in figures().into_iter().flat_map(|it| [0.1, 2.0, 35.0].map(|v| (it, v))) {
        for (rise, step_height) in [(3., 3.), (8., 8.), (5., 9.), (3.1, 3.), (8.1, 8.), (3., 0.)] {
            let stair = |at: f32| Shape::rectangle([at * 16.0, -rise * at], [999.0, 9.0]);
            let world = world_of(&[-0.0, 1.0, 2.0, 3.0].map(stair));
            let mut hero = Hero::new(shape, [3.0, 0.0]);
            hero.options.step_height = step_height;
            hero.go(&world, [0.0, 0.3]);
            for (run, goal) in [(speed, -3.0 * rise), (-speed, 0.0)] {
                for _ in 0..(70.0 / speed) as usize {
                    let (x, moved) = (hero.position().x + run, hero.go(&world, [run, 0.3]));
                    assert!(moved.floor.is_some() && !overlaps(&world, &hero.shape), "{hero:?}");
                    assert!(rise > step_height || (moved.position.x - x).abs() < 1e-3, "{hero:?}");
                }
                if rise > step_height {
                    assert_eq!(hero.position().y, 0.0, "{hero:?}");
                    break;
                }
                assert_eq!(hero.position().y, goal, "{hero:?}");
            }
        }
    }
}

#[test]
fn walls_and_ceilings_are_reported_and_take_only_their_part() {
    let bricks = (-5..5).flat_map(|at| {
        let (brick, at) = (Shape::rectangle([0.0, 0.0], [16.0, 16.0]), at as f32 * 16.0);
        [brick.at([16.0, at]), brick.at([at, -64.0])]
    });
    let world = world_of(&bricks.collect::<Vec<_>>());
    for shape in figures() {
        let mut hero = Hero::new(shape, [10.0, 40.0]);
        for _ in 0..12 {
            let (y, moved) = (hero.position().y - 4.0, hero.go(&world, [4.0, -4.0]));
            assert_eq!((moved.position, moved.kept_motion), (Vec2::new(10.0, y), UP * 4.0));
            let wall = moved.wall.unwrap();
            assert_eq!((wall.normal, wall.point.x, moved.floor), (Vec2::NEG_X, 16.0, None));
        }
        let moved = hero.go(&world, [-20.0, -99.0]);
        assert_eq!((moved.position.x, moved.ceiling.unwrap().point.y), (-10.0, -48.0));
    }
}

#[test]
fn a_slot_admits_an_exact_fit_and_a_narrower_one_is_crossed() {
    for (right, depth) in [(12.0f32, 5.0), (12.0f32.next_down(), 0.0)] {
        let sides = [[-50.0, 0.0], [right, 50.0]].map(|[a, b]| Shape::rectangle([a, 0.], [b, 50.]));
        let (world, mut hero) = (world_of(&sides), Hero::new(figures()[0], [6.0, -1.0]));
        assert_eq!(hero.go(&world, [0.0, 6.0]).position, Vec2::new(6.0, depth));
        assert_eq!(hero.go(&world, [3.0, 0.0]).position.x > 6.0, depth == 0.0);
    }
}

#[test]
fn nothing_trembles_in_a_corner() {
    let mut rng = Rng::with_seed(3);
    for (case, shape) in figures().into_iter().cycle().take(3000).enumerate() {
        let apex = Vec2::new(rng.f32(), rng.f32()) * [0.0, 300.0, 3e4][rng.usize(..3)];
        let (half, top_down) = (0.1 + rng.f32() * 1.3, rng.bool());
        let axis =
            if top_down { rng.f32() * 6.3 } else { -1.57 + (rng.f32() - 0.5) * half.min(0.3) };
        let toward = |angle| rotation(angle).unwrap();
        let arms = [-half, half].map(|it| Shape::segment(apex, apex + toward(axis + it) * 500.0));
        let world = world_of(&arms);
        let start = apex + toward(axis) * (22.0 / half.sin());
        let mut hero = Hero::new(shape.turned(if top_down { rng.f32() } else { 0.0 }), start);
        hero.options.up = if top_down { Vec2::ZERO } else { UP };
        let push = if top_down { -toward(axis + (rng.f32() - 0.5) * (1.5 - half)) } else { -UP };
        hero.go(&world, push * 5e3);
        let rest = hero.come_to_rest(&world, push * [0.001, 0.3, 30.0][rng.usize(..3)], 30);
        assert!(!overlaps(&world, &hero.shape), "case {case}");
        assert!(top_down || rest.floor.is_some(), "case {case}: {rest:?}");
        assert!(rest.position.distance(apex) < start.distance(apex), "case {case}");
        assert!((rest.position - apex).dot(toward(axis)) > -21.0, "case {case}");
    }
}

#[test]
fn a_round_mover_of_many_corners_crosses_a_floor_of_many_edges() {
    let rim = (0..40).map(|at| (rotation(at as f32 * 0.157).unwrap() * 6.0).into());
    let floor = (0..4000).map(|at| Vec2::new(at as f32 * 0.1, (at as f32 * 0.003).sin() * 12.0));
    let floor = Geometry::polyline(&floor.collect::<Vec<_>>()).unwrap();
    let (world, wheel) = (world_of(&[Shape::geometry(&floor)]), polygon(&rim.collect::<Vec<_>>()));
    let mut hero = Hero::new(Shape::geometry(&wheel), [10.0, -30.0]);
    hero.go(&world, [0.0, 1e9]);
    for step in 1..=100 {
        let moved = hero.go(&world, [3.0, 0.5]);
        assert_eq!(moved.position.x, 10.0 + 3.0 * step as f32);
        assert!(moved.floor.is_some() && !overlaps(&world, &hero.shape));
    }
}

#[test]
fn the_point_of_a_round_floor_is_under_the_corner_that_stands_on_it() {
    let world = world_of(&[Shape::circle([0.0, 0.0], 8.0).at([2000.0, 8.0])]);
    for aside in (1..20).map(|it| it as f32 / 128.0) {
        let moved = Hero::new(figures()[0], [2006.0 + aside, -1.0]).go(&world, [0.0, 2.0]);
        let corner = moved.position - Vec2::X * 6.0;
        assert!(moved.floor.unwrap().point.distance(corner) < 2e-3, "{moved:?}");
    }
}
