//! Makes any shape into one unrounded outline within a cell: several shapes are united, arcs are drawn
//! as polygons, and what sticks out is cut off or refused.

use glam::{DVec2, Vec2};

use crate::error::{Result, TryGrow, error};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::predicates::Segment;
use crate::shape::edge_tree::outline::LocalEdge;
use crate::shape::geometry::{Content, Geometry};
use crate::shape::shape::Shape;
use crate::shape::transform::{TransformedOutline, transform_whole};
use crate::shape::view::ShapeView;

/// Gives the polygon that two shapes' areas have in common. That is a query, so a higher layer supplies it.
pub(crate) type IntersectAreas = fn(&Shape<'_>, &Shape<'_>) -> Result<Geometry>;

/// The outline of `shape` in a cell of this size. Unless `clip` is set, the shape must lie within the cell.
pub(super) fn fit_to_cell(
    shape: &Shape<'_>,
    size: Vec2,
    clip: bool,
    intersect: IntersectAreas,
) -> Result<TransformedOutline> {
    let placed = shape.place("shape")?;
    let view = ShapeView::new(&placed, Vec2::ZERO);
    let boxes = view.discs().map(|disc| {
        let (centre, radius) = (disc.centre.at, f64::from(disc.radius));
        Aabb { min: (centre - radius).as_vec2(), max: (centre + radius).as_vec2() }
    });
    let Aabb { min, max } = boxes.fold(Aabb::EMPTY, Aabb::union);
    let sticks_out = min.cmplt(Vec2::ZERO).any() || max.cmpgt(size).any();
    if sticks_out && !clip {
        // The flag comes before the numbers, because a long message is cut short.
        return Err(error!(
            Argument,
            "shape spans past its cell without GRAZE_TILE_CLIP: {min} to {max} in a cell of {size}"
        ));
    }
    if !sticks_out && placed.core.pieces().len() <= 1 && view.largest_radius() == 0.0 {
        return transform_whole(&placed);
    }
    let area = intersect(&Shape::rectangle(Vec2::ZERO, size), shape)
        .map_err(|error| error.within("shape"))?;
    let sides = Content::outline(area.content()).into_iter().flat_map(|area| area.local_edges());
    let wires = view.edges().filter(|edge| edge.thin && edge.radius() == 0.0);
    let wires = wires.filter_map(|edge| within_cell(&edge.segment, size.as_dvec2()));
    let clamped = sides.map(|(_, edge)| edge).chain(wires).map(|edge| {
        let [from, to] = [edge.from, edge.to].mapped(|end| end.clamp(Vec2::ZERO, size) + 0.0);
        LocalEdge { from, to, ..edge }
    });
    TransformedOutline::new(Vec::try_collect(clamped)?, 0.0)
}

/// The stretch of an edge of no width that lies in the cell (Liang and Barsky, 1984).
fn within_cell(segment: &Segment<'_>, size: DVec2) -> Option<LocalEdge> {
    let (start, along, mut shares) = (segment.from.at, segment.vector(), [0.0f64, 1.0]);
    for axis in 0..2 {
        if along[axis] != 0.0 {
            let [a, b] = [0.0, size[axis]].mapped(|side| (side - start[axis]) / along[axis]);
            shares = [shares[0].max(a.min(b)), shares[1].min(a.max(b))];
        } else if !(0.0..=size[axis]).contains(&start[axis]) {
            return None;
        }
    }
    let [from, to] = shares.mapped(|share| segment.point_at(share).as_vec2());
    (shares[0] <= shares[1]).then_some(LocalEdge { from, to, part: 0, thin: true })
}
