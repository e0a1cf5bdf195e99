//! Creating, destroying and moving many bodies in one call.

use std::fmt;

use super::body::{FIRST_BODY_OPTIONS_SIZE, graze_body_options, read_body_options};
use super::ids::{graze_body, graze_world};
use super::shape::{graze_pose, graze_shape, graze_vec2};
use super::status::{GRAZE_OK, graze_status};
use super::support::memory::Strided;
use super::support::world_guard::change;
use crate::Vec2;
use crate::error::{Result, error};
use crate::world::{BodyId, BodyOptions, Moves, PoseFields, PreparedBody};

/// Reads as `poses[3]`.
#[derive(Clone, Copy)]
struct Item(&'static str, usize);

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.0, self.1)
    }
}

/// A list of options, perhaps null, whose items are as long as the caller's release made them.
struct OptionsList {
    first: *const graze_body_options,
    stride: usize,
}

impl OptionsList {
    unsafe fn new(first: *const graze_body_options, stride: u32, count: u32) -> Result<Self> {
        if first.is_null() || count == 0 {
            return Ok(Self { first, stride: 0 });
        }
        read_body_options(Item("options", 0), first)?;
        let stride = if stride == 0 { first.cast::<u32>().read_unaligned() } else { stride };
        Strided::<[u8; FIRST_BODY_OPTIONS_SIZE]>::new("options", first.cast(), stride, count)?;
        Ok(Self { first, stride: stride as usize })
    }

    #[inline(always)]
    unsafe fn get(&self, item: usize) -> Result<BodyOptions> {
        let (name, pointer) =
            (Item("options", item), self.first.wrapping_byte_add(item * self.stride));
        if !pointer.is_null() && pointer.cast::<u32>().read_unaligned() as usize > self.stride {
            return Err(error!(Argument, "{name}.size is more than the stride, {}", self.stride));
        }
        read_body_options(name, pointer)
    }
}

/// Creates `count` bodies as graze_body_create would, in order. If the call fails, it creates none.
/// `out` receives `count` packed ids. Strides are in bytes, 0 for packed. `options` is null for all
/// defaults, or else has an item for each body. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_bodies_create(
    world: graze_world,
    shapes: *const graze_shape,
    shape_stride: u32,
    options: *const graze_body_options,
    options_stride: u32,
    count: u32,
    out: *mut graze_body,
) -> graze_status {
    change(world, |world| {
        let shapes = Strided::new("shapes", shapes, shape_stride, count)?;
        let options = OptionsList::new(options, options_stride, count)?;
        Strided::new("out", out, 0, count)?;
        let prepare = |item| {
            let name = Item("shapes", item);
            PreparedBody::new(name, &shapes.get(item).to_shape(name, &mut None)?)
        };
        let created = |item, body: BodyId| out.add(item).write_unaligned(body.to_bits());
        world.create_bodies(count as usize, prepare, |item| options.get(item), created)?;
        Ok(GRAZE_OK)
    })
}

/// Destroys `count` bodies, in order. If the call fails, it destroys none. An id that appears twice is
/// an error. The stride is in bytes, 0 for packed. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_bodies_destroy(
    world: graze_world,
    bodies: *const graze_body,
    body_stride: u32,
    count: u32,
) -> graze_status {
    change(world, |world| {
        let bodies = Strided::new("bodies", bodies, body_stride, count)?;
        world.destroy_bodies(count as usize, |item| BodyId::from_bits(bodies.get(item)))?;
        Ok(GRAZE_OK)
    })
}

/// Gives each of `count` bodies the pose of the same index. If the call fails, it moves none. If a body
/// appears twice, its last pose counts. Strides are in bytes, 0 for packed, so both lists may lie
/// inside your own entities. Bodies whose pose is unchanged cost next to nothing. Needs the world
/// alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_bodies_set_poses(
    world: graze_world,
    bodies: *const graze_body,
    body_stride: u32,
    poses: *const graze_pose,
    pose_stride: u32,
    count: u32,
) -> graze_status {
    change(world, |world| {
        let bodies = Strided::new("bodies", bodies, body_stride, count)?;
        let poses = Strided::new("poses", poses, pose_stride, count)?;
        world.apply_moves((bodies, poses)).map(|()| GRAZE_OK)
    })
}

impl Moves for (Strided<graze_body>, Strided<graze_pose>) {
    #[inline(always)]
    fn count(self) -> usize {
        self.0.len().min(self.1.len())
    }

    #[inline(always)]
    fn body(self, item: usize) -> BodyId {
        BodyId::from_bits(self.0.get(item))
    }

    #[inline(always)]
    fn raw_pose(self, item: usize) -> (Vec2, f32, u32) {
        let graze_pose { position, angle, flags } = self.1.get(item);
        (position.into(), angle, flags)
    }
}

/// Does what graze_bodies_set_poses does, from separate lists of positions and angles. Each body stays mirrored
/// or not, and if `angles` is null it keeps its angle. Strides are in bytes, 0 for packed. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_bodies_set_positions(
    world: graze_world,
    bodies: *const graze_body,
    body_stride: u32,
    positions: *const graze_vec2,
    position_stride: u32,
    angles: *const f32,
    angle_stride: u32,
    count: u32,
) -> graze_status {
    change(world, |world| {
        let bodies = Strided::new("bodies", bodies, body_stride, count)?;
        let positions = Strided::new("positions", positions, position_stride, count)?;
        let angles =
            (!angles.is_null()).then(|| Strided::new("angles", angles, angle_stride, count));
        world.apply_moves((bodies, positions, angles.transpose()?)).map(|()| GRAZE_OK)
    })
}

impl Moves for (Strided<graze_body>, Strided<graze_vec2>, Option<Strided<f32>>) {
    #[inline(always)]
    fn count(self) -> usize {
        self.0.len().min(self.1.len())
    }

    #[inline(always)]
    fn body(self, item: usize) -> BodyId {
        BodyId::from_bits(self.0.get(item))
    }

    #[inline(always)]
    fn raw_pose(self, item: usize) -> (Vec2, f32, u32) {
        (self.1.get(item).into(), self.2.map_or(0.0, |angles| angles.get(item)), 0)
    }

    #[inline(always)]
    fn fields(self) -> PoseFields {
        self.2.map_or(PoseFields::Position, |_| PoseFields::PositionAndAngle)
    }
}
