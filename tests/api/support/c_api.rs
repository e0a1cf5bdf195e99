//! Conveniences for calling the C API.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use graze2d::Vec2;
use graze2d::ffi::*;

use super::specimen::{Form, Specimen, flatten};

/// A specimen made through the C API. Dropping it destroys its geometry.
pub struct CShape(pub graze_shape);

impl CShape {
    pub fn new(specimen: &Specimen) -> Self {
        let mut shape = graze_shape::from(specimen.shape());
        let convert = |points: &[Vec2]| points.iter().map(|&point| point.into()).collect();
        let (points, sizes): (Vec<graze_vec2>, _) = match specimen.form() {
            Form::Polyline(points) => (convert(points), None),
            Form::Polygon(rings) => (convert(&rings.concat()), Some(flatten(rings).1)),
            _ => return Self(shape),
        };
        let (first, count, out) = (points.as_ptr(), points.len() as u32, &mut shape.geometry);
        // SAFETY: every pointer comes from a live vector or reference, with its true length.
        let status = unsafe {
            match &sizes {
                Some(sizes) => graze_polygon_create(
                    first,
                    count,
                    sizes.as_ptr(),
                    sizes.len() as u32,
                    null(),
                    out,
                ),
                None => graze_polyline_create(first, count, out),
            }
        };
        assert_eq!(status, GRAZE_OK, "{}", message());
        Self(shape)
    }
}

impl Drop for CShape {
    fn drop(&mut self) {
        if self.0.geometry != 0 {
            assert_eq!(graze_geometry_destroy(self.0.geometry), GRAZE_OK);
        }
    }
}

/// This thread's latest error message.
pub fn message() -> String {
    // SAFETY: the message is never null, and is copied before another call can change it.
    unsafe { CStr::from_ptr(graze_error_message()) }.to_str().unwrap().to_owned()
}

/// Asserts that a call failed with `want`, and with a message that begins with `start`.
#[track_caller]
pub fn assert_refused(status: graze_status, want: graze_status, start: &str) {
    assert_eq!(status, want, "expected `{start}`; the latest message is `{}`", message());
    assert!(message().starts_with(start), "expected `{start}`, got `{}`", message());
}

#[track_caller]
pub fn ok(status: graze_status) {
    assert_eq!(status, GRAZE_OK, "{}", message());
}

/// What a call writes to its one output.
#[track_caller]
pub fn output<T: Default>(call: impl FnOnce(*mut T) -> graze_status) -> T {
    let mut value = T::default();
    ok(call(&mut value));
    value
}

/// The whole list of a call that takes a buffer, its capacity and a total.
#[track_caller]
pub fn list<T: Default + Clone>(call: impl Fn(*mut T, u32, *mut u32) -> graze_status) -> Vec<T> {
    let total = output(|total| call(null_mut(), 0, total));
    let mut items = vec![T::default(); total as usize];
    assert_eq!(output(|out| call(items.as_mut_ptr(), total, out)), total);
    items
}

pub fn new_world(flags: u32, tag: u32) -> graze_world {
    new_world_with(graze_world_options { flags, tag, ..Default::default() })
}

/// Fills in the size of the options.
pub fn new_world_with(options: graze_world_options) -> graze_world {
    let size = size_of::<graze_world_options>() as u32;
    let options = graze_world_options { size, ..options };
    output(|out| unsafe { graze_world_create(&options, out) })
}

pub fn new_polygon(points: &[[f32; 2]]) -> graze_geometry {
    let (points, count) = (points.as_ptr().cast(), points.len() as u32);
    output(|out| unsafe { graze_polygon_create(points, count, null(), 0, null(), out) })
}

pub fn body_options(user: u64) -> graze_body_options {
    graze_body_options { size: size_of::<graze_body_options>() as u32, user, ..Default::default() }
}

pub fn pairs(world: graze_world) -> Vec<graze_pair> {
    list(|pairs, room, total| unsafe { graze_world_pairs(world, pairs, room, total) })
}
