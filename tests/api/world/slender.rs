//! Long shapes on a slant find what a test of every body finds.

use fastrand::Rng;
use graze2d::*;

use crate::support::generate::{any_shape, lattice_point, lattice_pose, pick, random_pose};

/// A long band along the diagonal of its own coordinates.
fn band(width: f32) -> Geometry {
    Geometry::polygon(
        &[[-90., -90.], [width - 90., -90.], [0., -0.5], [90. + width, 90.], [90., 90.]]
            .map(Vec2::from),
    )
    .unwrap()
}

#[test]
fn queries_and_casts_of_a_long_diagonal_miss_no_body() {
    let (mut rng, mut world, all) =
        (Rng::with_seed(146), World::new().unwrap(), QueryFilter::default());
    let specimens = Vec::from_iter((0..300).map(|_| {
        let centre = lattice_point(&mut rng, 80);
        any_shape(&mut rng, centre)
    }));
    let bodies =
        Vec::from_iter(specimens.iter().map(|it| {
            (world.create_body(&it.shape(), BodyOptions::default()).unwrap(), it.shape())
        }));
    let (band, mut found) = (band(2.0), 0);
    let compound =
        Geometry::compound(&[Shape::capsule([-80.0, 60.0], [80.0, -60.0], 3.0)]).unwrap();
    let lasers = [
        Shape::segment([-90.0, -90.0], [90.0, 90.0]),
        Shape::rectangle([-99.0, -1.0], [99.0, 1.0]),
        Shape::geometry(&band),
        Shape::geometry(&band).scaled([-0.5, 1.5]),
        Shape::geometry(&compound).scaled([1.0, 0.5]),
    ];
    for round in 0..60 {
        let (centre, motion) = (lattice_point(&mut rng, 30), lattice_point(&mut rng, 5));
        let pose = pick(&mut rng, [lattice_pose, random_pose].as_slice())(&mut rng, centre);
        let laser = lasers[round % 5].rounded(pick(&mut rng, &[0.0, 0.0, 1.0])).posed(pose);
        let (mut matches, mut hits, mut neighbors) = (Vec::new(), Vec::new(), Vec::new());
        let those = |test: &dyn Fn(&Shape<'_>) -> bool| {
            Vec::from_iter(bodies.iter().filter(|it| test(&it.1)).map(|it| it.0))
        };
        let in_order = |some: Vec<BodyId>| {
            Vec::from_iter(bodies.iter().map(|it| it.0).filter(|it| some.contains(it)))
        };

        world.query_shape(&laser, all, &mut matches).unwrap();
        let want = those(&|body| relate(&laser, body) != Ok(Relation::Apart));
        assert_eq!(Vec::from_iter(matches.iter().map(|it| it.body)), want, "{laser:?}");
        world.cast_all(&laser, motion, all, &mut hits).unwrap();
        let want = those(&|body| cast(&laser, motion, body).unwrap().is_some());
        assert_eq!(in_order(hits.iter().map(|it| it.body).collect()), want, "{laser:?} {motion}");
        world.query_k_nearest(&laser, Some(6.0), all, 300, &mut neighbors).unwrap();
        let want = those(&|body| within_distance(&laser, body, 6.0).unwrap());
        assert_eq!(in_order(neighbors.iter().map(|it| it.body).collect()), want, "{laser:?}");
        found += matches.len();
    }
    assert!(found > 300, "{found}");
}

#[test]
fn polygons_drawn_on_a_slant_pair_with_their_neighbours() {
    let (mut world, band) = (World::new().unwrap(), band(1.0));
    let shapes = Vec::from_iter(
        (0..200).map(|at| Shape::geometry(&band).at([at as f32 * 0.5 + (at / 10) as f32, 0.0])),
    );
    for (user, shape) in (0..).zip(&shapes) {
        world.create_body(shape, BodyOptions::with_user(user)).unwrap();
    }
    let got = Vec::from_iter(
        world.pairs().unwrap().map(|pair| (pair.user_a as usize, pair.user_b as usize)),
    );
    let all = (0..200).flat_map(|a| (a + 1..200).map(move |b| (a, b)));
    let want =
        Vec::from_iter(all.filter(|&(a, b)| relate(&shapes[a], &shapes[b]) != Ok(Relation::Apart)));
    assert!(want.len() > 200);
    assert_eq!(got, want);
}
