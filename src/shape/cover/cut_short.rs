//! The two ways in which making or searching convex pieces can stop early.

use crate::error::Error;

/// Why work on convex pieces did not finish.
pub(crate) enum CutShort {
    OutOfWork,
    Failed(Error),
}

/// The outcome of work that has a budget.
pub(crate) type Budgeted<T> = Result<T, CutShort>;

impl From<Error> for CutShort {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<std::collections::TryReserveError> for CutShort {
    fn from(error: std::collections::TryReserveError) -> Self {
        Self::Failed(error.into())
    }
}

impl CutShort {
    /// Takes `steps` from a budget, if it has them.
    #[inline]
    pub fn spend(budget: &mut usize, steps: usize) -> Budgeted<()> {
        *budget = budget.checked_sub(steps).ok_or(Self::OutOfWork)?;
        Ok(())
    }
}
