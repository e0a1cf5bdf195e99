//! Any shape as a union of convex pieces, which may overlap, in a hierarchy of boxes.
//!
//! Pieces are made when a search first reaches them. An outline keeps its own, strip by strip, so a
//! search near one place of a large terrain pays only for that place. A tile map keeps none.

pub(super) mod cut_short;
pub(super) mod pieces;
pub(super) mod sides;
pub(super) mod strips;
mod sweep;

use arrayvec::ArrayVec;
use glam::Vec2;

use self::cut_short::Budgeted;
use self::pieces::{CoverPiece, PieceTree};
use self::sides::{CoverSide, sides_between};
use self::strips::Strips;
use super::edge_tree::outline::Outline;
use super::geometry::Content;
use super::placed::Placed;
use super::shape::Core;
use super::tiles::grid::Cells;
use super::tiles::seen::SeenTiles;
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;

/// The pieces of one shape, in its local coordinates, for the length of one search.
pub(crate) struct ConvexCover<'g> {
    source: CoverSource<'g>,
    /// The pieces of the cells that have been opened, by cell.
    cells: Vec<([u32; 2], PieceTree)>,
}

enum CoverSource<'g> {
    Nothing,
    /// A point, a segment or a box.
    Primitive {
        ends: [Vec2; 2],
        thin: bool,
    },
    Outline(&'g Outline, &'g Strips),
    Tiles(SeenTiles<'g>),
}

/// Some pieces of a [`ConvexCover`], or a single one.
#[derive(Clone, Copy)]
pub(crate) struct CoverNode {
    /// Holds them, without any radius.
    pub bounds: AabbF64,
    kind: CoverKind,
}

#[derive(Clone, Copy, PartialEq)]
enum CoverKind {
    Primitive,
    /// A range of an outline's strips.
    Strips([u32; 2]),
    /// A range of the pieces of a strip, or of an entry of [`ConvexCover::cells`].
    Pieces(u32, [u32; 2]),
    Cells(Cells),
    /// Cells that are all full, which make one piece.
    Rock(Cells),
}

impl CoverNode {
    /// Whether this is the same node of the same cover.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        self.kind == other.kind
    }

    #[inline]
    pub fn is_piece(&self) -> bool {
        match self.kind {
            CoverKind::Primitive | CoverKind::Rock(_) => true,
            CoverKind::Pieces(_, [first, end]) => first + 1 == end,
            CoverKind::Strips(_) | CoverKind::Cells(_) => false,
        }
    }

    #[inline]
    fn of_pieces(tree: &PieceTree, number: u32, range: [u32; 2]) -> Self {
        Self { bounds: tree.bounds(range), kind: CoverKind::Pieces(number, range) }
    }

    fn of_tree(tree: &PieceTree, number: u32) -> Option<Self> {
        (tree.count() > 0).then(|| Self::of_pieces(tree, number, [0, tree.count()]))
    }

    /// None if the cells are surely empty.
    fn of_cells(seen: &SeenTiles<'_>, cells: Cells) -> Option<Self> {
        let is_uniform = cells.count() == 1 || !seen.map.may_have_edges(cells);
        let kind = match seen.fill(cells.low) {
            Some(false) if is_uniform => return None,
            Some(true) if is_uniform => CoverKind::Rock(cells),
            _ => CoverKind::Cells(cells),
        };
        (cells.count() > 0).then(|| Self { bounds: AabbF64::from(seen.map.bounds(cells)), kind })
    }
}

impl<'g> ConvexCover<'g> {
    pub fn new(shape: &Placed<'g>) -> Result<Self> {
        let thin = !matches!(shape.core, Core::Box(..));
        let source = match shape.core {
            Core::Point(point) => CoverSource::Primitive { ends: [point; 2], thin },
            Core::Segment(a, b) | Core::Box(a, b) => CoverSource::Primitive { ends: [a, b], thin },
            Core::Geometry(geometry) => match geometry.content() {
                Content::Outline(outline) => CoverSource::Outline(
                    outline,
                    Strips::kept_in(&geometry.extras()?.strips, outline)?,
                ),
                Content::Tiles(map) => CoverSource::Tiles(SeenTiles { map, hidden: shape.hidden }),
            },
            Core::Scaled(..) => CoverSource::Nothing,
        };
        Ok(Self { source, cells: Vec::new() })
    }

