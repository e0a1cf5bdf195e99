//! Random sequences of every exported call, valid and invalid, against a model; see docs/testing.md.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

#[path = "../api/support"]
#[allow(dead_code, reason = "the tests of the API use the rest")]
mod support {
    pub mod c_api;
    pub mod generate;
    pub mod heap;
    pub mod specimen;

    pub use specimen::{Form, Specimen};
}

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
