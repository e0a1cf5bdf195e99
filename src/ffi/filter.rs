//! Which bodies a query sees.

use super::body::body_or_none;
use super::ids::graze_body;
use super::support::memory::{check_flags, read_options};
use crate::error::Result;
use crate::world::{QueryFilter, World, WorldView};

/// A filter flag: leave out matches that only touch. It has no effect on casts, nearest queries and views.
pub const GRAZE_FILTER_SKIP_TOUCHING: u32 = 1;

/// Which bodies a query sees. Null, or zero in all but `size`, means every enabled body.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_filter {
    /// Set this to sizeof(graze_filter).
    pub size: u32,
    /// 0 or GRAZE_FILTER_SKIP_TOUCHING.
    pub flags: u32,
    /// A bit for each layer to ignore. The query sees a body if that has a layer which is not ignored
    /// here. What the body itself ignores does not matter.
    pub ignore: u64,
    /// 0, or a live body to leave out, such as the one that asks.
    pub skip: graze_body,
    /// 0, or a group whose bodies to leave out. Unlike `skip`, it stays valid when those bodies are destroyed.
    pub skip_group: u64,
}

const FIRST_FILTER_SIZE: usize = 24;

#[inline(always)]
pub(super) unsafe fn read_filter(filter: *const graze_filter) -> Result<QueryFilter> {
    let graze_filter { flags, ignore, skip, skip_group, .. } =
        read_options("filter", filter, FIRST_FILTER_SIZE)?;
    check_flags("filter.flags", flags, GRAZE_FILTER_SKIP_TOUCHING)?;
    Ok(QueryFilter { ignore, skip: body_or_none(skip), skip_touching: flags != 0, skip_group })
}

/// The bodies that pass the caller's filter. The export's guard has checked the world for poison.
#[inline(always)]
pub(super) unsafe fn read_view(
    world: &World,
    filter: *const graze_filter,
) -> Result<WorldView<'_>> {
    world.view_unguarded("filter.skip", read_filter(filter)?)
}
