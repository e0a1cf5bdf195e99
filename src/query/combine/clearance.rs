//! Proves that a subtraction has cleared a circle or a convex polygon, from the ring that it has cut out.
//!
//! If no edge of the ring enters the shape, and the ring winds round one point of it, it winds round them all.
//! That takes a test or two for each edge. The exact relation would test every pair of edges that nearly coincide.

use std::cmp::Ordering::{Greater, Less};

use glam::Vec2;

use super::edge::WoundEdge;
use crate::convex::Convex;
use crate::math::array::Mapped;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::{RadiusSum, Segment, side_of};
use crate::math::pose::Placement;
use crate::shape::Placed;

/// True only if `ring`, which is in the coordinates of `target`, winds round all the area of `shape`.
pub(super) fn encloses(ring: &[WoundEdge], target: Placement, shape: &Placed<'_>) -> bool {
    let (Some(convex), false) = (shape.core.convex(), ring.is_empty()) else { return false };
    let [own, outer] = [shape.placement, target].mapped(|it| Frame::new(it, target.position));
    // Three corners, far apart. What is within them is within the shape.
    let corners =
        [0, 1, 2].mapped(|third| own.vertex(convex.corner(third * convex.corner_count() / 3)));
    let middle = (corners[0].at + corners[1].at + corners[2].at) / 3.0;
    let inner = outer.vertex(Frame::new(target, target.position).to_local(middle).as_vec2());
    let mut edges =
        ring.iter().map(|edge| Segment::new(outer.vertex(edge.from), outer.vertex(edge.to)));
    let stays_outside = match convex {
        Convex::Point(centre) => {
            let (centre, radius) = (own.vertex(centre), RadiusSum([shape.radius, 0.0, 0.0]));
            Segment::new(centre, inner).compare_length(radius) == Less
                && edges.all(|edge| edge.compare_distance(&centre, radius) != Less)
        }
        Convex::Box(_) | Convex::Polygon(_) if shape.radius == 0.0 => {
            let inside = if shape.placement.is_mirrored() { Less } else { Greater };
            [[0, 1], [1, 2], [2, 0]]
                .iter()
                .all(|&[from, to]| Segment::new(corners[from], corners[to]).side(&inner) == inside)
                && stays_outside_sides(edges, target.is_mirrored(), convex, &own)
        }
        _ => false,
    };
    stays_outside && winding_round(ring, inner.local) > 0
}

/// Whether a polygon has each edge outside one of its sides. The edges follow the sides in order, and go
/// clockwise if their ring `is_mirrored`.
fn stays_outside_sides<'f>(
    mut edges: impl Iterator<Item = Segment<'f>>,
    is_mirrored: bool,
    polygon: Convex<'_>,
    frame: &Frame,
) -> bool {
    let count = polygon.corner_count();
    let is_reversed = frame.placement.is_mirrored() != is_mirrored;
    let corner =
        |at: usize| frame.vertex(polygon.corner(if is_reversed { count - 1 - at } else { at }));
    let inside = if is_mirrored { Less } else { Greater };
    // Twice round, since the ring may begin anywhere.
    let mut sides = (0..count).chain(0..count).scan(corner(count - 1), |start, at| {
        let end = corner(at);
        Some(Segment::new(std::mem::replace(start, end), end))
    });
    let mut side = sides.next();
    edges.all(|edge| {
        while side
            .is_some_and(|side| side.side(&edge.to) == inside || side.side(&edge.from) == inside)
        {
            side = sides.next();
        }
        side.is_some()
    })
}

/// The winding number of a ring round a point that is not on it.
fn winding_round(ring: &[WoundEdge], point: Vec2) -> i32 {
    let crossing = |edge: &WoundEdge| match (edge.from.y > point.y, edge.to.y > point.y) {
        (false, true) => i32::from(side_of(edge.from, edge.to, point) == Greater),
        (true, false) => -i32::from(side_of(edge.from, edge.to, point) == Less),
        _ => 0,
    };
    ring.iter().map(crossing).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::pose::Pose;
    use crate::shape::Shape;

    fn ring(corners: &[[f32; 2]]) -> Vec<WoundEdge> {
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        ends.map(|(&from, &to)| WoundEdge::new(from.into(), to.into())).collect()
    }

    #[test]
    fn a_ring_encloses_only_what_it_goes_round_without_entering() {
        let square = [[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0]];
        let (mut dented, mut backward) = (square, square);
        dented[2][1] = 2f32.next_down();
        backward.reverse();
        for mirror in [false, true] {
            let target = Placement::of(&Pose { mirror, ..Pose::new([5.0, 0.0], 0.0) });
            for shape in
                [Shape::circle([0.0, 0.0], 2.0), Shape::rectangle([-2.0, -2.0], [2.0, 2.0])]
            {
                let holds = |corners: &[_], x| {
                    encloses(&ring(corners), target, &Placed::new(&shape.at([x, 0.0])))
                };
                assert!(holds(&square, 5.0));
                assert!(!holds(&dented, 5.0) && !holds(&backward, 5.0));
                assert!(!holds(&square, 5f32.next_up()) && !holds(&square, 20.0));
            }
        }
    }
}
