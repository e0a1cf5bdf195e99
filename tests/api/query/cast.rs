//! Ray casts and shape casts against the exact oracle and the relation.

use fastrand::Rng;
use graze2d::{Hit, Relation, Vec2, cast};

use crate::support::answers::{gap, overlaps, relation};
use crate::support::generate::{
    any_shape, centre, lattice_point, lattice_shape, messy_shape, pick, random_point,
};
use crate::support::oracle::Truth;
use crate::support::specimen::rectangle;
use crate::support::{Form, Specimen};

/// Short enough to fall between any two events of lattice shapes, and exact in floats.
const MOMENT: f32 = 1.0 / 16_384.0;

fn hit(mover: &Specimen, motion: impl Into<Vec2>, target: &Specimen) -> Option<Hit> {
    cast(&mover.shape(), motion, &target.shape()).unwrap()
}

fn has_area(shape: &Specimen) -> bool {
    shape.radius > 0.0 || Truth::of(shape).has_area()
}

/// Whether a mover without area meets the target between two times: its edges sweep parallelograms.
fn sweep_meets(mover: &Specimen, motion: Vec2, times: [f32; 2], target: &Specimen) -> bool {
    let path = match mover.form() {
        &Form::Point(point) => vec![point; 2],
        &Form::Segment(a, b) | &Form::Box(a, b) => vec![a, b],
        Form::Polyline(points) => points.clone(),
        Form::Polygon(_) => unreachable!(),
    };
    let (turn, flip) = (
        graze2d::rotation(mover.pose.angle).unwrap(),
        Vec2::new(if mover.pose.mirror { -1.0 } else { 1.0 }, 1.0),
    );
    let at =
        |point: Vec2, time: f32| turn.rotate(point * flip) + mover.pose.position + motion * time;
    path.windows(2).any(|ends| {
        let ring = vec![
            at(ends[0], times[0]),
            at(ends[1], times[0]),
            at(ends[1], times[1]),
            at(ends[0], times[1]),
        ];
        relation(&Specimen::new(Form::Polygon(vec![ring])), target) != Relation::Apart
    })
}

fn assert_sound(mover: &Specimen, motion: Vec2, target: &Specimen, hit: &Hit) {
    let case = format!("{mover:?} {motion} {target:?} {hit:?}");
    let (landed, point) = (mover.moved(motion * hit.fraction), Specimen::point(hit.point));
    assert!(
        (0.0..=1.0).contains(&hit.fraction)
            && gap(&point, target) < 1e-5
            && gap(&point, &landed) < 1e-4,
        "{case}"
    );
    assert_eq!(hit.started_inside, overlaps(mover, target), "{case}");
    if hit.started_inside {
        assert_eq!((hit.fraction, hit.normal), (0.0, Vec2::ZERO), "{case}");
    } else {
        assert!(hit.normal.is_normalized() && hit.normal.dot(motion) < 1e-5, "{case}");
        assert!(!has_area(mover) || !overlaps(&landed, target), "{case}");
    }
}

#[test]
fn lattice_casts_hit_exactly_where_the_rules_say() {
    let mut rng = Rng::with_seed(50);
    let mut hits = [0; 2];
    for _ in 0..12_000 {
        let start = lattice_point(&mut rng, 3);
        let kinds = [lattice_shape, lattice_shape, messy_shape];
        let (mover, target) =
            (pick(&mut rng, &kinds)(&mut rng, start), pick(&mut rng, &kinds)(&mut rng, Vec2::ZERO));
        let motion = lattice_point(&mut rng, 2) * pick(&mut rng, &[1.0, 1.0, 3.0]);
        let got = hit(&mover, motion, &target);
        let case = format!("{mover:?} {motion} {target:?} {got:?}");
        got.inspect(|got| assert_sound(&mover, motion, &target, got));
        if overlaps(&mover, &target) || motion == Vec2::ZERO {
            assert_eq!(got.is_some(), overlaps(&mover, &target), "{case}");
            continue;
        }
        let end = got.map_or(1.0, |got| (got.fraction / MOMENT).round() * MOMENT);
        let after = |time: f32| mover.moved(motion * time);
        if has_area(&mover) {
            assert!(
                (0..128u8)
                    .map(|step| f32::from(step) / 128.0)
                    .all(|time| time >= end || !overlaps(&after(time), &target)),
                "{case}"
            );
            assert_eq!(got.is_some(), overlaps(&after(end + MOMENT), &target), "{case}");
        } else if !matches!(mover.form(), Form::Polygon(_)) {
            let clear_until = if got.is_some() { end - MOMENT } else { 1.0 };
            assert!(
                clear_until <= MOMENT
                    || !sweep_meets(&mover, motion, [MOMENT, clear_until], &target),
                "{case}"
            );
            assert!(
                got.is_none()
                    || sweep_meets(
                        &mover,
                        motion,
                        [(end - MOMENT).max(MOMENT), end + MOMENT],
                        &target
                    ),
                "{case}"
            );
        }
        hits[usize::from(has_area(&mover))] += usize::from(got.is_some());
    }
    assert!(hits.iter().all(|&count| count > 400), "{hits:?}");
}

