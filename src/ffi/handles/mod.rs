//! Tables that turn generational ids into objects, safely from any thread.
//!
//! A slot's one atomic word says which generation lives there and who is using it. Destroying an
//! object marks it; whoever is the last to use it frees it. Slots are never freed or moved.
//!
//! Readers of an object that threads share sit in [`Seats`] instead. A reader takes its seat and then
//! checks the word; a writer or destroyer changes the word and then looks at the seats. Both are
//! sequentially consistent, so at least one sees the other.

mod seats;
#[cfg(test)]
mod tests;

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use seats::{Seated, Seats};

use crate::error::{Error, Result, TryGrow, error};

/// The top three bits of every id. A body takes the third for its own use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Finder = 1,
    World = 2,
    Geometry = 4,
}

/// An object that C knows by an id.
pub(super) trait Handled: Send + Sync {
    const KIND: Kind;
}

const KIND_NAMES: [&str; 8] = ["", "finder", "world", "", "geometry", "", "body", "body"];
const KIND_SHIFT: u32 = 61;

// An id is kind, generation (29 bits), index (32 bits). A state is the same upper half, then these.
// A vacant slot has its next identity there, and the ticket of the next vacant slot for `READERS`.
const LIVE: u64 = 1 << 31;
const WRITER: u64 = 1 << 30;
/// Readers may be in the seats.
const SHARED: u64 = 1 << 29;
const READERS: u64 = SHARED - 1;
const IDENTITY: u64 = !0 << 32;
const GENERATION_STEP: u64 = 1 << 32;

const INDEX_BITS: usize = 26;

/// Names a slot, and is never zero.
#[inline(always)]
fn ticket(id: u64) -> u32 {
    (id as u32).wrapping_add(1)
}

struct Slot<T> {
    state: AtomicU64,
    /// Filled before the slot becomes live, and emptied after its last use.
    value: UnsafeCell<MaybeUninit<T>>,
}

// The state word gives `value` to many readers or one writer, as a lock does.
unsafe impl<T: Send + Sync> Sync for Slot<T> {}

impl<T> Slot<T> {
    const fn unused() -> Self {
        Self { state: AtomicU64::new(0), value: UnsafeCell::new(MaybeUninit::uninit()) }
    }

    /// Whether `id` lives here and may be read from a seat.
    #[inline(always)]
    fn is_shared_as(&self, id: u64) -> bool {
        self.state.load(Ordering::SeqCst) & !READERS == id & IDENTITY | LIVE | SHARED
    }

    #[inline(always)]
    unsafe fn get(&self) -> &T {
        (*self.value.get()).assume_init_ref()
    }
}

struct Vacancies {
    /// The ticket of the slot that was freed last, or 0.
    latest: u32,
    slots_used: usize,
}

fn lock(vacancies: &Mutex<Vacancies>) -> MutexGuard<'_, Vacancies> {
    vacancies.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The `FIRST` slots are static, so that unloading the library leaves nothing behind unless more ids
/// were in use at once. Freeing the others would not be safe: at exit other threads may still call.
pub(super) struct Table<T, const FIRST: usize = 64> {
    first: [Slot<T>; FIRST],
    /// Chunk k holds the slots from 2ᵏ up to twice that.
    chunks: [AtomicPtr<Slot<T>>; INDEX_BITS],
    vacancies: Mutex<Vacancies>,
    seats: Seats,
}

impl<T: Handled, const FIRST: usize> Table<T, FIRST> {
    pub const fn new() -> Self {
        assert!(FIRST.is_power_of_two());
        Self {
            first: [const { Slot::unused() }; FIRST],
            chunks: [const { AtomicPtr::new(std::ptr::null_mut()) }; INDEX_BITS],
            vacancies: Mutex::new(Vacancies { latest: 0, slots_used: 0 }),
            seats: Seats::new(),
        }
    }

