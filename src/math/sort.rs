//! Sorting and selection in little code: introsort (Musser, 1997) with a branchless Lomuto partition.
//!
//! The standard sorts bring 7 KB of code for each type and order that they are used with, and may order
//! equal items differently from one Rust version to the next.

use std::cmp::Ordering;

/// Lists of up to this many items are sorted by insertion.
const SHORT: usize = 20;

/// Sorts in place, in O(n log n) time and without allocating. Equal items may change places.
pub(crate) trait Introsort<T> {
    fn introsort(&mut self)
    where
        T: Ord,
    {
        self.introsort_by(T::cmp);
    }

    fn introsort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.introsort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn introsort_by(&mut self, order: impl Fn(&T, &T) -> Ordering);

    /// Sorts only until the item at `place` is right, with none greater before it and none less after.
    fn introselect_by(&mut self, place: usize, order: impl Fn(&T, &T) -> Ordering);
}

impl<T> Introsort<T> for [T] {
    fn introsort_by(&mut self, order: impl Fn(&T, &T) -> Ordering) {
        let less = |a: &T, b: &T| order(a, b).is_lt();
        if (1..self.len()).any(|at| less(&self[at], &self[at - 1])) {
            quicksort(self, None, None, round_limit(self.len()), &less);
        }
    }

    fn introselect_by(&mut self, place: usize, order: impl Fn(&T, &T) -> Ordering) {
        quicksort(self, Some(place), None, round_limit(self.len()), &|a, b| order(a, b).is_lt());
    }
}

/// Stable, and quadratic, for lists that are known to be short.
#[inline]
pub(crate) fn insertion_sort_by_key<T: Copy, K: PartialOrd>(
    items: &mut [T],
    key: impl Fn(&T) -> K,
) {
    for next in 1..items.len() {
        let (item, mut place) = (items[next], next);
        while place > 0 && key(&item) < key(&items[place - 1]) {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}

/// After this many nested partitions, the pivots have been poor, and heapsort takes over.
fn round_limit(count: usize) -> u32 {
    2 * (count | 1).ilog2()
}

/// Sorts all items, or only toward the `wanted` place. No item is less than `floor`.
fn quicksort<'s, T>(
    mut items: &'s mut [T],
    mut wanted: Option<usize>,
    mut floor: Option<&'s T>,
    mut rounds_left: u32,
    less: &impl Fn(&T, &T) -> bool,
) {
    while items.len() > SHORT {
        if rounds_left == 0 {
            return heapsort(items, less);
        }
        rounds_left -= 1;
        // A pivot that equals the floor is the least item, so all that equal it are done at once.
        let is_least = choose_pivot(items, floor, less);
        let Some((pivot, rest)) = items.split_first_mut() else { return };
        let mut middle = 0;
        for at in 0..rest.len() {
            let (a, b) = if is_least { (&*pivot, &rest[at]) } else { (&rest[at], &*pivot) };
            let goes_first = less(a, b) != is_least;
            rest.swap(middle, at);
            middle += usize::from(goes_first);
        }
        items.swap(0, middle);
        let (before, rest) = items.split_at_mut(middle);
        match wanted {
            Some(place) if place < middle && !is_least => {
                items = before;
                continue;
            }
            Some(place) if place <= middle => return,
            Some(place) => wanted = Some(place - middle - 1),
            None if is_least => {}
            None => quicksort(before, None, floor, rounds_left, less),
        }
        let (pivot, after) = rest.split_at_mut(1);
        (items, floor) = (after, pivot.first());
    }
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && less(&items[place], &items[place - 1]) {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

/// Moves the median of three items to the front, and says whether it equals `floor`.
#[inline(never)]
fn choose_pivot<T>(items: &mut [T], floor: Option<&T>, less: &dyn Fn(&T, &T) -> bool) -> bool {
    let eighth = items.len() / 8;
    let (a, b, c) = (eighth, 4 * eighth, 7 * eighth);
    let rises = less(&items[a], &items[b]);
    let median = if rises == less(&items[b], &items[c]) {
        b
    } else if rises == less(&items[a], &items[c]) {
        c
    } else {
        a
    };
    items.swap(0, median);
    floor.is_some_and(|floor| !less(floor, &items[0]))
}

#[cold]
#[inline(never)]
fn heapsort<T>(items: &mut [T], less: &dyn Fn(&T, &T) -> bool) {
    let count = items.len();
    // The first steps build the heap, and each later one takes its greatest item off.
    for step in (0..count + count / 2).rev() {
        let (mut node, end) = (step.saturating_sub(count), step.min(count));
        if step < count {
            items.swap(0, step);
        }
        while 2 * node + 1 < end {
            let mut child = 2 * node + 1;
            child += usize::from(child + 1 < end && less(&items[child], &items[child + 1]));
            if !less(&items[node], &items[child]) {
                break;
            }
            items.swap(node, child);
            node = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    fn lists() -> impl Iterator<Item = Vec<u32>> {
        let mut rng = fastrand::Rng::with_seed(1);
        (0..600u32).map(move |round| {
            let (count, range) = (rng.u32(..round + 1), [2, 9, u32::MAX][rng.usize(..3)]);
            let item = |at: u32| match round % 4 {
                0 => at.min(count - at),
                1 => count - at,
                _ => rng.u32(..range),
            };
            (0..count).map(item).collect()
        })
    }

    #[test]
    fn each_sort_agrees_with_the_standard_one() {
        for list in lists() {
            let [mut want, mut sorted, mut heaped, mut selected] = [(); 4].map(|()| list.clone());
            want.sort();
            sorted.introsort();
            heapsort(&mut heaped, &u32::lt);
            assert_eq!((&sorted, &heaped), (&want, &want));

            let place = list.len() / 3;
            selected.introselect_by(place, u32::cmp);
            assert_eq!(selected.get(place), want.get(place));
            selected[..place].sort();
            selected[place..].sort();
            assert_eq!(selected, want);
        }
    }

    #[test]
    fn comparisons_grow_as_n_log_n() {
        for mut list in lists() {
            let (count, comparisons) = (list.len(), Cell::new(0));
            list.introsort_by(|a, b| {
                comparisons.set(comparisons.get() + 1);
                a.cmp(b)
            });
            assert!(comparisons.get() <= 4 * count * (count | 1).ilog2() as usize, "{count}");
        }
    }
}
