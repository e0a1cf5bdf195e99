//! Vectors, poses and shapes as C passes them.

use std::fmt::Display;

use glam::Vec2;

use super::ids::graze_geometry;
use super::status::graze_status;
use super::support::guard::guard;
use super::support::handles::Lease;
use super::support::memory::{Out, check_flags, read};
use super::support::tables::GEOMETRIES;
use crate::error::{Error, Result, error};
use crate::math::pose::Pose;
use crate::shape::{Core, Geometry, Shape};

/// A point or a vector, laid out like the Vector2 of XNA and of System.Numerics.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_vec2 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate. It may point up or down.
    pub y: f32,
}

/// A pose flag: negate local x before turning.
pub const GRAZE_POSE_MIRROR: u32 = 1;

/// Where a shape stands: it is mirrored if asked, then turned about its local origin, then moved. A
/// local point (x, y), once mirrored, stands at (c*x - s*y + position.x, s*x + c*y + position.y)
/// without any rounding, where graze_rotation gives c and s.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_pose {
    /// Where the local origin stands.
    pub position: graze_vec2,
    /// In radians. A positive angle turns +x toward +y.
    pub angle: f32,
    /// 0 or GRAZE_POSE_MIRROR.
    pub flags: u32,
}

/// A shape kind: the filled circle whose centre is `a`. With radius 0 it is a point.
pub const GRAZE_SHAPE_CIRCLE: u32 = 1;
/// A shape kind: the segment from `a` to `b`. With a radius it is a capsule.
pub const GRAZE_SHAPE_SEGMENT: u32 = 2;
/// A shape kind: the filled box with the opposite corners `a` and `b`, in any order.
pub const GRAZE_SHAPE_BOX: u32 = 3;
/// A shape kind: the polygon, polyline or other geometry that `geometry` names.
pub const GRAZE_SHAPE_GEOMETRY: u32 = 4;
/// A shape kind: `geometry`, with its local x multiplied by a.x and its local y by a.y, without
/// rounding. A negative factor mirrors it, and a factor of zero leaves it no points. `radius` is not
/// scaled, but the radii of a compound's children are multiplied by sqrt(|a.x * a.y|). `b` is zero.
pub const GRAZE_SHAPE_SCALED: u32 = 5;

/// Any shape, as a plain value with nothing to free. Fields that its kind does not use must be zero.
/// The helpers at the end of this header (graze_circle, graze_box, graze_at, ...) fill one in.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_shape {
    /// One of GRAZE_SHAPE_CIRCLE, _SEGMENT, _BOX, _GEOMETRY and _SCALED.
    pub kind: u32,
    /// Rounds a shape of any kind: it becomes every point within this distance of the unrounded shape.
    /// It must not be negative.
    pub radius: f32,
    /// A circle's centre, a segment's start or a box's corner, in local coordinates, or else the
    /// scale of a GRAZE_SHAPE_SCALED.
    pub a: graze_vec2,
    /// A segment's end or a box's opposite corner, in local coordinates.
    pub b: graze_vec2,
    /// Where the shape stands.
    pub pose: graze_pose,
    /// The geometry of a GRAZE_SHAPE_GEOMETRY or a GRAZE_SHAPE_SCALED.
    pub geometry: graze_geometry,
}

