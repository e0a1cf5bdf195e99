//! The chord that one edge, or its capsule, cuts from a scan line: an exact line against a segment
//! or a capsule.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::scan_line::{EventSource, ScanEvent, ScanLine};
use crate::math::array::Mapped;
use crate::math::exact::frame::Vertex;
use crate::math::exact::number::exact_sign;
use crate::math::exact::predicates::Segment;
use crate::shape::Edge;

/// How a shape covers a stretch of the scan line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cover {
    /// Whether the line itself belongs to the shape.
    pub held: bool,
    /// Whether there is solid just to the left of the line.
    pub left: bool,
    /// Whether there is solid just to the right of the line.
    pub right: bool,
}

impl Cover {
    pub(super) fn beside(left: bool, right: bool) -> Self {
        Self { held: left || right, left, right }
    }

    pub fn is_interior(self) -> bool {
        self.left && self.right
    }

    pub fn is_outline(self) -> bool {
        self.held && !self.is_interior()
    }

    pub fn includes(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(super) fn union(self, other: Self) -> Self {
        let (left, right) = (self.left || other.left, self.right || other.right);
        Self { held: self.held || other.held, left, right }
    }
}

/// The stretch of a scan line between two events, which may coincide.
pub(super) struct Chord<'f> {
    pub low: ScanEvent<'f>,
    pub high: ScanEvent<'f>,
    /// The cover between the two events.
    pub cover: Cover,
}

impl Chord<'_> {
    /// Whether this is the chord of an edge itself, and not of its capsule.
    pub fn is_edge_chord(&self) -> bool {
        !self.cover.left && !self.cover.right
    }
}

impl<'f> ScanLine<'f> {
    /// Calls `visit` with the chord of the edge's capsule if `rounding` is wanted, and with that of
    /// the edge itself if it is an outline or bounds the core.
    #[inline]
    pub(super) fn chords(
        &self,
        edge: &Edge<'f>,
        rounding: bool,
        mut visit: impl FnMut(&Chord<'f>),
    ) {
        let (segment, radius) = (&edge.segment, edge.radius());
        let side = |vertex| self.heading.turn(&Segment::new(self.start, vertex));
        let sides = [side(segment.from), side(segment.to)];
        if (radius == 0.0 || !edge.thin)
            && let Some(chord) = self.edge_chord(segment, sides)
        {
            visit(&chord);
        }
        if rounding
            && radius > 0.0
            && let Some(chord) = self.capsule_chord(segment, radius, sides)
        {
            visit(&chord);
        }
    }

    /// The chord of the edge itself. `sides` says on which side of the line each of its ends lies.
    fn edge_chord(&self, edge: &Segment<'f>, sides: [Ordering; 2]) -> Option<Chord<'f>> {
        let cover = Cover { held: true, left: false, right: false };
        if sides[0] == Equal || sides[0] != sides[1].reverse() {
            return self.between_feet(edge, sides.mapped(Ordering::is_eq), cover);
        }
        let edge = if sides[0] == Greater { *edge } else { edge.reversed() };
        let crossing = self.event_at(EventSource::Side { edge, radius: 0.0, way: Equal });
        Some(Chord { low: crossing, high: crossing, cover })
    }

    /// The chord between the projections of the edge's `chosen` ends onto the line.
    fn between_feet(
        &self,
        edge: &Segment<'f>,
        chosen: [bool; 2],
        cover: Cover,
    ) -> Option<Chord<'f>> {
        let (low, high) = match chosen {
            [false, false] => return None,
            [true, false] => (edge.from, edge.from),
            [false, true] => (edge.to, edge.to),
            [true, true] if self.heading.alignment(edge) == Less => (edge.to, edge.from),
            [true, true] => (edge.from, edge.to),
        };
        Some(Chord {
            low: self.event_at(EventSource::Foot(low)),
            high: self.event_at(EventSource::Foot(high)),
            cover,
        })
    }

    /// The chord of the edge's capsule. `sides` says on which side of the line each end of the edge
    /// lies.
    fn capsule_chord(
        &self,
        edge: &Segment<'f>,
        radius: f64,
        sides: [Ordering; 2],
    ) -> Option<Chord<'f>> {
        let clearance = |end| exact_sign!(N => self.clearance::<N>(end, radius));
        let first = clearance(&edge.from);
        let cuts = [first, if edge.is_point() { first } else { clearance(&edge.to) }];
        if sides[0] == sides[1] && !cuts.contains(&Greater) {
            let cover = Cover::beside(sides[0] == Greater, sides[0] == Less);
            return self.between_feet(edge, cuts.mapped(Ordering::is_eq), cover);
        }
        let [low, high] = [Less, Greater].mapped(|way| {
            let cap = [(*edge, cuts[0]), (edge.reversed(), cuts[1])]
                .into_iter()
                .find(|(edge, cut)| self.passes_cap(edge, radius, *cut, way));
            self.event_at(match cap {
                Some((edge, Equal)) => EventSource::Foot(edge.from),
                Some((edge, _)) => EventSource::Cap { centre: edge.from, radius, way },
                None if edge.turn(&self.heading) == Greater => {
                    EventSource::Side { edge: *edge, radius, way }
                }
                None => EventSource::Side { edge: edge.reversed(), radius, way },
            })
        });
        Some(Chord { low, high, cover: Cover::beside(true, true) })
    }

    /// Whether the line meets the circle about the edge's start on the half that faces away from
    /// the edge. `cut` is the sign of that circle's clearance.
    fn passes_cap(&self, edge: &Segment<'_>, radius: f64, cut: Ordering, way: Ordering) -> bool {
        if cut == Less || edge.is_point() {
            return cut != Less;
        }
        // The dot product of the edge u with the vector from the centre to the crossing has the
        // sign of ±(d·u)√clearance − across·(d×u), where d is the line's direction.
        let centre: &Vertex<'_> = &edge.from;
        let root = self.heading.alignment(edge) as i8 * way as i8 * cut as i8;
        let side = self.heading.turn(&Segment::new(self.start, *centre));
        let rational = -(side as i8) * self.heading.turn(edge) as i8;
        if root * rational >= 0 {
            return root + rational <= 0;
        }
        let root_wins = exact_sign!(N => {
            let (direction, along) = (self.heading.exact_vector::<N>(), edge.exact_vector::<N>());
            // Dividing the difference of the squares by d·d leaves this.
            (N::of(radius) * direction.dot(along)).squared()
                - self.across::<N>(centre).squared() * along.length_squared()
        });
        root * root_wins as i8 <= 0
    }
}
