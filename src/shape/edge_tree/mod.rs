//! An implicit 8-wide BVH of AABBs over consecutive edges.
//!
//! Neighbours along an outline are neighbours in space, so the tree needs no sorting and no pointers:
//! child k of node i is node 8i + k of the level below.
//!
//! [`descend`] is the one culling walk of a tree. `edges_in_region.rs`, `ray_parity.rs` and `disc.rs`
//! each give it a test of a node. `edge_pairs.rs` walks two trees at once. For casts,
//! `ray_walk.rs` and `swept_pairs.rs` go nearest first.

mod branches;
mod disc;
pub(super) mod edge_pairs;
pub(super) mod edges_in_region;
pub(super) mod face_table;
pub(super) mod inner_discs;
pub(super) mod open_cells;
pub(super) mod outline;
pub(super) mod pieces;
pub(super) mod pixel_grid;
mod ray_parity;
pub(super) mod ray_walk;
pub(super) mod snug_disc;
pub(super) mod stored;
pub(super) mod swept_pairs;
#[cfg(any(test, debug_assertions))]
mod validate;
pub(super) mod winding;

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::Simd;
use glam::Vec2;

use crate::convex::Convex;
use crate::error::sum_heap_bytes;
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::simd::points8::Points8;

/// Enough levels for the most edges that a geometry can have.
pub(crate) const MAX_HEIGHT: usize = 9;

/// Eight edges, each from one point to the next. A lane that is neither `boundary` nor `thin` is no
/// edge: it jumps to the next chain, or pads the last leaf.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leaf {
    pub x: [f32; 9],
    pub y: [f32; 9],
    /// Edges with solid on exactly one side.
    pub boundary: u8,
    /// Edges of zero width, which bound no area.
    pub thin: u8,
    /// Edges that begin a connected chain.
    pub starts: u8,
    /// Edges with the solid on their left, if the outline [knows them](outline::Outline::has_solid_sides).
    pub solid_on_left: u8,
}

impl Leaf {
    /// The edges of a point, a segment or a box.
    #[inline]
    pub fn of_primitive(convex: Convex<'_>) -> Self {
        let solid = matches!(convex, Convex::Box(_));
        let a = convex.corner(0);
        let [b, c, d] = match convex {
            Convex::Segment(_, to) => [to, a, a],
            Convex::Box(_) => [convex.corner(1), convex.corner(2), convex.corner(3)],
            Convex::Point(_) | Convex::Polygon(_) => [a; 3],
        };
        Self {
            x: [a.x, b.x, c.x, d.x, a.x, a.x, a.x, a.x, a.x],
            y: [a.y, b.y, c.y, d.y, a.y, a.y, a.y, a.y, a.y],
            boundary: if solid { 0b1111 } else { 0 },
            thin: u8::from(!solid),
            starts: 1,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn point(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    /// The start and the end of each lane.
    #[inline(always)]
    pub fn ends<S: Simd>(&self, simd: S) -> [Points8<S>; 2] {
        [
            Points8::load(simd, &self.x[..8], &self.y[..8]),
            Points8::load(simd, &self.x[1..], &self.y[1..]),
        ]
    }

    /// A bit for each lane that is an edge.
    #[inline(always)]
    pub fn edges(&self) -> u64 {
        u64::from(self.boundary | self.thin)
    }

    /// The box of each lane, be it an edge or not.
    #[inline(always)]
    pub fn boxes(&self) -> Aabb8 {
        let mut boxes = Aabb8::EMPTY;
        for lane in 0..8 {
            boxes.set(lane, Aabb::spanning(self.point(lane), self.point(lane + 1)));
        }
        boxes
    }
}

/// A leaf (level 0) or a node above the leaves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EdgeNode {
    pub level: u32,
    pub index: u32,
}

impl EdgeNode {
    /// The child in a lane. For a leaf, the index of the child is the number of an edge.
    #[inline(always)]
    pub fn child(self, lane: usize) -> Self {
        Self { level: self.level.wrapping_sub(1), index: self.index * 8 + lane as u32 }
    }

    /// The node that is `step` places further along this level.
    #[inline(always)]
    pub fn sibling(self, step: u32) -> Self {
        Self { index: self.index + step, ..self }
    }
}

/// Visits `node`, and depth first the children that each visit asks for, with a bit for each.
#[inline(always)]
fn descend<B>(
    mut node: EdgeNode,
    mut visit: impl FnMut(EdgeNode) -> ControlFlow<B, u8>,
) -> ControlFlow<B> {
    // The stack is one integer: a byte for each level, with a bit for each lane still to open.
    let (top, mut waiting) = (node.level, 0u128);
    loop {
        let mut lanes = visit(node)?;
        while lanes == 0 {
            if node.level == top {
                return Continue(());
            }
            (node, lanes) =
                (EdgeNode { level: node.level + 1, index: node.index / 8 }, waiting as u8);
            waiting >>= 8;
        }
        waiting = waiting << 8 | u128::from(lanes & (lanes - 1));
        node = node.child(lanes.trailing_zeros() as usize);
    }
}

/// What a node above the leaves knows of its eight children.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeBranch {
    pub boxes: Aabb8,
    /// The y at which each child begins, and then the y at which the last one ends.
    pub heights: [f32; 9],
    /// The y at which each child's first gap begins, and that at which its last one ends. A gap is a lane
    /// that is no boundary, such as the jump from one ring to the next.
    pub gaps: [[f32; 8]; 2],
    /// The children in which each gap starts as high as the one before it ends, as it does after a closed
    /// ring. A level ray that passes through such a child crosses an odd number of its boundary edges just
    /// if an odd number of these four heights is above it: those of its ends, and those in `gaps`.
    pub looped: u8,
}

/// The nodes above the leaves, lowest level first.
#[derive(Debug, Default)]
pub(crate) struct EdgeBranches {
    pub nodes: Vec<EdgeBranch>,
    /// The index in `nodes` at which each level begins.
    pub level_starts: [u32; MAX_HEIGHT + 1],
    /// The level of the root; 0 if there is only one leaf.
    pub height: u32,
}

sum_heap_bytes!(EdgeBranches: nodes);

impl EdgeBranches {
    pub const NONE: &Self =
        &Self { nodes: Vec::new(), level_starts: [0; MAX_HEIGHT + 1], height: 0 };
}

/// A view of the edges of any outline, be they stored or on the stack.
#[derive(Clone, Copy)]
pub(crate) struct EdgeTree<'t> {
    pub leaves: &'t [Leaf],
    pub branches: &'t EdgeBranches,
    pub bounds: Aabb,
}

