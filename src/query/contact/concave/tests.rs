//! The shortcut for shallow overlaps against the general routine.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;

use super::{any_contacts, shallow};
use crate::math::pose::Pose;
use crate::query::{Contact, cast};
use crate::shape::{Geometry, Placed, Shape, Tile};

fn star(rng: &mut Rng, corners: usize, size: f32) -> Vec<Vec2> {
    let corner = |at: usize| {
        (Vec2::from_angle(at as f32 * TAU / corners as f32) * size * (0.5 + rng.f32())).round()
    };
    (0..corners).map(corner).collect()
}

const POLYLINE: usize = 5;

/// All on whole numbers, within 64 of the origin.
fn geometries(rng: &mut Rng) -> Vec<Geometry> {
    let ramp = Geometry::polygon(&[Vec2::ZERO, Vec2::X * 16.0, Vec2::splat(16.0)]).unwrap();
    let block = Shape::rectangle([0.0, 0.0], [16.0, 16.0]);
    let palette = [Tile::default(), Tile::solid(block), Tile::solid(Shape::geometry(&ramp))];
    let tiles = Vec::from_iter((0..16).map(|_| rng.u16(..3)));
    let leg = |x: f32| Shape::rectangle([x, -12.0], [x + 4.0, 0.0]);
    let table = [Shape::rectangle([-16.0, 0.0], [16.0, 4.0]), leg(-12.0), leg(8.0)];
    let ball = |x: f32| Shape::circle([x, 2.0], 8.0);
    let rings = [star(rng, 7, 40.0), star(rng, 5, 8.0)].concat();
    let list = [
        Geometry::tile_map(&tiles, 4, [16.0; 2], &palette),
        Geometry::polygon(&star(rng, 8, 16.0)),
        Geometry::polygon(&star(rng, 21, 30.0)),
        Geometry::polygon(&star(rng, 70, 40.0)),
        Geometry::polygon_with_rings(&rings, &[7, 5]),
        Geometry::polyline(&star(rng, 9, 40.0)),
        Geometry::compound(&table),
        Geometry::compound(&table.map(|child| child.posed(Pose::new([0.1, 0.2], 0.3)))),
        Geometry::compound(&[table[0], ball(-16.0), ball(16.0)]),
    ];
    list.into_iter().map(Result::unwrap).collect()
}

fn any_shape<'g>(rng: &mut Rng, geometries: &'g [Geometry], is_whole: bool) -> Shape<'g> {
    let scale = Vec2::new([1.0, 1.0, 1.0, -2.0][rng.usize(..4)], 1.0);
    let shape = match (geometries.get(rng.usize(..geometries.len() + 3)), rng.u8(..3)) {
        (Some(geometry), _) => Shape::geometry(geometry).scaled(scale),
        (None, 0) => Shape::circle([0.0, 0.0], 6.0),
        (None, 1) => Shape::capsule([0.0, 0.0], [0.0, 12.0], 4.0),
        (None, _) => Shape::rectangle([0.0, 0.0], [16.0, 24.0]),
    };
    shape.posed(Pose::new(Vec2::ZERO, if is_whole { 0.0 } else { rng.f32() * TAU }))
}

/// The normal, place and depth of each point, and whether the shortcut has served.
fn points_of(pair: [&Shape<'_>; 2], margin: f32, may_be_shallow: bool) -> (Vec<[f32; 5]>, bool) {
    let ([a, b], mut points) = (pair.map(Placed::new), Vec::new());
    let mut keep = |contact: Contact| {
        let Vec2 { x, y } = contact.normal;
        points.extend(contact.points().iter().map(|at| [x, y, at.point.x, at.point.y, at.depth]));
    };
    let has_served =
        may_be_shallow && shallow::contacts([&a, &b], margin, &mut |&contact| keep(contact));
    if !has_served {
        any_contacts([&a, &b], [None; 2], margin, &mut keep);
    }
    (points, has_served)
}

/// Two faces that tie to within the rounding of `f32` may each give the normal, and a long face is cut off before its
/// far corner. So a few points differ. The greatest depth does so only within the tolerance, unless an edge has no width.
#[test]
fn the_shortcut_gives_the_points_of_the_general_routine() {
    let (mut rng, mut served, mut different) = (Rng::with_seed(1), 0, 0);
    for round in 0..100 {
        let (geometries, is_whole) = (geometries(&mut rng), round % 2 == 0);
        for _ in 0..100 {
            let [a, b] = [(); 2].map(|()| any_shape(&mut rng, &geometries, is_whole));
            let way = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][rng.usize(..4)];
            let start = way.perp() * f32::from(rng.i8(-8..8)) * 4.0 - way * 256.0;
            let Some(hit) = cast(&a.at(start), way * 512.0, &b).unwrap() else { continue };
            let sink = [-0.25, 0.0, 0.125, 0.5, 2.0][rng.usize(..5)];
            let a = a.at(start + way * (512.0 * hit.fraction + sink));
            let margin = [0.0, 0.375, 3.125][rng.usize(..3)];
            let (found, has_served) = points_of([&a, &b], margin, true);
            let (expected, _) = points_of([&a, &b], margin, false);
            served += usize::from(has_served && !found.is_empty());
            let is_among = |point: &[f32; 5], list: &[[f32; 5]]| {
                list.iter().any(|other| (0..5).all(|at| (point[at] - other[at]).abs() < 1e-4))
            };
            different += usize::from(
                found.len() != expected.len() || !found.iter().all(|it| is_among(it, &expected)),
            );
            let deepest =
                [&found, &expected].map(|list| list.iter().fold(-9.0, |most, it| it[4].max(most)));
            let has_polyline =
                [a, b].iter().any(|it| it.core.geometry() == Some(&geometries[POLYLINE]));
            assert!(
                has_polyline || (deepest[0] - deepest[1]).abs() < 1e-5 * 128.0,
                "round {round}: {a:?} {b:?} {margin}: {found:?}, {expected:?}"
            );
        }
    }
    assert!(served > 5000 && different * 500 < served, "{different} of {served} differ");
}
