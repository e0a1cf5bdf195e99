//! Creating, reading and changing one body.

use std::fmt::Display;

use super::ids::{graze_body, graze_geometry, graze_world};
use super::shape::{graze_pose, graze_shape, read_shape};
use super::status::{GRAZE_OK, graze_status};
use super::support::memory::{Out, check_flags, read, read_options};
use super::support::tables::GEOMETRIES;
use super::support::world_guard::{change, query};
use crate::error::Result;
use crate::world::{BodyFlags, BodyId, BodyOptions, Layers};

#[inline(always)]
pub(super) fn body_or_none(body: graze_body) -> Option<BodyId> {
    (body != 0).then_some(BodyId::from_bits(body))
}

/// A body flag: hidden from pairs and queries; see graze_body_set_enabled.
pub const GRAZE_BODY_DISABLED: u32 = 1;
/// A body flag: a platform that stops the character mover only from above. Pairs, events and queries
/// ignore this.
pub const GRAZE_BODY_ONE_WAY: u32 = 2;
/// A body flag for bullets (continuous collision): graze_world_events also reports what the body has
/// passed through since the last such call. The body is swept in a straight line from its pose then to
/// its pose now, and turns the shorter way. Other fast bodies are swept at the same time, and the rest
/// stand where they are now. To move it without a sweep, use graze_body_teleport.
pub const GRAZE_BODY_FAST: u32 = 4;
/// A body flag: for a world's contacts, all bodies that have it act as their union, so nothing snags on a
/// seam between two of them. They have no contacts with each other. Pairs, events and other queries ignore
/// this.
pub const GRAZE_BODY_GROUND: u32 = 8;

/// Whether the body is disabled, and its other flags.
#[inline(always)]
fn split_flags(flags: u32) -> Result<(bool, BodyFlags)> {
    check_flags(
        "flags",
        flags,
        GRAZE_BODY_DISABLED | GRAZE_BODY_ONE_WAY | GRAZE_BODY_FAST | GRAZE_BODY_GROUND,
    )?;
    let has = |flag: u32| flags & flag != 0;
    Ok((
        has(GRAZE_BODY_DISABLED),
        BodyFlags {
            one_way: has(GRAZE_BODY_ONE_WAY),
            fast: has(GRAZE_BODY_FAST),
            ground: has(GRAZE_BODY_GROUND),
        },
    ))
}

fn join_flags(disabled: bool, flags: BodyFlags) -> u32 {
    let bit = |flag: u32, set: bool| if set { flag } else { 0 };
    bit(GRAZE_BODY_DISABLED, disabled)
        | bit(GRAZE_BODY_ONE_WAY, flags.one_way)
        | bit(GRAZE_BODY_FAST, flags.fast)
        | bit(GRAZE_BODY_GROUND, flags.ground)
}

/// Options of a new body. Zero means default.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_body_options {
    /// Set this to sizeof(graze_body_options).
    pub size: u32,
    /// Any of the GRAZE_BODY_ flags.
    pub flags: u32,
    /// Any value of yours, such as an index or a pointer. It comes back in every result that names the body.
    pub user: u64,
    /// A bit for each layer that the body is on. 0 means the first layer, as 1 does.
    pub layers: u64,
    /// A bit for each layer that it ignores. Two bodies pair when each has a layer that the other does
    /// not ignore.
    pub ignore: u64,
    /// Two bodies with the same group, other than 0, never pair. See graze_body_set_group.
    pub group: u64,
}

/// The size of the struct in the first release.
pub(super) const FIRST_BODY_OPTIONS_SIZE: usize = 32;

#[inline(always)]
pub(super) unsafe fn read_body_options(
    name: impl Display,
    pointer: *const graze_body_options,
) -> Result<BodyOptions> {
    let options = read_options(&name, pointer, FIRST_BODY_OPTIONS_SIZE)?;
    let (disabled, flags) = split_flags(options.flags).map_err(|error| error.within(name))?;
    Ok(BodyOptions {
        user: options.user,
        layers: Layers { layers: options.layers, ignore: options.ignore },
        disabled,
        flags,
        group: options.group,
    })
}

