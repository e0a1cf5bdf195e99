//! The shapes that a map's cells can hold, split into edges within the cell and stretches of its sides.

use glam::Vec2;

use crate::error::{Result, TryGrow, error};
use crate::math::aabb::Aabb;
use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::shape::Shape;
use crate::shape::transform::{Transform, transform_whole};

/// An entry of a tile map's palette. The default is an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile<'g> {
    /// What the cell holds: a shape without a radius, within the box from (0, 0) to the tile size.
    pub shape: Option<Shape<'g>>,
    /// Whether a mover passes it from below. Every other query treats it as solid.
    pub one_way: bool,
}

impl<'g> Tile<'g> {
    /// A cell that holds `shape`.
    pub fn solid(shape: Shape<'g>) -> Self {
        Self { shape: Some(shape), one_way: false }
    }

    /// A cell that holds `shape` as a one-way platform.
    pub fn one_way(shape: Shape<'g>) -> Self {
        Self { shape: Some(shape), one_way: true }
    }
}

/// A side of a cell: the axis across it, and whether it is the far one.
pub(crate) const SIDES: [(usize, bool); 4] = [(1, false), (0, true), (1, true), (0, false)];

#[derive(Debug)]
pub(crate) struct PreparedTile {
    /// Every edge, in the cell's coordinates. Those along its sides come last.
    pub edges: Vec<LocalEdge>,
    pub inner_count: usize,
    /// The solid stretches of each of the [`SIDES`], in order, none touching the next.
    pub sides: [Vec<[f32; 2]>; 4],
    pub has_area: bool,
    pub full: bool,
    pub plain: bool,
    pub one_way: bool,
}

impl PreparedTile {
    pub const EMPTY: &Self = &Self::empty();

    const fn empty() -> Self {
        Self {
            edges: Vec::new(),
            inner_count: 0,
            sides: [const { Vec::new() }; 4],
            has_area: false,
            full: false,
            plain: true,
            one_way: false,
        }
    }

    /// Errors name a field of the tile.
    pub fn new(tile: &Tile<'_>, size: Vec2) -> Result<Self> {
        let Some(shape) = tile.shape else { return Ok(Self::empty()) };
        let placed = shape.place("shape")?;
        if placed.core.pieces().len() > 1 {
            return Err(error!(Argument, "shape is a compound, which a tile cannot hold"));
        }
        let piece = transform_whole(placed.core, &Transform::of(&placed.placement), placed.radius)?;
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
        let Outline { plain, has_area, .. } = piece.outline;
        let mut stamp = Self { plain, has_area, one_way: tile.one_way, ..Self::empty() };
        stamp.edges = Vec::try_collect(all().filter(|edge| side_of(edge).is_none()))?;
        stamp.inner_count = stamp.edges.len();
        for (edge, side) in all().filter_map(|edge| Some((edge, side_of(&edge)?))) {
            let ends = (edge.from[1 - SIDES[side].0], edge.to[1 - SIDES[side].0]);
            stamp.sides[side].try_push([ends.0.min(ends.1), ends.0.max(ends.1)])?;
            stamp.edges.try_push(edge)?;
        }
        for stretches in &mut stamp.sides {
            stretches.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            stretches
                .dedup_by(|next, kept| (next[0] == kept[1]).then(|| kept[1] = next[1]).is_some());
        }
        stamp.full = stamp.inner_count == 0 && !stamp.edges.is_empty();
        Ok(stamp)
    }
}

/// The parts of `ours` that `theirs` leave uncovered. Both are in order.
#[inline]
pub(crate) fn uncovered<'s>(
    mut ours: &'s [[f32; 2]],
    mut theirs: &'s [[f32; 2]],
) -> impl Iterator<Item = [f32; 2]> + Clone {
    let mut done = f32::MIN;
    std::iter::from_fn(move || {
        loop {
            let [start, end] = *ours.first()?;
            let start = start.max(done);
            match theirs.first() {
                _ if start >= end => ours = &ours[1..],
                Some(&[low, high]) if low <= start => {
                    (done, theirs) = (done.max(high), &theirs[1..])
                }
                next => {
                    done = next.map_or(end, |cover| cover[0].min(end));
                    return Some([start, done]);
                }
            }
        }
    })
}
