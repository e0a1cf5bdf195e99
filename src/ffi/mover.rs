//! The character mover: move and slide.

use super::body::body_or_none;
use super::ids::{graze_body, graze_world};
use super::shape::{graze_pose, graze_shape, graze_vec2, read_shape, read_vec2};
use super::status::{GRAZE_OK, graze_status};
use super::support::memory::{Out, Strided, check_flags, read, read_options};
use super::support::world_guard::{change, query};
use crate::Vec2;
use crate::error::Result;
use crate::math::array::Mapped;
use crate::mover::{Moved, MoverOptions, MoverState, Passenger, Platform, Surface, SurfaceKind};
use crate::world::{BodyId, QueryFilter};

/// A mover flag: pass through one-way platforms in this move. One move downward is enough to drop.
pub const GRAZE_MOVER_DROP_THROUGH: u32 = 1;
/// A mover flag: leave the floor where it falls away, instead of following it.
pub const GRAZE_MOVER_NO_SNAP: u32 = 2;
/// A mover flag: a sloped ceiling ends a jump, instead of deflecting it sideways.
pub const GRAZE_MOVER_NO_CEILING_SLIDE: u32 = 4;

/// How a mover, which is a character that moves and slides, treats what it meets. Null, or zero in all
/// but `size`, suits a top-down game: every surface is a wall.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_mover_options {
    /// Set this to sizeof(graze_mover_options).
    pub size: u32,
    /// Any of GRAZE_MOVER_DROP_THROUGH, GRAZE_MOVER_NO_SNAP and GRAZE_MOVER_NO_CEILING_SLIDE.
    pub flags: u32,
    /// The direction against gravity, of any length: (0, -1) if y points down. Zero means that there
    /// are no floors and no ceilings.
    pub up: graze_vec2,
    /// The steepest slope that counts as a floor, in radians. It must be less than a quarter turn. 0
    /// means 50 degrees.
    pub max_slope: f32,
    /// The highest ledge that a mover on the floor walks up or down.
    pub step_height: f32,
    /// How far a mover on the floor is pulled down to stay on it. Steps and slopes are followed even if
    /// this is 0.
    pub snap_distance: f32,
    /// Must be 0.
    pub reserved: u32,
    /// A bit for each layer to ignore, as in graze_filter.
    pub ignore: u64,
    /// 0, or a live body to leave out.
    pub skip: graze_body,
    /// 0, or a group whose bodies to leave out, as in graze_filter.
    pub skip_group: u64,
    /// How far the mover may be nudged sideways, round the corner of a ceiling or into a doorway.
    pub corner_correction: f32,
    /// If not 0, the mover's position keeps to multiples of this, and its state keeps the rest of the motion.
    pub pixel_size: f32,
    /// The side on which one-way bodies and tiles block, in each body's own coordinates, so that it turns
    /// with the body. Zero means `up`, however the body is turned.
    pub one_way_side: graze_vec2,
}

const FIRST_OPTIONS_SIZE: usize = 48;

/// A body under a mover, and where it stood after the mover's last move. The library fills this in.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_platform {
    /// The body, or 0 for none. It may since have been destroyed.
    pub body: graze_body,
    /// Its position then.
    pub position: graze_vec2,
    /// The point of it that was under the mover.
    pub point: graze_vec2,
    /// Its angle then.
    pub angle: f32,
    /// How often graze_body_teleport had been called for it then. Keep it as the library wrote it.
    pub reserved: u32,
}

/// What a mover remembers from one move to the next. Keep one for each mover, and save it with the
/// game. Zero it at the start, and after you teleport the mover.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_mover_state {
    /// What the mover stands on.
    pub floor: graze_platform,
    /// A one-way body not far below, which picks the mover up if it rises past its feet. During a drop, it
    /// is the body that the mover drops through.
    pub below: graze_platform,
    /// The normal of the floor.
    pub floor_normal: graze_vec2,
    /// With a pixel size, the motion that has not yet come to a whole pixel.
    pub remainder: graze_vec2,
    /// What else the next move must know, such as a drop that is under way. Save and copy it with the
    /// rest. Its bits are the library's own, so neither read nor change them.
    pub opaque: u64,
    /// Reserved: 0.
    pub reserved: [u32; 2],
}

