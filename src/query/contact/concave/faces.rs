//! The faces of one shape near another: its real edges, joined where they are collinear, and linked to
//! their neighbours so that each end is known to be convex or hollow.

use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};

use crate::math::measure::unit_or;
use crate::math::tolerances::concave_contacts::{JOIN_COSINE, MAX_FACES, STRAIGHT_SINE};
use crate::shape::SurfaceEdge;

/// What the outline does at an end of a face.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FaceEnd {
    Convex,
    Hollow,
    /// The outline goes on out of reach.
    Unknown,
}

/// The edge of the shape that one end of a face came from.
#[derive(Clone, Copy)]
pub(super) struct SourceEdge {
    pub local: [Vec2; 2],
    pub part: u32,
    /// How much of the face it makes up. Negative if it belongs to another body of the same ground.
    pub length: f32,
}

/// A straight run of surface with the solid on its left, or a lone point, whose directions are zero.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub ends: [DVec2; 2],
    /// Of length 1.
    pub tangent: DVec2,
    /// The tangents of the faces before and after this one, where the joint is convex.
    pub neighbours: [DVec2; 2],
    pub length: f64,
    pub sources: [SourceEdge; 2],
    pub radius: f32,
    pub joints: [FaceEnd; 2],
    /// Whether it is one side of an edge of no width.
    pub thin: bool,
    /// The face that goes on from its end, unless that joint is unknown.
    next: u8,
}

impl Face {
    /// Of length 1, out of the solid.
    #[inline(always)]
    pub fn normal(&self) -> DVec2 {
        -self.tangent.perp()
    }

    /// How far in front of the face's line a point is.
    #[inline(always)]
    pub fn height(&self, point: DVec2) -> f64 {
        (point - self.ends[0]).perp_dot(self.tangent)
    }

    /// How far past the face's start a point is.
    #[inline(always)]
    pub fn along(&self, point: DVec2) -> f64 {
        (point - self.ends[0]).dot(self.tangent)
    }

    /// The [`Face::height`] of each end of another face.
    #[inline(always)]
    pub fn heights_of(&self, other: &Self) -> [f64; 2] {
        [self.height(other.ends[0]), self.height(other.ends[1])]
    }

    /// Whether each face has its ends on both sides of the other, by more than `error_bound`.
    #[inline(always)]
    pub fn crosses(&self, other: &Self, error_bound: f64) -> bool {
        let straddles = |[from, to]: [f64; 2]| from.min(-to).max(to.min(-from)) > error_bound;
        straddles(self.heights_of(other)) && straddles(other.heights_of(self))
    }

    /// How far [`Face::along`] this one each end of another face is.
    #[inline(always)]
    pub fn places_of(&self, other: &Self) -> [f64; 2] {
        [self.along(other.ends[0]), self.along(other.ends[1])]
    }

    #[inline(always)]
    pub fn at(&self, along: f64) -> DVec2 {
        self.ends[0] + self.tangent * along
    }

    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.length == 0.0
    }

    #[inline(always)]
    pub fn is_convex_at(&self, end: usize) -> bool {
        self.joints[end] == FaceEnd::Convex
    }

    /// The direction in which the outline arrives at an end.
    #[inline(always)]
    pub fn way_into(&self, end: usize) -> Vec2 {
        if end == 0 { self.neighbours[0] } else { self.tangent }.as_vec2()
    }

    /// How far `direction` is within the normal cone of a convex end; negative if it is outside.
    #[inline(always)]
    pub fn within_cone(&self, end: usize, direction: DVec2) -> f64 {
        let [arriving, leaving] = match end {
            0 => [self.neighbours[0], self.tangent],
            _ => [self.tangent, self.neighbours[1]],
        };
        direction.dot(arriving).min(-direction.dot(leaving))
    }
}

/// It is declared apart from what uses it, which the compiler would otherwise copy with all this room.
pub(super) type FaceList = ArrayVec<Face, MAX_FACES>;

const _: () = assert!(MAX_FACES <= 64, "a set of faces is kept as the bits of a word");

/// The faces that have been gathered of one shape.
pub(super) struct Faces<'r> {
    pub list: &'r mut FaceList,
    /// The greatest rounding error of any end.
    pub error_bound: f64,
    /// Ends this near each other count as one. It is 0 unless buried edges were removed on the spot.
    pub weld: f64,
}

impl<'r> Faces<'r> {
    #[inline(always)]
    pub fn new(list: &'r mut FaceList) -> Self {
        Self { list, error_bound: 0.0, weld: 0.0 }
    }

    pub fn clear(&mut self) {
        self.list.clear();
        (self.error_bound, self.weld) = (0.0, 0.0);
    }

    /// Adds an edge, or both sides of a thin one. Returns false if there is no room.
    #[inline(always)]
    pub fn add(&mut self, edge: &SurfaceEdge) -> bool {
        self.error_bound = self.error_bound.max(edge.error_bound);
        self.weld = self.weld.max(edge.weld);
        let [from, to] = edge.ends;
        self.add_side(edge) && (!edge.thin || from == to || self.add_far_side(edge))
    }

    #[inline(never)]
    fn add_far_side(&mut self, edge: &SurfaceEdge) -> bool {
        self.add_side(&edge.reversed())
    }

