//! A palette entry as the caller describes it, and how it is checked and prepared.

use glam::{BVec2, DVec2, Vec2, Vec2Swizzles};

use super::fit::{IntersectAreas, fit_to_cell};
use super::palette::{PreparedTile, SIDES};
use crate::error::{Result, TryGrow, error};
use crate::math::sort::Introsort;
use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::geometry::{Content, Geometry};
use crate::shape::shape::Shape;
use crate::shape::transform::TransformedOutline;

/// An entry of a tile map's palette. The default is an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile<'g> {
    /// What the cell holds: any shape within the box from (0, 0) to the tile size. A compound holds several
    /// shapes. Arcs become polygons, with 32 edges to a circle.
    pub shape: Option<Shape<'g>>,
    /// Whether a mover passes it from below. Every other query treats it as solid.
    pub one_way: bool,
    /// With `one_way`: whether its top is a floor for movers also under another one-way tile.
    pub stacked: bool,
    /// Whether x and y are swapped within the cell, before the other two flips, as Tiled does. In a cell
    /// that is not square, the turned tile keeps its size and the corner (0, height), so it may need `clip`.
    pub flip_diagonal: bool,
    /// Whether the shape is mirrored along y, about the middle of the cell.
    pub flip_y: bool,
    /// Whether the shape is mirrored along x, about the middle of the cell.
    pub flip_x: bool,
    /// Whether a shape that sticks out of the cell is cut off there, rather than refused.
    pub clip: bool,
    /// In a world, a bit for each layer that the tile is on. None at all means the layers of its body. A
    /// palette can have 32 different values.
    pub layers: u64,
}

impl<'g> Tile<'g> {
    /// A cell that holds `shape`.
    pub fn solid(shape: Shape<'g>) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }

    /// A cell that holds `shape` as a one-way platform.
    pub fn one_way(shape: Shape<'g>) -> Self {
        Self { shape: Some(shape), one_way: true, ..Self::default() }
    }

    /// A one-way cell whose top is a floor also under another one-way tile, as in a ladder.
    pub fn stacked(shape: Shape<'g>) -> Self {
        Self { stacked: true, ..Self::one_way(shape) }
    }

    /// This tile on these layers.
    #[must_use]
    pub fn on_layers(self, layers: u64) -> Self {
        Self { layers, ..self }
    }

    /// A shape that lies within a cell of this size, after the flips.
    fn flipped(&self, piece: TransformedOutline, size: Vec2) -> Result<TransformedOutline> {
        let (size, mirrors) = (size.as_dvec2(), BVec2::new(self.flip_x, self.flip_y));
        if !self.flip_diagonal && !mirrors.any() {
            return Ok(piece);
        }
        // Tiled draws a tile from the lower left corner of its cell, and y points down there.
        let extent = if self.flip_diagonal { size.yx() } else { size };
        let flip = |point: Vec2| {
            let point = if self.flip_diagonal { point.yx() } else { point }.as_dvec2();
            let point = DVec2::select(mirrors, extent - point, point);
            point.with_y(point.y + (size.y - extent.y)).as_vec2()
        };
        let edges = piece.outline.local_edges().map(|(_, edge)| LocalEdge {
            from: flip(edge.from),
            to: flip(edge.to),
            ..edge
        });
        TransformedOutline::new(Vec::try_collect(edges)?, 0.0)
    }
}

impl PreparedTile {
    /// Errors name a field of the tile.
    pub fn new(tile: &Tile<'_>, size: Vec2, intersect: IntersectAreas) -> Result<Self> {
        let &Tile { one_way, stacked, .. } = tile;
        if stacked && !one_way {
            return Err(error!(Argument, "flags make the tile stacked, but not one-way"));
        }
        let Some(shape) = tile.shape else { return Ok(Self::empty()) };
        let mut piece = tile.flipped(fit_to_cell(&shape, size, tile.clip, intersect)?, size)?;
        if tile.flip_diagonal && size.x != size.y {
            let turned = Geometry::of(Content::Outline(piece.outline), Vec::new())?;
            piece = fit_to_cell(&Shape::geometry(&turned), size, tile.clip, intersect)?;
        }
        let Outline { untangled, winding, .. } = piece.outline;
        let solid_is_left = winding.map(|winding| winding.solid_is_left);
        let edges = Vec::try_collect(piece.outline.local_edges().map(|(_, edge)| edge))?;
        Ok(Self { untangled, one_way, stacked, solid_is_left, ..Self::of_edges(&edges, size)? })
    }

    /// Sorts out edges that lie within a cell of this size.
    pub fn of_edges(edges: &[LocalEdge], size: Vec2) -> Result<Self> {
        let side_of = |edge: &LocalEdge| {
            SIDES.iter().position(|&(axis, far)| {
                let line = if far { size[axis] } else { 0.0 };
                !edge.thin && edge.from[axis] == line && edge.to[axis] == line
            })
        };
        let all = || edges.iter().copied();
        let mut prepared = Self { has_area: all().any(|edge| !edge.thin), ..Self::empty() };
        prepared.edges = Vec::try_collect(all().filter(|edge| side_of(edge).is_none()))?;
        prepared.inner_count = prepared.edges.len();
        for (edge, side) in all().filter_map(|edge| Some((edge, side_of(&edge)?))) {
            let ends = (edge.from[1 - SIDES[side].0], edge.to[1 - SIDES[side].0]);
            prepared.sides[side].try_push([ends.0.min(ends.1), ends.0.max(ends.1)])?;
            prepared.edges.try_push(edge)?;
        }
        for stretches in &mut prepared.sides {
            stretches.introsort_by(|a, b| a[0].total_cmp(&b[0]));
            stretches
                .dedup_by(|next, kept| (next[0] == kept[1]).then(|| kept[1] = next[1]).is_some());
        }
        prepared.full = prepared.inner_count == 0 && !prepared.edges.is_empty();
        Ok(prepared)
    }
}
