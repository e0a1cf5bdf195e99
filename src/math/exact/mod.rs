//! Exact geometric predicates: a floating-point filter first, then arithmetic that does not round.
//! The approach is that of Shewchuk, Adaptive Precision Floating-Point Arithmetic and Fast Robust
//! Geometric Predicates, 1997.

pub(crate) mod accurate;
pub(crate) mod big_float;
pub(crate) mod error_bounds;
pub(crate) mod frame;
pub(crate) mod number;
pub(crate) mod predicates;
