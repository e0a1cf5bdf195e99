//! The relation of two shapes.

use super::memory::Out;
use super::shape::{graze_shape, read_shape};
use super::status::{graze_status, guard};

/// A relation: the shapes share no point.
pub const GRAZE_APART: u32 = 0;
/// A relation: the shapes share a point, but do not overlap.
pub const GRAZE_TOUCHING: u32 = 1;
/// A relation: a point of one shape is strictly inside the other's area, their interiors meet, or two
/// zero-width edges cross at a point interior to both. With any radius: the unrounded shapes are
/// nearer than the sum of the radii.
pub const GRAZE_OVERLAPPING: u32 = 2;

/// Says whether two shapes of any kinds are GRAZE_APART, GRAZE_TOUCHING or GRAZE_OVERLAPPING. The
/// answer is exact: no rounding and no argument order ever changes it. A shape wholly inside the other
/// overlaps it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_relate(
    a: *const graze_shape,
    b: *const graze_shape,
    relation: *mut u32,
) -> graze_status {
    guard(|| {
        let mut holds = (None, None);
        let (a, b) = (read_shape("a", a, &mut holds.0)?, read_shape("b", b, &mut holds.1)?);
        Out::new("relation", relation)?.set(crate::relate(&a, &b)? as u32)
    })
}
