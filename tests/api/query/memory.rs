//! Queries of two shapes do not allocate.

use crate::support::generate::{any_shape, lattice_point};
use crate::support::heap::CALLS;
use fastrand::Rng;
use graze2d::{Geometry, Motion, Shape, Vec2, cast, contacts, distance, relate, time_of_impact};

#[test]
fn queries_of_two_shapes_allocate_nothing() {
    let mut rng = Rng::with_seed(95);
    let map = Geometry::tile_map(&[1, 0, 1, 1, 1, 0], 3, Vec2::ONE, &[]).unwrap();
    let compound =
        Geometry::compound(&[Shape::circle(Vec2::ZERO, 1.0), Shape::geometry(&map)]).unwrap();
    for round in 0..600 {
        let [probe, other] = [(); 2].map(|()| any_shape(&mut rng, Vec2::ZERO));
        let (a, b) = (
            probe.shape(),
            [other.shape(), Shape::geometry(&map), Shape::geometry(&compound)][round % 3],
        );
        let (motion, before) = (lattice_point(&mut rng, 4), CALLS.get());
        relate(&a, &b)
            .and(distance(&a, &b))
            .and(cast(&a, motion, &b))
            .and(contacts(&a, &b, 0.1, drop))
            .unwrap();
        time_of_impact(&a, Motion::new(motion, 1.0), &b, Motion::default()).unwrap();
        // The first search of a process reads the environment.
        assert!(round < 10 || CALLS.get() == before, "{probe:?} {other:?}");
    }
}
