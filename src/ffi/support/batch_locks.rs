//! Keeps the ids of many geometries alive through one call, which must not fail once it has written some results.
//!
//! A lease on each would need memory, and a query takes none. So the ids share a few locks, which a batch holds
//! for reading, and which a destroyer waits for.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

const LOCKS: usize = u32::BITS as usize;

static BATCHES: [RwLock<()>; LOCKS] = [const { RwLock::new(()) }; LOCKS];

/// While the result lives, none of these ids is destroyed. The id 0 names no geometry.
pub(in crate::ffi) fn keep_alive(
    ids: impl Iterator<Item = u64>,
) -> [Option<RwLockReadGuard<'static, ()>>; LOCKS] {
    let wanted = ids.fold(0, |bits, id| bits | u32::from(id != 0) << (id as usize % LOCKS));
    // Every batch takes its locks in the same order, so no two wait for each other.
    std::array::from_fn(|lock| {
        (wanted >> lock & 1 != 0)
            .then(|| BATCHES[lock].read().unwrap_or_else(PoisonError::into_inner))
    })
}

/// While the result lives, no batch has this id.
pub(in crate::ffi) fn wait_for_batches(id: u64) -> RwLockWriteGuard<'static, ()> {
    BATCHES[id as usize % LOCKS].write().unwrap_or_else(PoisonError::into_inner)
}
