//! The bodies of a world that meet something, or are nearest to it.

use super::body::graze_body;
use super::measure::graze_gap;
use super::memory::{Out, check_flags, read, read_options};
use super::ranked::RankedOut;
use super::shape::{graze_shape, graze_vec2, read_shape};
use super::status::graze_status;
use super::world::{graze_world, query};
use crate::error::Result;
use crate::math::input::MAX_MAGNITUDE;
use crate::world::{Region, Vicinity, View};
use crate::{BodyId, Match, Neighbor, QueryFilter, Vec2, World};

/// A filter flag: leave out matches that only touch. Casts and nearest queries pay it no heed.
pub const GRAZE_FILTER_SKIP_TOUCHING: u32 = 1;

/// Which bodies a query sees. Null, or zero in all but `size`, means every enabled body.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_filter {
    /// Set this to sizeof(graze_filter).
    pub size: u32,
    /// 0 or GRAZE_FILTER_SKIP_TOUCHING.
    pub flags: u32,
    /// A bit for each layer to ignore. A body counts if it has a layer that is not ignored, whatever it
    /// ignores itself.
    pub ignore: u64,
    /// 0, or a live body to leave out, such as the one that asks.
    pub skip: graze_body,
}

const FIRST_FILTER_SIZE: usize = 24;

/// The bodies that pass the caller's filter.
#[inline(always)]
pub(super) unsafe fn read_view(world: &World, filter: *const graze_filter) -> Result<View<'_>> {
    let graze_filter { flags, ignore, skip, .. } =
        read_options("filter", filter, FIRST_FILTER_SIZE)?;
    check_flags("filter.flags", flags, GRAZE_FILTER_SKIP_TOUCHING)?;
    let skip = (skip != 0).then_some(BodyId::from_bits(skip));
    world.view(QueryFilter { ignore, skip, skip_touching: flags != 0 })
}

#[inline(always)]
pub(super) unsafe fn read_vec2(name: &str, pointer: *const graze_vec2) -> Result<Vec2> {
    read(name, pointer).map(Vec2::from)
}

/// A body that is not GRAZE_APART from what was asked about.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_match {
    /// The body.
    pub body: graze_body,
    /// Its user value.
    pub user: u64,
    /// GRAZE_TOUCHING or GRAZE_OVERLAPPING.
    pub relation: u32,
    /// Reserved: 0.
    pub reserved: u32,
}

impl From<Match> for graze_match {
    #[inline(always)]
    fn from(Match { body, user, relation }: Match) -> Self {
        Self { body: body.to_bits(), user, relation: relation as u32, reserved: 0 }
    }
}

#[inline(always)]
unsafe fn list(
    view: &View<'_>,
    region: &Region<'_>,
    matches: *mut graze_match,
    capacity: u32,
    total: *mut u32,
) -> Result<graze_status> {
    RankedOut::fill("matches", matches, capacity, total, |out| view.matches(region, out))
}

/// Lists the bodies that are not GRAZE_APART from `shape`. Each relation is exact, as graze_relate
/// gives it. The order depends only on the sequence of creates and destroys. `filter` may be null.
/// This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_shape(
    world: graze_world,
    shape: *const graze_shape,
    filter: *const graze_filter,
    matches: *mut graze_match,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let mut hold = None;
        let region = Region::of_shape(&read_shape("shape", shape, &mut hold)?)?;
        list(&read_view(world, filter)?, &region, matches, capacity, total)
    })
}

/// graze_world_query_shape for a point. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_point(
    world: graze_world,
    point: *const graze_vec2,
    filter: *const graze_filter,
    matches: *mut graze_match,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let region = Region::of_point(read_vec2("point", point)?)?;
        list(&read_view(world, filter)?, &region, matches, capacity, total)
    })
}

/// graze_world_query_shape for the box between two opposite corners, in any order. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_box(
    world: graze_world,
    corner_a: *const graze_vec2,
    corner_b: *const graze_vec2,
    filter: *const graze_filter,
    matches: *mut graze_match,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let (a, b) = (read_vec2("corner_a", corner_a)?, read_vec2("corner_b", corner_b)?);
        list(&read_view(world, filter)?, &Region::of_box(a, b)?, matches, capacity, total)
    })
}

/// graze_world_query_shape for a body, which may be disabled and is not listed itself. As in pairs, the
/// layers of both bodies must admit the other; `filter` narrows that further. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_body(
    world: graze_world,
    body: graze_body,
    filter: *const graze_filter,
    matches: *mut graze_match,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let (view, region) = read_view(world, filter)?.around(BodyId::from_bits(body))?;
        list(&view, &region, matches, capacity, total)
    })
}