#[test]
fn turned_casts_stop_at_the_first_contact() {
    let mut rng = Rng::with_seed(51);
    for _ in 0..6000 {
        let (mover, target) =
            (any_shape(&mut rng, Vec2::X * -5.0), any_shape(&mut rng, Vec2::ZERO));
        let motion = Vec2::X * 7.0 + random_point(&mut rng, 4.0);
        let got = hit(&mover, motion, &target);
        got.inspect(|got| assert_sound(&mover, motion, &target, got));
        let end = got.map_or(1.0, |got| got.fraction) - 1e-5;
        let clear =
            |step: u8| !overlaps(&mover.moved(motion * end * f32::from(step) / 32.0), &target);
        assert!(end < 0.0 || (1..=32).all(clear), "{mover:?} {motion} {target:?} {got:?}");
    }
}

/// Two islands in one polygon take the general routine; one alone may take a fast path.
#[test]
fn fast_paths_agree_with_the_general_routine() {
    let mut rng = Rng::with_seed(52);
    let mut hits = 0;
    for _ in 0..12_000 {
        let (mover, target) =
            (any_shape(&mut rng, Vec2::X * -5.0), any_shape(&mut rng, Vec2::ZERO));
        let ring = match target.form() {
            Form::Polygon(rings) if rings.len() == 1 => rings[0].clone(),
            &Form::Point(point) => vec![point],
            _ => continue,
        };
        let general = Specimen::new(Form::Polygon(vec![ring, vec![Vec2::splat(1e3)]]))
            .rounded(target.radius)
            .posed(target.pose);
        let motion = Vec2::X * 7.0 + lattice_point(&mut rng, 4);
        let (fast, slow) = (hit(&mover, motion, &target), hit(&mover, motion, &general));
        let case = format!("{mover:?} {motion} {target:?} {fast:?} {slow:?}");
        assert_eq!(fast.is_some(), slow.is_some(), "{case}");
        if let Some((fast, slow)) = fast.zip(slow).filter(|(fast, _)| !fast.started_inside) {
            hits += 1;
            assert!(
                (fast.fraction - slow.fraction).abs() < 1e-5
                    && fast.normal.distance(slow.normal) < 1e-5,
                "{case}"
            );
            assert!(fast.part == slow.part || fast.point != slow.point, "{case}");
        }
    }
    assert!(hits > 1000);
}

#[test]
fn answers_are_finite_and_safe_at_any_scale_and_place() {
    let mut rng = Rng::with_seed(53);
    for _ in 0..12_000 {
        let (place, scale) =
            (centre(&mut rng), pick(&mut rng, &[1e-42, 1e-30, 1e-6, 1.0, 1.0, 1e8]));
        let [mover, target] =
            [-3.0, 0.0].map(|x| any_shape(&mut rng, place + Vec2::X * x).scaled(scale));
        let motion =
            random_point(&mut rng, 6.0) * pick(&mut rng, &[scale, scale, scale, 1e-44, 1e13]);
        let got = hit(&mover, motion, &target);
        let case = format!("{mover:?} {motion} {target:?} {got:?}");
        assert!(
            got.is_none_or(
                |got| got.point.is_finite() && (got.started_inside || got.normal.is_normalized())
            ),
            "{case}"
        );
        if has_area(&mover) && !overlaps(&mover, &target) {
            assert!(
                !overlaps(&mover.moved(motion * got.map_or(1.0, |got| got.fraction)), &target),
                "{case}"
            );
        }
    }
}

