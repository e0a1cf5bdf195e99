//! The atomics, cells and locks of the handle table: those of `std`, or under `cfg(loom)` those of the
//! loom model checker. `tests/loom` builds the table that way, and defines the other half of this shim.

#[cfg(loom)]
pub(super) use crate::shim::*;
#[cfg(not(loom))]
pub(super) use real::*;

#[cfg(not(loom))]
mod real {
    pub(crate) use std::sync::atomic::{AtomicPtr, AtomicU64};
    pub(crate) use std::sync::{Mutex, MutexGuard};
    use std::time::Duration;

    /// How many hazard records a table has. A power of two.
    pub(crate) const HAZARD_RECORDS: usize = 64;

    /// Declares a function `const`, which loom's constructors are not.
    macro_rules! const_fn {
        ($visibility:vis fn $($rest:tt)+) => { $visibility const fn $($rest)+ };
    }

    /// An array of items that are not `Copy`.
    macro_rules! array_of {
        ($item:expr; $length:expr) => {
            [const { $item }; $length]
        };
    }
    pub(crate) use {array_of, const_fn};

    /// A cell that is told whether an access reads or writes, as loom needs to know.
    pub(crate) struct UnsafeCell<T>(std::cell::UnsafeCell<T>);

    impl<T> UnsafeCell<T> {
        pub const fn new(value: T) -> Self {
            Self(std::cell::UnsafeCell::new(value))
        }

        #[inline(always)]
        pub fn for_reading(&self) -> *const T {
            self.0.get()
        }

        #[inline(always)]
        pub fn for_writing(&self) -> *mut T {
            self.0.get()
        }
    }

    /// A number that usually differs between threads. It comes from the address of a local, which is
    /// cheaper than thread-local storage.
    #[inline(always)]
    pub(crate) fn thread_hint() -> u32 {
        /// Threads' stacks are at least this far apart.
        const STACK_SPACING: usize = 1 << 16;
        let local = 0u8;
        ((&raw const local).addr() / STACK_SPACING) as u32
    }

    /// Waits a little for another thread, after `polls` earlier waits.
    pub(crate) fn back_off(polls: u32) {
        /// Most calls end within this many polls.
        const SPINS: u32 = 256;
        if polls < SPINS {
            std::hint::spin_loop();
        } else {
            std::thread::sleep(Duration::from_micros(50));
        }
    }
}
