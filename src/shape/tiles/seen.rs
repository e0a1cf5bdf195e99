//! The outer edges and the inside of the tiles that a query sees. They follow from each cell's tile and its
//! four neighbours, so the side between a seen tile and a hidden one is a surface.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use glam::Vec2;

use super::grid::Cells;
use super::layers::HiddenTiles;
use super::palette::{PreparedTile, SIDES, Uncovered, uncovered};
use super::{TileMap, TileSubset, neighbour};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::shape::edge_tree::outline::LocalEdge;

/// Up to this many cells are read one by one, rather than searched.
pub(in crate::shape) const SCANNED_CELLS: usize = 64;
/// With more runs of full cells than this, a search of the edges is quicker than a test of each run.
const MOST_RUNS: usize = 16;

/// A map in which the hidden tiles count as empty.
pub(crate) struct SeenTiles<'g> {
    pub map: &'g TileMap,
    pub hidden: HiddenTiles,
}

impl SeenTiles<'_> {
    /// The tile in a cell; empty if it is hidden or beyond the map.
    #[inline]
    fn prepared(&self, cell: [u32; 2]) -> &PreparedTile {
        let prepared = self.map.prepared(cell);
        if self.hidden.hides(prepared) { PreparedTile::EMPTY } else { prepared }
    }

    /// `Some(true)` if a cell is full, and `Some(false)` if it is empty.
    #[inline]
    pub fn fill(&self, cell: [u32; 2]) -> Option<bool> {
        let prepared = self.prepared(cell);
        (prepared.full || prepared.edges.is_empty()).then_some(prepared.full)
    }

    /// The boxes of the runs of full cells in each row near a local box. None if there are many cells, or if
    /// any of them is neither full nor empty.
    pub fn full_runs(&self, near: Aabb) -> Option<ArrayVec<Aabb, MOST_RUNS>> {
        let (cells @ Cells { low, high }, mut runs) = (self.map.cells_near(near), ArrayVec::new());
        if cells.count() > 4 * MOST_RUNS {
            return None;
        }
        for row in low[1]..high[1] {
            let mut start = low[0];
            for column in low[0]..=high[0] {
                if column < high[0] && self.fill([column, row])? {
                    continue;
                }
                if start < column {
                    let run = self.map.bounds(Cells { low: [start, row], high: [column, row + 1] });
                    // A tile can be so small that rounding flattens it.
                    runs.try_push(Some(run).filter(|run| run.min.cmplt(run.max).all())?).ok()?;
                }
                start = column + 1;
            }
        }
        Some(runs)
    }

    /// All edges of a cell's tile, seams included, where they stand in the map.
    pub fn whole_tile(&self, cell: [u32; 2]) -> impl Iterator<Item = LocalEdge> {
        self.prepared(cell).edges.iter().map(move |edge| LocalEdge {
            from: self.map.point(cell, edge.from),
            to: self.map.point(cell, edge.to),
            ..*edge
        })
    }

    /// Whether the solid is to the left of one of the [`SeenTiles::edges`], if that is known.
    #[inline]
    pub fn solid_is_left(&self, index: u32, edge: &LocalEdge) -> Option<bool> {
        let cell = [edge.part % self.map.grid.size[0], edge.part / self.map.grid.size[0]];
        let slot = index.wrapping_sub(edge.part.wrapping_mul(self.map.palette.edges_per_cell));
        let prepared = self.prepared(cell);
        if (slot as usize) < prepared.inner_count {
            return prepared.solid_is_left;
        }
        // Along a side of the cell, the solid is toward the cell's middle.
        let Aabb { min, max } = self.map.bounds(Cells::single(cell));
        let [from, to] = [edge.from, edge.to].mapped(|end| end.as_dvec2());
        Some((to - from).perp_dot(min.as_dvec2().midpoint(max.as_dvec2()) - from) > 0.0)
    }

    /// Visits the outer edges of some cells, and skips the blocks that have none.
    pub fn each_edge_of(
        &self,
        cells: Cells,
        visit: &mut dyn FnMut(u32, &LocalEdge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if cells.count() <= SCANNED_CELLS {
            return self.edges(cells).try_for_each(|(index, edge)| visit(index, &edge));
        }
        let mut parts = cells.quarters().filter(|&part| self.map.may_have_edges(part));
        parts.try_for_each(|part| self.each_edge_of(part, visit))
    }

    /// The outer edges of some cells, each with a number that no edge near it has.
    #[inline]
    pub fn edges(&self, cells: Cells) -> OuterEdges<'_> {
        OuterEdges {
            seen: self,
            cells,
            next_cell: cells.low,
            cell: cells.low,
            tile: PreparedTile::EMPTY,
            slot: 0,
            sides_begun: SIDES.len(),
            stretches: uncovered(&[], &[]),
        }
    }

    /// Sums `crossings` over the boundary of each whole tile near `start`, seams included. If `start`
    /// is surely within full tiles, it gives `solid` instead.
    #[inline]
    pub fn parity(
        &self,
        start: Aabb,
        solid: u8,
        mut crossings: impl FnMut(Vec2, Vec2) -> u8,
    ) -> u8 {
        let cells = self.map.cells_near(start);
        let Aabb { min, max } = self.map.bounds(cells);
        if (min.cmplt(start.min) & start.max.cmplt(max)).all()
            && cells.iter().all(|cell| self.prepared(cell).full)
        {
            return solid;
        }
        let mut parity = 0;
        for cell in cells.iter() {
            for edge in self.prepared(cell).edges.iter().filter(|edge| !edge.thin) {
                parity ^= crossings(self.map.point(cell, edge.from), self.map.point(cell, edge.to));
            }
        }
        parity
    }
}

