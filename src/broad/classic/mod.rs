//! The classic broad phases: brute force, sweep and prune, and interval trees. `docs/methods.md`
//! compares them with the BVH.

mod brute_force;
mod interval_tree;
mod plane_sweep;

use super::bvh::self_join::BATCH;
use super::pair_sink::{PairSink, SearchResult};
use super::proxies::Proxies;
use super::radix_sort::{radix_sort, with_key};
use crate::error::{HeapBytes, Result, sum_heap_bytes};
use crate::math::aabb::Aabb;

/// How the pairs among many boxes are found. Every method gives the same list in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairMethod {
    /// The tuned default: an eight-wide tree that is kept from call to call.
    #[default]
    Automatic,
    /// Every box against every other.
    BruteForce,
    /// A line sweeps along x, and keeps the boxes that it crosses in order of y.
    Sweep,
    /// An interval tree over x, each of whose nodes has an interval tree over y.
    IntervalTree,
}

/// A method other than the default, with the buffers that it keeps between calls.
#[derive(Debug)]
pub(super) enum ClassicBroadPhase {
    BruteForce(brute_force::BruteForce),
    Sweep(plane_sweep::PlaneSweep),
    IntervalTree(interval_tree::IntervalTree),
}

impl HeapBytes for ClassicBroadPhase {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::BruteForce(method) => method.heap_bytes(),
            Self::Sweep(method) => method.heap_bytes(),
            Self::IntervalTree(method) => method.heap_bytes(),
        }
    }
}

impl ClassicBroadPhase {
    pub fn new(method: PairMethod) -> Option<Self> {
        match method {
            PairMethod::Automatic => None,
            PairMethod::BruteForce => Some(Self::BruteForce(Default::default())),
            PairMethod::Sweep => Some(Self::Sweep(Default::default())),
            PairMethod::IntervalTree => Some(Self::IntervalTree(Default::default())),
        }
    }

    /// Reports each pair of slots whose boxes meet, once.
    #[inline(never)]
    pub fn all_pairs(&mut self, proxies: &Proxies, sink: PairSink<'_>) -> SearchResult {
        let mut found = PairBatch { firsts: [0; BATCH], seconds: [0; BATCH], length: 0, sink };
        match self {
            Self::BruteForce(method) => method.run(proxies, &mut found),
            Self::Sweep(method) => method.run(proxies, &mut found),
            Self::IntervalTree(method) => method.run(proxies, &mut found),
        }?;
        found.flush()
    }
}

/// Gathers pairs into batches.
struct PairBatch<'a> {
    firsts: [u32; BATCH],
    seconds: [u32; BATCH],
    length: usize,
    sink: PairSink<'a>,
}

impl PairBatch<'_> {
    #[inline(always)]
    fn push(&mut self, a: u32, b: u32) -> SearchResult {
        (self.firsts[self.length], self.seconds[self.length]) = (a, b);
        self.length += 1;
        if self.length == BATCH { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> SearchResult {
        let length = std::mem::take(&mut self.length);
        (self.sink)(&self.firsts[..length], &self.seconds[..length])
    }
}

/// A present slot and its box.
#[derive(Clone, Copy, Debug)]
struct BoxEntry {
    bounds: Aabb,
    slot: u32,
}

impl BoxEntry {
    const NONE: Self = Self { bounds: Aabb::EMPTY, slot: 0 };
}

/// Fills `list` with `length` copies of `filler`. It grows by doubling, so it soon stops allocating.
fn refill<T: Clone>(list: &mut Vec<T>, length: usize, filler: T) -> Result<()> {
    list.clear();
    list.try_reserve(length)?;
    list.resize(length, filler);
    Ok(())
}

/// The present boxes, ordered by their low sides on each axis.
#[derive(Debug, Default)]
struct Projections {
    by_y: Vec<BoxEntry>,
    /// Indices into `by_y`, in order of x.
    by_x: Vec<u32>,
    /// Two halves for sorting. Each entry is a key above a number.
    keyed: Vec<u64>,
}

sum_heap_bytes!(Projections: by_y, by_x, keyed);

impl Projections {
    fn sort(&mut self, proxies: &Proxies) -> Result<()> {
        refill(&mut self.by_y, proxies.count, BoxEntry::NONE)?;
        refill(&mut self.by_x, proxies.count, 0)?;
        refill(&mut self.keyed, 2 * proxies.count, 0)?;
        let (keyed, spare) = self.keyed.split_at_mut(proxies.count);
        let item = |slot: u32| BoxEntry { bounds: proxies.boxes[slot as usize].into(), slot };

        for (entry, slot) in keyed.iter_mut().zip(proxies.present.iter()) {
            *entry = with_key(item(slot).bounds.min.y, slot);
        }
        radix_sort(keyed, spare, 32, |entry| entry >> 32);
        for (place, (entry, sorted)) in (0..).zip(keyed.iter_mut().zip(&mut self.by_y)) {
            *sorted = item(*entry as u32);
            *entry = with_key(sorted.bounds.min.x, place);
        }
        radix_sort(keyed, spare, 32, |entry| entry >> 32);
        self.by_x.iter_mut().zip(keyed).for_each(|(place, entry)| *place = *entry as u32);
        Ok(())
    }
}
