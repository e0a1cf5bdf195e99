//! Statuses, the version, and the message of the latest error.

#[cfg(target_family = "wasm")]
use std::ffi::c_char;

#[cfg(not(target_family = "wasm"))]
use libc::c_char;

use super::support::message::message;

/// What every call that can fail returns: 0 for success, positive for success with a note, negative
/// for an error. A call that fails has changed nothing, its outputs included.
pub type graze_status = i32;

/// The major version of this header.
pub const GRAZE_VERSION_MAJOR: u32 = 1;
/// The minor version of this header. It rises when the API grows.
pub const GRAZE_VERSION_MINOR: u32 = 1;
/// The patch version of this header. It rises with fixes.
pub const GRAZE_VERSION_PATCH: u32 = 0;

/// Success.
pub const GRAZE_OK: graze_status = 0;
/// Success, but the list is longer than the buffer, which holds its beginning.
pub const GRAZE_TRUNCATED: graze_status = 1;
/// Success, but the search for a push-out was cut short. The move ends the overlap, but a shorter one
/// may exist.
pub const GRAZE_NOT_SHORTEST: graze_status = 2;
/// An argument is null, malformed or out of range.
pub const GRAZE_ERROR_ARGUMENT: graze_status = -1;
/// An id is 0, has been destroyed, belongs to another world, or names the wrong kind of object.
pub const GRAZE_ERROR_HANDLE: graze_status = -2;
/// Another thread is using the world in a way that clashes with this call, or it is too late to set an allocator.
pub const GRAZE_ERROR_BUSY: graze_status = -3;
/// Memory ran out.
pub const GRAZE_ERROR_MEMORY: graze_status = -4;
/// The input is larger than a documented limit.
pub const GRAZE_ERROR_LIMIT: graze_status = -5;
/// A fault in the library, caught at the boundary. Please report it. If the call took a world, that world
/// now answers every call with this status, until you clear, restore or destroy it.
pub const GRAZE_ERROR_INTERNAL: graze_status = -6;

/// The library's version, as major * 1000000 + minor * 1000 + patch. A program runs with any library
/// whose version is at least the GRAZE_VERSION that it was compiled with.
#[unsafe(no_mangle)]
pub extern "C" fn graze_version() -> u32 {
    GRAZE_VERSION_MAJOR * 1_000_000 + GRAZE_VERSION_MINOR * 1_000 + GRAZE_VERSION_PATCH
}

/// The name of a status, such as "GRAZE_ERROR_BUSY", or "unknown status". It is never null, and must
/// not be freed.
#[unsafe(no_mangle)]
pub extern "C" fn graze_status_name(status: graze_status) -> *const c_char {
    let name = match status {
        GRAZE_OK => c"GRAZE_OK",
        GRAZE_TRUNCATED => c"GRAZE_TRUNCATED",
        GRAZE_NOT_SHORTEST => c"GRAZE_NOT_SHORTEST",
        GRAZE_ERROR_ARGUMENT => c"GRAZE_ERROR_ARGUMENT",
        GRAZE_ERROR_HANDLE => c"GRAZE_ERROR_HANDLE",
        GRAZE_ERROR_BUSY => c"GRAZE_ERROR_BUSY",
        GRAZE_ERROR_MEMORY => c"GRAZE_ERROR_MEMORY",
        GRAZE_ERROR_LIMIT => c"GRAZE_ERROR_LIMIT",
        GRAZE_ERROR_INTERNAL => c"GRAZE_ERROR_INTERNAL",
        _ => c"unknown status",
    };
    name.as_ptr()
}

/// Why this thread's latest failed call failed, such as "points[17].y is NaN", or "" if none has. It is
/// never null, and must not be freed. The text stays until another call fails on this thread, or the
/// thread ends.
#[unsafe(no_mangle)]
pub extern "C" fn graze_error_message() -> *const c_char {
    message().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_is_the_crates() {
        assert_eq!(
            format!("{GRAZE_VERSION_MAJOR}.{GRAZE_VERSION_MINOR}.{GRAZE_VERSION_PATCH}"),
            env!("CARGO_PKG_VERSION")
        );
    }
}
