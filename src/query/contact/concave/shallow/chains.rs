//! The faces of a shape within a box: its edges there, joined where they are collinear, and put in chains.
//!
//! It follows the rules of `../faces.rs`, but in the shape's own coordinates. Ends that meet are equal there, so no
//! edge need be placed or measured first.

use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};

use super::lanes::{GROUPS, NO_FACE, Neighbours};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::real::Real;
use crate::math::simd::dispatch::set_lanes;
use crate::math::tolerances::concave_contacts::{MAX_FACES, STRAIGHT_SINE};
use crate::query::contact::concave::faces::pseudo_angle;
use crate::shape::LocalEdge;

/// A face has a bit for each of its edges.
const MAX_EDGES: usize = u64::BITS as usize;

/// A straight run of edges, or a lone point.
#[derive(Clone, Copy)]
struct ChainFace {
    ends: [Vec2; 2],
    edges: u64,
    radius: f32,
    thin: bool,
}

impl ChainFace {
    #[inline(always)]
    fn step(&self) -> DVec2 {
        self.ends[1].as_dvec2() - self.ends[0].as_dvec2()
    }

    #[inline(always)]
    fn is_point(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    #[inline(always)]
    fn leads_to(&self, other: &Self) -> bool {
        self.ends[1].cmpeq(other.ends[0]).all() & (self.radius == other.radius)
    }
}

/// Where the faces are measured from, in the shape's own coordinates.
#[derive(Clone, Copy)]
pub(super) struct ChainWindow {
    pub anchor: Vec2,
    pub scale: Vec2,
    /// A face is cut off this far to either side of the anchor, after the scale.
    pub width: f32,
}

/// The middles, steps and radii of eight faces. They are scaled, but not yet turned.
pub(super) type Columns = [[f32; 8]; 5];

/// It is declared apart from what uses it, which the compiler would otherwise copy with all this room.
#[derive(Default)]
pub(super) struct Chains {
    edges: ArrayVec<LocalEdge, MAX_EDGES>,
    faces: ArrayVec<ChainFace, MAX_FACES>,
    /// The index of the face in each lane, and the lane of the face after it. An unused lane follows each chain.
    lanes: ArrayVec<(u8, u8), { 8 * GROUPS }>,
    pub columns: ArrayVec<Columns, GROUPS>,
    /// A bit for each lane that is a face, and for each that is a lone point.
    pub used: u64,
    pub points: u64,
    /// A bound on the sum of the coordinates of any face, measured from the anchor.
    pub magnitude: f32,
}

impl Chains {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.faces.is_empty()
    }

    /// Adds an edge that has the solid on its left, or both sides of a thin one. `weld` is how far from straight a run
    /// may be, if the edge can be part of one. None if there is no room.
    #[inline(always)]
    pub fn add(&mut self, edge: LocalEdge, radius: f32, weld: Option<f64>) -> Option<()> {
        self.add_side(edge, radius, weld)?;
        if edge.thin && edge.from != edge.to {
            self.add_far_side(edge, radius, weld)
        } else {
            Some(())
        }
    }

    #[inline(never)]
    fn add_far_side(&mut self, edge: LocalEdge, radius: f32, weld: Option<f64>) -> Option<()> {
        self.add_side(edge.reversed(), radius, weld)
    }

    #[inline(always)]
    fn add_side(&mut self, edge: LocalEdge, radius: f32, weld: Option<f64>) -> Option<()> {
        self.edges.try_push(edge).ok()?;
        let edges = 1 << (self.edges.len() - 1);
        let mut face = ChainFace { ends: [edge.from, edge.to], edges, radius, thin: edge.thin };
        if let Some(weld) = weld {
            for index in (0..self.faces.len()).rev() {
                let other = &self.faces[index];
                let (is_before, is_after) = (other.leads_to(&face), face.leads_to(other));
                if (is_before | is_after) && are_straight(other, &face, weld) {
                    let end = usize::from(!is_before);
                    (face.ends[end], face.edges) = (other.ends[end], face.edges | other.edges);
                    self.faces.swap_remove(index);
                }
            }
        }
        self.faces.try_push(face).ok()
    }

    /// Whether a chain ends within `region`, as it does at a gap in a compound's stored surface.
    pub fn has_loose_end_in(&self, region: Aabb) -> bool {
        self.faces.iter().any(|face| {
            Aabb::at(face.ends[1]).meets(region)
                && !self.faces.iter().any(|other| face.leads_to(other))
        })
    }

    /// Gives the open chains and then the rings their lanes. None if there are too few.
    #[inline(always)]
    pub fn put_in_lanes(&mut self, window: ChainWindow, is_mirrored: bool) -> Option<()> {
        let (mut next, mut followers) = ([NO_FACE; 64], 0u64);
        for index in 0..self.faces.len() {
            if let Some(successor) = self.successor(index, is_mirrored) {
                (next[index % 64], followers) = (successor as u8, followers | 1 << successor);
            }
        }
        let (mut waiting, mut lane_of, mut whole_starts) =
            ((1u64 << self.faces.len()) - 1, [NO_FACE; 64], 0u64);
        while waiting != 0 {
            let heads = waiting & !followers;
            let mut index = if heads != 0 { heads } else { waiting }.trailing_zeros() as usize;
            if !self.lanes.is_empty() {
                self.lanes.try_push((NO_FACE, NO_FACE)).ok()?;
            }
            while index < 64 && waiting >> index & 1 != 0 {
                let lane = self.lanes.len();
                let [has_start, has_end] = self.write(lane, self.faces[index], window)?;
                self.lanes
                    .try_push((index as u8, if has_end { next[index] } else { NO_FACE }))
                    .ok()?;
                (lane_of[index], waiting) = (lane as u8, waiting & !(1 << index));
                (whole_starts, index) =
                    (whole_starts | u64::from(has_start) << index, next[index].into());
            }
        }
        for (_, next) in &mut self.lanes {
            let index = usize::from(*next) % 64;
            *next = if whole_starts >> index & 1 != 0 { lane_of[index] } else { NO_FACE };
        }
        Some(())
    }

