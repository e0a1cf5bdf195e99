//! Walks a track from each place where a figure may change to the next, without memory: every step
//! is a best-first search for the nearest end of a chord ahead.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::ControlFlow::{self, Continue};

use glam::DVec2;

use super::chord::{Chord, Cover};
use super::scan_line::{EventSource, ScanEvent, ScanLine};
use crate::math::exact::predicates::{ImplicitPoint, Segment, SegmentIntersection};
use crate::math::measure::unit_or;
use crate::shape::{Edge, STOP, ShapeView};

/// Visits the track's ends and every place between at which any figure may change, in order.
pub(crate) fn walk<'f, const COUNT: usize>(
    track: &'f ScanLine<'f>,
    figures: [&'f ShapeView<'f>; COUNT],
    mut visit: impl FnMut(&ScanEvent<'f>, &[ScanState<'f>; COUNT]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut sweeps = figures.map(|figure| ScanState::new(track, figure));
    let next = |sweeps: &[ScanState<'f>; COUNT], after: Option<&ScanEvent<'f>>| {
        sweeps.iter().fold(track.ends[1], |nearest, sweep| sweep.next_change(after, nearest))
    };
    let (mut station, mut starting) =
        (track.ends[0].or_else(|| next(&sweeps, None)), track.ends[0].is_some());
    while let Some(here) = &station {
        for sweep in &mut sweeps {
            sweep.arrive(here, starting);
        }
        visit(here, &sweeps)?;
        if track.is_end(1, here) {
            break;
        }
        (station, starting) = (next(&sweeps, Some(here)), false);
    }
    Continue(())
}

/// The track along `edge`, unless it stays clear of every edge of `figure` and their capsules.
pub(crate) fn track_near<'f>(edge: &Edge<'f>, figure: &ShapeView<'_>) -> Option<ScanLine<'f>> {
    let track = ScanLine::along(&edge.segment);
    let limit = track.ends[1]?.parameter;
    let visit = |other: &Edge<'_>| {
        let apart = if other.radius() == 0.0 {
            edge.segment.meet(&other.segment) == SegmentIntersection::Apart
        } else {
            edge.segment.compare_gap(&other.segment, edge.reach_to(other)) == Greater
        };
        if apart { limit } else { STOP }
    };
    (figure.search(|extent| track.entry(extent, 0.0), limit, visit) == STOP).then_some(track)
}

/// The outline at one place.
#[derive(Clone, Copy)]
pub(crate) struct OutlinePoint {
    pub normal: DVec2,
    pub part: u32,
}

/// What a figure is like at the latest station of a walk.
pub(crate) struct ScanState<'f> {
    track: &'f ScanLine<'f>,
    figure: &'f ShapeView<'f>,
    pub before: Cover,
    pub after: Cover,
    /// Whether the station itself belongs to the figure.
    pub holds: bool,
    /// The lowest id of an unrounded edge that holds the station.
    pub first_bare_edge: Option<u64>,
    /// Whether a chord holds the station, and neither the core nor a capsule is known to bury it.
    exposed: bool,
    /// The core's share of `after`.
    core: Cover,
    /// The track stays within a capsule up to here, so other capsules do not matter before.
    buried_until: Option<ScanEvent<'f>>,
}

impl<'f> ScanState<'f> {
    fn new(track: &'f ScanLine<'f>, figure: &'f ShapeView<'f>) -> Self {
        let (before, after, core) = Default::default();
        let (holds, exposed, first_bare_edge, buried_until) = Default::default();
        Self { track, figure, before, after, holds, first_bare_edge, exposed, core, buried_until }
    }

