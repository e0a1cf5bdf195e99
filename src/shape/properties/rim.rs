//! What a radius adds to a core that is not convex, where the capsules round its edges may overlap in
//! any way.
//!
//! On one horizontal line the answer is a union of intervals, whatever coincides. That is integrated
//! over y, in slabs between the heights at which a corner or its disc begins or ends.

use glam::DVec2;

use super::Mass;
use super::union::outer_stretches;
use crate::error::{Result, TryGrow};
use crate::shape::Figure;

/// About the most crossings of a cell and an edge. Only an outline with thousands of edges on one line
/// gets near it, and then neighbouring slabs are merged.
const WORK: usize = 1 << 22;
/// The cells that the whole height gets at least.
const CELLS: f64 = 2048.0;
/// The cells of a slab as high as the radius: enough for a quarter circle.
const ARC_CELLS: f64 = 16.0;
/// The two nodes of Gauss's rule stand this share of a cell from its middle.
const GAUSS_NODE: f64 = 0.288_675_134_594_812_9;

/// An edge, about the anchor.
#[derive(Clone, Copy)]
struct Stroke {
    low: DVec2,
    high: DVec2,
    /// From the edge to one long side of its capsule.
    outward: DVec2,
    radius: f64,
    /// Whether it has the core on exactly one side.
    wall: bool,
}

impl Stroke {
    fn new([from, to]: [DVec2; 2], radius: f64, wall: bool) -> Self {
        let (low, high) = if from.y <= to.y { (from, to) } else { (to, from) };
        Self { low, high, outward: (high - low).normalize_or_zero().perp() * radius, radius, wall }
    }

    fn bottom(&self) -> f64 {
        self.low.y - self.radius
    }

    fn top(&self) -> f64 {
        self.high.y + self.radius
    }

    /// Where the edge, moved by `shift`, passes height `y`.
    fn crossing(&self, y: f64, shift: DVec2) -> Option<f64> {
        let (low, high) = (self.low + shift, self.high + shift);
        (low.y <= y && y < high.y)
            .then(|| low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y)))
    }

    /// The capsule's interval at height `y`. Its ends are on a long side or on an end's circle.
    fn chord(&self, y: f64) -> Option<(f64, f64)> {
        let discs = [self.low, self.high].map(|end| {
            let squared = self.radius * self.radius - (y - end.y) * (y - end.y);
            (squared >= 0.0).then(|| (end.x - squared.sqrt(), end.x + squared.sqrt()))
        });
        let sides = [self.outward, -self.outward].map(|by| self.crossing(y, by).map(|x| (x, x)));
        discs.into_iter().chain(sides).flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}

/// A line that moves up through the strokes.
struct Scan<'s> {
    /// In order of their bottoms.
    waiting: &'s [Stroke],
    active: Vec<Stroke>,
    walls: Vec<f64>,
    chords: Vec<(f64, f64)>,
}

impl<'s> Scan<'s> {
    fn new(strokes: &'s [Stroke]) -> Result<Self> {
        let (mut active, mut walls, mut chords) = (Vec::new(), Vec::new(), Vec::new());
        active.try_reserve_exact(strokes.len())?;
        walls.try_reserve_exact(strokes.len())?;
        chords.try_reserve_exact(2 * strokes.len())?;
        Ok(Self { waiting: strokes, active, walls, chords })
    }

    /// What the shape covers at height `y`, less what its core does.
    fn rim_at(&mut self, y: f64) -> Mass {
        let reached = self.waiting.partition_point(|stroke| stroke.bottom() <= y);
        self.active.extend_from_slice(&self.waiting[..reached]);
        self.waiting = &self.waiting[reached..];
        self.active.retain(|stroke| stroke.top() >= y);

        let boundary = self.active.iter().filter(|stroke| stroke.wall);
        self.walls.clear();
        self.walls.extend(boundary.filter_map(|stroke| stroke.crossing(y, DVec2::ZERO)));
        self.walls.sort_unstable_by(f64::total_cmp);
        let core = self.walls.as_chunks().0.iter().map(|&[from, to]| (from, to));
        self.chords.clear();
        self.chords.extend(self.active.iter().filter_map(|stroke| stroke.chord(y)));
        self.chords.extend(core.clone());
        self.chords.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));

        let mass = |(from, to): (f64, f64)| Mass::at(DVec2::new(from.midpoint(to), y), to - from);
        let uncovered = self.chords.iter().scan(f64::MIN, |covered, &(from, to)| {
            let new = (from.max(*covered), to.max(*covered));
            *covered = new.1;
            Some(new)
        });
        Mass::sum(uncovered.map(mass)) + Mass::sum(core.map(mass)) * -1.0
    }
}

pub(super) fn of_figure(figure: &Figure<'_>, radius: f64, anchor: DVec2) -> Result<Mass> {
    let mut strokes = Vec::try_collect(figure.edges().map(|edge| {
        let ends = [edge.segment.from.at - anchor, edge.segment.to.at - anchor];
        Stroke::new(ends, radius + edge.radius(), !edge.thin && !figure.is_compound())
    }))?;
    if figure.is_compound() {
        outer_stretches(figure, |edge, ends| {
            strokes.try_push(Stroke::new(ends.map(|end| end.rounded(anchor)), 0.0, !edge.thin))
        })?;
    }
    strokes.sort_unstable_by(|a, b| a.bottom().total_cmp(&b.bottom()));
    let mut heights = Vec::try_collect(strokes.iter().flat_map(|stroke| {
        [stroke.low.y, stroke.high.y]
            .into_iter()
            .flat_map(|y| [y - stroke.radius, y, y + stroke.radius])
    }))?;
    heights.sort_unstable_by(f64::total_cmp);
    heights.dedup();

    let below = |y: f64| heights.partition_point(|&height| height < y) as u64;
    let spans = strokes.iter().map(|edge| below(edge.top()) - below(edge.bottom()));
    let (work, allowed) = (spans.sum::<u64>().max(1), (WORK + 64 * strokes.len()) as u64);
    let stride = work.div_ceil(allowed) as usize;
    let radii = strokes.iter().map(|stroke| stroke.radius).filter(|&radius| radius > 0.0);
    let finest = radii.fold(f64::MAX, f64::min);
    let most_arc_cells = ARC_CELLS.min(allowed as f64 / work as f64);

    let (mut scan, mut mass) = (Scan::new(&strokes)?, Mass::default());
    for slab in (1..heights.len()).step_by(stride) {
        let (bottom, top) =
            (heights[slab - 1], heights[(slab - 1 + stride).min(heights.len() - 1)]);
        let for_arcs = (ARC_CELLS * ((top - bottom) / finest).sqrt()).min(most_arc_cells);
        let for_height = CELLS * (top - bottom) / (heights[heights.len() - 1] - heights[0]);
        let cells = for_arcs.max(for_height) as usize + 1;
        // Cells shrink toward the ends of a slab, where a circle's chord changes fastest.
        let height = |cell: usize| {
            let share = cell as f64 / cells as f64;
            bottom + (top - bottom) * share * share * (3.0 - 2.0 * share)
        };
        for (low, high) in (0..cells).map(|cell| (height(cell), height(cell + 1))) {
            for node in [0.5 - GAUSS_NODE, 0.5 + GAUSS_NODE] {
                mass = mass + scan.rim_at(low + (high - low) * node) * (0.5 * (high - low));
            }
        }
    }
    Ok(mass)
}
