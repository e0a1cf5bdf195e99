//! The C boundary: what it refuses and what it says, odd pointers, option sizes and threads.

use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::thread;

use crate::support::c_api::{CShape, assert_refused, message};
use crate::support::generate::any_shape;
use crate::support::oracle;
use graze2d::ffi::*;
use graze2d::{Shape, Vec2};

/// Stands in outputs that a failed call must leave alone.
const UNTOUCHED: u32 = 0xdead_beef;
const BAD_NUMBERS: [(f32, &str); 4] = [
    (f32::NAN, "is NaN"),
    (f32::INFINITY, "is infinite"),
    (f32::NEG_INFINITY, "is infinite"),
    (1e15f32.next_up(), "is 1.00000005e15, beyond the limit"),
];
const TRIANGLE: [graze_vec2; 3] = [xy(0.0, 0.0), xy(4.0, 0.0), xy(0.0, 4.0)];

const fn xy(x: f32, y: f32) -> graze_vec2 {
    graze_vec2 { x, y }
}

fn disc() -> graze_shape {
    Shape::circle([1.0, 1.0], 1.0).into()
}

fn shape_of(geometry: graze_geometry) -> graze_shape {
    graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, ..Default::default() }
}

fn relate(a: *const graze_shape, b: *const graze_shape) -> Result<u32, graze_status> {
    let mut relation = UNTOUCHED;
    let status = unsafe { graze_relate(a, b, &mut relation) };
    assert_eq!(status == GRAZE_OK, relation != UNTOUCHED);
    if status == GRAZE_OK { Ok(relation) } else { Err(status) }
}

fn create(call: impl FnOnce(*mut graze_geometry) -> graze_status) -> Result<u64, graze_status> {
    let mut id = UNTOUCHED.into();
    let status = call(&mut id);
    assert_eq!(status == GRAZE_OK, id != UNTOUCHED.into());
    if status == GRAZE_OK { Ok(id) } else { Err(status) }
}

fn polygon(points: &[graze_vec2], rings: &[u32], options: *const u32) -> Result<u64, graze_status> {
    let (count, ring_count) = (points.len() as u32, rings.len() as u32);
    create(|out| unsafe {
        graze_polygon_create(
            points.as_ptr(),
            count,
            rings.as_ptr(),
            ring_count,
            options.cast(),
            out,
        )
    })
}

#[track_caller]
fn assert_bad_argument<T>(result: Result<T, graze_status>, start: &str) {
    assert_refused(result.err().unwrap_or(GRAZE_OK), GRAZE_ERROR_ARGUMENT, start);
}

/// The shape is refused on either side, under that side's name.
#[track_caller]
fn assert_bad_shape(shape: graze_shape, status: graze_status, start: &str) {
    assert_refused(relate(&shape, &disc()).unwrap_err(), status, &format!("a.{start}"));
    assert_refused(relate(&disc(), &shape).unwrap_err(), status, &format!("b.{start}"));
}

#[test]
fn every_number_of_a_shape_is_checked_and_named() {
    type Field = fn(&mut graze_shape) -> &mut f32;
    let fields: [(&str, Field); 8] = [
        ("radius", |shape| &mut shape.radius),
        ("a.x", |shape| &mut shape.a.x),
        ("a.y", |shape| &mut shape.a.y),
        ("pose.position.x", |shape| &mut shape.pose.position.x),
        ("pose.position.y", |shape| &mut shape.pose.position.y),
        ("pose.angle", |shape| &mut shape.pose.angle),
        ("b.x", |shape| &mut shape.b.x),
        ("b.y", |shape| &mut shape.b.y),
    ];
    for (kind, used) in [(GRAZE_SHAPE_CIRCLE, 6), (GRAZE_SHAPE_SEGMENT, 8), (GRAZE_SHAPE_BOX, 8)] {
        for (name, field) in &fields[..used] {
            let with = |value| {
                let mut shape = graze_shape { kind, ..Default::default() };
                *field(&mut shape) = value;
                shape
            };
            for (value, cause) in BAD_NUMBERS {
                assert_bad_shape(with(value), GRAZE_ERROR_ARGUMENT, &format!("{name} {cause}"));
            }
            for value in [1e15, 1e-45, -0.0] {
                assert!(relate(&with(value), &disc()).is_ok(), "{name} = {value}");
            }
        }
    }
}

