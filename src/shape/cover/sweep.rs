//! Convex pieces by a plane sweep along x: a trapezoidal decomposition, in which neighbouring trapezoids
//! are joined while they stay convex.
//!
//! An outline of only level and upright edges, such as a mask's, gets boxes that are stretched along x as
//! far as they fit. They overlap, but a deep push-out then needs far fewer of them.

use glam::DVec2;

use super::cut_short::{Budgeted, CutShort};
use super::sides::{CoverSide, sides_between};
use crate::error::{Result, TryGrow};
use crate::math::measure::unit_or;
use crate::math::sort::Introsort;
use crate::shape::edge_tree::outline::LocalEdge;

/// An edge that is not upright, from left to right.
#[derive(Clone, Copy)]
pub(super) struct SweepEdge {
    left: DVec2,
    right: DVec2,
    slope: f64,
    /// Which even-odd outline it belongs to, counted from 0.
    outline: u32,
}

impl SweepEdge {
    pub fn new(edge: &LocalEdge, outline: u32) -> Option<Self> {
        let (from, to) = (edge.from.as_dvec2(), edge.to.as_dvec2());
        let (left, right) = if from.x < to.x { (from, to) } else { (to, from) };
        let slope = (right.y - left.y) / (right.x - left.x);
        (left.x < right.x).then_some(Self { left, right, slope, outline })
    }

    /// Exact at both ends.
    #[inline]
    fn height(&self, x: f64) -> f64 {
        let end = if x - self.left.x <= self.right.x - x { self.left } else { self.right };
        end.y + (x - end.x) * self.slope
    }

    fn normal_up(&self) -> DVec2 {
        unit_or(self.right - self.left, DVec2::X).perp()
    }
}

/// Is given the sides of each piece.
pub(super) type SweptPieces<'f> = &'f mut dyn FnMut(&[CoverSide]) -> Result<()>;

/// Is given each slab, from left to right: its span of x, and the lower and upper edge of each of its
/// solid trapezoids, from the bottom up.
type SlabVisitor<'v> = &'v mut dyn FnMut([f64; 2], &[[u32; 2]]) -> Result<()>;

/// Finds pieces that cover what the union of some outlines has within a span of x.
pub(super) fn sweep(
    mut edges: Vec<SweepEdge>,
    span: [f64; 2],
    budget: &mut usize,
    found: SweptPieces<'_>,
) -> Budgeted<()> {
    edges.retain(|edge| edge.left.x < span[1] && span[0] < edge.right.x);
    edges.introsort_by(|a, b| a.left.x.total_cmp(&b.left.x));
    if edges.iter().any(|edge| edge.slope != 0.0) {
        let mut joiner = Joiner {
            edges: &edges,
            found,
            end: 0.0,
            open: Vec::new(),
            links: Vec::new(),
            sides: Vec::new(),
        };
        let mut spare = Vec::new();
        each_slab(&edges, span, budget, &mut |span, solids| {
            joiner.extend(span, solids, &mut spare)
        })?;
        return Ok(joiner.extend([joiner.end; 2], &[], &mut spare)?);
    }
    let (mut slabs, mut runs) = (Vec::new(), Vec::new());
    each_slab(&edges, span, budget, &mut |span, solids| {
        let height = |edge: u32| edges[edge as usize].left.y;
        runs.try_reserve(solids.len())?;
        runs.extend(solids.iter().map(|&[lower, upper]| [height(lower), height(upper)]));
        slabs.try_push((span, runs.len() - solids.len()..runs.len()))
    })?;
    // The run of a slab that holds another run, if any.
    let holder = |slab: usize, [low, high]: [f64; 2]| {
        let runs = &runs[slabs.get(slab)?.1.clone()];
        runs.get(runs.partition_point(|run| run[1] < high)).copied().filter(|run| run[0] <= low)
    };
    for (slab, (_, range)) in slabs.iter().enumerate() {
        for &run in &runs[range.clone()] {
            let before = (0..slab).rev().map_while(|earlier| holder(earlier, run));
            let (mut first, mut last, mut is_repeat) = (slab, slab, false);
            for wider in before {
                (first, is_repeat) = (first - 1, wider == run);
                if is_repeat {
                    break;
                }
            }
            while !is_repeat && holder(last + 1, run).is_some() {
                last += 1;
            }
            CutShort::spend(budget, last - first)?;
            if !is_repeat {
                let min = DVec2::new(slabs[first].0[0], run[0]);
                found(&sides_between(min, DVec2::new(slabs[last].0[1], run[1]), false))?;
            }
        }
    }
    Ok(())
}

