//! The C allocator, which graze2d and all the peers use. Only glibc's can be asked and tuned.

pub use platform::{bytes_in_use, keep_freed_memory};

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod platform {
    pub fn bytes_in_use() -> usize {
        // SAFETY: the call has no preconditions.
        let heap = unsafe { libc::mallinfo2() };
        heap.uordblks + heap.hblkhd
    }

    /// Spares the peers that allocate in every frame from page faults.
    pub fn keep_freed_memory() {
        // SAFETY: no other thread is running.
        unsafe {
            libc::mallopt(libc::M_MMAP_MAX, 0);
            libc::mallopt(libc::M_TRIM_THRESHOLD, -1);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod platform {
    pub fn bytes_in_use() -> usize {
        0
    }

    pub fn keep_freed_memory() {}
}
