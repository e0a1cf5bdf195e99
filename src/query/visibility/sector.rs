//! The nearest occluder in each of some directions within one quadrant: a lower envelope of segments, kept
//! as a sorted list of spans.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use fearless_simd::{mask32x8, prelude::*};

use super::angle::{ANGLE_ERROR, Nearness, NearnessFloor};
use super::footprints::Footprints8;
use super::occluders::{Bearing, Occluders};
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;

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
    nearness: Nearness,
    floor: NearnessFloor,
}

pub(super) struct HorizonSector {
    /// The last one only marks the end.
    spans: Vec<SectorSpan>,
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
        Ok(Self { spans, end: to.angle, quadrant, least_nearness: 0.0 })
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

    /// The last span that starts before a pseudo-angle, or else the first.
    #[inline(always)]
    fn span_before(&self, angle: f64) -> usize {
        self.spans().partition_point(|span| span.start.angle < angle).saturating_sub(1)
    }

    /// Whether all that is in this sector between two pseudo-angles is surely nearer than `nearness`.
    #[inline(always)]
    pub fn hides(&self, from: f64, to: f64, nearness: f64) -> bool {
        if nearness < self.least_nearness {
            return true;
        }
        for pair in self.spans[self.span_before(from)..].windows(2) {
            let (start, end) = (pair[0].start.angle, pair[1].start.angle);
            let (start, end) =
                (if start > from { start } else { from }, if end < to { end } else { to });
            if pair[0].nearness.least(start, end) <= nearness {
                return false;
            }
            if end == to {
                break;
            }
        }
        true
    }

    /// The lanes that this sector may not hide, between two pseudo-angles.
    #[inline(always)]
    pub fn shows<S: Simd>(
        &self,
        simd: S,
        footprints: &Footprints8,
        lanes: u64,
        (from, to): (f64, f64),
    ) -> u64 {
        if self.least_nearness > 0.0 {
            let farthest = NearnessFloor::of(&Nearness::constant(self.least_nearness));
            let in_front =
                footprints.in_front_of(simd, farthest, self.spans[0].start.angle, self.end);
            if in_front.to_bitmask() & lanes == 0 {
                return 0;
            }
        }
        let mut shown = mask32x8::splat(simd, false);
        for pair in self.spans[self.span_before(from)..].windows(2) {
            let end = pair[1].start.angle;
            shown |= footprints.in_front_of(simd, pair[0].floor, pair[0].start.angle, end);
            if end >= to {
                break;
            }
        }
        shown.to_bitmask() & lanes
    }

    /// Puts `occluder` wherever it is the nearest between two directions. Returns whether it is anywhere.
    #[inline(always)]
    pub fn insert(
        &mut self,
        occluders: &Occluders,
        [from, to]: [Bearing; 2],
        occluder: u32,
        nearness: Nearness,
    ) -> Result<bool> {
        let greatest = nearness.at(self.spans[0].start.angle).max(nearness.at(self.end));
        if greatest + nearness.error_bound < self.least_nearness {
            return Ok(false);
        }
        let Some((mut at, mut left, mut is_flush)) = self.first_span(occluders, from, to) else {
            return Ok(false);
        };
        let own = SectorSpan::new(from, occluder, nearness);
        let new = |start| SectorSpan { start, ..own };
        // The span that is being won, and the index of the first one that it replaces.
        let (mut run, mut has_won) = (None, false);
        loop {
            let (old, next) = (self.spans[at], self.spans[at + 1].start);
            let ending = occluders.order(to, next);
            let right = if ending == Greater { next } else { to };
            let (at_left, at_right) =
                (new(left).against(&old, occluders), new(right).against(&old, occluders));
            let (wins_left, wins_right) = match at_left.then(at_right) {
                Equal => {
                    let wins = occluders.get(occluder).rank < occluders.get(old.occluder).rank;
                    (wins, wins)
                }
                first => (first == Greater, at_right.then(at_left) == Greater),
            };
            has_won |= wins_left | wins_right;
            if wins_left {
                run.get_or_insert((at + usize::from(!is_flush), left));
            } else if let Some((first, start)) = run.take() {
                at = self.replace(first..at, new(start), None)?;
            }
            let between = [left.angle, right.angle];
            if wins_right && !wins_left {
                run = Some((at + 1, occluders.crossing(old.occluder, occluder, between)));
            } else if !wins_right && let Some((first, start)) = run.take() {
                let rest = SectorSpan {
                    start: occluders.crossing(occluder, old.occluder, between),
                    ..old
                };
                at = self.replace(first..at + 1, new(start), Some(rest))? - 1;
            }
            if ending != Greater || at + 2 == self.spans.len() {
                if let Some((first, start)) = run {
                    let rest = (ending == Less).then_some(SectorSpan { start: to, ..old });
                    self.replace(first..at + 1, new(start), rest)?;
                }
                return Ok(has_won);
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
        let before = self.span_before(from.angle - ANGLE_ERROR);
        for (at, span) in self.spans.iter().enumerate().skip(before) {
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

    /// Replaces some spans by one or two. Returns the new index of the span that follows them.
    #[inline(always)]
    fn replace(
        &mut self,
        old: std::ops::Range<usize>,
        first: SectorSpan,
        second: Option<SectorSpan>,
    ) -> Result<usize> {
        let (length, after) = (self.spans.len(), old.start + 1 + usize::from(second.is_some()));
        self.spans.try_reserve(2)?;
        self.spans.extend([first; 2]);
        self.spans.copy_within(old.end..length, after);
        self.spans.truncate(after + length - old.end);
        self.spans[after - 1] = second.unwrap_or(first);
        self.spans[old.start] = first;
        Ok(after)
    }

    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.spans.len() > MOST_SPANS
    }

    /// Keeps the first half of the spans, and returns the second.
    #[cold]
    pub fn split(&mut self) -> Result<Self> {
        let middle = self.spans.len() / 2;
        let mut second =
            Self { spans: Vec::try_collect(self.spans[middle..].iter().copied())?, ..*self };
        self.spans.truncate(middle + 1);
        self.end = second.spans[0].start.angle;
        for half in [self, &mut second] {
            let least = |pair: &[SectorSpan]| {
                pair[0].nearness.least(pair[0].start.angle, pair[1].start.angle)
            };
            half.least_nearness = half.spans.windows(2).map(least).fold(f64::INFINITY, f64::min);
        }
        Ok(second)
    }
}

impl SectorSpan {
    #[inline(always)]
    fn new(start: Bearing, occluder: u32, nearness: Nearness) -> Self {
        Self { start, occluder, nearness, floor: NearnessFloor::of(&nearness) }
    }

    /// `Greater` if this span's occluder is nearer than the other's, in the direction of its own start.
    #[inline(always)]
    fn against(&self, old: &Self, occluders: &Occluders) -> Ordering {
        let lead = self.nearness.at(self.start.angle) - old.nearness.at(self.start.angle);
        if lead.abs() > self.nearness.error_bound + old.nearness.error_bound {
            return if lead > 0.0 { Greater } else { Less };
        }
        match (self.occluder, old.occluder) {
            (_, BLIND) => Less,
            (BLIND, _) | (_, OPEN) => Greater,
            (new, old) => occluders.compare_depth(new, old, self.start),
        }
    }
}
