//! A value whose upkeep waits for its first reader.

use std::sync::{Mutex, OnceLock, PoisonError};

/// Writers leave the value unfinished. The first reader finishes it while the others wait, and
/// from then on a read is one load, so readers share no cache line that changes.
#[derive(Debug)]
pub(super) struct Deferred<T> {
    // Boxed, because the value goes back and forth as often as changes and reads alternate.
    finished: OnceLock<Box<T>>,
    unfinished: Mutex<Option<Box<T>>>,
}

impl<T: Default> Default for Deferred<T> {
    fn default() -> Self {
        Self { finished: OnceLock::new(), unfinished: Mutex::new(Some(Box::default())) }
    }
}

impl<T: Default> Deferred<T> {
    #[inline(always)]
    pub fn edit(&mut self) -> &mut T {
        let unfinished = self.unfinished.get_mut().unwrap_or_else(PoisonError::into_inner);
        unfinished.get_or_insert_with(|| self.finished.take().unwrap_or_default())
    }

    #[inline(always)]
    pub fn read(&self, finish: impl FnOnce(&mut T)) -> &T {
        self.finished.get_or_init(|| {
            let mut unfinished = self.unfinished.lock().unwrap_or_else(PoisonError::into_inner);
            let mut value = unfinished.take().unwrap_or_default();
            finish(&mut value);
            value
        })
    }
}
