//! An allocator that counts each thread's calls and bytes, and can fail them.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    pub static CALLS: Cell<usize> = const { Cell::new(0) };
    pub static BYTES: Cell<isize> = const { Cell::new(0) };
    /// The number of the call that fails.
    pub static FAILING: Cell<usize> = const { Cell::new(0) };
    /// Whether the calls after that one fail too.
    pub static EXHAUSTED: Cell<bool> = const { Cell::new(false) };
}

struct Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        let is_later = EXHAUSTED.get() && (1..CALLS.get()).contains(&FAILING.get());
        if CALLS.get() == FAILING.get() || is_later {
            return std::ptr::null_mut();
        }
        BYTES.set(BYTES.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;
