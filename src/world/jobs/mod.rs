//! Jobs: the work behind pairs, contacts and events, in parts that the host runs on its own threads.
//!
//! A job goes in stages. `plan.rs` has the world alone: it joins what the parts of one stage found, and
//! lays out the next. `run.rs` runs a part, which only reads the world and writes to lists of its own. In the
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

/// What each part of a stage does with its share.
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

/// The job of a world, and the memory that its parts keep from frame to frame.
#[derive(Debug, Default)]
pub(super) struct Job {
    /// It counts only while `Pairs::is_as_planned`.
    planned: Option<(JobGoal, JobStage)>,
    /// The number of parts in the planned stage.
    count: usize,
    parts: Vec<Mutex<JobPart>>,
    fresh: FreshPairs,
    /// The margin of the broad phase before the job, and whether the job's own is new to it.
    earlier_margin: (f32, bool),
}

/// The lists of one part. They have cache lines of their own, since their lengths change all the time.
#[derive(Debug, Default)]
#[repr(align(128))]
struct JobPart {
    is_done: bool,
    candidates: CacheShare,
    /// How many of the last candidates the narrow phase has yet to see.
    unrelated: usize,
    hits: Vec<SlotPair>,
    crossings: Vec<SweepHit>,
    contacts: ContactList,
}

sum_heap_bytes!(JobPart: candidates, hits, crossings, contacts);

impl HeapBytes for Job {
    fn heap_bytes(&self) -> usize {
        let parts = self.parts.iter().map(|part| part.lock().map_or(0, |part| part.heap_bytes()));
        list_bytes(&self.parts) + parts.sum::<usize>() + self.fresh.heap_bytes()
    }
}

/// A part that panicked has poisoned the world, so its lock need not say so again.
fn owned(part: &mut Mutex<JobPart>) -> &mut JobPart {
    part.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    fn parts(&mut self) -> impl Iterator<Item = &mut JobPart> {
        self.parts[..self.count].iter_mut().map(owned)
    }

    /// Appends one list of every other part to that of the first, and gives that part.
    fn join<T: Copy>(&mut self, list: fn(&mut JobPart) -> &mut Vec<T>) -> Result<&mut JobPart> {
        let total = self.parts().map(|part| list(part).len()).sum();
        let (first, others) = self.parts[..self.count].split_at_mut(1);
        let first = owned(&mut first[0]);
        make_room(list(first), total)?;
        others.iter_mut().for_each(|other| list(first).extend_from_slice(list(owned(other))));
        Ok(first)
    }
}
