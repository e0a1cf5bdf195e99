//! The text of each thread's latest error.

use std::cell::Cell;

use crate::error::MESSAGE_CAPACITY;

thread_local! {
    // An array, because a thread-local with a destructor keeps a game editor from unloading the library.
    static MESSAGE: Cell<[u8; MESSAGE_CAPACITY + 1]> = const { Cell::new([0; MESSAGE_CAPACITY + 1]) };
}

/// `message` has at most [`MESSAGE_CAPACITY`] bytes.
pub(in crate::ffi) fn set_message(message: &str) {
    let mut text = [0; MESSAGE_CAPACITY + 1];
    text[..message.len()].copy_from_slice(message.as_bytes());
    MESSAGE.set(text);
}

/// This thread's text, which ends in a zero byte.
pub(in crate::ffi) fn message() -> *const u8 {
    MESSAGE.with(|text| text.as_ptr().cast())
}
