//! Where a search delivers the pairs that it finds.

use crate::error::Error;

/// Why a search stopped early.
pub(super) enum Halt {
    Failed(Error),
    /// It found more pairs than the caller wants to keep.
    Crowded,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Outcome = Result<(), Halt>;

/// Takes a batch of pairs, as a list of first slots and one of second slots.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&[u32], &[u32]) -> Outcome;
