//! Closed rings that are put together from spans of one list of points, so that a long stretch of an
//! old outline joins a new ring without being copied.

use std::ops::Range;

use glam::Vec2;

use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::sort::Introsort;
use crate::shape::sprite::Rings;

#[derive(Default)]
pub(crate) struct RingList {
    /// What the spans refer to. Points that are in no span mean nothing.
    pub pool: Vec<Vec2>,
    /// Whether a ring may touch itself or another.
    pub may_touch: bool,
    spans: Vec<Range<u32>>,
    /// The spans of each closed ring.
    rings: Vec<Range<u32>>,
    /// The first span of the ring that is still open.
    open: u32,
}

impl RingList {
    /// No rings yet.
    pub fn over(pool: Vec<Vec2>, may_touch: bool) -> Self {
        Self { pool, may_touch, ..Self::default() }
    }

    /// Adds points of the pool to the open ring.
    pub fn push_span(&mut self, span: Range<u32>) -> Result<()> {
        match self.spans[self.open as usize..].last_mut() {
            _ if span.is_empty() => {}
            Some(last) if last.end == span.start => last.end = span.end,
            _ => self.spans.try_push(span)?,
        }
        Ok(())
    }

    /// Adds a new point to the open ring.
    pub fn push_point(&mut self, point: Vec2) -> Result<()> {
        let index = self.pool.len() as u32;
        self.pool.try_push(point)?;
        self.push_span(index..index + 1)
    }

    /// Ends the open ring, unless it has no points.
    pub fn close_ring(&mut self) -> Result<()> {
        let spans = self.open..self.spans.len() as u32;
        self.open = spans.end;
        if spans.is_empty() { Ok(()) } else { self.rings.try_push(spans) }
    }

    pub fn ring_count(&self) -> usize {
        self.rings.len()
    }

    pub fn point_count(&self) -> usize {
        self.spans.iter().map(Range::len).sum()
    }

    /// The points of a ring, a span at a time.
    pub fn spans_of(&self, ring: usize) -> impl Iterator<Item = &[Vec2]> + Clone {
        let Range { start, end } = self.rings[ring];
        let spans = self.spans[start as usize..end as usize].iter();
        spans.map(|span| &self.pool[span.start as usize..span.end as usize])
    }

    pub fn points_of(&self, ring: usize) -> impl Iterator<Item = Vec2> + Clone {
        self.spans_of(ring).flatten().copied()
    }

    /// Each point of a ring with the one after it.
    pub fn edges_of(&self, ring: usize) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.points_of(ring).zip(self.points_of(ring).cycle().skip(1))
    }

    pub fn to_rings(&self) -> Result<Rings> {
        let mut rings = Rings::default();
        rings.points.try_reserve_exact(self.point_count())?;
        for ring in 0..self.ring_count() {
            let before = rings.points.len();
            self.spans_of(ring).for_each(|span| rings.points.extend_from_slice(span));
            rings.sizes.try_push((rings.points.len() - before) as u32)?;
        }
        Ok(rings)
    }

    /// Puts the rings in the Z-order of their first points, because the edge tree groups consecutive
    /// edges. Every crater pays for this, and it is a tenth of the cost of median splits.
    pub(super) fn sort_by_place(&mut self) -> Result<()> {
        let start = |ring: &Range<u32>| self.pool[self.spans[ring.start as usize].start as usize];
        let starts = self.rings.iter().map(start);
        let bounds = starts.clone().fold(Aabb::EMPTY, |all, at| all.union(Aabb::spanning(at, at)));
        let cells_per_unit = f32::from(u16::MAX) / (bounds.max - bounds.min).max_element();
        let mut keys = Vec::try_collect(starts.zip(0..).map(|(at, index)| {
            let cell = (at - bounds.min) * cells_per_unit;
            (spread(cell.x as u16) | spread(cell.y as u16) << 1) << 32 | index
        }))?;
        keys.introsort();
        self.rings =
            Vec::try_collect(keys.iter().map(|&key| self.rings[key as u32 as usize].clone()))?;
        Ok(())
    }
}

/// Moves bit k to bit 2k.
fn spread(bits: u16) -> u64 {
    let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    steps.iter().fold(bits.into(), |bits: u64, (shift, mask)| (bits | bits << shift) & mask)
}