/// A flag of a move, and a kind of surface: the mover ends on a floor.
pub const GRAZE_ON_FLOOR: u32 = 1;
/// A flag of a move, and a kind of surface: the mover ran into a wall.
pub const GRAZE_ON_WALL: u32 = 2;
/// A flag of a move, and a kind of surface: the mover ran into a ceiling.
pub const GRAZE_ON_CEILING: u32 = 4;
/// A flag of a move: the mover overlaps something and has no room to go. It made no move of its own.
pub const GRAZE_STUCK: u32 = 8;

/// A surface that a mover met; all zeros for none.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_surface {
    /// GRAZE_ON_FLOOR, GRAZE_ON_WALL or GRAZE_ON_CEILING.
    pub kind: u32,
    /// The part of the body's shape.
    pub part: u32,
    /// Where it was met.
    pub point: graze_vec2,
    /// The unit normal, which points out of the surface.
    pub normal: graze_vec2,
    /// The body whose surface it is.
    pub body: graze_body,
    /// That body's user value.
    pub user: u64,
}

/// The outcome of a move.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_moved {
    /// Any of GRAZE_ON_FLOOR, GRAZE_ON_WALL, GRAZE_ON_CEILING and GRAZE_STUCK.
    pub flags: u32,
    /// How many of `surfaces` are set.
    pub surface_count: u32,
    /// The final position. Unless GRAZE_STUCK is set, the mover overlaps nothing solid there.
    pub position: graze_vec2,
    /// Your motion, less what went into the surfaces that the mover met. Divided by the time step, it
    /// is the velocity to go on with.
    pub kept_motion: graze_vec2,
    /// How far a moving platform carried the mover, before its own motion.
    pub carried: graze_vec2,
    /// How far the mover was then pushed to end an overlap, also before its own motion.
    pub recovered: graze_vec2,
    /// What it stands on at the end.
    pub floor: graze_surface,
    /// The last wall that it ran into.
    pub wall: graze_surface,
    /// The last ceiling that it ran into.
    pub ceiling: graze_surface,
    /// The first eight surfaces met, in order. A body is listed once for each normal.
    pub surfaces: [graze_surface; 8],
}

impl From<&Surface> for graze_surface {
    #[inline]
    fn from(surface: &Surface) -> Self {
        Self {
            kind: match surface.kind {
                SurfaceKind::Floor => GRAZE_ON_FLOOR,
                SurfaceKind::Wall => GRAZE_ON_WALL,
                SurfaceKind::Ceiling => GRAZE_ON_CEILING,
            },
            part: surface.part,
            point: surface.point.into(),
            normal: surface.normal.into(),
            body: surface.body.to_bits(),
            user: surface.user,
        }
    }
}

impl From<&Moved> for graze_moved {
    #[inline]
    fn from(moved: &Moved) -> Self {
        let [floor, wall, ceiling] = [&moved.floor, &moved.wall, &moved.ceiling]
            .mapped(|surface| surface.as_ref().map(graze_surface::from).unwrap_or_default());
        let mut out = Self {
            flags: floor.kind
                | wall.kind
                | ceiling.kind
                | if moved.stuck { GRAZE_STUCK } else { 0 },
            position: moved.position.into(),
            kept_motion: moved.kept_motion.into(),
            carried: moved.carried.into(),
            recovered: moved.recovered.into(),
            floor,
            wall,
            ceiling,
            ..Self::default()
        };
        for (place, surface) in out.surfaces.iter_mut().zip(moved.surfaces()) {
            *place = surface.into();
            out.surface_count += 1;
        }
        out
    }
}

impl From<Platform> for graze_platform {
    #[inline]
    fn from(Platform { body, position, angle, point }: Platform) -> Self {
        let (position, point) = (position.into(), point.into());
        Self { body: body.to_bits(), position, point, angle, reserved: 0 }
    }
}

