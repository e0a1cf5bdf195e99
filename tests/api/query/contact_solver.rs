//! Stacks, slides and piles under a small impulse solver, to show that the contacts are what one needs.

use std::f32::consts::TAU;

use fastrand::Rng;
use graze2d::{Geometry, Shape, Tile, Vec2};

use crate::support::generate::{U, between, pick};
use crate::support::solver::{SLOP, Simulation};
use crate::support::{Form, Specimen};

/// A box, a capsule, a circle and an arch, each 1 high about its origin.
fn riders() -> [Specimen; 4] {
    let arch = Form::polygon(&[U]).mapped(|point| 0.5 - point / 3.0);
    [
        Specimen::new(Form::Box(Vec2::splat(-0.5), Vec2::splat(0.5))),
        Specimen::new(Form::Segment(Vec2::X * -0.4, Vec2::X * 0.4)).rounded(0.5),
        Specimen::point([0.0; 2]).rounded(0.5),
        Specimen::new(arch),
    ]
}

/// A surface from left to right, as a polyline and as the top of a concave polygon.
fn grounds(top: impl Iterator<Item = Vec2>) -> [Specimen; 2] {
    let top: Vec<Vec2> = top.collect();
    let base = [top[top.len() - 1].with_y(-3.0), Vec2::Y * -2.0, top[0].with_y(-3.0)];
    [Form::Polygon(vec![[&top[..], &base].concat()]), Form::Polyline(top)].map(Specimen::new)
}

fn flat_grounds() -> [Specimen; 2] {
    grounds((-100..=100).map(|step| Vec2::X * (step as f32 * 0.17)))
}

#[test]
fn a_stack_stays_put_and_keeps_its_ids() {
    let [chest, .., arch] = riders();
    for (ground, shape, height) in
        flat_grounds().iter().flat_map(|ground| [(ground, &chest, 8), (ground, &arch, 3)])
    {
        let place = |level| Vec2::new(0.0, 0.5 + level as f32);
        let stack = Vec::from_iter(
            (0..height).map(|level| shape.shape().at(place(level) + Vec2::X * 0.03)),
        );
        let mut scene = Simulation::new(&[ground.shape()], 0.6, 0.02, &stack);
        for frame in 0..240 {
            scene.frame();
            assert!(frame < 60 || scene.new_points == 0, "{frame} {shape:?}");
        }
        for (level, body) in scene.bodies[..height].iter().enumerate() {
            let want = place(level) + Vec2::new(0.03, -SLOP * (level + 1) as f32);
            assert!(body.pose.position.abs_diff_eq(want, 0.01), "{level} {body:?} {shape:?}");
            assert!(body.velocity.length() < 2e-3, "{level} {} {shape:?}", body.velocity);
        }
    }
}

#[test]
fn shapes_slide_over_joints_without_snagging_or_sinking() {
    for (ground, margin) in flat_grounds().iter().flat_map(|ground| [(ground, 0.0), (ground, 0.1)])
    {
        for rider in riders() {
            let start = rider.shape().at([-5.0, 0.5 - SLOP]);
            let mut scene = Simulation::new(&[ground.shape()], 0.0, margin, &[start]);
            scene.bodies[0].velocity = Vec2::X * 5.0;
            for _ in 0..120 {
                scene.frame();
                let body = &scene.bodies[0];
                assert!(body.velocity.abs_diff_eq(Vec2::X * 5.0, 1e-3), "{body:?} {rider:?}");
                assert!(
                    scene.deepest < 2.0 * SLOP && body.pose.angle.abs() < 1e-3,
                    "{body:?} {rider:?}"
                );
            }
        }
    }
}

