//! Closed rings that are put together from spans of points, so that a long stretch of an old outline joins
//! a new ring as one item.

use std::ops::Range;

use glam::Vec2;

use crate::error::{Result, TryGrow};
use crate::shape::sprite::Rings;

#[derive(Default)]
pub(crate) struct RingList {
    /// What the spans refer to. Points that are in no span mean nothing.
    pub pool: Vec<Vec2>,
    /// Whether a ring may touch itself or another.
    pub may_touch: bool,
    /// The number of the pool's first point. Lower numbers are the lanes of an outline that is being edited,
    /// and a list that has them can only become a geometry.
    pub(super) first_point: u32,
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

    /// Adds the points of these numbers to the open ring.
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
        let index = self.first_point + self.pool.len() as u32;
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

    pub(super) fn numbers_of(&self, ring: usize) -> &[Range<u32>] {
        let Range { start, end } = self.rings[ring];
        &self.spans[start as usize..end as usize]
    }

    /// The points of a ring, a span at a time.
    pub fn spans_of(&self, ring: usize) -> impl Iterator<Item = &[Vec2]> + Clone {
        self.numbers_of(ring).iter().map(|span| &self.pool[span.start as usize..span.end as usize])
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
}