/// Adds a body with a copy of `shape`, at the shape's pose. The body keeps the shape's geometry alive,
/// so you may destroy that at any time. `options` may be null. A world holds up to 16,777,216 bodies.
/// Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_create(
    world: graze_world,
    shape: *const graze_shape,
    options: *const graze_body_options,
    out: *mut graze_body,
) -> graze_status {
    change(world, |world| {
        let (out, mut hold) = (Out::new("out", out)?, None);
        let shape = read_shape("shape", shape, &mut hold)?;
        out.set(world.create_body(&shape, read_body_options("options", options)?)?.to_bits())
    })
}

/// Removes a body. Destroying it twice is an error. Needs the world alone.
#[unsafe(no_mangle)]
pub extern "C" fn graze_body_destroy(world: graze_world, body: graze_body) -> graze_status {
    change(world, |world| world.destroy_body(BodyId::from_bits(body)).map(|()| GRAZE_OK))
}

/// Gives 1 if `body` names a body of this world, enabled or not, and 0 for any other value, such as the id
/// of a destroyed body. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_is_alive(
    world: graze_world,
    body: graze_body,
    alive: *mut u32,
) -> graze_status {
    query(world, |world| Out::new("alive", alive)?.set(world.is_alive(BodyId::from_bits(body))))
}

/// Gives a body's pose, exactly as it was set. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_get_pose(
    world: graze_world,
    body: graze_body,
    pose: *mut graze_pose,
) -> graze_status {
    query(world, |world| Out::new("pose", pose)?.set(world.pose(BodyId::from_bits(body))?))
}

/// Moves a body, by any distance. Giving it the pose it has costs next to nothing. For many bodies,
/// graze_bodies_set_poses is faster. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_set_pose(
    world: graze_world,
    body: graze_body,
    pose: *const graze_pose,
) -> graze_status {
    change(world, |world| {
        world.set_pose(BodyId::from_bits(body), read("pose", pose)?.to_pose()?).map(|()| GRAZE_OK)
    })
}

/// Sets a body's pose as a jump, and not as a motion. The next sweep of a GRAZE_BODY_FAST body starts
/// at `pose`, and a mover that stood on the body is not carried along. Otherwise this is
/// graze_body_set_pose. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_teleport(
    world: graze_world,
    body: graze_body,
    pose: *const graze_pose,
) -> graze_status {
    change(world, |world| {
        world.teleport(BodyId::from_bits(body), read("pose", pose)?.to_pose()?).map(|()| GRAZE_OK)
    })
}

/// Gives the shape that a body was given, at its current pose. Its `geometry` is the id that the
/// geometry was created with, or 0 in a world that was loaded. If the shape has geometry, and that id
/// is 0 or you have destroyed it, replace it with one from graze_body_share_geometry before you use the
/// shape. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_get_shape(
    world: graze_world,
    body: graze_body,
    shape: *mut graze_shape,
) -> graze_status {
    query(world, |world| Out::new("shape", shape)?.set(world.shape(BodyId::from_bits(body))?))
}

/// Gives a new id for a body's geometry, which you must destroy, or 0 if its shape has none. The
/// geometry is shared, not copied, and outlives the body for as long as you keep the id. This is a
/// query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_share_geometry(
    world: graze_world,
    body: graze_body,
    out: *mut graze_geometry,
) -> graze_status {
    query(world, |world| {
        Out::new("out", out)?.set(match world.shape(BodyId::from_bits(body))?.core.geometry() {
            Some(geometry) => GEOMETRIES.insert(|_| geometry.clone())?,
            None => 0,
        })
    })
}

/// Gives a body another shape of any kind, and moves it to that shape's pose. Its id and its other
/// settings stay. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_set_shape(
    world: graze_world,
    body: graze_body,
    shape: *const graze_shape,
) -> graze_status {
    change(world, |world| {
        let mut hold = None;
        let shape = read_shape("shape", shape, &mut hold)?;
        world.set_shape(BodyId::from_bits(body), &shape).map(|()| GRAZE_OK)
    })
}

