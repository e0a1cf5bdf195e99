//! Creating worlds, and asking them for their pairs.

use super::finder::to_pair_method;
use super::ids::{graze_body, graze_world};
use super::status::{GRAZE_OK, graze_status};
use super::support::guard::guard;
use super::support::memory::{ListOut, Out, check_flags, read_options};
use super::support::tables::WORLDS;
use super::support::world_guard::{change, change_even_if_poisoned, query};
use crate::error::{Result, error};
use crate::math::simd::dispatch::vectorized;
use crate::world::{Pair, World, WorldOptions};

/// A world flag: leave pairs that only touch out of graze_world_pairs and graze_world_events.
pub const GRAZE_WORLD_SKIP_TOUCHING: u32 = 1;

/// Options of graze_world_create. Zero means default.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_world_options {
    /// Set this to sizeof(graze_world_options).
    pub size: u32,
    /// 0 or GRAZE_WORLD_SKIP_TOUCHING.
    pub flags: u32,
    /// A number up to 65,535 that becomes a part of every body id; 0 picks one that no other live world
    /// has. Set it for lockstep games and replays: worlds with the same tag give the same ids for the
    /// same creates and destroys, on any machine. They cannot tell each other's ids from their own.
    pub tag: u32,
    /// How graze_world_pairs finds its pairs: a GRAZE_PAIRS_ constant. It changes no result, and queries
    /// work under every method.
    pub method: u32,
}

const FIRST_OPTIONS_SIZE: usize = 16;

impl graze_world_options {
    fn to_options(self) -> Result<WorldOptions> {
        check_flags("options.flags", self.flags, GRAZE_WORLD_SKIP_TOUCHING)?;
        let method = to_pair_method("options.method", self.method)?;
        let tag = u16::try_from(self.tag).map_err(|_| {
            error!(Argument, "options.tag is {}, beyond the limit of 65535", self.tag)
        })?;
        Ok(WorldOptions { skip_touching: self.flags & GRAZE_WORLD_SKIP_TOUCHING != 0, tag, method })
    }
}

/// Two bodies that can pair, and that touch, overlap or are within a margin. Two bodies can pair if
/// both are enabled, they share no group, and each has a layer that the other does not ignore.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_pair {
    /// One body.
    pub a: graze_body,
    /// The other.
    pub b: graze_body,
    /// The user value of `a`.
    pub user_a: u64,
    /// The user value of `b`.
    pub user_b: u64,
    /// GRAZE_TOUCHING or GRAZE_OVERLAPPING. Only graze_world_pairs_within also gives GRAZE_APART.
    pub relation: u32,
    /// Reserved: 0.
    pub reserved: u32,
}

impl From<Pair> for graze_pair {
    #[inline(always)]
    fn from(pair: Pair) -> Self {
        Self {
            a: pair.a.to_bits(),
            b: pair.b.to_bits(),
            user_a: pair.user_a,
            user_b: pair.user_b,
            relation: pair.relation as u32,
            reserved: 0,
        }
    }
}

/// Creates an empty world. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_create(
    options: *const graze_world_options,
    out: *mut graze_world,
) -> graze_status {
    guard(|| {
        let out = Out::new("out", out)?;
        let options = read_options("options", options, FIRST_OPTIONS_SIZE)?;
        let world = World::with_options(options.to_options()?)?;
        out.set(WORLDS.insert(|_| world)?)
    })
}

/// Destroys a world and its bodies. Any thread may call this at any time; calls in flight finish
/// first. Destroying it twice is an error.
#[unsafe(no_mangle)]
pub extern "C" fn graze_world_destroy(world: graze_world) -> graze_status {
    guard(|| WORLDS.remove("world", world).map(|()| GRAZE_OK))
}

/// Destroys every body, and keeps the memory for new ones. Needs the world alone.
///
/// This also mends a world after GRAZE_ERROR_INTERNAL. In that case the world frees its memory and
/// forgets its events, so the pairs that had begun get no end. Old body ids stay refused in either
/// case.
#[unsafe(no_mangle)]
pub extern "C" fn graze_world_clear(world: graze_world) -> graze_status {
    change_even_if_poisoned(world, |world| {
        world.clear();
        Ok(GRAZE_OK)
    })
}

/// Makes room for `body_count` bodies in all, so that creating them allocates nothing. A world holds up
/// to 16,777,216. This is never required, and never gives memory back. Needs the world alone.
#[unsafe(no_mangle)]
pub extern "C" fn graze_world_reserve(world: graze_world, body_count: u32) -> graze_status {
    change(world, |world| world.reserve(body_count as usize).map(|()| GRAZE_OK))
}

/// Does now the work that changes have left for the next query, so that threads which are about to
/// query need not wait for each other. It is never required. This is a query.
#[unsafe(no_mangle)]
pub extern "C" fn graze_world_prepare(world: graze_world) -> graze_status {
    query(world, |world| {
        world.prepare();
        Ok(GRAZE_OK)
    })
}

/// Gives the number of bodies, disabled ones included. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_count_bodies(
    world: graze_world,
    count: *mut u32,
) -> graze_status {
    query(world, |world| Out::new("count", count)?.set(world.body_count() as u32))
}

/// Lists every body, disabled ones included, in an order that depends only on the sequence of creates and
/// destroys. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_list_bodies(
    world: graze_world,
    bodies: *mut graze_body,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let mut list = ListOut::new("bodies", bodies, capacity, total)?;
        world.bodies().for_each(|body| list.push(body.to_bits()));
        list.finish()
    })
}

/// Lists every two bodies that can pair (see graze_pair) and that touch or overlap. Each pair is listed
/// once. Each relation is exact, as graze_relate gives it.
///
/// The order of the list, and of the two bodies of a pair, depends only on the sequence of creates and
/// destroys. Asking again with nothing changed only copies, so it is cheap to count first, or to retry
/// with a larger buffer. More than 2^28 pairs whose bounding boxes meet give GRAZE_ERROR_LIMIT. Needs
/// the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_pairs(
    world: graze_world,
    pairs: *mut graze_pair,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    change(world, |world| {
        let mut list = ListOut::new("pairs", pairs, capacity, total)?;
        let runs = world.pair_runs()?;
        vectorized!(_simd => for run in runs {
            list.look_ahead();
            list.extend(run);
        });
        list.finish()
    })
}
