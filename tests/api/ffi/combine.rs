//! Combining, rings and islands through the C API: refusals, short buffers, and who owns which ids.

use std::ptr::{null, null_mut};

use graze2d::ffi::*;
use graze2d::{Combine, Shape, Vec2, combine};

use crate::support::c_api::{assert_refused, list, ok, output};

fn shape_of(geometry: graze_geometry) -> graze_shape {
    graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, ..Default::default() }
}

#[test]
fn c_gives_the_same_results_and_rings() {
    let (a, b) =
        (Shape::rectangle([0.0, 0.0], [9.0, 9.0]).turned(0.1), Shape::circle([4.0, 4.0], 2.0));
    for (code, operation) in [
        (GRAZE_COMBINE_UNION, Combine::Union),
        (GRAZE_COMBINE_SUBTRACT, Combine::Subtract),
        (GRAZE_COMBINE_INTERSECT, Combine::Intersect),
    ] {
        let want = Shape::geometry(&combine(&a, &b, operation, 0.1).unwrap()).rings(0.0).unwrap();
        let id = output(|out| unsafe { graze_shape_combine(&a.into(), &b.into(), code, 0.1, out) });
        let (mut points, mut sizes, mut totals) = ([graze_vec2::default(); 40], [0; 2], [0; 2]);
        let mut rings = |room| unsafe {
            let [point_total, ring_total] = totals.each_mut();
            let (points, sizes) = (points.as_mut_ptr(), sizes.as_mut_ptr());
            graze_shape_rings(&shape_of(id), 0.0, points, room, point_total, sizes, 2, ring_total)
        };
        assert_eq!([rings(3), rings(40)], [GRAZE_TRUNCATED, GRAZE_OK]);
        assert_eq!(points.map(Vec2::from)[..totals[0] as usize], want.points);
        assert_eq!(sizes[..totals[1] as usize], want.sizes);
        ok(graze_geometry_destroy(id));
    }
}

#[test]
fn only_the_islands_that_fit_are_created() {
    let (bar, cut) =
        (Shape::rectangle([0.0, 0.0], [9.0, 1.0]), Shape::rectangle([2.0, -1.0], [3.0, 2.0]));
    unsafe {
        let id = output(|out| {
            graze_shape_combine(&bar.into(), &cut.into(), GRAZE_COMBINE_SUBTRACT, 0.0, out)
        });
        let (mut first, mut total) = ([0, 7], 0);
        let status = graze_shape_islands(&shape_of(id), 0.0, first.as_mut_ptr(), 1, &mut total);
        assert_eq!((status, total, first[1]), (GRAZE_TRUNCATED, 2, 7));
        let all = list(|islands, room, total| {
            graze_shape_islands(&shape_of(id), 0.0, islands, room, total)
        });
        for (island, area, inertia) in
            [(first[0], 6.0, 18.5), (all[0], 6.0, 18.5), (all[1], 2.0, 5.0 / 6.0)]
        {
            assert_eq!(output(|out| graze_shape_area(&shape_of(island), out)), area);
            assert_eq!(output(|out| graze_shape_inertia(&shape_of(island), out)), inertia);
            ok(graze_geometry_destroy(island));
        }
        ok(graze_geometry_destroy(id));
    }
}

#[test]
fn refusals_name_their_cause() {
    let ball = graze_shape::from(Shape::circle([0.0, 0.0], 1.0));
    let vast = graze_shape::from(Shape::circle([1e15, 0.0], 1e14));
    let (mut id, bad) = (0, GRAZE_ERROR_ARGUMENT);
    unsafe {
        assert_refused(graze_shape_combine(&ball, &ball, 3, 0.0, &mut id), bad, "operation is 3");
        assert_refused(graze_shape_combine(&ball, &ball, 0, -1.0, &mut id), bad, "tolerance is");
        assert_refused(graze_shape_combine(&ball, null(), 0, 0.0, &mut id), bad, "b is null");
        assert_refused(graze_shape_combine(&ball, &ball, 0, 0.0, null_mut()), bad, "out is null");
        assert_refused(
            graze_shape_combine(&ball, &vast, 0, 0.0, &mut id),
            bad,
            "result.vertex.x is",
        );
        assert_refused(
            graze_shape_islands(&ball, f32::NAN, &mut id, 1, &mut 0),
            bad,
            "tolerance is NaN",
        );
    }
    assert_eq!(id, 0);
}
