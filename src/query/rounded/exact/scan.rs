//! The scan: visits in order each event at which a shape's cover of a scan line may change. It
//! needs no event queue, and so allocates nothing: each step is a best-first search of the edge
//! tree for the nearest end of a chord ahead.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::ControlFlow::{self, Continue};

use glam::DVec2;

use super::chord::{Chord, Cover};
use super::scan_line::{EventSource, ScanEvent, ScanLine};
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::predicates::{ImplicitPoint, Segment, SegmentIntersection};
use crate::math::measure::unit_or;
use crate::shape::{Edge, STOP, ShapeView};

/// Visits the line's ends and every event between them, in order, with the state of each shape
/// there.
pub(crate) fn scan<'f, const COUNT: usize>(
    line: &'f ScanLine<'f>,
    views: [&'f ShapeView<'f>; COUNT],
    mut visit: impl FnMut(&ScanEvent<'f>, &[ScanState<'f>; COUNT]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut states = views.map(|view| ScanState::new(line, view));
    let next = |states: &[ScanState<'f>; COUNT], after: Option<&ScanEvent<'f>>| {
        states.iter().fold(line.ends[1], |nearest, state| state.next_change(after, nearest))
    };
    let (mut event, mut starting) =
        (line.ends[0].or_else(|| next(&states, None)), line.ends[0].is_some());
    while let Some(here) = &event {
        for state in &mut states {
            state.arrive(here, starting);
        }
        visit(here, &states)?;
        if line.is_end(1, here) {
            break;
        }
        (event, starting) = (next(&states, Some(here)), false);
    }
    Continue(())
}

/// The scan line along `edge`, or `None` if that stays clear of every edge of `view` and their
/// capsules.
pub(crate) fn scan_line_near<'f>(edge: &Edge<'f>, view: &ShapeView<'_>) -> Option<ScanLine<'f>> {
    let line = ScanLine::along(&edge.segment);
    let limit = line.ends[1]?.parameter;
    let visit = |other: &Edge<'_>| {
        let apart = if other.radius() == 0.0 {
            edge.segment.meet(&other.segment) == SegmentIntersection::Apart
        } else {
            edge.segment.compare_gap(&other.segment, edge.reach_to(other)) == Greater
        };
        if apart { limit } else { STOP }
    };
    let ends = AabbF64::around(&edge.segment.from).union(AabbF64::around(&edge.segment.to));
    (view.search_within(
        Some(ends.grown(2.0 * edge.radius())),
        |extent| line.entry(extent, 0.0),
        limit,
        visit,
    ) == STOP)
        .then_some(line)
}

/// The outward normal and the part at a point of an outline.
#[derive(Clone, Copy)]
pub(crate) struct OutlinePoint {
    pub normal: DVec2,
    pub part: u32,
}

/// How one shape covers the scan line at the current event, and just before and after it.
pub(crate) struct ScanState<'f> {
    line: &'f ScanLine<'f>,
    view: &'f ShapeView<'f>,
    pub before: Cover,
    pub after: Cover,
    /// Whether the event itself belongs to the shape.
    pub holds: bool,
    /// The lowest id of an unrounded edge that holds the event.
    pub first_unrounded_edge: Option<u64>,
    /// Whether a chord holds the event, and neither the core nor a capsule is known to bury it.
    exposed: bool,
    /// What the core alone contributes to `after`.
    core: Cover,
    /// The line stays inside one capsule up to this event, so other capsules do not matter until
    /// then.
    buried_until: Option<ScanEvent<'f>>,
}

impl<'f> ScanState<'f> {
    fn new(line: &'f ScanLine<'f>, view: &'f ShapeView<'f>) -> Self {
        let (before, after, core) = Default::default();
        let (holds, exposed, first_unrounded_edge, buried_until) = Default::default();
        Self { line, view, before, after, holds, first_unrounded_edge, exposed, core, buried_until }
    }

