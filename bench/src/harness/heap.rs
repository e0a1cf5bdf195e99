//! The C allocator, which graze2d and all the peers use. Only glibc's can be asked and tuned.

pub use platform::{bytes_in_use, keep_freed_memory};

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod platform {
    pub fn bytes_in_use() -> usize {
        // glibc counts the small blocks in its per-thread cache as used. A full cache is a constant.
        for size in (8..=1032).step_by(16) {
            drop(std::hint::black_box([(); 32].map(|()| Vec::<u8>::with_capacity(size))));
        }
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
        // glibc counts the small blocks in its per-thread cache as used. A full cache is a constant.
        for size in (8..=1032).step_by(16) {
            drop(std::hint::black_box([(); 32].map(|()| Vec::<u8>::with_capacity(size))));
        }
        0
    }

    pub fn keep_freed_memory() {}
}
