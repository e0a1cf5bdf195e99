//! The nearest occluder in each of some directions within one quadrant: a lower envelope of segments, kept
//! as a sorted list of spans.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use fearless_simd::{f32x8, mask32x8, prelude::*};

use super::angle::{ANGLE_ERROR, Nearness, NearnessFloor};
use super::footprints::Footprints8;
use super::occluders::{Bearing, Occluders};
use super::span_index::SpanIndex;
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;
use crate::math::exact::number::rarely;

/// In place of an occluder: nothing is seen this way, not even the view's box.
pub(super) const BLIND: u32 = u32::MAX;
/// In place of an occluder: nothing blocks the view this way yet.
pub(super) const OPEN: u32 = u32::MAX - 1;

/// Nearer than any segment can be.
pub(super) const BLINDING: Nearness = Nearness::constant(1e300);

/// A sector is halved once it has more spans, so that an insertion moves only a few.
const MOST_SPANS: usize = 128;

/// The directions from `start` to the start of the next span.
#[derive(Clone, Copy)]
pub(super) struct SectorSpan {
    pub start: Bearing,
    pub occluder: u32,
    floor: NearnessFloor,
}

pub(super) struct HorizonSector {
    /// The last one only marks the end.
    spans: Vec<SectorSpan>,
    index: SpanIndex,
    /// The pseudo-angle of that end.
    pub end: f64,
    pub quadrant: usize,
    /// No more than the nearness in any direction, so what is far behind need not visit each span.
    least_nearness: f64,
}

impl HorizonSector {
    pub fn new(from: Bearing, to: Bearing, quadrant: usize) -> Result<Self> {
        let mut spans = Vec::new();
        spans.try_reserve_exact(MOST_SPANS / 4)?;
        let nearness = Nearness::constant(0.0);
        spans.extend([from, to].mapped(|start| SectorSpan::new(start, OPEN, nearness)));
        Ok(Self::of(spans, quadrant))
    }

    fn of(spans: Vec<SectorSpan>, quadrant: usize) -> Self {
        let end = spans[spans.len() - 1].start.angle;
        let (mut index, mut least_nearness) = (SpanIndex::new(spans[0].start.angle, end), f64::MAX);
        for pair in spans.windows(2) {
            let (from, to) = (pair[0].start.angle, pair[1].start.angle);
            index.add(from);
            least_nearness = least_nearness.min(pair[0].floor.least(from, to));
        }
        Self { spans, index, end, quadrant, least_nearness }
    }

    pub fn spans(&self) -> &[SectorSpan] {
        &self.spans[..self.spans.len() - 1]
    }

    /// Makes blind whatever is still open.
    pub fn close(&mut self) {
        for span in self.spans.iter_mut().filter(|span| span.occluder == OPEN) {
            *span = SectorSpan::new(span.start, BLIND, BLINDING);
        }
    }

    /// A span that starts before a pseudo-angle, or else the first.
    #[inline(always)]
    pub fn span_before(&self, angle: f64) -> usize {
        self.index.span_before(angle)
    }

    /// Whether all that is in this sector between two pseudo-angles is surely nearer than `nearness`.
    /// The search begins at span `first`.
    #[inline(always)]
    pub fn hides(&self, first: usize, (from, to): (f64, f64), nearness: f64) -> bool {
        if nearness < self.least_nearness {
            return true;
        }
        let (mut span, later) = (&self.spans[first], &self.spans[first + 1..]);
        for next in later {
            let (start, end) = (span.start.angle, next.start.angle);
            if end >= from {
                let start = if start > from { start } else { from };
                if span.floor.least(start, if end < to { end } else { to }) <= nearness {
                    return false;
                }
                if end >= to {
                    break;
                }
            }
            span = next;
        }
        true
    }

    /// The lanes that this sector may not hide, from span `first` up to a pseudo-angle.
    #[inline(always)]
    pub fn shows<S: Simd>(
        &self,
        simd: S,
        footprints: &Footprints8,
        lanes: u8,
        first: usize,
        to: f64,
    ) -> u8 {
        if self.least_nearness > 0.0 {
            let farthest = NearnessFloor::of(&Nearness::constant(self.least_nearness));
            let start = f32x8::splat(simd, self.spans[0].start.angle as f32);
            let in_front =
                footprints.in_front_of(farthest, start, f32x8::splat(simd, self.end as f32));
            if in_front.to_bitmask() as u8 & lanes == 0 {
                return 0;
            }
        }
        let (mut span, later) = (&self.spans[first], &self.spans[first + 1..]);
        let mut shown = mask32x8::splat(simd, false);
        let mut start = f32x8::splat(simd, span.start.angle as f32);
        for next in later {
            let end = f32x8::splat(simd, next.start.angle as f32);
            shown |= footprints.in_front_of(span.floor, start, end);
            if next.start.angle >= to {
                break;
            }
            (span, start) = (next, end);
        }
        shown.to_bitmask() as u8 & lanes
    }