/// For each exposed cell, row by row: the edges within it, and then the stretches of its sides that no
/// neighbour covers.
#[derive(Clone)]
pub(crate) struct OuterEdges<'s> {
    seen: &'s SeenTiles<'s>,
    cells: Cells,
    next_cell: [u32; 2],
    cell: [u32; 2],
    tile: &'s PreparedTile,
    /// How many of the cell's edges have come.
    slot: usize,
    sides_begun: usize,
    /// What is left of the last side that was begun.
    stretches: Uncovered<'s>,
}

impl OuterEdges<'_> {
    /// The ends of the cell's next edge in its own coordinates, and whether it is thin.
    #[inline(always)]
    fn next_in_cell(&mut self) -> Option<([Vec2; 2], bool)> {
        if self.slot < self.tile.inner_count {
            let edge = &self.tile.edges[self.slot];
            return Some(([edge.from, edge.to], edge.thin));
        }
        loop {
            if let Some(stretch) = self.stretches.next() {
                let (axis, far) = SIDES[(self.sides_begun - 1) % SIDES.len()];
                let line = if far { self.seen.map.palette.tile_size } else { Vec2::ZERO };
                let point = |along| if axis == 0 { line.with_y(along) } else { line.with_x(along) };
                return Some((stretch.mapped(point), false));
            }
            let (side, own) = (self.sides_begun, self.tile.sides.get(self.sides_begun)?);
            self.sides_begun += 1;
            if !own.is_empty() {
                let beyond = self.seen.prepared(neighbour(self.cell, SIDES[side]));
                if !beyond.full {
                    self.stretches = uncovered(own, &beyond.sides[side ^ 2]);
                }
            }
        }
    }

    #[inline(always)]
    fn enter_next_cell(&mut self) -> Option<()> {
        let (map, Cells { low, high }) = (self.seen.map, self.cells);
        let [mut first, row] = self.next_cell;
        for row in row..high[1] {
            let column = match map.shown {
                TileSubset::Cell => (first < high[0]).then_some(first),
                _ => map.grid.first_exposed(first..high[0], row),
            };
            if let Some(column) = column {
                (self.cell, self.next_cell) = ([column, row], [column + 1, row]);
                (self.tile, self.slot, self.sides_begun) =
                    (self.seen.prepared([column, row]), 0, 0);
                return Some(());
            }
            first = low[0];
        }
        self.next_cell = high;
        None
    }
}

impl Iterator for OuterEdges<'_> {
    type Item = (u32, LocalEdge);

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        let map = self.seen.map;
        loop {
            let Some((ends, thin)) = self.next_in_cell() else {
                self.enter_next_cell()?;
                continue;
            };
            let (part, slot) = (map.number_of(self.cell), self.slot as u32);
            let [from, to] = ends.mapped(|end| map.point(self.cell, end));
            self.slot += 1;
            if thin || from != to {
                let index = part.wrapping_mul(map.palette.edges_per_cell).wrapping_add(slot);
                return Some((index, LocalEdge { from, to, part, thin }));
            }
        }
    }
}
