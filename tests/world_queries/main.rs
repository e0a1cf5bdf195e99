//! Queries of a world: bodies that meet something, casts, nearest bodies and contacts.

#![cfg(feature = "capi")]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, missing_docs)]

#[path = "../common/mod.rs"]
pub mod common;
#[path = "../world_support/mod.rs"]
pub mod world_support;

mod brute_force;
mod floors;
mod limits;
mod scene;
