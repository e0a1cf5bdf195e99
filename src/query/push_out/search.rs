//! The minimum translation vector of concave shapes, by a best-first search of their contact curves.
//!
//! The shortest move is the foot of one curve or a crossing of two. Curves are taken up nearest
//! first, and each candidate is put to the exact relation, so the first that frees is the shortest.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use glam::{DVec2, Vec2};

use super::curves::{ContactCurve, gather};
use super::move_tester::MoveTester;
use super::trial::Trial;
use crate::error::{Result, TryGrow};
use crate::math::sort::Introsort;
use crate::query::safe_side::push_out_offset;
use crate::shape::ShapeView;

/// The work that one search may do, in units of a few nanoseconds, and the price of each step.
const BUDGET: i64 = 1 << 24;
const CROSSING_PRICE: i64 = 1;
const GATHER_PRICE: i64 = 32;
const CANDIDATE_PRICE: i64 = 16;

/// The first range to gather curves from, as a share of the smaller shape's size.
const FIRST_RANGE: f64 = 1.0 / 16.0;

/// Curves whose normals are more opposed than this may form a cusp.
const CUSP_COSINE: f64 = -0.9;

#[derive(Clone, Copy, PartialEq)]
struct MoveCandidate {
    length: f64,
    ideal: DVec2,
    nudge: DVec2,
}

impl Eq for MoveCandidate {}

impl Ord for MoveCandidate {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |c: &Self| [c.length, c.ideal.y, c.ideal.x, c.nudge.y, c.nudge.x];
        key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for MoveCandidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

struct PushOutSearch<'s> {
    trial: &'s Trial<'s>,
    taken: Vec<ContactCurve>,
    candidates: BinaryHeap<Reverse<MoveCandidate>>,
    work_left: i64,
    tester: MoveTester<'s>,
    /// Nothing nearer than this frees.
    blocked: f64,
}

/// The move and its unrounded form or, if the budget ran out, how far the search got.
pub(super) fn nearest_free(trial: &Trial<'_>) -> Result<std::result::Result<(Vec2, DVec2), f64>> {
    let (a, b) = ShapeView::pair(trial.a, trial.b);
    let sizes = (a.extent().size(), b.extent().size());
    let mut search = PushOutSearch {
        trial,
        taken: Vec::new(),
        candidates: BinaryHeap::new(),
        work_left: BUDGET,
        tester: MoveTester::new(trial),
        blocked: 0.0,
    };
    let first_range =
        sizes.0.min(sizes.1).max(sizes.0.max(sizes.1) * FIRST_RANGE.powi(3)) * FIRST_RANGE;
    let (mut gathered, mut range) = (-1.0, first_range.max(f32::MIN_POSITIVE.into()));
    while search.work_left > 0 && gathered < sizes.0 + sizes.1 {
        let (mut curves, mut outcome) = (Vec::new(), Ok(()));
        gather(&a, &b, range, &mut |curve| {
            search.work_left -= GATHER_PRICE;
            if let Some(curve) =
                curve.filter(|curve| curve.foot.length() > gathered && curve.foot.length() <= range)
            {
                outcome = outcome.clone().and(curves.try_push((
                    curve.foot.length(),
                    curves.len(),
                    curve,
                )));
            }
            search.work_left > 0 && outcome.is_ok()
        })?;
        outcome?;
        curves.introsort_by_key(|&(distance, index, _)| (distance.to_bits(), index));
        for (distance, _, curve) in curves {
            if let Some(found) = search.try_candidates(distance.next_down()) {
                return Ok(Ok(found));
            }
            search.take_up(curve)?;
        }
        (gathered, range) = (range, range * 2.0);
        if let Some(found) =
            search.try_candidates(if gathered < sizes.0 + sizes.1 { gathered } else { f64::MAX })
        {
            return Ok(Ok(found));
        }
    }
    Ok(Err(search.blocked))
}

impl PushOutSearch<'_> {
    fn take_up(&mut self, curve: ContactCurve) -> Result<()> {
        if self.work_left <= 0 {
            return Ok(());
        }
        let Self { trial, taken, candidates, work_left, .. } = self;
        candidates.try_reserve(4 * taken.len() + 1)?;
        let mut offer = |ideal: DVec2, nudge: DVec2| {
            *work_left -= CANDIDATE_PRICE;
            candidates.push(Reverse(MoveCandidate {
                length: (ideal + nudge).length(),
                ideal,
                nudge,
            }));
        };
        let escape = |curve: &ContactCurve, ideal| {
            let normal = curve.normal_at(ideal);
            (normal, trial.clearance(ideal, normal, curve.error_bound))
        };
        let (normal, clearance) = escape(&curve, curve.foot);
        offer(curve.foot, normal * clearance);
        for other in taken.iter() {
            curve.crossings(other, |ideal| {
                offer(ideal, clear_of_both(escape(&curve, ideal), escape(other, ideal)))
            });
            if let Some(span) = curve.circle_span().or(other.circle_span()) {
                // A slot too tight for floats opens into a cusp, where no straight nudge finds room.
                let margin = trial.clearance(
                    span.copysign(trial.a.placement.position.as_dvec2()),
                    DVec2::ONE,
                    curve.error_bound + other.error_bound,
                );
                curve.widened(margin).crossings(&other.widened(margin), |point| {
                    if curve.normal_at(point).dot(other.normal_at(point)) < CUSP_COSINE {
                        offer(point, DVec2::ZERO);
                    }
                });
            }
        }
        *work_left -= CROSSING_PRICE * taken.len() as i64;
        taken.try_push(curve)
    }

    fn try_candidates(&mut self, up_to: f64) -> Option<(Vec2, DVec2)> {
        let mut last = None;
        while self.work_left > 0 && self.candidates.peek()?.0.length <= up_to {
            let Reverse(candidate) = self.candidates.pop()?;
            // Flush edges give the same candidate many times over.
            if last.replace(candidate) != Some(candidate) {
                self.blocked = candidate.length;
                let frees = |offset| self.tester.frees(offset, &mut self.work_left);
                if let Some(offset) = push_out_offset(candidate.ideal, candidate.nudge, frees) {
                    return Some((offset, candidate.ideal));
                }
            }
        }
        None
    }
}

/// A step that goes at least the given distance along each of two unit normals. Opposite normals, as
/// in a slot that fits exactly, leave no room for one.
fn clear_of_both((first, first_gap): (DVec2, f64), (second, second_gap): (DVec2, f64)) -> DVec2 {
    let (cosine, sine) = (first.dot(second), first.perp_dot(second));
    if cosine >= 0.0 {
        first * first_gap + second * second_gap
    } else if sine != 0.0 {
        (first.perp() * second_gap - second.perp() * first_gap) / sine
    } else {
        DVec2::ZERO
    }
}
