//! The fast paths against the general routine.

use fastrand::Rng;
use glam::Vec2;

use super::*;
use crate::math::pose::Pose;
use crate::shape::{Geometry, PolygonMethod, Volume};

#[test]
fn the_chosen_method_runs_even_for_convex_polygons() {
    let triangle = |x: f32, method| {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|corner| corner + x);
        Geometry::polygon_with_method(&corners, &[], method).unwrap()
    };
    for volume in [Volume::Box, Volume::Circle, Volume::OrientedBox] {
        for method in [PolygonMethod::OneVolume(volume), PolygonMethod::Hierarchy(volume)] {
            let sound = triangle(0.0, method);
            let misled = triangle(0.0, method).with_volumes_of(triangle(9.0, method));
            let (sound, misled) = (Shape::geometry(&sound), Shape::geometry(&misled));
            for other in [sound.at(Vec2::X), Shape::point(Vec2::X), Shape::circle([2.0, 0.0], 1.0)]
            {
                assert_eq!(relate(&other, &sound), Ok(Relation::Touching));
                assert_eq!(relate(&other, &misled), Ok(Relation::Apart));
                assert_eq!(relate(&misled, &other), Ok(Relation::Apart));
            }
        }
    }
}

fn point(rng: &mut Rng) -> Vec2 {
    Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// A rough ring, perhaps with a hole and an island, or left open.
fn outline(rng: &mut Rng, size: f32) -> Geometry {
    let (corners, roughness) = ([5, 20, 64, 700][rng.usize(..4)], rng.f32() * 0.5);
    let middle = point(rng) * [0.0, 1.0, 30.0][rng.usize(..3)];
    let rings = &[1.0, 0.4, 0.15][..rng.usize(1..=3)];
    let mut points = Vec::new();
    for radius in rings {
        points.extend((0..corners).map(|corner| {
            let way = Vec2::from_angle(corner as f32 * std::f32::consts::TAU / corners as f32);
            (middle + way * radius * (1.0 - roughness * rng.f32())) * size
        }));
    }
    if rng.u8(..6) == 0 {
        return Geometry::polyline(&points).unwrap();
    }
    Geometry::polygon_with_rings(&points, &vec![corners; rings.len()]).unwrap()
}

/// Brings pairs ever closer to touching, so that every kernel is tried on both sides of its bound.
#[test]
fn fast_paths_are_right_or_unsure() {
    let mut rng = Rng::with_seed(8);
    let (mut asked, mut settled) = (0, 0);
    for _ in 0..1500 {
        let size = [1e-14, 1e-9, 1.0, 1.0, 1.0, 300.0, 1e12][rng.usize(..7)];
        let sizes = [size, size * [1.0, 0.2, 0.01][rng.usize(..3)]];
        let outlines = sizes.map(|size| outline(&mut rng, size));
        let [a, b] = [0, 1].map(|which| {
            let (from, to) = (point(&mut rng) * sizes[which], point(&mut rng) * sizes[which]);
            let shape = match rng.u8(..7) {
                0 => Shape::point(from),
                1 => Shape::circle(from, to.x.abs()),
                2 | 3 => Shape::rectangle(from, to),
                _ => Shape::geometry(&outlines[which]),
            };
            let angle = if rng.u8(..4) == 0 { 0.0 } else { rng.f32() * 7.0 };
            shape.posed(Pose { position: Vec2::ZERO, angle, mirror: rng.bool() })
        });
        let b = b.at(point(&mut rng) * size * [0.0, 5.0, 500.0][rng.usize(..3)]);
        let middle = |shape: &Shape<'_>| {
            let bounds = Placed::new(shape).bounds();
            bounds.centre()
        };
        let mut near = middle(&b) - middle(&a) + point(&mut rng) * size * 0.5;
        let mut far = near + point(&mut rng).normalize() * size * 4.0;
        for step in 0..26 {
            let a = a.at(if step == 0 { near } else { near.midpoint(far) });
            let (first, second) = Placed::two(&a, &b);
            let exact = relate_exactly(&first, &second, 0.0);
            assert_eq!(relate_placed(&first, &second), exact, "{a:?} {b:?}");
            assert_eq!(relate_placed(&second, &first), exact, "{b:?} {a:?}");

            assert!(
                relate_primitives_filtered(&a, &b).is_none_or(|found| found == exact),
                "{a:?} {b:?}"
            );
            if step > 0 {
                *(if exact == Relation::Apart { &mut far } else { &mut near }) = a.pose.position;
            }
            if step < 3 && size == 1.0 && (first.piece().is_none() || second.piece().is_none()) {
                asked += 1;
                settled += usize::from(!matches!(
                    first.relate_concave_filtered(&second),
                    FilteredRelation::Unsure
                ));
            }
        }
    }
    assert!(asked > 1000 && settled * 10 > asked * 7, "{settled} of {asked}");
}