    /// The first end of a chord past `after`, or `nearest` if that comes sooner.
    fn next_change(
        &self,
        after: Option<&ScanEvent<'f>>,
        mut nearest: Option<ScanEvent<'f>>,
    ) -> Option<ScanEvent<'f>> {
        let track = self.track;
        let offer = |nearest: &mut Option<ScanEvent<'f>>, station: &ScanEvent<'f>| {
            if nearest.is_none_or(|nearest| track.compare(station, &nearest) == Less) {
                *nearest = Some(*station);
            }
        };
        let limit = |nearest: &Option<ScanEvent<'_>>| nearest.map_or(f64::MAX, |at| at.latest());
        if let Some(end) = &self.buried_until {
            offer(&mut nearest, end);
        }
        let since = after.map_or(f64::MIN, ScanEvent::earliest);
        let is_ahead =
            |end: &&ScanEvent<'f>| after.is_none_or(|at| track.compare(end, at) == Greater);
        self.figure.search(
            |extent| track.entry(extent, since),
            limit(&nearest),
            |edge| {
                track.chords(edge, self.buried_until.is_none(), |chord| {
                    if let Some(end) = [&chord.low, &chord.high].into_iter().find(is_ahead) {
                        offer(&mut nearest, end);
                    }
                });
                limit(&nearest)
            },
        );
        nearest
    }

    /// Visits each chord that holds `here`, and says whether it goes on before and after.
    fn chords_at(
        &self,
        here: &ScanEvent<'f>,
        mut visit: impl FnMut(&Edge<'f>, &Chord<'f>, [bool; 2]),
    ) {
        let track = self.track;
        self.figure.search(
            |extent| track.entry(extent, here.earliest()),
            here.latest(),
            |edge| {
                track.chords(edge, true, |chord| {
                    let ends = [track.compare(here, &chord.low), track.compare(&chord.high, here)];
                    if !ends.contains(&Less) {
                        visit(edge, chord, ends.map(|end| end == Greater));
                    }
                });
                here.latest()
            },
        );
    }

    fn arrive(&mut self, here: &ScanEvent<'f>, starting: bool) {
        let track = self.track;
        let [mut before, mut after, mut through] = [Cover::default(); 3];
        let (mut met, mut on_boundary, mut boundary_end) = (false, false, None);
        let (mut first_bare_edge, mut buried_until) = (None::<u64>, None::<ScanEvent<'f>>);
        self.chords_at(here, |edge, chord, [earlier, later]| {
            met = true;
            for (cover, reached) in
                [(&mut before, earlier), (&mut after, later), (&mut through, earlier && later)]
            {
                if reached {
                    *cover = cover.union(chord.cover);
                }
            }
            if edge.radius() == 0.0 {
                first_bare_edge = Some(first_bare_edge.map_or(edge.id, |i| i.min(edge.id)));
            }
            if chord.is_bare() && !edge.thin {
                on_boundary = true;
                if !(earlier && later) {
                    boundary_end = Some(if earlier { chord.high } else { chord.low });
                }
            }
            if later
                && chord.cover.is_interior()
                && buried_until.is_none_or(|end| track.compare(&chord.high, &end) == Greater)
            {
                buried_until = Some(chord.high);
            }
        });

        let mut core_before = self.core;
        if starting {
            let start = ImplicitPoint::Vertex(&track.start);
            self.core = self.core_beside(start, &track.heading);
            let behind = on_boundary.then(|| self.core_beside(start, &track.heading.reversed()));
            core_before = behind.map_or(self.core, |cover| Cover::beside(cover.right, cover.left));
        } else if let Some(end) = &boundary_end {
            self.core = if self.swaps_sides(end) {
                Cover::beside(!self.core.left, !self.core.right)
            } else {
                self.core_beside(track.spot(end), &track.heading)
            };
        }
        (self.before, self.after) = (before.union(core_before), after.union(self.core));
        self.holds = met || self.core.held;
        self.exposed = met && !through.is_interior() && (on_boundary || !self.core.is_interior());
        (self.first_bare_edge, self.buried_until) = (first_bare_edge, buried_until);
    }

    /// Whether a boundary edge is known to be alone at this end of its own chord.
    fn swaps_sides(&self, end: &ScanEvent<'_>) -> bool {
        matches!(end.mark, EventSource::Side { .. }) && self.figure.has_lone_edges()
    }

    fn core_beside(&self, spot: ImplicitPoint<'_>, direction: &Segment<'_>) -> Cover {
        let solid = self.figure.solid_beside(spot, direction);
        Cover::beside(solid.left, solid.right)
    }

    /// 1 if the track leaves the interior here, and otherwise −1.
    fn facing(&self) -> f64 {
        if self.before.is_interior() && !self.after.is_interior() { 1.0 } else { -1.0 }
    }

    /// The outline at the latest station, if it is on it. At a corner, this is the side that faces the
    /// track most squarely.
    pub fn surface(&self, here: &ScanEvent<'f>) -> Option<OutlinePoint> {
        if !self.exposed {
            return None;
        }
        let wanted = self.track.direction * self.facing();
        let (mut best, mut flat, mut seam) =
            (None::<OutlinePoint>, None::<(Segment<'f>, _)>, false);
        self.chords_at(here, |edge, chord, [earlier, later]| {
            let mut offer = |normal: DVec2| {
                let part = self.figure.part_at(edge, self.track.point(here));
                let rank = |normal: DVec2, part: u32| (-normal.dot(wanted), part);
                if best.is_none_or(|best| rank(normal, part) < rank(best.normal, best.part)) {
                    best = Some(OutlinePoint { normal, part });
                }
            };
            let end = if earlier { &chord.high } else { &chord.low };
            let rightward = unit_or(-self.track.direction.perp(), DVec2::X);
            match &end.mark {
                _ if chord.is_bare() && !earlier && !later => self.bare_normals(edge, end, offer),
                EventSource::Cap { centre, .. } => {
                    offer(unit_or(self.track.spoke(centre, &end.mark), rightward))
                }
                EventSource::Side { edge, way, .. } => {
                    let (other, other_way) = *flat.get_or_insert((*edge, *way));
                    seam |= other_way != *way && other.turn(edge) == Equal;
                    offer(if *way == Greater { -edge.normal() } else { edge.normal() });
                }
                EventSource::Foot(vertex) if chord.cover.is_interior() => {
                    offer(unit_or(self.track.spoke(vertex, &end.mark), rightward));
                }
                EventSource::Foot(_) if !chord.is_bare() => {
                    offer(if chord.cover.left { rightward } else { -rightward })
                }
                EventSource::Foot(_) => {
                    for (cover, reached) in [(self.before, earlier), (self.after, later)] {
                        if reached && !cover.is_interior() {
                            offer(if cover.right { -rightward } else { rightward });
                        }
                    }
                }
            }
        });
        best.filter(|_| !seam)
    }

    /// The outward normals of an unrounded edge that meets the track in the one point `end`.
    fn bare_normals(&self, edge: &Edge<'_>, end: &ScanEvent<'_>, mut offer: impl FnMut(DVec2)) {
        let (segment, wanted) = (&edge.segment, self.track.direction * self.facing());
        let facing = |normal: DVec2| if normal.dot(wanted) < 0.0 { -normal } else { normal };
        if segment.is_point() {
            if !self.core.is_interior() {
                offer(unit_or(wanted, DVec2::X));
            }
            return;
        }
        if !self.figure.has_area() || (!edge.thin && self.swaps_sides(end)) {
            return offer(facing(segment.normal()));
        }
        for half in [*segment, segment.reversed()] {
            if !matches!(end.mark, EventSource::Foot(vertex) if vertex.is(&half.to)) {
                let cover = self.core_beside(self.track.spot(end), &half);
                match (cover.left, cover.right) {
                    (true, true) => {}
                    (true, false) => offer(half.normal()),
                    (false, true) => offer(-half.normal()),
                    (false, false) => offer(facing(half.normal())),
                }
            }
        }
    }
}
