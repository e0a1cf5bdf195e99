//! The shapes that a map's cells can hold, split into edges within the cell and stretches of its sides.

use crate::error::HeapBytes;
use crate::shape::edge_tree::outline::LocalEdge;

/// The sides of a cell, each as the axis across it and whether it is the far one. Side `i ^ 2` is
/// opposite side `i`.
pub(super) const SIDES: [(usize, bool); 4] = [(1, false), (0, true), (1, true), (0, false)];

/// A palette entry, ready for queries.
#[derive(Debug)]
pub(super) struct PreparedTile {
    /// Every edge, in the cell's coordinates. Those along its sides come last.
    pub edges: Vec<LocalEdge>,
    /// How many of the edges are not along a side.
    pub inner_count: usize,
    /// The solid stretches of each of the [`SIDES`], in order, none touching the next.
    pub sides: [Vec<[f32; 2]>; 4],
    pub has_area: bool,
    /// Whether it fills the whole cell.
    pub full: bool,
    pub untangled: bool,
    pub one_way: bool,
    pub stacked: bool,
    /// One bit, which it shares with the entries that have the same layers.
    pub class: u32,
    /// Whether the solid is to the left of each edge within the cell, if that is the same side for all.
    pub solid_is_left: Option<bool>,
}

impl HeapBytes for PreparedTile {
    fn heap_bytes(&self) -> usize {
        self.edges.heap_bytes() + self.sides.iter().map(Vec::heap_bytes).sum::<usize>()
    }
}

impl PreparedTile {
    pub const EMPTY: &Self = &Self::empty();

    pub const fn empty() -> Self {
        Self {
            edges: Vec::new(),
            inner_count: 0,
            sides: [const { Vec::new() }; 4],
            has_area: false,
            full: false,
            untangled: true,
            one_way: false,
            stacked: false,
            class: 0,
            solid_is_left: None,
        }
    }
}

/// The parts of `ours` that `theirs` leave uncovered. Both are in order.
#[inline]
pub(super) fn uncovered<'s>(ours: &'s [[f32; 2]], theirs: &'s [[f32; 2]]) -> Uncovered<'s> {
    Uncovered { ours, theirs, done: f32::MIN }
}

#[derive(Clone)]
pub(super) struct Uncovered<'s> {
    ours: &'s [[f32; 2]],
    theirs: &'s [[f32; 2]],
    done: f32,
}

impl Iterator for Uncovered<'_> {
    type Item = [f32; 2];

    #[inline(always)]
    fn next(&mut self) -> Option<[f32; 2]> {
        loop {
            let [start, end] = *self.ours.first()?;
            let start = start.max(self.done);
            match self.theirs.first() {
                _ if start >= end => self.ours = &self.ours[1..],
                Some(&[low, high]) if low <= start => {
                    (self.done, self.theirs) = (self.done.max(high), &self.theirs[1..])
                }
                next => {
                    self.done = next.map_or(end, |cover| cover[0].min(end));
                    return Some([start, self.done]);
                }
            }
        }
    }
}