#[test]
fn shapes_glide_through_a_bowl_and_settle_in_it() {
    let arc = (-50..=50)
        .map(|step| Vec2::from_angle(step as f32 * 0.03).rotate(Vec2::Y * -5.0) + Vec2::Y * 5.0);
    for bowl in grounds(arc) {
        for rider in riders() {
            let mut scene = Simulation::new(
                &[bowl.shape()],
                0.0,
                0.2,
                &[rider.shape().at([-2.5, 1.4]).turned(-0.6)],
            );
            let farthest = (0..200).map(|_| {
                scene.frame();
                scene.bodies[0].pose.position.x
            });
            let farthest = farthest.fold(0.0, f32::max);
            assert!(farthest > 2.2, "{farthest} {rider:?}");
        }
        let riders = riders();
        let heap = Vec::from_iter((0..8).map(|index| {
            let at = [index as f32 * 0.8 - 3.0, 2.5 + (index % 2) as f32 * 1.6];
            riders[index / 2].shape().at(at)
        }));
        let mut scene = Simulation::new(&[bowl.shape()], 0.5, 0.2, &heap);
        for _ in 0..600 {
            scene.frame();
            assert!(scene.deepest < 0.05, "{}", scene.deepest);
            // Nothing else would stop a ball from rolling.
            scene.bodies.iter_mut().for_each(|body| body.spin *= 0.97);
        }
        assert!(scene.deepest < 2.0 * SLOP, "{}", scene.deepest);
        for body in &scene.bodies[..heap.len()] {
            assert!(body.velocity.length() < 0.01, "{body:?}");
            assert!(body.pose.position.distance(Vec2::Y * 5.0) < 4.52, "{body:?}");
        }
    }
}

/// The ground of a pile is this many units wide, walls included, and lies between 0 and `ROWS`.
const COLUMNS: usize = 96;
const ROWS: usize = 16;

/// A table as a polygon, a gear, and a table and a dumbbell as compounds.
fn furniture() -> [Geometry; 4] {
    let outline = [[-7, 3], [-7, 1], [-6, 1], [-6, -4], [-4, -4], [-4, 1]]
        .map(|[x, y]| Vec2::new(x as f32, y as f32) / 10.0);
    let mirrored = outline.iter().rev().map(|corner| corner.with_x(-corner.x));
    let tooth =
        |i: u8| Vec2::from_angle(f32::from(i) * TAU / 24.0) * if i % 4 < 2 { 0.5 } else { 0.7 };
    let leg = |x: f32| Shape::rectangle([x - 0.1, -0.4], [x + 0.1, 0.1]);
    let ball = |x| Shape::circle([x, 0.0], 0.3);
    [
        Geometry::polygon(&Vec::from_iter(outline.into_iter().chain(mirrored))),
        Geometry::polygon(&Vec::from_iter((0..24).map(tooth))),
        Geometry::compound(&[Shape::rectangle([-0.7, 0.1], [0.7, 0.3]), leg(-0.5), leg(0.5)]),
        Geometry::compound(&[
            ball(-0.45),
            ball(0.45),
            Shape::rectangle([-0.45, -0.1], [0.45, 0.1]),
        ]),
    ]
    .map(Result::unwrap)
}

