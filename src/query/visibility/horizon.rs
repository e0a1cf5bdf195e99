//! The nearest occluder in every direction round the eye: a span buffer (S-buffer) in polar form. What it
//! holds in the end does not depend on the order in which the segments came.

use std::cmp::Ordering::{Equal, Less};

use fearless_simd::Simd;
use glam::DVec2;

use super::angle::{ANGLE_ERROR, Footprint, Nearness, wraps};
use super::footprints::Footprints8;
use super::occluders::{Bearing, OccluderRank, Occluders, PolarPoint};
use super::sector::{BLIND, BLINDING, HorizonSector, SectorSpan};
use crate::error::{Result, TryGrow, error};
use crate::math::array::Mapped;
use crate::shape::PartRun;

/// Room for the occluders of an ordinary view, so that the list seldom grows.
const USUAL_OCCLUDERS: usize = 256;

pub(super) struct Horizon {
    pub occluders: Occluders,
    /// In rising angle from +x.
    sectors: Vec<HorizonSector>,
    /// +x, as the first direction and as the last.
    whole_turn: [Bearing; 2],
    /// Where the view starts. A sector starts there too.
    pub start: Bearing,
    /// The directions at which the view may be cut off, other than at the end of a segment.
    pub marks: Vec<Bearing>,
}

