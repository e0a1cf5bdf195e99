//! An outline cut into vertical strips of about equally many edges. Each is made into convex pieces
//! when it is first needed.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

use super::cut_short::{Budgeted, CutShort};
use super::pieces::PieceTree;
use super::sweep::SweepEdge;
use crate::error::{HeapBytes, Result, TryGrow, list_bytes};
use crate::math::aabb::Aabb;
use crate::math::sort::Introsort;
use crate::math::tolerances::push_out::LEAVES_PER_STRIP;
use crate::shape::edge_tree::outline::Outline;

pub(crate) struct Strips {
    /// The x at which each strip begins, and then that at which the last one ends.
    cuts: Vec<f32>,
    /// The pieces of each strip, once they are made. `None` stands for a strip that is too tangled to cut up.
    trees: Vec<OnceLock<Option<PieceTree>>>,
}

impl HeapBytes for Strips {
    fn heap_bytes(&self) -> usize {
        let made = self.trees.iter().filter_map(|tree| tree.get()?.as_ref());
        self.cuts.heap_bytes()
            + list_bytes(&self.trees)
            + made.map(PieceTree::heap_bytes).sum::<usize>()
    }
}

impl Strips {
    /// The strips of `outline`, which the first call puts in `cell`.
    pub(super) fn kept_in<'g>(cell: &'g OnceLock<Self>, outline: &Outline) -> Result<&'g Self> {
        if let Some(known) = cell.get() {
            return Ok(known);
        }
        let tree = outline.tree();
        let mut samples = Vec::try_collect(tree.leaves.iter().map(|leaf| leaf.x[0]))?;
        samples.introsort_by(f32::total_cmp);
        let (Aabb { min, max }, count) = (tree.bounds, samples.len().div_ceil(LEAVES_PER_STRIP));
        let mut cuts = Vec::try_collect([min.x])?;
        for cut in (1..count).map(|strip| samples[strip * (samples.len() / count)]) {
            if cuts[cuts.len() - 1] < cut && cut < max.x {
                cuts.try_push(cut)?;
            }
        }
        let trees = Vec::try_collect(cuts.iter().map(|_| OnceLock::new()))?;
        cuts.try_push(max.x)?;
        Ok(cell.get_or_init(|| Self { cuts, trees }))
    }

    #[inline]
    pub(super) fn count(&self) -> u32 {
        self.trees.len() as u32
    }

    #[inline]
    pub(super) fn span(&self, [first, end]: [u32; 2]) -> [f64; 2] {
        [self.cuts[first as usize].into(), self.cuts[end as usize].into()]
    }

    /// A range that is not empty, and has all the strips that meet a box.
    pub(super) fn near(&self, region: Aabb) -> [u32; 2] {
        let inner = &self.cuts[1..self.trees.len()];
        let first = inner.partition_point(|&cut| cut < region.min.x) as u32;
        [first, first.max(inner.partition_point(|&cut| cut <= region.max.x) as u32) + 1]
    }

    /// The pieces of a strip for which [`Strips::pieces`] has succeeded.
    #[inline]
    pub(super) fn made(&self, strip: u32) -> &PieceTree {
        let tree = self.trees[strip as usize].get().and_then(Option::as_ref);
        tree.expect("a strip is opened before its pieces are")
    }

    #[inline]
    pub(super) fn pieces(&self, outline: &Outline, strip: u32) -> Budgeted<&PieceTree> {
        let cell = &self.trees[strip as usize];
        if cell.get().is_none() {
            let tree = match cut_up(outline, self.span([strip, strip + 1])) {
                Ok(tree) => Some(tree),
                Err(CutShort::OutOfWork) => None,
                Err(failure) => return Err(failure),
            };
            cell.get_or_init(|| tree);
        }
        cell.get().and_then(Option::as_ref).ok_or(CutShort::OutOfWork)
    }
}

/// The pieces of an outline between two values of x.
#[cold]
fn cut_up(outline: &Outline, span: [f64; 2]) -> Budgeted<PieceTree> {
    let (mut region, mut edges, mut outcome) = (outline.tree().bounds, Vec::new(), Ok(()));
    (region.min.x, region.max.x) = (span[0] as f32, span[1] as f32);
    let _ = outline.each_edge_in(region, &mut |number, edge| {
        outcome = edges.try_push((outline.pieces.index_of(number), *edge));
        if outcome.is_ok() { Continue(()) } else { Break(()) }
    });
    outcome?;
    let (mut tree, mut boxes, mut box_count) = (PieceTree::default(), Vec::new(), 0);
    for child in edges.chunk_by(|a, b| a.0 == b.0) {
        let radius = outline.pieces.list.get(child[0].0).map_or(0.0, |piece| piece.radius);
        let mut edges = child.iter().map(|&(_, edge)| edge);
        if radius == 0.0 && edges.clone().all(|edge| edge.is_square()) {
            // Children that are built of boxes are swept together, so flush ones become one piece.
            boxes.try_reserve(child.len())?;
            boxes.extend(edges.filter_map(|edge| SweepEdge::new(&edge, box_count)));
            box_count += 1;
        } else {
            tree.add_outline(&mut edges, span, radius)?;
        }
    }
    tree.add_union(boxes, span, 0.0)?;
    Ok(tree.finish()?)
}
