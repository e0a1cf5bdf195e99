//! Debug drawing: a shape's outline as line segments, with arcs flattened to a tolerance. Nothing
//! here is exact.

use std::f64::consts::PI;

use glam::{DVec2, Vec2};

use super::rounded::ArcChord;
use crate::error::Result;
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::frame::Vertex;
use crate::math::input::check_length;
use crate::math::measure::unit_or;
use crate::math::measure::widest_chord_angle;
use crate::math::tolerances::debug_draw::INVISIBLE;
use crate::shape::{Edge, Placed, Shape, ShapeView};

/// A line segment of an outline, in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// One end.
    pub a: Vec2,
    /// The other end; the same for a shape that is a point.
    pub b: Vec2,
    /// The edge, child or tile that it belongs to, as the caller numbered it.
    pub part: u32,
}

/// Calls `draw` with line segments that make up the outline of a shape. Nothing is allocated.
///
/// Arcs are drawn to within `tolerance`, but with at most about 600 segments to a circle; 0 means a
/// two-hundredth of the radius. Rounding that the shape itself buries is left out, except where
/// thousands of edges crowd within one radius. Unrounded edges are drawn whole, also where the children
/// of a compound overlap.
///
/// ```
/// let mut lines = Vec::new();
/// graze2d::strokes(&graze2d::Shape::circle([0.0, 0.0], 8.0), 0.0, |line| lines.push([line.a, line.b]))?;
/// assert_eq!(lines.len(), 32);
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn strokes(shape: &Shape<'_>, tolerance: f32, mut draw: impl FnMut(Stroke)) -> Result<()> {
    let shape = shape.place("shape")?;
    check_length("tolerance", tolerance)?;
    strokes_placed(&shape, Aabb { min: Vec2::MIN, max: Vec2::MAX }, tolerance, &mut draw);
    Ok(())
}

/// [`strokes`] for checked inputs, but only the strokes whose AABBs meet `viewport`.
pub(crate) fn strokes_placed(
    shape: &Placed<'_>,
    viewport: Aabb,
    tolerance: f32,
    draw: &mut dyn FnMut(Stroke),
) {
    let view = &ShapeView::new(shape, shape.placement.position);
    let origin = shape.placement.position;
    let is_convex = shape.core.convex().is_some();
    let mut pen = Pen { view, origin, is_convex, viewport, tolerance: tolerance.into(), draw };
    // Strokes are compared with the view once rounded, which may bring them into it.
    let [min, max] = [viewport.min, viewport.max].mapped(|corner| corner.as_dvec2());
    let near = AabbF64 {
        min: min - min.abs() * INVISIBLE - origin.as_dvec2(),
        max: max + max.abs() * INVISIBLE - origin.as_dvec2(),
    };
    // The box of a stroke may meet the view although the stroke does not, so edges go by their boxes too.
    view.search(
        |extent| extent.gap(&near),
        0.0,
        |edge| {
            pen.edge(edge);
            0.0
        },
    );
}

/// Draws the edges of one shape.
struct Pen<'p> {
    view: &'p ShapeView<'p>,
    origin: Vec2,
    is_convex: bool,
    viewport: Aabb,
    tolerance: f64,
    draw: &'p mut dyn FnMut(Stroke),
}

impl Pen<'_> {
    /// Draws an edge, or the two sides and two caps of its offset curve if it has a visible radius.
    fn edge(&mut self, edge: &Edge<'_>) {
        let (segment, radius) = (&edge.segment, edge.radius());
        let (from, to, normal) = (segment.from.at, segment.to.at, segment.normal());
        if radius <= from.abs().max(to.abs()).max_element() * INVISIBLE {
            return self.line(edge, from, to);
        }
        if segment.is_point() {
            return [DVec2::X, DVec2::NEG_X].into_iter().for_each(|start| {
                self.cap(edge, &segment.from, start);
            });
        }
        for (end, side) in [(&segment.to, normal), (&segment.from, -normal)] {
            let shift = side * radius;
            let inward = || self.view.normal_at(&segment.from, edge).dot(side) < 0.0;
            if !self.is_convex || edge.thin || !inward() {
                self.offset_piece(edge, ArcChord { from: from + shift, to: to + shift, sag: 0.0 });
            }
            self.cap(edge, end, side);
        }
    }

    /// Draws the half circle about an end of `edge` that starts at the unit vector `start`, less what
    /// the other edges at that point cover. Of those edges, only the first draws it.
    fn cap(&mut self, edge: &Edge<'_>, centre: &Vertex<'_>, start: DVec2) {
        let (mut first, mut last, radius) = (0.0, PI, edge.radius());
        self.view.edges_at(centre, |other| {
            if other.id == edge.id || other.radius() != radius {
                return;
            }
            let ranks = [other, edge].mapped(|edge| (edge.segment.is_point(), edge.id));
            if ranks[0] < ranks[1] {
                last = 0.0;
            }
            for end in [&other.segment.from, &other.segment.to] {
                // The edge covers the directions on its own side of this line.
                let border = unit_or(end.at - centre.at, DVec2::ZERO).perp();
                let (along, across) = (start.dot(border), start.perp_dot(border));
                if across > 0.0 {
                    first = libm::atan2(across, along).max(first);
                } else if across < 0.0 {
                    last = libm::atan2(-across, -along).min(last);
                } else if along < 0.0 {
                    last = 0.0;
                }
            }
        });
        if first >= last {
            return;
        }
        let count = ((last - first) / widest_chord_angle(self.tolerance, radius)).ceil();
        let step = (last - first) / count;
        let sag = radius * (1.0 - libm::cos(step / 2.0));
        let direction = |index: u32| {
            let angle = first + step * f64::from(index);
            // Where it meets a straight side, both must round to the same point.
            let (sin, cos) =
                if last == PI && index == count as u32 { (0.0, -1.0) } else { libm::sincos(angle) };
            start.rotate(DVec2::new(cos, sin))
        };
        let mut previous = direction(0);
        for next in (1..=count as u32).map(direction) {
            let [from, to] = [previous, next].mapped(|way| centre.at + way * radius);
            self.offset_piece(edge, ArcChord { from, to, sag });
            previous = next;
        }
    }

    /// Draws what is exposed of a piece of an offset curve.
    fn offset_piece(&mut self, edge: &Edge<'_>, chord: ArcChord) {
        if self.is_convex {
            return self.line(edge, chord.from, chord.to);
        }
        chord.each_exposed(self.view, self.origin, edge, &mut |from, to| self.line(edge, from, to));
    }

    fn line(&mut self, edge: &Edge<'_>, from: DVec2, to: DVec2) {
        let [a, b] = [from, to].mapped(|end| (end + self.origin.as_dvec2()).as_vec2());
        if Aabb::spanning(a, b).meets(self.viewport) {
            (self.draw)(Stroke { a, b, part: self.view.part(edge) });
        }
    }
}
