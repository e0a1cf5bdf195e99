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

/// Where a moving shape first hits another. A miss is all zeros, except that its `fraction` is 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_hit {
    /// 0 for a miss, else GRAZE_HIT and perhaps GRAZE_HIT_STARTED_INSIDE.
    pub flags: u32,
    /// The share of the motion before the hit, from 0 to 1, both included.
    pub fraction: f32,
    /// The point of the target that is hit. With GRAZE_HIT_STARTED_INSIDE, it is a point of both shapes.
    pub point: graze_vec2,
    /// The unit normal, which points out of the target. It is zero with GRAZE_HIT_STARTED_INSIDE.
    pub normal: graze_vec2,
    /// The part of the target that is hit.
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

/// Sweeps the shape `mover` along `motion`, without turning it, and gives its first hit on `target`.
///
/// A shape with area hits where going on would make it overlap, so sliding along a surface or past a
/// corner is no hit. Adding `fraction * motion` to its position, with the product rounded to a float
/// first, never starts an overlap, and leaves the shapes flush wherever floats allow.
///
/// A shape without area (a point, a zero-width segment) hits where it first touches, so it cannot slip
/// along the seam between two solids. A touch at the start is no hit if the shapes are apart straight
/// after it.
///
/// An overlap at the start is a hit at fraction 0 with GRAZE_HIT_STARTED_INSIDE. If `motion` is zero,
/// that is the only possible hit. If a face and a corner are hit at the same fraction, the face gives
/// the normal.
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

/// Casts a ray from `origin` to `origin + motion`, and gives its first hit on `target`. This is
/// graze_cast with a point as the moving shape.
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
