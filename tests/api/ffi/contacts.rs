//! Contacts through the C API.

use std::ptr::{null, null_mut};

use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::{Shape, Vec2};

use crate::support::answers::contacts;
use crate::support::c_api::{CShape, assert_refused};
use crate::support::generate::any_shape;

#[test]
fn the_list_is_the_same_and_a_short_buffer_gets_its_start() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..1000 {
        let (a, b) = (any_shape(&mut rng, Vec2::ZERO), any_shape(&mut rng, Vec2::ZERO));
        let want: Vec<graze_contact> = contacts(&a, &b, 0.1).into_iter().map(Into::into).collect();
        let (a, b) = (CShape::new(&a), CShape::new(&b));
        let (mut got, mut total) = ([graze_contact::default(); 3], 0);
        let status = unsafe { graze_contacts(&a.0, &b.0, 0.1, got.as_mut_ptr(), 2, &mut total) };
        assert_eq!((status, total as usize), (i32::from(want.len() > 2), want.len()));
        let written = want.len().min(2);
        assert_eq!((&got[..written], got[written]), (&want[..written], graze_contact::default()));
    }
}

#[test]
fn bad_arguments_are_refused() {
    let (ball, mut total) = (graze_shape::from(Shape::circle([0.0; 2], 1.0)), 7);
    let refused = |status, start| assert_refused(status, GRAZE_ERROR_ARGUMENT, start);
    unsafe {
        refused(graze_contacts(null(), &ball, 0.0, null_mut(), 0, &mut total), "a is null");
        refused(
            graze_contacts(&ball, &ball, -1.0, null_mut(), 0, &mut total),
            "margin is negative",
        );
        refused(graze_contacts(&ball, &ball, f32::NAN, null_mut(), 0, &mut total), "margin is NaN");
        refused(graze_contacts(&ball, &ball, 0.0, null_mut(), 1, &mut total), "contacts is null");
        refused(graze_contacts(&ball, &ball, 0.0, null_mut(), 0, null_mut()), "total is null");
        assert_eq!(total, 7);
        assert_eq!(graze_contacts(&ball, &ball, 0.0, null_mut(), 0, &mut total), GRAZE_OK);
    }
    assert_eq!((total, size_of::<graze_contact>()), (1, 56));
}
