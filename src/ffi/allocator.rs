//! The host's allocator.

use std::ffi::c_void;

use super::status::{GRAZE_ERROR_ARGUMENT, GRAZE_ERROR_BUSY, GRAZE_OK, graze_status};
use super::support::heap::HostAllocator;
use super::support::message::set_message;

/// Gives `size` bytes at a multiple of `alignment`, or null if it has none. The size is never 0, and the
/// alignment is a power of two that may be more than malloc gives.
pub type graze_allocate_function = Option<
    unsafe extern "C" fn(context: *mut c_void, size: usize, alignment: usize) -> *mut c_void,
>;

/// Takes back a block, which is never null, with the size and alignment that it was asked for with.
pub type graze_free_function = Option<
    unsafe extern "C" fn(context: *mut c_void, block: *mut c_void, size: usize, alignment: usize),
>;

/// Makes the library take all its memory from `allocate`, and give it back to `release`, for as long as
/// it is loaded. Call this once, before any other call: once the library has taken memory, this gives
/// GRAZE_ERROR_BUSY.
///
/// Both functions get `context`, which may be null. They run on whichever threads call the library,
/// perhaps at once, and must not call the library themselves, throw or longjmp. If `allocate` gives
/// null, the call that needed the memory fails with GRAZE_ERROR_MEMORY.
///
/// A library that Cargo has built without the feature `host-allocator` keeps Rust's allocator, and
/// gives GRAZE_ERROR_BUSY. The Makefile and CMake turn the feature on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_allocator_set(
    allocate: graze_allocate_function,
    release: graze_free_function,
    context: *mut c_void,
) -> graze_status {
    // An `Error` would allocate, and so make it too late to try again.
    let (status, message) = match (allocate, release) {
        (None, _) => (GRAZE_ERROR_ARGUMENT, "allocate is null"),
        (_, None) => (GRAZE_ERROR_ARGUMENT, "release is null"),
        (Some(allocate), Some(free)) => match (HostAllocator { allocate, free, context }).install()
        {
            Ok(()) => return GRAZE_OK,
            Err(message) => (GRAZE_ERROR_BUSY, message),
        },
    };
    set_message(message);
    status
}
