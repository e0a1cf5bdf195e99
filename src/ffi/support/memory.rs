//! Reads and writes the caller's memory, which may be null or unaligned.
//!
//! Every constructor here is unsafe in the same way: a pointer that is not null must be valid for the
//! size given with it, for as long as the call lasts.

use std::fmt::Display;

use crate::error::{Error, Result, TryGrow, check_count, checked_total, error};
use crate::ffi::status::{GRAZE_OK, GRAZE_TRUNCATED, graze_status};
use crate::math::simd::prefetch::prefetch_run;
use crate::shape::MAX_POINTS;

#[cold]
#[inline(never)]
fn null(name: &str) -> Error {
    error!(Argument, "{name} is null")
}

#[inline(always)]
pub(in crate::ffi) unsafe fn read<T: Copy>(name: &str, pointer: *const T) -> Result<T> {
    if pointer.is_null() { Err(null(name)) } else { Ok(pointer.read_unaligned()) }
}

/// Refuses bits outside `known`.
#[inline(always)]
pub(in crate::ffi) fn check_flags(name: impl Display, flags: u32, known: u32) -> Result<()> {
    if flags & !known == 0 { Ok(()) } else { Err(unknown_flags(&name, flags & !known)) }
}

#[cold]
fn unknown_flags(name: &dyn Display, unknown: u32) -> Error {
    error!(Argument, "{name} has unknown bits {unknown:#x}")
}

/// No option struct will grow past this, so a larger size is surely uninitialised memory.
const MAX_OPTIONS_SIZE: usize = 1024;

/// Reads a struct that starts with its own size; null gives the defaults. A caller built against
/// another release may pass less, down to `first_size`, or more if the rest is zero.
#[inline(always)]
pub(in crate::ffi) unsafe fn read_options<T: Copy + Default>(
    name: impl Display,
    pointer: *const T,
    first_size: usize,
) -> Result<T> {
    if pointer.is_null() {
        return Ok(T::default());
    }
    let size = pointer.cast::<u32>().read_unaligned() as usize;
    if size == size_of::<T>() {
        return Ok(pointer.read_unaligned());
    }
    let mut options = T::default();
    if size == first_size {
        // Programs that were built against the first release pass this in every call.
        (&raw mut options).cast::<u8>().copy_from_nonoverlapping(pointer.cast(), first_size);
    } else {
        read_resized(&name, pointer.cast(), size, first_size, &mut options)?;
    }
    Ok(options)
}

/// Reads into `options` a struct whose size is that of another release.
#[cold]
unsafe fn read_resized<T>(
    name: &dyn Display,
    pointer: *const u8,
    size: usize,
    first_size: usize,
    options: &mut T,
) -> Result<()> {
    if !(first_size..=MAX_OPTIONS_SIZE).contains(&size) {
        return Err(error!(
            Argument,
            "{name}.size is {size}; set it to the size of the struct, {}",
            size_of::<T>()
        ));
    }
    let bytes = std::slice::from_raw_parts(pointer, size);
    let (known, newer) = bytes.split_at(size.min(size_of::<T>()));
    if newer.iter().any(|&byte| byte != 0) {
        return Err(error!(
            Argument,
            "{name} sets a field that this version of the library does not have"
        ));
    }
    std::ptr::from_mut(options).cast::<u8>().copy_from_nonoverlapping(known.as_ptr(), known.len());
    Ok(())
}

/// An output, checked before anything is changed.
pub(in crate::ffi) struct Out<T>(*mut T);

impl<T> Out<T> {
    #[inline(always)]
    pub unsafe fn new(name: &str, pointer: *mut T) -> Result<Self> {
        if pointer.is_null() { Err(null(name)) } else { Ok(Self(pointer)) }
    }

    #[inline(always)]
    pub fn set(self, value: impl Into<T>) -> Result<graze_status> {
        unsafe { self.0.write_unaligned(value.into()) };
        Ok(GRAZE_OK)
    }
}

/// Bulk input: items that stand a fixed number of bytes apart.
#[derive(Clone, Copy)]
pub(in crate::ffi) struct Strided<T> {
    first: *const T,
    stride: usize,
    count: usize,
}

