//! Tile maps. No edges are stored: a cell's outer edges follow from its tile and its four neighbours.

pub(super) mod create;
pub(super) mod fit;
pub(super) mod grid;
mod palette;
pub(super) mod tile;

use std::ops::ControlFlow;

use glam::{DVec2, Vec2};
use triomphe::Arc;

use self::grid::{Cells, Grid};
use self::palette::{PreparedTile, SIDES, uncovered};
use super::edge_tree::outline::LocalEdge;
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::GRID_LINE;

/// As many as 16-bit tiles can name.
pub(crate) const MAX_PALETTE: usize = 1 << 16;

/// The prepared tiles that a map's cells name by index.
struct Palette {
    prepared: Vec<PreparedTile>,
    tile_size: Vec2,
    /// More than the outer edges of any one cell.
    edges_per_cell: u32,
    has_thin_edges: bool,
    /// Whether every tile, taken alone, is untangled.
    untangled: bool,
}

/// A grid of tiles. Cloning shares the grid and the palette.
#[derive(Clone)]
pub(crate) struct TileMap {
    grid: Arc<Grid>,
    palette: Arc<Palette>,
    /// How many cells have area: those that are solid, and those that are one-way.
    filled: [u32; 2],
    /// The other tiles count as empty.
    shown: TileSubset,
    /// Holds every cell that is shown.
    window: Cells,
}

/// Which of a map's tiles to show.
#[derive(Clone, Copy, PartialEq)]
enum TileSubset {
    All,
    Solid,
    OneWay,
    /// The stacked tiles on one colour of a chessboard. No two share a side, so each keeps its top.
    Stacked {
        colour: u32,
    },
    /// The one cell of the window, with all its sides.
    Cell,
}

/// The cell across one side. Before column or row 0 the number wraps round, to a cell beyond the map.
#[inline]
fn neighbour(mut cell: [u32; 2], (axis, far): (usize, bool)) -> [u32; 2] {
    cell[axis] = cell[axis].wrapping_add_signed(if far { 1 } else { -1 });
    cell
}

impl TileMap {
    pub fn has_thin_edges(&self) -> bool {
        self.palette.has_thin_edges
    }

    /// Whether the solid is to the left of one of the [`TileMap::edges`], if that is known.
    #[inline]
    pub fn solid_is_left(&self, index: u32, edge: &LocalEdge) -> Option<bool> {
        let cell = [edge.part % self.grid.size[0], edge.part / self.grid.size[0]];
        let slot = index.wrapping_sub(edge.part.wrapping_mul(self.palette.edges_per_cell));
        let prepared = self.prepared(cell);
        if (slot as usize) < prepared.inner_count {
            return prepared.solid_is_left;
        }
        // Along a side of the cell, the solid is toward the cell's middle.
        let Aabb { min, max } = self.bounds(Cells { low: cell, high: cell.mapped(|at| at + 1) });
        let [from, to] = [edge.from, edge.to].mapped(|end| end.as_dvec2());
        Some((to - from).perp_dot(min.as_dvec2().midpoint(max.as_dvec2()) - from) > 0.0)
    }

