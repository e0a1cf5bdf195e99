//! The tests of the public API, in one program and grouped as `src/` is; see docs/testing.md.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod ffi;
mod mover;
mod query;
mod shape;
mod support;
mod world;
