//! The choice of a polygon's method through the C API.

use crate::support::c_api::assert_refused;
use crate::support::c_api::{ok, output};
use crate::support::methods::POLYGON_METHODS;
use crate::support::scenes::comb;
use graze2d::ffi::*;
use graze2d::{Pose, Vec2};
use std::f32::consts::PI;
use std::ptr::null;

fn create(points: &[Vec2], [method, volume]: [u32; 2], out: *mut u64) -> graze_status {
    let size = size_of::<graze_polygon_options>() as u32;
    let options = graze_polygon_options { size, flags: 0, method, volume };
    let (first, count) = (points.as_ptr().cast(), points.len() as u32);
    unsafe { graze_polygon_create(first, count, null(), 0, &options, out) }
}

#[test]
fn c_chooses_a_method_and_refuses_unknown_ones() {
    let points = comb(9);
    let shapes = POLYGON_METHODS.map(|(_, choice)| graze_shape {
        kind: GRAZE_SHAPE_GEOMETRY,
        geometry: output(|out| create(&points, choice, out)),
        ..Default::default()
    });
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        for (y, want) in [(10.5, GRAZE_OVERLAPPING), (11.0, GRAZE_TOUCHING), (21.0, GRAZE_APART)] {
            let b = graze_shape { pose: Pose::new([18.0, y], PI).into(), ..*b };
            assert_eq!(output(|out| unsafe { graze_relate(a, &b, out) }), want);
        }
    }
    shapes.iter().for_each(|shape| ok(graze_geometry_destroy(shape.geometry)));

    let mut id = 0;
    for (choice, start) in [
        ([4, 0], "options.method is 4"),
        ([GRAZE_POLYGON_HIERARCHY, 3], "options.volume is 3"),
        ([GRAZE_POLYGON_BRUTE_FORCE, GRAZE_VOLUME_CIRCLE], "options.volume must be zero"),
    ] {
        assert_refused(create(&points, choice, &mut id), GRAZE_ERROR_ARGUMENT, start);
    }
    assert_eq!(id, 0);
}
