//! The normal of a cast in which a sharp corner hits a sharp corner, from the two faces of the
//! Minkowski difference that meet there.

use std::cmp::Ordering::{Equal, Less};

use glam::DVec2;

use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::{ImplicitPoint, Segment};
use crate::math::measure::unit_or;
use crate::shape::ShapeView;

/// The normals of the outermost faces on either side of the motion, the more head-on first.
///
/// At the corner, the Minkowski difference is spanned by the target's edges and by the mover's edges
/// reversed. Its faces are those edges that lean farthest back against the motion.
pub(super) fn normals(
    motion: &Segment<'_>,
    mover: (&ShapeView<'_>, &Vertex<'_>),
    target: (&ShapeView<'_>, &Vertex<'_>),
) -> (DVec2, Option<DVec2>) {
    let mut outermost: [Option<Segment<'_>>; 2] = [None; 2];
    for ((view, corner), reverse) in [(target, false), (mover, true)] {
        view.edges_at(corner, |edge| {
            for ray in edge.segment.rays_from(corner) {
                let face = if reverse { ray.reversed() } else { ray };
                let side = motion.turn(&face);
                // For either shape, `side` is the side of its edge that meets the other shape. If
                // that side is solid, the edge is no face.
                if side == Equal || view.solid_beside(ImplicitPoint::Vertex(corner), &ray).on(side)
                {
                    continue;
                }
                let best = &mut outermost[usize::from(side == Less)];
                if best.is_none_or(|best| best.turn(&face) == side) {
                    *best = Some(face);
                }
            }
        });
    }
    match outermost {
        [Some(left), Some(right)] if left.turn(&right) != Equal => {
            let (first, second) = (-left.normal(), right.normal());
            if first.dot(motion.vector()) <= second.dot(motion.vector()) {
                (first, Some(second))
            } else {
                (second, Some(first))
            }
        }
        [Some(left), _] => (-left.normal(), None),
        [None, Some(right)] => (right.normal(), None),
        [None, None] => (unit_or(-motion.vector(), DVec2::X), None),
    }
}
