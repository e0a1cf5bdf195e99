//! Conveniences for calling the C API.

use std::ffi::CStr;
use std::ptr::null;

use graze2d::Vec2;
use graze2d::ffi::*;

use super::specimen::{Form, Specimen, flatten};

/// A specimen made through the C API. Dropping it destroys its geometry.
pub struct CShape(pub graze_shape);

impl CShape {
    #[allow(unsafe_code)]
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
#[allow(unsafe_code)]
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
