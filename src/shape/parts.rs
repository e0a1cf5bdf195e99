//! The cells of a tile map and the children of a compound, each as a whole shape of its own.

use super::geometry::{ChildPiece, Content, Geometry};
use super::placed::Placed;
use super::shape::{Core, Shape};
use super::tiles::TileMap;
use super::tiles::grid::Cells;
use super::transform::transform_pieces;
use super::view::ShapeView;
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::relation::Relation;
use crate::math::sort::Introsort;

/// A block of up to this many cells is not tested as a whole first.
const FEW_CELLS: usize = 16;

/// A search for the parts of `whole` that another shape meets.
pub(crate) struct PartSearch<'s> {
    /// Its views are measured from its own position.
    pub whole: &'s Placed<'s>,
    /// The other shape's relation to a part.
    pub relate: &'s dyn Fn(&ShapeView<'_>) -> Relation,
    /// Is told of each part that is not apart, in rising order.
    pub found: &'s mut dyn FnMut(u32, Relation),
}

impl PartSearch<'_> {
    /// Searches the parts near `other`. The first search of a compound allocates.
    pub fn run(&mut self, other: &ShapeView<'_>) -> Result<()> {
        let view = self.view(self.whole.core, 0.0);
        let near = view.frame.local_box(other.extent().grown(view.largest_radius().into()));
        match (self.whole.core, self.whole.core.content()) {
            (_, Some(Content::Tiles(map))) => {
                self.cells(&mut map.clone(), map, map.cells_near(near))
            }
            (Core::Geometry(compound), _) if view.is_compound() => {
                self.children(compound.child_pieces()?, near);
            }
            _ => self.report(0, (self.relate)(&view)),
        }
        Ok(())
    }

    /// A core where the whole stands, with its own radius and that of the whole.
    fn view<'g>(&self, core: Core<'g>, radius: f32) -> ShapeView<'g> {
        let placement = self.whole.placement;
        let radius = self.whole.radius + placement.child_radius(radius);
        ShapeView::new(&Placed { core, radius, ..*self.whole }, placement.position)
    }

    fn report(&mut self, part: u32, relation: Relation) {
        if relation != Relation::Apart {
            (self.found)(part, relation);
        }
    }

    fn children(&mut self, pieces: &[ChildPiece], near: Aabb) {
        for child in pieces.chunk_by(|a, b| a.part == b.part) {
            let relations = child.iter().filter(|piece| piece.bounds.meets(near)).map(|piece| {
                (self.relate)(&self.view(Core::Geometry(&piece.geometry), piece.radius))
            });
            self.report(child[0].part, relations.max().unwrap_or(Relation::Apart));
        }
    }

    /// Halves a block until it is small, and skips the halves that the other shape misses. `lone` is a
    /// copy of the map, which shows one cell at a time.
    fn cells(&mut self, lone: &mut TileMap, map: &TileMap, block: Cells) {
        let relate_box = |cells| {
            let Aabb { min, max } = map.bounds(cells);
            (self.relate)(&self.view(Core::Box(min, max).simplified(), 0.0))
        };
        if block.count() > FEW_CELLS {
            if !map.is_surely_empty(block) && relate_box(block) != Relation::Apart {
                block.halves().into_iter().for_each(|half| self.cells(lone, map, half));
            }
            return;
        }
        let whole = self.view(self.whole.core, 0.0);
        for cell in block.iter().filter(|&cell| !map.is_empty(cell)) {
            lone.show_only(cell);
            let relation = (self.relate)(&whole.with_tiles(lone));
            self.report(map.number_of(cell), relation);
        }
    }
}

impl Geometry {
    /// A compound's pieces in the order of their parts.
    fn child_pieces(&self) -> Result<&[ChildPiece]> {
        if let Some(known) = self.extras()?.child_pieces.get() {
            return Ok(known);
        }
        let mut pieces = Vec::new();
        transform_pieces(&Placed::new(&Shape::geometry(self)), &mut |piece| {
            let part = piece.outline.local_edges().next().map_or(0, |(_, edge)| edge.part);
            let geometry = Self::of(Content::Outline(piece.outline), Vec::new())?;
            let (radius, bounds) = (piece.radius, geometry.bounds());
            pieces.try_push(ChildPiece { part, radius, bounds, geometry })
        })?;
        pieces.introsort_by_key(|piece| piece.part);
        Ok(self.extras()?.child_pieces.get_or_init(|| pieces))
    }
}
