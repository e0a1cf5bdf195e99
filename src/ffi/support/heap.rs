//! The allocator of the C libraries: the host's if it has set one, or else the system's.
//!
//! Only the feature `host-allocator` puts it in charge, so a Rust program keeps its own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::OnceLock;

/// The host's two functions, and the value that it wants passed to them.
pub(in crate::ffi) struct HostAllocator {
    pub allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    pub free: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
    pub context: *mut c_void,
}

// The header tells the host that any thread may call them.
unsafe impl Send for HostAllocator {}
unsafe impl Sync for HostAllocator {}

/// Settled by the host, or else by the first allocation, since a block must go back where it came from.
static CHOICE: OnceLock<Option<HostAllocator>> = OnceLock::new();

impl HostAllocator {
    /// Puts this in charge, or says why that cannot be.
    pub fn install(self) -> Result<(), &'static str> {
        if !cfg!(feature = "host-allocator") {
            return Err(
                "this library was built without the feature host-allocator, and uses Rust's allocator",
            );
        }
        CHOICE
            .set(Some(self))
            .map_err(|_| "an allocator is in use already; set yours once, before any other call")
    }

    #[inline]
    fn chosen() -> Option<&'static Self> {
        CHOICE.get_or_init(|| None).as_ref()
    }
}

struct Forwarding;

#[cfg_attr(feature = "host-allocator", global_allocator)]
#[cfg_attr(not(feature = "host-allocator"), expect(dead_code))]
static ALLOCATOR: Forwarding = Forwarding;

// The methods stay out of line, because there are calls of them all over the library.
unsafe impl GlobalAlloc for Forwarding {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match HostAllocator::chosen() {
            Some(host) => (host.allocate)(host.context, layout.size(), layout.align()).cast(),
            None => System.alloc(layout),
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match HostAllocator::chosen() {
            Some(host) => (host.free)(host.context, block.cast(), layout.size(), layout.align()),
            None => System.dealloc(block, layout),
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if HostAllocator::chosen().is_none() {
            return System.realloc(block, layout, size);
        }
        let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(block, size.min(layout.size()));
            self.dealloc(block, layout);
        }
        moved
    }
}
