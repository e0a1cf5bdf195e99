//! Distance, signed distance and push-out (penetration depth).

use super::shape::{graze_shape, graze_vec2, read_shape};
use super::status::{GRAZE_NOT_SHORTEST, graze_status};
use super::support::guard::guard;
use super::support::memory::{Out, read};
use crate::query::{Gap, SurfacePoint};

/// The shortest way from one shape to another.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_gap {
    /// The distance, which is 0 exactly when the shapes touch or overlap. It is the largest float if
    /// either shape has no points.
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

/// The point of a shape's surface that is nearest to a given point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_surface_point {
    /// The signed distance. It is negative exactly when the given point is strictly inside, and 0
    /// exactly when it is on the surface. It is the largest float if the shape has no points.
    pub distance: f32,
    /// The nearest point of the surface.
    pub point: graze_vec2,
    /// The unit normal, which points out of the shape. `distance` grows in this direction.
    pub normal: graze_vec2,
    /// The part of the shape that holds `point`.
    pub part: u32,
}

impl From<SurfacePoint> for graze_surface_point {
    fn from(SurfacePoint { distance, point, normal, part }: SurfacePoint) -> Self {
        Self { distance, point: point.into(), normal: normal.into(), part }
    }
}

/// Gives how far `point` is outside `shape`, or, as a negative number, how deep it is inside, with the
/// nearest point of the surface. An edge with solid on both sides is no surface. For a point inside a
/// rounded shape that is not convex, this takes as long as graze_push_out, and may allocate as that
/// does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_signed_distance(
    point: *const graze_vec2,
    shape: *const graze_shape,
    out: *mut graze_surface_point,
) -> graze_status {
    guard(|| {
        let mut hold = None;
        let shape = read_shape("shape", shape, &mut hold)?;
        Out::new("out", out)?.set(crate::signed_distance(read("point", point)?, &shape)?)
    })
}

/// Gives the shortest move of `a` that ends its overlap with the whole of `b`. This is the minimum
/// translation vector, and its length is the penetration depth. For a box wedged in a U it points out
/// of the U. Adding it to `a->pose.position` in float arithmetic ends the overlap, and leaves the
/// shapes flush wherever floats allow. It is zero exactly when the shapes are not GRAZE_OVERLAPPING.
///
/// If either shape is not convex, this allocates, and may pass over a slot that is wider than the shape
/// by only a few float spacings. The first call near a part of a geometry cuts that part into convex
/// pieces, which the geometry keeps. The search stops after a few milliseconds' work, which only very
/// intricate shapes, such as a mask of noise, use up. It then gives a longer move that still ends the
/// overlap, with the status GRAZE_NOT_SHORTEST.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_push_out(
    a: *const graze_shape,
    b: *const graze_shape,
    move_a: *mut graze_vec2,
) -> graze_status {
    guard(|| {
        let mut holds = (None, None);
        let (a, b) = (read_shape("a", a, &mut holds.0)?, read_shape("b", b, &mut holds.1)?);
        let (out, push) = (Out::new("move_a", move_a)?, crate::push_out(&a, &b)?);
        out.set(push.offset).map(|ok| if push.shortest { ok } else { GRAZE_NOT_SHORTEST })
    })
}
