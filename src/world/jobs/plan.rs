//! Takes a job from one stage to the next.

use std::sync::Mutex;

use super::{JobGoal, JobStage, owned};
use crate::error::{Result, error};
use crate::world::World;
use crate::world::events::SweepHit;
use crate::world::filter::QueryFilter;
use crate::world::near::NearRequest;
use crate::world::poison::on_panic;

/// Every share of a merge reads all fresh pairs, so more than this many would only add work.
const MOST_PARTS: usize = 64;
/// Pairs differ much in cost, so all stages but those of the broad phase are cut finer than their parts.
const SHARES_PER_PART: usize = 8;
/// A share has at least this many bodies, pairs or sweeps.
const LEAST_ITEMS: usize = 8;

/// A stage, and the number of items that its parts share out.
type NextStage = Result<Option<(JobStage, usize)>>;

impl World {
    /// Plans the next stage of the work behind [`World::pairs`], and returns the number of its parts, which
    /// is at most `threads`. Give each to [`World::run_part`], and plan again until there are none.
    /// [`World::pairs`] then only copies, and gives the same bits as it does without a job.
    ///
    /// Parts that you have not run are run here. After a change to the world, or a call for another list,
    /// the job starts anew.
    ///
    /// ```
    /// use graze2d::{BodyOptions, Shape, World};
    ///
    /// let mut world = World::new()?;
    /// for x in 0..100 {
    ///     world.create_body(&Shape::circle([x as f32, 0.0], 0.6), BodyOptions::default())?;
    /// }
    /// while let parts @ 1.. = world.plan_pairs(2)? {
    ///     let world = &world;
    ///     std::thread::scope(|scope| {
    ///         (0..parts).for_each(|part| _ = scope.spawn(move || world.run_part(part)));
    ///     });
    /// }
    /// assert_eq!(world.pairs()?.len(), 99);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn plan_pairs(&mut self, threads: usize) -> Result<usize> {
        self.plan(JobGoal::Pairs, threads)
    }

    /// [`World::plan_pairs`] for [`World::contacts_filtered`] with this margin and filter.
    pub fn plan_contacts(
        &mut self,
        margin: f32,
        filter: QueryFilter,
        threads: usize,
    ) -> Result<usize> {
        let request = NearRequest { margin, filter };
        self.check_request(request)?;
        self.plan(JobGoal::Contacts(request), threads)
    }

    /// [`World::plan_pairs`] for [`World::events`], whose pairs it finds too. When it returns 0 the events
    /// are waiting, and the next sweeps of fast bodies have begun.
    pub fn plan_events(&mut self, threads: usize) -> Result<usize> {
        self.plan(JobGoal::Events, threads)
    }

    fn plan(&mut self, goal: JobGoal, threads: usize) -> Result<usize> {
        self.poison.check("world")?;
        if threads == 0 {
            return Err(error!(Argument, "threads is 0"));
        }
        let advance = |world: &mut &mut Self| {
            let outcome = world.advance(goal, threads.min(MOST_PARTS));
            // As after a plain call, a wide margin must not stay to slow all later queries.
            let (before, is_new) = (world.job.earlier_margin, world.job.is_margin_new);
            let is_over = !matches!(outcome, Ok(1..));
            if is_over && is_new && (outcome.is_err() || world.pairs.slows_queries(&world.index)) {
                world.pairs.set_margin(before, &world.bodies, &mut world.index);
            }
            outcome
        };
        on_panic(self, |world| world.poison.set(), advance)
    }

    /// Finishes the stage that was planned, if it still counts, and lays out the next.
    fn advance(&mut self, goal: JobGoal, threads: usize) -> Result<usize> {
        let planned = self.job.planned.take();
        let next = match planned.filter(|&(old, _)| old == goal && self.pairs.is_as_planned()) {
            Some(planned) => {
                self.run_what_is_left(planned, 0)?;
                self.after(planned, threads)?
            }
            None => self.first_stage(goal)?,
        };
        let Some((stage, items)) = next else { return Ok(0) };
        let shares = match stage {
            JobStage::Search | JobStage::Merge => threads,
            _ if threads == 1 => 1,
            _ => threads * SHARES_PER_PART,
        };
        if !matches!(stage, JobStage::RelateRest) {
            self.job.count = shares.min(items / LEAST_ITEMS).max(1);
        }
        self.job.part_count = threads.min(self.job.count);
        let (all, count) = (&mut self.job.shares, self.job.count);
        all.try_reserve_exact(count.saturating_sub(all.len()))?;
        all.resize_with(count.max(all.len()), Mutex::default);
        self.job.shares().for_each(|share| share.is_done = false);
        self.job.planned = Some((goal, stage));
        self.pairs.set_planned(true);
        Ok(self.job.part_count)
    }

    fn first_stage(&mut self, goal: JobGoal) -> NextStage {
        let (round, before) = (self.pairs.end_round(), self.index.margin());
        (self.job.earlier_margin, self.job.is_margin_new) = (before, false);
        if goal == JobGoal::Events {
            self.events.gather_sweeps(&self.bodies, &mut self.index, &mut self.pairs)?;
        }
        let margin = match goal {
            JobGoal::Contacts(request) if self.near.has_contacts(request, round) => {
                return Ok(None);
            }
            JobGoal::Contacts(request) => request.margin,
            _ if self.pairs.has_hits() => return self.after_hits(goal),
            _ => 0.0,
        };
        self.job.is_margin_new = self.pairs.ask_for_margin(margin, &self.bodies, &mut self.index);
        if !self.pairs.has_candidates()
            && self.pairs.prepare_shared_search(&self.bodies, &mut self.index)?
        {
            return Ok(Some((JobStage::Search, self.index.count())));
        }
        self.after_candidates(goal)
    }

    /// Takes in what the parts of a stage have found.
    fn after(&mut self, (goal, stage): (JobGoal, JobStage), threads: usize) -> NextStage {
        let Self { bodies, index, pairs, near, job, .. } = self;
        match (stage, goal) {
            (JobStage::Search, _) => {
                let mut is_whole = true;
                for (number, share) in job.shares[..job.count].iter_mut().enumerate() {
                    is_whole &= job.fresh.take(number, &mut owned(share).candidates)?;
                }
                if is_whole && pairs.candidates().cut_ranges(index, &mut job.fresh, threads)? {
                    return Ok(Some((JobStage::Merge, index.count())));
                }
                self.after_candidates(goal)
            }
            (JobStage::Merge, JobGoal::Contacts(_)) => {
                pairs.adopt(
                    index,
                    job.join(|share| share.candidates.pairs())?.candidates.pairs(),
                    None,
                );
                self.after_candidates(goal)
            }
            (JobStage::Merge | JobStage::Relate | JobStage::RelateRest, _) => {
                if job.shares().any(|share| share.unrelated > 0) {
                    bodies.find_exact_fits();
                    return Ok(Some((JobStage::RelateRest, 0)));
                }
                job.join(|share| share.candidates.pairs())?;
                let all = job.join(|share| &mut share.hits)?;
                pairs.adopt(index, all.candidates.pairs(), Some(&mut all.hits));
                self.after_hits(goal)
            }
            (JobStage::Sweep, _) => {
                let mut all =
                    std::mem::take(&mut job.join(|share| &mut share.crossings)?.crossings);
                let outcome = self.queue_events(Some(&mut all));
                owned(&mut self.job.shares[0]).crossings = all;
                outcome
            }
            (JobStage::Contacts(plan), _) => near
                .adopt_contacts(plan, job.count, &mut job.shares().map(|share| &mut share.contacts))
                .map(|()| None),
        }
    }

    /// Finds the candidates on this thread, unless the parts have.
    fn after_candidates(&mut self, goal: JobGoal) -> NextStage {
        self.pairs.find_candidates(&self.bodies, &mut self.index)?;
        let items = self.pairs.candidates().pairs().len();
        let JobGoal::Contacts(request) = goal else { return Ok(Some((JobStage::Relate, items))) };
        let (round, mut near) = (self.pairs.end_round(), std::mem::take(&mut self.near));
        let plan = self.begin_contacts(&mut near, request, round);
        self.near = near;
        Ok(Some((JobStage::Contacts(plan?), items)))
    }

    fn after_hits(&mut self, goal: JobGoal) -> NextStage {
        if goal != JobGoal::Events {
            return Ok(None);
        }
        match self.events.prepare_sweeps(&mut self.bodies, &mut self.index, &mut self.pairs)? {
            0 => self.queue_events(None),
            sweeps => Ok(Some((JobStage::Sweep, sweeps))),
        }
    }

    fn queue_events(&mut self, shares: Option<&mut Vec<SweepHit>>) -> NextStage {
        let Self { ids, bodies, index, pairs, events, .. } = self;
        events.update(ids, bodies, index, pairs, shares).map(|_| None)
    }
}
