//! The fast paths of rays and casts agree with the general routine.

use fastrand::Rng;
use graze2d::{Geometry, Hit, Relation, Shape, Vec2, cast, relate};

use crate::support::generate::{
    lattice_point, lattice_pose, pick, random_point, random_pose, star,
};
use crate::support::specimen::flatten;

fn assert_same_hit(got: Option<Hit>, want: Option<Hit>, scene: &dyn std::fmt::Debug) {
    let is_close = got.zip(want).map_or(got == want, |(got, want)| {
        got.started_inside == want.started_inside
            && (got.fraction - want.fraction).abs() < 1e-5
            && got.normal.distance(want.normal) < 1e-3
    });
    assert!(is_close, "{got:?} {want:?} {scene:?}");
}

/// A compound of one capsule is the same shape, but takes the general routine.
#[test]
fn a_capsule_is_hit_where_a_compound_of_it_is() {
    let (mut rng, mut hits) = (Rng::with_seed(140), 0);
    for round in 0..6000 {
        let point = |rng: &mut Rng| {
            if round % 2 == 0 { lattice_point(rng, 4) } else { random_point(rng, 4.0) }
        };
        let capsule = Shape::capsule(point(&mut rng), point(&mut rng), pick(&mut rng, &[0.5, 1.0]));
        let (compound, pose) = (
            Geometry::compound(&[capsule]).unwrap(),
            [lattice_pose, random_pose][round % 2](&mut rng, Vec2::ZERO),
        );
        let mover =
            Shape::circle(Vec2::ZERO, pick(&mut rng, &[0.0, 0.0, 1.0])).at(point(&mut rng) * 2.0);
        let motion = point(&mut rng) * 2.0 - mover.pose.position;
        let [got, want] = [capsule, Shape::geometry(&compound)]
            .map(|it| cast(&mover, motion, &it.posed(pose)).unwrap());
        assert_same_hit(got, want, &(mover, motion, capsule, pose));
        hits += usize::from(got.is_some_and(|hit| !hit.started_inside));
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_level_of_many_rings_answers_as_its_rings_do_one_by_one() {
    let (mut rng, mut seen) = (Rng::with_seed(141), [0; 3]);
    for round in 0..12 {
        let mut rings = Vec::from_iter((0..100).map(|cell| {
            let (centre, corners) =
                (Vec2::new((cell % 10) as f32, (cell / 10) as f32) * 10.0, rng.usize(3..20));
            let corners =
                star(&mut rng, corners, 2.0, 4.0).into_iter().map(|corner| corner + centre);
            Vec::from_iter(
                corners.map(|corner| if round % 2 == 0 { corner.round() } else { corner }),
            )
        }));
        // Some levels have rings of both windings.
        rings.iter_mut().step_by(1 + round % 3).for_each(|ring| ring.reverse());
        let (points, sizes) = flatten(&rings);
        let level = Geometry::polygon_with_rings(&points, &sizes).unwrap();
        let rocks = Vec::from_iter(rings.iter().map(|ring| Geometry::polygon(ring).unwrap()));
        let (scale, angle) =
            pick(&mut rng, &[([1.0, 1.0], 0.0), ([1.0, 1.0], 0.0), ([-0.5, 2.0], 0.7)]);
        let place = |geometry| Shape::geometry(geometry).scaled(scale).turned(angle);
        let middle = place(&level).centroid().unwrap().round();
        for _ in 0..60 {
            let movers = [
                Shape::point(Vec2::ZERO),
                Shape::point(Vec2::ZERO),
                Shape::circle(Vec2::ZERO, 1.0),
                Shape::rectangle([0.0; 2], [1.0, 2.0]),
            ];
            let mover = pick(&mut rng, &movers).at(middle + lattice_point(&mut rng, 40));
            let motion = lattice_point(&mut rng, 6) * pick(&mut rng, &[1.0, 16.0]);
            let closest = rocks.iter().map(|rock| relate(&mover, &place(rock)).unwrap()).max();
            assert_eq!(relate(&mover, &place(&level)).ok(), closest, "{mover:?} in round {round}");
            let hits = rocks.iter().filter_map(|rock| cast(&mover, motion, &place(rock)).unwrap());
            let want = hits.map(|hit| hit.fraction).reduce(f32::min);
            let got = cast(&mover, motion, &place(&level)).unwrap().map(|hit| hit.fraction);
            let is_close =
                got.zip(want).map_or(got == want, |(got, want)| (got - want).abs() < 1e-5);
            assert!(is_close, "{got:?} {want:?} {mover:?} {motion} in round {round}");
            seen[if closest == Some(Relation::Overlapping) {
                2
            } else {
                usize::from(got.is_some())
            }] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}
