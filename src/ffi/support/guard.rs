//! The guard that every export runs in, so that no error or panic crosses into C, and the host's
//! floating-point traps and rounding mode do not reach the library.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::float_control::FloatControl;
use super::message::set_message;
use crate::error::{Error, ErrorKind, Result, error};
use crate::ffi::status::{
    GRAZE_ERROR_ARGUMENT, GRAZE_ERROR_BUSY, GRAZE_ERROR_HANDLE, GRAZE_ERROR_INTERNAL,
    GRAZE_ERROR_LIMIT, GRAZE_ERROR_MEMORY, graze_status,
};

/// Runs the body of an export in the default floating-point environment, turning an error or a panic
/// into a status and a message.
#[inline(always)]
pub(in crate::ffi) fn guard(body: impl FnOnce() -> Result<graze_status>) -> graze_status {
    let host = FloatControl::read();
    if !host.is_default() {
        host.set_aside();
    }
    let status = catching(body);
    if !host.is_default() {
        host.put_back();
    }
    status
}

/// [`guard`] for a fast path that has seen the environment to be the default.
#[inline(always)]
pub(in crate::ffi) fn catching(body: impl FnOnce() -> Result<graze_status>) -> graze_status {
    let reporting = AssertUnwindSafe(
        #[inline(always)]
        || body().unwrap_or_else(|error| report(&error)),
    );
    catch_unwind(reporting).unwrap_or_else(report_panic)
}

#[cold]
#[inline(never)]
fn report_panic(panic: Box<dyn std::any::Any + Send>) -> graze_status {
    let text = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| panic.downcast_ref::<&str>().copied());
    report(&error!(Internal, "internal error: {}", text.unwrap_or("unknown cause")))
}

#[cold]
#[inline(never)]
fn report(error: &Error) -> graze_status {
    set_message(error.message());
    match error.kind() {
        ErrorKind::Argument => GRAZE_ERROR_ARGUMENT,
        ErrorKind::Handle => GRAZE_ERROR_HANDLE,
        ErrorKind::Busy => GRAZE_ERROR_BUSY,
        ErrorKind::Memory => GRAZE_ERROR_MEMORY,
        ErrorKind::Limit => GRAZE_ERROR_LIMIT,
        ErrorKind::Internal => GRAZE_ERROR_INTERNAL,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ffi::status::graze_error_message;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("planted {}", 7)), GRAZE_ERROR_INTERNAL);
        assert_eq!(
            unsafe { std::ffi::CStr::from_ptr(graze_error_message()) },
            c"internal error: planted 7"
        );
    }
}