#[test]
fn a_face_beats_a_corner() {
    let floor = Specimen::new(Form::polygon(&[
        &[[0, 0], [16, 0], [16, 16], [0, 16]],
        &[[16, 0], [32, 0], [32, 16], [16, 16]],
    ]));
    let tip = Specimen::new(Form::polygon(&[&[[16, 0], [12, -8], [20, -8]]]));
    for mover in [
        rectangle([4.0, -12.0], [16.0, 0.0]),
        tip,
        Specimen::point([16.0, -2.0]).rounded(2.0),
        Specimen::point([16.0, 0.0]),
    ] {
        let got = hit(&mover, [4.0, 3.0], &floor).unwrap();
        assert_eq!((got.fraction, got.normal), (0.0, Vec2::NEG_Y), "{mover:?}");
    }
    let flat_on =
        hit(&rectangle([0.0, 0.0], [2.0, 2.0]), [8.0, 0.0], &rectangle([4.0, 0.0], [6.0, 2.0]))
            .unwrap();
    assert_eq!((flat_on.fraction, flat_on.normal, flat_on.part), (0.25, Vec2::NEG_X, 3));
}

#[test]
fn a_box_slides_down_a_slot_that_fits_it_exactly() {
    let slot = Specimen::new(Form::polygon(&[crate::support::generate::U]));
    let got = hit(&rectangle([1.0, 4.0], [2.0, 5.0]), [0.0, -4.0], &slot).unwrap();
    assert_eq!((got.fraction, got.normal, got.part), (0.75, Vec2::Y, 4));
}

#[test]
fn boxes_land_flush_where_floats_can() {
    let mut rng = Rng::with_seed(54);
    let wall = rectangle([100.0, -50.0], [101.0, 50.0]);
    for _ in 0..3000 {
        let mover = rectangle([-2.0, 0.0], [0.0, 2.0]).at([rng.f32() * 99.0, 0.0]);
        let motion = Vec2::new(100.0 + rng.f32() * 50.0, rng.f32());
        let fraction = hit(&mover, motion, &wall).unwrap().fraction;
        let flush =
            |fraction: f32| relation(&mover.moved(motion * fraction), &wall) == Relation::Touching;
        assert!(
            flush(fraction) || !(flush(fraction.next_up()) || flush(fraction.next_down())),
            "{mover:?} {motion}"
        );
    }
}

#[test]
fn a_segment_threaded_through_a_bowtie_cannot_move_sideways() {
    let bowtie = Specimen::new(Form::polygon(&[&[[-2, -2], [2, 2], [2, -2], [-2, 2]]]));
    let needle = Specimen::new(Form::Segment(Vec2::Y * -5.0, Vec2::Y * 5.0));
    let got = hit(&needle, [1.0, 0.0], &bowtie).unwrap();
    assert_eq!((got.fraction, got.point, got.normal), (0.0, Vec2::ZERO, Vec2::NEG_X));
    assert_eq!(hit(&bowtie, [0.0, 1.0], &needle), None);
    assert_eq!(
        hit(&needle.at([0.0, -5.0]), [0.0, 1.0], &bowtie).map(|hit| hit.fraction),
        Some(0.0)
    );
}

#[test]
fn a_long_motion_passes_a_rounded_edge_exactly() {
    let capsule = Specimen::new(Form::Segment(Vec2::ZERO, Vec2::new(2.0, 1.0))).rounded(0.5);
    for far in [1e3, 1e9, 5e14] {
        for (x, hits) in [(-0.75, false), (-0.5, true), (1.0, true), (2.5, true), (2.75, false)] {
            let found = hit(&Specimen::point([x, far]), [0.0, -2.0 * far], &capsule);
            assert_eq!(found.is_some(), hits, "from ({x}, {far})");
        }
    }
}
