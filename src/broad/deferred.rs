//! Lazy repair: a value, such as the BVH, that writers leave unfinished and its first reader finishes.

use std::sync::{Mutex, OnceLock, PoisonError};

#[cfg(test)]
use crate::error::injected_panic::PanicSite;
use crate::error::{HeapBytes, Result, TryGrow};

/// Boxed, because the value goes back and forth as often as changes and reads alternate. Only an
/// array can be boxed fallibly.
type Boxed<T> = Option<Box<[T; 1]>>;

/// Writers leave the value unfinished. The first reader finishes it while the others wait, and
/// from then on a read is one load, so readers share no cache line that changes.
///
/// If finishing panics, the value may be half changed, so every later read panics too.
#[derive(Debug, Default)]
pub(super) struct Deferred<T> {
    finished: OnceLock<Boxed<T>>,
    /// Locked during finishing, so that a panic there poisons it.
    unfinished: Mutex<Boxed<T>>,
    /// The value until [`Deferred::allocate`] is called. It needs no finishing.
    blank: T,
}

impl<T: HeapBytes> HeapBytes for Deferred<T> {
    fn heap_bytes(&self) -> usize {
        // A reader may be moving the value, so this must come after a read.
        self.finished
            .get()
            .and_then(Option::as_deref)
            .map_or(0, |[value]| size_of::<T>() + value.heap_bytes())
    }
}

impl<T: Default> Deferred<T> {
    /// [`Deferred::edit`] that first allocates the value, if there is only the blank one.
    pub fn allocate(&mut self) -> Result<&mut T> {
        self.edit();
        let unfinished = self.unfinished.get_mut().unwrap_or_else(PoisonError::into_inner);
        if unfinished.is_none() {
            *unfinished = Vec::try_collect([T::default()])?.try_into().ok();
        }
        Ok(self.edit())
    }

    /// The value, which from now on counts as unfinished.
    #[inline(always)]
    pub fn edit(&mut self) -> &mut T {
        let unfinished = self.unfinished.get_mut().unwrap_or_else(PoisonError::into_inner);
        if unfinished.is_none() {
            *unfinished = self.finished.take().flatten();
        }
        unfinished.as_deref_mut().map_or(&mut self.blank, |[value]| value)
    }

    pub fn blank(&self) -> &T {
        &self.blank
    }

    /// The value, after `finish` if it has been edited since the last read.
    #[inline(always)]
    pub fn read(&self, finish: impl FnOnce(&mut T)) -> &T {
        let finished = self.finished.get_or_init(|| {
            let Ok(mut unfinished) = self.unfinished.lock() else {
                panic!("an earlier panic left the tree half repaired");
            };
            let [value] = unfinished.as_deref_mut()?;
            #[cfg(test)]
            PanicSite::TreeRepair.panic_if_armed();
            finish(value);
            unfinished.take()
        });
        finished.as_deref().map_or(&self.blank, |[value]| value)
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn no_reader_gets_a_value_whose_finishing_panicked() {
        let mut deferred = Deferred::<u32>::default();
        *deferred.allocate().unwrap() = 7;
        let read = |deferred: &Deferred<u32>| {
            catch_unwind(AssertUnwindSafe(|| *deferred.read(|_| ()))).ok()
        };
        assert_eq!(read(&deferred), Some(7));
        deferred.edit();
        PanicSite::TreeRepair.arm();
        assert_eq!([read(&deferred), read(&deferred)], [None; 2]);
        *deferred.allocate().unwrap() = 8;
        assert_eq!(read(&deferred), None);
    }
}
