//! Under random changes, a world's pairs equal those of testing all against all. A Rust world and a
//! C one get the same changes, and must give the same ids and lists.

use crate::support::c_api::*;
use crate::support::pair_model::{Polygons, Scene, Style, whole};
use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::*;

fn run(seeds: std::ops::Range<u64>, style: Style) {
    let mut pairs_seen = 0;
    for seed in seeds {
        let polygons = Polygons::new(&mut Rng::with_seed(seed), style.scale);
        let mut scene = Scene::new(seed, style, &polygons);
        scene.create([5, 150][seed as usize % 2]);
        for _ in 0..40 {
            let (count, chosen) = ([1, 1, 4, 30][scene.rng.usize(..4)], scene.some());
            match scene.rng.u8(..12) {
                how @ 0..6 => (0..count.min(6)).for_each(|_| scene.shift(&chosen, how)),
                6..8 => scene.create(count),
                8..10 => scene.destroy(count),
                _ => chosen.into_iter().for_each(|index| scene.alter(index)),
            }
            match scene.rng.u8(..6) {
                0 => {}
                1 => (scene.rust.prepare(), ok(graze_world_prepare(scene.c))).0,
                _ => pairs_seen += scene.check(),
            }
        }
        scene.check_bodies();
        scene.rust.clear();
        ok(graze_world_clear(scene.c));
        assert!(scene.bodies.drain(..).all(|body| scene.rust.pose(body.id).is_err()));
        scene.create(20);
        scene.check();
        ok(graze_world_destroy(scene.c));
    }
    assert!(pairs_seen > 1000, "{pairs_seen}");
}

const PLAIN: Style = Style { scale: 1.0, offset: 0.0, range: 14.0, lattice: false };
const LATTICE: Style = Style { lattice: true, ..PLAIN };

#[test]
fn scattered_shapes() {
    run(0..8, PLAIN);
}

#[test]
fn flush_shapes() {
    run(8..16, LATTICE);
}

/// Tenths are not floats, so sides that look flush miss or overlap by a rounding error.
#[test]
fn nearly_flush_shapes() {
    run(16..20, Style { scale: 0.1, ..LATTICE });
    run(20..24, Style { scale: 0.1, offset: 1000.0, ..LATTICE });
}

#[test]
fn far_from_the_origin() {
    run(24..28, Style { offset: 1e6, ..LATTICE });
    run(28..32, Style { offset: 3e7, ..PLAIN });
}

#[test]
fn huge_and_tiny_shapes() {
    run(32..36, Style { scale: 2e13, ..PLAIN });
    run(36..38, Style { scale: 1e-17, ..PLAIN });
}

/// Slides one body to the neighbouring floats between which the world's answer flips.
#[test]
fn grazing_pairs_agree_with_relate() {
    let rng = &mut Rng::with_seed(1);
    let (polygons, mut world, mut flips) = (Polygons::new(rng, 1.0), World::new().unwrap(), 0);
    for round in 0..4000 {
        let style = Style { range: 1.0, offset: [0.0, 0.0, 1e3][round % 3], ..PLAIN };
        let (mut a, b) = (style.shape(rng, &polygons), style.shape(rng, &polygons));
        world.clear();
        let [mover, _] =
            [a, b].map(|shape| world.create_body(&shape, BodyOptions::default()).unwrap());
        let (mut near, mut far) = (a.pose.position.x, a.pose.position.x + 20.0);
        let mut met = false;
        while near < a.pose.position.x.next_up() && a.pose.position.x < far {
            world.set_pose(mover, a.pose).unwrap();
            let got = world.pairs().unwrap().next().map_or(Relation::Apart, |pair| pair.relation);
            assert_eq!(got, relate(&a, &b).unwrap(), "{a:?} and {b:?}");
            *(if got == Relation::Apart { &mut far } else { &mut near }) = a.pose.position.x;
            met |= got != Relation::Apart;
            a.pose.position.x = near.midpoint(far);
            if a.pose.position.x == near {
                break;
            }
        }
        flips += usize::from(met);
    }
    assert!(flips > 1000, "{flips}");
}

/// Worlds of nothing but unturned boxes take shortcuts, whole chunks of pairs at a time.
#[test]
fn grids_of_tiles() {
    let polygons = Polygons(Vec::new());
    for (seed, scale) in (0..).zip([16.0, 0.1, 1.0, 0.25]) {
        let mut scene = Scene::new(seed, Style { scale, ..LATTICE }, &polygons);
        scene.create_with(400, |style, rng, tile| {
            let corner = whole([1, 1 + i32::from(rng.u8(..9) == 0)]) * style.scale;
            Shape::rectangle(Vec2::ZERO, corner)
                .at(whole([tile as i32 % 20, tile as i32 / 20]) * style.scale)
        });
        for how in [1, 1, 4, 5, 5] {
            assert!(scene.check() > 20);
            let chosen = scene.some();
            scene.shift(&chosen, how);
        }
    }
}

