//! Tile maps. No edges are stored: a cell's outer edges follow from its tile and its four neighbours.

pub(super) mod create;
pub(super) mod fit;
pub(super) mod grid;
pub(super) mod layers;
mod oriented;
mod palette;
pub(super) mod seen;
mod stored;
pub(super) mod tile;

use glam::{DVec2, Vec2};
use triomphe::Arc;

use self::grid::{Cells, Grid};
use self::palette::PreparedTile;
use crate::error::{HeapBytes, nested_bytes};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::GRID_LINE;
use crate::math::exact::number::rarely;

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
    /// The layers of each class of entries, where 0 stands for the body's. Empty if no entry has layers.
    classes: Vec<u64>,
}

impl HeapBytes for Palette {
    fn heap_bytes(&self) -> usize {
        nested_bytes(&self.prepared) + self.classes.heap_bytes()
    }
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

impl HeapBytes for TileMap {
    fn heap_bytes(&self) -> usize {
        // A subset shares its grid and its palette with the whole map, which counts them.
        if self.shown == TileSubset::All {
            self.grid.heap_bytes() + self.palette.heap_bytes()
        } else {
            0
        }
    }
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
fn neighbour([column, row]: [u32; 2], (axis, far): (usize, bool)) -> [u32; 2] {
    let step = |along| i32::from(axis == along) * if far { 1 } else { -1 };
    [column.wrapping_add_signed(step(0)), row.wrapping_add_signed(step(1))]
}

impl TileMap {
    pub fn has_thin_edges(&self) -> bool {
        self.palette.has_thin_edges
    }

    #[inline]
    pub fn classes(&self) -> &[u64] {
        &self.palette.classes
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
        self.window = Cells::single(cell);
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

    /// Cells without outer edges are all sky or all rock, so only the first need be read.
    #[inline]
    pub fn is_surely_empty(&self, cells: Cells) -> bool {
        match (!cells.is_empty()).then(|| self.grid.survey_chunk(cells)).flatten() {
            Some((tile, is_exposed)) => !is_exposed & self.palette.prepared(tile).edges.is_empty(),
            None => rarely(|| !self.may_have_edges(cells) && self.is_empty(cells.low)),
        }
    }

    /// The largest aligned square of buried cells that holds the full `cells`, or else `cells` themselves.
    pub fn buried_block_round(&self, mut cells: Cells) -> Cells {
        let first = cells.low;
        for size in (1..16).map(|bit| 1 << bit) {
            let low = first.mapped(|at| at / size * size);
            let high = [0, 1].mapped(|axis| (low[axis] + size).min(self.grid.size[axis]));
            if self.may_have_edges(Cells { low, high }) {
                break;
            }
            if cells.high[0] <= high[0] && cells.high[1] <= high[1] {
                cells = Cells { low, high };
            }
        }
        cells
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
        let [low, high] =
            [self.window.low, self.window.high].mapped(|cell| DVec2::from(cell.mapped(f64::from)));
        // Adding 2^52 rounds to a whole number, which is then in the low bits. A cast would test each bound again.
        let clamped = |at: DVec2| {
            let whole = (at - 0.5).max(low).min(high) + (1u64 << 52) as f64;
            whole.to_array().mapped(|at| at.to_bits() as u32)
        };
        Cells {
            low: clamped(bounds.min.as_dvec2() / size - GRID_LINE),
            high: clamped(bounds.max.as_dvec2() / size + (1.0 + GRID_LINE)),
        }
    }

    #[inline]
    pub fn may_have_edges(&self, cells: Cells) -> bool {
        !cells.is_empty() && (self.grid.may_be_exposed(cells) || self.shown == TileSubset::Cell)
    }
}