    /// The first end of a chord past `after`, or `nearest` if that comes sooner.
    fn next_change(
        &self,
        after: Option<&ScanEvent<'f>>,
        mut nearest: Option<ScanEvent<'f>>,
    ) -> Option<ScanEvent<'f>> {
        let line = self.line;
        let offer = |nearest: &mut Option<ScanEvent<'f>>, event: &ScanEvent<'f>| {
            if nearest.is_none_or(|nearest| line.compare(event, &nearest) == Less) {
                *nearest = Some(*event);
            }
        };
        let limit = |nearest: &Option<ScanEvent<'_>>| nearest.map_or(f64::MAX, |at| at.latest());
        if let Some(end) = &self.buried_until {
            offer(&mut nearest, end);
        }
        let since = after.map_or(f64::MIN, ScanEvent::earliest);
        let is_ahead =
            |end: &&ScanEvent<'f>| after.is_none_or(|at| line.compare(end, at) == Greater);
        self.view.search(
            |extent| line.entry(extent, since),
            limit(&nearest),
            |edge| {
                line.chords(edge, self.buried_until.is_none(), |chord| {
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
        let line = self.line;
        self.view.search(
            |extent| line.entry(extent, here.earliest()),
            here.latest(),
            |edge| {
                line.chords(edge, true, |chord| {
                    let ends = [line.compare(here, &chord.low), line.compare(&chord.high, here)];
                    if !ends.contains(&Less) {
                        visit(edge, chord, ends.mapped(|end| end == Greater));
                    }
                });
                here.latest()
            },
        );
    }

    /// Updates the state for the event `here`. `starting` says that it is the start of the line.
    fn arrive(&mut self, here: &ScanEvent<'f>, starting: bool) {
        let line = self.line;
        let [mut before, mut after, mut through] = [Cover::default(); 3];
        let (mut met, mut on_boundary, mut boundary_end) = (false, false, None);
        let (mut first_unrounded_edge, mut buried_until) = (None::<u64>, None::<ScanEvent<'f>>);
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
                first_unrounded_edge =
                    Some(first_unrounded_edge.map_or(edge.id, |i| i.min(edge.id)));
            }
            if chord.is_edge_chord() && !edge.thin {
                on_boundary = true;
                if !(earlier && later) {
                    boundary_end = Some(if earlier { chord.high } else { chord.low });
                }
            }
            if later
                && chord.cover.is_interior()
                && buried_until.is_none_or(|end| line.compare(&chord.high, &end) == Greater)
            {
                buried_until = Some(chord.high);
            }
        });

        let mut core_before = self.core;
        if starting {
            let start = ImplicitPoint::Vertex(&line.start);
            self.core = self.core_beside(start, &line.heading);
            let behind = on_boundary.then(|| self.core_beside(start, &line.heading.reversed()));
            core_before = behind.map_or(self.core, |cover| Cover::beside(cover.right, cover.left));
        } else if let Some(end) = &boundary_end {
            self.core = if self.swaps_sides(end) {
                Cover::beside(!self.core.left, !self.core.right)
            } else {
                self.core_beside(line.implicit_point(end), &line.heading)
            };
        }
        (self.before, self.after) = (before.union(core_before), after.union(self.core));
        self.holds = met || self.core.held;
        self.exposed = met && !through.is_interior() && (on_boundary || !self.core.is_interior());
        (self.first_unrounded_edge, self.buried_until) = (first_unrounded_edge, buried_until);
    }

    /// Whether the line crosses a boundary edge here that no other edge coincides with, so that
    /// inside and outside simply swap.
    fn swaps_sides(&self, end: &ScanEvent<'_>) -> bool {
        matches!(end.source, EventSource::Side { .. }) && self.view.has_lone_edges()
    }

    fn core_beside(&self, point: ImplicitPoint<'_>, direction: &Segment<'_>) -> Cover {
        let solid = self.view.solid_beside(point, direction);
        Cover::beside(solid.left, solid.right)
    }

    /// 1 if the line leaves the interior here, and otherwise −1.
    fn facing(&self) -> f64 {
        if self.before.is_interior() && !self.after.is_interior() { 1.0 } else { -1.0 }
    }

    /// The outline at the current event, if the event is on it. At a corner, this is the side that
    /// faces the line most squarely.
    pub fn surface(&self, here: &ScanEvent<'f>) -> Option<OutlinePoint> {
        if !self.exposed {
            return None;
        }
        let wanted = self.line.direction * self.facing();
        let (mut best, mut flat, mut seam) =
            (None::<OutlinePoint>, None::<(Segment<'f>, _)>, false);
        self.chords_at(here, |edge, chord, [earlier, later]| {
            let mut offer = |normal: DVec2| {
                let part = self.view.part_at(edge, self.line.point(here));
                let rank = |normal: DVec2, part: u32| (-normal.dot(wanted), part);
                if best.is_none_or(|best| rank(normal, part) < rank(best.normal, best.part)) {
                    best = Some(OutlinePoint { normal, part });
                }
            };
            let end = if earlier { &chord.high } else { &chord.low };
            let rightward = unit_or(-self.line.direction.perp(), DVec2::X);
            match &end.source {
                _ if chord.is_edge_chord() && !earlier && !later => {
                    self.edge_normals(edge, end, offer)
                }
                EventSource::Cap { centre, .. } => {
                    offer(unit_or(self.line.spoke(centre, &end.source), rightward))
                }
                EventSource::Side { edge, way, .. } => {
                    let (other, other_way) = *flat.get_or_insert((*edge, *way));
                    seam |= other_way != *way && other.turn(edge) == Equal;
                    offer(if *way == Greater { -edge.normal() } else { edge.normal() });
                }
                EventSource::Foot(vertex) if chord.cover.is_interior() => {
                    offer(unit_or(self.line.spoke(vertex, &end.source), rightward));
                }
                EventSource::Foot(_) if !chord.is_edge_chord() => {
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

    /// The outward normals of an unrounded edge that meets the line in the one point `end`.
    fn edge_normals(&self, edge: &Edge<'_>, end: &ScanEvent<'_>, mut offer: impl FnMut(DVec2)) {
        let (segment, wanted) = (&edge.segment, self.line.direction * self.facing());
        let facing = |normal: DVec2| if normal.dot(wanted) < 0.0 { -normal } else { normal };
        if segment.is_point() {
            if !self.core.is_interior() {
                offer(unit_or(wanted, DVec2::X));
            }
            return;
        }
        if !self.view.has_area() || (!edge.thin && self.swaps_sides(end)) {
            return offer(facing(segment.normal()));
        }
        for half in [*segment, segment.reversed()] {
            if !matches!(end.source, EventSource::Foot(vertex) if vertex.is(&half.to)) {
                let cover = self.core_beside(self.line.implicit_point(end), &half);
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
