//! Pairs among boxes, without a world.

use glam::Vec2;

use super::ids::graze_finder;
use super::shape::graze_vec2;
use super::status::{GRAZE_OK, graze_status};
use super::support::guard::guard;
use super::support::memory::{ListOut, Out, Strided};
use super::support::tables::FINDERS;
use crate::broad::{PairFinder, PairMethod};
use crate::error::{Result, error};

/// A way to find pairs: the tuned default, which keeps its work from one call to the next.
pub const GRAZE_PAIRS_AUTOMATIC: u32 = 0;
/// A way to find pairs: every box against every other.
pub const GRAZE_PAIRS_BRUTE_FORCE: u32 = 1;
/// A way to find pairs: a line sweeps along x, and keeps the boxes that it crosses in order of y.
pub const GRAZE_PAIRS_SWEEP: u32 = 2;
/// A way to find pairs: an interval tree over x, each of whose nodes has an interval tree over y.
pub const GRAZE_PAIRS_INTERVAL_TREE: u32 = 3;

pub(super) fn to_pair_method(name: &str, method: u32) -> Result<PairMethod> {
    match method {
        GRAZE_PAIRS_AUTOMATIC => Ok(PairMethod::Automatic),
        GRAZE_PAIRS_BRUTE_FORCE => Ok(PairMethod::BruteForce),
        GRAZE_PAIRS_SWEEP => Ok(PairMethod::Sweep),
        GRAZE_PAIRS_INTERVAL_TREE => Ok(PairMethod::IntervalTree),
        _ => Err(error!(Argument, "{name} is {method}, which is no GRAZE_PAIRS_ constant")),
    }
}

/// The opposite corners of a box, in any order, or the ends of a segment.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_point_pair {
    /// One point.
    pub a: graze_vec2,
    /// The other.
    pub b: graze_vec2,
}

impl From<graze_point_pair> for [Vec2; 2] {
    #[inline(always)]
    fn from(pair: graze_point_pair) -> Self {
        [pair.a.into(), pair.b.into()]
    }
}

/// Two indices into the caller's array.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_index_pair {
    /// The lower index.
    pub a: u32,
    /// The higher index.
    pub b: u32,
}

/// Creates a finder for graze_boxes_find_pairs. `method` is a GRAZE_PAIRS_ constant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_finder_create(method: u32, out: *mut graze_finder) -> graze_status {
    guard(|| {
        let (method, out) = (to_pair_method("method", method)?, Out::new("out", out)?);
        out.set(FINDERS.insert(|_| PairFinder::new(method))?)
    })
}

/// Destroys a finder. Any thread may call this at any time; a call in flight finishes first.
/// Destroying it twice is an error.
#[unsafe(no_mangle)]
pub extern "C" fn graze_finder_destroy(finder: graze_finder) -> graze_status {
    guard(|| FINDERS.remove("finder", finder).map(|()| GRAZE_OK))
}

/// Lists every pair that touches or overlaps among up to 16,777,216 axis-aligned boxes, in ascending
/// order of `a` and then `b`. This is a broad phase without a world. The boxes stand `stride` bytes
/// apart; 0 means packed. The list depends only on the boxes. More than 2^28 pairs give
/// GRAZE_ERROR_LIMIT.
///
/// If `finder` is 0, the call allocates and frees what it needs. A finder keeps its memory and its
/// index of the boxes, so later calls allocate nothing until the lists grow, and are quickest if each
/// box stays at its index and has moved little. Only one thread may use a finder at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_boxes_find_pairs(
    finder: graze_finder,
    boxes: *const graze_point_pair,
    stride: u32,
    count: u32,
    pairs: *mut graze_index_pair,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    guard(|| {
        let boxes = Strided::new("boxes", boxes, stride, count)?;
        let mut list = ListOut::new("pairs", pairs, capacity, total)?;
        let finder = match finder {
            0 => &mut PairFinder::default(),
            id => &mut *FINDERS.write("finder", id)?,
        };
        for [a, b] in finder.find(boxes.iter().map(Into::into))?.iter().map(|pair| pair.slots()) {
            list.push(graze_index_pair { a, b });
        }
        list.finish()
    })
}
