//! The bottom-up build of an edge tree: the nodes above some leaves.

use arrayvec::ArrayVec;
use fearless_simd::{f32x4, prelude::*};

use super::{EdgeBranch, EdgeBranches, Leaf};
use crate::error::Result;
use crate::math::aabb::{Aabb, Aabb8};
use crate::math::array::Mapped;
use crate::math::simd::baseline::{Baseline, baseline};
use crate::math::simd::dispatch::{set_lanes, vectorized};

/// What a parent stores of a subtree.
#[derive(Clone, Copy)]
struct Summary {
    bounds: Aabb,
    /// See [`EdgeBranch::gaps`]. None if its gaps do not link up.
    gap: Option<[f32; 2]>,
    /// The y of its first and of its last point.
    heights: [f32; 2],
}

const NO_GAP: [f32; 2] = [0.0; 2];

/// The heights at the ends of two gaps in a row, if the second starts as high as the first one ends.
#[inline]
fn linked(gap: [f32; 2], next: [f32; 2]) -> Option<[f32; 2]> {
    match (gap[0] == gap[1], next[0] == next[1]) {
        (_, true) => Some(gap),
        (true, _) => Some(next),
        _ => (gap[1] == next[0]).then_some([gap[0], next[1]]),
    }
}

fn bounds_of(leaf: &Leaf) -> Aabb {
    let ends = leaf.edges() | leaf.edges() << 1;
    Aabb::of_points(set_lanes(ends).map(|lane| leaf.point(lane)))
}

/// See [`Summary::gap`].
fn gap_of(leaf: &Leaf) -> Option<[f32; 2]> {
    set_lanes(u64::from(!leaf.boundary))
        .try_fold(NO_GAP, |gap, lane| linked(gap, [leaf.y[lane], leaf.y[lane + 1]]))
}

impl Summary {
    fn of_leaf(leaf: &Leaf) -> Self {
        Self { bounds: bounds_of(leaf), gap: gap_of(leaf), heights: [leaf.y[0], leaf.y[8]] }
    }

    fn join(self, next: Self) -> Self {
        Self {
            bounds: self.bounds.union(next.bounds),
            gap: self.gap.zip(next.gap).and_then(|(gap, next)| linked(gap, next)),
            heights: [self.heights[0], next.heights[1]],
        }
    }
}

/// The node over up to eight children, and its own summary.
fn over(children: &[Summary]) -> (EdgeBranch, Summary) {
    let mut branch =
        EdgeBranch { boxes: Aabb8::EMPTY, heights: [0.0; 9], gaps: [[0.0; 8]; 2], looped: 0 };
    for (lane, child) in children.iter().enumerate() {
        branch.boxes.set(lane, child.bounds);
        branch.heights[lane..lane + 2].copy_from_slice(&child.heights);
        [branch.gaps[0][lane], branch.gaps[1][lane]] = child.gap.unwrap_or(NO_GAP);
        branch.looped |= u8::from(child.gap.is_some()) << lane;
    }
    (branch, children[1..].iter().copied().fold(children[0], Summary::join))
}

/// [`over`] for eight leaves, in vector code, because each crater in a terrain builds this whole level anew.
///
/// If the leaves hold only closed rings, `ring_height` is the y of the first point of the ring in which they
/// begin, and becomes that of the ring in which they end. They are `UNBROKEN` if every lane is a boundary.
#[inline(always)]
fn over_eight_leaves<const UNBROKEN: bool>(
    leaves: &[Leaf; 8],
    ring_height: &mut Option<f32>,
) -> (EdgeBranch, Summary) {
    let (mut boxes, mut heights) = (Aabb8::EMPTY, [leaves[7].y[8]; 9]);
    for (half, [a, b, c, d]) in leaves.as_chunks::<4>().0.iter().enumerate() {
        let edges = [a, b, c, d]
            .mapped(|leaf| usize::from(if UNBROKEN { u8::MAX } else { leaf.boundary | leaf.thin }));
        let [low_x, high_x] = ranges_of([&a.x, &b.x, &c.x, &d.x], edges);
        let [low_y, high_y] = ranges_of([&a.y, &b.y, &c.y, &d.y], edges);
        let lanes = 4 * half..4 * half + 4;
        low_x.store_slice(&mut boxes.min_x[lanes.clone()]);
        low_y.store_slice(&mut boxes.min_y[lanes.clone()]);
        high_x.store_slice(&mut boxes.max_x[lanes.clone()]);
        high_y.store_slice(&mut boxes.max_y[lanes.clone()]);
        heights[lanes].copy_from_slice(&[a.y[0], b.y[0], c.y[0], d.y[0]]);
    }
    let mut branch = EdgeBranch { boxes, heights, gaps: [[0.0; 8]; 2], looped: u8::MAX };
    let mut gap = Some(NO_GAP);
    if UNBROKEN {
        let height = ring_height.unwrap_or(0.0);
        (branch.gaps, gap) = ([[height; 8]; 2], Some([height; 2]));
    } else if let Some(height) = ring_height {
        // A gap leads from the first point of one ring to that of the next.
        for (lane, leaf) in leaves.iter().enumerate() {
            let after_gaps = (u32::from(!leaf.boundary) << 1 | 1).ilog2() as usize;
            branch.gaps[0][lane] = *height;
            let [next, same] = [leaf.y[after_gaps], *height].mapped(f32::to_bits);
            *height = f32::from_bits(std::hint::select_unpredictable(after_gaps > 0, next, same));
            branch.gaps[1][lane] = *height;
        }
        gap = Some([branch.gaps[0][0], *height]);
    } else {
        for (lane, leaf) in leaves.iter().enumerate().filter(|(_, leaf)| leaf.boundary != u8::MAX) {
            let own = gap_of(leaf);
            [branch.gaps[0][lane], branch.gaps[1][lane]] = own.unwrap_or(NO_GAP);
            branch.looped &= !(u8::from(own.is_none()) << lane);
            gap = gap.zip(own).and_then(|(gap, next)| linked(gap, next));
        }
    }
    (
        branch,
        Summary { bounds: branch.boxes.union().into(), gap, heights: [heights[0], heights[8]] },
    )
}

