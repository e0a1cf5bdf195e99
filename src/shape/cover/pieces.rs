//! Convex pieces in a binary BVH that is built by median splits, so a node is just a range of them.

use super::cut_short::Budgeted;
use super::sides::{CoverSide, sides_between};
use super::sweep::{SweepEdge, SweptPieces, sweep};
use crate::error::{Result, TryGrow, sum_heap_bytes};
use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::push_out::SWEEP_BUDGET;
use crate::shape::edge_tree::outline::LocalEdge;
use crate::shape::spatial_order::sort_spatially;

/// A convex polygon with a radius of its own, which is that of a compound's child.
pub(crate) struct CoverPiece<'s> {
    /// Counterclockwise, with y up.
    pub sides: &'s [CoverSide],
    pub radius: f32,
    /// Whether it is a point or an edge of no width.
    pub thin: bool,
}

#[derive(Clone, Copy)]
struct StoredPiece {
    bounds: AabbF64,
    sides: [u32; 2],
    radius: f32,
    thin: bool,
}

#[derive(Default)]
pub(super) struct PieceTree {
    pieces: Vec<StoredPiece>,
    sides: Vec<CoverSide>,
    /// The box of each range of two or more pieces, at the place where the range is halved.
    branches: Vec<AabbF64>,
    /// The steps of all its sweeps.
    work: usize,
}

sum_heap_bytes!(PieceTree: pieces, sides, branches);

impl PieceTree {
    /// Adds what one even-odd outline has between two values of x.
    pub fn add_outline(
        &mut self,
        edges: &mut dyn Iterator<Item = LocalEdge>,
        span: [f64; 2],
        radius: f32,
    ) -> Budgeted<()> {
        let mut boundary = Vec::new();
        for edge in edges {
            if edge.thin {
                self.add(
                    &sides_between(edge.from.as_dvec2(), edge.to.as_dvec2(), true),
                    radius,
                    true,
                )?;
            } else if let Some(edge) = SweepEdge::new(&edge, 0) {
                boundary.try_push(edge)?;
            }
        }
        self.add_union(boundary, span, radius)
    }

    /// Adds the union of the outlines that some edges belong to.
    pub fn add_union(
        &mut self,
        edges: Vec<SweepEdge>,
        span: [f64; 2],
        radius: f32,
    ) -> Budgeted<()> {
        let mut budget = SWEEP_BUDGET - self.work;
        let found: SweptPieces<'_> = &mut |sides| self.add(sides, radius, false);
        sweep(edges, span, &mut budget, found)?;
        self.work = SWEEP_BUDGET - budget;
        Ok(())
    }

    fn add(&mut self, sides: &[CoverSide], radius: f32, thin: bool) -> Result<()> {
        let (bounds, first) = (CoverSide::bounds(sides), self.sides.len() as u32);
        self.sides.try_reserve(sides.len())?;
        self.sides.extend_from_slice(sides);
        let sides = [first, self.sides.len() as u32];
        self.pieces.try_push(StoredPiece { bounds, sides, radius, thin })
    }

    pub fn finish(mut self) -> Result<Self> {
        sort_spatially(&mut self.pieces, &|piece| {
            (piece.bounds.centre().as_vec2(), piece.sides[0])
        });
        if self.count() > 1 {
            self.branches = Vec::try_collect(self.pieces.iter().map(|piece| piece.bounds))?;
            self.fit([0, self.count()]);
        }
        Ok(self)
    }

    fn fit(&mut self, range: [u32; 2]) -> AabbF64 {
        if range[1] - range[0] > 1 {
            let [low, high] = Self::halves(range);
            self.branches[high[0] as usize] = self.fit(low).union(self.fit(high));
        }
        self.bounds(range)
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.pieces.len() as u32
    }

    #[inline]
    pub fn halves([first, end]: [u32; 2]) -> [[u32; 2]; 2] {
        [[first, first.midpoint(end)], [first.midpoint(end), end]]
    }

    #[inline]
    pub fn bounds(&self, [first, end]: [u32; 2]) -> AabbF64 {
        match end - first {
            1 => self.pieces[first as usize].bounds,
            _ => self.branches[first.midpoint(end) as usize],
        }
    }

    #[inline]
    pub fn piece(&self, index: u32) -> CoverPiece<'_> {
        let StoredPiece { sides: [first, end], radius, thin, .. } = self.pieces[index as usize];
        CoverPiece { sides: &self.sides[first as usize..end as usize], radius, thin }
    }
}
