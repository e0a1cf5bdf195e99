//! A palette entry as the caller describes it, and how it is checked and prepared.

use glam::Vec2;

use super::palette::{PreparedTile, SIDES};
use crate::error::{Result, TryGrow, error};
use crate::math::aabb::Aabb;
use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::shape::Shape;
use crate::shape::transform::transform_whole;

/// An entry of a tile map's palette. The default is an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile<'g> {
    /// What the cell holds: a shape without a radius, within the box from (0, 0) to the tile size.
    pub shape: Option<Shape<'g>>,
    /// Whether a mover passes it from below. Every other query treats it as solid.
    pub one_way: bool,
    /// With `one_way`: whether its top is a floor for movers also under another one-way tile.
    pub stacked: bool,
}

impl<'g> Tile<'g> {
    /// A cell that holds `shape`.
    pub fn solid(shape: Shape<'g>) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }

    /// A cell that holds `shape` as a one-way platform.
    pub fn one_way(shape: Shape<'g>) -> Self {
        Self { shape: Some(shape), one_way: true, stacked: false }
    }

    /// A one-way cell whose top is a floor also under another one-way tile, as in a ladder.
    pub fn stacked(shape: Shape<'g>) -> Self {
        Self { stacked: true, ..Self::one_way(shape) }
    }
}

impl PreparedTile {
    /// Errors name a field of the tile.
    pub fn new(tile: &Tile<'_>, size: Vec2) -> Result<Self> {
        let &Tile { one_way, stacked, .. } = tile;
        if stacked && !one_way {
            return Err(error!(Argument, "flags make the tile stacked, but not one-way"));
        }
        let Some(shape) = tile.shape else { return Ok(Self::empty()) };
        let placed = shape.place("shape")?;
        if placed.core.pieces().len() > 1 {
            return Err(error!(Argument, "shape is a compound, which a tile cannot hold"));
        }
        let piece = transform_whole(&placed)?;
        if piece.radius != 0.0 {
            return Err(error!(Argument, "shape has a radius, which a tile cannot have"));
        }
        let Aabb { min, max } = piece.outline.tree().bounds;
        if min.cmplt(Vec2::ZERO).any() || max.cmpgt(size).any() {
            return Err(error!(
                Argument,
                "shape spans {min} to {max}, outside the tile from [0, 0] to {size}"
            ));
        }
        let side_of = |edge: &LocalEdge| {
            SIDES.iter().position(|&(axis, far)| {
                let line = if far { size[axis] } else { 0.0 };
                !edge.thin && edge.from[axis] == line && edge.to[axis] == line
            })
        };
        let all = || piece.outline.local_edges().map(|(_, edge)| edge);
        let Outline { untangled, has_area, .. } = piece.outline;
        let mut prepared = Self { untangled, has_area, one_way, stacked, ..Self::empty() };
        prepared.edges = Vec::try_collect(all().filter(|edge| side_of(edge).is_none()))?;
        prepared.solid_is_left = piece.outline.winding.map(|winding| winding.solid_is_left);
        prepared.inner_count = prepared.edges.len();
        for (edge, side) in all().filter_map(|edge| Some((edge, side_of(&edge)?))) {
            let ends = (edge.from[1 - SIDES[side].0], edge.to[1 - SIDES[side].0]);
            prepared.sides[side].try_push([ends.0.min(ends.1), ends.0.max(ends.1)])?;
            prepared.edges.try_push(edge)?;
        }
        for stretches in &mut prepared.sides {
            stretches.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            stretches
                .dedup_by(|next, kept| (next[0] == kept[1]).then(|| kept[1] = next[1]).is_some());
        }
        prepared.full = prepared.inner_count == 0 && !prepared.edges.is_empty();
        Ok(prepared)
    }
}