    /// Puts `occluder` wherever it is the nearest between two directions.
    #[inline(always)]
    pub fn insert(
        &mut self,
        occluders: &Occluders,
        [from, to]: [Bearing; 2],
        occluder: u32,
        nearness: Nearness,
    ) -> Result<()> {
        let greatest = || nearness.at(self.spans[0].start.angle).max(nearness.at(self.end));
        if self.least_nearness > 0.0 && greatest() + nearness.error_bound < self.least_nearness {
            return Ok(());
        }
        let Some((mut at, mut left, mut is_flush)) = self.first_span(occluders, from, to) else {
            return Ok(());
        };
        let floor = NearnessFloor::of(&nearness);
        loop {
            let (old, next) = (&self.spans[at], self.spans[at + 1].start);
            let ending = occluders.order(to, next);
            let mut right = if ending == Greater { next } else { to };
            let at_left = old.yields_to(occluder, &nearness, left, occluders);
            let at_right = old.yields_to(occluder, &nearness, right, occluders);
            if at_left != Less || at_right != Less {
                // Whether some of the old span stays before the new one, and after it.
                let mut is_cut = [!is_flush, ending == Less];
                let wins = match (at_left, at_right) {
                    (Greater, Greater) => true,
                    _ => {
                        let sides = [at_left, at_right];
                        let won = rarely(move || {
                            old.share_lost(occluder, [left, right], sides, occluders)
                        });
                        if let Some(range) = won {
                            is_cut = [is_cut[0] || at_left == Less, is_cut[1] || at_right == Less];
                            [left, right] = range;
                        }
                        won.is_some()
                    }
                };
                if wins {
                    if is_cut[1] {
                        self.add(at + 1, SectorSpan { start: right, ..*old })?;
                    }
                    let own = SectorSpan { start: left, occluder, floor };
                    if is_cut[0] {
                        at += 1;
                        self.add(at, own)?;
                    } else if at > 0 && self.spans[at - 1].occluder == occluder {
                        self.index.remove(self.spans.remove(at).start.angle);
                        at -= 1;
                    } else {
                        (self.spans[at].occluder, self.spans[at].floor) = (occluder, floor);
                    }
                    at += usize::from(is_cut[1]);
                }
            }
            if ending != Greater || at + 2 == self.spans.len() {
                return Ok(());
            }
            (at, left, is_flush) = (at + 1, next, true);
        }
    }

    /// The first span that shares some directions with a range, the first of those directions, and whether
    /// the span starts there.
    #[inline(always)]
    fn first_span(
        &self,
        occluders: &Occluders,
        from: Bearing,
        to: Bearing,
    ) -> Option<(usize, Bearing, bool)> {
        for at in self.index.span_before(from.angle - ANGLE_ERROR)..self.spans.len() {
            let span = &self.spans[at];
            match occluders.order(span.start, from) {
                Less => {}
                Equal => return (at + 1 < self.spans.len()).then_some((at, from, true)),
                Greater if at > 0 => return Some((at - 1, from, false)),
                Greater => {
                    return (occluders.order(span.start, to) == Less)
                        .then_some((0, span.start, true));
                }
            }
        }
        None
    }

    #[inline(always)]
    fn add(&mut self, at: usize, span: SectorSpan) -> Result<()> {
        self.spans.try_reserve(1)?;
        self.spans.insert(at, span);
        self.index.add(span.start.angle);
        Ok(())
    }

    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.spans.len() > MOST_SPANS
    }

    /// Keeps the first half of the spans, and returns the second.
    #[cold]
    pub fn split(&mut self) -> Result<Self> {
        let middle = self.spans.len() / 2;
        let second = Vec::try_collect(self.spans[middle..].iter().copied())?;
        self.spans.truncate(middle + 1);
        *self = Self::of(std::mem::take(&mut self.spans), self.quadrant);
        Ok(Self::of(second, self.quadrant))
    }
}

impl SectorSpan {
    #[inline(always)]
    pub fn new(start: Bearing, occluder: u32, nearness: Nearness) -> Self {
        Self { start, occluder, floor: NearnessFloor::of(&nearness) }
    }

    /// The part of a range in which another occluder is seen, given how this one yields to it at both ends.
    fn share_lost(
        &self,
        other: u32,
        [left, right]: [Bearing; 2],
        sides: [Ordering; 2],
        occluders: &Occluders,
    ) -> Option<[Bearing; 2]> {
        let (own, between) = (self.occluder, [left.angle, right.angle]);
        match sides {
            [Equal, Equal] => {
                (occluders.get(other).rank < occluders.get(own).rank).then_some([left, right])
            }
            [Less, Greater] => Some([occluders.crossing(own, other, between), right]),
            [Greater, Less] => Some([left, occluders.crossing(other, own, between)]),
            _ => sides.contains(&Greater).then_some([left, right]),
        }
    }

    /// `Greater` if another occluder is nearer than this span's, in a direction that meets both.
    #[inline(always)]
    fn yields_to(
        &self,
        other: u32,
        nearness: &Nearness,
        way: Bearing,
        occluders: &Occluders,
    ) -> Ordering {
        let lead = nearness.at(way.angle) - self.floor.at(way.angle);
        if lead > nearness.error_bound + f64::from(self.floor.width) {
            return Greater;
        }
        match (other, self.occluder) {
            _ if lead < -nearness.error_bound => Less,
            (_, BLIND) => Less,
            (BLIND, _) | (_, OPEN) => Greater,
            (new, old) => occluders.compare_depth(new, old, way),
        }
    }
}