    #[inline(always)]
    fn slot(&self, id: u64) -> Option<&Slot<T>> {
        let index = id as u32 as usize;
        self.first.get(index).or_else(|| {
            let chunk = index.ilog2() as usize;
            let slots = self.chunks.get(chunk)?.load(Ordering::Acquire);
            (!slots.is_null()).then(|| unsafe { &*slots.add(index - (1 << chunk)) })
        })
    }

    /// Stores what `make` builds from the new id, and returns that id.
    pub fn insert(&self, make: impl FnOnce(u64) -> T) -> Result<u64> {
        let id = self.vacant_id()?;
        let slot = self.slot(id).expect("a vacant id has a slot");
        // Nobody else touches a slot that is neither live nor in the vacancies.
        unsafe { (*slot.value.get()).write(make(id)) };
        // Geometry is never written, so no writer pays for its readers' seats.
        let shared = if T::KIND == Kind::Geometry { SHARED } else { 0 };
        slot.state.store(id & IDENTITY | LIVE | shared, Ordering::Release);
        Ok(id)
    }

    fn vacant_id(&self) -> Result<u64> {
        let mut vacancies = lock(&self.vacancies);
        if let Some(index) = vacancies.latest.checked_sub(1).map(u64::from) {
            let state = self.slot(index).expect("it was used").state.load(Ordering::Relaxed);
            vacancies.latest = (state & READERS) as u32;
            return Ok(state & IDENTITY | index);
        }
        let index = vacancies.slots_used;
        if index >= FIRST && index.is_power_of_two() {
            let chunk = self.chunks.get(index.ilog2() as usize).ok_or_else(|| {
                error!(Limit, "{index} {} ids are in use, which is the limit", noun::<T>())
            })?;
            let slots = Vec::try_collect((0..index).map(|_| Slot::unused()))?;
            chunk.store(slots.leak().as_mut_ptr(), Ordering::Release);
        }
        vacancies.slots_used += 1;
        Ok((T::KIND as u64) << KIND_SHIFT | index as u64)
    }

    /// Moves a live slot whose state has none of the `clashing` bits to `change(state)`, which counts
    /// the lease. Also gives the state before.
    #[inline(always)]
    fn claim<const SHARE: u64>(
        &self,
        name: &'static str,
        id: u64,
        clashing: u64,
        change: impl Fn(u64) -> u64,
    ) -> Result<(Lease<'_, T, SHARE>, u64)> {
        let wanted = id & IDENTITY | LIVE;
        let Some(slot) = self.slot(id) else { return Err(refusal::<T>(name, id, false)) };
        let allowed =
            |state: u64| (state & (IDENTITY | LIVE | clashing) == wanted).then(|| change(state));
        match slot.state.fetch_update(Ordering::SeqCst, Ordering::Relaxed, allowed) {
            Ok(state) => Ok((Lease { slot, mark: Mark::Counted(&self.vacancies, id) }, state)),
            Err(state) => Err(refusal::<T>(name, id, state & (IDENTITY | LIVE) == wanted)),
        }
    }

