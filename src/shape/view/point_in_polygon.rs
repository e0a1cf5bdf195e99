//! The exact point-in-polygon test: ray casting with the even-odd rule (crossing number).
//!
//! No winding is stored or needed, so holes, islands and self-crossings are all the same case. A ray
//! through a vertex, or from a point on an edge, is settled by symbolic perturbation.
//! `edge_tree/disc.rs` has the `f32` fast path.

use std::cell::Cell;
use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::{DVec2, Vec2};

use super::{Edge, ShapeView};
use crate::math::aabb::Aabb;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::number::rarely;
use crate::math::exact::predicates::{ImplicitPoint, Segment};
use crate::math::measure::ray_crosses_edge;
use crate::math::pose::Placement;
use crate::math::relation::Relation;

/// Which sides of a direction are solid, with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Solid {
    pub left: bool,
    pub right: bool,
}

impl Solid {
    /// The left side for `Greater` and the right for `Less`, as `Segment::turn` gives them.
    pub fn on(self, side: Ordering) -> bool {
        (side == Greater && self.left) || (side == Less && self.right)
    }
}

/// The bits of a parity: one for each of two rays that start on either side of a direction.
const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const BOTH: u8 = LEFT | RIGHT;

#[inline(always)]
fn location(on_edge: bool, strictly_inside: bool) -> Relation {
    match (on_edge, strictly_inside) {
        (_, true) => Relation::Overlapping,
        (true, false) => Relation::Touching,
        (false, false) => Relation::Apart,
    }
}

