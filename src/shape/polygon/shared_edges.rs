//! Resolves collinear edges that overlap, by sorting them and sweeping each line, in O(n log n).
//!
//! A stretch that is covered an odd number of times is boundary. One that a single ring covers an
//! even number of times is a spike, and stays as a thin edge. What two rings share is gone.

use std::cmp::Ordering;

use glam::Vec2;

use crate::error::{Result, TryGrow};
use crate::math::exact::predicates::Segment;
use crate::math::sort::Introsort;
use crate::shape::edge_tree::outline::LocalEdge;

/// Orders the points of any one line.
fn along(a: Vec2, b: Vec2) -> Ordering {
    a.to_array().partial_cmp(&b.to_array()).unwrap_or(Ordering::Equal)
}

impl LocalEdge {
    pub fn is_forward(&self) -> bool {
        along(self.from, self.to).is_lt()
    }
}

/// A stretch of an edge, with its ends in order along the line.
#[derive(Clone, Copy)]
struct EdgeSpan {
    low: Vec2,
    high: Vec2,
    edge: u32,
    ring: u32,
}

/// By direction, then by offset: equal exactly for spans on one line.
fn compare_lines(a: &EdgeSpan, b: &EdgeSpan) -> Ordering {
    let (first, second) = (Segment::local(a.low, a.high), Segment::local(b.low, b.high));
    first.turn(&second).then_with(|| first.side(&second.from))
}

fn by_start(a: &EdgeSpan, b: &EdgeSpan) -> Ordering {
    along(a.low, b.low).then(a.edge.cmp(&b.edge))
}

/// Takes a function pointer, so that one copy of the sort serves every order.
#[inline(never)]
fn sort_spans(spans: &mut [EdgeSpan], order: fn(&EdgeSpan, &EdgeSpan) -> Ordering) {
    spans.introsort_by(order);
}

/// The edges that remain, in their old order, or `None` if none run along each other.
/// `ring_ends` has the index after each ring's last edge.
pub(super) fn cancel_shared_stretches(
    edges: &[LocalEdge],
    ring_ends: &[usize],
) -> Result<Option<Vec<LocalEdge>>> {
    let (mut spans, mut kept) = (Vec::new(), Vec::new());
    for (index, edge) in edges.iter().enumerate() {
        let (low, high) =
            if edge.is_forward() { (edge.from, edge.to) } else { (edge.to, edge.from) };
        let span = EdgeSpan {
            low,
            high,
            edge: index as u32,
            ring: ring_ends.partition_point(|&end| end <= index) as u32,
        };
        if edge.thin { kept.try_push((span, true))? } else { spans.try_push(span)? }
    }
    sort_spans(&mut spans, |a, b| compare_lines(a, b).then_with(|| by_start(a, b)));

    let (mut changed, mut ends) = (false, Vec::new());
    for line in spans.chunk_by_mut(|a, b| compare_lines(a, b).is_eq()) {
        changed |= line.windows(2).any(|pair| along(pair[1].low, pair[0].high).is_lt());
        keep_covered(line, false, &mut ends, &mut kept)?;
        sort_spans(line, |a, b| a.ring.cmp(&b.ring).then_with(|| by_start(a, b)));
        for ring in line.chunk_by(|a, b| a.ring == b.ring) {
            keep_covered(ring, true, &mut ends, &mut kept)?;
        }
    }
    if !changed {
        return Ok(None);
    }
    let forward = |span: &EdgeSpan| edges[span.edge as usize].is_forward();
    kept.introsort_by(|(a, a_thin), (b, b_thin)| {
        let order = if forward(a) { along(a.low, b.low) } else { along(b.low, a.low) };
        (a.edge, a_thin).cmp(&(b.edge, b_thin)).then(order)
    });
    let remaining = kept.iter().map(|(span, thin)| {
        let (from, to) = if forward(span) { (span.low, span.high) } else { (span.high, span.low) };
        LocalEdge { from, to, part: edges[span.edge as usize].part, thin: *thin }
    });
    Vec::try_collect(remaining).map(Some)
}

/// Sweeps spans of one line, sorted by start. Keeps the stretches covered an even number of times if
/// `thin`, or else an odd number, each credited to the covering edge that goes on farthest.
fn keep_covered(
    spans: &[EdgeSpan],
    thin: bool,
    ends: &mut Vec<Vec2>,
    kept: &mut Vec<(EdgeSpan, bool)>,
) -> Result<()> {
    ends.clear();
    ends.try_reserve(spans.len())?;
    ends.extend(spans.iter().map(|span| span.high));
    ends.introsort_by(|&a, &b| along(a, b).then(a.x.total_cmp(&b.x)).then(a.y.total_cmp(&b.y)));

    let (mut started, mut ended, mut at, mut farthest) = (0, 0, spans[0].low, spans[0]);
    loop {
        let before = farthest;
        while let Some(span) = spans.get(started).filter(|span| span.low == at) {
            if along(span.high, farthest.high).is_gt() {
                farthest = *span;
            }
            started += 1;
        }
        ended += ends[ended..].iter().take_while(|&&end| end == at).count();
        let Some(&next_end) = ends.get(ended) else { return Ok(()) };
        let next = spans
            .get(started)
            .map(|span| span.low)
            .filter(|&low| along(low, next_end).is_lt())
            .unwrap_or(next_end);
        let cover = started - ended;
        if cover > 0 && cover.is_multiple_of(2) == thin {
            // Where the credit passes to another edge, a thin edge runs on past that point, so that a
            // crossing there is still between the ends of an edge.
            let runs_on = before.edge == farthest.edge || (thin && along(at, before.high).is_lt());
            let last = kept.last_mut().filter(|(last, was_thin)| {
                runs_on && (last.edge, last.high, *was_thin) == (before.edge, at, thin)
            });
            let extended = last.map(|(last, _)| last.high = next).is_some();
            if !extended || before.edge != farthest.edge {
                kept.try_push((EdgeSpan { low: at, high: next, ..farthest }, thin))?;
            }
        }
        at = next;
    }
}
