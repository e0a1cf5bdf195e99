//! The relation of two shapes.

use super::memory::Out;
use super::shape::{GRAZE_SHAPE_BOX, GRAZE_SHAPE_CIRCLE, graze_shape, read_shape};
use super::status::{graze_status, guard};
use crate::query::relate_quickly;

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
    let kind_of = |shape: *const graze_shape| shape.cast::<u32>().read_unaligned();
    if a.is_null() || b.is_null() || relation.is_null() {
        return relate_any(a, b, relation);
    }
    match (kind_of(a), kind_of(b)) {
        (GRAZE_SHAPE_CIRCLE, GRAZE_SHAPE_CIRCLE) => {
            relate_two::<GRAZE_SHAPE_CIRCLE>(a, b, relation)
        }
        (GRAZE_SHAPE_BOX, GRAZE_SHAPE_BOX) => relate_two::<GRAZE_SHAPE_BOX>(a, b, relation),
        _ => relate_any(a, b, relation),
    }
}

/// Two circles or two boxes take less time than the general entry's bookkeeping.
#[inline(never)]
unsafe extern "C" fn relate_two<const KIND: u32>(
    a: *const graze_shape,
    b: *const graze_shape,
    relation: *mut u32,
) -> graze_status {
    guard(|| {
        let shapes = a
            .read_unaligned()
            .as_plainly_valid(KIND)
            .zip(b.read_unaligned().as_plainly_valid(KIND));
        match shapes.and_then(
            #[inline(always)]
            |(a, b)| relate_quickly(&a, &b),
        ) {
            Some(found) => Out::new("relation", relation)?.set(found as u32),
            None => Ok(relate_any(a, b, relation)),
        }
    })
}

#[inline(never)]
unsafe extern "C" fn relate_any(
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
