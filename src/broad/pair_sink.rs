//! The callback through which a broad-phase search delivers its pairs, in batches.

use crate::error::Error;

/// Why a search stopped early.
pub(super) enum SearchStop {
    Failed(Error),
    /// It found more pairs than the caller wants to keep.
    Crowded,
}

impl From<Error> for SearchStop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type SearchResult = Result<(), SearchStop>;

/// Takes a batch of pairs, as a list of first slots and one of second slots.
pub(super) type PairSink<'a> = &'a mut dyn FnMut(&[u32], &[u32]) -> SearchResult;
