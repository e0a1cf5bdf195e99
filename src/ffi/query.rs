//! The relation of two shapes.

use super::shape::{GRAZE_SHAPE_BOX, GRAZE_SHAPE_CIRCLE, graze_shape};
use super::status::{GRAZE_OK, graze_status};
use super::support::guard::catching;
use super::support::memory::Out;
use super::support::pair_reader::{PairQuery, ask_by_kinds, kinds, read_if_valid};
use crate::error::Result;
use crate::query::{relate_placed, relate_primitives_filtered};
use crate::shape::Placed;

/// A relation: the shapes share no point.
pub const GRAZE_APART: u32 = 0;
/// A relation: the shapes share a point, but do not overlap.
pub const GRAZE_TOUCHING: u32 = 1;
/// A relation: the shapes do more than touch. A point of one is strictly inside the other's area, or
/// their interiors meet, or two zero-width edges cross at a point that is an end of neither. If either
/// has a radius, they overlap when the unrounded shapes are nearer than the sum of the radii.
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
    match kinds(a, b) {
        [GRAZE_SHAPE_CIRCLE, GRAZE_SHAPE_CIRCLE] => {
            relate_two::<GRAZE_SHAPE_CIRCLE>(a, b, relation)
        }
        [GRAZE_SHAPE_BOX, GRAZE_SHAPE_BOX] => relate_two::<GRAZE_SHAPE_BOX>(a, b, relation),
        kinds => ask_by_kinds(kinds, a, b, Relate(relation)),
    }
}

/// Two circles or two boxes take less time than placing them would.
#[inline(never)]
unsafe extern "C" fn relate_two<const KIND: u32>(
    a: *const graze_shape,
    b: *const graze_shape,
    relation: *mut u32,
) -> graze_status {
    let mut is_unsure = false;
    let status = catching(|| {
        if !relation.is_null()
            && let Some([a, b]) = read_if_valid::<KIND>(a, b)
            && let Some(found) =
                relate_primitives_filtered(&a.to_shape_unchecked(None), &b.to_shape_unchecked(None))
        {
            return Out::new("relation", relation)?.set(found as u32);
        }
        is_unsure = true;
        Ok(GRAZE_OK)
    });
    // Outside the guard this is a tail call, and the fast path needs no stack frame.
    if is_unsure { ask_by_kinds([KIND; 2], a, b, Relate(relation)) } else { status }
}

#[derive(Clone, Copy)]
struct Relate(*mut u32);

impl PairQuery for Relate {
    const NAMES: [&'static str; 2] = ["a", "b"];

    #[inline(always)]
    unsafe fn run(self, a: &Placed<'_>, b: &Placed<'_>) -> Result<graze_status> {
        Out::new("relation", self.0)?.set(relate_placed(a, b) as u32)
    }
}
