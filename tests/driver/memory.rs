//! The caller's memory: unaligned, oddly strided and watched for stray writes.

use std::fmt::Debug;
use std::ops::Range;
use std::ptr::{null, null_mut};

use graze2d::ffi::*;

use crate::session::Driver;
use crate::spoil::Input;
use crate::support::generate::pick;

/// Every float made of it is NaN, so reading a gap or leaving an output unset shows.
const FILLER: u8 = 0xFF;
const CANARY: usize = 64;

/// What one pointer points into.
pub struct Block {
    bytes: Vec<u8>,
    original: Vec<u8>,
    /// What a call that succeeds may write.
    writable: Range<usize>,
}

impl Block {
    pub fn assert_intact(&self, name: &str, status: graze_status) {
        let Range { start, end } = if status < 0 { 0..0 } else { self.writable.clone() };
        let (now, before) = (&self.bytes, &self.original);
        let is_intact = now[..start] == before[..start] && now[end..] == before[end..];
        assert!(is_intact, "{name} gave {status}, and wrote where it must not");
    }
}

pub fn bytes_of<T: Copy>(items: &[T]) -> &[u8] {
    unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) }
}

/// The size of an options struct in the first release, below which it is refused.
fn first_size<T>() -> u32 {
    match std::any::type_name::<T>().rsplit("::").next() {
        Some("graze_filter") => 24,
        Some("graze_body_options") => 32,
        Some("graze_mover_options") => 48,
        _ => size_of::<T>() as u32,
    }
}

impl Driver<'_> {
    /// An input has no canary behind it, so that a sanitizer sees a read past its end.
    fn place(&mut self, content: &[u8], is_output: bool) -> *mut u8 {
        let canary = if is_output { CANARY } else { 0 };
        let start = canary + 8 + pick(&mut self.rng, &[0, 0, 1, 2, 3, 4, 7]);
        let end = start + content.len();
        let mut bytes = vec![FILLER; end + canary];
        bytes[start..end].copy_from_slice(content);
        let (original, pointer) = (bytes.clone(), bytes.as_mut_ptr().wrapping_add(start));
        let writable = if is_output { start..end } else { 0..0 };
        self.pending.blocks.push(Block { bytes, original, writable });
        pointer
    }

    /// Null is a flaw unless there are no bytes.
    fn place_or_null<T>(&mut self, content: &[u8], is_output: bool) -> *mut T {
        let is_null = if content.is_empty() { self.rng.bool() } else { self.spoils_argument() };
        if is_null { null_mut() } else { self.place(content, is_output).cast() }
    }

    pub fn input<T: Input>(&mut self, value: T) -> *const T {
        let value = self.value(value);
        self.place_or_null(bytes_of(&[value]), false)
    }

    /// Items of which any value is valid.
    pub fn array<T: Copy + Debug>(&mut self, items: &[T]) -> *const T {
        self.trace("  array", &items);
        self.place_or_null(bytes_of(items), false)
    }

    pub fn packed<T: Input>(&mut self, items: &[T]) -> *const T {
        let items = self.values(items);
        self.place_or_null(bytes_of(&items), false)
    }

    /// The first item and the stride.
    pub fn strided<T: Input>(&mut self, items: &[T]) -> (*const T, u32) {
        let (bytes, stride) = self.spread(items);
        (self.place_or_null(&bytes, false), stride)
    }

    /// Like [`Self::strided`], where null is no flaw but means something else.
    pub fn strided_options<T: Input>(&mut self, items: &[T]) -> (*const T, u32) {
        let (bytes, stride) = self.spread(items);
        (self.place(&bytes, false).cast(), stride)
    }

    fn spread<T: Input>(&mut self, items: &[T]) -> (Vec<u8>, u32) {
        let (size, gap) = (size_of::<T>(), pick(&mut self.rng, &[0, 0, 0, 1, 3, 8, 77]));
        let mut bytes = Vec::new();
        for (index, item) in self.values(items).into_iter().enumerate() {
            bytes.resize(index * (size + gap), FILLER);
            bytes.extend(bytes_of(&[item]));
        }
        let stride = match gap {
            _ if !items.is_empty() && self.spoils_argument() => self.rng.usize(1..size),
            0 => pick(&mut self.rng, &[0, size]),
            _ => size + gap,
        };
        (bytes, stride as u32)
    }

    /// A struct that starts with its size, as a caller of this or any other release passes it.
    pub fn sized<T: Input>(&mut self, value: T) -> *const T {
        let mut bytes = bytes_of(&[self.value(value)]).to_vec();
        let least = first_size::<T>();
        let is_old = self.rng.bool() && bytes[least as usize..].iter().all(|&byte| byte == 0);
        let more = pick(&mut self.rng, &[0, 0, 0, 1, 8, 100]);
        bytes.resize(if is_old && more == 0 { least as usize } else { bytes.len() + more }, 0);
        let mut size = bytes.len() as u32;
        if self.spoils_argument() {
            if bytes.len() > size_of::<T>() {
                bytes[self.rng.usize(size_of::<T>()..size as usize)] = 1;
            } else {
                size = pick(&mut self.rng, &[0, 1, 4, least - 1, least - 4, 1 << 20, u32::MAX]);
                bytes.truncate(size.max(4) as usize);
            }
        }
        bytes[..4].copy_from_slice(&size.to_ne_bytes());
        self.place(&bytes, false).cast()
    }

    /// Like [`Self::sized`], but the defaults may be given as null.
    pub fn options<T: Input + Default>(&mut self, value: T) -> *const T {
        let is_default = bytes_of(&[value])[4..] == bytes_of(&[T::default()])[4..];
        if is_default && self.rng.bool() { null() } else { self.sized(value) }
    }

    pub fn in_out<T: Input>(&mut self, value: T) -> *mut T {
        let value = self.value(value);
        self.place(bytes_of(&[value]), true).cast()
    }

    /// Like [`Self::strided`], for items that the call updates.
    pub fn strided_in_out<T: Input>(&mut self, items: &[T]) -> (*mut T, u32) {
        let (bytes, stride) = self.spread(items);
        (self.place_or_null(&bytes, true), stride)
    }

    pub fn room<T>(&mut self, count: usize) -> *mut T {
        self.place_or_null(&vec![FILLER; count * size_of::<T>()], true)
    }
}
