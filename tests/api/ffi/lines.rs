//! Lines, crossings of outlines and containment through the C API, which must not allocate.

use std::ptr::{null, null_mut};

use graze2d::ffi::*;
use graze2d::{Line, Shape, Vec2};

use crate::support::c_api::{CShape, assert_refused};
use crate::support::generate::{any_shape, lattice_point, pick};
use crate::support::heap::CALLS;
use crate::support::lines::EXTENTS;

fn in_c(line: Line) -> graze_line {
    graze_line { a: line.a.into(), b: line.b.into(), extent: line.extent as u32 }
}

fn ask<T: Default>(call: impl FnOnce(*mut T) -> graze_status) -> T {
    let (mut out, before) = (T::default(), CALLS.get());
    assert_eq!((call(&mut out), CALLS.get()), (GRAZE_OK, before));
    out
}

/// Counts, fills a buffer, and checks that a shorter one gets a prefix.
fn list<T: Default + Clone + PartialEq>(
    call: impl Fn(*mut T, u32, *mut u32) -> graze_status,
) -> Vec<T> {
    let count = ask(|total| call(null_mut(), 0, total));
    let (mut all, mut some) =
        (vec![T::default(); count as usize], vec![T::default(); count as usize]);
    assert_eq!(ask(|total| call(all.as_mut_ptr(), count, total)), count);
    if let Some(last) = all.len().checked_sub(1) {
        let mut total = 0;
        assert_eq!(
            (call(some.as_mut_ptr(), count - 1, &mut total), total),
            (GRAZE_TRUNCATED, count)
        );
        assert!(some[..last] == all[..last] && some[last] == T::default());
    }
    all
}

#[test]
fn c_gets_the_answers_of_rust_without_allocating() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let shapes = [(); 2].map(|()| any_shape(&mut rng, Vec2::ZERO));
        let lines = [(); 2].map(|()| Line {
            a: lattice_point(&mut rng, 3),
            b: lattice_point(&mut rng, 3),
            extent: pick(&mut rng, &EXTENTS),
        });
        let ([a, b], [first, second]) = (shapes.each_ref().map(CShape::new), lines.map(in_c));
        let shapes = shapes.each_ref().map(|shape| shape.shape());

        let got = ask(|out| unsafe { graze_line_intersect(&first, &second, out) });
        assert_eq!(got, graze2d::line_intersect(&lines[0], &lines[1]).unwrap().into());
        let got = ask(|out| unsafe { graze_line_nearest(&first, &second.a, out) });
        assert_eq!(got, graze2d::line_nearest(&lines[0], lines[1].a).unwrap().into());
        let got = ask(|out| unsafe { graze_contains(&a.0, &b.0, out) });
        assert_eq!(got, graze2d::contains(&shapes[0], &shapes[1]).unwrap().into());

        let (mut passages, mut crossings) = (Vec::new(), Vec::new());
        graze2d::line_passages(&lines[0], &shapes[0], |passage| passages.push(passage.into()))
            .unwrap();
        assert_eq!(
            list(|out, room, total| unsafe { graze_line_passages(&first, &a.0, out, room, total) }),
            passages
        );
        graze2d::outline_crossings(&shapes[0], &shapes[1], |crossing| {
            crossings.push(crossing.into())
        })
        .unwrap();
        assert_eq!(
            list(|out, room, total| unsafe {
                graze_outline_crossings(&a.0, &b.0, out, room, total)
            }),
            crossings
        );
    }
}

#[test]
fn mistakes_are_named() {
    let refused = |status, start| assert_refused(status, GRAZE_ERROR_ARGUMENT, start);
    let (line, disc) = (in_c(Line::ray(Vec2::ZERO, Vec2::X)), Shape::circle(Vec2::X, 1.0).into());
    let lost = graze_line { b: Vec2::new(0.0, f32::NAN).into(), ..line };
    let (odd, hollow) = (graze_line { extent: 3, ..line }, graze_shape { radius: -1.0, ..disc });
    let (mut crossing, mut nearest, mut number) = (Default::default(), Default::default(), 77);
    unsafe {
        refused(graze_line_intersect(null(), &line, &mut crossing), "first is null");
        refused(graze_line_intersect(&line, &lost, &mut crossing), "second.b.y is NaN");
        refused(graze_line_intersect(&odd, &line, &mut crossing), "first.extent is 3");
        refused(graze_line_intersect(&line, &line, null_mut()), "out is null");
        refused(graze_line_nearest(&lost, &line.a, &mut nearest), "line.b.y is NaN");
        refused(graze_line_nearest(&line, &lost.b, &mut nearest), "point.y is NaN");
        refused(graze_line_nearest(&line, null(), &mut nearest), "point is null");
        refused(graze_line_passages(&lost, &disc, null_mut(), 0, &mut number), "line.b.y is NaN");
        refused(graze_line_passages(&line, &hollow, null_mut(), 0, &mut number), "shape.radius");
        refused(graze_line_passages(&line, &disc, null_mut(), 2, &mut number), "passages is null");
        refused(graze_outline_crossings(&disc, &hollow, null_mut(), 0, &mut number), "b.radius");
        refused(graze_outline_crossings(&disc, &disc, null_mut(), 0, null_mut()), "total is null");
        refused(graze_contains(&hollow, &disc, &mut number), "outer.radius is negative");
        refused(graze_contains(&disc, null(), &mut number), "inner is null");
    }
    assert_eq!(number, 77);
}
