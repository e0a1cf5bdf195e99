//! Creating and destroying geometry.

use glam::Vec2;

use super::handles::{Kind, Table};
use super::memory::{Out, Strided, check_flags, read_options};
use super::shape::graze_vec2;
use super::status::{GRAZE_OK, graze_status, guard};
use crate::Geometry;
use crate::error::{Result, TryGrow};
use crate::shape::check_count;

/// The id of a polygon, polyline or other prepared geometry; 0 for none. Geometry is immutable, so any
/// number of shapes, bodies, worlds and threads may share it.
pub type graze_geometry = u64;

pub(super) static GEOMETRIES: Table<Geometry> = Table::new(Kind::Geometry);

/// Options of graze_polygon_create. Zero means default.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_polygon_options {
    /// Set this to sizeof(graze_polygon_options).
    pub size: u32,
    /// Reserved: 0.
    pub flags: u32,
}

/// Copies a list, after refusing a count that is past the limit.
unsafe fn read_list<T: Copy, U: From<T>>(
    name: &str,
    items: *const T,
    count: u32,
) -> Result<Vec<U>> {
    check_count(name, count as usize)?;
    Vec::try_collect(Strided::new(name, items, 0, count)?.iter().map(U::from))
}

pub(super) unsafe fn read_points(points: *const graze_vec2, count: u32) -> Result<Vec<Vec2>> {
    read_list("points", points, count)
}

/// Gives a new geometry its id.
pub(super) fn register(geometry: Geometry) -> Result<graze_geometry> {
    GEOMETRIES.insert(|id| {
        geometry.set_label(id);
        geometry
    })
}

/// Creates a polygon, convex or not, from up to 16,777,216 points, which are copied.
///
/// `ring_sizes` has `ring_count` entries that add up to `point_count`; null and 0 mean one ring. The
/// polygon is the even-odd fill of its rings plus their edges, so holes, islands, spikes and
/// self-crossings all have a meaning. A stretch that two rings share cancels. Winding, ring order and
/// repeated points do not matter. No points is an error. `options` may be null.
///
/// Results number an edge by the index in `points` of its start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polygon_create(
    points: *const graze_vec2,
    point_count: u32,
    ring_sizes: *const u32,
    ring_count: u32,
    options: *const graze_polygon_options,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let out = Out::new("out", out)?;
        let options = read_options("options", options, size_of::<graze_polygon_options>())?;
        check_flags("options.flags", options.flags, 0)?;
        let (points, ring_sizes) =
            (read_points(points, point_count)?, read_list("ring_sizes", ring_sizes, ring_count)?);
        out.set(register(Geometry::polygon_with_rings(&points, &ring_sizes)?)?)
    })
}

/// Creates an open chain of zero-width edges from up to 16,777,216 points, which are copied. It may
/// cross itself. Repeat the first point to close it; it still has no inside. One point is a point, and
/// none is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_polyline_create(
    points: *const graze_vec2,
    point_count: u32,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let out = Out::new("out", out)?;
        out.set(register(Geometry::polyline(&read_points(points, point_count)?)?)?)
    })
}

/// Ends a geometry's id. Bodies that use the geometry keep it alive, and so do calls in flight: any
/// thread may call this at any time. Destroying it twice is an error.
#[unsafe(no_mangle)]
pub extern "C" fn graze_geometry_destroy(geometry: graze_geometry) -> graze_status {
    guard(|| GEOMETRIES.remove("geometry", geometry).map(|()| GRAZE_OK))
}
