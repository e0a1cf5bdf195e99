//! Ending the hair-thin overlaps that rounding leaves between flush passengers. Each in turn settles
//! against those before it and ignores those after it, so a nudge passes along a stack or a row.

use glam::{DVec2, Vec2};

use super::convoy::{Convoy, Member};
use crate::error::Result;
use crate::math::tolerances::mover::MAX_BISECTIONS;
use crate::mover::context::BodySet;
use crate::mover::obstacle_cache::ObstacleCache;
use crate::mover::options::CheckedOptions;

/// The orders to try, as signs of a member's level and of its place along the solid's motion. A row
/// that ends at a wall can only settle from that end.
const ORDERS: [(f64, f64); 4] = [(1.0, 1.0), (1.0, -1.0), (0.0, 1.0), (-1.0, -1.0)];

impl Convoy<'_> {
    /// Settles the members that are involved, and marks those that still overlap the solid as crushed.
    pub fn separate(&mut self, motion: DVec2) -> Result<()> {
        let across = CheckedOptions::new(&self.options)?.horizontal(motion);
        let along = if across == DVec2::ZERO { motion } else { across };
        let mut all_free = false;
        for (upward, forward) in ORDERS {
            let key = |it: &Member| {
                (f64::from(it.level) * upward, it.position.as_dvec2().dot(along) * forward)
            };
            all_free = all_free || self.settle_in_order(&key)?;
        }
        while !all_free && self.send_back()? {}
        for index in 0..self.members.len() {
            let Member { involved, position, slot, .. } = self.members[index];
            if involved && slot != self.solid {
                let bodies = BodySet::Only(self.solid);
                let overlaps = self.ask(index, DVec2::ZERO, bodies, |it| it.overlaps(position))?;
                self.members[index].crushed |= overlaps;
            }
        }
        Ok(())
    }

    /// Puts each member that overlaps anything but the solid back as far as it must go, at most to
    /// where it began, which may make others overlap. Returns whether it moved any.
    fn send_back(&mut self) -> Result<bool> {
        let mut any = false;
        for index in 0..self.members.len() {
            let (Member { start, position, .. }, others) =
                (self.members[index], BodySet::AllBut(self.solid));
            if position == start {
                continue;
            }
            let back = self.ask(index, DVec2::ZERO, others, |cache| {
                cache.overlaps(position).then(|| last_free(cache, start, position))
            })?;
            if let Some(back) = back {
                self.put(index, back)?;
                any = true;
            }
        }
        Ok(any)
    }

    /// Returns whether all found a free position.
    fn settle_in_order(&mut self, key: &dyn Fn(&Member) -> (f64, f64)) -> Result<bool> {
        let (solid, mut all_free) = (self.solid, true);
        self.members.iter_mut().for_each(|it| it.pending = it.slot != solid);
        loop {
            let waiting =
                self.members.iter().enumerate().filter(|(_, it)| it.pending && it.involved);
            let first = waiting.reduce(|best, it| if key(it.1) < key(best.1) { it } else { best });
            let Some((index, &Member { crushed, .. })) = first else { return Ok(all_free) };
            self.members[index].pending = false;
            let counts = |slot| {
                !(crushed && slot == solid)
                    && self.index_of(slot).is_none_or(|it| !self.members[it].pending)
            };
            let bodies = BodySet::Where(&counts);
            match self.ask(index, DVec2::ZERO, bodies, |cache| cache.settle(DVec2::ZERO))? {
                Some(position) => self.put(index, position)?,
                None => all_free = false,
            }
            // A neighbour that it now overlaps must settle too.
            while let Some(other) = self.ask(index, DVec2::ZERO, BodySet::All, |cache| {
                let mut found = None;
                cache.each_overlapped(cache.origin, &mut |collider| {
                    found =
                        found.or(self.find(collider.slot).filter(|&it| !self.members[it].involved));
                });
                found
            })? {
                self.members[other].involved = true;
            }
        }
    }
}

/// A free position next to an overlap on the line from `start` to `blocked`, by bisection, or else `start`.
fn last_free(cache: &ObstacleCache<'_>, start: Vec2, mut blocked: Vec2) -> Vec2 {
    let mut free = start;
    for _ in 0..MAX_BISECTIONS {
        let middle = free.midpoint(blocked);
        if middle == free || middle == blocked {
            break;
        }
        *(if cache.overlaps(middle) { &mut blocked } else { &mut free }) = middle;
    }
    free
}
