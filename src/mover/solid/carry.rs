//! Carrying the riders of a solid together: a rider that finds another in its way lets that one go
//! first, in a depth-first search.

use glam::DVec2;

use super::convoy::{Convoy, Member};
use crate::error::Result;
use crate::math::tolerances::mover::ROUNDING_TOUCHES;
use crate::mover::context::BodySet;
use crate::mover::outcome::Moved;
use crate::mover::pose_change::PoseChange;
use crate::mover::slide_move::SlideMove;

impl Convoy<'_> {
    /// Moves each rider with the point of the solid that is under it, as far as other bodies allow.
    pub fn carry_riders(&mut self, change: &PoseChange) -> Result<()> {
        for member in self.members.iter_mut() {
            let anchor = member.anchor.filter(|_| !member.fixed);
            (member.before, member.pending) = (member.position, anchor.is_some());
            if let Some(anchor) = anchor {
                member.owed = change.motion_at(anchor);
                member.anchor = Some(anchor + member.owed);
            }
        }
        self.carry_pending(BodySet::AllBut(self.solid))
    }

    /// Moves those that stand on another member by as much as that one really went, which differs if
    /// it was stopped or pushed.
    pub fn follow_floors(&mut self) -> Result<()> {
        let way = |member: &Member| member.position.as_dvec2() - member.before.as_dvec2();
        for level in 1..=self.members.iter().map(|it| it.level).max().unwrap_or(0) {
            self.members.iter_mut().for_each(|member| member.pending = false);
            for index in 0..self.members.len() {
                let member = self.members[index];
                let follows = member.level == level && !member.pushed && !member.fixed;
                let Some(floor) = self.floor_of(index).filter(|_| follows) else { continue };
                let owed = way(&self.members[floor]) - way(&member);
                // What only rounding explains is left, unless the member has not moved at all.
                let pending = owed != DVec2::ZERO
                    && (member.anchor.is_none()
                        || self.ask(index, owed, BodySet::All, |cache| {
                            owed.length() > ROUNDING_TOUCHES * cache.touch_distance
                        })?);
                self.members[index] = Member { owed, pending, ..member };
            }
            self.carry_pending(BodySet::All)?;
        }
        Ok(())
    }

    fn carry_pending(&mut self, bodies: BodySet<'_>) -> Result<()> {
        for first in 0..self.members.len() {
            let mut current = self.members[first].pending.then_some(first);
            while let Some(index) = current {
                self.members[index].pending = false;
                let owed = self.members[index].owed;
                let (end, blocker) = self.ask(index, owed, bodies, |cache| {
                    let mut met = Moved::default();
                    let mut slide = SlideMove::new(cache, &mut met, false);
                    slide.follow_platform(owed);
                    let end = slide.position;
                    let mut members = met
                        .surfaces()
                        .filter_map(|it| self.find(cache.context.view.slot_in_view(it.body)?));
                    (end, members.find(|&other| self.members[other].pending))
                })?;
                if let Some(other) = blocker {
                    (self.members[other].waiter, current) = (Some(index), Some(other));
                } else {
                    self.shift(index, end)?;
                    self.members[index].carried = true;
                    current = self.members[index].waiter.take();
                }
            }
        }
        Ok(())
    }
}
