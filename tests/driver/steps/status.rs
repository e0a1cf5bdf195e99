//! The calls that cannot fail.

use std::ffi::CStr;

use graze2d::ffi::*;

use super::Steps;
use crate::session::Driver;
use crate::support::c_api::message;

pub const STEPS: Steps = &[(1, constants)];

fn constants(d: &mut Driver) -> Option<()> {
    let (status, before) = (d.rng.i32(-9..9), message());
    let name = unsafe { CStr::from_ptr(graze_status_name(status)) }.to_str().unwrap();
    let is_known = (GRAZE_ERROR_INTERNAL..=GRAZE_NOT_SHORTEST).contains(&status);
    assert_eq!(name.starts_with("GRAZE_"), is_known, "{status} is {name}");
    assert_eq!(graze_version() / 1_000_000, GRAZE_VERSION_MAJOR);
    assert_eq!(message(), before);
    for name in ["graze_status_name", "graze_version", "graze_error_message"] {
        d.tally.count(name, GRAZE_OK, false, false);
    }
    Some(())
}
