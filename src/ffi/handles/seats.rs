//! Where calls in flight announce the objects that they read.
//!
//! Counting readers in the object itself takes two atomic steps for each object, on a cache line that
//! all threads fight for. A seat takes one step for two objects, on a line that a thread has to itself.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

const SEATS: usize = 64;
/// How many seats a call tries before it gives up.
const TRIES: usize = 4;
/// Threads' stacks are at least this far apart, so the address of a local tells threads apart without
/// the cost of thread-local storage.
const STACK_SPACING: usize = 1 << 16;
/// Most calls end within this many polls.
const SPINS: u32 = 256;

/// Two tickets, one in each half. A ticket is not zero.
#[repr(align(64))]
struct Seat(AtomicU64);

pub(super) struct Seats([Seat; SEATS]);

/// Holds a seat until it is dropped.
pub(super) struct Seated<'s>(&'s AtomicU64);

impl Seats {
    pub const fn new() -> Self {
        Self([const { Seat(AtomicU64::new(0)) }; SEATS])
    }

    /// Announces two tickets, unless the seats near this thread's are all taken.
    #[inline(always)]
    pub fn take(&self, [first, second]: [u32; 2]) -> Option<Seated<'_>> {
        let (tickets, local) = (u64::from(first) << 32 | u64::from(second), 0u8);
        let stack = ((&raw const local).addr() / STACK_SPACING) as u32;
        let own = (stack.wrapping_mul(0x9e37_79b9) >> (32 - SEATS.ilog2())) as usize;
        self.take_one(own, tickets).or_else(|| self.take_neighbour(own, tickets))
    }

    #[inline(always)]
    fn take_one(&self, place: usize, tickets: u64) -> Option<Seated<'_>> {
        let Seat(seat) = &self.0[place % SEATS];
        let taken = seat.load(Ordering::Relaxed) == 0
            && seat.compare_exchange(0, tickets, Ordering::SeqCst, Ordering::Relaxed).is_ok();
        taken.then(|| Seated(seat))
    }

    #[inline(never)]
    fn take_neighbour(&self, own: usize, tickets: u64) -> Option<Seated<'_>> {
        (1..TRIES).find_map(|step| self.take_one(own + step, tickets))
    }

    pub fn hold(&self, ticket: u32) -> bool {
        self.0.iter().any(|seat| seat.holds(ticket))
    }

    /// Returns once every call that holds `ticket` has ended. No new call may take it.
    pub fn wait_for(&self, ticket: u32) {
        for seat in &self.0 {
            let mut polls = 0;
            while seat.holds(ticket) {
                if polls < SPINS {
                    polls += 1;
                    std::hint::spin_loop();
                } else {
                    std::thread::sleep(Duration::from_micros(50));
                }
            }
        }
    }
}

impl Seat {
    fn holds(&self, ticket: u32) -> bool {
        let tickets = self.0.load(Ordering::SeqCst);
        tickets as u32 == ticket || (tickets >> 32) as u32 == ticket
    }
}

impl Drop for Seated<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Ordering::Release);
    }
}