/// Gives 1 if graze_world_query_shape would list a body, and 0 otherwise. Stops at the first. This is a
/// query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_shape_any(
    world: graze_world,
    shape: *const graze_shape,
    filter: *const graze_filter,
    found: *mut u32,
) -> graze_status {
    query(world, |world| {
        let mut hold = None;
        let region = Region::of_shape(&read_shape("shape", shape, &mut hold)?)?;
        Out::new("found", found)?.set(read_view(world, filter)?.has_match(&region))
    })
}

/// Gives 1 if graze_world_query_point would list a body, and 0 otherwise. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_point_any(
    world: graze_world,
    point: *const graze_vec2,
    filter: *const graze_filter,
    found: *mut u32,
) -> graze_status {
    query(world, |world| {
        let region = Region::of_point(read_vec2("point", point)?)?;
        Out::new("found", found)?.set(read_view(world, filter)?.has_match(&region))
    })
}

/// Gives 1 if graze_world_query_box would list a body, and 0 otherwise. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_box_any(
    world: graze_world,
    corner_a: *const graze_vec2,
    corner_b: *const graze_vec2,
    filter: *const graze_filter,
    found: *mut u32,
) -> graze_status {
    query(world, |world| {
        let (a, b) = (read_vec2("corner_a", corner_a)?, read_vec2("corner_b", corner_b)?);
        Out::new("found", found)?.set(read_view(world, filter)?.has_match(&Region::of_box(a, b)?))
    })
}

/// Gives 1 if graze_world_query_body would list a body, and 0 otherwise. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_body_any(
    world: graze_world,
    body: graze_body,
    filter: *const graze_filter,
    found: *mut u32,
) -> graze_status {
    query(world, |world| {
        let (view, region) = read_view(world, filter)?.around(BodyId::from_bits(body))?;
        Out::new("found", found)?.set(view.has_match(&region))
    })
}

/// No limit to a nearest query. The header's copy is in `helpers.h`.
pub const GRAZE_ANY_DISTANCE: f32 = 1e15;
const _: () = assert!(GRAZE_ANY_DISTANCE == MAX_MAGNITUDE);

/// A body, and how far it is from what was asked about.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_neighbor {
    /// The body.
    pub body: graze_body,
    /// Its user value.
    pub user: u64,
    /// As graze_distance gives it, from the shape that was asked about to the body.
    pub gap: graze_gap,
    /// Reserved: 0.
    pub reserved: u32,
}

impl From<Neighbor> for graze_neighbor {
    #[inline]
    fn from(Neighbor { body, user, gap }: Neighbor) -> Self {
        Self { body: body.to_bits(), user, gap: gap.into(), reserved: 0 }
    }
}

fn limit(max_distance: f32) -> Option<f32> {
    (max_distance != GRAZE_ANY_DISTANCE).then_some(max_distance)
}

/// Gives the body nearest to `shape`, which may be a graze_point, or all zeros if there is none within
/// `max_distance`. That is decided exactly; GRAZE_ANY_DISTANCE sets no limit. Bodies that are not
/// GRAZE_APART from the shape all tie, at 0, and ties go by the order of graze_world_query_shape. This
/// is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_nearest(
    world: graze_world,
    shape: *const graze_shape,
    max_distance: f32,
    filter: *const graze_filter,
    out: *mut graze_neighbor,
) -> graze_status {
    query(world, |world| {
        let (out, mut hold) = (Out::new("out", out)?, None);
        let vicinity = Vicinity::new(&read_shape("shape", shape, &mut hold)?, limit(max_distance))?;
        let nearest = read_view(world, filter)?.nearest(&vicinity);
        out.set(nearest.map(graze_neighbor::from).unwrap_or_default())
    })
}

/// Lists the `k` bodies nearest to `shape`, nearest first, as graze_world_query_nearest finds one.
/// `neighbors` has room for `k`. `total` is less than `k` only if no more are within `max_distance`;
/// the result is never GRAZE_TRUNCATED. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_k_nearest(
    world: graze_world,
    shape: *const graze_shape,
    max_distance: f32,
    filter: *const graze_filter,
    neighbors: *mut graze_neighbor,
    k: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let (view, mut hold) = (read_view(world, filter)?, None);
        let vicinity = Vicinity::new(&read_shape("shape", shape, &mut hold)?, limit(max_distance))?;
        RankedOut::fill("neighbors", neighbors, k, total, |out| {
            view.k_nearest(&vicinity, k as usize, out)
        })
    })
}
