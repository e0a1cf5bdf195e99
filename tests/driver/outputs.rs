//! Gives calls their outputs, and reads them back.

use graze2d::ffi::*;

use crate::session::Driver;
use crate::support::c_api::{ok, output};
use crate::support::generate::pick;
use crate::transcript::Output;

/// The three arguments that receive a list.
#[derive(Clone, Copy)]
pub struct Buffer<T> {
    pub first: *mut T,
    pub capacity: u32,
    pub total: *mut u32,
}

pub struct Listed<T> {
    /// As many as fitted.
    pub items: Vec<T>,
    pub total: usize,
    /// What the call must have returned for this list.
    pub status: graze_status,
}

impl<T: Output + PartialEq> Listed<T> {
    #[track_caller]
    pub fn assert_begins(&self, whole: &[T]) {
        assert_eq!(self.total, whole.len(), "{:?} is not {whole:?}", self.items);
        for (place, (got, want)) in self.items.iter().zip(whole).enumerate() {
            assert_eq!(got, want, "at {place} of {}", self.total);
        }
    }
}

/// A whole list, by plain calls.
#[track_caller]
pub fn whole<T: Default + Clone>(export: impl Fn(*mut T, u32, *mut u32) -> graze_status) -> Vec<T> {
    let (mut list, mut total) = (vec![T::default(); 4], 0);
    let status = export(list.as_mut_ptr(), 4, &mut total);
    list.resize(total as usize, T::default());
    ok(if total > 4 { export(list.as_mut_ptr(), total, &mut total) } else { status });
    list
}

impl Driver<'_> {
    pub fn read<T: Output>(&mut self, pointer: *const T) -> T {
        let value = unsafe { pointer.read_unaligned() };
        self.trace("  gave", &value);
        value.note("the output", &mut self.transcript);
        value
    }

    pub fn read_all<T: Output>(&mut self, first: *const T, count: usize) -> Vec<T> {
        (0..count).map(|index| self.read(first.wrapping_add(index))).collect()
    }

    pub fn ask<T: Output>(
        &mut self,
        name: &'static str,
        export: &dyn Fn(*mut T) -> graze_status,
    ) -> Option<T> {
        let out = self.room(1);
        let status = self.call(name, &|| export(out))?;
        assert!(status == GRAZE_OK || (name, status) == ("graze_push_out", GRAZE_NOT_SHORTEST));
        Some(self.read(out))
    }

    /// Gives the geometry twice: once to play with, and once for the model to keep.
    pub fn create(
        &mut self,
        name: &'static str,
        export: &dyn Fn(*mut graze_geometry) -> graze_status,
    ) -> Option<[graze_geometry; 2]> {
        Some([self.ask(name, export)?, output(export)])
    }

    /// Too short, just right or roomy for `length` entries.
    pub fn buffer<T>(&mut self, length: usize) -> Buffer<T> {
        let short = self.rng.usize(..=length);
        let capacity = pick(&mut self.rng, &[0, short, length, length, length + 3, length + 40]);
        Buffer { first: self.room(capacity), capacity: capacity as u32, total: self.room(1) }
    }

    pub fn read_list<T: Output>(&mut self, buffer: Buffer<T>) -> Listed<T> {
        let total = self.read(buffer.total);
        let is_cut = total > buffer.capacity && !buffer.first.is_null();
        Listed {
            items: self.read_all(buffer.first, total.min(buffer.capacity) as usize),
            total: total as usize,
            status: if is_cut { GRAZE_TRUNCATED } else { GRAZE_OK },
        }
    }

    pub fn list<T: Output>(
        &mut self,
        name: &'static str,
        length: usize,
        export: &dyn Fn(*mut T, u32, *mut u32) -> graze_status,
    ) -> Option<Listed<T>> {
        let buffer = self.buffer(length);
        let status = self.call(name, &|| export(buffer.first, buffer.capacity, buffer.total))?;
        let listed = self.read_list(buffer);
        assert_eq!(
            status, listed.status,
            "{name}: {} in room for {}",
            listed.total, buffer.capacity
        );
        Some(listed)
    }

    pub fn whole_list<T: Output + Default + PartialEq>(
        &mut self,
        name: &'static str,
        export: &dyn Fn(*mut T, u32, *mut u32) -> graze_status,
    ) -> Option<Vec<T>> {
        let (listed, list) = (self.list(name, 4, export)?, whole(export));
        listed.assert_begins(&list);
        Some(list)
    }
}
