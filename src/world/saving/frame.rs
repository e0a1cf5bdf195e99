//! The header and trailer of a saved world, which are the same in every version: a magic number, the
//! format, the length and a checksum.

use crate::error::{Result, error};
use crate::math::crc32::crc32;
use crate::math::encoding::{Decoder, Encoder};

/// As in PNG, it has a high bit and a line ending, so that copying the bytes as text is noticed.
const MAGIC: &[u8; 8] = b"\x89graze\r\n";
/// The format that is written. It rises only when what is stored changes.
const FORMAT: u32 = 1;
const LENGTH_AT: usize = MAGIC.len() + 4;
const HEADER: usize = LENGTH_AT + 8;

pub(super) fn begin() -> Encoder {
    let mut out = Encoder::default();
    out.raw(MAGIC);
    out.u32(FORMAT);
    out.u64(0);
    out
}

pub(super) fn finish(mut out: Encoder) -> Result<Vec<u8>> {
    out.fill_in(LENGTH_AT, &(out.bytes.len() as u64 + 4).to_le_bytes());
    out.u32(crc32(&out.bytes));
    out.finish()
}

/// Checks the frame, and gives what is within it.
pub(super) fn open(bytes: &[u8]) -> Result<Decoder<'_>> {
    let count = bytes.len();
    if !MAGIC.starts_with(&bytes[..count.min(MAGIC.len())]) {
        return Err(error!(
            Argument,
            "bytes are no saved world, or were copied as text: the magic number is wrong"
        ));
    }
    let Some((checked, sum)) = bytes.split_last_chunk().filter(|_| count >= HEADER + 4) else {
        return Err(error!(Argument, "bytes are cut short: there are only {count}"));
    };
    let mut input = Decoder(&checked[MAGIC.len()..]);
    let (format, length) = (input.u32()?, input.u64()?);
    Err(if format > FORMAT {
        error!(
            Argument,
            "bytes are of format {format}, from a newer version of graze2d; this one reads up to {FORMAT}"
        )
    } else if (count as u64) < length {
        error!(Argument, "bytes are cut short: there are {count} of {length}")
    } else if count as u64 > length {
        error!(Argument, "bytes are too many: there are {count}, but the saved world has {length}")
    } else if crc32(checked) != u32::from_le_bytes(*sum) || format == 0 {
        error!(Argument, "bytes are damaged: the checksum is wrong")
    } else {
        return Ok(input);
    })
}