/// An edge that crosses the sweep line, with its heights at the two ends of the slab.
#[derive(Clone, Copy)]
struct SlabEdge {
    edge: u32,
    heights: [f64; 2],
}

/// Cuts the plane at the x of every vertex and every crossing. `edges` are in the order of their left ends.
fn each_slab(
    edges: &[SweepEdge],
    [start, end]: [f64; 2],
    budget: &mut usize,
    visit: SlabVisitor<'_>,
) -> Budgeted<()> {
    let Some(first) = edges.first() else { return Ok(()) };
    let outlines = edges.iter().map(|edge| edge.outline + 1).max().unwrap_or(0);
    let mut is_inside = Vec::try_collect((0..outlines).map(|_| false))?;
    let (mut active, mut solids) = (Vec::<SlabEdge>::new(), Vec::<[u32; 2]>::new());
    let (mut x, mut next) = (first.left.x.max(start), 0);
    while x < end {
        active.retain(|it| edges[it.edge as usize].right.x > x);
        while let Some(edge) = edges.get(next).filter(|edge| edge.left.x <= x) {
            let key = (edge.height(x), edge.slope);
            let place =
                active.partition_point(|it| (it.heights[1], edges[it.edge as usize].slope) < key);
            active.try_reserve(1)?;
            active.insert(place, SlabEdge { edge: next as u32, heights: [key.0; 2] });
            CutShort::spend(budget, active.len() / 64)?;
            next += 1;
        }
        let ends = active.iter().map(|it| edges[it.edge as usize].right.x);
        let Some(stop) = ends.chain(edges.get(next).map(|edge| edge.left.x)).reduce(f64::min)
        else {
            break;
        };
        let (slab_start, stop) = (x, stop.min(end));
        for it in &mut active {
            it.heights = [it.heights[1], edges[it.edge as usize].height(stop)];
        }
        // Each swap puts two neighbours in the order that they have at the stop, so the loop ends.
        loop {
            CutShort::spend(budget, active.len() + 1)?;
            let crossings = active.windows(2).enumerate().filter_map(|(place, pair)| {
                let gap = |end: usize| pair[1].heights[end] - pair[0].heights[end];
                (gap(1) < 0.0).then(|| (gap(0).max(0.0) / (gap(0).max(0.0) - gap(1)), place))
            });
            let crossing = crossings.reduce(|best, next| if next.0 < best.0 { next } else { best });
            let until = crossing
                .map_or(stop, |(share, _)| (slab_start + share * (stop - slab_start)).min(stop));
            if until > x {
                solids.clear();
                let (mut depth, mut below) = (0u32, [f64::NAN; 2]);
                for it in &active {
                    let inside = &mut is_inside[edges[it.edge as usize].outline as usize];
                    // Solids that are flush along a whole slab are one.
                    if depth == 0 && it.heights != below {
                        solids.try_push([it.edge; 2])?;
                    }
                    *inside = !*inside;
                    (depth, below) = (if *inside { depth + 1 } else { depth - 1 }, it.heights);
                    solids.last_mut().into_iter().for_each(|solid| solid[1] = it.edge);
                }
                // Only forged bytes can hold an outline that does not close.
                if depth > 0 {
                    return Err(CutShort::OutOfWork);
                }
                visit([x, until], &solids)?;
                x = until;
            }
            let Some((_, place)) = crossing else { break };
            active.swap(place, place + 1);
        }
        x = stop;
    }
    Ok(())
}