impl<T: Copy> Strided<T> {
    /// A `stride` of 0 means packed. The pointer may be null if there are no items.
    #[inline]
    pub unsafe fn new(name: &str, first: *const T, stride: u32, count: u32) -> Result<Self> {
        let (stride, count) =
            (if stride == 0 { size_of::<T>() } else { stride as usize }, count as usize);
        if first.is_null() && count > 0 {
            return Err(null(name));
        }
        if stride < size_of::<T>() {
            return Err(error!(
                Argument,
                "the stride of {name} is {stride}, but an item has {} bytes",
                size_of::<T>()
            ));
        }
        if stride.checked_mul(count).is_none_or(|bytes| bytes > isize::MAX as usize) {
            return Err(error!(Limit, "{name} is larger than the address space"));
        }
        Ok(Self { first, stride, count })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        assert!(index < self.count);
        unsafe { self.first.byte_add(index * self.stride).read_unaligned() }
    }

    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = T> + Clone {
        (0..self.count).map(move |index| self.get(index))
    }
}

/// Copies a list, after refusing a count that is past the limit.
pub(in crate::ffi) unsafe fn read_list<T: Copy, U: From<T>>(
    name: &str,
    items: *const T,
    stride: u32,
    count: u32,
) -> Result<Vec<U>> {
    check_count(name, count as usize, MAX_POINTS)?;
    Vec::try_collect(Strided::new(name, items, stride, count)?.iter().map(U::from))
}

/// A list for the caller: as much as fits in the buffer, and the true total.
pub(in crate::ffi) struct ListOut<T> {
    buffer: *mut T,
    capacity: u64,
    /// Wider than the total on every platform, so that an overflow shows.
    length: u64,
    total: Out<u32>,
}

impl<T> ListOut<T> {
    #[inline]
    pub unsafe fn new(name: &str, buffer: *mut T, capacity: u32, total: *mut u32) -> Result<Self> {
        if buffer.is_null() && capacity > 0 {
            return Err(error!(Argument, "{name} is null, but capacity is {capacity}"));
        }
        Ok(Self { buffer, capacity: capacity.into(), length: 0, total: Out::new("total", total)? })
    }

    #[inline(always)]
    pub fn push(&mut self, item: impl Into<T>) {
        if self.length < self.capacity {
            unsafe { self.buffer.add(self.length as usize).write_unaligned(item.into()) };
        }
        self.length += 1;
    }

    /// Adds a list, of which only the part that fits is computed.
    #[inline(always)]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item: Into<T>>) {
        let (buffer, start, count) = (self.buffer, self.length, items.len());
        for (place, item) in (start..self.capacity).zip(items) {
            unsafe { buffer.add(place as usize).write_unaligned(item.into()) };
        }
        self.length = start + count as u64;
    }

    /// Prefetches the buffer further on, so that writing a long list does not wait for memory.
    #[inline(always)]
    pub fn look_ahead(&self) {
        let later = self.length + 256;
        if later < self.capacity {
            prefetch_run(self.buffer.wrapping_add(later as usize), 16);
        }
    }

    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// Counts items that come after all that fit.
    pub fn skip(&mut self, count: u64) {
        self.length += count;
    }

    /// Writes the total. Counting with a null buffer is not a truncation.
    #[inline]
    pub fn finish(self) -> Result<graze_status> {
        let total = checked_total(self.length)?;
        self.total.set(total)?;
        Ok(if self.length > self.capacity && !self.buffer.is_null() {
            GRAZE_TRUNCATED
        } else {
            GRAZE_OK
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn a_total_past_32_bits_is_an_error() {
        for (pushes, want) in [(1, (None, u32::MAX)), (2, (Some(ErrorKind::Limit), 7))] {
            let mut total = 7;
            // SAFETY: there is no buffer, and `total` outlives the list.
            let list = unsafe { ListOut::<u8>::new("list", std::ptr::null_mut(), 0, &mut total) };
            let mut list = list.unwrap();
            list.extend((1..u32::MAX).map(|_| 0));
            (0..pushes).for_each(|_| list.push(0));
            assert_eq!((list.finish().err().map(|error| error.kind()), total), want);
        }
    }
}
