//! The handle table: a slot map that turns generational ids into objects, from any thread. Look-ups are
//! lock-free.
//!
//! A slot's one atomic word says which generation lives there, and counts who is using it. Destroying an
//! object ends its id; whoever is the last to use it frees it. Slots are never freed or moved.
//!
//! Readers of an object that threads share use hazard pointers ([`Hazards`]) in place of the count. A
//! reader publishes its hazard and then checks the word; a writer or destroyer changes the word and then
//! scans the hazards. Both are sequentially consistent, so at least one sees the other.
//!
//! `make test-loom` checks this code with a model checker.

mod hazards;
mod sync;
#[cfg(all(test, not(loom)))]
mod tests;

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::sync::PoisonError;
use std::sync::atomic::Ordering;

use self::hazards::{HazardGuard, Hazards};
use self::sync::{AtomicPtr, AtomicU64, Mutex, MutexGuard, UnsafeCell, array_of, const_fn};
use crate::error::{Error, Result, TryGrow, error};

/// The top three bits of every id. Body ids set the top two, and use the third for their tag.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Finder = 1,
    World = 2,
    Geometry = 4,
}

/// An object that C knows by an id.
pub(crate) trait Handled: Send + Sync {
    const KIND: Kind;
}

const KIND_NAMES: [&str; 8] = ["", "finder", "world", "", "geometry", "", "body", "body"];
const KIND_SHIFT: u32 = 61;

// From the top, an id holds its kind (3 bits), a generation (29 bits) and the slot's index (32 bits).

/// The kind and generation, in an id and in a slot's state. A vacant slot has those of its next id.
const IDENTITY: u64 = !0 << 32;
const GENERATION_STEP: u64 = 1 << 32;
/// In a slot's state: the object has not been destroyed.
const LIVE: u64 = 1 << 31;
/// In a slot's state: a call has the object alone.
const WRITER: u64 = 1 << 30;
/// In a slot's state: readers may use hazard pointers, so the count does not show them all.
const SHARED: u64 = 1 << 29;
/// In a slot's state: the count of readers. A vacant slot has the number of the next vacant one here.
const READERS: u64 = SHARED - 1;

/// A table has up to two to the power of this many slots.
const INDEX_BITS: usize = 26;

/// The index of an id's slot plus one, so that zero can mean none.
#[inline(always)]
fn slot_number(id: u64) -> u32 {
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
    const_fn! {
        fn unused() -> Self {
            Self { state: AtomicU64::new(0), value: UnsafeCell::new(MaybeUninit::uninit()) }
        }
    }

    /// Whether `id` lives here and may be read under a hazard pointer.
    #[inline(always)]
    fn is_shared_as(&self, id: u64) -> bool {
        self.state.load(Ordering::SeqCst) & !READERS == id & IDENTITY | LIVE | SHARED
    }

    #[inline(always)]
    unsafe fn get(&self) -> &T {
        (*self.value.for_reading()).assume_init_ref()
    }
}

/// The free list of slots.
struct Vacancies {
    /// The number of the slot that was freed last, or 0.
    latest: u32,
    slots_used: usize,
}

fn lock(vacancies: &Mutex<Vacancies>) -> MutexGuard<'_, Vacancies> {
    vacancies.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The `FIRST` slots are static, so that unloading the library leaves nothing behind unless more ids
/// were in use at once. Freeing the others would not be safe: at exit other threads may still call.
pub(crate) struct Table<T, const FIRST: usize = 64> {
    first: [Slot<T>; FIRST],
    /// Chunk k holds the slots from 2ᵏ up to twice that.
    chunks: [AtomicPtr<Slot<T>>; INDEX_BITS],
    vacancies: Mutex<Vacancies>,
    hazards: Hazards,
}

impl<T: Handled, const FIRST: usize> Table<T, FIRST> {
    const_fn! {
        pub fn new() -> Self {
            assert!(FIRST.is_power_of_two());
            Self {
                first: array_of![Slot::unused(); FIRST],
                chunks: array_of![AtomicPtr::new(std::ptr::null_mut()); INDEX_BITS],
                vacancies: Mutex::new(Vacancies { latest: 0, slots_used: 0 }),
                hazards: Hazards::new(),
            }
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
        unsafe { (*slot.value.for_writing()).write(make(id)) };
        // Geometry is never written, so no writer pays for its readers' hazard pointers.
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

    /// Takes a counted lease on a live slot, unless its state has any of the `clashing` bits. `change`
    /// gives the new state, to which it must add `SHARE`. Also returns the old state.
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
            Ok(state) => {
                Ok((Lease { slot, protection: Protection::Counted(&self.vacancies, id) }, state))
            }
            Err(state) => Err(refusal::<T>(name, id, state & (IDENTITY | LIVE) == wanted)),
        }
    }

