//! The child, tile or pixel that an answer names holds the answer's point.

use fastrand::Rng;
use graze2d::{
    Line, Motion, Shape, Vec2, cast, line_passages, outline_crossings, signed_distance,
    time_of_impact,
};

use crate::support::assembly::Assembly;
use crate::support::generate::{lattice_point, lattice_pose, lattice_shape, pick, random_pose};

#[test]
fn every_query_names_a_part_that_holds_its_point() {
    let (mut rng, mut counts) = (Rng::with_seed(60), [0; 6]);
    for _ in 0..500 {
        let assembly = Assembly::random(&mut rng);
        let pose = pick(&mut rng, [lattice_pose, lattice_pose, random_pose].as_slice())(
            &mut rng,
            Vec2::ZERO,
        );
        let target = assembly.shape().rounded(pick(&mut rng, &[0.0, 0.0, 0.5])).posed(pose);
        for _ in 0..8 {
            let [from, to] = [8, 4].map(|reach| lattice_point(&mut rng, 2 * reach) / 2.0);
            let other = lattice_shape(&mut rng, from);
            let mut check = |query: usize, part, point| {
                counts[query] += 1;
                assert!(
                    assembly.part_holds(&target, part, point),
                    "query {query}: {part} at {point}; {other:?} {from} {to} {target:?} {assembly:?}"
                );
            };
            let swing = Motion::new(to - from, 0.5);
            for mover in [other.shape(), Shape::point(from), Shape::point(to)] {
                if let Some(hit) = cast(&mover, to - from, &target).unwrap() {
                    check(usize::from(hit.started_inside), hit.part, hit.point);
                }
            }
            if let Some(hit) =
                time_of_impact(&other.shape(), swing, &target, Motion::default()).unwrap()
            {
                check(2, hit.part, hit.point);
            }
            let surface = signed_distance(to, &target).unwrap();
            check(3, surface.part, surface.point);
            line_passages(&Line::segment(from, to), &target, |at| check(4, at.part, at.point))
                .unwrap();
            outline_crossings(&other.shape(), &target, |at| check(5, at.part_b, at.point)).unwrap();
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn a_ray_that_strikes_a_head_on_the_torsos_edge_names_the_head() {
    let children = [Shape::rectangle([-8.0, 0.0], [8.0, 24.0]), Shape::circle([0.0; 2], 6.0)];
    let figure = graze2d::Geometry::compound(&children).unwrap();
    let hit = graze2d::cast_ray([0.0, -20.0], [0.0, 20.0], &Shape::geometry(&figure)).unwrap();
    assert_eq!(hit.map(|hit| (hit.part, hit.point)), Some((1, Vec2::new(0.0, -6.0))));
}
