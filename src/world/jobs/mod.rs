//! Jobs: the work behind pairs, contacts and events, in parts that the host runs on its own threads.
//!
//! A job goes in stages. `plan.rs` has the world alone: it joins what the parts of one stage found, and
//! lays out the next. `run.rs` runs a part, which only reads the world and writes to its shares' lists. In the
//! end the world's caches are as a plain call leaves them, so a job that is dropped midway does no harm.

mod plan;
mod run;

use std::sync::{Mutex, PoisonError};

use super::events::SweepHit;
use super::near::{ContactList, ContactPlan, NearRequest};
use crate::broad::{CacheShare, FreshPairs, SlotPair, make_room};
use crate::error::{HeapBytes, Result, list_bytes, sum_heap_bytes};

/// The plain call that a job works toward.
#[derive(Clone, Copy, Debug, PartialEq)]
enum JobGoal {
    Pairs,
    Events,
    Contacts(NearRequest),
}

/// What is done with each share of a stage.
#[derive(Clone, Copy, Debug)]
enum JobStage {
    /// Searches the tree for fresh candidates.
    Search,
    /// Merges them with the old ones and, unless the goal is contacts, runs the narrow phase.
    Merge,
    /// Runs the narrow phase on candidates that are up to date.
    Relate,
    /// Goes on with a narrow phase that stopped to ask which bodies are exactly their boxes.
    RelateRest,
    Sweep,
    Contacts(ContactPlan),
}

/// The job of a world, and the memory that it keeps from frame to frame.
#[derive(Debug, Default)]
pub(super) struct Job {
    /// It counts only while `Pairs::is_as_planned`.
    planned: Option<(JobGoal, JobStage)>,
    /// The number of shares that the planned stage is cut into.
    count: usize,
    /// The number of parts that the host runs. Each takes whichever shares are left.
    part_count: usize,
    shares: Vec<Mutex<JobShare>>,
    fresh: FreshPairs,
    /// The margin of the broad phase before the job.
    earlier_margin: f32,
    /// Whether the job's own margin is wider than any that recent calls have asked for.
    is_margin_new: bool,
}

/// The lists of one share of a stage. They have cache lines of their own, since their lengths change all the time.
#[derive(Debug, Default)]
#[repr(align(128))]
struct JobShare {
    is_done: bool,
    candidates: CacheShare,
    /// How many of the last candidates the narrow phase has yet to see.
    unrelated: usize,
    hits: Vec<SlotPair>,
    crossings: Vec<SweepHit>,
    contacts: ContactList,
}

sum_heap_bytes!(JobShare: candidates, hits, crossings, contacts);

impl HeapBytes for Job {
    fn heap_bytes(&self) -> usize {
        let shares =
            self.shares.iter().map(|share| share.lock().map_or(0, |share| share.heap_bytes()));
        list_bytes(&self.shares) + shares.sum::<usize>() + self.fresh.heap_bytes()
    }
}

/// A share that panicked has poisoned the world, so its lock need not say so again.
fn owned(share: &mut Mutex<JobShare>) -> &mut JobShare {
    share.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    fn shares(&mut self) -> impl Iterator<Item = &mut JobShare> {
        self.shares[..self.count].iter_mut().map(owned)
    }

    /// Appends one list of every other share to that of the first, and gives that share.
    fn join<T: Copy>(&mut self, list: fn(&mut JobShare) -> &mut Vec<T>) -> Result<&mut JobShare> {
        let total = self.shares().map(|share| list(share).len()).sum();
        let (first, others) = self.shares[..self.count].split_at_mut(1);
        let first = owned(&mut first[0]);
        make_room(list(first), total)?;
        others.iter_mut().for_each(|other| list(first).extend_from_slice(list(owned(other))));
        Ok(first)
    }
}
