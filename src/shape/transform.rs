//! Copies of a core under an affine map, with each vertex rounded once.

use glam::Vec2;

use super::edge_tree::outline::{LocalEdge, Outline};
use super::edge_tree::pieces::CompoundPiece;
use super::geometry::{Content, MAX_POINTS};
use super::placed::Placed;
use super::polygon::untangle;
use super::shape::Core;
use super::spatial_order::sort_spatially;
use super::view::ShapeView;
use crate::convex::ConvexPolygon;
use crate::error::{Result, TryGrow, error};
use crate::math::array::Mapped;
use crate::math::exact::frame::Frame;
use crate::math::input::check_point;
use crate::math::pose::Placement;

/// Takes the point (x, y) to x·`x_axis` + y·`y_axis` + `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where (1, 0) goes, before the offset.
    pub x_axis: Vec2,
    /// Where (0, 1) goes, before the offset.
    pub y_axis: Vec2,
    /// Where the origin goes.
    pub offset: Vec2,
}

impl Transform {
    /// Scales about the origin. A negative factor mirrors.
    pub fn scale(x: f32, y: f32) -> Self {
        Self { x_axis: Vec2::new(x, 0.0), y_axis: Vec2::new(0.0, y), offset: Vec2::ZERO }
    }

    /// A core under this map, for copying only: queries need axes that are a rotation.
    pub(super) fn applied_to<'g>(&self, core: Core<'g>) -> Placed<'g> {
        let placement = Placement::rigid(self.x_axis, self.y_axis, self.offset);
        Placed::of_core(core, placement)
    }
}

/// The nearest floats to where `placement` puts a local point.
fn place_point(placement: &Placement, point: Vec2) -> Result<Vec2> {
    let moved = Frame::new(*placement, Vec2::ZERO).vertex(point).at.as_vec2();
    check_point("vertex", moved).map_err(|error| error.within("result"))?;
    Ok(moved + 0.0)
}

/// One even-odd outline with one radius.
pub(super) struct TransformedOutline {
    pub outline: Outline,
    pub hull: Option<ConvexPolygon>,
    pub radius: f32,
}

impl TransformedOutline {
    /// Rounding can shrink an edge, or a whole chain, to a point, and can lay edges on each other.
    pub fn new(edges: Vec<LocalEdge>, radius: f32) -> Result<Self> {
        let mut kept = Vec::new();
        for chain in edges.chunk_by(|edge, next| edge.to == next.from) {
            let before = kept.len();
            chain
                .iter()
                .filter(|edge| edge.from != edge.to)
                .try_for_each(|edge| kept.try_push(*edge))?;
            if kept.len() == before {
                kept.try_push(LocalEdge { thin: true, ..chain[0] })?;
            }
        }
        drop(edges);
        let (outline, hull) = untangle(&kept, &[kept.len()])?;
        Ok(Self { outline, hull, radius })
    }
}

impl<'g> Core<'g> {
    /// Empty unless it is a compound.
    pub(super) fn pieces(self) -> &'g [CompoundPiece] {
        self.content().and_then(Content::outline).map_or(&[], |outline| &outline.pieces.list)
    }

    /// The core alone, in local coordinates before any scale.
    #[inline(never)]
    pub(crate) fn unposed(self) -> ShapeView<'g> {
        let core = self.simplified();
        ShapeView::new(&Placed::of_core(core, Placement::IDENTITY), Vec2::ZERO)
    }
}

/// Refuses cores that have too many edges to copy, before any is copied: a few shapes can name one
/// large geometry, or a map that stores no edges.
pub(super) fn check_edge_count<'g>(
    name: &str,
    cores: impl Iterator<Item = Core<'g>>,
) -> Result<()> {
    let mut room = MAX_POINTS;
    for core in cores {
        room = room.checked_sub(core.unposed().count_edges(room + 1)).ok_or_else(|| {
            error!(Limit, "{name} would make more edges than the limit of {MAX_POINTS}")
        })?;
    }
    Ok(())
}

/// Visits a copy of each piece of a compound, or else of the whole core, where the shape stands. Their
/// radii include the shape's.
pub(super) fn transform_pieces(
    shape: &Placed<'_>,
    visit: &mut dyn FnMut(TransformedOutline) -> Result<()>,
) -> Result<()> {
    let &Placed { core, radius, ref placement, .. } = shape;
    if core.pieces().is_empty() {
        return visit(transform_whole(shape)?);
    }
    let view = core.unposed();
    let mut edges = transformed_edges(&view, placement);
    core.pieces().iter().try_for_each(|piece| {
        let own = try_gather(&mut edges.by_ref().take(piece.edge_count as usize))?;
        visit(TransformedOutline::new(own, placement.child_radius(piece.radius) + radius)?)
    })
}

/// [`transform_pieces`] for a core of at most one piece.
pub(super) fn transform_whole(shape: &Placed<'_>) -> Result<TransformedOutline> {
    let &Placed { core, radius, ref placement, .. } = shape;
    let view = core.unposed();
    let mut edges = try_gather(&mut transformed_edges(&view, placement))?;
    // Derived edges come row by row, and the edge tree needs neighbours to be consecutive.
    if view.derives_edges() {
        sort_spatially(&mut edges, &|edge| {
            let ends = [edge.from, edge.to].mapped(|end| end.to_array().mapped(f32::to_bits));
            (edge.from.midpoint(edge.to), (edge.part, edge.thin, ends))
        });
    }
    let own = core.content().map_or(0.0, Content::own_radius);
    TransformedOutline::new(edges, radius + placement.child_radius(own))
}

fn transformed_edges(
    view: &ShapeView<'_>,
    placement: &Placement,
) -> impl Iterator<Item = Result<LocalEdge>> {
    view.edges().map(|edge| {
        let [from, to] =
            [edge.segment.from, edge.segment.to].mapped(|end| place_point(placement, end.local));
        Ok(LocalEdge { from: from?, to: to?, part: view.part(&edge), thin: edge.thin })
    })
}

fn try_gather(edges: &mut dyn Iterator<Item = Result<LocalEdge>>) -> Result<Vec<LocalEdge>> {
    let mut list = Vec::new();
    for edge in edges {
        list.try_push(edge?)?;
    }
    Ok(list)
}
