//! Little-endian numbers and lists, of which a saved world is made. `docs/saving.md` has the format.

use glam::Vec2;

use super::input::{check_number, check_point};
use super::real::point_bits;
use crate::error::{Error, Result, error};

/// Appends to a list of bytes. Running out of memory is reported once, by [`Encoder::finish`].
#[derive(Default)]
pub(crate) struct Encoder {
    pub bytes: Vec<u8>,
    failure: Option<Error>,
}

impl Encoder {
    #[inline(never)]
    pub fn raw(&mut self, bytes: &[u8]) {
        if self.failure.is_none() {
            match self.bytes.try_reserve(bytes.len()) {
                Ok(()) => self.bytes.extend_from_slice(bytes),
                Err(failure) => self.failure = Some(failure.into()),
            }
        }
    }

    pub fn u8(&mut self, value: u8) {
        self.raw(&[value]);
    }

    pub fn u32(&mut self, value: u32) {
        self.raw(&value.to_le_bytes());
    }

    pub fn u64(&mut self, value: u64) {
        self.raw(&value.to_le_bytes());
    }

    pub fn number(&mut self, value: f32) {
        self.u32(value.to_bits());
    }

    pub fn point(&mut self, point: Vec2) {
        self.u64(point_bits(point));
    }

    /// One byte, with the first flag in its lowest bit.
    pub fn flags(&mut self, flags: &[bool]) {
        self.u8(flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag)));
    }

    /// The length of a list, which the library's limits keep within 32 bits.
    pub fn count(&mut self, count: usize) {
        self.u32(count as u32);
    }

    /// Overwrites bytes that stood in for a number which was not yet known.
    pub fn fill_in(&mut self, place: usize, bytes: &[u8]) {
        if let Some(blank) = self.bytes.get_mut(place..place + bytes.len()) {
            blank.copy_from_slice(bytes);
        }
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.failure.map_or(Ok(self.bytes), Err)
    }
}

/// Reads untrusted bytes. Every read checks that there are enough, and that a number is a valid input.
pub(crate) struct Decoder<'b>(pub &'b [u8]);

impl<'b> Decoder<'b> {
    #[inline(never)]
    pub fn raw(&mut self, count: usize) -> Result<&'b [u8]> {
        self.0.split_off(..count).ok_or_else(|| error!(Argument, "they end within an entry"))
    }

    /// A number of up to eight bytes.
    #[inline(never)]
    fn unsigned(&mut self, size: usize) -> Result<u64> {
        Ok(self.raw(size)?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    pub fn u8(&mut self) -> Result<u8> {
        Ok(self.unsigned(1)? as u8)
    }

    pub fn u32(&mut self) -> Result<u32> {
        Ok(self.unsigned(4)? as u32)
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.unsigned(8)
    }

    /// A float that is a valid input.
    #[inline(never)]
    pub fn number(&mut self) -> Result<f32> {
        let value = f32::from_bits(self.u32()?);
        check_number("a number", value).map(|()| value)
    }

    #[inline(never)]
    pub fn point(&mut self) -> Result<Vec2> {
        let bits = self.u64()?;
        let point = Vec2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32));
        check_point("a point", point).map(|()| point)
    }

    /// The byte of [`Encoder::flags`], whose other bits must be clear.
    pub fn flags<const N: usize>(&mut self) -> Result<[bool; N]> {
        let bits = self.u8()?;
        require(u32::from(bits) >> N == 0, "a flag is unknown")?;
        Ok(std::array::from_fn(|flag| bits >> flag & 1 != 0))
    }

    /// The length of a list whose items each take `least_bytes` or more. It is no more than the bytes
    /// can hold, so room for the items may be reserved.
    #[inline(never)]
    pub fn count(&mut self, least_bytes: usize, limit: usize) -> Result<usize> {
        let count = self.u32()? as usize;
        require(count <= limit.min(self.0.len() / least_bytes), "a list is too long")?;
        Ok(count)
    }

    /// A count, and as many items.
    #[inline]
    pub fn list<T>(
        &mut self,
        least_bytes: usize,
        limit: usize,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (count, mut list) = (self.count(least_bytes, limit)?, Vec::new());
        list.try_reserve_exact(count)?;
        for _ in 0..count {
            list.push(item(self)?);
        }
        Ok(list)
    }
}

/// Refuses bytes that the library cannot have written.
#[inline(never)]
pub(crate) fn require(condition: bool, fault: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(error!(Argument, "{fault}")) }
}
