//! Model checking of the handle table with loom, which runs each model under the interleavings and stale
//! reads that the memory model allows. `make test-loom` runs it.

#![cfg(test)]
#![allow(unsafe_op_in_unsafe_fn)]

// The table uses only a part of this.
#[allow(dead_code)]
#[path = "../../../src/error/mod.rs"]
mod error;
// No model has a finder.
#[allow(dead_code)]
#[path = "../../../src/ffi/support/handles/mod.rs"]
mod handles;
mod models;
mod shim;
