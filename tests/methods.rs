//! Every method gives the same results in the same order, and volumes and properties are right.
//!
//! If `GRAZE_CASES` names a folder of outside cases, its polygons and borders are tested as well.

#![cfg(feature = "capi")]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

pub mod common;

mod methods {
    mod cases;
    mod pairs;
    mod polygons;
    mod properties;
    mod segments;
    mod support;
    mod unions;
    mod volumes;
}
