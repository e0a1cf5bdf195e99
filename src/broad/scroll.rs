//! A scroll that comes in several bulk calls, none of which moves most of the world.
//!
//! Each call *carries* the fat AABBs of its own bodies along, all by one step, so that the pairs among them stay
//! good. The others go stale at the next refresh. That pays only if they are few, so calls carry only after a
//! frame in which most bodies took the same step.

use glam::Vec2;

use super::copy_pass::CopyPass;
use super::slots::lengthen;
use crate::error::{Result, sum_heap_bytes};

/// A step counts as the first one of its frame if the two differ by at most its length over this.
const STEP_SPREAD: f32 = 4.0;

#[derive(Debug, Default)]
pub(super) struct SplitScroll {
    pub tally: ScrollTally,
    /// Whether each slot has been carried since the last refresh.
    pub is_carried: Vec<bool>,
}

sum_heap_bytes!(SplitScroll: is_carried);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScrollTally {
    /// The step of the first call since the last refresh that had one.
    step: Vec2,
    /// The bodies of all calls since then that took about that step.
    pub movers: usize,
    /// Whether they were most of the world, the last time that there were any.
    pub is_expected: bool,
}

impl ScrollTally {
    /// Counts a call whose bodies take about this `step`. Returns the step to carry them by, if any.
    pub fn note(&mut self, step: Vec2, movers: usize) -> Option<Vec2> {
        if self.movers == 0 {
            self.step = step;
        } else if STEP_SPREAD * STEP_SPREAD * step.distance_squared(self.step)
            > step.length_squared()
        {
            return None;
        }
        self.movers = self.movers.saturating_add(movers);
        self.is_expected.then_some(self.step)
    }
}

impl SplitScroll {
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        lengthen(&mut self.is_carried, slots, false)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { tally, is_carried } = source;
        pass.value(&mut self.tally, tally);
        pass.list(&mut self.is_carried, is_carried)
    }
}
