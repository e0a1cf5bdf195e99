//! Tables that turn generational ids into objects, safely from any thread.
//!
//! A slot's one atomic word says which generation lives there and who is using it. Destroying an
//! object only marks it; whoever is the last to use it frees it. Slots are never freed or moved.

use std::cell::UnsafeCell;
use std::fmt::Display;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::error::{Error, Result, TryGrow, error};

/// The top three bits of every id. A body takes the third for its own use.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Finder = 1,
    World = 2,
    Geometry = 4,
}

const KIND_NAMES: [&str; 8] = ["", "finder", "world", "", "geometry", "", "body", "body"];
const KIND_SHIFT: u32 = 61;

// An id is kind, generation (29 bits), index (32 bits). A state is the same upper half, then these.
const LIVE: u64 = 1 << 31;
const WRITER: u64 = 1 << 30;
const READERS: u64 = WRITER - 1;
const IDENTITY: u64 = !0 << 32;
const GENERATION_STEP: u64 = 1 << 32;

/// Chunk k has `FIRST_CHUNK << k` slots.
const FIRST_CHUNK: usize = 64;
const CHUNKS: usize = 20;

struct Slot<T> {
    state: AtomicU64,
    value: UnsafeCell<Option<T>>,
}

// The state word gives `value` to many readers or one writer, as a lock does.
unsafe impl<T: Send + Sync> Sync for Slot<T> {}

struct Vacancies {
    /// The next id of each free slot. It has room for every slot, so that freeing cannot fail.
    ids: Vec<u64>,
    slots_used: usize,
}

pub(super) struct Table<T> {
    kind: Kind,
    chunks: [OnceLock<Vec<Slot<T>>>; CHUNKS],
    vacancies: Mutex<Vacancies>,
}

#[inline(always)]
fn chunk_and_offset(index: usize) -> (usize, usize) {
    let chunk = (index / FIRST_CHUNK + 1).ilog2() as usize;
    (chunk, index - FIRST_CHUNK * ((1 << chunk) - 1))
}

impl<T> Table<T> {
    pub const fn new(kind: Kind) -> Self {
        let vacancies = Mutex::new(Vacancies { ids: Vec::new(), slots_used: 0 });
        Self { kind, chunks: [const { OnceLock::new() }; CHUNKS], vacancies }
    }

    #[inline(always)]
    fn slot(&self, id: u64) -> Option<&Slot<T>> {
        let (chunk, offset) = chunk_and_offset(id as u32 as usize);
        self.chunks.get(chunk)?.get()?.get(offset)
    }

    /// Stores what `make` builds from the new id, and returns that id.
    pub fn insert(&self, make: impl FnOnce(u64) -> T) -> Result<u64> {
        let id = self.vacant_id()?;
        let slot = self.slot(id).expect("a vacant id has a slot");
        // Nobody else touches a slot that is neither live nor in the vacancies.
        unsafe { *slot.value.get() = Some(make(id)) };
        slot.state.store(id & IDENTITY | LIVE, Ordering::Release);
        Ok(id)
    }

    fn vacant_id(&self) -> Result<u64> {
        let mut vacancies = self.vacancies.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(id) = vacancies.ids.pop() {
            return Ok(id);
        }
        let index = vacancies.slots_used;
        let (chunk, offset) = chunk_and_offset(index);
        let cell = self
            .chunks
            .get(chunk)
            .ok_or_else(|| error!(Limit, "too many {} ids are in use", self.noun()))?;
        if offset == 0 {
            let size = FIRST_CHUNK << chunk;
            vacancies.ids.try_reserve_exact(index + size)?;
            let slots = Vec::try_collect(
                (0..size).map(|_| Slot { state: AtomicU64::new(0), value: UnsafeCell::new(None) }),
            )?;
            cell.get_or_init(|| slots);
        }
        vacancies.slots_used += 1;
        Ok((self.kind as u64) << KIND_SHIFT | index as u64)
    }

    /// Moves a live slot whose state has none of the `clashing` bits to `change(state)`.
    #[inline(always)]
    fn claim(
        &self,
        name: impl Display,
        id: u64,
        clashing: u64,
        change: impl Fn(u64) -> u64,
    ) -> Result<&Slot<T>> {
        let wanted = id & IDENTITY | LIVE;
        let Some(slot) = self.slot(id) else { return Err(self.refusal(&name, id, false)) };
        let allowed =
            |state: u64| (state & (IDENTITY | LIVE | clashing) == wanted).then(|| change(state));
        match slot.state.fetch_update(Ordering::Acquire, Ordering::Relaxed, allowed) {
            Ok(_) => Ok(slot),
            Err(state) => Err(self.refusal(&name, id, state & (IDENTITY | LIVE) == wanted)),
        }
    }

