//! The three Boolean operations, as rules for which faces of an overlay are solid.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::IVec2;

/// What [`combine`](crate::combine) keeps of two shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Combine {
    /// What is in either.
    Union,
    /// What is in the first and not in the second.
    Subtract,
    /// What is in both.
    Intersect,
}

impl Combine {
    pub(super) fn keeps(self, in_first: bool, in_second: bool) -> bool {
        match self {
            Self::Union => in_first || in_second,
            Self::Subtract => in_first && !in_second,
            Self::Intersect => in_first && in_second,
        }
    }

    /// For a first operand that is filled even-odd.
    pub(super) fn keeps_even_odd(self, winding: IVec2) -> bool {
        self.keeps(winding.x % 2 != 0, winding.y > 0)
    }

    /// The side of the second shape's edges to which new corners are rounded.
    pub(super) fn rounds_toward(self) -> Ordering {
        match self {
            Self::Union => Equal,
            Self::Subtract => Less,
            Self::Intersect => Greater,
        }
    }
}
