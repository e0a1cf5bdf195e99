//! Polygon against polygon, under every two methods.

use std::f32::consts::PI;

use fastrand::Rng;
use graze2d::{Pose, Relation, Shape, Vec2, relate};

use crate::support::generate::*;
use crate::support::methods::{Variants, assert_all_relate};
use crate::support::oracle;
use crate::support::scenes::{comb, spiral};
use crate::support::specimen::ring;
use crate::support::specimen::{Form, Specimen};

fn any_polygon(rng: &mut Rng, centre: Vec2) -> Specimen {
    let mut shapes = std::iter::repeat_with(|| any_shape(rng, centre));
    shapes.find(|shape| matches!(shape.form(), Form::Polygon(_))).unwrap()
}

#[test]
fn small_shapes_agree_with_exact_arithmetic() {
    let (mut rng, mut seen) = (Rng::with_seed(5), [0; 3]);
    for _ in 0..2000 {
        let (centre, scale) =
            (centre(&mut rng), pick(&mut rng, &[1.0, 1.0, 1e-18, 1e-36, 65536.0]));
        let a = any_polygon(&mut rng, centre).scaled(scale);
        let b = any_shape(&mut rng, centre).scaled(scale);
        let want = oracle::relate(&a, &b);
        assert_all_relate((&a, &Variants::of(&a)), (&b, &Variants::of(&b)), want);
        seen[want as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn large_outlines_agree_one_float_either_side_of_contact() {
    let mut rng = Rng::with_seed(6);
    let holes =
        (0..30).map(|i| star(&mut rng, 7, 0.5, 1.0).iter().map(move |&p| p + i as f32).collect());
    let outlines = [
        Specimen::new(Form::Polygon(holes.collect())),
        ring(spiral(3, 25)),
        ring(comb(20)),
        ring(comb(90).iter().map(|point| point.with_x(point.x / 64.0)).collect()),
        ring(star(&mut rng, 150, 5.0, 9.0)),
        ring(star(&mut rng, 70, 6.0, 6.0)),
        ring(star(&mut rng, 90, 1.0, 2.0).iter().map(|&point| point + 3000.0).collect()),
        Specimen::new(Form::Polyline(spiral(2, 20))),
        Specimen::new(Form::Segment(Vec2::splat(-900.0), Vec2::splat(900.0))),
        Specimen::new(Form::Box(Vec2::ZERO, Vec2::ONE)),
        Specimen::point(Vec2::ZERO),
    ];
    let variants: Vec<_> = outlines.iter().map(Variants::of).collect();
    for _ in 0..400 {
        let (i, j, centre) = (rng.usize(..7), rng.usize(..outlines.len()), centre(&mut rng));
        let [a, b] = [i, j].map(|index| {
            let turned = outlines[index].posed(random_pose(&mut rng, Vec2::ZERO));
            let corner = turned.shape().convex_hull().unwrap()[0];
            let corner = Shape::point(corner).posed(turned.pose).centroid().unwrap();
            turned.moved(centre - corner).rounded(pick(&mut rng, &[0.0, 0.0, 0.25]))
        });
        let direction = Vec2::from_angle(between(&mut rng, -PI, PI));
        let moved = |far: f32| b.moved(direction * far);
        let default = |far: f32| relate(&a.shape(), &moved(far).shape()).unwrap();
        for far in bisect(0.0, 4000.0, |far| default(far) != Relation::Apart) {
            assert_all_relate((&a, &variants[i]), (&moved(far), &variants[j]), default(far));
        }
    }
}

/// The default tree takes slender boxes as strips, which the box hierarchy knows nothing of.
#[test]
fn fine_combs_agree_one_float_either_side_of_contact() {
    let mut rng = Rng::with_seed(17);
    let tips = |point: &Vec2| Vec2::new(point.x / 256.0, point.y * between(&mut rng, 0.9, 1.0));
    let comb = ring(comb(700).iter().map(tips).collect());
    let variants = Variants::of(&comb);
    let shapes = variants.shapes(&comb);
    for _ in 0..600 {
        let (pose, radius) = (random_pose(&mut rng, Vec2::ZERO), pick(&mut rng, &[0.0, 0.01]));
        let direction = Vec2::from_angle(between(&mut rng, -PI, PI));
        let by = |method: usize, far: f32| {
            let moved = shapes[method].posed(pose).at(direction * far).rounded(radius);
            relate(&shapes[method], &moved).unwrap()
        };
        for far in bisect(0.0, 40.0, |far| by(5, far) != Relation::Apart) {
            assert_eq!(by(0, far), by(5, far), "{pose:?} {direction} {far}");
        }
    }
}

#[test]
fn interlocked_combs_and_spirals_have_their_known_relations() {
    let (comb, spiral) = (ring(comb(40)), ring(spiral(4, 40)));
    let (combs, spirals) = (Variants::of(&comb), Variants::of(&spiral));
    let facing = |x: f32, y: f32| comb.posed(Pose::new([x, y], PI));
    for (other, want) in [
        (facing(80.0, 11.0), Relation::Touching),
        (facing(80.0, 11f32.next_down()), Relation::Overlapping),
        (facing(80f32.next_up(), 15.0), Relation::Overlapping),
        (facing(80.5, 20.0), Relation::Touching),
        (facing(80.5, 20f32.next_up()), Relation::Apart),
    ] {
        assert_all_relate((&comb, &combs), (&other, &combs), want);
    }
    let thin =
        ring(crate::support::scenes::spiral(4, 40).iter().map(|&point| point * 0.2).collect());
    let twin = spiral.posed(Pose::new(Vec2::ZERO, PI));
    for (other, variants) in [(&thin, &Variants::of(&thin)), (&twin, &spirals)] {
        assert_all_relate((&spiral, &spirals), (other, variants), oracle::relate(&spiral, other));
    }
}

#[test]
fn other_queries_keep_their_bits() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..300 {
        let (a, b) = (any_polygon(&mut rng, Vec2::ZERO), any_shape(&mut rng, Vec2::ZERO));
        let (variants, motion) = ([&a, &b].map(Variants::of), random_point(&mut rng, 9.0));
        let answers = |a: &Shape<'_>, b: &Shape<'_>| {
            let (gap, hit) = (graze2d::distance(a, b), graze2d::cast(a, motion, b));
            format!("{gap:?} {hit:?} {:?} {:?}", graze2d::push_out(a, b), a.centroid())
        };
        let (want, others) = (answers(&a.shape(), &b.shape()), variants[1].shapes(&b));
        for first in variants[0].shapes(&a) {
            assert_eq!(answers(&first, &pick(&mut rng, &others)), want, "{a:?}\n{b:?}");
        }
    }
}
