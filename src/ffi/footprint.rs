//! How much memory worlds and geometry hold.

use super::ids::{graze_geometry, graze_world};
use super::status::{GRAZE_OK, graze_status};
use super::support::guard::guard;
use super::support::memory::Out;
use super::support::tables::GEOMETRIES;
use super::support::world_guard::{change, query};

/// Gives the bytes of memory that a geometry holds. The number grows when a query first needs something
/// that is then kept, such as the hull of a mover. Tiles that edited maps share count for each of the
/// maps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_geometry_count_bytes(
    geometry: graze_geometry,
    bytes: *mut u64,
) -> graze_status {
    guard(|| {
        Out::new("bytes", bytes)?.set(GEOMETRIES.read("geometry", geometry)?.byte_count() as u64)
    })
}

/// Gives the bytes of memory that a world holds, caches and spare room included. Geometry may be shared, so it
/// is left out. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_count_bytes(
    world: graze_world,
    bytes: *mut u64,
) -> graze_status {
    query(world, |world| Out::new("bytes", bytes)?.set(world.byte_count()? as u64))
}

/// Gives back the memory of a world's caches, of what was reserved, and of destroyed bodies. This
/// changes no result, but the next frames allocate again and find every pair anew.
///
/// Bodies keep their ids, so the room of a destroyed body is freed only if no live body comes after it
/// in the order of graze_world_list_bodies. Even then 16 bytes stay, so that its id is still refused.
/// The new memory is taken before the old is freed, so this can fail with GRAZE_ERROR_MEMORY. Needs the
/// world alone.
#[unsafe(no_mangle)]
pub extern "C" fn graze_world_trim(world: graze_world) -> graze_status {
    change(world, |world| world.trim().map(|()| GRAZE_OK))
}
