//! Distance, push-out and casts through the C API.

use std::ptr::{null, null_mut};

use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::{Shape, Vec2};

use crate::support::c_api::{CShape, assert_refused, output};
use crate::support::generate::{any_shape, random_point, star};
use crate::support::{Form, Specimen};

#[test]
fn exports_give_what_rust_gives() {
    let mut rng = Rng::with_seed(70);
    for _ in 0..500 {
        let specimens = [-2.0, 0.0].map(|x| any_shape(&mut rng, Vec2::X * x));
        let ([a, b], owned) =
            (specimens.each_ref().map(Specimen::shape), specimens.each_ref().map(CShape::new));
        let (c_a, c_b, point, motion) =
            (&owned[0].0, &owned[1].0, random_point(&mut rng, 3.0), random_point(&mut rng, 5.0));
        unsafe {
            assert_eq!(
                output(|out| graze_distance(c_a, c_b, out)),
                graze2d::distance(&a, &b).unwrap().into()
            );
            assert_eq!(
                output(|out| graze_within_distance(c_a, c_b, 0.5, out)),
                graze2d::within_distance(&a, &b, 0.5).unwrap().into()
            );
            assert_eq!(
                output(|out| graze_signed_distance(&point.into(), c_b, out)),
                graze2d::signed_distance(point, &b).unwrap().into()
            );
            assert_eq!(
                output(|out| graze_push_out(c_a, c_b, out)),
                graze2d::push_out(&a, &b).unwrap().offset.into()
            );
            assert_eq!(
                output(|out| graze_cast(c_a, &motion.into(), c_b, out)),
                graze2d::cast(&a, motion, &b).unwrap().into()
            );
            let ray = output(|out| graze_cast_ray(&point.into(), &motion.into(), c_b, out));
            assert_eq!(
                ray,
                graze2d::cast(&Shape::point(Vec2::ZERO).at(point), motion, &b).unwrap().into()
            );
        }
    }
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let burr = CShape::new(&Specimen::new(Form::Polygon(vec![star(
        &mut Rng::with_seed(71),
        2000,
        5.0,
        10.0,
    )])));
    let mut offset = graze_vec2::default();
    assert_eq!(unsafe { graze_push_out(&burr.0, &burr.0, &mut offset) }, GRAZE_NOT_SHORTEST);
    assert!(Vec2::from(offset).length() > 10.0);
}

#[test]
fn refusals_name_the_argument_and_leave_the_output_alone() {
    let disc = graze_shape::from(Shape::circle(Vec2::ZERO, 1.0));
    let (bad_disc, nan, zero) = (
        graze_shape { radius: -1.0, ..disc },
        graze_vec2 { x: 0.0, y: f32::NAN },
        graze_vec2::default(),
    );
    let untouched = graze_hit { user: 7, ..Default::default() };
    let (mut hit, mut within) = (untouched, 7);
    let refused = |status, start| assert_refused(status, GRAZE_ERROR_ARGUMENT, start);
    unsafe {
        refused(graze_cast(&disc, &nan, &disc, &mut hit), "motion.y is NaN");
        refused(graze_cast(&disc, null(), &disc, &mut hit), "motion is null");
        refused(graze_cast(&disc, &zero, &bad_disc, &mut hit), "target.radius is negative");
        refused(graze_cast_ray(&nan, &zero, &disc, &mut hit), "origin.y is NaN");
        refused(graze_within_distance(&disc, &disc, -1.0, &mut within), "distance is negative");
        refused(graze_signed_distance(&nan, &disc, &mut Default::default()), "point.y is NaN");
        refused(graze_distance(&bad_disc, &disc, &mut Default::default()), "a.radius is negative");
        refused(graze_push_out(&disc, &disc, null_mut()), "move_a is null");
    }
    assert_eq!((hit, within), (untouched, 7));
}
