//! The time of impact through the C API.

use crate::support::c_api::{CShape, assert_refused};
use crate::support::motions::Case;
use crate::support::specimen::{rectangle, segment};
use fastrand::Rng;
use graze2d::Vec2;
use graze2d::ffi::*;

#[test]
fn the_c_api_agrees_and_refuses_bad_motions() {
    let (mut rng, mut hit) = (Rng::with_seed(5), graze_hit::default());
    for _ in 0..200 {
        let case = Case::random(&mut rng, Vec2::ZERO);
        let [(a, motion_a), (b, motion_b)] = case.0.each_ref().map(|(shape, motion)| {
            (
                CShape::new(shape),
                graze_motion { translation: motion.translation.into(), turn: motion.turn },
            )
        });
        assert_eq!(
            unsafe { graze_time_of_impact(&a.0, &motion_a, &b.0, &motion_b, &mut hit) },
            GRAZE_OK
        );
        let wild = graze_motion { turn: f32::NAN, ..motion_b };
        for (motion, start) in
            [(&raw const wild, "motion_b.turn is NaN"), (std::ptr::null(), "motion_b is null")]
        {
            let status = unsafe { graze_time_of_impact(&a.0, &motion_a, &b.0, motion, &mut hit) };
            assert_refused(status, GRAZE_ERROR_ARGUMENT, start);
        }
        assert_eq!(hit, case.hit().into());
    }
}

#[test]
fn a_bullet_hits_the_corner_that_a_door_turns_about() {
    let bullet = CShape::new(&segment([0.0; 2], [0.0; 2]).at([-12.0, -36.0]));
    let (door, mut hit) = (CShape::new(&rectangle([0.0; 2], [16.0; 2])), graze_hit::default());
    let flight = graze_motion { translation: Vec2::new(20.0, 60.0).into(), turn: 0.0 };
    let swing = graze_motion { translation: Vec2::ZERO.into(), turn: 0.1 };
    let status = unsafe { graze_time_of_impact(&bullet.0, &flight, &door.0, &swing, &mut hit) };
    assert_eq!((status, hit.flags), (GRAZE_OK, GRAZE_HIT));
    assert!((hit.fraction - 0.6).abs() < 1e-5, "{hit:?}");
}
