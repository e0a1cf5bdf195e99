//! How far apart and how deep.

use super::memory::Out;
use super::shape::{graze_shape, graze_vec2, read_shape};
use super::status::{graze_status, guard};
use crate::Gap;

/// The shortest way from one shape to another.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_gap {
    /// 0 exactly when the shapes are not GRAZE_APART. The largest float if either has no points.
    pub distance: f32,
    /// The nearest point of the first shape. If they are not apart, a point of both.
    pub point_a: graze_vec2,
    /// The nearest point of the second shape. If they are not apart, the same as `point_a`.
    pub point_b: graze_vec2,
}

impl From<Gap> for graze_gap {
    fn from(gap: Gap) -> Self {
        Self { distance: gap.distance, point_a: gap.point_a.into(), point_b: gap.point_b.into() }
    }
}

/// Gives the distance between two shapes of any kinds, with the nearest point of each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_distance(
    a: *const graze_shape,
    b: *const graze_shape,
    out: *mut graze_gap,
) -> graze_status {
    guard(|| {
        let mut holds = (None, None);
        let (a, b) = (read_shape("a", a, &mut holds.0)?, read_shape("b", b, &mut holds.1)?);
        Out::new("out", out)?.set(crate::distance(&a, &b)?)
    })
}

/// Gives 1 if two shapes are no farther apart than `distance`, which is not negative, and 0 otherwise.
/// The answer is exact, and cheaper than graze_distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_within_distance(
    a: *const graze_shape,
    b: *const graze_shape,
    distance: f32,
    within: *mut u32,
) -> graze_status {
    guard(|| {
        let mut holds = (None, None);
        let (a, b) = (read_shape("a", a, &mut holds.0)?, read_shape("b", b, &mut holds.1)?);
        Out::new("within", within)?.set(crate::within_distance(&a, &b, distance)?)
    })
}
