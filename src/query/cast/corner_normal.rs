//! The normal of a cast in which a sharp corner hits a sharp corner, from the faces of the Minkowski
//! difference that meet there, and the part that a hit on a corner names.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::DVec2;

use crate::math::array::Mapped;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::{ImplicitPoint, Segment};
use crate::math::measure::unit_or;
use crate::shape::{Edge, ShapeView};

/// The sides of a motion, as [`Segment::turn`] gives them: the left, then the right.
const SIDES: [Ordering; 2] = [Greater, Less];

/// The faces that block a corner which has reached another.
pub(in crate::query) struct CornerFaces {
    /// That of the more head-on face.
    pub normal: DVec2,
    /// The normal of the face to the left of the motion, and of that to the right. One is zero if there
    /// is no such face, and both are if they form one flat face.
    pub sides: [DVec2; 2],
}

/// One shape's share of the Minkowski difference at the corner: the target as it is, or the mover
/// turned by half a turn.
struct CornerCone<'c> {
    view: &'c ShapeView<'c>,
    corner: &'c Vertex<'c>,
    reversed: bool,
}

impl<'c> CornerCone<'c> {
    /// Visits the directions in which edges leave the corner.
    fn rays(&self, mut visit: impl FnMut(&Edge<'c>, Segment<'c>)) {
        self.view.edges_at(self.corner, |edge| {
            for ray in edge.segment.rays_from(self.corner) {
                visit(edge, if self.reversed { ray.reversed() } else { ray });
            }
        });
    }

    fn is_solid_beside(&self, ray: &Segment<'_>, side: Ordering) -> bool {
        let ray = if self.reversed { ray.reversed() } else { *ray };
        self.view.solid_beside(ImplicitPoint::Vertex(self.corner), &ray).on(side)
    }

    /// For a direction just to `side` of `face`, the nearest ray less than half a turn farther that
    /// way, and the nearest one back.
    fn neighbours(&self, face: &Segment<'_>, side: Ordering) -> [Option<Segment<'c>>; 2] {
        let mut nearest = [None::<Segment<'c>>; 2];
        self.rays(|_, ray| {
            let way = match face.turn(&ray) {
                Equal if face.alignment(&ray) == Less => return,
                Equal => side.reverse(),
                way => way,
            };
            let best = &mut nearest[usize::from(way != side)];
            if best.is_none_or(|best| ray.turn(&best) == way) {
                *best = Some(ray);
            }
        });
        nearest
    }
}

/// Whether a move just to `side` of `face` is free: it takes neither corner into the other's solid,
/// and makes no two edges cross.
fn is_open(cones: &[CornerCone<'_>; 2], face: &Segment<'_>, side: Ordering) -> bool {
    let edges_cross = || {
        let [first, second] = cones.each_ref().mapped(|cone| cone.neighbours(face, side));
        let mut pairs = [first[1].zip(second[0]), second[1].zip(first[0])].into_iter().flatten();
        pairs.any(|(back, farther)| back.turn(&farther) == side)
    };
    !(cones.iter().any(|cone| cone.is_solid_beside(face, side)) || edges_cross())
}

impl CornerFaces {
    /// The faces are the open rays that lean farthest back against the motion, on either side of it.
    pub fn new(
        motion: &Segment<'_>,
        mover: (&ShapeView<'_>, &Vertex<'_>),
        target: (&ShapeView<'_>, &Vertex<'_>),
    ) -> Self {
        let cones = [(target, false), (mover, true)]
            .mapped(|((view, corner), reversed)| CornerCone { view, corner, reversed });
        let (mut outermost, mut alongside) = ([None::<Segment<'_>>; 2], None);
        for cone in &cones {
            cone.rays(|edge, face| {
                let side = motion.turn(&face);
                let best = &mut outermost[usize::from(side == Less)];
                if side == Equal {
                    alongside = alongside.or((!cone.reversed && !edge.thin).then_some(*edge));
                } else if best.is_none_or(|best| best.turn(&face) == side)
                    && is_open(&cones, &face, side)
                {
                    *best = Some(face);
                }
            });
        }
        let sides = [0, 1].mapped(|index| {
            let outward = -f64::from(SIDES[index] as i8);
            outermost[index].map_or(DVec2::ZERO, |face| face.normal() * outward)
        });
        let heading = motion.vector();
        let normal = match (outermost, alongside) {
            ([Some(left), Some(right)], _) if left.turn(&right) == Equal => {
                return Self { normal: sides[0], sides: [DVec2::ZERO; 2] };
            }
            ([Some(_), Some(_)], _) => {
                sides[usize::from(sides[0].dot(heading) > sides[1].dot(heading))]
            }
            ([None, None], Some(edge)) => target.0.normal_at(target.1, &edge),
            ([None, None], None) => unit_or(-heading, DVec2::X),
            _ => sides[0] + sides[1],
        };
        Self { normal, sides }
    }
}

/// Of the edges at a vertex, the part of the one that lies flattest against `normal`. Only those of
/// this `radius` count, since a smaller rounding does not reach the point that was hit.
pub(in crate::query) fn part_at_joint(
    view: &ShapeView<'_>,
    joint: &Vertex<'_>,
    radius: f64,
    normal: DVec2,
) -> Option<u32> {
    let mut flattest = None;
    view.edges_at(joint, |edge| {
        let key = (edge.segment.slant(normal), view.part_at(edge, joint.at));
        if edge.radius() >= radius && flattest.is_none_or(|flattest| key < flattest) {
            flattest = Some(key);
        }
    });
    flattest.map(|(_, part)| part)
}