    /// A node that covers at least what the shape has in a local box.
    #[inline]
    pub fn root(&self, region: impl FnOnce() -> Aabb) -> Option<CoverNode> {
        match &self.source {
            CoverSource::Nothing => None,
            CoverSource::Primitive { ends: [a, b], .. } => Some(CoverNode {
                bounds: AabbF64::from(Aabb::spanning(*a, *b)),
                kind: CoverKind::Primitive,
            }),
            CoverSource::Outline(outline, strips) => {
                let range = if strips.count() == 1 { [0, 1] } else { strips.near(region()) };
                Some(strips_node(outline, strips, range))
            }
            CoverSource::Tiles(seen) => CoverNode::of_cells(seen, seen.map.cells_near(region())),
        }
    }

    /// The children of a node that is not a piece.
    #[inline]
    pub fn open(
        &mut self,
        node: &CoverNode,
        children: &mut ArrayVec<CoverNode, 4>,
    ) -> Budgeted<()> {
        match (node.kind, &self.source) {
            (CoverKind::Pieces(number, range), _) => {
                for half in PieceTree::halves(range) {
                    children.push(CoverNode::of_pieces(self.tree(number), number, half));
                }
            }
            (CoverKind::Strips([first, end]), &CoverSource::Outline(outline, strips)) => {
                if first + 1 == end {
                    children.extend(CoverNode::of_tree(strips.pieces(outline, first)?, first));
                } else {
                    let halves = PieceTree::halves([first, end]);
                    children.extend(halves.iter().map(|&half| strips_node(outline, strips, half)));
                }
            }
            (CoverKind::Cells(cells), CoverSource::Tiles(seen)) if cells.count() > 1 => {
                children.extend(cells.quarters().filter_map(|it| CoverNode::of_cells(seen, it)));
            }
            (CoverKind::Cells(Cells { low, .. }), CoverSource::Tiles(seen)) => {
                let known = self.cells.iter().rposition(|&(cell, _)| cell == low);
                let number = known.unwrap_or(self.cells.len());
                if known.is_none() {
                    let mut tree = PieceTree::default();
                    tree.add_outline(&mut seen.whole_tile(low), [f64::MIN, f64::MAX], 0.0)?;
                    self.cells.try_push((low, tree.finish()?))?;
                }
                children.extend(CoverNode::of_tree(&self.cells[number].1, number as u32));
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn tree(&self, number: u32) -> &PieceTree {
        match self.source {
            CoverSource::Outline(_, strips) => strips.made(number),
            _ => &self.cells[number as usize].1,
        }
    }

    /// The piece that a node is, or a larger one that holds it. Its sides may be put in `spare`.
    pub fn piece<'s>(&'s self, node: &CoverNode, spare: &'s mut [CoverSide; 4]) -> CoverPiece<'s> {
        let (ends, thin) = match (node.kind, &self.source) {
            (CoverKind::Pieces(number, [first, _]), _) => return self.tree(number).piece(first),
            (CoverKind::Rock(cells), CoverSource::Tiles(seen)) => {
                let Aabb { min, max } = seen.map.bounds(seen.map.buried_block_round(cells));
                ([min, max], false)
            }
            (_, &CoverSource::Primitive { ends, thin }) => (ends, thin),
            _ => ([Vec2::ZERO; 2], true),
        };
        *spare = sides_between(ends[0].as_dvec2(), ends[1].as_dvec2(), thin);
        CoverPiece { sides: spare, radius: 0.0, thin }
    }
}

#[inline]
fn strips_node(outline: &Outline, strips: &Strips, range: [u32; 2]) -> CoverNode {
    let mut bounds = AabbF64::from(outline.tree().bounds);
    [bounds.min.x, bounds.max.x] = strips.span(range);
    CoverNode { bounds, kind: CoverKind::Strips(range) }
}
