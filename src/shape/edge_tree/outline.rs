//! The edges of a geometry, as the leaves of an [`EdgeTree`].

use std::ops::ControlFlow;

use glam::Vec2;
use triomphe::Arc;

use super::branches::build_branches;
use super::face_table::{StoredFaces, face_table};
use super::pieces::{CompoundPiece, CompoundPieces};
use super::pixel_grid::PixelGrid;
use super::winding::Winding;
use super::{EdgeBranches, EdgeTree, Leaf};
use crate::error::{Result, TryGrow, sum_heap_bytes};
use crate::math::aabb::Aabb;
use crate::math::simd::dispatch::set_lanes;
use crate::math::tolerances::concave_contacts::MAX_PLAIN_LEAVES;

/// An edge in local coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LocalEdge {
    pub from: Vec2,
    pub to: Vec2,
    /// The caller's number for it: the index of the point at which it starts.
    pub part: u32,
    pub thin: bool,
}

impl LocalEdge {
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// Whether it is a boundary that is level or upright.
    #[inline]
    pub fn is_square(&self) -> bool {
        !self.thin && self.from.cmpeq(self.to).any()
    }
}

/// The stored edges of a polygon, a polyline, a mask or a compound.
#[derive(Debug)]
pub(crate) struct Outline {
    leaves: Vec<Leaf>,
    branches: EdgeBranches,
    bounds: Aabb,
    /// The part of each edge. Empty if each part is just the edge's place among the edges.
    parts: Vec<u32>,
    /// How many resolved rings end before each leaf. Empty unless there are several.
    rings_before: Vec<u32>,
    /// How many connected runs of edges there are.
    pub chains: u32,
    pub has_area: bool,
    pub has_thin_edges: bool,
    /// Whether it is known that every edge is a boundary, and is level or upright.
    pub is_rectilinear: bool,
    /// Whether it is known that edges meet only at ends of both. False is always safe, but slower.
    pub untangled: bool,
    /// Which side is solid. None is always safe, but contacts then test each edge for its solid side.
    pub winding: Option<Winding>,
    /// Whether its leaves tell the solid side of each edge. That changes no result.
    pub has_solid_sides: bool,
    /// A bit for each lane that is an edge, if the outline is small and plain: only rings and lone points that
    /// touch nowhere, in which no edge goes straight on from another. Otherwise 0.
    pub plain_lanes: u64,
    /// Those edges, measured. It may be empty, and is for a convex polygon, which must be quick to make.
    pub face_table: Vec<StoredFaces>,
    pub pieces: CompoundPieces,
    /// A small compound's edges without those that are buried, for contacts.
    pub surface: Option<Arc<Outline>>,
    /// The pixels of a mask, or the cells of a copied tile map.
    pub pixels: Option<PixelGrid>,
    /// For resolved rings (see `rings/`), whether one may touch itself or another. None for other outlines.
    pub resolved_may_touch: Option<bool>,
}

sum_heap_bytes!(Outline: leaves, branches, parts, rings_before, face_table, pieces, surface);

/// The edges between consecutive points, and from the last to the first if `closed`, without those of no
/// length. Points that all coincide give one thin edge.
#[inline]
pub(crate) fn path_edges(
    points: &[Vec2],
    first_part: u32,
    closed: bool,
) -> impl Iterator<Item = LocalEdge> {
    let is_point = points.iter().all(|&point| point == points[0]);
    let count = if is_point { points.len().min(1) } else { points.len() - usize::from(!closed) };
    let edge = move |at: usize| LocalEdge {
        from: points[at],
        to: *points.get(at + 1).unwrap_or(&points[0]),
        part: first_part + at as u32,
        thin: is_point || !closed,
    };
    (0..count).map(edge).filter(move |edge| is_point || edge.from != edge.to)
}

/// Appends the [`path_edges`].
pub(crate) fn push_path(
    edges: &mut Vec<LocalEdge>,
    points: &[Vec2],
    first_part: u32,
    closed: bool,
) -> Result<()> {
    edges.try_reserve(points.len())?;
    edges.extend(path_edges(points, first_part, closed));
    Ok(())
}

impl Outline {
    pub fn of_polyline(points: &[Vec2]) -> Result<Self> {
        let mut edges = Vec::new();
        push_path(&mut edges, points, 0, false)?;
        Self::new(&edges)
    }

