//! Loom's half of `src/ffi/support/handles/sync.rs`.

use std::cell::Cell;
use std::sync::atomic::Ordering::{self, SeqCst};

pub(crate) use loom::sync::atomic::AtomicPtr;
pub(crate) use loom::sync::{Mutex, MutexGuard};

/// Few, so that a scan is short and a model can use them all up.
pub(crate) const HAZARD_RECORDS: usize = 2;

macro_rules! const_fn {
    ($function:item) => {
        $function
    };
}

macro_rules! array_of {
    ($item:expr; $length:expr) => {
        std::array::from_fn(|_| $item)
    };
}
pub(crate) use {array_of, const_fn};

/// The same for all threads, so that they compete for the same hazard record.
pub(crate) fn thread_hint() -> u32 {
    0
}

pub(crate) fn back_off(_polls: u32) {
    loom::thread::yield_now();
}

pub(crate) struct UnsafeCell<T>(loom::cell::UnsafeCell<T>);

impl<T> UnsafeCell<T> {
    pub fn new(value: T) -> Self {
        Self(loom::cell::UnsafeCell::new(value))
    }

    pub fn for_reading(&self) -> *const T {
        self.0.with(|pointer| pointer)
    }

    pub fn for_writing(&self) -> *mut T {
        self.0.with_mut(|pointer| pointer)
    }
}

loom::thread_local! {
    /// Whether this thread has made a `SeqCst` write since its last fence.
    static OWES_FENCE: Cell<bool> = Cell::new(false);
}

/// Loom treats `SeqCst` accesses as only acquire and release, but does model `SeqCst` fences. So this puts
/// a fence between a `SeqCst` write and the thread's next `SeqCst` load, which is the order that hazard
/// pointers rely on. If either access is weakened there is no fence, and the models fail.
pub(crate) struct AtomicU64(loom::sync::atomic::AtomicU64);

fn note_write(order: Ordering) {
    if order == SeqCst {
        OWES_FENCE.with(|owes| owes.set(true));
    }
}

impl AtomicU64 {
    pub fn new(value: u64) -> Self {
        Self(loom::sync::atomic::AtomicU64::new(value))
    }

    pub fn load(&self, order: Ordering) -> u64 {
        if order == SeqCst && OWES_FENCE.with(Cell::take) {
            loom::sync::atomic::fence(SeqCst);
        }
        self.0.load(order)
    }

    pub fn store(&self, value: u64, order: Ordering) {
        self.0.store(value, order);
        note_write(order);
    }

    pub fn fetch_sub(&self, value: u64, order: Ordering) -> u64 {
        note_write(order);
        self.0.fetch_sub(value, order)
    }

    pub fn fetch_and(&self, value: u64, order: Ordering) -> u64 {
        note_write(order);
        self.0.fetch_and(value, order)
    }

    pub fn compare_exchange(
        &self,
        old: u64,
        new: u64,
        success: Ordering,
        failure: Ordering,
    ) -> Result<u64, u64> {
        self.0.compare_exchange(old, new, success, failure).inspect(|_| note_write(success))
    }

    pub fn fetch_update(
        &self,
        success: Ordering,
        failure: Ordering,
        change: impl FnMut(u64) -> Option<u64>,
    ) -> Result<u64, u64> {
        self.0.fetch_update(success, failure, change).inspect(|_| note_write(success))
    }
}
