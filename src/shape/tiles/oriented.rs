//! The outer edges of a few cells, each with its solid on the left. It is what `seen.rs` lists, in plain loops over
//! one chunk, because the contacts of a pile on a map ask for little else.

use glam::Vec2;

use super::grid::{Cells, ChunkReader};
use super::palette::{PreparedTile, SIDES, uncovered};
use super::seen::SeenTiles;
use super::{TileSubset, neighbour};
use crate::math::array::Mapped;
use crate::math::simd::dispatch::set_lanes;
use crate::shape::edge_tree::outline::LocalEdge;

/// Beyond this many cells, a search that skips empty blocks is quicker.
const MOST_CELLS: usize = 64;

impl SeenTiles<'_> {
    /// Whether [`SeenTiles::each_oriented_edge`] takes these cells.
    #[inline(always)]
    pub fn can_orient(&self, cells: Cells) -> bool {
        cells.count() <= MOST_CELLS && self.map.shown == TileSubset::All && self.map.is_untangled()
    }

    /// None if `visit` gives that, or if the solid side of an edge is not known.
    #[inline(always)]
    pub fn each_oriented_edge(
        &self,
        Cells { low, high }: Cells,
        mut visit: impl FnMut(LocalEdge) -> Option<()>,
    ) -> Option<()> {
        let (map, Some(reader)) = (self.map, self.map.grid.reader(low)) else { return Some(()) };
        for row in low[1]..high[1] {
            for cell in reader.exposed(low[0]..high[0], row) {
                let (tile, part) = (self.read(&reader, cell), map.number_of(cell));
                for edge in &tile.edges[..tile.inner_count] {
                    let (from, to) = if tile.solid_is_left? {
                        (edge.from, edge.to)
                    } else {
                        (edge.to, edge.from)
                    };
                    self.visit_placed(
                        cell,
                        LocalEdge { from, to, part, thin: edge.thin },
                        &mut visit,
                    )?;
                }
                let mut open = 0;
                let beyond = [0, 1, 2, 3].mapped(
                    #[inline(always)]
                    |side| {
                        let beyond = self.read(&reader, neighbour(cell, SIDES[side]));
                        open |= u64::from(!tile.sides[side].is_empty() & !beyond.full) << side;
                        beyond
                    },
                );
                for side in set_lanes(open).map(|side| side % 4) {
                    let (axis, far) = SIDES[side];
                    let line = if far { map.palette.tile_size } else { Vec2::ZERO };
                    let point =
                        |along| if axis == 0 { line.with_y(along) } else { line.with_x(along) };
                    // Stretches run toward +x or +y, which is counterclockwise on the first two sides.
                    for stretch in uncovered(&tile.sides[side], &beyond[side].sides[side ^ 2]) {
                        let (from, to) = (point(stretch[side / 2]), point(stretch[1 - side / 2]));
                        self.visit_placed(
                            cell,
                            LocalEdge { from, to, part, thin: false },
                            &mut visit,
                        )?;
                    }
                }
            }
        }
        Some(())
    }

    /// `Some(true)` if a point is in a full cell, and `Some(false)` if it is in an empty one. Within rounding of a
    /// grid line, either cell may be taken.
    #[inline]
    pub fn fill_at(&self, point: Vec2) -> Option<bool> {
        let place = point.as_dvec2() / self.map.palette.tile_size.as_dvec2();
        if place.min_element() < 0.0 {
            Some(false)
        } else {
            self.fill([place.x as u32, place.y as u32])
        }
    }

    /// Rounding can leave an edge without length, and then it is none.
    #[inline(always)]
    fn visit_placed(
        &self,
        cell: [u32; 2],
        edge: LocalEdge,
        visit: &mut impl FnMut(LocalEdge) -> Option<()>,
    ) -> Option<()> {
        let (from, to) = (self.map.point(cell, edge.from), self.map.point(cell, edge.to));
        if edge.thin || from != to { visit(LocalEdge { from, to, ..edge }) } else { Some(()) }
    }

    #[inline(always)]
    fn read(&self, reader: &ChunkReader<'_>, cell: [u32; 2]) -> &PreparedTile {
        let prepared = reader.tile(cell).map(|tile| self.map.palette.prepared(tile));
        prepared.filter(|tile| !self.hidden.hides(tile)).unwrap_or(PreparedTile::EMPTY)
    }
}
