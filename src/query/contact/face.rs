//! The face of a vertex-face contact: one side of an edge, which a corner can press on.

use glam::DVec2;

use crate::math::exact::predicates::{ImplicitPoint, Segment, SegmentIntersection};
use crate::shape::{Edge, ShapeView};

/// The share of an edge, at either end, that is too near its neighbour to look beside.
const END_ZONE: f64 = 1.0 / 1024.0;

#[derive(Clone, Copy)]
pub(super) struct Face<'f> {
    pub edge: Edge<'f>,
    /// Of length 1, away from the edge.
    pub normal: DVec2,
    on_left: bool,
}

impl<'f> Face<'f> {
    /// Both sides of an edge, or none of a point.
    pub fn both(edge: &Edge<'f>) -> impl Iterator<Item = Self> + use<'f> {
        let (edge, right) = (*edge, edge.segment.normal());
        [(right, false), (DVec2::ZERO - right, true)]
            .into_iter()
            .filter(move |_| right != DVec2::ZERO)
            .map(move |(normal, on_left)| Self { edge, normal, on_left })
    }

    /// How far in front of the face a point is.
    pub fn height(&self, point: DVec2) -> f64 {
        self.normal.dot(point - self.edge.segment.from.at)
    }

    /// How far a point is past either end, measured along the edge; negative between them.
    pub fn overhangs(&self, point: DVec2) -> [f64; 2] {
        let along = if self.on_left { -self.normal.perp() } else { self.normal.perp() };
        let Segment { from, to } = &self.edge.segment;
        [along.dot(from.at - point), along.dot(point - to.at)]
    }

    /// Whether the face is a surface near `point`, with no solid in front of it.
    pub fn is_open(&self, owner: &ShapeView<'_>, point: DVec2) -> bool {
        if !owner.has_area() {
            return true;
        }
        let segment = &self.edge.segment;
        // Where edges cross, the solid changes sides along them.
        let across = (!owner.is_untangled()).then(|| {
            let foot =
                segment.point_at(segment.nearest_share(point).clamp(END_ZONE, 1.0 - END_ZONE));
            let arm =
                self.normal * ((foot.abs() + segment.vector().abs()).max_element() * END_ZONE);
            Segment::local((foot - arm).as_vec2(), (foot + arm).as_vec2())
        });
        let on_edge = match &across {
            Some(across) if segment.meet(across) == SegmentIntersection::Cross => {
                ImplicitPoint::Crossing(segment, across)
            }
            _ => ImplicitPoint::Vertex(&segment.from),
        };
        let solid = owner.solid_beside(on_edge, segment);
        !if self.on_left { solid.left } else { solid.right }
    }

    /// Tells this face from the shape's other faces and corners.
    pub fn feature(&self) -> u32 {
        self.edge.feature() | u32::from(self.on_left)
    }
}