impl<'t> EdgeTree<'t> {
    /// The tree of a box, whose one leaf is put in `spare`.
    #[inline(always)]
    pub fn of_box(bounds: Aabb, spare: &'t mut Option<Leaf>) -> Self {
        let leaves = std::slice::from_ref(spare.insert(Leaf::of_primitive(Convex::Box(bounds))));
        Self { leaves, branches: EdgeBranches::NONE, bounds }
    }

    /// In order, without the lanes that are no edge.
    pub fn edge_numbers(&self) -> impl Iterator<Item = u32> + Clone + use<'t> {
        let leaves = (0u32..).step_by(8).zip(self.leaves);
        leaves.flat_map(|(first, leaf)| {
            (0..8).filter(|lane| leaf.edges() >> lane & 1 != 0).map(move |lane| first + lane)
        })
    }

    #[inline(always)]
    pub fn root(&self) -> EdgeNode {
        EdgeNode { level: self.branches.height, index: 0 }
    }

    #[inline(always)]
    fn branch(&self, node: EdgeNode) -> &EdgeBranch {
        &self.branches.nodes
            [(self.branches.level_starts[node.level as usize] + node.index) as usize]
    }

    /// The boxes of the children of a node above the leaves.
    #[inline(always)]
    pub fn boxes(&self, node: EdgeNode) -> &Aabb8 {
        &self.branch(node).boxes
    }

    #[inline(always)]
    pub fn bounds_of(&self, node: EdgeNode) -> Aabb {
        if node.level == self.branches.height {
            return self.bounds;
        }
        self.boxes(EdgeNode { level: node.level + 1, index: node.index / 8 })
            .get(node.index as usize % 8)
    }

    #[inline(always)]
    pub fn edge_ends(&self, edge: u32) -> (Vec2, Vec2) {
        let (leaf, lane) = (&self.leaves[edge as usize / 8], edge as usize % 8);
        (leaf.point(lane), leaf.point(lane + 1))
    }

    #[inline(always)]
    pub fn is_thin(&self, edge: u32) -> bool {
        self.leaves[edge as usize / 8].thin >> (edge % 8) & 1 != 0
    }

    #[inline(always)]
    pub fn starts_chain(&self, edge: u32) -> bool {
        self.leaves[edge as usize / 8].starts >> (edge % 8) & 1 != 0
    }
}
