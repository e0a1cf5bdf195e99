//! Casts of one shape against another.

use super::ids::graze_body;
use super::shape::{graze_shape, graze_vec2, read_shape};
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{Out, read};
use super::support::pair_reader::{PairQuery, ask};
use crate::error::Result;
use crate::math::input::check_point;
use crate::query::{Hit, cast_placed};
use crate::shape::Placed;

/// A hit flag: something was hit.
pub const GRAZE_HIT: u32 = 1;
/// A hit flag, set with GRAZE_HIT: the shapes overlapped before the move.
pub const GRAZE_HIT_STARTED_INSIDE: u32 = 2;

/// Where a moving shape first hits another. A miss is all zeros, but for a `fraction` of 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_hit {
    /// 0 for a miss, else GRAZE_HIT and perhaps GRAZE_HIT_STARTED_INSIDE.
    pub flags: u32,
    /// The share of the motion before the hit, from 0 to 1, both included.
    pub fraction: f32,
    /// The point of the target that is hit. After a start inside, a point of both shapes.
    pub point: graze_vec2,
    /// Of length 1, out of the target. Zero after a start inside.
    pub normal: graze_vec2,
    /// The target's edge, child or tile, as you numbered it. A box's sides are 0 (least y),
    /// 1 (greatest x), 2 (greatest y) and 3 (least x), in local coordinates.
    pub part: u32,
    /// Always 0.
    pub reserved: u32,
    /// The body that is hit; 0 outside a world.
    pub body: graze_body,
    /// That body's user value; 0 outside a world.
    pub user: u64,
}

impl From<Option<Hit>> for graze_hit {
    #[inline]
    fn from(hit: Option<Hit>) -> Self {
        let Some(Hit { fraction, point, normal, part, started_inside }) = hit else {
            return Self { fraction: 1.0, ..Self::default() };
        };
        let flags = if started_inside { GRAZE_HIT | GRAZE_HIT_STARTED_INSIDE } else { GRAZE_HIT };
        Self {
            flags,
            fraction,
            point: point.into(),
            normal: normal.into(),
            part,
            ..Self::default()
        }
    }
}

/// Moves `mover` by `motion`, without turning it, and gives its first hit on `target`.
///
/// A mover with area hits where going on would overlap: sliding along a surface or past a corner is no
/// hit. Adding `fraction * motion` to its position, with the product rounded to a float first, never
/// starts an overlap, and lands it flush where floats can.
///
/// A mover without area (a point, a zero-width segment) hits where it first touches, so it cannot leak
/// along a seam. A touch at the start is no hit if the shapes are apart straight after it.
///
/// An overlap at the start is a hit at 0 with GRAZE_HIT_STARTED_INSIDE; a zero motion hits only so. At
/// equal fractions a face beats a corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_cast(
    mover: *const graze_shape,
    motion: *const graze_vec2,
    target: *const graze_shape,
    out: *mut graze_hit,
) -> graze_status {
    ask(mover, target, &Cast { motion, out })
}

struct Cast {
    motion: *const graze_vec2,
    out: *mut graze_hit,
}

impl PairQuery for &Cast {
    const NAMES: [&'static str; 2] = ["mover", "target"];

    #[inline(always)]
    unsafe fn run(self, mover: &Placed<'_>, target: &Placed<'_>) -> Result<graze_status> {
        let motion = read("motion", self.motion)?.into();
        check_point("motion", motion)?;
        Out::new("out", self.out)?.set(cast_placed(mover, motion, target))
    }
}

/// Casts a ray from `origin` to `origin + motion`: graze_cast with a point as the mover.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_cast_ray(
    origin: *const graze_vec2,
    motion: *const graze_vec2,
    target: *const graze_shape,
    out: *mut graze_hit,
) -> graze_status {
    guard(|| {
        let mut hold = None;
        let target = read_shape("target", target, &mut hold)?;
        Out::new("out", out)?.set(crate::cast_ray(
            read("origin", origin)?,
            read("motion", motion)?,
            &target,
        )?)
    })
}