#[test]
fn malformed_shapes_are_refused() {
    let id = polygon(&TRIANGLE, &[], null()).unwrap();
    let flagged = graze_pose { flags: GRAZE_POSE_MIRROR | 4, ..Default::default() };
    for (shape, start) in [
        (graze_shape::default(), "kind is 0"),
        (graze_shape { kind: 99, ..disc() }, "kind is 99"),
        (graze_shape { radius: -1e-45, ..disc() }, "radius is negative"),
        (graze_shape { pose: flagged, ..disc() }, "pose.flags has unknown bits 0x4"),
        (graze_shape { b: xy(0.0, 1.0), ..disc() }, "b must be zero"),
        (graze_shape { b: xy(f32::NAN, 0.0), ..disc() }, "b must be zero"),
        (graze_shape { kind: GRAZE_SHAPE_BOX, geometry: id, ..disc() }, "geometry must be zero"),
        (graze_shape { a: xy(1.0, 0.0), ..shape_of(id) }, "a must be zero"),
        (graze_shape { b: xy(1.0, 0.0), ..shape_of(id) }, "b must be zero"),
    ] {
        assert_bad_shape(shape, GRAZE_ERROR_ARGUMENT, start);
    }
}

#[test]
fn null_pointers_are_named() {
    let points = TRIANGLE.as_ptr();
    assert_bad_argument(relate(null(), &disc()), "a is null");
    assert_bad_argument(relate(&disc(), null()), "b is null");
    unsafe {
        let no_points = create(|out| graze_polygon_create(null(), 3, null(), 0, null(), out));
        assert_bad_argument(no_points, "points is null");
        let no_rings = create(|out| graze_polygon_create(points, 3, null(), 1, null(), out));
        assert_bad_argument(no_rings, "ring_sizes is null");
        assert_bad_argument(create(|out| graze_polyline_create(null(), 1, out)), "points is null");
        let refused = |status, start| assert_refused(status, GRAZE_ERROR_ARGUMENT, start);
        refused(graze_polygon_create(points, 3, null(), 0, null(), null_mut()), "out is null");
        refused(graze_relate(&disc(), &disc(), null_mut()), "relation is null");
        refused(graze_polyline_create(points, 3, null_mut()), "out is null");
        refused(graze_rotation(1.0, null_mut()), "cos_sin is null");
    }
}

#[test]
fn bad_points_rings_and_angles_are_named() {
    for (value, cause) in BAD_NUMBERS {
        let mut points = [xy(1.0, 2.0); 20];
        points[17].y = value;
        let start = format!("points[17].y {cause}");
        assert_bad_argument(polygon(&points, &[], null()), &start);
        let polyline = create(|out| unsafe { graze_polyline_create(points.as_ptr(), 20, out) });
        assert_bad_argument(polyline, &start);
        let status = unsafe { graze_rotation(value, &mut points[0]) };
        assert_refused(status, GRAZE_ERROR_ARGUMENT, &format!("angle {cause}"));
        assert_eq!(points[0], xy(1.0, 2.0));
    }
    assert_bad_argument(polygon(&[], &[], null()), "points is empty");
    assert_bad_argument(polygon(&TRIANGLE, &[2], null()), "ring_sizes add up to 2");
    assert_bad_argument(
        polygon(&TRIANGLE, &[u32::MAX, 4], null()),
        "ring_sizes add up to 4294967299",
    );
    assert!(polygon(&TRIANGLE, &[0, 1, 0, 2], null()).is_ok());
    // The count is refused before any point is read.
    let endless = create(|out| unsafe { graze_polyline_create(TRIANGLE.as_ptr(), u32::MAX, out) });
    assert_refused(endless.unwrap_err(), GRAZE_ERROR_LIMIT, "points has 4294967295 entries");
}

#[test]
fn options_of_any_release_are_read_by_their_size() {
    let with = |words: [u32; 6]| polygon(&TRIANGLE, &[], words.as_ptr());
    assert!(with([16, 0, 0, 0, 7, 7]).is_ok());
    assert!(with([24, 0, 0, 0, 0, 0]).is_ok());
    assert_bad_argument(with([24, 0, 0, 0, 0, 1]), "options sets a field");
    assert_bad_argument(with([16, 1 << 31, 0, 0, 0, 0]), "options.flags has unknown bits");
    for size in [0, 8, 15, u32::MAX] {
        assert_bad_argument(with([size, 0, 0, 0, 0, 0]), &format!("options.size is {size};"));
    }
}