/// A piece that reaches the sweep line: its lower and upper edge there, and the last link of each chain.
#[derive(Clone, Copy)]
struct OpenPiece {
    edges: [u32; 2],
    links: [u32; 2],
}

/// Where a chain turns onto an edge.
struct ChainLink {
    point: DVec2,
    edge: u32,
    previous: Option<u32>,
}

/// Joins the trapezoids of consecutive slabs into convex polygons.
struct Joiner<'j, 'f> {
    edges: &'j [SweepEdge],
    found: SweptPieces<'f>,
    /// The x that the open pieces have reached.
    end: f64,
    /// From the bottom up.
    open: Vec<OpenPiece>,
    links: Vec<ChainLink>,
    sides: Vec<CoverSide>,
}

impl Joiner<'_, '_> {
    /// Takes the trapezoids of the next slab, and reports the pieces that none of them continues.
    fn extend(
        &mut self,
        span: [f64; 2],
        solids: &[[u32; 2]],
        earlier: &mut Vec<OpenPiece>,
    ) -> Result<()> {
        std::mem::swap(earlier, &mut self.open);
        self.open.clear();
        let (edges, x, mut waiting) = (self.edges, span[0], earlier.iter().peekable());
        let heights = |[lower, upper]: [u32; 2]| {
            [edges[lower as usize].height(x), edges[upper as usize].height(x)]
        };
        let slope = |edge: u32| edges[edge as usize].slope;
        for &solid in solids {
            if let Some(&same) = waiting.next_if(|piece| piece.edges == solid) {
                self.open.try_push(same)?;
                continue;
            }
            let wall = heights(solid);
            while let Some(below) = waiting.next_if(|piece| heights(piece.edges) < wall) {
                self.close(below)?;
            }
            let continued = waiting.next_if(|piece| {
                piece.edges == solid
                    || (heights(piece.edges) == wall
                        && wall[0] < wall[1]
                        && slope(piece.edges[0]) <= slope(solid[0])
                        && slope(piece.edges[1]) >= slope(solid[1]))
            });
            let mut links = [0; 2];
            for side in 0..2 {
                let previous = continued.map(|piece| piece.links[side]);
                let runs_on =
                    continued.is_some_and(|piece| slope(piece.edges[side]) == slope(solid[side]));
                links[side] = previous.filter(|_| runs_on).unwrap_or(self.links.len() as u32);
                if !runs_on {
                    let point = DVec2::new(x, wall[side]);
                    self.links.try_push(ChainLink { point, edge: solid[side], previous })?;
                }
            }
            self.open.try_push(OpenPiece { edges: solid, links })?;
        }
        waiting.try_for_each(|piece| self.close(piece))?;
        self.end = span[1];
        Ok(())
    }

    fn close(&mut self, piece: &OpenPiece) -> Result<()> {
        let (edges, links) = (self.edges, &self.links);
        let chain = |side: usize| {
            let last = &links[piece.links[side] as usize];
            std::iter::successors(Some(last), |link| Some(&links[link.previous? as usize]))
        };
        let corner =
            |side: usize| DVec2::new(self.end, edges[piece.edges[side] as usize].height(self.end));
        let (sides, mut start) = (&mut self.sides, corner(1));
        sides.clear();
        for link in chain(0) {
            sides.try_push(CoverSide {
                start: link.point,
                normal: -edges[link.edge as usize].normal_up(),
            })?;
        }
        sides.reverse();
        sides.try_push(CoverSide { start: corner(0), normal: DVec2::X })?;
        for link in chain(1) {
            sides.try_push(CoverSide { start, normal: edges[link.edge as usize].normal_up() })?;
            start = link.point;
        }
        sides.try_push(CoverSide { start, normal: DVec2::NEG_X })?;
        (self.found)(sides)
    }
}
