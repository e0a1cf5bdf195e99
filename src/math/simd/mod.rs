//! SIMD support: run-time dispatch, eight-lane points, lane compression and prefetching.

pub(crate) mod baseline;
pub(crate) mod compress;
pub(crate) mod dispatch;
pub(crate) mod points8;
pub(crate) mod prefetch;