#[test]
fn ids_that_name_no_geometry_are_refused() {
    let gone = polygon(&TRIANGLE, &[], null()).unwrap();
    assert_eq!(graze_geometry_destroy(gone), GRAZE_OK);
    let successor = polygon(&TRIANGLE, &[], null()).unwrap();
    let world = create(|out| unsafe { graze_world_create(null(), out) }).unwrap();
    for id in [0, 1, gone, world, u64::MAX] {
        assert_bad_shape(shape_of(id), GRAZE_ERROR_HANDLE, "geometry is ");
        assert_refused(graze_geometry_destroy(id), GRAZE_ERROR_HANDLE, "geometry is ");
    }
    assert_eq!(relate(&shape_of(successor), &disc()), Ok(GRAZE_OVERLAPPING));
    assert_eq!(graze_world_destroy(world), GRAZE_OK);
}

#[test]
fn pointers_need_no_alignment() {
    let mut storage = [0u64; 64];
    for offset in 1..8 {
        let slot =
            |start: *mut u64, index: usize| unsafe { start.cast::<u8>().add(index * 64 + offset) };
        let start = storage.as_mut_ptr();
        let [points, rings, options, id, shape, relation] = std::array::from_fn(|i| slot(start, i));
        unsafe {
            points.cast::<[graze_vec2; 3]>().write_unaligned(TRIANGLE);
            rings.cast::<u32>().write_unaligned(3);
            options.cast::<[u32; 4]>().write_unaligned([16, 0, 0, 0]);
            let status =
                graze_polygon_create(points.cast(), 3, rings.cast(), 1, options.cast(), id.cast());
            assert_eq!(status, GRAZE_OK);
            shape
                .cast::<graze_shape>()
                .write_unaligned(shape_of(id.cast::<u64>().read_unaligned()));
            let corner = Shape::point([4.0, 0.0]).into();
            assert_eq!(graze_relate(shape.cast(), &corner, relation.cast()), GRAZE_OK);
            assert_eq!(relation.cast::<u32>().read_unaligned(), GRAZE_TOUCHING);
            assert_eq!(graze_rotation(0.0, points.cast()), GRAZE_OK);
            assert_eq!(points.cast::<graze_vec2>().read_unaligned(), xy(1.0, 0.0));
        }
    }
}

#[test]
fn each_thread_keeps_its_own_latest_message() {
    assert_bad_argument(relate(null(), &disc()), "a is null");
    let other = thread::spawn(|| {
        assert_eq!(message(), "");
        assert_bad_argument(relate(&disc(), null()), "b is null");
    });
    other.join().unwrap();
    assert!(relate(&disc(), &disc()).is_ok());
    assert_eq!(message(), "a is null");
}

#[test]
fn geometry_may_be_destroyed_while_other_threads_use_it() {
    for _ in 0..40 {
        let id = polygon(&TRIANGLE, &[], null()).unwrap();
        thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| {
                    while let Ok(relation) = relate(&shape_of(id), &disc()) {
                        assert_eq!(relation, GRAZE_OVERLAPPING);
                    }
                    assert!(message().contains("destroyed"), "{}", message());
                });
            }
            let destroyers = [(); 2].map(|()| scope.spawn(|| graze_geometry_destroy(id)));
            let mut statuses = destroyers.map(|thread| thread.join().unwrap());
            statuses.sort();
            assert_eq!(statuses, [GRAZE_ERROR_HANDLE, GRAZE_OK]);
        });
    }
}

#[test]
fn every_status_of_the_header_has_its_name() {
    let name = |status| unsafe { CStr::from_ptr(graze_status_name(status)) }.to_str().unwrap();
    let mut statuses = 0;
    for line in include_str!("../../../include/graze2d.h").lines() {
        if let ["#define", constant, value] = line.split(' ').collect::<Vec<_>>()[..]
            && (constant.starts_with("GRAZE_ERROR_")
                || ["GRAZE_OK", "GRAZE_TRUNCATED"].contains(&constant))
        {
            assert_eq!(name(value.parse().unwrap()), constant);
            statuses += 1;
        }
    }
    assert!(statuses >= 8);
    assert_eq!(name(i32::MIN), "unknown status");
}

#[test]
fn shapes_mean_the_same_through_the_boundary() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let [a, b] = [(); 2].map(|()| any_shape(&mut rng, Vec2::ZERO));
        let got = relate(&CShape::new(&a).0, &CShape::new(&b).0);
        assert_eq!(got, Ok(oracle::relate(&a, &b) as u32), "\n{a:?}\n{b:?}");
    }
}
