//! One thread's share of some work.

/// Share `number` of `count` equal ones.
#[derive(Clone, Copy)]
pub(crate) struct WorkShare {
    pub number: usize,
    pub count: usize,
}

impl WorkShare {
    pub const WHOLE: Self = Self { number: 0, count: 1 };

    /// This share of a list. The shares in order make up the list.
    #[inline]
    pub fn of<T>(self, items: &[T]) -> &[T] {
        &items[self.range_of(items.len())]
    }

    /// This share of the numbers below `length`.
    #[inline]
    pub fn range_of(self, length: usize) -> std::ops::Range<usize> {
        let cut = |number: usize| (length as u64 * number as u64 / self.count as u64) as usize;
        cut(self.number)..cut(self.number + 1)
    }
}
