//! Insertion sort, for lists that are known to be short.

/// Stable, and quadratic. The standard sort does the same for up to 20 items, but brings 10 KB of code for
/// longer lists with each type that it sorts.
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
