//! Carving, adding and cutting shapes, and reading their outlines back.

use super::geometry::register;
use super::ids::graze_geometry;
use super::shape::{graze_shape, graze_vec2, read_shape};
use super::sprite::RingsOut;
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{ListOut, Out};
use super::support::tables::GEOMETRIES;
use crate::error::{Result, error};
use crate::query::{Combine, combine};

/// An operation of graze_shape_combine: what is in either shape.
pub const GRAZE_COMBINE_UNION: u32 = 0;
/// An operation of graze_shape_combine: what is in `a` and not in `b`.
pub const GRAZE_COMBINE_SUBTRACT: u32 = 1;
/// An operation of graze_shape_combine: what is in both shapes.
pub const GRAZE_COMBINE_INTERSECT: u32 = 2;

fn to_operation(operation: u32) -> Result<Combine> {
    match operation {
        GRAZE_COMBINE_UNION => Ok(Combine::Union),
        GRAZE_COMBINE_SUBTRACT => Ok(Combine::Subtract),
        GRAZE_COMBINE_INTERSECT => Ok(Combine::Intersect),
        _ => Err(error!(Argument, "operation is {operation}, which is no GRAZE_COMBINE_ constant")),
    }
}

/// Creates the union, the difference or the intersection of the areas of two shapes of any kinds.
/// `operation` is a GRAZE_COMBINE_ constant. What has no area, such as a polyline without a radius,
/// counts for nothing.
///
/// The result is a polygon in the coordinates of `a` after its scale and before its pose. It therefore
/// takes the place of `a` at the same pose, with no radius and no scale. It may have no points, and
/// then meets nothing. Tile flags and layers are lost. If `a` is neither rounded nor scaled, its
/// corners away from `b` stay exactly as they were, except that those in the middle of a straight line
/// are dropped.
///
/// Arcs are drawn to within `tolerance`, as for graze_shape_strokes. After a subtraction the result
/// does not overlap the area of `b`, and is flush with its straight edges wherever floats allow.
///
/// The `part` of an edge is the index of its start among the points that graze_shape_rings gives for
/// the result at a zero pose. It is an error if the result has more than 16,777,216 corners, or a
/// coordinate beyond 1e15.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_combine(
    a: *const graze_shape,
    b: *const graze_shape,
    operation: u32,
    tolerance: f32,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let (out, operation) = (Out::new("out", out)?, to_operation(operation)?);
        let (mut held_a, mut held_b) = (None, None);
        let (a, b) = (read_shape("a", a, &mut held_a)?, read_shape("b", b, &mut held_b)?);
        out.set(register(combine(&a, &b, operation, tolerance)?)?)
    })
}

/// Lists the outline of a shape's area in world coordinates, as graze_polygon_create takes it, to draw
/// or to save. At a zero pose the corners are not rounded. Arcs are drawn to within `tolerance`, as for
/// graze_shape_strokes.
///
/// An outer ring winds from +x toward +y, and the ring of a hole winds the other way. Rings may touch
/// at points. They never cross, unless the rounding of a pose makes them. A shape without area has
/// none. If either list is cut short, the status is GRAZE_TRUNCATED. This allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_rings(
    shape: *const graze_shape,
    tolerance: f32,
    points: *mut graze_vec2,
    point_capacity: u32,
    point_total: *mut u32,
    ring_sizes: *mut u32,
    ring_capacity: u32,
    ring_total: *mut u32,
) -> graze_status {
    guard(|| {
        let out = RingsOut::new(
            (points, point_capacity, point_total),
            (ring_sizes, ring_capacity, ring_total),
        )?;
        out.set(read_shape("shape", shape, &mut None)?.rings(tolerance)?)
    })
}

/// Creates a polygon for each connected piece of a shape's area, so that loose pieces can fall. The largest
/// comes first. A piece keeps its holes, and pieces that meet only at points are separate.
///
/// Each polygon is like a result of graze_shape_combine with this shape as `a`, so it stands at the shape's
/// pose. Only those that fit in `islands` are created, and the caller destroys each of them. Null with a
/// capacity of 0 counts the pieces and creates none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_shape_islands(
    shape: *const graze_shape,
    tolerance: f32,
    islands: *mut graze_geometry,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let mut list = ListOut::new("islands", islands, capacity, total)?;
        let found = read_shape("shape", shape, &mut None)?.find_islands(tolerance)?;
        let (count, mut ids) = (found.count().min(list.capacity()), Vec::new());
        ids.try_reserve_exact(count)?;
        for index in 0..count {
            match found.geometry(index).and_then(register) {
                Ok(id) => ids.push(id),
                Err(error) => {
                    ids.iter().try_for_each(|&id| GEOMETRIES.remove("islands", id))?;
                    return Err(error);
                }
            }
        }
        list.extend(ids.into_iter());
        list.skip((found.count() - count) as u64);
        list.finish()
    })
}
