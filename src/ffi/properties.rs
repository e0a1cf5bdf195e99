//! Bounding volumes, hulls and other properties of one shape or of a set of points.

use glam::Vec2;

use super::shape::{graze_shape, graze_vec2, read_shape};
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{ListOut, Out, read_list};
use crate::error::{Result, error};
use crate::query::{convex_hull, enclose_points};
use crate::shape::Shape;
use crate::shape::Volume;

/// A bounding volume: the smallest box along the axes (AABB).
pub const GRAZE_VOLUME_BOX: u32 = 0;
/// A bounding volume: the smallest circle.
pub const GRAZE_VOLUME_CIRCLE: u32 = 1;
/// A bounding volume: the box of least area, at any angle (OBB).
pub const GRAZE_VOLUME_ORIENTED_BOX: u32 = 2;

pub(super) fn to_volume(name: &str, volume: u32) -> Result<Volume> {
    match volume {
        GRAZE_VOLUME_BOX => Ok(Volume::Box),
        GRAZE_VOLUME_CIRCLE => Ok(Volume::Circle),
        GRAZE_VOLUME_ORIENTED_BOX => Ok(Volume::OrientedBox),
        _ => Err(error!(Argument, "{name} is {volume}, which is no GRAZE_VOLUME_ constant")),
    }
}

/// Runs an export that gives one value for one shape.
unsafe fn property<T, V: Into<T>>(
    shape: *const graze_shape,
    (name, out): (&str, *mut T),
    value: impl FnOnce(Shape<'_>) -> Result<V>,
) -> graze_status {
    guard(|| Out::new(name, out)?.set(value(read_shape("shape", shape, &mut None)?)?))
}

fn write_corners(mut list: ListOut<graze_vec2>, corners: Vec<Vec2>) -> Result<graze_status> {
    corners.into_iter().for_each(|corner| list.push(corner));
    list.finish()
}

/// Gives a bounding volume that is sure to hold the shape as it stands, radius included, and is at most
/// a few float spacings larger than the best. `volume` is a GRAZE_VOLUME_ constant.
///
/// A box or a circle comes with a zero pose, so its `a` and `b` are world coordinates, and a box's `a`
/// is its least corner. An oriented box is a GRAZE_SHAPE_BOX whose pose stands at its centre, turned by
/// at most an eighth of a turn. Only an oriented box allocates. For a compound whose children differ in
/// radius, its angle is the best to within 1e-4 of a radius.
///
/// A shape with no points gives the point at its position. If a shape reaches beyond 1e15, its volume
/// may do so too, and is then refused as an input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_enclose(
    shape: *const graze_shape,
    volume: u32,
    out: *mut graze_shape,
) -> graze_status {
    property(shape, ("out", out), |shape| shape.enclose(to_volume("volume", volume)?))
}

/// Like graze_shape_enclose, for 1 to 16,777,216 points that stand `stride` bytes apart; 0 means
/// packed. This allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_points_enclose(
    points: *const graze_vec2,
    stride: u32,
    count: u32,
    volume: u32,
    out: *mut graze_shape,
) -> graze_status {
    guard(|| {
        let (volume, out) = (to_volume("volume", volume)?, Out::new("out", out)?);
        out.set(enclose_points(&read_list("points", points, stride, count)?, volume)?)
    })
}

/// Lists the corners of the exact convex hull of 1 to 16,777,216 points that stand `stride` bytes
/// apart; 0 means packed. This allocates.
///
/// The corners start at the least x (among those, at the least y), and wind from +x toward +y. No three
/// are on one line: points on one line give its two ends, and points that all coincide give one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_points_hull(
    points: *const graze_vec2,
    stride: u32,
    count: u32,
    corners: *mut graze_vec2,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let list = ListOut::new("corners", corners, capacity, total)?;
        write_corners(list, convex_hull(&read_list("points", points, stride, count)?)?)
    })
}

/// Lists the corners of a shape's convex hull, in the order of graze_points_hull, before its scale,
/// pose and radius. The corners are local coordinates, so they are exact. A polygon of them, with the
/// same scale, pose and radius, is the hull of the shape. A shape with no points has no corners.
///
/// The radii of a compound's children are left out too, here and in graze_shape_is_convex and
/// graze_shape_is_simple.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_hull(
    shape: *const graze_shape,
    corners: *mut graze_vec2,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let list = ListOut::new("corners", corners, capacity, total)?;
        write_corners(list, read_shape("shape", shape, &mut None)?.convex_hull()?)
    })
}

/// Gives the area that a shape covers, with what its radius adds. A place that is covered twice counts
/// once. The area is never negative, and the pose does not change it.
///
/// For any geometry other than one convex ring, this may allocate, and what a radius adds is integrated
/// numerically. That is right to about a part in 10,000, and takes up to a second for 10,000 long
/// edges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_area(
    shape: *const graze_shape,
    area: *mut f32,
) -> graze_status {
    property(shape, ("area", area), |shape| shape.area())
}

/// Gives the centre of the area that graze_shape_area measures, in world coordinates. A shape without
/// area gives the centre of its edges, weighted by their length. If it has no length either, it gives
/// the mean of its points, and if it has no points, its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_centroid(
    shape: *const graze_shape,
    centroid: *mut graze_vec2,
) -> graze_status {
    property(shape, ("centroid", centroid), |shape| shape.centroid())
}

/// Gives the moment of inertia of the area that graze_shape_area measures, about its centroid and at a
/// density of 1. That is the integral of the squared distance, so multiply it by mass / area for a
/// body. It is 0 without area, and the pose does not change it. A value too large for a float is
/// clamped to the largest one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_inertia(
    shape: *const graze_shape,
    inertia: *mut f32,
) -> graze_status {
    property(shape, ("inertia", inertia), |shape| shape.inertia())
}

/// Gives 1 if the shape without its radius is exactly its own convex hull, and 0 if not. Only the
/// region that it covers counts, not how it was given. So repeated and collinear points do no harm, and
/// a closed polyline, being hollow, is not convex. This may allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_is_convex(
    shape: *const graze_shape,
    convex: *mut u32,
) -> graze_status {
    property(shape, ("convex", convex), |shape| shape.is_convex())
}

/// Gives 1 if the outline of the shape without its radius is one ring or one chain that never crosses or
/// touches itself, and 0 if not. So a hole, an island or a spike makes a polygon not simple; repeated
/// and collinear points do not, nor do stretches that cancel. The answer is exact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_is_simple(
    shape: *const graze_shape,
    simple: *mut u32,
) -> graze_status {
    property(shape, ("simple", simple), |shape| shape.is_simple())
}