    /// Visits the outer edges of some cells, and skips the blocks that have none.
    pub fn each_edge_of(
        &self,
        cells: Cells,
        visit: &mut dyn FnMut(u32, &LocalEdge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        const SCANNED: usize = 64;
        if cells.count() <= SCANNED {
            return self.edges(cells).try_for_each(|(index, edge)| visit(index, &edge));
        }
        let mut parts = cells.quarters().filter(|&part| self.may_have_edges(part));
        parts.try_for_each(|part| self.each_edge_of(part, visit))
    }

    pub fn has_area(&self) -> bool {
        match self.shown {
            TileSubset::All => self.filled != [0; 2],
            TileSubset::Solid => self.filled[0] > 0,
            TileSubset::Cell => self.prepared(self.window.low).has_area,
            TileSubset::OneWay | TileSubset::Stacked { .. } => self.filled[1] > 0,
        }
    }

    pub fn is_untangled(&self) -> bool {
        self.palette.untangled
    }

    #[inline]
    pub fn all_cells(&self) -> Cells {
        self.window
    }

    /// Hides all cells but one.
    pub fn show_only(&mut self, cell: [u32; 2]) {
        self.shown = TileSubset::Cell;
        self.window = Cells { low: cell, high: cell.mapped(|at| at + 1) };
    }

    /// The caller's number for a cell.
    #[inline]
    pub fn number_of(&self, [column, row]: [u32; 2]) -> u32 {
        row * self.grid.size[0] + column
    }

    #[inline]
    pub fn is_empty(&self, cell: [u32; 2]) -> bool {
        self.prepared(cell).edges.is_empty()
    }

    /// Cells without outer edges are all sky or all rock, so the first speaks for the rest.
    pub fn is_surely_empty(&self, cells: Cells) -> bool {
        self.is_empty(cells.low) && !self.may_have_edges(cells)
    }

    /// The tile in a cell; empty if it is hidden or beyond the map.
    #[inline]
    fn prepared(&self, cell: [u32; 2]) -> &PreparedTile {
        let prepared = self.grid.tile(cell).map(|tile| self.palette.prepared(tile));
        let is_shown = |tile: &&PreparedTile| match self.shown {
            TileSubset::All => true,
            TileSubset::Solid => !tile.one_way,
            TileSubset::OneWay => tile.one_way,
            TileSubset::Cell => cell == self.window.low,
            TileSubset::Stacked { colour } => tile.stacked && (cell[0] ^ cell[1]) & 1 == colour,
        };
        prepared.filter(is_shown).unwrap_or(PreparedTile::EMPTY)
    }

    /// Where a point of a cell stands in the map. Neighbours round a shared point alike, because the
    /// product is exact.
    #[inline]
    fn point(&self, [column, row]: [u32; 2], within: Vec2) -> Vec2 {
        (DVec2::new(column.into(), row.into()) * self.palette.tile_size.as_dvec2()
            + within.as_dvec2())
        .as_vec2()
    }

    #[inline]
    pub fn bounds(&self, cells: Cells) -> Aabb {
        Aabb { min: self.point(cells.low, Vec2::ZERO), max: self.point(cells.high, Vec2::ZERO) }
    }

    /// The cells that may meet a local box.
    #[inline]
    pub fn cells_near(&self, bounds: Aabb) -> Cells {
        let size = self.palette.tile_size.as_dvec2();
        let Cells { low, high } = self.window;
        let clamped =
            |at: DVec2| [0, 1].mapped(|axis| (at[axis] as u32).max(low[axis]).min(high[axis]));
        Cells {
            low: clamped(bounds.min.as_dvec2() / size - GRID_LINE),
            high: clamped(bounds.max.as_dvec2() / size + (1.0 + GRID_LINE)),
        }
    }

    #[inline]
    pub fn may_have_edges(&self, cells: Cells) -> bool {
        cells.count() > 0 && (self.grid.may_be_exposed(cells) || self.shown == TileSubset::Cell)
    }

    /// The outer edges of some cells, each with a number that no edge near it has.
    #[inline]
    pub fn edges(&self, cells: Cells) -> impl Iterator<Item = (u32, LocalEdge)> + Clone {
        let is_exposed = |&cell: &_| self.grid.is_exposed(cell) || self.shown == TileSubset::Cell;
        cells.iter().filter(is_exposed).flat_map(|cell| self.edges_of(cell))
    }

    /// The edges within a cell, and then the stretches of its sides that no neighbour covers.
    #[inline]
    fn edges_of(&self, cell: [u32; 2]) -> impl Iterator<Item = (u32, LocalEdge)> + Clone {
        let (prepared, part) = (self.prepared(cell), self.number_of(cell));
        let inner = prepared.edges[..prepared.inner_count]
            .iter()
            .map(|edge| (edge.from, edge.to, edge.thin));
        let outer = SIDES.into_iter().enumerate().flat_map(move |(side, (axis, far))| {
            let line = if far { self.palette.tile_size[axis] } else { 0.0 };
            let point = move |along| {
                if axis == 0 { Vec2::new(line, along) } else { Vec2::new(along, line) }
            };
            let covers = &self.prepared(neighbour(cell, (axis, far))).sides[side ^ 2];
            uncovered(&prepared.sides[side], covers)
                .map(move |[start, end]| (point(start), point(end), false))
        });
        inner.chain(outer).enumerate().filter_map(move |(slot, (from, to, thin))| {
            let edge =
                LocalEdge { from: self.point(cell, from), to: self.point(cell, to), part, thin };
            let index = part.wrapping_mul(self.palette.edges_per_cell).wrapping_add(slot as u32);
            (thin || edge.from != edge.to).then_some((index, edge))
        })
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
        let cells = self.cells_near(start);
        let Aabb { min, max } = self.bounds(cells);
        if (min.cmplt(start.min) & start.max.cmplt(max)).all()
            && cells.iter().all(|cell| self.prepared(cell).full)
        {
            return solid;
        }
        let mut parity = 0;
        for cell in cells.iter() {
            for edge in self.prepared(cell).edges.iter().filter(|edge| !edge.thin) {
                parity ^= crossings(self.point(cell, edge.from), self.point(cell, edge.to));
            }
        }
        parity
    }
}
