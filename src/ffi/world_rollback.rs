//! Cloning and restoring worlds.

use super::ids::graze_world;
use super::status::{GRAZE_OK, graze_status};
use super::support::memory::Out;
use super::support::tables::WORLDS;
use super::support::world_guard::{change_even_if_poisoned, query};

/// Creates a separate world in the same state, which you must destroy too. It shares the tag, so it
/// accepts the same body ids, and the same calls give the same results, ids and events in both. This is
/// a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_clone(
    world: graze_world,
    out: *mut graze_world,
) -> graze_status {
    query(world, |world| {
        let (out, clone) = (Out::new("out", out)?, world.try_clone()?);
        out.set(WORLDS.insert(|_| clone)?)
    })
}

/// Copies the state of `source` into `world`, for rollback: the bodies, the flags, the pairs that have
/// begun, and the events that are waiting. `world` keeps its own pair method. Both must have the same
/// tag, as clones do. Either may be the older one, so this also takes a snapshot into an old clone.
///
/// Body ids rewind too: those that `source` has not given out are refused, and will be given out again.
/// Nothing is allocated unless `source` has grown past `world`. Needs `world` alone, and is a query of
/// `source`.
///
/// This also mends `world` after GRAZE_ERROR_INTERNAL, and then allocates. A `source` that has had such
/// an error and is not yet mended is refused.
#[unsafe(no_mangle)]
pub extern "C" fn graze_world_restore(world: graze_world, source: graze_world) -> graze_status {
    change_even_if_poisoned(world, |target| {
        if source == world {
            target.check_poison()?;
        } else {
            target.restore(&*WORLDS.read("source", source)?)?;
        }
        Ok(GRAZE_OK)
    })
}