    /// Shared use of two objects, or of one named twice, if that can be had from a seat.
    #[inline(always)]
    pub fn read_two(&self, ids: [u64; 2]) -> Option<Two<'_, T>> {
        let slots = [self.slot(ids[0])?, self.slot(ids[1])?];
        let _seat = self.seats.take([ticket(ids[0]), ticket(ids[1])])?;
        (slots[0].is_shared_as(ids[0]) && slots[1].is_shared_as(ids[1]))
            .then_some(Two { slots, _seat })
    }

    /// Shared use. Errors name the id as `name`.
    #[inline(always)]
    pub fn read(&self, name: &'static str, id: u64) -> Result<Lease<'_, T, 1>> {
        if self.slot(id).is_some_and(|slot| slot.is_shared_as(id))
            && let Some(Two { slots, _seat }) = self.read_two([id; 2])
        {
            return Ok(Lease { slot: slots[0], mark: Mark::Seated { _seat } });
        }
        // Meeting another reader shows that threads share the object.
        let join = |state: u64| if state & READERS == 0 { state + 1 } else { (state | SHARED) + 1 };
        Ok(self.claim(name, id, WRITER, join)?.0)
    }

    /// Sole use.
    #[inline(always)]
    pub fn write(&self, name: &'static str, id: u64) -> Result<Lease<'_, T, WRITER>> {
        match self.slot(id) {
            // Looking first keeps a writer that will be refused from turning readers away.
            Some(slot) if slot.is_shared_as(id) && self.seats.hold(ticket(id)) => {
                return Err(refusal::<T>(name, id, true));
            }
            _ => {}
        }
        let (lease, state) = self.claim(name, id, WRITER | READERS, |state| state + WRITER)?;
        if state & SHARED != 0 {
            if self.seats.hold(ticket(id)) {
                return Err(refusal::<T>(name, id, true));
            }
            lease.slot.state.fetch_and(!SHARED, Ordering::Relaxed);
        }
        Ok(lease)
    }

    /// Ends the id at once. The object goes when the calls that are using it have finished; those in
    /// the seats cannot free it, so they are waited for.
    pub fn remove(&self, name: &'static str, id: u64) -> Result<()> {
        let (_lease, state) = self.claim::<1>(name, id, 0, |state| state - LIVE + 1)?;
        if state & SHARED != 0 {
            self.seats.wait_for(ticket(id));
        }
        Ok(())
    }
}

fn noun<T: Handled>() -> &'static str {
    KIND_NAMES[T::KIND as usize]
}

#[cold]
#[inline(never)]
fn refusal<T: Handled>(name: &str, id: u64, live: bool) -> Error {
    let (wanted, given) = (noun::<T>(), KIND_NAMES[(id >> KIND_SHIFT) as usize]);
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

/// Keeps two objects alive while a call reads them.
pub(super) struct Two<'t, T> {
    slots: [&'t Slot<T>; 2],
    _seat: Seated<'t>,
}

impl<T> Two<'_, T> {
    #[inline(always)]
    pub fn get(&self, which: usize) -> &T {
        unsafe { self.slots[which].get() }
    }
}

/// Keeps an object alive while a call uses it. `SHARE` is what it counts for in the slot's state.
pub(super) struct Lease<'t, T, const SHARE: u64> {
    slot: &'t Slot<T>,
    mark: Mark<'t>,
}

enum Mark<'t> {
    Counted(&'t Mutex<Vacancies>, u64),
    Seated { _seat: Seated<'t> },
}

impl<T, const SHARE: u64> Deref for Lease<'_, T, SHARE> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        unsafe { self.slot.get() }
    }
}

impl<T> DerefMut for Lease<'_, T, WRITER> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        unsafe { (*self.slot.value.get()).assume_init_mut() }
    }
}

impl<T, const SHARE: u64> Drop for Lease<'_, T, SHARE> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Mark::Counted(vacancies, id) = self.mark
            && self.slot.state.fetch_sub(SHARE, Ordering::AcqRel) & !(IDENTITY | SHARED) == SHARE
        {
            free(vacancies, self.slot, id);
        }
    }
}

#[cold]
#[inline(never)]
fn free<T>(vacancies: &Mutex<Vacancies>, slot: &Slot<T>, id: u64) {
    // The slot is dead and unused, so this is the only access.
    unsafe { (*slot.value.get()).assume_init_drop() };
    let next = id + GENERATION_STEP;
    // A slot whose generations are used up retires, so that no id is ever given twice.
    if next >> KIND_SHIFT == id >> KIND_SHIFT {
        let mut vacancies = lock(vacancies);
        slot.state.store(next & IDENTITY | u64::from(vacancies.latest), Ordering::Relaxed);
        vacancies.latest = ticket(id);
    }
}