/// Gives the layers that a body is on and those it ignores. If it was given 0 as its layers, they read
/// as 1. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_get_layers(
    world: graze_world,
    body: graze_body,
    layers: *mut u64,
    ignore: *mut u64,
) -> graze_status {
    query(world, |world| {
        let outs = (Out::new("layers", layers)?, Out::new("ignore", ignore)?);
        let Layers { layers, ignore } = world.layers(BodyId::from_bits(body))?;
        outs.0.set(layers).and(outs.1.set(ignore))
    })
}

/// Changes the layers that a body is on and those it ignores, which mean what they do in
/// graze_body_options. Needs the world alone.
#[unsafe(no_mangle)]
pub extern "C" fn graze_body_set_layers(
    world: graze_world,
    body: graze_body,
    layers: u64,
    ignore: u64,
) -> graze_status {
    change(world, |world| {
        world.set_layers(BodyId::from_bits(body), Layers { layers, ignore }).map(|()| GRAZE_OK)
    })
}

/// Gives a body's group, or 0 if it has none. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_get_group(
    world: graze_world,
    body: graze_body,
    group: *mut u64,
) -> graze_status {
    query(world, |world| Out::new("group", group)?.set(world.group(BodyId::from_bits(body))?))
}

/// Puts a body in a group, or takes it out if `group` is 0. A group is any number, such as that of an
/// entity. Two bodies of one group never pair, and do not meet in graze_world_query_body or
/// graze_body_move. A pair that the change makes or breaks gets its event. Needs the world alone.
#[unsafe(no_mangle)]
pub extern "C" fn graze_body_set_group(
    world: graze_world,
    body: graze_body,
    group: u64,
) -> graze_status {
    change(world, |world| world.set_group(BodyId::from_bits(body), group).map(|()| GRAZE_OK))
}

/// Gives a body's user value. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_get_user(
    world: graze_world,
    body: graze_body,
    user: *mut u64,
) -> graze_status {
    query(world, |world| Out::new("user", user)?.set(world.user(BodyId::from_bits(body))?))
}

/// Changes the value that results give for a body. Needs the world alone.
#[unsafe(no_mangle)]
pub extern "C" fn graze_body_set_user(
    world: graze_world,
    body: graze_body,
    user: u64,
) -> graze_status {
    change(world, |world| world.set_user(BodyId::from_bits(body), user).map(|()| GRAZE_OK))
}

/// Gives 1 if pairs and queries see a body, or else 0. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_get_enabled(
    world: graze_world,
    body: graze_body,
    enabled: *mut u32,
) -> graze_status {
    query(world, |world| {
        Out::new("enabled", enabled)?.set(world.is_enabled(BodyId::from_bits(body))?)
    })
}

/// Hides a body from pairs and queries (0), or shows it again (any other value). A hidden body keeps
/// its id and can still be read and changed. Needs the world alone.
#[unsafe(no_mangle)]
pub extern "C" fn graze_body_set_enabled(
    world: graze_world,
    body: graze_body,
    enabled: u32,
) -> graze_status {
    change(world, |world| {
        world.set_enabled(BodyId::from_bits(body), enabled != 0).map(|()| GRAZE_OK)
    })
}

/// Gives a body's GRAZE_BODY_ flags, with GRAZE_BODY_DISABLED if it is hidden. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_body_get_flags(
    world: graze_world,
    body: graze_body,
    flags: *mut u32,
) -> graze_status {
    query(world, |world| {
        let body = BodyId::from_bits(body);
        Out::new("flags", flags)?.set(join_flags(!world.is_enabled(body)?, world.flags(body)?))
    })
}

/// Replaces all of a body's GRAZE_BODY_ flags, GRAZE_BODY_DISABLED included. Needs the world alone.
#[unsafe(no_mangle)]
pub extern "C" fn graze_body_set_flags(
    world: graze_world,
    body: graze_body,
    flags: u32,
) -> graze_status {
    change(world, |world| {
        let (body, (disabled, flags)) = (BodyId::from_bits(body), split_flags(flags)?);
        world.set_flags(body, flags)?;
        world.set_enabled(body, !disabled).map(|()| GRAZE_OK)
    })
}
