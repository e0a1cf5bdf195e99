//! A table that takes a direction to a span of a sector in one load, where a binary search would take five
//! that wait for each other.

/// A sector's directions are cut into this many equal bins.
const BINS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct SpanIndex {
    /// How many spans start before each bin. A count that wraps round is too low, which only costs time.
    counts: [u8; BINS],
    start: f64,
    bins_per_unit: f64,
}

impl SpanIndex {
    /// Of no spans yet, between two pseudo-angles.
    pub fn new(start: f64, end: f64) -> Self {
        let bins_per_unit = (BINS - 1) as f64 / (end - start).max(f64::EPSILON);
        Self { counts: [0; BINS], start, bins_per_unit }
    }

    #[inline(always)]
    fn bin_of(&self, angle: f64) -> usize {
        /// Adding this leaves a whole number in the low bits, in fewer steps than a cast takes.
        const ROUNDER: f64 = (1u64 << 52) as f64;
        let (bin, last) = ((angle - self.start) * self.bins_per_unit, (BINS - 1) as f64);
        let bin = if bin > 0.0 { bin } else { 0.0 };
        (if bin < last { bin } else { last } + ROUNDER).to_bits() as usize % BINS
    }

    /// A 1 for each bin after that of a pseudo-angle.
    #[inline(always)]
    fn bins_after(&self, angle: f64) -> &'static [u8] {
        static STEP: [[u8; BINS]; 2] = [[0; BINS], [1; BINS]];
        &STEP.as_flattened()[BINS - 1 - self.bin_of(angle)..][..BINS]
    }

    /// Notes a span that starts at a pseudo-angle.
    #[inline(always)]
    pub fn add(&mut self, angle: f64) {
        let after = self.bins_after(angle);
        self.counts = std::array::from_fn(|bin| self.counts[bin].wrapping_add(after[bin]));
    }

    #[inline(always)]
    pub fn remove(&mut self, angle: f64) {
        let after = self.bins_after(angle);
        self.counts = std::array::from_fn(|bin| self.counts[bin].wrapping_sub(after[bin]));
    }

    /// A span that starts before a pseudo-angle, and seldom long before; or else the first.
    #[inline(always)]
    pub fn span_before(&self, angle: f64) -> usize {
        usize::from(self.counts[self.bin_of(angle)].saturating_sub(1))
    }
}
