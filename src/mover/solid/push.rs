//! Pushing the movers that a solid has swept over. Seen from the solid it is they that moved, so a
//! slide along that relative motion finds how far they must give way, at any speed.

use glam::DVec2;

use super::convoy::Convoy;
use crate::error::Result;
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::mover::{MAX_PUSHES, ROUNDING_TOUCHES, SHOVES_PER_PASSENGER};
use crate::mover::context::BodySet;
use crate::mover::obstacle_cache::ObstacleCache;
use crate::mover::outcome::Moved;
use crate::mover::pose_change::PoseChange;
use crate::mover::shove::ShoveEnd;
use crate::mover::slide_move::SlideMove;

/// How far a mover must go to be out of the solid's way.
struct SolidPush {
    offset: DVec2,
    /// Another way out: to go with the solid from where they first met, without sliding on it.
    with_solid: Option<DVec2>,
    /// Whether it is more than rounding explains.
    is_real: bool,
    /// Whether a mover that cannot go is crushed. A one-way platform gives way instead.
    crushes: bool,
}

impl Convoy<'_> {
    /// Pushes every member out of the way of the solid, which has just swept over `swept`.
    pub fn push_all(&mut self, change: &PoseChange, swept: Aabb) -> Result<()> {
        for index in 0..self.members.len() {
            let view = self.world.mover_view(&self.options)?;
            let is_near = view.placed(self.members[index].slot).bounds().meets(swept);
            self.members[index].involved |= is_near;
            if self.members[index].fixed || !(is_near || self.members[index].carried) {
                continue;
            }
            let mut push = self.push_on(index, change)?;
            for attempt in 0..MAX_PUSHES {
                if push.offset == DVec2::ZERO || (attempt > 0 && !push.is_real) {
                    break;
                }
                let done = self.shove_chain(index, push.offset)?;
                self.members[index].pushed |= push.is_real || self.members[index].anchor.is_none();
                push = self.push_on(index, change)?;
                if !done {
                    break;
                }
            }
            // A corner that clips a round head presses it against the floor, but need not crush it.
            if let Some(way) = push.with_solid.filter(|_| push.is_real && push.crushes)
                && self.has_room(index, way)?
            {
                self.shove_chain(index, way)?;
                push = self.push_on(index, change)?;
            }
            if push.is_real && push.crushes {
                (self.members[index].crushed, self.members[index].fixed) = (true, true);
            }
        }
        Ok(())
    }

    /// The push that the solid gives a member where it now is.
    fn push_on(&self, index: usize, change: &PoseChange) -> Result<SolidPush> {
        let member = &self.members[index];
        self.ask(index, change.shift, BodySet::Only(self.solid), |cache| {
            let (mover, options) = (&cache.context.mover, &cache.context.options);
            let went = match member.anchor {
                Some(anchor) => change.motion_to(anchor),
                None => change.motion_at(member.before.as_dvec2() + mover.centre),
            };
            // The mover does not turn with the solid, so it starts high enough to clear a tilt.
            let lift = options.up * change.turn.length() * mover.bounds.size();
            let (from, mut met) = (cache.offset_of(member.before) + went + lift, Moved::default());
            let first = cache.cast(from, -from);
            let mut slide = SlideMove::new(cache, &mut met, false);
            if first.is_some() {
                slide.position = from;
                slide.follow(-from);
            }
            let overlap = deepest_overlap(cache, slide.position);
            let offset = slide.position + overlap;
            SolidPush {
                offset,
                with_solid: first.map(|hit| hit.position),
                is_real: offset.length() > ROUNDING_TOUCHES * cache.touch_distance,
                crushes: overlap != DVec2::ZERO || first.is_some_and(|hit| !hit.one_way),
            }
        })
    }

    /// Whether only members that can be pushed are on a member's straight `way`.
    fn has_room(&self, index: usize, way: DVec2) -> Result<bool> {
        let stays = |slot| slot != self.solid && self.find(slot).is_none();
        self.ask(index, way, BodySet::Where(&stays), |cache| cache.cast(DVec2::ZERO, way).is_none())
    }

    /// Shoves a member, and first the members in its way, in a depth-first search. Returns whether
    /// it went the whole way.
    fn shove_chain(&mut self, first: usize, push: DVec2) -> Result<bool> {
        // A member stops being pending while it waits, and once it has proved to be blocked.
        self.members.iter_mut().for_each(|member| member.pending = true);
        (self.members[first].owed, self.members[first].pending) = (push, false);
        let (mut index, mut budget) = (first, SHOVES_PER_PASSENGER * self.members.len());
        loop {
            let yielding =
                |slot| self.find(slot).filter(|&it| budget > 0 && self.members[it].pending);
            let owed = self.members[index].owed;
            let end = self.ask(index, owed, BodySet::AllBut(self.solid), |cache| {
                cache.shove(DVec2::ZERO, owed, &|slot| yielding(slot).is_some())
            })?;
            let (end, done) = match end {
                ShoveEnd::Done(end) => (end, true),
                ShoveEnd::Blocked(end) => (end, false),
                ShoveEnd::Meets(slot, push) => {
                    let Some(other) = yielding(slot) else { return Ok(false) };
                    let member = &mut self.members[other];
                    (member.owed, member.waiter, member.pending) = (push, Some(index), false);
                    (member.pushed, index, budget) = (true, other, budget - 1);
                    continue;
                }
            };
            let done = self.shift(index, end)? && done;
            self.members[index].pending = done;
            match self.members[index].waiter.take() {
                Some(waiter) => index = waiter,
                None => return Ok(done),
            }
        }
    }
}

/// The way out of the edge that a mover at `position` is deepest in, or zero. A solid that turns
/// leaves such shallow overlaps.
fn deepest_overlap(cache: &ObstacleCache<'_>, position: DVec2) -> DVec2 {
    let (mover, options) = (&cache.context.mover, &cache.context.options);
    let mut deepest = (-cache.skin, DVec2::ZERO);
    cache.each(AabbF64::at(position), |obstacle| {
        let (gap, normal) = obstacle.gap(mover, position);
        if gap < deepest.0 && !obstacle.one_way {
            let upright = options.is_floor(normal);
            deepest = (gap, if upright { options.up / normal.dot(options.up) } else { normal });
        }
    });
    deepest.1 * -deepest.0
}
