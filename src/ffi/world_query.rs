//! The bodies of a world that meet something.

use super::filter::{graze_filter, read_view};
use super::ids::{graze_body, graze_world};
use super::shape::{graze_shape, graze_vec2, read_shape, read_vec2};
use super::status::graze_status;
use super::support::memory::Out;
use super::support::ranked::RankedOut;
use super::support::world_guard::query;
use crate::error::Result;
use crate::world::{BodyId, Match, QueryRegion, WorldView};

/// A body that touches or overlaps what was asked about.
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
    view: &WorldView<'_>,
    region: &QueryRegion<'_>,
    matches: *mut graze_match,
    capacity: u32,
    total: *mut u32,
) -> Result<graze_status> {
    RankedOut::fill("matches", matches, capacity, total, |out| view.matches(region, out))
}

/// Lists the bodies that touch or overlap `shape`. Each relation is exact, as graze_relate gives it.
/// The order depends only on the sequence of creates and destroys. `filter` may be null. This is a
/// query.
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
        let region = QueryRegion::of_shape(&read_shape("shape", shape, &mut hold)?)?;
        list(&read_view(world, filter)?, &region, matches, capacity, total)
    })
}

/// Lists the bodies that hold a point, as graze_world_query_shape does. This is a query.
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
        let region = QueryRegion::of_point(read_vec2("point", point)?)?;
        list(&read_view(world, filter)?, &region, matches, capacity, total)
    })
}

/// Lists the bodies that touch or overlap the box between two opposite corners, in any order, as
/// graze_world_query_shape does. This is a query.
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
        list(&read_view(world, filter)?, &QueryRegion::of_box(a, b)?, matches, capacity, total)
    })
}

/// Lists the other bodies that touch or overlap `body`, as graze_world_query_shape does. `body` may be
/// disabled. As in a pair, each of the two must have a layer that the other does not ignore, and they
/// must share no group. `filter` narrows that further. This is a query.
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

/// Gives 1 if graze_world_query_shape would list a body, and 0 otherwise. It stops at the first that it
/// finds. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_shape_any(
    world: graze_world,
    shape: *const graze_shape,
    filter: *const graze_filter,
    found: *mut u32,
) -> graze_status {
    query(world, |world| {
        let mut hold = None;
        let region = QueryRegion::of_shape(&read_shape("shape", shape, &mut hold)?)?;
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
        let region = QueryRegion::of_point(read_vec2("point", point)?)?;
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
        Out::new("found", found)?
            .set(read_view(world, filter)?.has_match(&QueryRegion::of_box(a, b)?))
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
