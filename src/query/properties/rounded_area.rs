//! The area that a radius adds to a core that is not convex, by a scan line and Gauss-Legendre quadrature.
//!
//! The capsules round the edges may overlap in any way, but on one horizontal line they are just a union
//! of intervals. That is integrated over y, in slabs between the heights at which a corner or its disc
//! begins or ends.

use std::cmp::Ordering::Equal;

use glam::DVec2;

use super::Mass;
use super::union_outline::outer_stretches;
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;
use crate::math::sort::Introsort;
use crate::math::tolerances::rounded_area::{ARC_CELLS, HEIGHT_CELLS, MAX_WORK, WORK_PER_EDGE};
use crate::shape::ShapeView;

/// Up to this many misplaced edges are put right by insertion, and more by sorting. Their order seldom
/// changes from one line to the next.
const FEW_MISPLACED: u32 = 64;
/// The two nodes of Gauss's rule stand this share of a cell from its middle.
const GAUSS_NODE: f64 = 0.288_675_134_594_812_9;

/// An edge with its radius, measured from the anchor.
#[derive(Clone, Copy)]
struct ScanCapsule {
    low: DVec2,
    high: DVec2,
    /// From the edge to one long side of its capsule.
    outward: DVec2,
    /// How far x changes for a unit of y; 0 for a level edge.
    run: f64,
    radius: f64,
    /// Whether it has the core on exactly one side.
    wall: bool,
}

impl ScanCapsule {
    fn new([from, to]: [DVec2; 2], radius: f64, wall: bool) -> Self {
        let (low, high) = if from.y <= to.y { (from, to) } else { (to, from) };
        let along = high - low;
        let run = if along.y > 0.0 { along.x / along.y } else { 0.0 };
        Self { low, high, outward: along.normalize_or_zero().perp() * radius, run, radius, wall }
    }

    fn bottom(&self) -> f64 {
        self.low.y - self.radius
    }

    fn top(&self) -> f64 {
        self.high.y + self.radius
    }

    /// The x of the edge's point whose height is nearest to `y`.
    #[inline]
    fn middle(&self, y: f64) -> f64 {
        if y >= self.high.y {
            self.high.x
        } else {
            self.low.x + self.run * (y - self.low.y).max(0.0)
        }
    }

    /// The capsule's interval at height `y`. Its ends are on a long side or on an end's circle.
    #[inline]
    fn chord(&self, y: f64, middle: f64) -> (f64, f64) {
        let half = (self.outward.x - self.run * self.outward.y).abs();
        if self.low.y + self.radius < y && y < self.high.y - self.radius {
            return (middle - half, middle + half);
        }
        let (mut from, mut to) = (middle, middle);
        for end in [self.low, self.high] {
            let squared = self.radius * self.radius - (y - end.y) * (y - end.y);
            if squared >= 0.0 {
                (from, to) = (from.min(end.x - squared.sqrt()), to.max(end.x + squared.sqrt()));
            }
        }
        for shift in [self.outward, -self.outward] {
            if (self.low.y..self.high.y).contains(&(y - shift.y)) {
                let side = self.middle(y - shift.y) + shift.x;
                (from, to) = (from.min(side), to.max(side));
            }
        }
        (from, to)
    }
}

/// A line that moves up through the capsules.
struct AreaScan<'s> {
    /// In order of their bottoms.
    capsules: &'s [ScanCapsule],
    reached: usize,
    /// The capsules on the line, by their [`ScanCapsule::middle`].
    active: Vec<(f64, usize)>,
    covered: Vec<(f64, f64)>,
}

impl<'s> AreaScan<'s> {
    fn new(capsules: &'s [ScanCapsule]) -> Result<Self> {
        let (mut active, mut covered) = (Vec::new(), Vec::new());
        active.try_reserve_exact(capsules.len())?;
        covered.try_reserve_exact(capsules.len())?;
        Ok(Self { capsules, reached: 0, active, covered })
    }

    fn move_to(&mut self, y: f64) {
        let Self { capsules, active, .. } = self;
        let reached = capsules.partition_point(|capsule| capsule.bottom() <= y).max(self.reached);
        active.extend((self.reached..reached).map(|index| (0.0, index)));
        self.reached = reached;
        active.retain_mut(|(middle, index)| {
            *middle = capsules[*index].middle(y);
            capsules[*index].top() >= y
        });
        let mut misplaced = 0;
        for next in 1..active.len() {
            if active[next] < active[next - 1] {
                misplaced += 1;
                if misplaced > FEW_MISPLACED {
                    return active.introsort_by(|a, b| a.partial_cmp(b).unwrap_or(Equal));
                }
                let place = active[..next].partition_point(|earlier| *earlier < active[next]);
                active[place..=next].rotate_right(1);
            }
        }
    }

