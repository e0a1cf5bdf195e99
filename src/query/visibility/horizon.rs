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
use crate::shape::PartRun;

/// Room for the occluders of an ordinary view, so that the list seldom grows.
const USUAL_OCCLUDERS: usize = 256;
/// The same for the occluders that wait to be drawn.
const USUAL_ADDED: usize = 32;

/// The directions between two pseudo-angles, and a span that starts before them. It is valid until the
/// horizon changes.
pub(super) struct HorizonRange {
    from: f64,
    to: f64,
    sector: usize,
    span: usize,
}

pub(super) struct Horizon {
    pub occluders: Occluders,
    /// The occluders that are not drawn yet, each with the normal of its line.
    added: Vec<(u32, DVec2)>,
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
        // The four axes and the start make five marks, and up to five sectors. A cone adds a mark later.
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
        let mut added = Vec::new();
        added.try_reserve_exact(USUAL_ADDED)?;
        Ok(Self { occluders, added, sectors, whole_turn, start, marks })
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
        self.cover([from, to], wraps, BLIND, DVec2::ZERO)
    }

    pub fn blind_all_round(&mut self) -> Result<()> {
        self.blind(self.start, self.start)
    }

    /// Adds a segment for the next [`Horizon::draw`].
    #[inline(always)]
    pub fn add(
        &mut self,
        ends: &[PolarPoint; 2],
        rank: OccluderRank,
        parts: PartRun,
    ) -> Result<()> {
        let Some(added) = self.occluders.add(ends, rank, parts)? else { return Ok(()) };
        self.added.try_push(added)
    }

    /// Puts each new segment wherever it is the nearest.
    #[inline(never)]
    pub fn draw(&mut self) -> Result<()> {
        for next in 0..self.added.len() {
            let (index, normal) = self.added[next];
            let (from, to) = (self.occluders.end(index, 0), self.occluders.end(index, 1));
            self.cover([from, to], wraps(from.angle, to.angle), index, normal)?;
        }
        self.added.clear();
        Ok(())
    }

    /// Puts an occluder wherever it is the nearest between two directions. `wraps` says that they pass +x.
    #[inline(always)]
    fn cover(
        &mut self,
        [from, to]: [Bearing; 2],
        wraps: bool,
        occluder: u32,
        normal: DVec2,
    ) -> Result<()> {
        let [first, last] = self.whole_turn;
        // Nearly every segment lies well within one sector.
        let index = self.sector_at(from.angle - ANGLE_ERROR);
        let sector = &mut self.sectors[index];
        if !wraps
            && sector.end > to.angle + ANGLE_ERROR
            && occluder != BLIND
            && !sector.is_crowded()
        {
            let nearness = Nearness::of_line(normal, sector.quadrant);
            return sector.insert(&self.occluders, [from, to], occluder, nearness);
        }
        self.cover_between([from, if wraps { last } else { to }], occluder, normal)?;
        if wraps && self.occluders.order(first, to) == Less {
            self.cover_between([first, to], occluder, normal)?;
        }
        Ok(())
    }

    /// [`Horizon::cover`] for directions that do not pass +x. It also splits the sectors that get crowded.
    #[inline(never)]
    fn cover_between(
        &mut self,
        [from, to]: [Bearing; 2],
        occluder: u32,
        normal: DVec2,
    ) -> Result<()> {
        let mut index = self.sector_at(from.angle - ANGLE_ERROR);
        while let Some(sector) = self.sectors.get_mut(index) {
            let nearness = if occluder == BLIND {
                BLINDING
            } else {
                Nearness::of_line(normal, sector.quadrant)
            };
            sector.insert(&self.occluders, [from, to], occluder, nearness)?;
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
        Ok(())
    }

    /// The first sector that does not end before a pseudo-angle.
    #[inline(always)]
    fn sector_at(&self, angle: f64) -> usize {
        // Until a sector is crowded, only the start of the view has split a quadrant.
        let index = usize::from(angle > 1.0) + usize::from(angle > 2.0) + usize::from(angle > 3.0);
        if self.sectors[index].end >= angle {
            return index;
        }
        if self.sectors.get(index + 1).is_some_and(|sector| sector.end >= angle) {
            return index + 1;
        }
        self.sectors[..self.sectors.len() - 1].partition_point(|sector| sector.end < angle)
    }

    #[inline(always)]
    pub fn range(&self, from: f64, to: f64) -> HorizonRange {
        let sector = self.sector_at(from);
        HorizonRange { from, to, sector, span: self.sectors[sector].span_before(from) }
    }

    /// True only if everything within a footprint is strictly behind what is here already.
    #[inline(never)]
    pub fn hides(&self, footprint: &Footprint) -> bool {
        let HorizonRange { mut from, to, mut sector, mut span } =
            self.range(footprint.from.into(), footprint.to.into());
        let mut is_wrapped = wraps(from, to);
        loop {
            let (here, end) = (&self.sectors[sector], if is_wrapped { 4.0 } else { to });
            if !here.hides(span, (from, end), footprint.nearness.into()) {
                return false;
            }
            (sector, span) = (sector + 1, 0);
            if here.end >= end || sector == self.sectors.len() {
                if !is_wrapped {
                    return true;
                }
                (sector, from, is_wrapped) = (0, 0.0, false);
            }
        }
    }

    /// Those of some lanes that may not be hidden. The range holds all of them that are not unsure.
    #[inline(always)]
    pub fn shows<S: Simd>(
        &self,
        simd: S,
        footprints: &Footprints8,
        lanes: u8,
        range: &HorizonRange,
    ) -> u8 {
        let (mut hidden, mut span) = (lanes & !footprints.unsure, range.span);
        for sector in &self.sectors[range.sector..] {
            hidden &= !sector.shows(simd, footprints, hidden, span, range.to);
            if sector.end >= range.to {
                break;
            }
            span = 0;
        }
        lanes & !hidden
    }

    /// The spans of each sector, in rising angle from the start of the view.
    pub fn spans(&self) -> impl Iterator<Item = &[SectorSpan]> {
        let starts_view = |sector: &HorizonSector| {
            self.occluders.order(sector.spans()[0].start, self.start) == Equal
        };
        let (before, after) =
            self.sectors.split_at(self.sectors.iter().position(starts_view).unwrap_or(0));
        after.iter().chain(before).map(HorizonSector::spans)
    }
}

/// A vector of about unit length, as a point.
pub(super) fn direction(way: DVec2) -> Result<PolarPoint> {
    PolarPoint::computed(way).ok_or_else(|| error!(Internal, "a direction has no length"))
}
