//! Random sequences of every exported call, valid and invalid, against a model; see docs/testing.md.

#![cfg(feature = "capi")]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

#[path = "../common/mod.rs"]
pub mod common;

#[macro_use]
mod call;

mod flush;
mod memory;
mod model;
mod oracle;
mod outputs;
mod session;
mod spoil;
mod steps;
mod tables;
mod tally;
mod threads;
mod transcript;
mod trials;
mod values;
