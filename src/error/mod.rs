//! The one error type, and allocation that reports failure instead of aborting.

mod heap_bytes;
#[cfg(test)]
pub(crate) mod injected_panic;

use std::collections::TryReserveError;
use std::fmt::{self, Write};

pub(crate) use heap_bytes::{HeapBytes, arc_bytes, list_bytes, nested_bytes, sum_heap_bytes};

/// The result of anything that can be refused. A refused call has changed nothing.
pub type Result<T> = std::result::Result<T, Error>;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is malformed or out of range.
    Argument,
    /// An id is stale, foreign or of the wrong kind.
    Handle,
    /// Another thread is using the world.
    Busy,
    /// Memory ran out.
    Memory,
    /// The input is past a documented limit.
    Limit,
    /// A fault in the library, or a call on a world that an earlier panic has poisoned.
    Internal,
}

/// The most bytes of a message.
pub(crate) const MESSAGE_CAPACITY: usize = 118;

/// Why a call was refused.
// One word, because a wider error slows every `Result` on the hot paths. `None` is "out of memory",
// which must be told without allocating.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Option<Box<[Detail; 1]>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    kind: ErrorKind,
    length: u8,
    text: [u8; MESSAGE_CAPACITY],
}

/// Builds an [`Error`] of the given kind from a format string that starts with the argument's name.
macro_rules! error {
    ($kind:ident, $($text:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format_args!($($text)+))
    };
}
pub(crate) use error;

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        let mut detail = Detail { kind, length: 0, text: [0; MESSAGE_CAPACITY] };
        // A message that does not fit is cut short.
        let _ = detail.write_fmt(message);
        Self(Vec::try_collect([detail]).ok().and_then(|one| one.try_into().ok()))
    }

    /// Turns "radius is NaN" into "owner.radius is NaN".
    #[cold]
    #[inline(never)]
    pub(crate) fn within(self, owner: impl fmt::Display) -> Self {
        if self.0.is_some() { Self::new(self.kind(), format_args!("{owner}.{self}")) } else { self }
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.as_deref().map_or(ErrorKind::Memory, |[detail]| detail.kind)
    }

    /// Which argument was wrong and why, such as `points[17].y is NaN`.
    pub fn message(&self) -> &str {
        let Some([detail]) = self.0.as_deref() else { return "out of memory" };
        std::str::from_utf8(&detail.text[..usize::from(detail.length)]).unwrap_or_default()
    }
}

impl Write for Detail {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let start = usize::from(self.length);
        let fits = piece.floor_char_boundary(MESSAGE_CAPACITY - start);
        self.text[start..start + fits].copy_from_slice(&piece.as_bytes()[..fits]);
        self.length += fits as u8;
        Ok(())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    #[cold]
    fn from(_: TryReserveError) -> Self {
        Self(None)
    }
}

// Hidden, because triomphe is no part of the public API.
#[doc(hidden)]
impl From<triomphe::AllocError> for Error {
    #[cold]
    fn from(_: triomphe::AllocError) -> Self {
        Self(None)
    }
}

/// Refuses a list of more than `limit` items.
#[inline]
pub(crate) fn check_count(name: &str, count: usize, limit: usize) -> Result<()> {
    if count > limit {
        return Err(error!(Limit, "{name} has {count} entries, beyond the limit of {limit}"));
    }
    Ok(())
}

/// Refuses a list that is not as long as the one that it goes with. Each is given with its name.
#[inline]
pub(crate) fn check_same_count(
    (name, count): (&str, usize),
    (other, wanted): (&str, usize),
) -> Result<()> {
    if count != wanted {
        return Err(error!(Argument, "{name} has {count} entries, but {other} has {wanted}"));
    }
    Ok(())
}

/// The length of a list of results, if it fits the `u32` that reports it.
#[inline]
pub(crate) fn checked_total(total: u64) -> Result<u32> {
    u32::try_from(total)
        .map_err(|_| error!(Limit, "the list has more entries than the limit of {}", u32::MAX))
}

/// Growth of a `Vec` that fails with an error when memory runs out.
pub(crate) trait TryGrow<T>: Sized {
    fn try_push(&mut self, item: T) -> Result<()>;
    fn try_collect(items: impl IntoIterator<Item = T>) -> Result<Self>;
}

impl<T> TryGrow<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<()> {
        self.try_reserve(1)?;
        self.push(item);
        Ok(())
    }

    fn try_collect(items: impl IntoIterator<Item = T>) -> Result<Self> {
        let items = items.into_iter();
        let mut list = Vec::new();
        list.try_reserve_exact(items.size_hint().0)?;
        for item in items {
            list.try_push(item)?;
        }
        Ok(list)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn owners_are_prepended() {
        let error =
            error!(Argument, "y is NaN").within("position").within(format_args!("poses[{}]", 3));
        assert_eq!(error.message(), "poses[3].position.y is NaN");
        assert_eq!(error.kind(), ErrorKind::Argument);
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        let error = error!(Limit, "x{}", "é".repeat(200));
        assert_eq!(error.message().len(), MESSAGE_CAPACITY - 1);
    }
}