    /// What the shape covers at height `y`, less what its core does.
    fn added_at(&mut self, y: f64) -> Mass {
        self.move_to(y);
        self.covered.clear();
        let mass = |(from, to): (f64, f64)| {
            Mass::rod(DVec2::new(from.midpoint(to), y), to - from, to - from)
        };
        let (mut core, mut entered) = (Mass::default(), None);
        for &(middle, index) in &self.active {
            let capsule = &self.capsules[index];
            let (mut from, mut to) = capsule.chord(y, middle);
            if capsule.wall && (capsule.low.y..capsule.high.y).contains(&y) {
                match entered.take() {
                    Some(wall) => (core, from) = (core + mass((wall, middle)), from.min(wall)),
                    None => entered = Some(middle),
                }
            }
            // Each interval holds its middle, so none lies wholly before an earlier one.
            while let Some(last) = self.covered.pop_if(|last| last.1 >= from) {
                (from, to) = (from.min(last.0), to.max(last.1));
            }
            self.covered.push((from, to));
        }
        Mass::sum(self.covered.iter().copied().map(mass)) + core * -1.0
    }
}

/// The mass that `radius` and the radii of the edges add to the core.
pub(super) fn of_view(view: &ShapeView<'_>, radius: f64, anchor: DVec2) -> Result<Mass> {
    let mut capsules = Vec::try_collect(view.edges().map(|edge| {
        let ends = [edge.segment.from.at - anchor, edge.segment.to.at - anchor];
        ScanCapsule::new(ends, radius + edge.radius(), !edge.thin && !view.is_compound())
    }))?;
    if view.is_compound() {
        outer_stretches(view, &mut |edge, ends| {
            capsules.try_push(ScanCapsule::new(
                ends.mapped(|end| end.rounded(anchor)),
                0.0,
                !edge.thin,
            ))
        })?;
    }
    capsules.introsort_by(|a, b| a.bottom().total_cmp(&b.bottom()));
    let mut heights = Vec::new();
    heights.try_reserve_exact(6 * capsules.len())?;
    for &ScanCapsule { low, high, radius, .. } in &capsules {
        for y in [low.y, high.y] {
            heights.extend([y - radius, y, y + radius]);
        }
    }
    heights.introsort_by(f64::total_cmp);
    heights.dedup();

    let below = |y: f64| heights.partition_point(|&height| height < y) as u64;
    let spans = capsules.iter().map(|edge| below(edge.top()) - below(edge.bottom()));
    let (work, allowed) =
        (spans.sum::<u64>().max(1), (MAX_WORK + WORK_PER_EDGE * capsules.len()) as u64);
    let heights_per_slab = work.div_ceil(allowed) as usize;
    let radii = capsules.iter().map(|capsule| capsule.radius).filter(|&radius| radius > 0.0);
    let finest = radii.fold(f64::MAX, f64::min);
    let most_arc_cells = ARC_CELLS.min(allowed as f64 / work as f64);

    let (mut scan, mut mass) = (AreaScan::new(&capsules)?, Mass::default());
    for slab in (1..heights.len()).step_by(heights_per_slab) {
        let (bottom, top) =
            (heights[slab - 1], heights[(slab - 1 + heights_per_slab).min(heights.len() - 1)]);
        let for_arcs = (ARC_CELLS * ((top - bottom) / finest).sqrt()).min(most_arc_cells);
        let for_height = HEIGHT_CELLS * (top - bottom) / (heights[heights.len() - 1] - heights[0]);
        let cells = for_arcs.max(for_height) as usize + 1;
        // Cells shrink toward the ends of a slab, where a circle's chord changes fastest.
        let height = |cell: usize| {
            let share = cell as f64 / cells as f64;
            bottom + (top - bottom) * share * share * (3.0 - 2.0 * share)
        };
        for (low, high) in (0..cells).map(|cell| (height(cell), height(cell + 1))) {
            for node in [0.5 - GAUSS_NODE, 0.5 + GAUSS_NODE] {
                mass = mass + scan.added_at(low + (high - low) * node) * (0.5 * (high - low));
            }
        }
    }
    Ok(mass)
}
