//! Saving a world as bytes, and loading it.

use super::ids::graze_world;
use super::status::{GRAZE_OK, GRAZE_TRUNCATED, graze_status};
use super::support::guard::guard;
use super::support::memory::Out;
use super::support::tables::WORLDS;
use super::support::world_guard::query;
use crate::error::error;
use crate::world::World;

/// Gives the world as a list of bytes, which graze_world_load takes in this or any later version, on
/// any platform. They hold its bodies, ids, geometry, the pairs that have begun, and the events that
/// are waiting.
///
/// Within a version, equal states give equal bytes. Geometry of equal content is stored once. The
/// methods of the world and of its polygons change no result, and are not stored. Counting takes as
/// long as saving. This is a query, but it allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_save(
    world: graze_world,
    bytes: *mut u8,
    capacity: u64,
    total: *mut u64,
) -> graze_status {
    query(world, |world| {
        if bytes.is_null() && capacity > 0 {
            return Err(error!(Argument, "bytes is null, but capacity is {capacity}"));
        }
        let (total, saved) = (Out::new("total", total)?, world.save()?);
        let fitting = capacity.min(saved.len() as u64) as usize;
        if !bytes.is_null() {
            bytes.copy_from_nonoverlapping(saved.as_ptr(), fitting);
        }
        total.set(saved.len() as u64)?;
        Ok(if fitting < saved.len() && !bytes.is_null() { GRAZE_TRUNCATED } else { GRAZE_OK })
    })
}

/// Creates a world from the `count` bytes that graze_world_save gave. It is as a clone of the saved
/// world would be: it has the same tag, accepts the same body ids, and goes on with the same events.
///
/// It has its own copy of the geometry, which has no id: graze_body_get_shape gives 0 there, and
/// graze_body_share_geometry gives an id. Bytes that are cut short, damaged or from a newer version
/// give GRAZE_ERROR_ARGUMENT, and the message says which.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_load(
    bytes: *const u8,
    count: u64,
    out: *mut graze_world,
) -> graze_status {
    guard(|| {
        let out = Out::new("out", out)?;
        let bytes = match isize::try_from(count) {
            Ok(0) => &[],
            _ if bytes.is_null() => return Err(error!(Argument, "bytes is null")),
            Ok(count) => std::slice::from_raw_parts(bytes, count as usize),
            Err(_) => return Err(error!(Limit, "bytes is larger than the address space")),
        };
        let world = World::load(bytes)?;
        out.set(WORLDS.insert(|_| world)?)
    })
}
