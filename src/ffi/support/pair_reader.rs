//! Reads and validates the two shapes of a pair query in a few SIMD instructions.
//!
//! The full checks, which say what is wrong, take longer than the cheapest queries. So they run only
//! when this fast path cannot show that the input is valid.

use fearless_simd::{f32x4, prelude::*, u32x4};
use glam::Vec2;

use super::float_control::FloatControl;
use super::guard::{catching, guard};
use super::tables::GEOMETRIES;
use crate::error::Result;
use crate::ffi::shape::{
    GRAZE_POSE_MIRROR, GRAZE_SHAPE_BOX, GRAZE_SHAPE_CIRCLE, GRAZE_SHAPE_GEOMETRY,
    GRAZE_SHAPE_SEGMENT, graze_shape, graze_vec2, read_shape,
};
use crate::ffi::status::graze_status;
use crate::math::array::Mapped;
use crate::math::input::MAX_MAGNITUDE;
use crate::math::pose::Pose;
use crate::math::simd::dispatch::in_baseline;
use crate::shape::{Core, Geometry, Placed, Shape};

/// The rest of an export, once its shapes are placed.
pub(in crate::ffi) trait PairQuery: Copy {
    /// What errors call the two shapes.
    const NAMES: [&'static str; 2];

    unsafe fn run(self, a: &Placed<'_>, b: &Placed<'_>) -> Result<graze_status>;
}

/// For a kind that is not known until the call.
const ANY: u32 = 0;

/// The kinds of two shapes, by which a call picks its fast path. They are zeros, for the slow path, if a
/// pointer is null or the floating-point environment is not the default.
#[inline(always)]
pub(in crate::ffi) unsafe fn kinds(a: *const graze_shape, b: *const graze_shape) -> [u32; 2] {
    if a.is_null() || b.is_null() || !FloatControl::read().is_default() {
        return [ANY; 2];
    }
    [a.cast::<u32>().read_unaligned(), b.cast::<u32>().read_unaligned()]
}

/// Checks and places two shapes, and runs `query` on them.
#[inline(always)]
pub(in crate::ffi) unsafe fn ask<Q: PairQuery>(
    a: *const graze_shape,
    b: *const graze_shape,
    query: Q,
) -> graze_status {
    ask_by_kinds(kinds(a, b), a, b, query)
}

/// [`ask`], given what [`kinds`] has said.
#[inline(always)]
pub(in crate::ffi) unsafe fn ask_by_kinds<Q: PairQuery>(
    kinds: [u32; 2],
    a: *const graze_shape,
    b: *const graze_shape,
    query: Q,
) -> graze_status {
    match kinds {
        [ANY, _] => ask_with_full_checks(a, b, query),
        [GRAZE_SHAPE_GEOMETRY, GRAZE_SHAPE_GEOMETRY] => {
            ask_as::<Q, GRAZE_SHAPE_GEOMETRY>(a, b, query)
        }
        [GRAZE_SHAPE_BOX, GRAZE_SHAPE_BOX] => ask_as::<Q, GRAZE_SHAPE_BOX>(a, b, query),
        _ => ask_as::<Q, ANY>(a, b, query),
    }
}

/// The fast path. Knowing that both shapes are of one `KIND` removes most of the bookkeeping.
#[inline(never)]
unsafe extern "C" fn ask_as<Q: PairQuery, const KIND: u32>(
    a: *const graze_shape,
    b: *const graze_shape,
    query: Q,
) -> graze_status {
    catching(
        #[inline(always)]
        || {
            let Some([first, second]) = read_if_valid::<KIND>(a, b) else {
                return check_fully(a, b, query);
            };
            let is_geometry = [first, second].mapped(|shape| shape.kind == GRAZE_SHAPE_GEOMETRY);
            let held = if is_geometry == [false; 2] {
                None
            } else {
                let ours = if is_geometry[0] { first.geometry } else { second.geometry };
                let theirs = if is_geometry[1] { second.geometry } else { ours };
                let Some(held) = GEOMETRIES.read_two([ours, theirs]) else {
                    return check_fully(a, b, query);
                };
                Some(held)
            };
            let geometry = |which| held.as_ref().map(|held| held.get(which));
            let (a, b) = Placed::two(
                &first.to_shape_unchecked(geometry(0)),
                &second.to_shape_unchecked(geometry(1)),
            );
            query.run(&a, &b)
        },
    )
}

/// The slow path, whose errors name the field that is wrong. It also serves scaled shapes.
#[cold]
#[inline(never)]
unsafe extern "C" fn ask_with_full_checks<Q: PairQuery>(
    a: *const graze_shape,
    b: *const graze_shape,
    query: Q,
) -> graze_status {
    guard(|| check_fully(a, b, query))
}

#[cold]
#[inline(never)]
unsafe fn check_fully<Q: PairQuery>(
    a: *const graze_shape,
    b: *const graze_shape,
    query: Q,
) -> Result<graze_status> {
    let (mut holds, [first, second]) = ((None, None), Q::NAMES);
    let (a, b) = (read_shape(first, a, &mut holds.0)?, read_shape(second, b, &mut holds.1)?);
    let (a, b) = Placed::pair(Q::NAMES, &a, &b)?;
    query.run(&a, &b)
}

/// Reads two shapes if their bits show that they are valid. The ids of their geometry are not checked.
/// Neither pointer may be null, and both shapes must be of that `KIND` unless it is [`ANY`].
#[inline(always)]
pub(in crate::ffi) unsafe fn read_if_valid<const KIND: u32>(
    a: *const graze_shape,
    b: *const graze_shape,
) -> Option<[graze_shape; 2]> {
    const LIMIT: u32 = MAX_MAGNITUDE.to_bits();
    const MAGNITUDE: u32 = i32::MAX as u32;
    let known =
        |shape: graze_shape| if KIND == ANY { shape } else { graze_shape { kind: KIND, ..shape } };
    let (a, b) = (known(a.read_unaligned()), known(b.read_unaligned()));
    let is_sound = |shape: &graze_shape| {
        (GRAZE_SHAPE_CIRCLE..=GRAZE_SHAPE_GEOMETRY).contains(&shape.kind)
            && shape.radius.to_bits() <= LIMIT
            && shape.pose.flags <= GRAZE_POSE_MIRROR
            && (shape.geometry == 0 || shape.kind == GRAZE_SHAPE_GEOMETRY)
    };
    let in_range = in_baseline!(simd => {
        // Magnitudes are ordered as their bits are, so adding the room above a limit carries into the
        // sign bit of any number beyond it. `are_valid` in world/state/bulk_poses.rs tests the same range
        // with an unsigned maximum, which SSE2 lacks, and this code runs without a choice of SIMD level.
        let carries = |ours: graze_vec2, theirs: graze_vec2, used: [bool; 2]| {
            let [first, second] = used.mapped(|used| MAGNITUDE - if used { LIMIT } else { 0 });
            let numbers = f32x4::simd_from(simd, [ours.x, ours.y, theirs.x, theirs.y]);
            (numbers.to_bits() & MAGNITUDE) + u32x4::simd_from(simd, [first, first, second, second])
        };
        let kinds = [a.kind, b.kind];
        let angles = graze_vec2 { x: a.pose.angle, y: b.pose.angle };
        let all = carries(a.a, b.a, kinds.mapped(|kind| kind != GRAZE_SHAPE_GEOMETRY))
            | carries(a.b, b.b, kinds.mapped(|kind| matches!(kind, GRAZE_SHAPE_SEGMENT | GRAZE_SHAPE_BOX)))
            | carries(a.pose.position, b.pose.position, [true; 2])
            | carries(angles, graze_vec2::default(), [true; 2]);
        !f32x4::from_bits(all).is_sign_negative().any_true()
    });
    (in_range && is_sound(&a) && is_sound(&b)).then_some([a, b])
}

impl graze_shape {
    /// A shape from [`read_if_valid`], with its geometry if it is of that kind.
    #[inline(always)]
    pub(in crate::ffi) fn to_shape_unchecked(self, geometry: Option<&Geometry>) -> Shape<'_> {
        let (a, b) = (Vec2::from(self.a), Vec2::from(self.b));
        let core = match (self.kind, geometry) {
            (GRAZE_SHAPE_GEOMETRY, Some(geometry)) => Core::Geometry(geometry),
            (GRAZE_SHAPE_BOX, _) => Core::Box(a, b),
            (GRAZE_SHAPE_SEGMENT, _) => Core::Segment(a, b),
            _ => Core::Point(a),
        };
        let (position, mirror) = (self.pose.position.into(), self.pose.flags != 0);
        Shape { core, radius: self.radius, pose: Pose { position, angle: self.pose.angle, mirror } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ffi::geometry::register;

    #[test]
    fn the_fast_path_accepts_what_the_full_checks_accept() {
        let geometry = register(Geometry::polygon(&[Vec2::ONE]).unwrap());
        let odd = [1.0, -1.0, 1e-45, 1e15, -1e15, 1e15f32.next_up(), f32::INFINITY, -f32::NAN];
        let words = odd.map(f32::to_bits).into_iter().chain([0, 2, 6, u32::MAX]);
        let sound = [1, 2, 3, 4].map(|kind| graze_shape {
            kind,
            geometry: if kind == GRAZE_SHAPE_GEOMETRY { geometry.clone().unwrap() } else { 0 },
            ..graze_shape::default()
        });
        for (word, place) in words.flat_map(|word| (0..12).map(move |place| (word, place))) {
            for (mut shape, other) in sound.into_iter().flat_map(|a| sound.map(|b| (a, b))) {
                unsafe { (&raw mut shape).cast::<u32>().add(place).write(word) };
                let careful = shape.to_shape("a", &mut None).and_then(|shape| shape.check("a"));
                let valid =
                    careful.err().is_none_or(|error| error.kind() == crate::ErrorKind::Handle);
                for [a, b] in [[&shape, &other], [&other, &shape]] {
                    assert_eq!(unsafe { read_if_valid::<ANY>(a, b) }.is_some(), valid, "{shape:?}");
                }
            }
        }
    }
}
