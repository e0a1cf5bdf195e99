//! Fault injection for the unit tests: a panic at a chosen place. No other build contains it.

use std::cell::Cell;

/// A place where a test can make the library panic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PanicSite {
    TreeRepair,
    /// A body has its id, but is not yet in the broad phase.
    Create,
    /// A body's id is stale, but its slot is not yet free.
    Destroy,
    /// Some parts of a world are copied, and others are not.
    Restore,
    Query,
}

thread_local! {
    static ARMED: Cell<Option<PanicSite>> = const { Cell::new(None) };
}

impl PanicSite {
    /// Makes this thread panic the next time that it gets here.
    pub fn arm(self) {
        ARMED.set(Some(self));
    }

    pub fn panic_if_armed(self) {
        if ARMED.get() == Some(self) {
            ARMED.set(None);
            panic!("injected at {self:?}");
        }
    }
}