/// When most bodies take the same step, the broad phase moves with them.
#[test]
fn scrolling_worlds() {
    let styles = [
        LATTICE,
        PLAIN,
        Style { scale: 0.1, ..LATTICE },
        Style { offset: 1e6, ..LATTICE },
        Style { offset: -2e7, scale: 3.0, ..PLAIN },
    ];
    for (seed, style) in (0..).zip(styles) {
        let polygons = Polygons::new(&mut Rng::with_seed(seed), style.scale);
        let mut scene = Scene::new(seed, style, &polygons);
        scene.create(200);
        for round in 0..16 {
            let length = [2.0, 2.0, 40.0, 3e4][round % 4];
            let step = style.point(&mut scene.rng, length);
            // Some stray from the common step, and some are left out.
            for body in &mut scene.bodies {
                let strays = scene.rng.u8(..30) == 0;
                body.velocity = if strays { step + style.point(&mut scene.rng, 1.0) } else { step };
            }
            let most: Vec<_> = (0..scene.bodies.len()).filter(|_| scene.rng.u8(..40) > 0).collect();
            scene.shift(&most, 5);
            match round % 3 {
                0 => scene.shift(&most, 5),
                1 => (scene.destroy(2), scene.create(2)).0,
                _ => {}
            }
            assert!(scene.check() > 5);
        }
    }
}

/// Tiles that are exactly their rounded boxes are judged by those alone, until they are not.
#[test]
fn tiles_that_scroll_on_and_off_whole_numbers() {
    let polygons = Polygons(Vec::new());
    for seed in 2..4 {
        let mut scene = Scene::new(seed, LATTICE, &polygons);
        scene.create_with(300, |_, rng, tile| {
            let corner = whole([1, 1 + i32::from(rng.u8(..9) == 0)]);
            Shape::rectangle(Vec2::ZERO, corner).at(whole([tile as i32 % 20, tile as i32 / 20]))
        });
        let all = Vec::from_iter(0..300);
        for step in [1.0, -9.0, 0.5, 0.1, -0.1, 8e6, 9e6, -17e6] {
            scene.bodies.iter_mut().for_each(|body| body.velocity = Vec2::new(step, 1.0));
            scene.shift(&all, 5);
            assert!(scene.check() > 5);
        }
    }
}

/// So many of their boxes meet that pairs are found by turned boxes, and later by upright ones again.
#[test]
fn long_diagonals_among_other_shapes() {
    let styles = [
        LATTICE,
        PLAIN,
        Style { scale: 0.1, offset: 1000.0, ..LATTICE },
        Style { offset: 1e6, ..LATTICE },
        Style { scale: 1e11, ..LATTICE },
        Style { scale: 1e-17, ..LATTICE },
    ];
    for (seed, style) in (0..).zip(styles) {
        let style = Style { range: 150.0, ..style };
        let polygons = Polygons::new(&mut Rng::with_seed(seed), style.scale);
        let mut scene = Scene::new(seed, style, &polygons);
        scene.create_with(260, |style, rng, _| {
            let (start, along) = (style.point(rng, 300.0), whole([300, 200]) * style.scale);
            let pose = Pose::new(style.point(rng, 20.0) + style.offset, 0.0);
            match rng.u8(..8) {
                0 => Shape::rectangle(-along.with_y(0.0), along.with_y(style.scale))
                    .posed(Pose { angle: along.y.atan2(along.x), ..pose }),
                1 => Shape::segment(start - along, start + along).rounded(style.scale).posed(pose),
                _ => Shape::segment(start - along, start + along).posed(pose),
            }
        });
        scene.create(40);
        for round in 0..22 {
            let chosen = scene.some();
            match round {
                4 => scene.destroy(200),
                _ => scene.shift(&chosen, [1, 4, 5][round % 3]),
            }
            assert!(scene.check() > 0);
        }
    }
}

/// As many boxes meet as among diagonals, but so do the shapes.
#[test]
fn heaps_of_shapes() {
    let polygons = Polygons::new(&mut Rng::with_seed(1), 1.0);
    let mut scene = Scene::new(1, Style { range: 0.5, ..PLAIN }, &polygons);
    scene.create_with(220, |style, rng, _| style.shape(rng, &polygons).rounded(2.0));
    for how in [2, 3, 0, 5] {
        assert!(scene.check() > 9000);
        let chosen = scene.some();
        scene.shift(&chosen, how);
    }
}
