//! Top-k selection with a binary max-heap: sorts results within the caller's own memory, and keeps the first
//! ones if that is too small.

use crate::error::{Result, error};
use crate::math::sort::Introsort;

/// A result with a place in its list.
pub(crate) trait Ranked: Copy {
    /// Lower comes first. No two results of a list have the same.
    fn rank(&self) -> u64;
}

/// The caller's memory for a list. It starts empty.
pub(crate) trait Store {
    type Item;
    /// An item as it is stored.
    type Entry: Ranked + From<Self::Item>;

    /// Appends an entry, if there is room.
    fn append(&mut self, entry: Self::Entry) -> bool;

    fn entries(&mut self) -> &mut [Self::Entry];
}

impl<T: Ranked> Store for Vec<T> {
    type Item = T;
    type Entry = T;

    #[inline]
    fn append(&mut self, entry: T) -> bool {
        self.try_reserve(1).map(|()| self.push(entry)).is_ok()
    }

    #[inline]
    fn entries(&mut self) -> &mut [T] {
        self
    }
}

impl<T: Ranked> Store for Option<T> {
    type Item = T;
    type Entry = T;

    #[inline]
    fn append(&mut self, entry: T) -> bool {
        self.is_none() && self.replace(entry).is_none()
    }

    #[inline]
    fn entries(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

/// Empties `list` and lets `fill` store results in it. `fill` returns how many there are, so a shorter list
/// means that memory ran out.
#[inline]
pub(super) fn refill<T>(list: &mut Vec<T>, fill: impl FnOnce(&mut Vec<T>) -> usize) -> Result<()> {
    list.clear();
    if fill(list) > list.len() {
        list.clear();
        return Err(error!(Memory, "out of memory"));
    }
    Ok(())
}

/// Collects results in any order. Once no more are kept, the entries are a heap with the last on top.
pub(super) struct Ranking<'s, S> {
    store: &'s mut S,
    /// The most entries to keep.
    most: usize,
    total: usize,
    is_heap: bool,
}

impl<'s, S: Store> Ranking<'s, S> {
    #[inline(always)]
    pub fn new(store: &'s mut S, most: usize) -> Self {
        Self { store, most, total: 0, is_heap: false }
    }

    /// Adds a result. A closure builds it in place, because copying its narrow fields by way of the stack
    /// stalls store forwarding.
    #[inline(always)]
    pub fn offer(&mut self, item: impl Fn() -> S::Item) {
        if self.is_heap || self.total >= self.most || !self.store.append(item().into()) {
            self.displace(item);
        }
        self.total += 1;
    }

    #[inline(never)]
    fn displace(&mut self, item: impl Fn() -> S::Item) {
        let (entry, heap) = (S::Entry::from(item()), self.heap());
        if heap.first().is_some_and(|last| entry.rank() < last.rank()) {
            heap[0] = entry;
            sink(heap, 0);
        }
    }

    /// The rank that a result must beat, once as many as are wanted have been offered.
    #[inline]
    pub fn cutoff(&mut self) -> Option<u64> {
        if self.total < self.most { None } else { self.heap().first().map(Ranked::rank) }
    }

    fn heap(&mut self) -> &mut [S::Entry] {
        let entries = self.store.entries();
        if !std::mem::replace(&mut self.is_heap, true) {
            (0..entries.len() / 2).rev().for_each(|place| sink(entries, place));
        }
        entries
    }

    /// Sorts the entries, and returns how many results were offered.
    #[inline(always)]
    pub fn finish(self) -> usize {
        self.store.entries().introsort_by_key(Ranked::rank);
        self.total
    }
}

/// Moves an entry down until none below it ranks later.
fn sink(heap: &mut [impl Ranked], mut place: usize) {
    while let Some(child) =
        (2 * place + 1..heap.len().min(2 * place + 3)).max_by_key(|&child| heap[child].rank())
        && heap[child].rank() > heap[place].rank()
    {
        heap.swap(place, child);
        place = child;
    }
}
