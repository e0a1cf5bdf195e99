//! A value whose upkeep waits for its first reader.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::error::{Result, TryGrow};

/// Boxed, because the value goes back and forth as often as changes and reads alternate. Only an
/// array can be boxed fallibly.
type Boxed<T> = Option<Box<[T; 1]>>;

/// Writers leave the value unfinished. The first reader finishes it while the others wait, and
/// from then on a read is one load, so readers share no cache line that changes.
#[derive(Debug, Default)]
pub(super) struct Deferred<T> {
    finished: OnceLock<Boxed<T>>,
    unfinished: Mutex<Boxed<T>>,
    /// The value until [`Deferred::allocate`] is called. It needs no finishing.
    blank: T,
}

impl<T: Default> Deferred<T> {
    /// [`Deferred::edit`] for the first real change.
    pub fn allocate(&mut self) -> Result<&mut T> {
        self.edit();
        let unfinished = self.unfinished.get_mut().unwrap_or_else(PoisonError::into_inner);
        if unfinished.is_none() {
            *unfinished = Vec::try_collect([T::default()])?.try_into().ok();
        }
        Ok(self.edit())
    }

    #[inline(always)]
    pub fn edit(&mut self) -> &mut T {
        let unfinished = self.unfinished.get_mut().unwrap_or_else(PoisonError::into_inner);
        if unfinished.is_none() {
            *unfinished = self.finished.take().flatten();
        }
        unfinished.as_deref_mut().map_or(&mut self.blank, |[value]| value)
    }

    #[inline(always)]
    pub fn read(&self, finish: impl FnOnce(&mut T)) -> &T {
        let finished = self.finished.get_or_init(|| {
            let mut value =
                self.unfinished.lock().unwrap_or_else(PoisonError::into_inner).take()?;
            finish(&mut value[0]);
            Some(value)
        });
        finished.as_deref().map_or(&self.blank, |[value]| value)
    }
}
