//! The time of impact of two shapes that both move and turn.

use super::cast::graze_hit;
use super::shape::{graze_shape, graze_vec2, read_shape};
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{Out, read};
use crate::query::Motion;

/// A change of pose, made at a steady rate. After a `fraction` of it, a shape has the position
/// `position + fraction * translation` and the angle `angle + fraction * turn`, in float arithmetic
/// with each product rounded first. All zeros is standing still.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_motion {
    /// What is added to the position.
    pub translation: graze_vec2,
    /// What is added to the angle, in radians. It may be more than a whole turn.
    pub turn: f32,
}

impl From<graze_motion> for Motion {
    #[inline]
    fn from(motion: graze_motion) -> Self {
        Self::new(motion.translation, motion.turn)
    }
}

/// Gives the first hit of `a` on `b` while both move and turn, each about its own position. The hit's
/// point, normal and part are those of `b` at that time. If nothing turns, this is graze_cast.
///
/// However fast the shapes are, no hit is missed except a graze too shallow to measure. The search
/// takes at most 4096 steps, and fewer while hundreds of edges touch. If it runs out of steps, it
/// reports a hit that is too early rather than none. Shapes that start touching and then separate or
/// slide do not hit.
///
/// An overlap at the start is a hit at 0 with GRAZE_HIT_STARTED_INSIDE. Otherwise the shapes do not
/// overlap at the hit's fraction (1 for a miss), posed as graze_motion describes. This allocates
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_time_of_impact(
    a: *const graze_shape,
    motion_a: *const graze_motion,
    b: *const graze_shape,
    motion_b: *const graze_motion,
    out: *mut graze_hit,
) -> graze_status {
    guard(|| {
        let mut holds = (None, None);
        let (a, b) = (read_shape("a", a, &mut holds.0)?, read_shape("b", b, &mut holds.1)?);
        let (motion_a, motion_b) = (read("motion_a", motion_a)?, read("motion_b", motion_b)?);
        Out::new("out", out)?.set(crate::time_of_impact(&a, motion_a.into(), &b, motion_b.into())?)
    })
}