    /// Where several outlines meet at a point, this goes round the solid sector, or for thin edges the empty one.
    #[inline(always)]
    fn successor(&self, index: usize, is_mirrored: bool) -> Option<usize> {
        let (face, mut found) = (&self.faces[index], 0u64);
        for other in self.faces.iter().rev() {
            found = found << 1 | u64::from(face.leads_to(other) & !other.is_point());
        }
        match found.count_ones() {
            _ if face.is_point() => None,
            0 => None,
            1 => Some(found.trailing_zeros() as usize),
            _ => self.sharpest_turn(face, found, is_mirrored),
        }
    }

    #[inline(never)]
    fn sharpest_turn(&self, face: &ChainFace, choices: u64, is_mirrored: bool) -> Option<usize> {
        let flip = DVec2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
        let rank = |index: usize| {
            let other = &self.faces[index];
            let turn =
                pseudo_angle(face.step().normalize() * flip, other.step().normalize() * flip);
            if face.thin || other.thin { -turn } else { turn }
        };
        set_lanes(choices).reduce(|best, index| if rank(index) > rank(best) { index } else { best })
    }

    /// Returns which ends of the face are not cut off.
    #[inline(always)]
    fn write(&mut self, lane: usize, face: ChainFace, window: ChainWindow) -> Option<[bool; 2]> {
        let mut step = (face.ends[1] - face.ends[0]) * window.scale;
        let (mut middle, mut has_ends) =
            ((face.ends[0] - window.anchor) * window.scale + step * 0.5, [true; 2]);
        if (middle.abs() + step.abs() * 0.5).element_sum() > window.width {
            let Some(rest) = cut_to(window, &face) else { return Some([false; 2]) };
            (middle, step, has_ends) = rest;
        }
        while self.columns.len() <= lane / 8 {
            self.columns.try_push([[0.0; 8]; 5]).ok()?;
        }
        for (column, value) in
            self.columns[lane / 8].iter_mut().zip([middle.x, middle.y, step.x, step.y, face.radius])
        {
            column[lane % 8] = value;
        }
        self.magnitude = self.magnitude.at_least((middle.abs() + step.abs() * 0.5).element_sum());
        (self.used, self.points) =
            (self.used | 1 << lane, self.points | u64::from(face.is_point()) << lane);
        Some(has_ends)
    }

    #[inline(always)]
    pub fn link(&self, neighbours: &mut Neighbours) {
        for (lane, &(_, next)) in self.lanes.iter().enumerate() {
            // No face has the last lane, which takes the links that lead nowhere.
            (neighbours[1][lane % 64], neighbours[0][usize::from(next) % 64]) = (next, lane as u8);
        }
    }

    /// The edge of the face in a lane that is under `foot`, which is measured from the anchor.
    #[inline(always)]
    pub fn edge_at(&self, lane: usize, anchor: Vec2, foot: impl FnOnce() -> Vec2) -> &LocalEdge {
        let edges = self.faces[usize::from(self.lanes[lane].0)].edges;
        let mut best = &self.edges[edges.trailing_zeros() as usize];
        if edges & (edges - 1) != 0 {
            let (foot, mut least) = (foot(), f32::MAX);
            let axis =
                usize::from((best.to.y - best.from.y).abs() > (best.to.x - best.from.x).abs());
            for edge in set_lanes(edges).map(|index| &self.edges[index]) {
                let [from, to] =
                    [edge.from, edge.to].mapped(|end| end[axis] - anchor[axis] - foot[axis]);
                let distance = from.at_most(to).at_least(-from.at_least(to));
                if distance < least {
                    (best, least) = (edge, distance);
                }
            }
        }
        best
    }
}

#[inline(always)]
fn are_straight(first: &ChainFace, second: &ChainFace, weld: f64) -> bool {
    let (a, b) = (first.step(), second.step());
    let (longer, along) = (a.abs().max(b.abs()).max_element(), a.dot(b));
    (along > 0.0)
        & (a.perp_dot(b).abs() <= (along * STRAIGHT_SINE + longer * weld).at_most(along))
        & (first.thin == second.thin)
}

/// The middle and the step of what is left of a long face, and which of its ends are. None if nothing is.
#[inline(never)]
fn cut_to(window: ChainWindow, face: &ChainFace) -> Option<(Vec2, Vec2, [bool; 2])> {
    let (scale, width) = (window.scale.as_dvec2(), f64::from(window.width));
    let (start, step) =
        ((face.ends[0].as_dvec2() - window.anchor.as_dvec2()) * scale, face.step() * scale);
    let (length, tangent) = (step.length(), step.normalize_or(DVec2::X));
    let nearest = -start.dot(tangent);
    let (from, to) = ((nearest - width).at_least(0.0), (nearest + width).at_most(length));
    (from <= to && start.perp_dot(tangent).abs() <= width).then(|| {
        (
            (start + tangent * from.midpoint(to)).as_vec2(),
            (tangent * (to - from)).as_vec2(),
            [from == 0.0, to == length],
        )
    })
}
