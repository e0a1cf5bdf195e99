//! Lays closed rings out in leaves. Each ring takes a lane for each edge, and one more that jumps to the next.

use std::ops::Range;

use fearless_simd::{f32x4, prelude::*};
use glam::Vec2;

use crate::error::Result;
use crate::math::simd::baseline::baseline;
use crate::shape::edge_tree::Leaf;

/// Fills leaves one lane after another. The latest lane has no end until the next one is added.
pub(super) struct LeafWriter {
    leaves: Vec<Leaf>,
    lanes: usize,
}

impl LeafWriter {
    /// With room for all the lanes that it will get.
    pub fn new(lanes: usize) -> Result<Self> {
        let mut leaves = Vec::new();
        leaves.try_reserve_exact(lanes / 8 + 1)?;
        Ok(Self { leaves, lanes: 0 })
    }

    /// Adds a lane that starts at `point`.
    #[inline(never)]
    pub fn push(&mut self, point: Vec2, is_edge: bool) {
        let lane = self.lanes % 8;
        let last = self.leaves.last().map_or(0, |leaf| leaf.boundary);
        // An edge starts a ring if the lane before it is a jump, or if there is none.
        let starts = is_edge & (last >> ((lane + 7) % 8) & 1 == 0);
        if lane == 0 {
            self.end_leaf(point);
            self.leaves.push(Leaf::default());
        }
        let leaf = &mut self.leaves[self.lanes / 8];
        (leaf.x[lane], leaf.y[lane]) = point.into();
        leaf.boundary |= u8::from(is_edge) << lane;
        leaf.starts |= u8::from(starts) << lane;
        self.lanes += 1;
    }

    /// Gives the last lane of the latest leaf its end.
    fn end_leaf(&mut self, point: Vec2) {
        if let Some(leaf) = self.leaves.last_mut() {
            (leaf.x[8], leaf.y[8]) = point.into();
        }
    }

    /// How many of some new lanes fill the open leaf. The first is always one, since it may start a ring.
    fn head_of(&self, count: usize) -> usize {
        (8 - self.lanes % 8).min(count)
    }

    /// Adds an edge from each point.
    pub fn extend(&mut self, points: &[Vec2]) {
        let (head, rest) = points.split_at(self.head_of(points.len()));
        let (whole, tail) = rest.as_chunks::<8>();
        head.iter().for_each(|&point| self.push(point, true));
        for points in whole {
            self.end_leaf(points[0]);
            self.leaves.push(leaf_of(points));
        }
        self.lanes += 8 * whole.len();
        tail.iter().for_each(|&point| self.push(point, true));
    }

    /// Adds lanes of other leaves, with any jumps among them.
    pub fn copy(&mut self, source: &[Leaf], lanes: Range<usize>) {
        let start = lanes.start + self.head_of(lanes.len());
        let whole = (lanes.end - start) / 8;
        let push = |writer: &mut Self, lane: usize| {
            let leaf = &source[lane / 8];
            writer.push(leaf.point(lane % 8), leaf.boundary >> (lane % 8) & 1 != 0);
        };
        (lanes.start..start).for_each(|lane| push(self, lane));
        if whole > 0 {
            self.end_leaf(source[start / 8].point(start % 8));
            let source = &source[start / 8..(start + 8 * whole).div_ceil(8)];
            SHIFTED_COPIES[start % 8](&mut self.leaves, source);
            self.lanes += 8 * whole;
        }
        (start + 8 * whole..lanes.end).for_each(|lane| push(self, lane));
    }

    /// The last lane must be a jump. Its start pads the last leaf.
    pub fn finish(mut self) -> Vec<Leaf> {
        match self.lanes.checked_sub(1).map(|last| (last / 8, last % 8)) {
            None => self.leaves.push(Leaf::default()),
            Some((index, 0)) => self.leaves.truncate(index),
            Some((index, lane)) => {
                let leaf = &mut self.leaves[index];
                let last = leaf.point(lane);
                leaf.x[lane..].fill(last.x);
                leaf.y[lane..].fill(last.y);
            }
        }
        self.leaves
    }
}

/// A leaf whose lanes are all edges.
#[inline(always)]
fn leaf_of(points: &[Vec2; 8]) -> Leaf {
    let mut leaf = Leaf { boundary: u8::MAX, ..Leaf::default() };
    for (half, [a, b, c, d]) in points.as_chunks::<4>().0.iter().enumerate() {
        let low = f32x4::simd_from(baseline(), [a.x, a.y, b.x, b.y]);
        let (x, y) = low.deinterleave(f32x4::simd_from(baseline(), [c.x, c.y, d.x, d.y]));
        x.store_slice(&mut leaf.x[4 * half..][..4]);
        y.store_slice(&mut leaf.y[4 * half..][..4]);
    }
    leaf
}

type CopyLeaves = fn(&mut Vec<Leaf>, &[Leaf]);

/// For each number of lanes to skip. With that number known, a leaf takes a dozen moves.
const SHIFTED_COPIES: [CopyLeaves; 8] = [
    Vec::extend_from_slice,
    copy_shifted::<1>,
    copy_shifted::<2>,
    copy_shifted::<3>,
    copy_shifted::<4>,
    copy_shifted::<5>,
    copy_shifted::<6>,
    copy_shifted::<7>,
];

fn copy_shifted<const SKIP: usize>(leaves: &mut Vec<Leaf>, source: &[Leaf]) {
    let numbers = |a: &[f32; 9], b: &[f32; 9]| {
        std::array::from_fn(|at| if at + SKIP < 8 { a[at + SKIP] } else { b[at + SKIP - 8] })
    };
    let bits = |a: u8, b: u8| (u16::from_le_bytes([a, b]) >> SKIP) as u8;
    leaves.extend(source.iter().zip(&source[1..]).map(|(a, b)| Leaf {
        x: numbers(&a.x, &b.x),
        y: numbers(&a.y, &b.y),
        boundary: bits(a.boundary, b.boundary),
        starts: bits(a.starts, b.starts),
        ..Leaf::default()
    }));
}
