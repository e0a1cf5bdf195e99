//! All crossings among many segments.

use super::finder::graze_point_pair;
use super::lines::graze_crossing;
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{ListOut, read_list};
use crate::query::{SegmentCrossing, first_segment_crossings};

/// Two segments that share a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_segment_crossing {
    /// The lower of their indices.
    pub a: u32,
    /// The higher.
    pub b: u32,
    /// What graze_line_intersect gives for `a` and `b`, in that order.
    pub crossing: graze_crossing,
}

impl From<SegmentCrossing> for graze_segment_crossing {
    fn from(SegmentCrossing { a, b, crossing }: SegmentCrossing) -> Self {
        Self { a, b, crossing: Some(crossing).into() }
    }
}

/// Lists every pair that crosses, touches or runs together among up to 16,777,216 segments, in
/// ascending order of `a` and then `b`. The list is exact. The segments stand `stride` bytes apart; 0
/// means packed. A segment of no length is a point.
///
/// This allocates, in proportion to `count` and to what fits the buffer. Counting takes as long as listing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_segments_find_crossings(
    segments: *const graze_point_pair,
    stride: u32,
    count: u32,
    crossings: *mut graze_segment_crossing,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let mut list = ListOut::new("crossings", crossings, capacity, total)?;
        let segments = read_list("segments", segments, stride, count)?;
        let (found, all) = first_segment_crossings(&segments, list.capacity())?;
        list.extend(found.iter().copied());
        list.skip(u64::from(all) - found.len() as u64);
        list.finish()
    })
}
