//! Runs one part of a job's stage.

use std::sync::PoisonError;

use super::{JobGoal, JobPart, JobStage};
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
        let count = self.job.count;
        if part >= count {
            return Err(error!(Argument, "part is {part}, but {count} parts are planned"));
        }
        self.poison.guard("world", || self.run_unless_done(planned, part))
    }

    pub(super) fn run_unless_done(
        &self,
        planned: (JobGoal, JobStage),
        number: usize,
    ) -> Result<()> {
        let mut part = self.job.parts[number].lock().unwrap_or_else(PoisonError::into_inner);
        if !part.is_done {
            self.run_share(planned, WorkShare { number, count: self.job.count }, &mut part)?;
            part.is_done = true;
        }
        Ok(())
    }

    /// After a failure this can be repeated.
    fn run_share(
        &self,
        (goal, stage): (JobGoal, JobStage),
        share: WorkShare,
        part: &mut JobPart,
    ) -> Result<()> {
        let Self { bodies, index, pairs, events, job, .. } = self;
        let cache = pairs.candidates();
        match stage {
            JobStage::Search => return cache.search_share(index, share, &mut part.candidates),
            JobStage::Contacts(plan) => return self.contact_share(plan, share, &mut part.contacts),
            JobStage::Sweep => {
                part.crossings.clear();
                let needs_overlap = pairs.skips_touching();
                return events.sweeps.cross_share(
                    (bodies, index),
                    needs_overlap,
                    share,
                    &mut part.crossings,
                );
            }
            JobStage::Merge => cache.merge_share(index, &job.fresh, share, &mut part.candidates)?,
            JobStage::Relate => part.candidates.copy(share.of(cache.pairs()))?,
            JobStage::RelateRest => {}
        }
        if let JobGoal::Contacts(_) = goal {
            return Ok(());
        }
        let (candidates, goes_on) =
            (part.candidates.pairs(), matches!(stage, JobStage::RelateRest));
        if !goes_on {
            part.hits.clear();
            make_room(&mut part.hits, candidates.len())?;
            part.unrelated = candidates.len();
        }
        let start = candidates.len() - part.unrelated;
        part.unrelated = pairs.relate_share(
            (bodies, index),
            goes_on,
            share.count,
            &mut candidates[start..],
            &mut part.hits,
        );
        Ok(())
    }
}
