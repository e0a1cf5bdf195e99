//! The cells or children that a shape meets.

use super::shape::{graze_shape, read_shape};
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::ListOut;
use crate::query::{PartMatch, relate_parts};

/// A cell of a tile map, or a child of a compound, that a shape meets.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_part_match {
    /// A cell as row * columns + column, or the index of a child.
    pub part: u32,
    /// GRAZE_TOUCHING or GRAZE_OVERLAPPING.
    pub relation: u32,
}

impl From<PartMatch> for graze_part_match {
    fn from(PartMatch { part, relation }: PartMatch) -> Self {
        Self { part, relation: relation as u32 }
    }
}

/// Lists the cells of the tile map `b`, or the children of the compound `b`, that `a` touches or
/// overlaps, in rising order of `part`. Any other kind of shape is one part, numbered 0; so is a
/// transformed copy of a map.
///
/// Each part is tested whole and by itself, with the radius of `b`, so one that its neighbours enclose
/// counts too. The relations are exact. Only the first call on a compound allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_relate_parts(
    a: *const graze_shape,
    b: *const graze_shape,
    matches: *mut graze_part_match,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let (mut list, mut holds) =
            (ListOut::new("matches", matches, capacity, total)?, (None, None));
        let (a, b) = (read_shape("a", a, &mut holds.0)?, read_shape("b", b, &mut holds.1)?);
        relate_parts(&a, &b, |found| list.push(found))?;
        list.finish()
    })
}