impl ShapeView<'_> {
    /// `Overlapping` strictly inside the core, `Touching` on any other point of it.
    #[inline]
    pub fn locate(&self, point: &Vertex<'_>) -> Relation {
        let start = self.frame.local_bounds(point.at, point.error_bound);
        if !start.meets(self.storage.bounds()) {
            return Relation::Apart;
        }
        if self.storage.is_union() {
            return self.locate_in_union(point);
        }
        let (mut on_edge, mut on_boundary) = (false, false);
        let left_of = |from: &Vertex<'_>, direction: &Segment<'_>| {
            if ImplicitPoint::Vertex(point).side_of(from, direction) == Greater { BOTH } else { 0 }
        };
        let parity = self.parity(start, &left_of, |index| {
            let edge = self.edge(index);
            if edge.segment.holds(point) {
                on_edge = true;
                on_boundary |= !edge.thin;
            }
        });
        location(on_edge, parity != 0 && !on_boundary)
    }

    /// Whether the core holds `point`. For a point on an edge, either answer may come.
    #[inline]
    pub fn roughly_holds(&self, point: &Vertex<'_>) -> bool {
        self.has_area()
            && self.frame.local_bounds(point.at, point.error_bound).meets(self.storage.bounds())
            && self
                .solid_beside(ImplicitPoint::Vertex(point), &Segment::local(Vec2::ZERO, Vec2::ONE))
                .left
    }

    /// [`ShapeView::locate`] in a union of pieces. A point on a seam is inside if
    /// there is solid all round it.
    #[inline(never)]
    fn locate_in_union(&self, point: &Vertex<'_>) -> Relation {
        let buried = |direction: &Segment<'_>| {
            self.solid_beside(ImplicitPoint::Vertex(point), direction)
                == Solid { left: true, right: true }
        };
        let (mut on_edge, mut inside) = (false, true);
        self.edges_at(point, |edge| {
            on_edge = true;
            inside = inside && edge.segment.rays_from(point).all(|ray| buried(&ray));
        });
        location(on_edge, inside && buried(&Segment::local(Vec2::ZERO, Vec2::ONE)))
    }

    /// Where the core is solid just after leaving `point` along `direction`, which has length.
    ///
    /// The two rays start ε along the direction and ε² to either side, and so on no edge.
    pub fn solid_beside(&self, point: ImplicitPoint<'_>, direction: &Segment<'_>) -> Solid {
        if !self.has_area() {
            return Solid::default();
        }
        let (near, error_bound) = point.estimate();
        let left_of = |from: &Vertex<'_>, line: &Segment<'_>| match point
            .side_of(from, line)
            .then_with(|| line.turn(direction))
        {
            Equal if line.alignment(direction) == Less => RIGHT,
            Equal => LEFT,
            Greater => BOTH,
            Less => 0,
        };
        let parity = self.parity(self.frame.local_bounds(near, error_bound), &left_of, |_| ());
        Solid { left: parity & LEFT != 0, right: parity & RIGHT != 0 }
    }

    /// Whether `point` is strictly inside the core. The exact test takes floats, so the point is
    /// first rounded to a sum of two.
    pub fn core_holds(&self, point: DVec2) -> bool {
        let origin = self.frame.origin;
        let position = (origin.as_dvec2() + point).as_vec2();
        let frame = Frame::new(Placement { position, ..Placement::IDENTITY }, origin);
        let rest = (point - (position.as_dvec2() - origin.as_dvec2())).as_vec2();
        self.has_area() && self.locate(&frame.vertex(rest)) == Relation::Overlapping
    }

    /// Whether the core holds a point of its own coordinates. On its surface, either answer may come.
    #[inline(never)]
    pub fn holds_local_point(&self, point: Vec2) -> bool {
        let above = |end: Vec2| u8::from(end.y > point.y);
        let crossings = |from, to| u8::from(ray_crosses_edge(point.as_dvec2(), (from, to)));
        let start = Aabb::at(point);
        self.has_area() && self.storage.parity(start, 1, &above, crossings, |_| ()) != 0
    }

    /// The unit normal of `edge` that points out of the solid at `point`, which is on its line.
    pub fn normal_at(&self, point: &Vertex<'_>, edge: &Edge<'_>) -> DVec2 {
        edge.segment.rays_from(point).next().map_or(DVec2::X, |ray| {
            if self.solid_beside(ImplicitPoint::Vertex(point), &ray).right {
                -ray.normal()
            } else {
                ray.normal()
            }
        })
    }

    /// A bit for each of the two rays from within `start`, set if it starts inside.
    ///
    /// `left_of` says which rays start to the left of a line, given a point and a direction.
    /// `nearby` is told of every edge that may hold a start.
    #[inline]
    fn parity(
        &self,
        start: Aabb,
        left_of: &impl Fn(&Vertex<'_>, &Segment<'_>) -> u8,
        nearby: impl FnMut(u32),
    ) -> u8 {
        let flip = if self.frame.placement.is_mirrored() { BOTH } else { 0 };
        // A vertex level with the start needs exact arithmetic. The last answer is kept, because all the
        // vertices along a floor have the same one.
        let last_tie = Cell::new((f32::NAN, 0));
        let level_with_start = |point: Vec2| {
            if last_tie.get().0 != point.y {
                let x_axis =
                    Segment::new(self.frame.vertex(Vec2::ZERO), self.frame.vertex(Vec2::X));
                last_tie.set((point.y, left_of(&self.frame.vertex(point), &x_axis) ^ BOTH ^ flip));
            }
            last_tie.get().1
        };
        let above = |point: Vec2| match (point.y > start.max.y, point.y < start.min.y) {
            (false, false) => rarely(|| level_with_start(point)),
            (higher, _) => BOTH * u8::from(higher),
        };
        let crossings = |from: Vec2, to: Vec2| {
            let rising = above(to);
            let straddled = above(from) ^ rising;
            if straddled == 0 {
                return 0;
            }
            let edge = Segment::new(self.frame.vertex(from), self.frame.vertex(to));
            straddled & !(left_of(&edge.from, &edge) ^ flip ^ rising)
        };
        self.storage.parity(start, BOTH, &above, crossings, nearby)
    }
}
