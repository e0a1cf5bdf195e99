//! Whether two unrounded outlines cross: a simultaneous descent of two BVHs, with SAT on pairs of boxes
//! and of segments.
//!
//! Nodes and edges are compared eight by eight, without a branch on any one of them, since no branch
//! predictor could guess the outcomes. That is why this walk exists beside the one in
//! `shape/edge_tree/edge_pairs.rs`, which reports each pair to exact predicates.

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, prelude::*};

use crate::math::aabb::{Aabb, Aabb8};
use crate::math::exact::error_bounds::KERNEL_FLOOR;
use crate::math::pose::Placement;
use crate::math::simd::dispatch::set_lanes;
use crate::math::simd::points8::Points8;
use crate::shape::{EdgeNode, EdgeTree, Leaf, MAX_HEIGHT};

/// After this many steps for each leaf the walk gives up, and the general routine takes over.
const STEPS_PER_LEAF: usize = 16;
/// Of two nodes, only the larger is opened if it is this many times the other's size.
const LOPSIDED: f32 = 4.0;

/// Pairs of nodes still to compare: a row of bits for each of theirs, and in it a bit for each of ours.
#[derive(Clone, Copy, Default)]
struct Waiting {
    pairs: u64,
    /// The nodes of the first bit and of the first row.
    firsts: [EdgeNode; 2],
}

/// The pairs of edges, one of each tree, that may or may not meet.
pub(super) type UnsureEdges = ArrayVec<[u32; 2], 24>;

/// `Some(true)` if two edges cross between their ends, and `Some(false)` if no edges meet but perhaps those
/// that are put in `close`. `views` place the second tree in the frame of the first and the first in that
/// of the second, and `error_bound` is the error of any length in either.
#[inline(always)]
pub(super) fn cross<S: Simd>(
    simd: S,
    trees: [&EdgeTree<'_>; 2],
    views: &[Placement; 2],
    error_bound: f32,
    close: &mut UnsureEdges,
) -> Option<bool> {
    let mut waiting = Waiting { pairs: 1, firsts: [trees[0].root(), trees[1].root()] };
    let (mut stack, mut depth, mut undecided) = ([Waiting::default(); 2 * MAX_HEIGHT], 0, false);
    for _ in 0..STEPS_PER_LEAF * (trees[0].leaves.len() + trees[1].leaves.len()) {
        let bit = waiting.pairs.trailing_zeros();
        waiting.pairs &= waiting.pairs - 1;
        let nodes = [waiting.firsts[0].sibling(bit % 8), waiting.firsts[1].sibling(bit / 8)];
        if nodes[0].level | nodes[1].level == 0 {
            let leaves = [
                &trees[0].leaves[nodes[0].index as usize],
                &trees[1].leaves[nodes[1].index as usize],
            ];
            let (crossing, near) =
                compare_edges(simd, leaves, &views[0], error_bound, leaves[1].edges());
            if crossing {
                return Some(true);
            }
            if near != 0 && !undecided {
                for row in set_lanes(leaves[1].edges()) {
                    for lane in
                        set_lanes(compare_edges(simd, leaves, &views[0], error_bound, 1 << row).1)
                    {
                        let pair = [nodes[0].child(lane).index, nodes[1].child(row).index];
                        undecided |= close.try_push(pair).is_err();
                    }
                }
            }
        } else {
            stack[depth] = waiting;
            depth += usize::from(waiting.pairs != 0);
            waiting = open(simd, trees, nodes, views, error_bound);
        }
        if waiting.pairs == 0 {
            if depth == 0 {
                return (!undecided).then_some(false);
            }
            depth -= 1;
            waiting = stack[depth];
        }
    }
    None
}

/// The pairs of children whose boxes meet. A leaf, or a node that the other dwarfs, stays whole.
#[inline(always)]
fn open<S: Simd>(
    simd: S,
    trees: [&EdgeTree<'_>; 2],
    nodes: [EdgeNode; 2],
    [seen, back]: &[Placement; 2],
    error_bound: f32,
) -> Waiting {
    let bounds = [trees[0].bounds_of(nodes[0]), trees[1].bounds_of(nodes[1])];
    let stays = |side: usize| {
        nodes[side].level == 0
            || (nodes[1 - side].level > 0
                && bounds[1 - side].size() > LOPSIDED * bounds[side].size())
    };
    let stay = [stays(0), stays(1)];
    let mut spares = [None; 2];
    let [our_spare, their_spare] = &mut spares;
    let ours = if stay[0] { our_spare.insert(alone(bounds[0])) } else { trees[0].boxes(nodes[0]) };
    let theirs =
        if stay[1] { their_spare.insert(alone(bounds[1])) } else { trees[1].boxes(nodes[1]) };

    // Both frames' axes are tried, since a turned slender box fills little of the box round it.
    let error_bound = f32x8::splat(simd, error_bound);
    let (ours_there, theirs_here) =
        (ours.placed(simd, back, error_bound), theirs.placed(simd, seen, error_bound));
    let mut pairs = 0;
    for row in set_lanes(theirs_here.meeting(simd, bounds[0])) {
        let met = ours.meets(simd, theirs_here.get(row)) & ours_there.meets(simd, theirs.get(row));
        pairs |= met.to_bitmask() << (8 * row);
    }
    let first = |side: usize| if stay[side] { nodes[side] } else { nodes[side].child(0) };
    Waiting { pairs, firsts: [first(0), first(1)] }
}

/// One box in the first of eight lanes.
#[inline(always)]
fn alone(bounds: Aabb) -> Aabb8 {
    let mut boxes = Aabb8::EMPTY;
    boxes.set(0, bounds);
    boxes
}

/// Whether any of our edges surely crosses one of their `rows`, and which of ours are not surely apart.
///
/// Two edges are apart if the vector between their middles reaches beyond their two halves along the
/// normal of either. All lengths here are doubled, which saves halving them.
#[inline(always)]
fn compare_edges<S: Simd>(
    simd: S,
    [ours, theirs]: [&Leaf; 2],
    seen: &Placement,
    error_bound: f32,
    rows: u64,
) -> (bool, u64) {
    let ([from, to], [their_from, their_to]) = (ours.ends(simd), theirs.ends(simd));
    let (middles, halves) = (from + to - seen.position * 2.0, to - from);
    let their_middles = (their_from + their_to).turned(seen.x_axis, seen.y_axis);
    let their_halves = (their_to - their_from).turned(seen.x_axis, seen.y_axis);
    let bound = (halves.size() + their_halves.size().reduce_max()) * (2.0 * error_bound)
        + KERNEL_FLOOR * KERNEL_FLOOR;
    let mut least = f32x8::splat(simd, f32::MAX);
    for row in set_lanes(rows) {
        let (between, half) =
            (middles - their_middles.get(row), Points8::splat(simd, their_halves.get(row)));
        let beyond = halves.fused_cross(between).abs().max(half.fused_cross(between).abs())
            - halves.fused_cross(half).abs();
        least = least.min(beyond);
    }
    (
        least.simd_lt(-bound).to_bitmask() & ours.edges() != 0,
        least.simd_le(bound).to_bitmask() & ours.edges(),
    )
}