    #[inline(always)]
    fn add_side(&mut self, edge: &SurfaceEdge) -> bool {
        let vector = edge.ends[1] - edge.ends[0];
        let length = vector.length();
        let covered = if edge.is_own { length as f32 } else { -1.0 };
        if self.list.is_full() {
            return false;
        }
        self.list.push(Face {
            ends: edge.ends,
            tangent: if length > 0.0 { vector / length } else { DVec2::ZERO },
            neighbours: [DVec2::ZERO; 2],
            length,
            sources: [SourceEdge { local: edge.local, part: edge.part, length: covered }; 2],
            radius: edge.radius,
            joints: [if length > 0.0 { FaceEnd::Unknown } else { FaceEnd::Convex }; 2],
            thin: edge.thin,
            next: 0,
        });
        if edge.may_run_on && self.list.len() > 1 {
            self.join_last();
        }
        true
    }

    /// Joins the last face with each other that it goes straight on from, or into.
    #[inline(never)]
    fn join_last(&mut self) {
        let mut index = self.list.len() - 1;
        while index > 0 {
            index -= 1;
            let last = self.list.len() - 1;
            let (other, face) = (&self.list[index], &self.list[last]);
            if other.tangent.dot(face.tangent) >= JOIN_COSINE
                && let Some(joined) = self.joined(other, face).or_else(|| self.joined(face, other))
            {
                self.list[last] = joined;
                self.list.remove(index);
                index = last - 1;
            }
        }
    }

    /// One face for two, if the second goes straight on from the first.
    #[inline]
    fn joined(&self, first: &Face, second: &Face) -> Option<Face> {
        let shorter = first.length.min(second.length);
        let bend = first.tangent.perp_dot(second.tangent).abs() * shorter;
        let is_straight = bend <= shorter * STRAIGHT_SINE + self.error_bound + self.weld;
        (self.leads_to(first, second) && is_straight && first.thin == second.thin).then(|| {
            let ends = [first.ends[0], second.ends[1]];
            let tangent = unit_or(ends[1] - ends[0], first.tangent);
            let (length, sources) =
                (tangent.dot(ends[1] - ends[0]), [first.sources[0], second.sources[1]]);
            Face { ends, tangent, length, sources, ..*first }
        })
    }

    #[inline(always)]
    fn leads_to(&self, first: &Face, second: &Face) -> bool {
        let apart = (first.ends[1] - second.ends[0]).abs();
        (apart.x <= self.weld) & (apart.y <= self.weld) & (first.radius == second.radius)
    }

    /// Finds each face's neighbours. `is_simple` says that at most two edges meet anywhere.
    #[inline]
    pub fn link(&mut self, is_simple: bool) {
        for index in 0..self.list.len() {
            let Some(next) = self.successor(index, is_simple) else { continue };
            let (arriving, leaving) = (self.list[index].tangent, self.list[next].tangent);
            let turn = arriving.perp_dot(leaving);
            let is_tip = turn.abs() <= STRAIGHT_SINE && arriving.dot(leaving) < 0.0;
            let joint = if turn > 0.0 || is_tip { FaceEnd::Convex } else { FaceEnd::Hollow };
            let face = &mut self.list[index];
            (face.joints[1], face.neighbours[1], face.next) = (joint, leaving, next as u8);
            (self.list[next].joints[0], self.list[next].neighbours[0]) = (joint, arriving);
        }
    }

    /// Where several outlines meet at a point, this goes round the solid sector, so that tiles which
    /// only share a corner keep their convex corners. Thin edges have no solid sector, so they go round
    /// the empty one.
    #[inline]
    fn successor(&self, index: usize, is_simple: bool) -> Option<usize> {
        let face = &self.list[index];
        let follows = |other: &Face| self.leads_to(face, other) && !other.is_point();
        if face.is_point() {
            return None;
        }
        if is_simple {
            let likely = [index + 1, index.wrapping_sub(1)];
            let found = likely.into_iter().find(|&at| self.list.get(at).is_some_and(follows));
            return found.or_else(|| self.list.iter().position(follows));
        }
        let mut best = None::<(f64, usize)>;
        for (at, other) in self.list.iter().enumerate() {
            if at != index && follows(other) {
                let turn = pseudo_angle(face.tangent, other.tangent);
                let rank = if face.thin || other.thin { -turn } else { turn };
                if best.is_none_or(|(most, _)| rank > most) {
                    best = Some((rank, at));
                }
            }
        }
        best.map(|(_, at)| at)
    }

    /// A point of each lone point or closed ring. Only those can lie wholly inside the other shape.
    pub fn closed_outlines(&self) -> impl Iterator<Item = DVec2> {
        let mut seen = 0u128;
        self.list.iter().enumerate().filter_map(move |(first, face)| {
            let (mut at, earlier) = (first, seen);
            while seen >> at & 1 == 0 && self.list[at].joints[1] != FaceEnd::Unknown {
                seen |= 1 << at;
                at = if face.is_point() { at } else { self.list[at].next.into() };
            }
            // Where thin edges join a ring, the walk may close without coming back to its start.
            ((seen & !earlier) >> at & 1 != 0).then_some(face.ends[0])
        })
    }
}

/// A number from −2 to 2 that grows with the left turn between two unit vectors. Turning back is 2.
pub(super) fn pseudo_angle(from: DVec2, to: DVec2) -> f64 {
    let size = 1.0 - from.dot(to);
    if from.perp_dot(to) < -STRAIGHT_SINE { -size } else { size }
}
