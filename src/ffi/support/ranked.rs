//! A result list that is sorted in place in the caller's buffer, so that a query allocates nothing.

use std::marker::PhantomData;

use super::memory::ListOut;
use crate::error::Result;
use crate::ffi::status::graze_status;
use crate::world::{Ranked, Store};

/// A result stored in the caller's buffer, which may be unaligned.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(in crate::ffi) struct Unaligned<T>(T);

impl<T> From<T> for Unaligned<T> {
    #[inline(always)]
    fn from(item: T) -> Self {
        Self(item)
    }
}

impl<T: Ranked> Ranked for Unaligned<T> {
    #[inline(always)]
    fn rank(&self) -> u64 {
        { self.0 }.rank()
    }
}

/// Holds Rust results `T` until they are sorted, and then converts each in place to the C struct `C`.
pub(in crate::ffi) struct RankedOut<T, C> {
    buffer: *mut Unaligned<T>,
    capacity: usize,
    length: usize,
    converted: PhantomData<C>,
}

impl<T: Ranked + Into<C>, C> RankedOut<T, C> {
    /// `search` fills the store and returns the true total.
    #[inline(always)]
    pub unsafe fn fill(
        name: &str,
        buffer: *mut C,
        capacity: u32,
        total: *mut u32,
        search: impl FnOnce(&mut Self) -> usize,
    ) -> Result<graze_status> {
        const { assert!(size_of::<T>() == size_of::<C>()) };
        let mut list = ListOut::new(name, buffer, capacity, total)?;
        let (buffer, capacity) = (buffer.cast(), capacity as usize);
        let mut store = Self { buffer, capacity, length: 0, converted: PhantomData };
        // The list asks only for the items that fit, and those were stored.
        list.extend((0..search(&mut store)).map(|place| buffer.add(place).read().0));
        list.finish()
    }
}

impl<T: Ranked, C> Store for RankedOut<T, C> {
    type Item = T;
    type Entry = Unaligned<T>;

    #[inline(always)]
    fn append(&mut self, entry: Self::Entry) -> bool {
        let fits = self.length < self.capacity;
        if fits {
            unsafe { self.buffer.add(self.length).write(entry) };
            self.length += 1;
        }
        fits
    }

    #[inline(always)]
    fn entries(&mut self) -> &mut [Self::Entry] {
        if self.buffer.is_null() {
            return &mut [];
        }
        unsafe { std::slice::from_raw_parts_mut(self.buffer, self.length) }
    }
}
