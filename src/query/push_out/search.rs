//! The minimum translation vector of concave shapes: the nearest point outside their Minkowski obstacle.
//!
//! That point lies on the boundary of one of the obstacle's convex regions, so each region that is found
//! gets walkers on its boundary. The walker nearest to the zero move goes next. If a region holds it, it
//! advances to where it leaves that region. The first walker that nothing holds is the shortest move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec2};

use super::obstacle::LazyObstacle;
use super::region::BlockedRegion;
use super::trial::Trial;
use super::walker::BoundaryWalker;
use crate::error::{Result, TryGrow};
use crate::math::tolerances::push_out::{
    CUSP_COSINE, FEW_REGIONS, LEAST_SINE, MOST_LIFT, STEP_PRICE, TRIAL_PRICE,
};
use crate::query::safe_side::step_from_both;
use crate::shape::{Budgeted, CutShort, ShapeView};

struct PushOutSearch<'s> {
    trial: &'s Trial<'s>,
    obstacle: LazyObstacle<'s>,
    walkers: Vec<BoundaryWalker>,
    /// The [`rank`] and the index of each walker that has not ended.
    queue: BinaryHeap<Reverse<(u128, usize)>>,
    /// No shorter move than this ends the overlap.
    blocked: f64,
}

/// Orders moves by their length, and then by y and x.
#[inline]
fn rank(offset: DVec2) -> u128 {
    let ordered = |value: f64| {
        let bits = (value as f32 + 0.0).to_bits();
        u128::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits })
    };
    u128::from(offset.length_squared().to_bits()) << 64
        | ordered(offset.y) << 32
        | ordered(offset.x)
}

/// The move and its unrounded form or, if the search was cut short, how far it got.
pub(super) fn nearest_free(trial: &Trial<'_>) -> Result<std::result::Result<(Vec2, DVec2), f64>> {
    let (a, b) = ShapeView::pair(trial.a, trial.b);
    let obstacle = LazyObstacle::new([trial.a, trial.b], [&a, &b])?;
    let mut search = PushOutSearch {
        trial,
        obstacle,
        walkers: Vec::new(),
        queue: BinaryHeap::new(),
        blocked: 0.0,
    };
    match search.run() {
        Ok(found) => Ok(Ok(found)),
        Err(CutShort::OutOfWork) => Ok(Err(search.blocked)),
        Err(CutShort::Failed(error)) => Err(error),
    }
}

impl PushOutSearch<'_> {
    fn run(&mut self) -> Budgeted<(Vec2, DVec2)> {
        self.walkers.try_reserve(16)?;
        self.queue.try_reserve(16)?;
        self.probe(DVec2::ZERO, None)?;
        while let Some(Reverse((_, index))) = self.queue.pop() {
            let mut walker = self.walkers[index];
            let point = walker.at();
            CutShort::spend(&mut self.obstacle.budget, STEP_PRICE)?;
            self.blocked = point.length();
            let mut holder = self.obstacle.known_region_at(point, walker.error)?;
            if holder.is_none() {
                // Most overlaps are shallow, and the exact relation has to confirm the move anyway.
                if self.obstacle.regions.len() <= FEW_REGIONS
                    && let Some(found) = self.rounded(&walker, 1)
                {
                    return Ok(found);
                }
                holder = self.probe(point, Some(walker.error))?;
            }
            match holder {
                Some(region) if !walker.leave(&region, &self.obstacle.sides) => continue,
                Some(_) => {}
                None => {
                    if let Some(found) = self.rounded(&walker, usize::MAX) {
                        return Ok(found);
                    }
                    self.back_off(&mut walker)?;
                }
            }
            self.walkers[index] = walker;
            self.queue.try_reserve(1)?;
            self.queue.push(Reverse((rank(walker.at()), index)));
        }
        Err(CutShort::OutOfWork)
    }

    /// Looks for a new region at `point`, and gives it walkers.
    fn probe(&mut self, point: DVec2, error: Option<f64>) -> Budgeted<Option<BlockedRegion>> {
        let Some(region) = self.obstacle.probe(point, error)? else { return Ok(None) };
        BoundaryWalker::start_on(&region, &self.obstacle.sides, &mut |walker| {
            self.queue.try_reserve(1)?;
            self.queue.push(Reverse((rank(walker.at()), self.walkers.len())));
            self.walkers.try_push(walker)
        })?;
        Ok(Some(region))
    }

    /// Floats have refused a move that no region holds, so the slot is too tight for them. The walker is
    /// lifted off its region, so that the slot's other wall holds it until there is more room.
    fn back_off(&mut self, walker: &mut BoundaryWalker) -> Budgeted<()> {
        walker.error = walker.error.max(self.obstacle.unsure_error);
        let clearance = |normal| self.trial.clearance(walker.at(), normal, walker.error);
        let least =
            clearance(walker.normal).max(walker.left.map_or(0.0, |(other, _)| clearance(other)));
        if walker.lift > MOST_LIFT * clearance(DVec2::ONE) {
            return Err(CutShort::OutOfWork);
        }
        walker.back_off(2.0 * walker.lift.max(least));
        CutShort::spend(&mut self.obstacle.budget, TRIAL_PRICE)
    }

    /// A walker's move in floats, and unrounded, if the exact relation confirms it within `trials` tries.
    fn rounded(&self, walker: &BoundaryWalker, trials: usize) -> Option<(Vec2, DVec2)> {
        let (trial, normal) = (self.trial, walker.normal);
        let (other, other_hair) = walker.left.unwrap_or((normal, walker.hair));
        let hairs = match normal.perp_dot(other).abs() > LEAST_SINE {
            true => step_from_both((normal, walker.hair), (other, other_hair)),
            false => normal * walker.hair,
        };
        let ideal = walker.at() - normal * (walker.lift * 0.5) - hairs;
        let ideal =
            DVec2::select(ideal.abs().cmple(DVec2::splat(walker.error)), DVec2::ZERO, ideal);
        let clearance = |normal| (normal, trial.clearance(ideal, normal, walker.error));
        let (own, beside) = (clearance(normal), clearance(other));
        let nudge = match normal.dot(other) {
            _ if walker.left.is_none() => normal * own.1,
            0.0.. => normal * own.1 + other * beside.1,
            CUSP_COSINE.. => step_from_both(own, beside),
            _ => DVec2::ZERO,
        };
        // A lifted walker's move is clear of the walls already.
        let walls = if walker.lift == 0.0 { [normal, other] } else { [DVec2::ZERO; 2] };
        let error_bound = 4.0 * walker.error + walker.hair + other_hair;
        Some((trial.rounded((ideal, nudge), (walls, error_bound), trials)?, ideal))
    }
}
