//! The bodies of a world that are nearest to a shape.

use super::filter::{graze_filter, read_view};
use super::ids::{graze_body, graze_world};
use super::measure::graze_gap;
use super::shape::{graze_shape, read_shape};
use super::status::graze_status;
use super::support::memory::Out;
use super::support::ranked::RankedOut;
use super::support::world_guard::query;
use crate::math::input::MAX_MAGNITUDE;
use crate::world::{Neighbor, Vicinity};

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
/// `max_distance`. Whether a body is within it is decided exactly, and GRAZE_ANY_DISTANCE sets no
/// limit. All bodies that touch or overlap the shape are at distance 0. Of bodies that are equally
/// near, it gives the first in the order of graze_world_query_shape. This is a query.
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
