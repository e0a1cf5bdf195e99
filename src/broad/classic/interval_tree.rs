//! Interval trees over both projections, one inside the other.
//!
//! Two trees side by side would list the √n boxes that meet a box on each axis alone. Here a centred
//! tree over x holds each box at the highest node whose line it crosses, so boxes can meet only
//! within a node or between a node and its subtree. A node's boxes form an augmented tree over y.

use std::ops::Range;

use super::{BoxEntry, PairBatch, Projections, refill};
use crate::broad::pair_sink::SearchResult;
use crate::broad::proxies::Proxies;
use crate::error::{Result, sum_heap_bytes};
use crate::math::aabb::Aabb;

/// A tree over y ends in runs of at most this many boxes.
const RUN: usize = 8;

/// Both kinds of tree are implicit: the root of a range of a sorted list is its middle.
#[derive(Debug, Default)]
pub(in crate::broad) struct IntervalTree {
    projections: Projections,
    /// The x of each node's line, in order.
    lines: Vec<f32>,
    /// The node of each box, in order of y.
    homes: Vec<u32>,
    /// In order of node, and then of y.
    items: Vec<BoxEntry>,
    /// Where each node's items start, and where the last one's end.
    starts: Vec<u32>,
    /// At the middle of each range of a tree over y, the union of its boxes.
    unions: Vec<Aabb>,
}

sum_heap_bytes!(IntervalTree: projections, lines, homes, items, starts, unions);

impl IntervalTree {
    pub(super) fn run(&mut self, proxies: &Proxies, found: &mut PairBatch<'_>) -> SearchResult {
        self.projections.sort(proxies)?;
        self.build()?;
        self.report(0..proxies.count, found)
    }

    fn build(&mut self) -> Result<()> {
        let Projections { by_y, by_x, .. } = &self.projections;
        refill(&mut self.lines, by_y.len(), 0.0)?;
        refill(&mut self.homes, by_y.len(), 0)?;
        refill(&mut self.items, by_y.len(), BoxEntry::NONE)?;
        refill(&mut self.starts, by_y.len() + 2, 0)?;
        refill(&mut self.unions, by_y.len(), Aabb::EMPTY)?;
        for (line, &place) in self.lines.iter_mut().zip(by_x) {
            *line = by_y[place as usize].bounds.min.x;
        }
        // In order of x, one box takes nearly the same path as the next.
        for &place in by_x {
            let home = home_of(by_y[place as usize].bounds, &self.lines);
            self.homes[place as usize] = home as u32;
            self.starts[home + 2] += 1;
        }
        for node in 2..self.starts.len() {
            self.starts[node] += self.starts[node - 1];
        }
        for (item, &home) in by_y.iter().zip(&self.homes) {
            let next = &mut self.starts[home as usize + 1];
            self.items[*next as usize] = *item;
            *next += 1;
        }
        Ok(())
    }

    /// Reports the pairs among the boxes of a subtree.
    fn report(&mut self, nodes: Range<usize>, found: &mut PairBatch<'_>) -> SearchResult {
        let start = |node: usize| self.starts[node] as usize;
        let all = start(nodes.start)..start(nodes.end);
        if all.len() < 2 {
            return Ok(());
        }
        let root = nodes.start.midpoint(nodes.end);
        let own = start(root)..start(root + 1);
        let (items, unions) = (&self.items[own.clone()], &mut self.unions[own.clone()]);
        // The boxes of one node all cross its line, so they meet in x and only y needs testing.
        for (place, item) in items.iter().enumerate() {
            let later = items[place + 1..].iter();
            for other in later.take_while(|other| other.bounds.min.y <= item.bounds.max.y) {
                found.push(item.slot, other.slot)?;
            }
        }
        if !items.is_empty() {
            let whole = augment(items, unions);
            for below in [all.start..own.start, own.end..all.end] {
                for item in self.items[below].iter().filter(|item| item.bounds.meets(whole)) {
                    search(items, unions, item, found)?;
                }
            }
        }
        self.report(nodes.start..root, found)?;
        self.report(root + 1..nodes.end, found)
    }
}

/// The highest node whose line the box crosses. There is one, because its own low side is a line.
fn home_of(bounds: Aabb, lines: &[f32]) -> usize {
    let mut nodes = 0..lines.len();
    loop {
        let node = nodes.start.midpoint(nodes.end);
        if bounds.max.x < lines[node] {
            nodes.end = node;
        } else if bounds.min.x > lines[node] {
            nodes.start = node + 1;
        } else {
            return node;
        }
    }
}

/// Fills in the unions of a tree over y, and returns the root's.
fn augment(items: &[BoxEntry], unions: &mut [Aabb]) -> Aabb {
    let middle = items.len() / 2;
    unions[middle] = if items.len() <= RUN {
        items.iter().fold(Aabb::EMPTY, |union, item| union.union(item.bounds))
    } else {
        augment(&items[..middle], &mut unions[..middle])
            .union(items[middle].bounds)
            .union(augment(&items[middle + 1..], &mut unions[middle + 1..]))
    };
    unions[middle]
}

/// Pairs `probe` with the boxes that it meets in a tree over y.
fn search(
    items: &[BoxEntry],
    unions: &[Aabb],
    probe: &BoxEntry,
    found: &mut PairBatch<'_>,
) -> SearchResult {
    let middle = items.len() / 2;
    let mut here = items;
    if items.len() > RUN {
        here = &items[middle..=middle];
        for half in [0..middle, middle + 1..items.len()] {
            if unions[half.start + half.len() / 2].meets(probe.bounds) {
                search(&items[half.clone()], &unions[half], probe, found)?;
            }
        }
    }
    let mut met = here.iter().filter(|item| item.bounds.meets(probe.bounds));
    met.try_for_each(|item| found.push(item.slot, probe.slot))
}
