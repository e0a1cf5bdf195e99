//! Software prefetching: hints that memory is about to be read. They change no result.

/// Whether random reads of `items` are likely to miss the nearer caches, so that hints pay.
#[inline(always)]
pub(crate) fn outgrows_cache<T>(items: &[T]) -> bool {
    size_of_val(items) > 1 << 19
}

/// Starts loading the cache line in which `items[index]` begins. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index).cast());
}

/// Starts loading every cache line of `items[index]`, which must be aligned to a cache line.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(items: &[T], index: usize) {
    prefetch_run(items.as_ptr().wrapping_add(index), 1);
}

/// Starts loading as many cache lines as `count` items fill, from `first` on. Any address is harmless.
#[inline(always)]
pub(crate) fn prefetch_run<T>(first: *const T, count: usize) {
    for line in 0..(count * size_of::<T>()).div_ceil(64) {
        prefetch_address(first.cast::<i8>().wrapping_add(64 * line));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch_address(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    hint(super::baseline::baseline(), address);
}

/// Stable Rust has no hint for other processors.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch_address(_: *const i8) {}
