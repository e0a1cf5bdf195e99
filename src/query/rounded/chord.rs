//! The stretch of a track's line that one edge, or its capsule, holds. Exact.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::scan_line::{EventSource, ScanEvent, ScanLine};
use crate::math::exact::frame::Vertex;
use crate::math::exact::number::exact_sign;
use crate::math::exact::predicates::Segment;
use crate::shape::Edge;

/// What a shape has of a stretch of track: the track itself, and solid on either side of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cover {
    pub held: bool,
    pub left: bool,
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

/// Its ends may coincide.
pub(super) struct Chord<'f> {
    pub low: ScanEvent<'f>,
    pub high: ScanEvent<'f>,
    /// Between the ends.
    pub cover: Cover,
}

impl Chord<'_> {
    /// Whether it is an edge's own, and not its capsule's.
    pub fn is_bare(&self) -> bool {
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
            && let Some(chord) = self.bare_chord(segment, sides)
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

    fn bare_chord(&self, edge: &Segment<'f>, sides: [Ordering; 2]) -> Option<Chord<'f>> {
        let cover = Cover { held: true, left: false, right: false };
        if sides[0] == Equal || sides[0] != sides[1].reverse() {
            return self.between_feet(edge, sides.map(Ordering::is_eq), cover);
        }
        let edge = if sides[0] == Greater { *edge } else { edge.reversed() };
        let crossing = self.station(EventSource::Side { edge, radius: 0.0, way: Equal });
        Some(Chord { low: crossing, high: crossing, cover })
    }

    /// The chord from the foot of one `chosen` end of an edge to the other's.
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
            low: self.station(EventSource::Foot(low)),
            high: self.station(EventSource::Foot(high)),
            cover,
        })
    }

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
            return self.between_feet(edge, cuts.map(Ordering::is_eq), cover);
        }
        let [low, high] = [Less, Greater].map(|way| {
            let cap = [(*edge, cuts[0]), (edge.reversed(), cuts[1])]
                .into_iter()
                .find(|(edge, cut)| self.passes_cap(edge, radius, *cut, way));
            self.station(match cap {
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

    /// Whether the track meets the circle about the edge's start on the half that faces away from
    /// the edge. `cut` is the sign of that circle's clearance.
    fn passes_cap(&self, edge: &Segment<'_>, radius: f64, cut: Ordering, way: Ordering) -> bool {
        if cut == Less || edge.is_point() {
            return cut != Less;
        }
        // The spoke's product with the edge is ±(d·u)√clearance − across·(d×u).
        let centre: &Vertex<'_> = &edge.from;
        let root = self.heading.alignment(edge) as i8 * way as i8 * cut as i8;
        let side = self.heading.turn(&Segment::new(self.start, *centre));
        let plain = -(side as i8) * self.heading.turn(edge) as i8;
        if root * plain >= 0 {
            return root + plain <= 0;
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
