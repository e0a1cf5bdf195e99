//! Hazard pointers (Maged Michael, 2004): a call in flight publishes which objects it reads.
//!
//! Counting readers in the object itself takes two atomic steps for each object, on a cache line that
//! all threads fight for. A hazard record takes one step for two objects, on a line that a thread has to
//! itself. A record holds slot numbers in place of pointers, so that two fit in one word.

use std::sync::atomic::Ordering;

use super::sync::{AtomicU64, HAZARD_RECORDS, array_of, back_off, const_fn, thread_hint};

/// How many records a call tries before it gives up.
const TRIES: usize = 4;

/// Two slot numbers, one in each half, or zero if the record is free.
#[repr(align(64))]
struct HazardRecord(AtomicU64);

/// The hazard records of one table.
pub(super) struct Hazards([HazardRecord; HAZARD_RECORDS]);

/// Keeps two slot numbers published until it is dropped.
pub(super) struct HazardGuard<'h>(&'h AtomicU64);

impl Hazards {
    const_fn! {
        pub fn new() -> Self {
            Self(array_of![HazardRecord(AtomicU64::new(0)); HAZARD_RECORDS])
        }
    }

    /// Publishes two slot numbers, unless the records near this thread's own are all taken.
    #[inline(always)]
    pub fn protect(&self, [first, second]: [u32; 2]) -> Option<HazardGuard<'_>> {
        let numbers = u64::from(first) << 32 | u64::from(second);
        // Fibonacci hashing.
        let own =
            (thread_hint().wrapping_mul(0x9e37_79b9) >> (32 - HAZARD_RECORDS.ilog2())) as usize;
        self.take(own, numbers).or_else(|| self.take_neighbour(own, numbers))
    }

    #[inline(always)]
    fn take(&self, place: usize, numbers: u64) -> Option<HazardGuard<'_>> {
        let HazardRecord(record) = &self.0[place % HAZARD_RECORDS];
        let taken = record.load(Ordering::Relaxed) == 0
            && record.compare_exchange(0, numbers, Ordering::SeqCst, Ordering::Relaxed).is_ok();
        taken.then(|| HazardGuard(record))
    }

    #[inline(never)]
    fn take_neighbour(&self, own: usize, numbers: u64) -> Option<HazardGuard<'_>> {
        (1..TRIES.min(HAZARD_RECORDS)).find_map(|step| self.take(own + step, numbers))
    }

    /// Whether any call has published this slot number.
    pub fn is_protected(&self, number: u32) -> bool {
        self.0.iter().any(|record| record.holds(number))
    }

    /// Returns once every call that has published `number` has ended. The slot must be dead already, so
    /// that a call which publishes it later does not go on to read it.
    pub fn wait_for(&self, number: u32) {
        for record in &self.0 {
            let mut polls = 0u32;
            while record.holds(number) {
                back_off(polls);
                polls = polls.saturating_add(1);
            }
        }
    }
}

impl HazardRecord {
    fn holds(&self, number: u32) -> bool {
        let numbers = self.0.load(Ordering::SeqCst);
        numbers as u32 == number || (numbers >> 32) as u32 == number
    }
}

impl Drop for HazardGuard<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Ordering::Release);
    }
}
