//! Finds which noded edges bound the result, and links them into rings, by one plane sweep toward +y.
//!
//! The sweep keeps the edges that it is on in order of x. Each knows the winding numbers of both operands
//! on its right, and so tells those of an edge that starts next to it. Points of equal y are passed in order
//! of x, as if the line were tilted a little, so level edges need no case of their own.

use std::cmp::Ordering::Less;

use glam::{IVec2, Vec2};

use super::edge::{WoundEdge, sweep_key};
use crate::error::{Result, TryGrow, error};
use crate::math::aabb::Aabb;
use crate::math::exact::predicates::side_of;
use crate::math::sort::Introsort;

/// Up to this many active edges are quicker to scan than to bisect.
const FEW_ACTIVE: usize = 24;

/// Whether a face is solid, given its winding numbers in the first and in the second operand.
pub(super) type FillRule<'r> = &'r dyn Fn(IVec2) -> bool;

/// Where the given edges are all that there are. An edge with an end outside it belongs to the first
/// operand, has that operand on its left, and lies outside the second.
#[derive(Clone, Copy)]
pub(super) struct SweepWindow {
    pub bounds: Aabb,
    /// What the missing edges add to the first winding number at the window's lower side, modulo 2.
    pub winding: i32,
}

impl SweepWindow {
    pub const ALL: Self = Self { bounds: Aabb { min: Vec2::MIN, max: Vec2::MAX }, winding: 0 };

    #[inline(always)]
    pub fn holds(&self, point: Vec2) -> bool {
        self.bounds.meets(Aabb::at(point))
    }
}

/// An edge that bounds the result, with the solid on its left.
#[derive(Clone, Copy)]
pub(super) struct BoundaryEdge {
    pub from: Vec2,
    pub to: Vec2,
    /// That of its [`WoundEdge`].
    pub source: u32,
    /// The edge that follows it round the solid at `to`; None if that is outside the window.
    pub next: Option<u32>,
    /// Whether that edge goes straight on, and no other meets the two.
    pub runs_on: bool,
    /// The edge next to its lower end on the left, if that bounds the result too.
    pub beside: Option<u32>,
}

/// The edges that bound the result, in the order of their lower ends, and then from left to right.
#[derive(Default)]
pub(super) struct Boundary {
    pub edges: Vec<BoundaryEdge>,
    /// Whether more than two meet at any point.
    pub touches_itself: bool,
}

/// An edge that the sweep is on. It stands for all the edges that have its ends.
#[derive(Clone, Copy)]
struct ActiveEdge {
    low: Vec2,
    high: Vec2,
    /// The winding numbers on its left, less those on its right.
    weight: IVec2,
    /// The winding numbers on its right; None if it leaves the window.
    right: Option<IVec2>,
    source: u32,
    /// Its index in the [`Boundary`].
    kept: Option<u32>,
}

struct OverlaySweep<'r> {
    fills: FillRule<'r>,
    window: SweepWindow,
    active: Vec<ActiveEdge>,
    /// The edges that start at the current point, from left to right.
    starting: Vec<ActiveEdge>,
    boundary: Boundary,
}

/// None if rounding has changed which side is solid of an edge that leaves the window.
pub(super) fn sweep(
    edges: &[WoundEdge],
    fills: FillRule<'_>,
    window: SweepWindow,
) -> Result<Option<Boundary>> {
    let mut ends = Vec::new();
    ends.try_reserve_exact(2 * edges.len())?;
    // An end is numbered as twice its edge, plus 1 for `to`.
    // The start of an edge also stands for the end of the one before it, if that is the same point.
    let goes_on =
        |index: usize| edges.get(index + 1).is_some_and(|next| next.from == edges[index].to);
    for (index, edge) in edges.iter().enumerate() {
        ends.push((sweep_key(edge.from), 2 * index as u32));
        if !goes_on(index) {
            ends.push((sweep_key(edge.to), 2 * index as u32 + 1));
        }
    }
    ends.introsort_by_key(|&(key, _)| key);
    let (active, starting, boundary) = Default::default();
    let mut line = OverlaySweep { fills, window, active, starting, boundary };
    line.boundary.edges.try_reserve(edges.len())?;
    for group in ends.chunk_by(|a, b| a.0 == b.0) {
        let mut point = Vec2::ZERO;
        line.starting.clear();
        for &(key, end) in group {
            let is_joint = end % 2 == 0 && end > 0 && goes_on(end as usize / 2 - 1);
            for end in end - u32::from(is_joint)..end + 1 {
                let WoundEdge { from, to, is_second, source, .. } = edges[end as usize / 2];
                let (low, high, sign) = if end % 2 == 0 { (from, to, 1) } else { (to, from, -1) };
                point = low;
                if key < sweep_key(high) {
                    let weight = if is_second { IVec2::Y } else { IVec2::X } * sign;
                    let edge = ActiveEdge { low, high, weight, right: None, source, kept: None };
                    line.starting.try_push(edge)?;
                }
            }
        }
        if !line.pass(point)? {
            return Ok(None);
        }
    }
    Ok(Some(line.boundary))
}