impl From<graze_vec2> for Vec2 {
    #[inline(always)]
    fn from(vector: graze_vec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

#[inline(always)]
pub(super) unsafe fn read_vec2(name: &str, pointer: *const graze_vec2) -> Result<Vec2> {
    read(name, pointer).map(Vec2::from)
}

impl From<Vec2> for graze_vec2 {
    #[inline(always)]
    fn from(vector: Vec2) -> Self {
        Self { x: vector.x, y: vector.y }
    }
}

impl From<Pose> for graze_pose {
    #[inline]
    fn from(pose: Pose) -> Self {
        Self {
            position: pose.position.into(),
            angle: pose.angle,
            flags: if pose.mirror { GRAZE_POSE_MIRROR } else { 0 },
        }
    }
}

impl From<Shape<'_>> for graze_shape {
    fn from(shape: Shape<'_>) -> Self {
        let (kind, a, b, geometry) = match shape.core {
            Core::Point(centre) => (GRAZE_SHAPE_CIRCLE, centre, Vec2::ZERO, 0),
            Core::Segment(a, b) => (GRAZE_SHAPE_SEGMENT, a, b, 0),
            Core::Box(a, b) => (GRAZE_SHAPE_BOX, a, b, 0),
            Core::Geometry(geometry) => {
                (GRAZE_SHAPE_GEOMETRY, Vec2::ZERO, Vec2::ZERO, geometry.label())
            }
            Core::Scaled(geometry, scale) => {
                (GRAZE_SHAPE_SCALED, scale, Vec2::ZERO, geometry.label())
            }
        };
        Self {
            kind,
            radius: shape.radius,
            a: a.into(),
            b: b.into(),
            pose: shape.pose.into(),
            geometry,
        }
    }
}

impl graze_pose {
    /// Checks the flags; the library checks the numbers.
    #[inline(always)]
    pub(super) fn to_pose(self) -> Result<Pose> {
        check_flags("pose.flags", self.flags, GRAZE_POSE_MIRROR)?;
        Ok(Pose { position: self.position.into(), angle: self.angle, mirror: self.flags != 0 })
    }
}

/// Keeps the geometry of a shape alive while a call uses it.
pub(super) type Hold = Option<Lease<'static, Geometry, 1>>;

/// Reads a shape argument; see [`graze_shape::to_shape`].
#[inline(always)]
pub(super) unsafe fn read_shape<'h>(
    name: &str,
    pointer: *const graze_shape,
    hold: &'h mut Hold,
) -> Result<Shape<'h>> {
    read(name, pointer)?.to_shape(name, hold)
}

impl graze_shape {
    /// Checks what only C can get wrong; the library checks the numbers.
    #[inline(always)]
    pub(super) fn to_shape<'h>(self, name: impl Display, hold: &'h mut Hold) -> Result<Shape<'h>> {
        let (a, b) = (Vec2::from(self.a), Vec2::from(self.b));
        let lease = |id| GEOMETRIES.read("geometry", id).map_err(|error| error.within(&name));
        let core = match (self.kind, self.geometry) {
            (GRAZE_SHAPE_CIRCLE, 0) if b == Vec2::ZERO => Core::Point(a),
            (GRAZE_SHAPE_SEGMENT, 0) => Core::Segment(a, b),
            (GRAZE_SHAPE_BOX, 0) => Core::Box(a, b),
            (GRAZE_SHAPE_GEOMETRY, id) if a == Vec2::ZERO && b == Vec2::ZERO => {
                Core::Geometry(hold.insert(lease(id)?))
            }
            (GRAZE_SHAPE_SCALED, id) if b == Vec2::ZERO => Core::Scaled(hold.insert(lease(id)?), a),
            _ => return Err(shape_refusal(self.kind, self.geometry, a).within(name)),
        };
        Ok(Shape {
            core,
            radius: self.radius,
            pose: self.pose.to_pose().map_err(|error| error.within(name))?,
        })
    }
}

/// The error for a shape of unknown kind, or with a field set that its kind does not use.
#[cold]
#[inline(never)]
fn shape_refusal(kind: u32, geometry: graze_geometry, a: Vec2) -> Error {
    let field = match kind {
        GRAZE_SHAPE_GEOMETRY if a != Vec2::ZERO => "a",
        GRAZE_SHAPE_CIRCLE..=GRAZE_SHAPE_BOX if geometry != 0 => "geometry",
        GRAZE_SHAPE_CIRCLE | GRAZE_SHAPE_GEOMETRY | GRAZE_SHAPE_SCALED => "b",
        _ => return error!(Argument, "kind is {kind}, which is no GRAZE_SHAPE_ constant"),
    };
    error!(Argument, "{field} must be zero, because this kind of shape does not use it")
}

/// Gives the cosine (x) and sine (y) by which a pose with this angle is turned. They have the same
/// bits on every platform, and are exactly 0 and +-1 for the floats nearest to whole quarter turns,
/// up to 16 each way, so that turned tiles stay flush.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_rotation(angle: f32, cos_sin: *mut graze_vec2) -> graze_status {
    guard(|| Out::new("cos_sin", cos_sin)?.set(crate::rotation(angle)?))
}
