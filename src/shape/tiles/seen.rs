//! The outer edges and the inside of the tiles that a query sees. They follow from each cell's tile and its
//! four neighbours, so the side between a seen tile and a hidden one is a surface.

use std::ops::ControlFlow;

use glam::Vec2;

use super::grid::Cells;
use super::layers::HiddenTiles;
use super::palette::{PreparedTile, SIDES, uncovered};
use super::{TileMap, TileSubset, neighbour};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::shape::edge_tree::outline::LocalEdge;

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
        let Aabb { min, max } =
            self.map.bounds(Cells { low: cell, high: cell.mapped(|at| at + 1) });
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
        let mut parts = cells.quarters().filter(|&part| self.map.may_have_edges(part));
        parts.try_for_each(|part| self.each_edge_of(part, visit))
    }

    /// The outer edges of some cells, each with a number that no edge near it has.
    #[inline]
    pub fn edges(&self, cells: Cells) -> impl Iterator<Item = (u32, LocalEdge)> + Clone {
        let is_exposed =
            |&cell: &_| self.map.grid.is_exposed(cell) || self.map.shown == TileSubset::Cell;
        cells.iter().filter(is_exposed).flat_map(|cell| self.edges_of(cell))
    }

    /// The edges within a cell, and then the stretches of its sides that no neighbour covers.
    #[inline]
    fn edges_of(&self, cell: [u32; 2]) -> impl Iterator<Item = (u32, LocalEdge)> + Clone {
        let (prepared, part) = (self.prepared(cell), self.map.number_of(cell));
        let inner = prepared.edges[..prepared.inner_count]
            .iter()
            .map(|edge| (edge.from, edge.to, edge.thin));
        let outer = SIDES.into_iter().enumerate().flat_map(move |(side, (axis, far))| {
            let line = if far { self.map.palette.tile_size[axis] } else { 0.0 };
            let point = move |along| {
                if axis == 0 { Vec2::new(line, along) } else { Vec2::new(along, line) }
            };
            let covers = &self.prepared(neighbour(cell, (axis, far))).sides[side ^ 2];
            uncovered(&prepared.sides[side], covers)
                .map(move |[start, end]| (point(start), point(end), false))
        });
        inner.chain(outer).enumerate().filter_map(move |(slot, (from, to, thin))| {
            let edge = LocalEdge {
                from: self.map.point(cell, from),
                to: self.map.point(cell, to),
                part,
                thin,
            };
            let index =
                part.wrapping_mul(self.map.palette.edges_per_cell).wrapping_add(slot as u32);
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
