//! The time of impact against dense sampling of the relation, casts and worked cases.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use graze2d::{Motion, Pose, Shape, Vec2, cast, contacts, distance};

use crate::support::generate::*;
use crate::support::motions::{Case, STILL};
use crate::support::specimen::{rectangle, segment};
use crate::support::{Form, Specimen};

#[test]
fn nothing_overlaps_before_a_hit_and_something_touches_at_it() {
    let (mut rng, mut counts) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..4000 {
        let case = Case::random(&mut rng, Vec2::ZERO);
        let hit = case.hit();
        if hit.is_some_and(|hit| hit.started_inside) {
            continue;
        }
        counts[usize::from(hit.is_some())] += 1;
        let end = hit.map_or(1.0, |hit| hit.fraction);
        for fraction in (0..200).map(|step| end * step as f32 / 200.0) {
            let [a, b] = case.shapes(fraction);
            contacts(&a, &b, 0.0, |contact| {
                assert!(
                    contact.points().iter().all(|at| at.depth < 5e-5),
                    "{case:?} {hit:?} {fraction} {contact:?}"
                );
            })
            .unwrap();
        }
        if let Some(hit) = hit {
            for shape in case.shapes(end) {
                let off = distance(&shape, &Shape::point(hit.point)).unwrap().distance;
                assert!(off < 1e-4, "{case:?} {hit:?} {off}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 800), "{counts:?}");
}

#[test]
fn answers_can_be_applied_at_any_size_and_place() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1500 {
        let centre = centre(&mut rng);
        let size = pick(
            &mut rng,
            &[1e-42, 1e-30, 1e-19, 1.0, 1.0, if centre.x == 0.0 { 1e13 } else { 1e3 }],
        );
        let scaled = |(shape, motion): (Specimen, Motion)| {
            (shape.scaled(size), Motion::new(motion.translation * size, motion.turn))
        };
        Case(Case::random(&mut rng, centre).0.map(scaled)).hit();
    }
}

#[test]
fn without_a_turn_it_is_a_cast_and_with_a_slight_one_nearly() {
    let (mut rng, mut hits) = (Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let (a, b) = (random_shape(&mut rng, Vec2::X * 6.0), random_shape(&mut rng, Vec2::ZERO));
        let motion = Vec2::new(-9.0, between(&mut rng, -3.0, 3.0));
        let want = cast(&a.shape(), motion, &b.shape()).unwrap();
        for (carried, turn) in [(Vec2::ZERO, 0.0), (Vec2::new(2.0, -1.0), 0.0), (Vec2::X, 1e-9)] {
            let case =
                Case::new(&a, Motion::new(motion + carried, turn), &b, Motion::new(carried, 0.0));
            let got = case.hit();
            assert_eq!(got.is_some(), want.is_some(), "{case:?} {got:?} {want:?}");
            if let Some((got, want)) = got.zip(want) {
                let early = (want.fraction - got.fraction) * motion.dot(want.normal);
                assert!(early.abs() < 3e-5, "{case:?} {got:?} {want:?}");
                assert!(got.normal.abs_diff_eq(want.normal, 1e-2), "{case:?} {got:?} {want:?}");
                hits += 1;
            }
        }
    }
    assert!(hits > 2000, "{hits}");
}

#[test]
fn a_sword_hits_a_speck_on_any_turn() {
    let (sword, speck) = (segment([0.0, 0.0], [10.0, 0.0]), Specimen::point([0.0, 9.99]));
    for turn in [2.0, TAU, 1e3, 1e9, -5.0, -1e3] {
        let want = if turn > 0.0 { PI / 2.0 } else { -1.5 * PI } / turn;
        let hit = Case::new(&sword, Motion::new([0.0; 2], turn), &speck, STILL).hit().unwrap();
        assert!((hit.fraction / want - 1.0).abs() < 1e-5, "{turn} {hit:?}");
        assert!(hit.normal.abs_diff_eq(Vec2::X * turn.signum(), 1e-5), "{turn} {hit:?}");
        assert_eq!(
            Case::new(&sword, Motion::new([0.0; 2], turn), &speck.at([0.0, 0.02]), STILL).hit(),
            None
        );
    }
}

#[test]
fn a_bullet_from_afar_hits_a_small_turning_target() {
    let (bullet, vane) =
        (Specimen::point([0.0; 2]).at([-1e7, 0.0]), segment([0.0, -0.01], [0.0, 0.01]));
    let case = Case::new(&bullet, Motion::new([2e7, 0.0], 0.0), &vane, Motion::new([0.0; 2], 1.0));
    assert!((case.fraction().unwrap() - 0.5).abs() < 1e-6);
}

#[test]
fn shapes_that_start_touching_may_part_or_slide() {
    let top = (-100..=100).map(|step| Vec2::new(step as f32 / 4.0, 0.0)).collect();
    for floor in [rectangle([-25.0, -1.0], [25.0, 0.0]), Specimen::new(Form::Polyline(top))] {
        let (chest, ball) =
            (rectangle([0.0, 0.0], [1.0, 1.0]), Specimen::point([0.0, 0.0]).rounded(1.0));
        let fraction = |shape, x, y, turn| {
            Case::new(shape, Motion::new([x, y], turn), &floor, STILL).fraction()
        };
        assert_eq!(fraction(&chest, 0.0, 2.0, -1.0), None);
        assert_eq!(fraction(&chest, 0.0, 0.0, 1.0), None);
        assert_eq!(fraction(&chest, 20.0, 0.0, 1.5), None);
        assert_eq!(fraction(&chest, 0.0, 0.5, -1.0), Some(0.0));
        assert!((fraction(&chest, 5.0, 0.0, PI).unwrap() - 0.5).abs() < 1e-5);
        let wheel = ball.at([0.0, 1.0]);
        assert_eq!(fraction(&wheel, 20.0, 0.0, -20.0), None);
        let together = Motion::new([3.0, 4.0], 0.0);
        assert_eq!(Case::new(&chest, together, &floor, together).hit(), None);
        // A rider that turns with its platform is stopped by nothing but the rounding of the end.
        let tilt = Motion::new([0.0; 2], 2.0);
        assert!(
            Case::new(&chest, tilt, &floor, tilt)
                .fraction()
                .is_none_or(|fraction| fraction > 0.999)
        );
    }
    let (speck, wire) = (Specimen::point([0.0; 2]), segment([-1.0, 0.0], [1.0, 0.0]));
    for y in [-1.0, 1.0] {
        assert_eq!(
            Case::new(&speck, Motion::new([0.0, y], 0.0), &wire, Motion::new([0.0; 2], 0.1)).hit(),
            None
        );
    }
}

#[test]
fn a_box_lands_on_its_twin() {
    let chest = rectangle([-1.0; 2], [1.0; 2]);
    let hit = Case::new(&chest.at([0.0, 4.0]), Motion::new([0.0, -8.0], 1e-12), &chest, STILL)
        .hit()
        .unwrap();
    assert!(
        (hit.fraction - 0.25).abs() < 1e-5
            && hit.normal.abs_diff_eq(Vec2::Y, 1e-6)
            && hit.part == 2,
        "{hit:?}"
    );
}

#[test]
fn a_search_that_runs_out_of_steps_is_early() {
    let (cog, spin) = (Specimen::new(Form::polygon(&[U])), 1e5);
    let pin = Specimen::point([1.5, 2.0]).rounded(0.499);
    // The pin turns with the cog's slot until a slight lag closes the gap.
    let case = Case::new(&pin, Motion::new([0.0; 2], spin), &cog, Motion::new([1e-2, 0.0], spin));
    let fraction = case.fraction().unwrap();
    assert!(fraction > 0.0 && fraction < 0.1001, "{fraction}");
}

#[test]
fn large_concave_shapes_meet_where_sampling_says() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..20 {
        let [a, b] =
            [(); 2].map(|()| Specimen::new(Form::Polygon(vec![star(&mut rng, 1000, 1.9, 2.0)])));
        let a = a.posed(Pose::new([7.0, between(&mut rng, -3.0, 3.0)], 1.0));
        let case = Case::new(&a, Motion::new([-9.0, 0.0], 4.0), &b, Motion::new([0.0; 2], -2.0));
        let fraction = case.fraction().unwrap();
        assert!((0..100).all(|step| !case.overlaps(fraction - step as f32 * 1e-4)));
        let [a, b] = case.shapes(fraction);
        assert!(distance(&a, &b).unwrap().distance < 3e-5);
    }
}