impl Horizon {
    /// Open all round. The view starts in the direction `start`, which has length.
    pub fn new(start: DVec2) -> Result<Self> {
        let (mut occluders, mut marks, mut sectors) =
            (Occluders::default(), Vec::new(), Vec::new());
        occluders.list.try_reserve_exact(USUAL_OCCLUDERS)?;
        marks.try_reserve_exact(8)?;
        sectors.try_reserve_exact(5)?;
        for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, start] {
            marks.push(occluders.add_mark(&direction(way)?, OccluderRank::default())?);
        }
        let (mut whole_turn, start) = ([marks[0]; 2], marks[4]);
        whole_turn[1].angle = 4.0;
        for (quadrant, to) in [marks[1], marks[2], marks[3], whole_turn[1]].into_iter().enumerate()
        {
            let mut from = marks[quadrant];
            if occluders.order(from, start) == Less && occluders.order(start, to) == Less {
                sectors.push(HorizonSector::new(from, start, quadrant)?);
                from = start;
            }
            sectors.push(HorizonSector::new(from, to, quadrant)?);
        }
        Ok(Self { occluders, sectors, whole_turn, start, marks })
    }

    /// Adds a direction at which to cut the view off.
    pub fn mark(&mut self, through: &PolarPoint, rank: OccluderRank) -> Result<Bearing> {
        let mark = self.occluders.add_mark(through, rank)?;
        self.marks.try_push(mark).map(|()| mark)
    }

    /// Makes blind every direction that is still open.
    pub fn close(&mut self) {
        self.sectors.iter_mut().for_each(HorizonSector::close);
    }

    /// Makes blind the directions that turn from one to the other; all of them if the two are the same.
    pub fn blind(&mut self, from: Bearing, to: Bearing) -> Result<()> {
        let wraps = self.occluders.order(from, to) != Less;
        self.cover([from, to], wraps, BLIND, DVec2::ZERO).map(drop)
    }

    pub fn blind_all_round(&mut self) -> Result<()> {
        self.blind(self.start, self.start)
    }

    /// Puts a segment wherever it is the nearest.
    #[inline]
    pub fn insert(
        &mut self,
        ends: &[PolarPoint; 2],
        rank: OccluderRank,
        parts: PartRun,
    ) -> Result<()> {
        let Some((index, normal)) = self.occluders.add(ends, rank, parts)? else { return Ok(()) };
        let (from, to) = (self.occluders.end(index, 0), self.occluders.end(index, 1));
        if !self.cover([from, to], wraps(from.angle, to.angle), index, normal)? {
            self.occluders.list.pop();
        }
        Ok(())
    }

    /// Returns whether the occluder is the nearest anywhere.
    #[inline(always)]
    fn cover(
        &mut self,
        range: [Bearing; 2],
        wraps: bool,
        occluder: u32,
        normal: DVec2,
    ) -> Result<bool> {
        if !wraps {
            return self.cover_between(range, occluder, normal);
        }
        let ([from, to], [first, last]) = (range, self.whole_turn);
        let before = self.cover_between([from, last], occluder, normal)?;
        let goes_on = self.occluders.order(first, to) == Less;
        Ok(before | (goes_on && self.cover_between([first, to], occluder, normal)?))
    }

    #[inline(never)]
    fn cover_between(
        &mut self,
        [from, to]: [Bearing; 2],
        occluder: u32,
        normal: DVec2,
    ) -> Result<bool> {
        let (mut index, mut has_won) = (self.sector_at(from.angle - ANGLE_ERROR), false);
        while let Some(sector) = self.sectors.get_mut(index) {
            let nearness = if occluder == BLIND {
                BLINDING
            } else {
                Nearness::of_line(normal, sector.quadrant)
            };
            has_won |= sector.insert(&self.occluders, [from, to], occluder, nearness)?;
            let is_last = sector.end > to.angle + ANGLE_ERROR;
            index += 1;
            if sector.is_crowded() {
                let second = sector.split()?;
                self.sectors.try_reserve(1)?;
                self.sectors.insert(index, second);
                index += 1;
            }
            if is_last {
                break;
            }
        }
        Ok(has_won)
    }

    /// The first sector that does not end before a pseudo-angle.
    #[inline(always)]
    fn sector_at(&self, angle: f64) -> usize {
        // Unless a quadrant has been split, its number is the index.
        let quadrant = (angle as u32 as usize).min(3);
        if self.sectors[quadrant].end >= angle {
            return quadrant;
        }
        self.sectors.partition_point(|sector| sector.end < angle)
    }

    /// True only if everything within a footprint is strictly behind what is here already.
    #[inline(always)]
    pub fn hides(&self, footprint: &Footprint) -> bool {
        let [from, to, nearness] =
            [footprint.from, footprint.to, footprint.nearness].mapped(f64::from);
        if wraps(from, to) {
            self.hides_between(from, 4.0, nearness) && self.hides_between(0.0, to, nearness)
        } else {
            self.hides_between(from, to, nearness)
        }
    }

    #[inline(never)]
    fn hides_between(&self, from: f64, to: f64, nearness: f64) -> bool {
        for sector in &self.sectors[self.sector_at(from)..] {
            if !sector.hides(from, to, nearness) {
                return false;
            }
            if sector.end >= to {
                break;
            }
        }
        true
    }

    /// Those of some lanes that may not be hidden.
    #[inline(always)]
    pub fn shows<S: Simd>(&self, simd: S, footprints: &Footprints8, lanes: u64) -> u64 {
        let mut hidden = lanes & !footprints.unsure;
        if hidden == 0 {
            return lanes;
        }
        let (from, to) = footprints.range(simd, hidden);
        for sector in &self.sectors[self.sector_at(from)..] {
            hidden &= !sector.shows(simd, footprints, hidden, (from, to));
            if hidden == 0 || sector.end >= to {
                break;
            }
        }
        lanes & !hidden
    }

    /// All spans, in rising angle from the start of the view.
    pub fn spans(&self) -> impl Iterator<Item = &SectorSpan> {
        let starts_view = |sector: &HorizonSector| {
            self.occluders.order(sector.spans()[0].start, self.start) == Equal
        };
        let (before, after) =
            self.sectors.split_at(self.sectors.iter().position(starts_view).unwrap_or(0));
        after.iter().chain(before).flat_map(HorizonSector::spans)
    }
}

/// A vector of about unit length, as a point.
pub(super) fn direction(way: DVec2) -> Result<PolarPoint> {
    PolarPoint::computed(way).ok_or_else(|| error!(Internal, "a direction has no length"))
}
