//! Making and editing tile maps.

use glam::Vec2;
use triomphe::Arc;

use super::fit::IntersectAreas;
use super::grid::{Cells, Grid};
use super::layers::classify;
use super::palette::{PreparedTile, SIDES};
use super::tile::Tile;
use super::{MAX_PALETTE, Palette, TileMap, TileSubset, neighbour};
use crate::error::{Result, TryGrow, check_count, error};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::input::check_point;
use crate::shape::geometry::{Content, Geometry, MAX_POINTS};
use crate::shape::shape::Shape;
use crate::shape::transform::check_edge_count;

/// The most columns or rows. The proof of `error_bounds::GRID_LINE` depends on it.
const MAX_SIDE: u32 = 1 << 16;
/// The most cells in one map.
const MAX_CELLS: u64 = 1 << 28;

/// A new tile for one cell of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileEdit {
    /// The cell's place along x.
    pub column: u32,
    /// The cell's place along y.
    pub row: u32,
    /// An index into the map's palette.
    pub tile: u16,
}

impl Palette {
    fn new(tiles: &[Tile<'_>], tile_size: Vec2, intersect: IntersectAreas) -> Result<Self> {
        check_count("palette", tiles.len(), MAX_PALETTE)?;
        check_edge_count("palette", tiles.iter().filter_map(|tile| Some(tile.shape?.core)))?;
        let (mut prepared, mut edges) = (Vec::new(), 0);
        for (index, tile) in tiles.iter().enumerate() {
            let tile = PreparedTile::new(tile, tile_size, intersect)
                .map_err(|error| error.within(format_args!("palette[{index}]")))?;
            // Arcs and crossings add to the edges that were given.
            edges += tile.edges.len();
            check_count("the palette's edges", edges, MAX_POINTS)?;
            prepared.try_push(tile)?;
        }
        Self::of_prepared(prepared, &mut tiles.iter().map(|tile| tile.layers), tile_size)
    }

    /// `layers` has those of each entry.
    pub(super) fn of_prepared(
        mut prepared: Vec<PreparedTile>,
        layers: &mut dyn Iterator<Item = u64>,
        tile_size: Vec2,
    ) -> Result<Self> {
        // A cell has its own edges, and each edge of its four neighbours can split one of them.
        let most_edges = prepared.iter().map(|tile| tile.edges.len() as u32).max().unwrap_or(0);
        Ok(Self {
            untangled: prepared.iter().all(|tile| tile.untangled),
            has_thin_edges: prepared.iter().flat_map(|tile| &tile.edges).any(|edge| edge.thin),
            edges_per_cell: 5 * most_edges + 1,
            classes: classify(layers, &mut prepared)?,
            prepared,
            tile_size,
        })
    }

    #[inline]
    pub fn prepared(&self, tile: u16) -> &PreparedTile {
        self.prepared.get(usize::from(tile)).unwrap_or(PreparedTile::EMPTY)
    }

    /// Counts one cell more or less with this tile, for [`TileMap::filled`].
    #[inline]
    fn tally(&self, filled: &mut [u32; 2], tile: u16, change: i32) {
        let prepared = self.prepared(tile);
        let count = &mut filled[usize::from(prepared.one_way)];
        *count = count.wrapping_add_signed(change * i32::from(prepared.has_area));
    }

    fn check(&self, name: impl std::fmt::Display, tile: u16) -> Result<u16> {
        match self.prepared.len() {
            size if usize::from(tile) >= size => {
                Err(error!(Argument, "{name} is {tile}, but the palette has {size} entries"))
            }
            _ => Ok(tile),
        }
    }

    /// Whether a cell that holds `tile` may have an outer edge, with any of the one-way tiles or the
    /// classes hidden.
    #[inline]
    fn is_exposed(
        &self,
        cell: [u32; 2],
        tile: u16,
        tile_at: &dyn Fn([u32; 2]) -> Option<u16>,
    ) -> bool {
        let is_rock = |other| {
            let other = self.prepared(other);
            other.full && !other.one_way && other.class == self.prepared(tile).class
        };
        let buried = || {
            is_rock(tile)
                && SIDES.iter().all(|&side| tile_at(neighbour(cell, side)).is_some_and(is_rock))
        };
        !self.prepared(tile).edges.is_empty() && !buried()
    }
}

impl Geometry {
    /// [`Geometry::tile_map`], given the query that its tiles may need.
    pub(crate) fn build_tile_map(
        tile: impl Fn(usize) -> u16,
        count: usize,
        columns: u32,
        tile_size: Vec2,
        palette: &[Tile<'_>],
        intersect: IntersectAreas,
    ) -> Result<Self> {
        let size = grid_size(count, columns)?;
        check_tile_size(tile_size, size)?;
        let empty_and_full =
            [Tile::default(), Tile::solid(Shape::rectangle(Vec2::ZERO, tile_size))];
        let palette = Palette::new(
            if palette.is_empty() { &empty_and_full } else { palette },
            tile_size,
            intersect,
        )?;
        Self::of_cells(tile, size, palette)
    }

    /// The map of this size whose cells `tile` gives, row by row.
    pub(super) fn of_cells(
        tile: impl Fn(usize) -> u16,
        size: [u32; 2],
        palette: Palette,
    ) -> Result<Self> {
        let index = |[column, row]: [u32; 2]| (row * size[0] + column) as usize;
        let tile_at =
            |cell: [u32; 2]| (cell[0] < size[0] && cell[1] < size[1]).then(|| tile(index(cell)));
        let mut filled = [0; 2];
        let grid = Grid::new(size, |cell| {
            let checked =
                palette.check(format_args!("tiles[{}]", index(cell)), tile(index(cell)))?;
            palette.tally(&mut filled, checked, 1);
            Ok((checked, palette.is_exposed(cell, checked, &tile_at)))
        })?;
        Self::of_tiles(grid, Arc::try_new(palette)?, filled)
    }

    /// A copy of this tile map with some cells changed, in order. It shares all but a few kilobytes
    /// around each edit.
    pub fn with_tiles(&self, edits: impl IntoIterator<Item = TileEdit>) -> Result<Self> {
        let map @ TileMap { grid, palette, filled, .. } = self.tiles()?;
        let (mut grid, mut filled, mut changed) = (grid.try_clone()?, *filled, Aabb::EMPTY);
        for (index, TileEdit { column, row, tile }) in edits.into_iter().enumerate() {
            let cell = [column, row];
            let old = check_cell(&grid, cell)
                .and_then(|old| palette.check("tile", tile).and(Ok(old)))
                .map_err(|error| error.within(format_args!("edits[{index}]")))?;
            palette.tally(&mut filled, old, -1);
            palette.tally(&mut filled, tile, 1);
            grid.set(cell, tile, true)?;
            changed = changed.union(map.bounds(Cells::single(cell)));
            for cell in SIDES.mapped(|side| neighbour(cell, side)).into_iter().chain([cell]) {
                if let Some(tile) = grid.tile(cell) {
                    grid.set(cell, tile, palette.is_exposed(cell, tile, &|cell| grid.tile(cell)))?;
                }
            }
        }
        Self::of_tiles(grid, palette.clone(), filled)?.edited_from(self, changed)
    }

    /// The palette index in one cell of this tile map.
    pub fn tile(&self, column: u32, row: u32) -> Result<u16> {
        check_cell(&self.tiles()?.grid, [column, row])
    }

    fn tiles(&self) -> Result<&TileMap> {
        match self.content() {
            Content::Tiles(map) => Ok(map),
            Content::Outline(_) => Err(error!(Argument, "map is a geometry, but not a tile map")),
        }
    }

    fn of_tiles(grid: Grid, palette: Arc<Palette>, filled: [u32; 2]) -> Result<Self> {
        let (shown, window) = (TileSubset::All, Cells { low: [0; 2], high: grid.size });
        let map = TileMap { grid: Arc::try_new(grid)?, palette, filled, shown, window };
        let (tiles, mut split) = (&map.palette.prepared, Vec::new());
        let mut add = |shown| {
            split.try_push(Self::of(Content::Tiles(TileMap { shown, ..map.clone() }), Vec::new())?)
        };
        if tiles.iter().any(|tile| tile.one_way) {
            [TileSubset::Solid, TileSubset::OneWay].into_iter().try_for_each(&mut add)?;
        }
        if tiles.iter().any(|tile| tile.stacked) {
            (0..2).try_for_each(|colour| add(TileSubset::Stacked { colour }))?;
        }
        Self::of(Content::Tiles(map), split)
    }
}

pub(super) fn check_tile_size(tile_size: Vec2, size: [u32; 2]) -> Result<()> {
    check_point("tile_size", tile_size)?;
    if tile_size.min_element() <= 0.0 {
        return Err(error!(Argument, "tile_size is {tile_size}, but both parts must be positive"));
    }
    check_point("the map's far corner", tile_size * Vec2::new(size[0] as f32, size[1] as f32))
}

/// The columns and rows of a map of `count` cells.
pub(super) fn grid_size(count: usize, columns: u32) -> Result<[u32; 2]> {
    if count == 0 || !count.is_multiple_of(columns as usize) {
        return Err(error!(
            Argument,
            "tiles has {count} entries, which do not fill rows of {columns} columns"
        ));
    }
    let rows = count / columns as usize;
    if count as u64 > MAX_CELLS || rows.max(columns as usize) > MAX_SIDE as usize {
        return Err(error!(
            Limit,
            "tiles is {columns} by {rows}, beyond the limit of {MAX_SIDE} a side or {MAX_CELLS} in all"
        ));
    }
    Ok([columns, rows as u32])
}

/// The tile in a cell, or an error if the cell is outside the map.
fn check_cell(grid: &Grid, cell: [u32; 2]) -> Result<u16> {
    grid.tile(cell).ok_or_else(|| {
        let axis = usize::from(cell[0] < grid.size[0]);
        let name = ["column", "row"][axis];
        error!(Argument, "{name} is {}, but the map has {} {name}s", cell[axis], grid.size[axis])
    })
}
