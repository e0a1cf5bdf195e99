//! Poisoning, as in `std::sync::Mutex`: a world that a panic may have left half changed refuses to answer.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result, error};

/// Whether a call on a world has panicked. Atomic, because a query has only a shared reference.
// Relaxed is enough: the flag guards no data, and whatever orders a later call after the panic orders
// this too.
#[derive(Debug, Default)]
pub(super) struct Poison(AtomicBool);

impl Poison {
    #[inline(always)]
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Refuses a poisoned world, which the error calls `name`.
    #[inline(always)]
    pub fn check(&self, name: &str) -> Result<()> {
        if self.is_set() { Err(refusal(name)) } else { Ok(()) }
    }

    /// Runs `work` unless the world is poisoned, and poisons the world if `work` panics.
    #[inline(always)]
    pub fn guard<T>(&self, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check(name)?;
        on_panic(
            self,
            |poison| poison.set(),
            #[inline(always)]
            |_| work(),
        )
    }
}

#[cold]
#[inline(never)]
fn refusal(name: &str) -> Error {
    error!(
        Internal,
        "{name} is unusable after an internal error (a panic) in an earlier call; clear or restore it"
    )
}

/// Runs `work` on `subject`, and `react` only if that panics. It costs nothing otherwise.
#[inline(always)]
pub(super) fn on_panic<S, T>(subject: S, react: impl Fn(&S), work: impl FnOnce(&mut S) -> T) -> T {
    struct Unwinding<S, F: Fn(&S)>(S, F);

    impl<S, F: Fn(&S)> Drop for Unwinding<S, F> {
        #[inline(always)]
        fn drop(&mut self) {
            self.1(&self.0);
        }
    }

    let mut unwinding = Unwinding(subject, react);
    let result = work(&mut unwinding.0);
    std::mem::forget(unwinding);
    result
}
