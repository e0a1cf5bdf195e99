//! Properties, bounding volumes and convex hulls through the C API.

use crate::support::c_api::{CShape, assert_refused};
use crate::support::c_api::{list, output};
use crate::support::methods::VOLUMES;
use crate::support::scenes::comb;
use crate::support::scenes::spiral;
use crate::support::{Form, Specimen};
use graze2d::Pose;
use graze2d::ffi::*;
use graze2d::{Vec2, convex_hull, enclose_points};
use std::ptr::{null, null_mut};

#[test]
fn c_gives_the_properties() {
    let square = [[0, 0], [4, 0], [4, 4], [0, 4]];
    let beside = [[4, 0], [8, 0], [8, 4], [4, 4]];
    for (form, area, [convex, simple]) in [
        (Form::polygon(&[&square]), 16.0, [1, 1]),
        (Form::polygon(&[&square, &beside]), 32.0, [1, 1]),
        (Form::polygon(&[&square, &[[1, 1], [3, 1], [3, 3]]]), 14.0, [0, 0]),
        (Form::polygon(&[&square, &[[1, 1], [3, 1]]]), 16.0, [1, 0]),
        (Form::polygon(&[&[[0, 0], [4, 0], [6, 0], [4, 0], [4, 4]]]), 8.0, [0, 0]),
        (Form::Polygon(vec![comb(3)]), 32.0, [0, 1]),
    ] {
        let specimen = Specimen::new(form).posed(Pose::new([7.0, 1e6], 1.0));
        let shape = CShape::new(&specimen);
        unsafe {
            assert_eq!(output(|out| graze_shape_area(&shape.0, out)), area);
            let centroid = output(|out| graze_shape_centroid(&shape.0, out));
            assert_eq!(Ok(centroid.into()), specimen.shape().centroid());
            assert_eq!(output(|out| graze_shape_is_convex(&shape.0, out)), convex, "{specimen:?}");
            assert_eq!(output(|out| graze_shape_is_simple(&shape.0, out)), simple, "{specimen:?}");
            assert_refused(graze_shape_area(&shape.0, null_mut()), GRAZE_ERROR_ARGUMENT, "area is");
        }
    }
}

#[test]
fn c_gives_the_same_volumes_and_hulls() {
    let points = spiral(2, 11);
    let spread: Vec<_> = points.iter().map(|&point| [point, Vec2::NAN]).collect();
    let (first, count) = (spread.as_ptr().cast(), points.len() as u32);
    let specimen = Specimen::new(Form::Polyline(points.clone())).rounded(0.5).at([3.0, 4.0]);
    let shape = CShape::new(&specimen);
    for (kind, code) in VOLUMES {
        let of_shape = output(|out| unsafe { graze_shape_enclose(&shape.0, code, out) });
        assert_eq!(of_shape, specimen.shape().enclose(kind).unwrap().into());
        let of_points = output(|out| unsafe { graze_points_enclose(first, 16, count, code, out) });
        assert_eq!(of_points, enclose_points(&points, kind).unwrap().into());
    }
    let want: Vec<graze_vec2> = convex_hull(&points).unwrap().into_iter().map(Into::into).collect();
    assert_eq!(
        list(|to, room, n| unsafe { graze_points_hull(first, 16, count, to, room, n) }),
        want
    );
    assert_eq!(list(|to, room, n| unsafe { graze_shape_hull(&shape.0, to, room, n) }), want);

    let (mut out, mut total) = (graze_shape::default(), 0);
    let refused = |status, start| assert_refused(status, GRAZE_ERROR_ARGUMENT, start);
    unsafe {
        refused(graze_shape_enclose(&shape.0, 3, &mut out), "volume is 3");
        refused(graze_shape_enclose(null(), 0, &mut out), "shape is null");
        refused(graze_shape_enclose(&shape.0, 0, null_mut()), "out is null");
        refused(graze_points_enclose(first, 0, 2, 0, &mut out), "points[1].x is NaN");
        refused(graze_points_enclose(first, 0, 0, 0, &mut out), "points is empty");
        refused(graze_points_hull(first, 4, 1, null_mut(), 0, &mut total), "the stride of points");
        let negative = graze_shape { radius: -1.0, ..shape.0 };
        refused(graze_shape_hull(&negative, null_mut(), 0, &mut total), "shape.radius is negative");
    }
    assert_eq!((out, total), Default::default());
}
