//! Lines, crossings of outlines and containment, against the exact oracle and brute force.

#[path = "../common/mod.rs"]
pub mod common;

#[cfg(feature = "capi")]
mod abi;
mod contains;
mod crossings;
mod intersect;
mod passages;
mod relief;