/// Drops 300 pieces on a ground whose surface is between 1 and 3, and waits for all to lie still.
fn assert_a_pile_comes_to_rest(rng: &mut Rng, ground: &[Shape<'_>]) {
    let (seed, kinds) = (rng.get_seed(), furniture());
    let pile = Vec::from_iter((0..300u16).map(|index| {
        let at =
            Vec2::new(f32::from(index % 56), f32::from(index / 56)) * 1.65 + Vec2::new(2.5, 3.9);
        Shape::geometry(&kinds[rng.usize(..kinds.len())]).at(at).turned(between(rng, 0.0, TAU))
    }));
    let (mut scene, mut still_frames) = (Simulation::new(ground, 0.6, 0.15, &pile), 0);
    for frame in 0..900 {
        // While pieces fall, they go farther in a frame than the margin.
        scene.steps_per_query = if frame < 160 { 2 } else { 4 };
        scene.frame();
        assert!(scene.deepest < 0.1, "seed {seed}, frame {frame}: {}", scene.deepest);
        let mut fastest = 0.0f32;
        for body in &mut scene.bodies[..pile.len()] {
            assert!(body.pose.position.y > 1.0, "seed {seed}, frame {frame}: {body:?}");
            fastest = fastest.max(body.velocity.length() + body.spin.abs());
            // The air's drag ends rolling and rocking, but no jitter that the contacts keep up.
            (body.velocity, body.spin) = (body.velocity * 0.99, body.spin * 0.97);
        }
        still_frames = if fastest < 0.02 { still_frames + 1 } else { 0 };
        if still_frames == 20 {
            return assert!(scene.deepest < 4.0 * SLOP, "seed {seed}: {}", scene.deepest);
        }
    }
    let moving = Vec::from_iter(
        scene
            .bodies
            .iter()
            .zip(&pile)
            .filter(|(body, _)| body.velocity.length() + body.spin.abs() > 0.02),
    );
    panic!("seed {seed}: still moving: {moving:?}");
}

/// Tile maps of `width` columns each, which together form hills with slopes and steps between two walls.
fn hills(rng: &mut Rng, width: usize) -> Vec<Geometry> {
    let slopes =
        [Vec2::ONE, Vec2::Y].map(|peak| Geometry::polygon(&[Vec2::ZERO, Vec2::X, peak]).unwrap());
    let [rising, falling] = slopes.each_ref().map(|slope| Tile::solid(Shape::geometry(slope)));
    let palette =
        [Tile::default(), Tile::solid(Shape::rectangle(Vec2::ZERO, Vec2::ONE)), rising, falling];
    let mut level = 2;
    // The heights of each column's left and right side.
    let heights = Vec::from_iter((0..COLUMNS).map(|column| {
        let before: i32 = level;
        level = (before + pick(rng, &[-1, 0, 0, 0, 1])).clamp(1, 3);
        let left = if rng.u32(..4) == 0 { level } else { before };
        if column == 0 || column == COLUMNS - 1 { [ROWS as i32; 2] } else { [left, level] }
    }));
    let chunk = |heights: &[[i32; 2]]| {
        let tile = |cell: usize| match heights[cell % width]
            .map(|height| height > (cell / width) as i32)
        {
            [false, false] => 0,
            [true, true] => 1,
            [false, true] => 2,
            [true, false] => 3,
        };
        let tiles = Vec::from_iter((0..ROWS * width).map(tile));
        Geometry::tile_map(&tiles, width as u32, Vec2::ONE, &palette).unwrap()
    };
    heights.chunks(width).map(chunk).collect()
}

#[test]
fn piles_come_to_rest_on_a_terrain_polygon() {
    for mut rng in (1..=3).map(Rng::with_seed) {
        let (right, top, phase) = (COLUMNS as f32, ROWS as f32, between(&mut rng, 0.0, TAU));
        let height = |x: f32| 2.0 + 0.7 * (0.4 * x + phase).sin() + 0.25 * (1.3 * x).sin();
        let surface =
            (2..2 * COLUMNS - 1).map(|step| step as f32 / 2.0).map(|x| Vec2::new(x, height(x)));
        let rim =
            [[right - 1.0, top], [right, top], [right, 0.0], [0.0, 0.0], [0.0, top], [1.0, top]];
        let terrain =
            Geometry::polygon(&Vec::from_iter(surface.chain(rim.map(Vec2::from)))).unwrap();
        assert_a_pile_comes_to_rest(&mut rng, &[Shape::geometry(&terrain)]);
    }
}

#[test]
fn piles_come_to_rest_on_a_tile_map() {
    for mut rng in (4..=6).map(Rng::with_seed) {
        let map = hills(&mut rng, COLUMNS);
        assert_a_pile_comes_to_rest(&mut rng, &[Shape::geometry(&map[0])]);
    }
}

#[test]
fn piles_come_to_rest_across_chunks_that_are_one_ground() {
    for mut rng in (7..=9).map(Rng::with_seed) {
        let chunks = hills(&mut rng, 4);
        let place = |(index, chunk)| Shape::geometry(chunk).at([4.0 * index as f32, 0.0]);
        assert_a_pile_comes_to_rest(
            &mut rng,
            &Vec::from_iter(chunks.iter().enumerate().map(place)),
        );
    }
}
