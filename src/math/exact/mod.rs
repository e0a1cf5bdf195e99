//! Exact geometric predicates: a float filter first, then arithmetic that does not round.

pub(crate) mod accurate;
pub(crate) mod big_float;
pub(crate) mod error_bounds;
pub(crate) mod frame;
pub(crate) mod number;
pub(crate) mod predicates;
