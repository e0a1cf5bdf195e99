//! Compounds against their children, and transformed copies of geometry.

use fastrand::Rng;
use graze2d::{
    Geometry, Relation, Shape, Transform, Vec2, cast, cast_ray, distance, push_out, relate,
    signed_distance,
};

use crate::support::equivalence::assert_alike;
use crate::support::generate::{
    any_shape, lattice_point, lattice_shape, messy_shape, pick, random_point, random_pose,
};
use crate::support::{Form, Specimen};

fn compound_of(children: &[Specimen]) -> Geometry {
    Geometry::compound(&children.iter().map(Specimen::shape).collect::<Vec<_>>()).unwrap()
}

#[test]
fn flush_and_overlapping_boxes_answer_like_the_cells_they_cover() {
    let mut rng = Rng::with_seed(90);
    for round in 0..60 {
        let corners: Vec<[Vec2; 2]> = (0..rng.usize(2..12))
            .map(|_| {
                let low = lattice_point(&mut rng, 3);
                [low, low + 2.0 + lattice_point(&mut rng, 1)]
            })
            .collect();
        let boxes: Vec<Specimen> =
            corners.iter().map(|&[a, b]| Specimen::new(Form::Box(a, b))).collect();
        let nested = compound_of(&boxes[1..]);
        let compound = if round % 2 == 0 {
            compound_of(&boxes)
        } else {
            Geometry::compound(&[Shape::geometry(&nested), boxes[0].shape()]).unwrap()
        };
        let cells = (0..81u8).map(|cell| Vec2::new(f32::from(cell % 9), f32::from(cell / 9)) - 3.0);
        let covered = cells.filter(|cell| {
            corners.iter().any(|&[low, high]| (cell.cmpge(low) & cell.cmplt(high)).all())
        });
        let polygon = Specimen::new(Form::Polygon(
            covered.map(|at| vec![at, at + Vec2::X, at + 1.0, at + Vec2::Y]).collect(),
        ));
        assert_alike(&mut rng, [Shape::geometry(&compound), polygon.shape()], (Vec2::ONE, 5), 60);
    }
}

#[test]
fn a_compound_of_one_child_answers_like_it() {
    let mut rng = Rng::with_seed(91);
    for _ in 0..150 {
        let child = pick(&mut rng, [lattice_shape, messy_shape].as_slice())(&mut rng, Vec2::ZERO)
            .rounded(0.0)
            .posed(Default::default());
        let compound = compound_of(std::slice::from_ref(&child));
        assert_alike(&mut rng, [Shape::geometry(&compound), child.shape()], (Vec2::ZERO, 3), 15);
    }
}

#[test]
fn children_of_every_kind_and_radius_are_met_nearest_first() {
    let mut rng = Rng::with_seed(92);
    for _ in 0..300 {
        let children: Vec<Specimen> = (0..rng.usize(1..14))
            .map(|_| {
                let centre = random_point(&mut rng, 6.0);
                any_shape(&mut rng, centre)
            })
            .collect();
        let compound = compound_of(&children);
        let whole = Shape::geometry(&compound);
        for _ in 0..10 {
            let centre = random_point(&mut rng, 10.0);
            let probe = any_shape(&mut rng, centre).posed(random_pose(&mut rng, centre));
            let (case, probe, motion) =
                (format!("{probe:?} {children:?}"), probe.shape(), random_point(&mut rng, 10.0));
            let each = || children.iter().map(Specimen::shape);
            assert_eq!(
                relate(&probe, &whole).ok(),
                each().map(|child| relate(&probe, &child).unwrap()).max(),
                "{case}"
            );

            let gap = |target: Shape<'_>| distance(&probe, &target).unwrap().distance;
            assert!((gap(whole) - each().map(gap).fold(f32::MAX, f32::min)).abs() < 1e-5, "{case}");

            let fraction = |target: Shape<'_>| {
                cast(&probe, motion, &target).unwrap().map_or(2.0, |hit| hit.fraction)
            };
            assert!(
                (fraction(whole) - each().map(fraction).fold(2.0, f32::min)).abs() < 1e-3,
                "{case} {motion}"
            );
            if let Some(hit) =
                cast(&probe, motion, &whole).unwrap().filter(|hit| !hit.started_inside)
            {
                let named =
                    signed_distance(hit.point, &children[hit.part as usize].shape()).unwrap();
                assert!(named.distance.abs() < 1e-5, "{case} {hit:?}");
            }

            let freed = probe.at(probe.pose.position + push_out(&probe, &whole).unwrap().offset);
            assert_ne!(relate(&freed, &whole), Ok(Relation::Overlapping), "{case}");
        }
    }
}

#[test]
fn a_scaled_copy_keeps_parts_and_scales_radii() {
    let compound = Geometry::compound(&[
        Shape::rectangle([0.0, 0.0], [1.0, 1.0]),
        Shape::circle([4.0, 0.0], 1.0),
    ])
    .unwrap();
    let copy = compound.transformed(&Transform::scale(-2.0, 2.0)).unwrap();
    let hit = cast_ray([-20.0, 0.0], [20.0, 0.0], &Shape::geometry(&copy)).unwrap().unwrap();
    assert_eq!((hit.point, hit.part), (Vec2::new(-10.0, 0.0), 1));
}

#[test]
fn a_copy_without_width_is_a_segment_and_one_without_size_a_point() {
    let triangle = Geometry::polygon(&[Vec2::ZERO, Vec2::X, Vec2::ONE]).unwrap();
    for (height, top) in [(3.0, 3.0), (0.0, 0.0)] {
        let flat = triangle.transformed(&Transform::scale(0.0, height)).unwrap();
        assert_eq!(
            relate(&Shape::point([0.0, top / 2.0]), &Shape::geometry(&flat)),
            Ok(Relation::Touching)
        );
        assert_eq!(
            distance(&Shape::point([0.0, 5.0]), &Shape::geometry(&flat)).unwrap().distance,
            5.0 - top
        );
    }
}

#[test]
fn no_children_collide_with_nothing_and_mistakes_are_named() {
    let (empty, everything) = (Geometry::compound(&[]).unwrap(), Shape::circle(Vec2::ZERO, 9.0));
    assert_eq!(relate(&Shape::geometry(&empty).rounded(1.0), &everything), Ok(Relation::Apart));
    let refused = Geometry::compound(&[everything, everything.turned(f32::NAN)]).unwrap_err();
    assert_eq!(refused.message(), "children[1].pose.angle is NaN");
    let far = Geometry::polyline(&[Vec2::splat(1e10)])
        .unwrap()
        .transformed(&Transform::scale(1e10, 1.0))
        .unwrap_err();
    assert!(far.message().starts_with("result.vertex.x is 1e20"), "{far}");
}
