//! Where two outlines meet, and whether one shape lies within another.

use super::shape::{graze_shape, graze_vec2, read_shape};
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{ListOut, Out};
use crate::query::OutlineCrossing;

/// A point where the outlines of two shapes meet.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_outline_crossing {
    /// Where it is.
    pub point: graze_vec2,
    /// The part of the first shape that holds the point.
    pub part_a: u32,
    /// The part of the second shape that holds the point.
    pub part_b: u32,
}

impl From<OutlineCrossing> for graze_outline_crossing {
    fn from(OutlineCrossing { point, part_a, part_b }: OutlineCrossing) -> Self {
        Self { point: point.into(), part_a, part_b }
    }
}

/// Lists every point where the outlines of two shapes of any kinds cross or touch. Each is listed once,
/// in an order that depends only on the shapes. Where they run together it gives the ends of that
/// stretch and the corners within it, and for two equal circles one point.
///
/// Which points there are is exact unless both shapes are rounded. Then points within a millionth of
/// the edges' size count as one, a narrower slit counts as closed, and a point hidden by less than that
/// may be listed. Detail smaller than a millionth of the radius may be left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_outline_crossings(
    a: *const graze_shape,
    b: *const graze_shape,
    crossings: *mut graze_outline_crossing,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let mut holds = (None, None);
        let (a, b) = (read_shape("a", a, &mut holds.0)?, read_shape("b", b, &mut holds.1)?);
        let mut list = ListOut::new("crossings", crossings, capacity, total)?;
        crate::outline_crossings(&a, &b, |crossing| list.push(crossing))?;
        list.finish()
    })
}

/// Gives 1 if every point of `inner` belongs to `outer`, and 0 otherwise. The outline belongs to a
/// shape, so a shape contains itself. If `inner` covers a hole of `outer`, the answer is 0.
///
/// The answer is exact if `outer` is unrounded or convex, or if `inner` has neither area nor radius.
/// Otherwise 0 is certain, and 1 means that `inner` sticks out by less than a millionth of its size
/// plus that of the edges near it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_contains(
    outer: *const graze_shape,
    inner: *const graze_shape,
    contains: *mut u32,
) -> graze_status {
    guard(|| {
        let mut holds = (None, None);
        let outer = read_shape("outer", outer, &mut holds.0)?;
        let inner = read_shape("inner", inner, &mut holds.1)?;
        Out::new("contains", contains)?.set(crate::contains(&outer, &inner)?)
    })
}
