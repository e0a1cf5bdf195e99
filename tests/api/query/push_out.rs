//! A push-out frees a shape, and no shorter move does.

use fastrand::Rng;
use graze2d::{PushOut, Relation, Vec2, push_out};

use crate::support::answers::{overlaps, relation};
use crate::support::generate::directions;
use crate::support::generate::{
    any_shape, centre, lattice_shape, pick, random_point, random_pose, star, wild_point,
};
use crate::support::{Form, Specimen};

fn push(a: &Specimen, b: &Specimen) -> PushOut {
    push_out(&a.shape(), &b.shape()).unwrap()
}

/// No clearly shorter move frees, with room to spare.
fn assert_shortest(a: &Specimen, b: &Specimen, offset: Vec2) {
    let thickened = a.rounded(a.radius + 1e-4);
    for share in [0.2, 0.5, 0.7, 0.9, 0.999] {
        let length = (offset.length() * share - 1e-4).max(0.0);
        let freeing = directions(96).find(|&way| !overlaps(&thickened.moved(way * length), b));
        assert_eq!(freeing.map(|way| way * length), None, "{a:?} {b:?} {offset}");
    }
}

#[test]
fn the_move_frees_and_none_shorter_does() {
    let mut rng = Rng::with_seed(40);
    let mut overlapping = 0;
    for _ in 0..3000 {
        let (a, b) = (any_shape(&mut rng, Vec2::ZERO), any_shape(&mut rng, Vec2::ZERO));
        let PushOut { offset, shortest, .. } = push(&a, &b);
        assert_eq!(offset != Vec2::ZERO, overlaps(&a, &b), "{a:?} {b:?}");
        assert!(shortest && !overlaps(&a.moved(offset), &b), "{a:?} {b:?} {offset}");
        if offset != Vec2::ZERO {
            overlapping += 1;
            assert_shortest(&a, &b, offset);
        }
    }
    assert!(overlapping > 1000);
}

#[test]
fn the_move_frees_at_any_scale_and_place() {
    let mut rng = Rng::with_seed(41);
    for _ in 0..4000 {
        let (place, scale) =
            (centre(&mut rng), pick(&mut rng, &[1e-42, 1e-30, 1e-6, 1.0, 1.0, 1e8]));
        let [a, b] = [(); 2].map(|()| any_shape(&mut rng, place).scaled(scale));
        let offset = push(&a, &b).offset;
        assert!(offset.is_finite() && !overlaps(&a.moved(offset), &b), "{a:?} {b:?} {offset}");
    }
}

#[test]
fn a_whole_number_move_lands_flush() {
    let mut rng = Rng::with_seed(42);
    let mut whole = 0;
    for _ in 0..3000 {
        let place = centre(&mut rng).clamp_length_max(1e3).round();
        let (a, b) = (lattice_shape(&mut rng, place), lattice_shape(&mut rng, place));
        let offset = push(&a, &b).offset;
        if offset.length() > 0.5 && offset.distance(offset.round()) < 1e-3 {
            whole += 1;
            assert_eq!(relation(&a.moved(offset), &b), Relation::Touching, "{a:?} {b:?} {offset}");
        }
    }
    assert!(whole > 300);
}

#[test]
fn a_box_leaves_a_slot_by_its_mouth_unless_it_fits() {
    let slot = Specimen::new(Form::polygon(&[&[
        [0, 0],
        [30, 0],
        [30, 30],
        [20, 30],
        [20, 10],
        [10, 10],
        [10, 30],
        [0, 30],
    ]]));
    let plug =
        |left, right| Specimen::new(Form::Box(Vec2::new(left, 20.0), Vec2::new(right, 24.0)));
    assert_eq!(push(&plug(9.0, 21.0), &slot).offset, Vec2::new(0.0, 10.0));
    assert_eq!(push(&plug(9.0, 19.0), &slot).offset, Vec2::new(1.0, 0.0));
}

#[test]
fn intricate_shapes_are_searched_in_full_when_shallow_and_still_freed_when_deep() {
    let mut rng = Rng::with_seed(43);
    let [a, b] = [(); 2].map(|()| {
        Specimen::new(Form::Polygon(vec![star(&mut rng, 1000, 9.8, 10.0)]))
            .posed(random_pose(&mut rng, Vec2::ZERO))
            .at(Vec2::ZERO)
    });
    let shallow = a.at([19.8, 0.0]);
    let near = push(&shallow, &b);
    assert!(near.shortest && overlaps(&shallow, &b) && !overlaps(&shallow.moved(near.offset), &b));
    assert_shortest(&shallow, &b, near.offset);

    let deep = push(&a, &b);
    assert!(!deep.shortest && !overlaps(&a.moved(deep.offset), &b));
    assert!(deep.offset.length() < 20.1);
}

#[test]
fn the_move_frees_from_a_sliver_too_long_to_measure_finely() {
    let mut rng = Rng::with_seed(44);
    for _ in 0..3000 {
        let far = Vec2::new(pick(&mut rng, &[1e12, 2e14, -1e15]), 3.0);
        let sliver = Specimen::new(Form::Box(far, random_point(&mut rng, 1.0)));
        let sliver = sliver.rounded(rng.f32() * 2.0).posed(random_pose(&mut rng, Vec2::ZERO));
        let other = Specimen::new(Form::Segment(Vec2::ZERO, random_point(&mut rng, 2.0)));
        for (a, b) in [(&sliver, &other), (&other, &sliver)] {
            let offset = push(a, b).offset;
            assert!(offset.is_finite() && !overlaps(&a.moved(offset), b), "{a:?} {b:?} {offset}");
        }
    }
}

/// Each relation is slow here, so the budget lasts only if most trials do without one.
#[test]
fn tangles_of_mixed_scales_are_freed_and_mostly_searched_in_full() {
    let (mut rng, mut cut_short) = (Rng::with_seed(45), 0);
    for _ in 0..100 {
        let [a, b] = [(); 2].map(|()| {
            let ring = (0..10).map(|_| wild_point(&mut rng) * random_point(&mut rng, 1.0));
            Specimen::new(Form::Polygon(vec![ring.collect()]))
        });
        let PushOut { offset, shortest, .. } = push(&a, &b);
        assert!(
            offset.abs().max_element() > 1e15 || !overlaps(&a.moved(offset), &b),
            "{a:?} {b:?}"
        );
        cut_short += usize::from(!shortest);
    }
    assert!(cut_short < 15, "{cut_short}");
}
