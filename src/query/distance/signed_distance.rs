//! The signed distance from a point to a shape's surface. A best-first search finds the nearest
//! edge, and the exact relation gives the sign.

use std::cmp::Ordering::{Equal, Less};

use glam::{DVec2, Vec2};

use crate::error::Result;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::input::check_point;
use crate::math::measure::unit_or;
use crate::math::relation::Relation;
use crate::math::tolerances::cast::ON_EDGE;
use crate::query::push_out::escape;
use crate::query::relate::relate_out_of_line;
use crate::shape::{Edge, Placed, Shape, ShapeView};

/// The point of a shape's surface that is nearest to a given point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// Negative exactly when the given point is strictly inside, and zero exactly when it is on the
    /// surface. `f32::MAX` if the shape has no points.
    pub distance: f32,
    /// The nearest point of the surface.
    pub point: Vec2,
    /// Of length 1, out of the shape: the direction in which `distance` grows.
    pub normal: Vec2,
    /// The nearest edge, child or tile, as the caller numbered it.
    pub part: u32,
}

/// How far `point` is outside `shape`, or minus how deep it is inside.
pub fn signed_distance(point: impl Into<Vec2>, shape: &Shape<'_>) -> Result<SurfacePoint> {
    let (point, shape) = (point.into(), shape.place("shape")?);
    check_point("point", point)?;
    let probe = Placed::new(&Shape::point(Vec2::ZERO).at(point));
    let (relation, view) = (relate_out_of_line(&probe, &shape), ShapeView::new(&shape, point));
    let frame = Frame::new(probe.placement, point);
    let vertex = frame.vertex(Vec2::ZERO);
    let in_core =
        relation == Relation::Overlapping && view.locate(&vertex) == Relation::Overlapping;
    let Some(edge) = nearest_edge(&view, DVec2::ZERO, in_core) else {
        return Ok(SurfacePoint { distance: f32::MAX, point, normal: Vec2::X, part: 0 });
    };
    let (mut distance, mut normal) = from_edge(&view, &edge, &vertex, in_core);
    let mut part = view.part_at(&edge, DVec2::ZERO);
    if relation == Relation::Overlapping
        && (view.is_compound() || (edge.radius() > 0.0 && shape.core.convex().is_none()))
    {
        // The nearest edge may be buried in another child, or in another edge's rounding, so the
        // way out can be longer.
        let way_out = escape(&probe, &shape)?.1;
        (distance, normal) = (-way_out.length(), unit_or(way_out, normal));
        part =
            nearest_edge(&view, way_out, false).map_or(part, |edge| view.part_at(&edge, way_out));
    }
    let signed = match relation {
        Relation::Apart => (distance as f32).max(f32::MIN_POSITIVE),
        Relation::Touching => 0.0,
        Relation::Overlapping => (distance as f32).min(-f32::MIN_POSITIVE),
    };
    Ok(SurfacePoint {
        distance: signed,
        point: (point.as_dvec2() - normal * distance).as_vec2(),
        normal: normal.as_vec2() + 0.0,
        part,
    })
}

/// The edge whose surface is nearest to `point`. Set `skip_thin` for a point inside the solid,
/// where an edge of no width is no surface.
pub(in crate::query) fn nearest_edge<'f>(
    view: &'f ShapeView<'_>,
    point: DVec2,
    skip_thin: bool,
) -> Option<Edge<'f>> {
    let (point_box, mut nearest, mut least) = (AabbF64::at(point), None, f64::MAX);
    view.search_near(&point_box, least, |edge| {
        let gap = edge.segment.nearest_to(point).distance(point) - edge.radius();
        if gap < least && !(skip_thin && edge.thin) {
            (nearest, least) = (Some(*edge), gap);
        }
        least.max(0.0)
    });
    nearest
}

/// The child, tile or pixel that holds a point of a shape, or else the nearest edge. The view is
/// measured from the shape's own position.
pub(in crate::query) fn part_holding(view: &ShapeView<'_>, point: DVec2) -> u32 {
    let nearest = nearest_edge(view, point, false);
    let on_edge = nearest.is_some_and(|edge| {
        let (segment, radius) = (edge.segment, edge.radius());
        let size = segment.from.at.abs().max(segment.to.at.abs()).max_element();
        segment.nearest_to(point).distance(point) <= radius + (size + radius) * ON_EDGE
    });
    let around = if on_edge { None } else { view.part_around(point) };
    around.or(nearest.map(|edge| view.part_at(&edge, point))).unwrap_or(0)
}

/// The signed distance of `vertex` from the surface of `edge`, and the outward normal.
fn from_edge(
    view: &ShapeView<'_>,
    edge: &Edge<'_>,
    vertex: &Vertex<'_>,
    in_core: bool,
) -> (f64, DVec2) {
    let segment = &edge.segment;
    let share = segment.nearest_share(vertex.at);
    let away = vertex.at - segment.point_at(share);
    let flat = match segment.side(vertex) {
        Equal => view.normal_at(vertex, edge),
        Less => segment.normal(),
        _ => -segment.normal(),
    };
    let direction = if share > 0.0 && share < 1.0 { flat } else { unit_or(away, flat) };
    let sign = if in_core { -1.0 } else { 1.0 };
    (away.length() * sign - edge.radius(), direction * sign)
}
