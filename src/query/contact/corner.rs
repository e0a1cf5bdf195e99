//! Convex corners and their normal cones: the vertices that stick out, and where each can push.
//!
//! A joint in a flat or hollow run of edges is no corner, so it yields no normal of its own.

use std::cmp::Ordering::{Equal, Greater, Less};

use glam::DVec2;

use super::batch::length_error;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::{ImplicitPoint, Segment};
use crate::math::measure::unit_or;
use crate::math::relation::Relation;
use crate::shape::{Edge, STOP, ShapeView};

/// The sine of the most that a side may lean into a face while its corner still counts.
const MAX_LEEWAY: f64 = 0.25;
/// The leeway that only allows for the rounding of a direction.
const LEAST_LEEWAY: f64 = 1.0 / (1u64 << 40) as f64;

/// An edge, seen from a point on it.
#[derive(Clone, Copy)]
pub(super) struct Spoke<'f> {
    pub edge: Edge<'f>,
    /// The whole edge, pointing away from the point.
    pub outward: Segment<'f>,
}

impl<'f> Spoke<'f> {
    /// None for an edge of no length, one if `point` is an end, or else two.
    fn of(edge: &Edge<'f>, point: &Vertex<'f>) -> impl Iterator<Item = Self> + use<'f> {
        let (edge, point) = (*edge, *point);
        [edge.segment, edge.segment.reversed()]
            .into_iter()
            .filter(move |outward| outward.alignment(&Segment::new(point, outward.to)) == Greater)
            .map(move |outward| Self { edge, outward })
    }

    /// Visits every way along an edge from `point`.
    pub fn each(view: &'f ShapeView<'_>, point: &Vertex<'f>, mut visit: impl FnMut(Self)) {
        view.edges_at(point, |edge| Self::of(edge, point).for_each(&mut visit));
    }

    pub fn direction(&self) -> DVec2 {
        unit_or(self.outward.direction(), DVec2::ZERO)
    }
}

pub(super) struct ConvexCorner<'f> {
    pub vertex: Vertex<'f>,
    pub radius: f64,
    /// Tells this corner from the shape's other corners and faces.
    pub feature: u32,
    /// The outermost edges, and their unit directions. A lone point's directions are zero.
    sides: [(Edge<'f>, DVec2); 2],
    leeway: f64,
}

impl<'f> ConvexCorner<'f> {
    /// The corner at an end (0 or 1) of an edge. Of the edges that meet there, only one yields it.
    pub fn at(view: &'f ShapeView<'_>, edge: &Edge<'f>, end: usize) -> Option<Self> {
        let vertex = [edge.segment.from, edge.segment.to][end];
        let (mut fan, mut stands) = (None::<[Spoke<'f>; 2]>, end == 0 || !edge.segment.is_point());
        view.edges_at(&vertex, |other| {
            stands &= (other.radius(), edge.id) <= (edge.radius(), other.id);
            if stands && other.radius() == edge.radius() {
                for spoke in Spoke::of(other, &vertex) {
                    stands &= widen(fan.get_or_insert([spoke; 2]), spoke);
                }
            }
        });
        let buried = || match &fan {
            Some([first, _]) => {
                view.solid_beside(ImplicitPoint::Vertex(&vertex), &first.outward).right
            }
            None => view.has_area() && view.locate(&vertex) == Relation::Overlapping,
        };
        if !stands || buried() {
            return None;
        }
        let sides = fan.map_or([(*edge, DVec2::ZERO); 2], |fan| {
            fan.map(|spoke| (spoke.edge, spoke.direction()))
        });
        // This falls with the square of the bend, so the joints of a smooth run have next to none.
        let leeway =
            sides[0].1.midpoint(sides[1].1).length_squared().clamp(LEAST_LEEWAY, MAX_LEEWAY);
        let feature = edge.feature() | 2 | end as u32;
        Some(Self { vertex, radius: edge.radius(), feature, sides, leeway })
    }

    fn lean(&self, direction: DVec2) -> f64 {
        self.sides[0].1.dot(direction).max(self.sides[1].1.dot(direction))
    }

    /// Whether no neighbouring point is farther toward `direction`.
    pub fn leads(&self, direction: DVec2) -> bool {
        self.lean(direction) <= LEAST_LEEWAY
    }

    /// Whether it leads or nearly does, like the higher corner of a box that is almost level.
    pub fn presses(&self, direction: DVec2) -> bool {
        self.lean(direction) <= self.leeway
    }

    /// Whether its surface toward `direction` is outside the rounding of a compound's other children.
    pub fn is_bare(&self, view: &ShapeView<'_>, direction: DVec2) -> bool {
        if !view.is_compound() || view.largest_radius() == 0.0 {
            return true;
        }
        let tip = self.vertex.at + direction * self.radius;
        let covers = |edge: &Edge<'_>| {
            let is_own =
                edge.radius() == self.radius && self.sides.iter().any(|side| side.0.id == edge.id);
            !is_own
                && edge.segment.nearest_to(tip).distance(tip)
                    < edge.radius() - length_error(&self.vertex, edge, edge.radius())
        };
        view.search_near(&AabbF64 { min: tip, max: tip }, 0.0, |edge| {
            if covers(edge) { STOP } else { 0.0 }
        }) != STOP
    }

    /// The edge that lies flatter against something toward `direction`.
    pub fn edge_toward(&self, direction: DVec2) -> &Edge<'f> {
        let [first, second] = &self.sides;
        if second.1.dot(direction) > first.1.dot(direction) { &second.0 } else { &first.0 }
    }
}

/// Widens a counterclockwise fan to hold `spoke`. False if it would span half a turn or more.
fn widen<'f>(fan: &mut [Spoke<'f>; 2], spoke: Spoke<'f>) -> bool {
    match (fan[0].outward.turn(&spoke.outward), spoke.outward.turn(&fan[1].outward)) {
        (Greater, Less) => fan[1] = spoke,
        (Less, Greater) => fan[0] = spoke,
        (Equal, Equal) => return fan[0].outward.alignment(&spoke.outward) == Greater,
        (Less, _) | (_, Less) => return false,
        _ => {}
    }
    true
}