impl From<MoverState> for graze_mover_state {
    #[inline]
    fn from(state: MoverState) -> Self {
        let [mut floor, mut below]: [graze_platform; 2] =
            [state.floor, state.below].mapped(|it| it.map(Into::into).unwrap_or_default());
        [floor.reserved, below.reserved] = state.teleports;
        let (floor_normal, remainder) = (state.floor_normal.into(), state.remainder.into());
        Self { floor, below, floor_normal, remainder, opaque: state.opaque, reserved: [0; 2] }
    }
}

impl graze_mover_state {
    #[inline]
    pub(super) fn to_state(self) -> Result<MoverState> {
        check_flags("state.reserved", self.reserved.iter().fold(0, |all, word| all | word), 0)?;
        let [floor, below] = [self.floor, self.below].mapped(|it| {
            let (position, point) = (it.position.into(), it.point.into());
            body_or_none(it.body).map(|body| Platform { body, position, angle: it.angle, point })
        });
        let teleports = [self.floor.reserved, self.below.reserved];
        let (floor_normal, remainder) = (self.floor_normal.into(), self.remainder.into());
        Ok(MoverState { floor, floor_normal, below, remainder, opaque: self.opaque, teleports })
    }
}

impl graze_mover_options {
    #[inline]
    fn to_options(self) -> Result<MoverOptions> {
        let known = GRAZE_MOVER_DROP_THROUGH | GRAZE_MOVER_NO_SNAP | GRAZE_MOVER_NO_CEILING_SLIDE;
        check_flags("options.flags", self.flags, known)?;
        check_flags("options.reserved", self.reserved, 0)?;
        let skip = body_or_none(self.skip);
        Ok(MoverOptions {
            up: self.up.into(),
            max_slope: self.max_slope,
            step_height: self.step_height,
            snap_distance: self.snap_distance,
            no_snap: self.flags & GRAZE_MOVER_NO_SNAP != 0,
            drop_through: self.flags & GRAZE_MOVER_DROP_THROUGH != 0,
            filter: QueryFilter {
                ignore: self.ignore,
                skip,
                skip_group: self.skip_group,
                ..QueryFilter::default()
            },
            no_ceiling_slide: self.flags & GRAZE_MOVER_NO_CEILING_SLIDE != 0,
            corner_correction: self.corner_correction,
            pixel_size: self.pixel_size,
            one_way_side: self.one_way_side.into(),
        })
    }
}

#[inline(always)]
unsafe fn run(
    (motion, options): (*const graze_vec2, *const graze_mover_options),
    (state, out): (*mut graze_mover_state, *mut graze_moved),
    call: impl FnOnce(Vec2, &MoverOptions, &mut MoverState) -> Result<Moved>,
) -> Result<graze_status> {
    let (motion, out) = (read_vec2("motion", motion)?, Out::new("out", out)?);
    let options = read_options("options", options, FIRST_OPTIONS_SIZE)?.to_options()?;
    let mut kept =
        if state.is_null() { MoverState::default() } else { read("state", state)?.to_state()? };
    let moved = call(motion, &options, &mut kept)?;
    if !state.is_null() {
        state.write_unaligned(kept.into());
    }
    out.set(&moved)
}

/// Moves a shape by `motion`, sliding along the bodies in its way, and says where it ends. This is the
/// character controller. Before the motion, the platform that `state` names carries the shape, and it
/// is pushed out of any overlap; that push may allocate.
///
/// A shape that is not convex moves as its convex hull, which is allocated at the geometry's first
/// move. A point or a straight line without a radius is an error, and so is an empty geometry.
///
/// `options` may be null. `state` is read and updated; if it is null, the mover neither rides platforms
/// nor remembers that it stood. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_move_shape(
    world: graze_world,
    shape: *const graze_shape,
    motion: *const graze_vec2,
    options: *const graze_mover_options,
    state: *mut graze_mover_state,
    out: *mut graze_moved,
) -> graze_status {
    query(world, |world| {
        let mut hold = None;
        let shape = read_shape("shape", shape, &mut hold)?;
        run((motion, options), (state, out), |motion, options, state| {
            world.move_shape(&shape, motion, options, state)
        })
    })
}

