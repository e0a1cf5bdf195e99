//! Distance and signed distance against the exact oracle.

use fastrand::Rng;
use graze2d::{Geometry, Relation, Shape, Vec2, distance, signed_distance, within_distance};

use crate::support::answers::{gap, overlaps, relation};
use crate::support::generate::directions;
use crate::support::generate::{any_shape, bisect, lattice_point, random_point, random_pose, star};
use crate::support::{Form, Specimen, oracle};

fn check_gap(a: &Specimen, b: &Specimen) {
    let (got, relation) = (distance(&a.shape(), &b.shape()).unwrap(), relation(a, b));
    assert_eq!(got.distance == 0.0, relation != Relation::Apart, "{a:?} {b:?}");
    if got.distance == f32::MAX {
        return assert!(!within_distance(&a.shape(), &b.shape(), 1e15).unwrap());
    }
    assert!((f64::from(got.distance) - oracle::distance(a, b)).abs() < 1e-5, "{a:?} {b:?} {got:?}");
    assert!((got.point_a.distance(got.point_b) - got.distance).abs() < 1e-5, "{a:?} {b:?} {got:?}");
    for (point, shape) in [(got.point_a, a), (got.point_b, b)] {
        assert!(oracle::distance(&Specimen::point(point), shape) < 1e-5, "{a:?} {b:?} {got:?}");
    }
}

#[test]
fn gaps_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(30);
    for _ in 0..1500 {
        let centre = lattice_point(&mut rng, 4);
        check_gap(&any_shape(&mut rng, Vec2::ZERO), &any_shape(&mut rng, centre));
    }
}

#[test]
fn gaps_between_large_polygons_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(31);
    for least in [1.0, 1.5, 2.0, 2.0, 2.0] {
        let [a, b] = [0.0, 5.0].map(|x| {
            Specimen::new(Form::Polygon(vec![star(&mut rng, 90, least, 2.0)]))
                .posed(random_pose(&mut rng, Vec2::X * x))
        });
        check_gap(&a, &b);
    }
}

#[test]
fn within_distance_flips_where_a_radius_would() {
    let mut rng = Rng::with_seed(32);
    for _ in 0..400 {
        let (a, b) =
            (any_shape(&mut rng, Vec2::ZERO).rounded(0.0), any_shape(&mut rng, Vec2::X * 12.0));
        let within = |limit| within_distance(&a.shape(), &b.shape(), limit).unwrap();
        if within(40.0) && !within(0.0) {
            let [yes, no] = bisect(40.0, 0.0, within);
            assert_ne!(oracle::relate(&a.rounded(yes), &b), Relation::Apart, "{a:?} {b:?}");
            assert_eq!(oracle::relate(&a.rounded(no), &b), Relation::Apart, "{a:?} {b:?}");
        }
    }
}

#[test]
fn signed_distance_is_the_radius_of_the_largest_clear_circle() {
    let mut rng = Rng::with_seed(33);
    let mut inside = 0;
    for round in 0..4000 {
        let shape = any_shape(&mut rng, Vec2::ZERO);
        let point = if round % 2 == 0 {
            lattice_point(&mut rng, 4) * 0.5
        } else {
            random_point(&mut rng, 3.0)
        };
        let (got, probe) =
            (signed_distance(point, &shape.shape()).unwrap(), Specimen::point(point));
        let want = [1.0, 0.0, -1.0][relation(&probe, &shape) as usize];
        assert_eq!(got.distance.partial_cmp(&0.0), want.partial_cmp(&0.0), "{shape:?} {point}");
        if got.distance == f32::MAX {
            continue;
        }
        assert!(
            got.normal.is_normalized() && gap(&Specimen::point(got.point), &shape) < 1e-5,
            "{shape:?} {point} {got:?}"
        );
        assert!(
            (got.point + got.normal * got.distance).distance(point) < 1e-5,
            "{shape:?} {point} {got:?}"
        );
        if got.distance >= 0.0 {
            assert!((got.distance - gap(&probe, &shape)).abs() < 1e-5, "{shape:?} {point} {got:?}");
        } else {
            inside += 1;
            let around = |centre: Vec2, radius: f32| {
                directions(720).map(move |way| Specimen::point(centre + way * radius))
            };
            assert!(
                around(point, (-got.distance - 1e-4).max(0.0))
                    .all(|near| overlaps(&near.rounded(1e-5), &shape)),
                "{shape:?} {point} {got:?}"
            );
            let on_surface = !overlaps(&Specimen::point(got.point), &shape)
                || around(got.point, 1e-3).any(|near| !overlaps(&near, &shape));
            assert!(on_surface, "{shape:?} {point} {got:?}");
        }
    }
    assert!(inside > 500);
}

#[test]
fn a_point_on_an_edge_gets_the_outward_normal_in_either_winding() {
    let mut square = [Vec2::ZERO, Vec2::X * 4.0, Vec2::ONE * 4.0, Vec2::Y * 4.0];
    for _ in 0..2 {
        let got =
            signed_distance([4.0, 1.0], &Shape::geometry(&Geometry::polygon(&square).unwrap()))
                .unwrap();
        assert_eq!((got.distance, got.normal, got.part), (0.0, Vec2::X, 1));
        square.reverse();
    }
}