    /// An edge that does not start where the one before it ends begins a new chain.
    pub fn new(edges: &[LocalEdge]) -> Result<Self> {
        let jumps = edges.windows(2).filter(|pair| pair[0].to != pair[1].from).count();
        let lanes = edges.len() + jumps;
        let last = edges.last().map_or(Vec2::ZERO, |edge| edge.to);
        let padding = Leaf { x: [last.x; 9], y: [last.y; 9], ..Leaf::default() };
        let mut leaves = Vec::try_collect(std::iter::repeat_n(padding, lanes.div_ceil(8).max(1)))?;
        let is_renumbered = jumps > 0 || edges.iter().zip(0..).any(|(edge, at)| edge.part != at);
        let mut parts = Vec::try_collect(0..if is_renumbered { lanes as u32 } else { 0 })?;

        let mut next = 0;
        for (index, edge) in edges.iter().enumerate() {
            let jumped = index > 0 && edges[index - 1].to != edge.from;
            next += usize::from(jumped);
            set_point(&mut leaves, next + 1, edge.to);
            let (leaf, bit) = (&mut leaves[next / 8], 1 << (next % 8));
            *(if edge.thin { &mut leaf.thin } else { &mut leaf.boundary }) |= bit;
            if index == 0 || jumped {
                leaf.starts |= bit;
                set_point(&mut leaves, next, edge.from);
            }
            if is_renumbered {
                parts[next] = edge.part;
            }
            next += 1;
        }
        if parts.iter().copied().eq(0..lanes as u32) {
            parts = Vec::new();
        }
        let (branches, bounds) = build_branches(&leaves, false)?;
        let outline = Self {
            leaves,
            branches,
            bounds: if edges.is_empty() { Aabb::at(last) } else { bounds },
            parts,
            rings_before: Vec::new(),
            chains: (jumps + usize::from(!edges.is_empty())) as u32,
            has_area: edges.iter().any(|edge| !edge.thin),
            has_thin_edges: edges.iter().any(|edge| edge.thin && edge.from != edge.to),
            is_rectilinear: !edges.is_empty() && edges.iter().all(LocalEdge::is_square),
            untangled: false,
            winding: None,
            has_solid_sides: false,
            plain_lanes: 0,
            face_table: Vec::new(),
            surface: None,
            pieces: CompoundPieces::default(),
            pixels: None,
            resolved_may_touch: None,
        };
        #[cfg(debug_assertions)]
        assert_eq!(outline.tree().validate(), Ok(()));
        Ok(outline)
    }

    /// The outline of leaves that hold resolved rings, with a lane that is no edge after each.
    pub fn of_resolved(leaves: Vec<Leaf>, chains: u32, may_touch: bool) -> Result<Self> {
        let mut outline = Self::new(&[])?;
        (outline.untangled, outline.resolved_may_touch) = (true, Some(may_touch));
        if chains > 1 {
            let mut count = 0;
            outline.rings_before.try_reserve_exact(leaves.len())?;
            outline.rings_before.extend(leaves.iter().map(|leaf| {
                let after = count + u32::from(ZERO_BITS[usize::from(leaf.boundary)]);
                std::mem::replace(&mut count, after)
            }));
        }
        if chains > 0 {
            (outline.branches, outline.bounds) = build_branches(&leaves, true)?;
            outline = Self { leaves, chains, has_area: true, ..outline };
        }
        let is_simple_ring = chains == 1 && !may_touch;
        outline.winding =
            Some(Winding { solid_is_left: true, is_simple_ring, may_run_on: may_touch });
        #[cfg(debug_assertions)]
        assert_eq!(outline.tree().validate(), Ok(()));
        Ok(outline)
    }

    /// Takes the `solid_on_left` of each leaf.
    pub fn set_solid_sides(&mut self, sides: &[u8]) {
        self.leaves.iter_mut().zip(sides).for_each(|(leaf, &left)| leaf.solid_on_left = left);
        self.has_solid_sides = true;
    }

    /// Sets `plain_lanes`, for an outline that is known to be plain.
    pub fn mark_as_plain(&mut self) {
        if self.leaves.len() <= MAX_PLAIN_LEAVES {
            self.plain_lanes =
                self.leaves.iter().rev().fold(0, |lanes, leaf| lanes << 8 | leaf.edges());
        }
    }