/// The least and the greatest of each of four lists, at the ends of their `edges`. No two jumps are in a row,
/// so only the first and the last point may be on no edge. Adding 0 gives zeros one sign on every platform.
#[inline(always)]
fn ranges_of(lists: [&[f32; 9]; 4], edges: [usize; 4]) -> [f32x4<Baseline>; 2] {
    let loaded = [0, 1, 2, 3].mapped(
        #[inline(always)]
        |leaf: usize| {
            let starts = [!edges[leaf] & 1, 4, 4 + (edges[leaf] >> 7 & 1)];
            starts.mapped(
                #[inline(always)]
                |at| f32x4::from_slice(baseline(), &lists[leaf][at..at + 4]),
            )
        },
    );
    let [a, b, c, d] = loaded.mapped(|[first, second, last]| first.min(second).min(last));
    let lesser = |a: f32x4<Baseline>, b| a.unzip_low(b).min(a.unzip_high(b));
    let least = lesser(lesser(a, b), lesser(c, d));
    let [a, b, c, d] = loaded.mapped(|[first, second, last]| first.max(second).max(last));
    let greater = |a: f32x4<Baseline>, b| a.unzip_low(b).max(a.unzip_high(b));
    [least + 0.0, greater(greater(a, b), greater(c, d)) + 0.0]
}

/// The levels above the leaves, and the box of the root. `are_rings` says that every chain is a closed boundary.
pub(super) fn build_branches(leaves: &[Leaf], are_rings: bool) -> Result<(EdgeBranches, Aabb)> {
    let mut branches = EdgeBranches::default();
    if let [only] = leaves {
        return Ok((branches, bounds_of(only)));
    }
    let level_sizes =
        std::iter::successors(Some(leaves.len()), |&size| (size > 1).then(|| size.div_ceil(8)));
    branches.nodes.try_reserve_exact(level_sizes.skip(1).sum())?;

    let mut level = Vec::new();
    level.try_reserve_exact(leaves.len().div_ceil(8))?;
    let mut ring_height = are_rings.then_some(leaves[0].y[0]);
    let (eights, rest) = leaves.as_chunks::<8>();
    if !eights.is_empty() {
        vectorized!(_simd => for eight in eights {
            let (branch, summary) = match eight.iter().fold(u8::MAX, |all, leaf| all & leaf.boundary) {
                u8::MAX => over_eight_leaves::<true>(eight, &mut ring_height),
                _ => over_eight_leaves::<false>(eight, &mut ring_height),
            };
            branches.nodes.push(branch);
            level.push(summary);
        });
    }
    if !rest.is_empty() {
        let (branch, summary) =
            over(&ArrayVec::<_, 8>::from_iter(rest.iter().map(Summary::of_leaf)));
        branches.nodes.push(branch);
        level.push(summary);
    }
    branches.height = 1;
    while level.len() > 1 {
        branches.height += 1;
        branches.level_starts[branches.height as usize] = branches.nodes.len() as u32;
        for parent in 0..level.len().div_ceil(8) {
            let (branch, summary) = over(&level[8 * parent..level.len().min(8 * parent + 8)]);
            branches.nodes.push(branch);
            level[parent] = summary;
        }
        level.truncate(level.len().div_ceil(8));
    }
    Ok((branches, level[0].bounds))
}
