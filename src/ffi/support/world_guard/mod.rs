//! The guards of the exports that take a world. Each leases the world from its table, and poisons it
//! if the call panics.

#[cfg(test)]
mod tests;

use super::guard::guard;
use super::tables::WORLDS;
use crate::error::Result;
use crate::ffi::ids::graze_world;
use crate::ffi::status::graze_status;
use crate::world::World;

/// Runs an export that only reads a world, beside any other such calls.
#[inline(always)]
pub(in crate::ffi) fn query(
    world: graze_world,
    body: impl FnOnce(&World) -> Result<graze_status>,
) -> graze_status {
    guard(
        #[inline(always)]
        || {
            let world = &*WORLDS.read("world", world)?;
            world.check_poison()?;
            World::poison_on_panic(
                world,
                #[inline(always)]
                |world| body(world),
            )
        },
    )
}

/// Runs an export that needs a world alone.
#[inline(always)]
pub(in crate::ffi) fn change(
    world: graze_world,
    body: impl FnOnce(&mut World) -> Result<graze_status>,
) -> graze_status {
    change_even_if_poisoned(
        world,
        #[inline(always)]
        |world| {
            world.check_poison()?;
            body(world)
        },
    )
}

/// [`change`] for the exports that mend a poisoned world.
#[inline(always)]
pub(in crate::ffi) fn change_even_if_poisoned(
    world: graze_world,
    body: impl FnOnce(&mut World) -> Result<graze_status>,
) -> graze_status {
    guard(
        #[inline(always)]
        || {
            World::poison_on_panic(
                &mut *WORLDS.write("world", world)?,
                #[inline(always)]
                |world| body(world),
            )
        },
    )
}