/// Moves a body as graze_world_move_shape moves a shape, and puts it at the final position. As in a
/// pair, another body is in its way only if each has a layer that the other does not ignore, and they
/// share no group. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_move(
    world: graze_world,
    body: graze_body,
    motion: *const graze_vec2,
    options: *const graze_mover_options,
    state: *mut graze_mover_state,
    out: *mut graze_moved,
) -> graze_status {
    change(world, |world| {
        run((motion, options), (state, out), |motion, options, state| {
            world.move_body(BodyId::from_bits(body), motion, options, state)
        })
    })
}

/// A flag of a passenger: it rode on the solid, or on another passenger that was moved.
pub const GRAZE_PASSENGER_CARRIED: u32 = 1;
/// A flag of a passenger: the solid pushed it, directly or through other passengers.
pub const GRAZE_PASSENGER_PUSHED: u32 = 2;
/// A flag of a passenger: it had no room to get out of the solid's way. For as long as it overlaps
/// something, its own moves give GRAZE_STUCK, unless its state is zeroed.
pub const GRAZE_PASSENGER_CRUSHED: u32 = 4;

/// A mover that graze_body_move_solid may carry or push. Set `body`, and zero the rest at the start.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_passenger {
    /// The mover's body.
    pub body: graze_body,
    /// The state that its own moves use.
    pub state: graze_mover_state,
    /// An output: how far the call moved it.
    pub offset: graze_vec2,
    /// An output: any of GRAZE_PASSENGER_CARRIED, GRAZE_PASSENGER_PUSHED and GRAZE_PASSENGER_CRUSHED.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
}

impl From<Passenger> for graze_passenger {
    fn from(passenger: Passenger) -> Self {
        let flags = u32::from(passenger.carried) * GRAZE_PASSENGER_CARRIED
            + u32::from(passenger.pushed) * GRAZE_PASSENGER_PUSHED
            + u32::from(passenger.crushed) * GRAZE_PASSENGER_CRUSHED;
        let (state, offset) = (passenger.state.into(), passenger.offset.into());
        Self { body: passenger.body.to_bits(), state, offset, flags, reserved: 0 }
    }
}

/// Moves a solid, such as a lift or a crusher. It gives `body` a new pose, carries the passengers that
/// stand on it or on each other, and pushes those in its way, however fast it goes. Each passenger's
/// state is updated, and its `offset` and `flags` say what happened to it. Their order does not matter.
/// Bodies that are not listed are neither carried nor pushed.
///
/// `passengers` are `stride` bytes apart, or packed if that is 0. One that is `body` itself is left
/// alone, and one that is listed twice is an error. `options` are those of the passengers, and may be
/// null. The call allocates where a move would, and if there are more than 64 passengers. Needs the
/// world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_move_solid(
    world: graze_world,
    body: graze_body,
    pose: *const graze_pose,
    options: *const graze_mover_options,
    passengers: *mut graze_passenger,
    stride: u32,
    count: u32,
) -> graze_status {
    change(world, |world| {
        let pose = read("pose", pose)?.to_pose()?;
        let options = read_options("options", options, FIRST_OPTIONS_SIZE)?.to_options()?;
        let list = Strided::new("passengers", passengers, stride, count)?;
        let get = |index| {
            let given = list.get(index);
            check_flags("reserved", given.reserved, 0)?;
            let passenger = Passenger::new(BodyId::from_bits(given.body));
            Ok(Passenger { state: given.state.to_state()?, ..passenger })
        };
        let bytes = if stride == 0 { size_of::<graze_passenger>() } else { stride as usize };
        let set = |index: usize, passenger: Passenger| {
            passengers.byte_add(index * bytes).write_unaligned(passenger.into());
        };
        world.move_solid_with(BodyId::from_bits(body), pose, &options, list.len(), &get, &set)?;
        Ok(GRAZE_OK)
    })
}
