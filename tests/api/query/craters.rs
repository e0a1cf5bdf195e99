//! One terrain combined with many small shapes in turn, which are spliced into its rings.

use fastrand::Rng;
use graze2d::Combine::{Intersect, Subtract, Union};
use graze2d::{Geometry, Shape, Vec2, combine, distance};

use crate::support::generate::{between, random_point, random_pose, star};
use crate::support::rings::{assert_sound, edge_set, edges_of, rings_of};

/// The same points in a form that cannot be spliced.
fn as_compound(geometry: &Geometry) -> Geometry {
    Geometry::compound(&[Shape::geometry(geometry)]).unwrap()
}

#[test]
fn splicing_a_crater_gives_what_the_whole_overlay_does() {
    let mut rng = Rng::with_seed(6);
    for round in 0..12 {
        // Whole numbers are full of ties, and far from the origin rounding bends edges over corners.
        let (whole, at) = (round % 3 == 0, Vec2::splat([0.0, 0.0, 3e5][round % 3]));
        let fit = |point: Vec2| if whole { point.round() } else { point + at };
        let mut ground =
            Geometry::polygon(&Vec::from_iter(star(&mut rng, 30, 9.0, 14.0).into_iter().map(fit)))
                .unwrap();
        for _ in 0..60 {
            let (middle, corners) = (random_point(&mut rng, 12.0), rng.usize(3..7));
            let ring = Vec::from_iter(
                star(&mut rng, corners, 0.5, 3.0).into_iter().map(|it| fit(it + middle)),
            );
            let (tool, operation) =
                (Geometry::polygon(&ring).unwrap(), [Union, Subtract][rng.usize(..2)]);
            let results = |operation| {
                let [spliced, plain] = [&ground, &as_compound(&ground)].map(|it| {
                    combine(&Shape::geometry(it), &Shape::geometry(&tool), operation, 0.0).unwrap()
                });
                let case = (rings_of(&ground), &ring, operation);
                assert_eq!(
                    edge_set(Shape::geometry(&spliced)),
                    edge_set(Shape::geometry(&plain)),
                    "{case:?}"
                );
                assert_sound(&spliced, &case);
                spliced
            };
            results(Intersect);
            ground = results(operation);
        }
    }
}

#[test]
fn craters_leave_only_the_corners_that_the_outline_needs() {
    let mut rng = Rng::with_seed(7);
    let floor = (0..=200).map(|x| Vec2::new(x as f32, 0.0));
    let slab = Vec::from_iter(floor.chain([Vec2::new(200.0, 50.0), Vec2::new(0.0, 50.0)]));
    let mut ground = Geometry::polygon(&slab).unwrap();
    for step in 0..200 {
        let bite = Shape::rectangle([0.0, -1.0], [1.0, 3.0]).at([(step * 77 % 200) as f32, 0.0]);
        ground = combine(&Shape::geometry(&ground), &bite, Subtract, 0.0).unwrap();
    }
    assert_eq!(
        edge_set(Shape::geometry(&ground)),
        edge_set(Shape::rectangle([0.0, 3.0], [200.0, 50.0]))
    );

    let blasts = Vec::from_iter((0..150).map(|_| {
        let place = Vec2::new(between(&mut rng, 0.0, 200.0), between(&mut rng, 0.0, 50.0));
        Shape::circle(Vec2::ZERO, between(&mut rng, 2.0, 6.0)).at(place)
    }));
    let mut counts = Vec::new();
    for _ in 0..3 {
        for blast in &blasts {
            ground = combine(&Shape::geometry(&ground), blast, Subtract, 0.0).unwrap();
        }
        counts.push(rings_of(&ground).concat().len());
    }
    let all = Geometry::compound(&blasts).unwrap();
    let at_once = combine(
        &Shape::rectangle([0.0, 3.0], [200.0, 50.0]),
        &Shape::geometry(&all),
        Subtract,
        0.0,
    );
    let needed = rings_of(&at_once.unwrap()).concat().len();
    assert!(
        counts.iter().all(|count| count.abs_diff(needed) <= needed / 100),
        "{counts:?} for {needed}"
    );
}

#[test]
fn far_corners_keep_their_bits_and_edges_are_numbered_as_the_rings_list_them() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..20 {
        let (outline, pose) = (star(&mut rng, 90, 20.0, 30.0), random_pose(&mut rng, Vec2::ZERO));
        let (mut ground, mut far) = (Geometry::polygon(&outline).unwrap(), outline);
        for _ in 0..8 {
            let blast = Shape::circle(random_point(&mut rng, 25.0), 3.0);
            ground = combine(&Shape::geometry(&ground).posed(pose), &blast, Subtract, 0.1).unwrap();
            far.retain(|&corner| {
                distance(&Shape::point(corner).posed(pose), &blast).unwrap().distance > 0.2
            });
        }
        let rings = rings_of(&ground);
        assert!(far.iter().all(|corner| rings.iter().flatten().any(|it| it == corner)));
        let (edges, mut count) = (edges_of(&rings), 0);
        let mut check = |stroke: graze2d::Stroke| {
            assert_eq!([stroke.a, stroke.b], edges[stroke.part as usize]);
            count += 1;
        };
        graze2d::strokes(&Shape::geometry(&ground), 0.0, &mut check).unwrap();
        assert_eq!(count, edges.len());
    }
}
