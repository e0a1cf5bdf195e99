//! Copying a structure in two passes, so that a snapshot or a restore either succeeds or changes
//! nothing.

use crate::error::Result;

/// Copies the contents. It cannot fail after a `Reserve` pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CopyPass {
    /// Gives each list the capacity of its source, on which later work may rely.
    Reserve,
    /// Cannot fail.
    Copy,
}

impl CopyPass {
    #[inline]
    pub fn value<T: Copy>(self, target: &mut T, source: &T) {
        if self == Self::Copy {
            *target = *source;
        }
    }

    pub fn list<T: Copy>(self, target: &mut Vec<T>, source: &Vec<T>) -> Result<()> {
        if self == Self::Copy {
            target.clear();
            target.extend_from_slice(source);
        }
        self.room(target, source)
    }

    /// Reserves without copying, for a list whose contents do not matter or that the caller copies.
    pub fn room<T>(self, target: &mut Vec<T>, source: &Vec<T>) -> Result<()> {
        if self == Self::Reserve {
            target.try_reserve_exact(source.capacity().saturating_sub(target.len()))?;
        }
        Ok(())
    }
}
