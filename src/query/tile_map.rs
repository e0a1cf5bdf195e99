//! The constructor of tile maps. It is in this layer because a tile that is round, is made of several
//! shapes or sticks out of its cell needs a Boolean operation. The rest is in `shape/tiles/`.

use glam::Vec2;

use super::combine::{Combine, combine};
use crate::error::Result;
use crate::shape::{Geometry, IntersectAreas, Tile};

impl Geometry {
    /// A grid of `tiles`, row after row of `columns`, each an index into `palette`. An empty palette
    /// means that 0 is an empty cell and 1 a full one.
    ///
    /// The map is the union of its tiles, so only its outer edges are surfaces. The cell at (column,
    /// row) starts at that multiple of `tile_size`, and results name it as row × columns + column.
    ///
    /// ```
    /// use graze2d::{Geometry, Shape, cast_ray};
    ///
    /// let map = Geometry::tile_map(&[0, 0, 0, 1, 1, 1], 3, [16.0, 16.0], &[])?;
    /// let hit = cast_ray([20.0, 0.0], [0.0, 32.0], &Shape::geometry(&map))?.unwrap();
    /// assert_eq!((hit.fraction, hit.part), (0.5, 4));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn tile_map(
        tiles: &[u16],
        columns: u32,
        tile_size: impl Into<Vec2>,
        palette: &[Tile<'_>],
    ) -> Result<Self> {
        Self::tile_map_from(|index| tiles[index], tiles.len(), columns, tile_size.into(), palette)
    }

    /// [`Geometry::tile_map`] of `count` cells, each of which `tile` gives.
    pub(crate) fn tile_map_from(
        tile: impl Fn(usize) -> u16,
        count: usize,
        columns: u32,
        tile_size: Vec2,
        palette: &[Tile<'_>],
    ) -> Result<Self> {
        let intersect: IntersectAreas = |a, b| combine(a, b, Combine::Intersect, 0.0);
        Self::build_tile_map(tile, count, columns, tile_size, palette, intersect)
    }
}