    /// Makes the `face_table` of a plain outline. `bounds` is the box of the whole shape's core.
    pub fn measure_faces(&mut self, bounds: Aabb) -> Result<()> {
        let Some(winding) = self.winding.filter(|_| self.plain_lanes != 0) else { return Ok(()) };
        let piece = |edge| self.pieces.list.iter().find(|piece| edge <= piece.last_edge);
        let describe = |edge| (self.part(edge), piece(edge).map_or(0.0, |piece| piece.radius));
        self.face_table =
            face_table((&self.leaves, self.plain_lanes), bounds, winding.solid_is_left, &describe)?;
        Ok(())
    }

    /// Gives each piece the next `edge_count` edges.
    pub fn set_pieces(&mut self, mut list: Vec<CompoundPiece>) {
        let mut numbers = self.tree().edge_numbers();
        for piece in &mut list {
            piece.last_edge = numbers.nth(piece.edge_count as usize - 1).unwrap_or(u32::MAX);
        }
        drop(numbers);
        self.pieces.list = list;
    }

    #[inline]
    pub fn tree(&self) -> EdgeTree<'_> {
        EdgeTree { leaves: &self.leaves, branches: &self.branches, bounds: self.bounds }
    }

    #[inline(always)]
    fn edge(&self, number: u32) -> LocalEdge {
        let tree = self.tree();
        let (from, to) = tree.edge_ends(number);
        LocalEdge { from, to, part: self.part(number), thin: tree.is_thin(number) }
    }

    /// The edges with their numbers, in order.
    pub fn local_edges(&self) -> impl Iterator<Item = (u32, LocalEdge)> {
        self.tree().edge_numbers().map(|number| (number, self.edge(number)))
    }

    /// Visits at least the edges that meet a box, with their numbers.
    #[inline]
    pub fn each_edge_in(
        &self,
        region: Aabb,
        visit: &mut impl FnMut(u32, &LocalEdge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.tree().each_in_box(region, |number| visit(number, &self.edge(number)))
    }

    /// The caller's number for an edge.
    #[inline]
    pub fn part(&self, edge: u32) -> u32 {
        self.parts.get(edge as usize).copied().unwrap_or_else(|| edge - self.rings_before(edge))
    }

    /// How many resolved rings end before a lane. Each is followed by one that is no edge.
    #[inline]
    pub fn rings_before(&self, lane: u32) -> u32 {
        self.rings_before.get(lane as usize / 8).map_or(0, |count| {
            let earlier = self.leaves[lane as usize / 8].boundary | u8::MAX << (lane % 8);
            count + u32::from(ZERO_BITS[usize::from(earlier)])
        })
    }

    /// The first lane of a resolved ring, or of the only one.
    pub fn ring_start(&self, ring: u32) -> u32 {
        ring.checked_sub(1).map_or(0, |before| self.ring_end(before) + 1)
    }

    /// The lane after the last edge of a resolved ring.
    pub fn ring_end(&self, ring: u32) -> u32 {
        let last = self.leaves.len() - 1;
        if ring + 1 == self.chains {
            return 8 * (last as u32 + 1) - self.leaves[last].boundary.leading_zeros();
        }
        let leaf = self.rings_before.partition_point(|&count| count <= ring) - 1;
        let mut jumps = set_lanes((!self.leaves[leaf].boundary).into());
        (8 * leaf + jumps.nth((ring - self.rings_before[leaf]) as usize).unwrap_or(0)) as u32
    }
}

/// The number of zero bits in each byte. Baseline x86-64 has no instruction that counts them.
static ZERO_BITS: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = (byte as u8).count_zeros() as u8;
        byte += 1;
    }
    table
};

/// Writes a point. Every eighth one ends a leaf and starts the next, so it is stored in both.
fn set_point(leaves: &mut [Leaf], index: usize, point: Vec2) {
    if let Some(leaf) = leaves.get_mut(index / 8) {
        (leaf.x[index % 8], leaf.y[index % 8]) = point.into();
    }
    if index > 0 && index.is_multiple_of(8) {
        let leaf = &mut leaves[index / 8 - 1];
        (leaf.x[8], leaf.y[8]) = point.into();
    }
}
