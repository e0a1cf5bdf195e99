//! Creating and destroying geometry.

use glam::Vec2;

use super::ids::graze_geometry;
use super::properties::to_volume;
use super::shape::{graze_vec2, read_vec2};
use super::status::{GRAZE_OK, graze_status};
use super::support::batch_locks::wait_for_batches;
use super::support::guard::guard;
use super::support::memory::{Out, check_flags, read_list, read_options};
use super::support::tables::GEOMETRIES;
use crate::error::{Result, error};
use crate::shape::{Geometry, PolygonMethod};

/// A polygon method: the tuned default.
pub const GRAZE_POLYGON_AUTOMATIC: u32 = 0;
/// A polygon method: every edge against every other.
pub const GRAZE_POLYGON_BRUTE_FORCE: u32 = 1;
/// A polygon method: one bounding volume round the whole polygon, and then brute force.
pub const GRAZE_POLYGON_ONE_VOLUME: u32 = 2;
/// A polygon method: a binary tree of bounding volumes.
pub const GRAZE_POLYGON_HIERARCHY: u32 = 3;

/// Options of graze_polygon_create. Zero means default.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_polygon_options {
    /// Set this to sizeof(graze_polygon_options).
    pub size: u32,
    /// Reserved: 0.
    pub flags: u32,
    /// How graze_relate finds the edges that another shape may meet: a GRAZE_POLYGON_ constant. It
    /// changes only the speed, never a result, and polygons of different methods can be tested against
    /// each other.
    pub method: u32,
    /// A GRAZE_VOLUME_ constant for GRAZE_POLYGON_ONE_VOLUME and _HIERARCHY; otherwise 0.
    pub volume: u32,
}

const FIRST_OPTIONS_SIZE: usize = 16;

impl graze_polygon_options {
    fn to_method(self) -> Result<PolygonMethod> {
        check_flags("options.flags", self.flags, 0)?;
        let volume = || to_volume("options.volume", self.volume);
        match (self.method, self.volume) {
            (GRAZE_POLYGON_AUTOMATIC, 0) => Ok(PolygonMethod::Automatic),
            (GRAZE_POLYGON_BRUTE_FORCE, 0) => Ok(PolygonMethod::BruteForce),
            (GRAZE_POLYGON_ONE_VOLUME, _) => volume().map(PolygonMethod::OneVolume),
            (GRAZE_POLYGON_HIERARCHY, _) => volume().map(PolygonMethod::Hierarchy),
            (GRAZE_POLYGON_AUTOMATIC | GRAZE_POLYGON_BRUTE_FORCE, _) => {
                Err(error!(Argument, "options.volume must be zero, because this method uses none"))
            }
            (method, _) => Err(error!(
                Argument,
                "options.method is {method}, which is no GRAZE_POLYGON_ constant"
            )),
        }
    }
}

pub(super) unsafe fn read_points(points: *const graze_vec2, count: u32) -> Result<Vec<Vec2>> {
    read_list("points", points, 0, count)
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
/// A ring is a closed loop of consecutive points. `ring_sizes` has `ring_count` entries that add up to
/// `point_count`; null and 0 mean one ring. The polygon is the even-odd fill of its rings plus their
/// edges, so holes, islands, spikes and self-crossings all have a meaning. A stretch that two rings
/// share cancels. Winding, ring order and repeated points do not matter. A `point_count` of 0 is an
/// error. `options` may be null.
///
/// The `part` of an edge is the index in `points` of its start.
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
        let options = read_options("options", options, FIRST_OPTIONS_SIZE)?;
        let method = options.to_method()?;
        let (points, ring_sizes) = (
            read_points(points, point_count)?,
            read_list("ring_sizes", ring_sizes, 0, ring_count)?,
        );
        out.set(register(Geometry::polygon_with_method(&points, &ring_sizes, method)?)?)
    })
}

/// Creates an open chain of zero-width edges from up to 16,777,216 points, which are copied. It may
/// cross itself. Repeat the first point to close it; it still has no inside. A chain of one point is
/// that point, and a `point_count` of 0 is an error.
///
/// The `part` of an edge is the index in `points` of its start.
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

/// Creates the ellipse within the box that has these opposite corners, as a convex polygon that touches
/// the middle of each side of the box. Its corners lie on the ellipse, and its edges at most
/// `tolerance` inside. A tolerance of 0 gives 32 edges. However small the tolerance, there are at most
/// 572 edges, which are right to 1/65,536 of the longer radius.
///
/// The `part` of an edge is the index of its start among the corners that graze_shape_hull gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_ellipse_create(
    corner_a: *const graze_vec2,
    corner_b: *const graze_vec2,
    tolerance: f32,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let out = Out::new("out", out)?;
        let (a, b) = (read_vec2("corner_a", corner_a)?, read_vec2("corner_b", corner_b)?);
        out.set(register(Geometry::ellipse(a, b, tolerance)?)?)
    })
}

/// Destroys a geometry's id. The geometry itself lives on while a body uses it. Any thread may call
/// this at any time; calls in flight finish first. Destroying it twice is an error.
#[unsafe(no_mangle)]
pub extern "C" fn graze_geometry_destroy(geometry: graze_geometry) -> graze_status {
    guard(|| {
        let _alone = wait_for_batches(geometry);
        GEOMETRIES.remove("geometry", geometry).map(|()| GRAZE_OK)
    })
}
