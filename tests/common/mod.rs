//! What the test files share. Declare it as `pub mod common;`, so that unused parts are no warning.

#![allow(missing_docs)]

#[cfg(feature = "capi")]
pub mod abi;
pub mod generate;
pub mod heap;
pub mod oracle;
pub mod real;
pub mod specimen;

pub use specimen::{Form, Specimen};
