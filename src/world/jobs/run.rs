//! Runs one part of a job's stage.

use super::{JobGoal, JobShare, JobStage};
use crate::broad::{WorkShare, make_room};
use crate::error::{Result, error};
use crate::world::World;

impl World {
    /// Runs one of the parts that [`World::plan_pairs`], [`World::plan_contacts`] or
    /// [`World::plan_events`] has counted. Parts may run on any threads, in any order, and beside queries.
    pub fn run_part(&self, part: usize) -> Result<()> {
        let Some(planned) = self.job.planned.filter(|_| self.pairs.is_as_planned()) else {
            return Err(error!(
                Argument,
                "world has no parts planned, or has changed since they were"
            ));
        };
        let count = self.job.part_count;
        if part >= count {
            return Err(error!(Argument, "part is {part}, but {count} parts are planned"));
        }
        self.poison.guard("world", || self.run_what_is_left(planned, part))
    }

    /// Runs every share that nobody else has taken. Parts begin far apart, and one that is quick goes on to the
    /// shares of the next.
    pub(super) fn run_what_is_left(&self, planned: (JobGoal, JobStage), part: usize) -> Result<()> {
        let count = self.job.count;
        let first = part * count / self.job.part_count;
        for number in (first..count).chain(0..first) {
            if let Ok(mut lists) = self.job.shares[number].try_lock()
                && !lists.is_done
            {
                self.run_share(planned, WorkShare { number, count }, &mut lists)?;
                lists.is_done = true;
            }
        }
        Ok(())
    }

    /// After a failure this can be repeated.
    fn run_share(
        &self,
        (goal, stage): (JobGoal, JobStage),
        share: WorkShare,
        lists: &mut JobShare,
    ) -> Result<()> {
        let Self { bodies, index, pairs, events, job, .. } = self;
        let cache = pairs.candidates();
        match stage {
            JobStage::Search => return cache.search_share(index, share, &mut lists.candidates),
            JobStage::Contacts(plan) => {
                return self.contact_share(plan, share, &mut lists.contacts);
            }
            JobStage::Sweep => {
                lists.crossings.clear();
                return events.cross_share(
                    (&self.ids, bodies, index, pairs),
                    share,
                    &mut lists.crossings,
                );
            }
            JobStage::Merge => {
                cache.merge_share(index, &job.fresh, share, &mut lists.candidates)?
            }
            JobStage::Relate => lists.candidates.copy(share.of(cache.pairs()))?,
            JobStage::RelateRest => {}
        }
        if let JobGoal::Contacts(_) = goal {
            return Ok(());
        }
        let (candidates, goes_on) =
            (lists.candidates.pairs(), matches!(stage, JobStage::RelateRest));
        if !goes_on {
            lists.hits.clear();
            make_room(&mut lists.hits, candidates.len())?;
            lists.unrelated = candidates.len();
        }
        let start = candidates.len() - lists.unrelated;
        lists.unrelated = pairs.relate_share(
            (bodies, index),
            goes_on,
            share.count,
            &mut candidates[start..],
            &mut lists.hits,
        );
        Ok(())
    }
}