    /// Shared use. Errors name the id as `name`.
    #[inline(always)]
    pub fn read(&self, name: impl Display, id: u64) -> Result<Lease<'_, T, 1>> {
        Ok(Lease { table: self, slot: self.claim(name, id, WRITER, |state| state + 1)?, id })
    }

    /// Sole use.
    #[inline(always)]
    pub fn write(&self, name: impl Display, id: u64) -> Result<Lease<'_, T, WRITER>> {
        Ok(Lease {
            table: self,
            slot: self.claim(name, id, WRITER | READERS, |state| state + WRITER)?,
            id,
        })
    }

    /// Ends the id at once. The object goes when the calls that are using it have finished.
    pub fn remove(&self, name: impl Display, id: u64) -> Result<()> {
        let slot = self.claim(name, id, 0, |state| state - LIVE + 1)?;
        drop(Lease::<T, 1> { table: self, slot, id });
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn free(&self, slot: &Slot<T>, id: u64) {
        // The slot is dead and unused, so this is the only access.
        drop(unsafe { (*slot.value.get()).take() });
        let next = id + GENERATION_STEP;
        // A slot whose generations are used up retires, so that no id is ever given twice.
        if next >> KIND_SHIFT == id >> KIND_SHIFT {
            self.vacancies.lock().unwrap_or_else(PoisonError::into_inner).ids.push(next);
        }
    }

    fn noun(&self) -> &'static str {
        KIND_NAMES[self.kind as usize]
    }

    #[cold]
    #[inline(never)]
    fn refusal(&self, name: &dyn Display, id: u64, live: bool) -> Error {
        let (wanted, given) = (self.noun(), KIND_NAMES[(id >> KIND_SHIFT) as usize]);
        if live {
            error!(Busy, "{name} is in use by another thread; a change needs it alone")
        } else if given == wanted {
            error!(Handle, "{name} is the id of a {wanted} that was destroyed or never created")
        } else if given.is_empty() {
            error!(Handle, "{name} is {id}, which is not the id of a {wanted}")
        } else {
            error!(Handle, "{name} is the id of a {given}, not of a {wanted}")
        }
    }
}

/// Keeps an object alive while a call uses it. `SHARE` is what it added to the slot's state.
pub(super) struct Lease<'t, T, const SHARE: u64> {
    table: &'t Table<T>,
    slot: &'t Slot<T>,
    id: u64,
}

impl<T, const SHARE: u64> Deref for Lease<'_, T, SHARE> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // A slot is filled before it becomes live, and emptied after its last lease.
        unsafe { (*self.slot.value.get()).as_ref().unwrap_unchecked() }
    }
}

impl<T> DerefMut for Lease<'_, T, WRITER> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        unsafe { (*self.slot.value.get()).as_mut().unwrap_unchecked() }
    }
}

impl<T, const SHARE: u64> Drop for Lease<'_, T, SHARE> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.slot.state.fetch_sub(SHARE, Ordering::AcqRel) & !IDENTITY == SHARE {
            self.table.free(self.slot, self.id);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::ErrorKind;

    fn kind<T>(result: Result<T>) -> Option<ErrorKind> {
        result.err().map(|error| error.kind())
    }

    #[test]
    fn readers_share_and_a_writer_is_alone() {
        let table = Table::new(Kind::World);
        let id = table.insert(|_| 5).unwrap();
        let readers = (table.read("id", id).unwrap(), table.read("id", id).unwrap());
        assert_eq!(kind(table.write("id", id)), Some(ErrorKind::Busy));
        drop(readers);
        let mut writer = table.write("id", id).unwrap();
        *writer += 1;
        assert_eq!(kind(table.read("id", id)), Some(ErrorKind::Busy));
        drop(writer);
        assert_eq!(*table.read("id", id).unwrap(), 6);
    }

    #[test]
    fn a_removed_object_outlives_its_leases_but_its_id_does_not() {
        let (table, witness) = (Table::new(Kind::Geometry), Arc::new(()));
        let id = table.insert(|_| witness.clone()).unwrap();
        let lease = table.write("id", id).unwrap();
        table.remove("id", id).unwrap();
        assert_eq!(kind(table.remove("id", id)), Some(ErrorKind::Handle));
        assert_eq!(Arc::strong_count(&lease), 2);
        drop(lease);
        assert_eq!(Arc::strong_count(&witness), 1);
        assert_ne!(table.insert(|_| witness.clone()).unwrap(), id);
        assert_eq!(kind(table.read("id", id)), Some(ErrorKind::Handle));
    }

    #[test]
    fn ids_stay_distinct_across_chunks() {
        let table = Table::new(Kind::Geometry);
        let ids: Vec<u64> = (0..1000).map(|_| table.insert(|id| id).unwrap()).collect();
        assert!(ids.iter().all(|&id| *table.read("id", id).unwrap() == id));
        for stray in [0, 7, u64::MAX, ids[999] + 1, ids[0] ^ 3 << KIND_SHIFT] {
            assert_eq!(kind(table.read("id", stray)), Some(ErrorKind::Handle));
        }
    }

    #[test]
    fn racing_threads_free_each_object_once() {
        let (table, witness) = (Table::new(Kind::Geometry), Arc::new(()));
        let ids: Vec<u64> =
            (0..20_000).map(|_| table.insert(|_| witness.clone()).unwrap()).collect();
        let work = || {
            ids.iter()
                .filter(|&&id| (table.read("id", id), table.remove("id", id)).1.is_ok())
                .count()
        };
        let removed = std::thread::scope(|scope| {
            [scope.spawn(work), scope.spawn(work)].map(|thread| thread.join().unwrap())
        });
        assert_eq!(removed[0] + removed[1], ids.len());
        assert_eq!(Arc::strong_count(&witness), 1);
    }
}