/// [`sweep`] of all the edges that there are.
pub(super) fn sweep_all(edges: &[WoundEdge], fills: FillRule<'_>) -> Result<Boundary> {
    sweep(edges, fills, SweepWindow::ALL)?.ok_or_else(|| error!(Internal, "rings are not closed"))
}

impl OverlaySweep<'_> {
    /// Replaces the edges that end at a point by those that start there. False if they are at odds.
    fn pass(&mut self, point: Vec2) -> Result<bool> {
        if self.starting.len() > 1 {
            self.starting.introsort_by(|a, b| side_of(point, a.high, b.high));
            // The rings outside the window go on from each edge that leaves it, so those must not merge.
            let leaves = |high| !self.window.holds(point) || !self.window.holds(high);
            if self.starting.windows(2).any(|two| two[0].high == two[1].high && leaves(two[0].high))
            {
                return Ok(false);
            }
            self.starting.dedup_by(|later, first| {
                let is_same = later.high == first.high;
                first.weight += later.weight * i32::from(is_same);
                is_same
            });
        }
        let first = self.first_at(point);
        let end = first + self.active[first..].iter().take_while(|edge| edge.high == point).count();
        let beside = first.checked_sub(1).and_then(|left| self.active[left].kept);
        if let ([ending], [starting]) = (&self.active[first..end], &self.starting[..])
            && ending.right.is_some()
            && ending.weight == starting.weight
            && self.window.holds(starting.high)
        {
            return self.carry_on(first, beside).map(|()| true);
        }
        let is_inside = self.window.holds(point);
        let right = is_inside.then(|| self.winding_left_of(end));
        if let Some(right) = right {
            let ending = &self.active[first..end];
            if !self.agrees(ending, right) || !self.agrees(&self.starting, right) {
                return Ok(false);
            }
        } else if point.x > self.window.bounds.max.x && point.y >= self.window.bounds.min.y {
            // Missing edges carry on from those that end here, and end where ours start.
            let total = |edges: &[ActiveEdge]| edges.iter().map(|edge| edge.weight.x).sum::<i32>();
            self.window.winding += total(&self.active[first..end]) - total(&self.starting);
        }
        self.classify(right, beside)?;
        if is_inside && !self.link(point, first..end) {
            return Ok(false);
        }
        let (length, after) = (self.active.len(), first + self.starting.len());
        self.active.try_reserve(self.starting.len())?;
        self.active.extend_from_slice(&self.starting);
        if after != end {
            self.active.copy_within(end..length, after);
        }
        self.active.truncate(after + length - end);
        self.active[first..after].copy_from_slice(&self.starting);
        Ok(true)
    }

    /// The first active edge that is not to the left of a point.
    #[inline(always)]
    fn first_at(&self, point: Vec2) -> usize {
        if self.active.len() <= FEW_ACTIVE
            && let Some(ending) = self.active.iter().position(|edge| edge.high == point)
        {
            return ending;
        }
        self.active.partition_point(|edge| side_of(edge.low, edge.high, point) == Less)
    }

    /// Replaces an active edge by the only one that starts at its end, and has the same faces beside it.
    #[inline(always)]
    fn carry_on(&mut self, index: usize, beside: Option<u32>) -> Result<()> {
        let (edge, edges) = (&mut self.active[index], &mut self.boundary.edges);
        let ActiveEdge { low, high, source, .. } = self.starting[0];
        if let Some(old) = edge.kept {
            let (new, runs_on) = (edges.len() as u32, side_of(edge.low, low, high).is_eq());
            let before = &mut edges[old as usize];
            let mut after =
                BoundaryEdge { from: low, to: high, source, next: None, runs_on: false, beside };
            if before.to == low {
                (before.next, before.runs_on) = (Some(new), runs_on);
            } else {
                after = BoundaryEdge { from: high, to: low, next: Some(old), runs_on, ..after };
            }
            edges.try_push(after)?;
            edge.kept = Some(new);
        }
        (edge.low, edge.high, edge.source) = (low, high, source);
        Ok(())
    }

    /// The winding numbers in the window, just left of the active edges from `index` on.
    fn winding_left_of(&self, index: usize) -> IVec2 {
        let mut passed = IVec2::ZERO;
        for edge in &self.active[index..] {
            passed += edge.weight;
            if let Some(right) = edge.right {
                return right + passed;
            }
        }
        passed + IVec2::X * self.window.winding
    }

    /// 1 if only the left of an edge is solid, -1 if only its right, and otherwise 0.
    fn solid_side(&self, edge: &ActiveEdge, right: IVec2) -> i32 {
        i32::from((self.fills)(right + edge.weight)) - i32::from((self.fills)(right))
    }

    /// [`OverlaySweep::solid_side`] of an edge that leaves the window.
    fn given_side(&self, edge: &ActiveEdge) -> i32 {
        edge.weight.x * i32::from((self.fills)(IVec2::X))
    }

    /// Whether those of a fan of edges that leave the window have the solid where they had it.
    fn agrees(&self, fan: &[ActiveEdge], mut right: IVec2) -> bool {
        fan.iter().rev().all(|edge| {
            let leaves = !self.window.holds(edge.low) || !self.window.holds(edge.high);
            let agrees = !leaves || self.solid_side(edge, right) == self.given_side(edge);
            right += edge.weight;
            agrees
        })
    }

    /// Adds to the boundary those of the starting edges that have solid on one side. `right` is the winding
    /// to the right of them all, if they start in the window.
    fn classify(&mut self, right: Option<IVec2>, mut beside: Option<u32>) -> Result<()> {
        let mut winding =
            right.map(|right| self.starting.iter().fold(right, |sum, edge| sum + edge.weight));
        for index in 0..self.starting.len() {
            let mut edge = self.starting[index];
            winding = winding.map(|left| left - edge.weight);
            edge.right = winding.filter(|_| self.window.holds(edge.high));
            let side = match edge.right {
                Some(right) => self.solid_side(&edge, right),
                None => self.given_side(&edge),
            };
            if side != 0 {
                let (from, to) =
                    if side > 0 { (edge.low, edge.high) } else { (edge.high, edge.low) };
                edge.kept = Some(self.boundary.edges.len() as u32);
                let source = edge.source;
                self.boundary.edges.try_push(BoundaryEdge {
                    from,
                    to,
                    source,
                    next: None,
                    runs_on: false,
                    beside,
                })?;
            }
            (self.starting[index], beside) = (edge, edge.kept);
        }
        Ok(())
    }

    /// Links each edge that arrives at a point to the next one clockwise, which is across the solid. Pieces
    /// that only touch thus get rings of their own. False if that edge does not leave the point.
    fn link(&mut self, point: Vec2, ending: std::ops::Range<usize>) -> bool {
        let (starting, ending) = (&self.starting, &self.active[ending]);
        let kept = |at: usize| match starting.get(at) {
            Some(edge) => edge.kept,
            None => ending[starting.len() + ending.len() - 1 - at].kept,
        };
        let (mut count, mut last) = (0, 0);
        for index in (0..starting.len() + ending.len()).filter_map(kept) {
            (count, last) = (count + 1, index);
        }
        self.boundary.touches_itself |= count > 2;
        for next in (0..starting.len() + ending.len()).filter_map(kept) {
            let BoundaryEdge { from, to, .. } = self.boundary.edges[next as usize];
            let edge = &mut self.boundary.edges[std::mem::replace(&mut last, next) as usize];
            if (edge.to == point) != (from == point) {
                return false;
            }
            if edge.to == point {
                edge.next = Some(next);
                edge.runs_on = count == 2 && side_of(edge.from, point, to).is_eq();
            }
        }
        true
    }
}