    /// Shared use of two objects, or of one named twice, if a hazard pointer can protect them.
    #[inline(always)]
    pub fn read_two(&self, ids: [u64; 2]) -> Option<PairLease<'_, T>> {
        let slots = [self.slot(ids[0])?, self.slot(ids[1])?];
        let _hazard = self.hazards.protect([slot_number(ids[0]), slot_number(ids[1])])?;
        (slots[0].is_shared_as(ids[0]) && slots[1].is_shared_as(ids[1]))
            .then_some(PairLease { slots, _hazard })
    }

    /// Shared use. Errors name the id as `name`.
    #[inline(always)]
    pub fn read(&self, name: &'static str, id: u64) -> Result<Lease<'_, T, 1>> {
        if self.slot(id).is_some_and(|slot| slot.is_shared_as(id))
            && let Some(PairLease { slots, _hazard }) = self.read_two([id; 2])
        {
            return Ok(Lease { slot: slots[0], protection: Protection::Hazard { _hazard } });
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
            Some(slot) if slot.is_shared_as(id) && self.hazards.is_protected(slot_number(id)) => {
                return Err(refusal::<T>(name, id, true));
            }
            _ => {}
        }
        let (lease, state) = self.claim(name, id, WRITER | READERS, |state| state + WRITER)?;
        if state & SHARED != 0 {
            if self.hazards.is_protected(slot_number(id)) {
                return Err(refusal::<T>(name, id, true));
            }
            lease.slot.state.fetch_and(!SHARED, Ordering::Relaxed);
        }
        Ok(lease)
    }

    /// Ends the id at once. The object goes when the calls that are using it have finished; those
    /// under a hazard pointer cannot free it, so they are waited for.
    pub fn remove(&self, name: &'static str, id: u64) -> Result<()> {
        let (_lease, state) = self.claim::<1>(name, id, 0, |state| state - LIVE + 1)?;
        if state & SHARED != 0 {
            self.hazards.wait_for(slot_number(id));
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
pub(crate) struct PairLease<'t, T> {
    slots: [&'t Slot<T>; 2],
    _hazard: HazardGuard<'t>,
}

impl<T> PairLease<'_, T> {
    #[inline(always)]
    pub fn get(&self, which: usize) -> &T {
        unsafe { self.slots[which].get() }
    }
}

/// Keeps an object alive while a call uses it. `SHARE` is what it counts for in the slot's state.
pub(crate) struct Lease<'t, T, const SHARE: u64> {
    slot: &'t Slot<T>,
    protection: Protection<'t>,
}

/// What keeps a leased object from being freed.
enum Protection<'t> {
    Counted(&'t Mutex<Vacancies>, u64),
    Hazard { _hazard: HazardGuard<'t> },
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
        unsafe { (*self.slot.value.for_writing()).assume_init_mut() }
    }
}

impl<T, const SHARE: u64> Drop for Lease<'_, T, SHARE> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Protection::Counted(vacancies, id) = self.protection
            && self.slot.state.fetch_sub(SHARE, Ordering::AcqRel) & !(IDENTITY | SHARED) == SHARE
        {
            free(vacancies, self.slot, id);
        }
    }
}

/// Drops the object of a dead slot after its last lease, and puts the slot on the free list.
#[cold]
#[inline(never)]
fn free<T>(vacancies: &Mutex<Vacancies>, slot: &Slot<T>, id: u64) {
    // The slot is dead and unused, so this is the only access.
    unsafe { (*slot.value.for_writing()).assume_init_drop() };
    let next = id + GENERATION_STEP;
    // A slot whose generations are used up retires, so that no id is ever given twice.
    if next >> KIND_SHIFT == id >> KIND_SHIFT {
        let mut vacancies = lock(vacancies);
        slot.state.store(next & IDENTITY | u64::from(vacancies.latest), Ordering::Relaxed);
        vacancies.latest = slot_number(id);
    }
}
