//! The exact boundary of the union of a compound's children: each edge is cut where others meet it, and
//! the stretches that nothing buries are kept.

use std::cmp::Ordering::{self, Less};

use glam::DVec2;

use crate::error::{Result, TryGrow};
use crate::math::exact::accurate::accurate;
use crate::math::exact::frame::Vertex;
use crate::math::exact::number::{Number, Xy, exact_sign};
use crate::math::exact::predicates::{ImplicitPoint, Segment, SegmentIntersection};
use crate::math::sort::Introsort;
use crate::shape::{Edge, ShapeView};

/// A point of an edge, known exactly.
#[derive(Clone, Copy)]
pub(super) enum EdgePoint<'f> {
    Vertex(Vertex<'f>),
    /// Where two segments cross. The second turns left from the first.
    Crossing(Segment<'f>, Segment<'f>),
}

impl EdgePoint<'_> {
    /// The point times a positive weight, and that weight.
    fn weighted<N: Number>(&self) -> (Xy<N>, N) {
        match self {
            Self::Vertex(vertex) => (N::point(vertex), N::of(1.0)),
            Self::Crossing(first, second) => {
                let (start, along) = (N::point(&first.from), first.exact_vector::<N>());
                let weight = along.cross(second.exact_vector());
                let share = (N::point(&second.from) - start).cross(second.exact_vector());
                (start.scaled(weight) + along.scaled(share), weight)
            }
        }
    }

    /// A positive multiple of the vector from `other`.
    fn beyond<N: Number>(&self, other: &Self) -> Xy<N> {
        let (ours, theirs) = (self.weighted::<N>(), other.weighted::<N>());
        ours.0.scaled(theirs.1) - theirs.0.scaled(ours.1)
    }

    /// By x, and then by y.
    #[inline(never)]
    pub fn compare(&self, other: &Self) -> Ordering {
        exact_sign!(N => self.beyond::<N>(other).x)
            .then_with(|| exact_sign!(N => self.beyond::<N>(other).y))
    }

    /// Measured from `anchor`.
    #[inline(never)]
    pub fn rounded(&self, anchor: DVec2) -> DVec2 {
        fn offset<N: Number>(cut: &EdgePoint<'_>, anchor: DVec2) -> Xy<N> {
            let (point, weight) = cut.weighted::<N>();
            point - Xy { x: N::of(anchor.x), y: N::of(anchor.y) }.scaled(weight)
        }
        let x = accurate!(N => offset::<N>(self, anchor).x);
        let y = accurate!(N => offset::<N>(self, anchor).y);
        DVec2::new(x, y) / accurate!(N => self.weighted::<N>().1)
    }

    fn implicit(&self) -> ImplicitPoint<'_> {
        match self {
            Self::Vertex(vertex) => ImplicitPoint::Vertex(vertex),
            Self::Crossing(first, second) => ImplicitPoint::Crossing(first, second),
        }
    }
}

/// Visits the ends of each stretch of the outline once, with its edge. Stretches meet only at their
/// ends, and one of a boundary edge has the solid on its left. Lone points are left out.
pub(super) fn outer_stretches<'f>(
    view: &'f ShapeView<'_>,
    visit: &mut dyn FnMut(&Edge<'f>, [EdgePoint<'f>; 2]) -> Result<()>,
) -> Result<()> {
    let mut cuts = Vec::new();
    for edge in view.edges().filter(|edge| !edge.segment.is_point()) {
        let segment = edge.segment.in_lexicographic_order();
        cut_up(view, &edge, &segment, &mut cuts)?;
        let mut covers = 0;
        for pair in cuts.windows(2) {
            let [(from, change), (to, _)] = [pair[0], pair[1]];
            covers += change;
            if covers == 0 && from.compare(&to) == Less {
                let solid = view.solid_beside(from.implicit(), &segment);
                match (edge.thin, solid.left, solid.right) {
                    (true, false, false) | (false, true, false) => visit(&edge, [from, to])?,
                    (false, false, true) => visit(&edge, [to, from])?,
                    _ => {}
                }
            }
        }
    }
    Ok(())
}

/// Lists, in order, the ends of `edge` and where others meet it. Each comes with the change in the
/// number of earlier edges of its kind that run along it, and so stand for it.
fn cut_up<'f>(
    view: &'f ShapeView<'_>,
    edge: &Edge<'f>,
    segment: &Segment<'f>,
    cuts: &mut Vec<(EdgePoint<'f>, i32)>,
) -> Result<()> {
    cuts.clear();
    view.edges_meeting(edge, &mut |other, meeting| {
        let theirs = other.segment.in_lexicographic_order();
        if meeting == SegmentIntersection::Cross {
            let turning = if segment.turn(&theirs) == Less { theirs.reversed() } else { theirs };
            return cuts.try_push((EdgePoint::Crossing(*segment, turning), 0));
        }
        let stands_in = other.thin == edge.thin && other.id < edge.id;
        let change = i32::from(stands_in && segment.turn(&theirs).is_eq());
        for (end, ours, change) in
            [(theirs.from, segment.from, change), (theirs.to, segment.to, -change)]
        {
            cuts.try_push((
                EdgePoint::Vertex(if segment.holds(&end) { end } else { ours }),
                change,
            ))?;
        }
        Ok(())
    })?;
    cuts.try_push((EdgePoint::Vertex(segment.from), 0))?;
    cuts.try_push((EdgePoint::Vertex(segment.to), 0))?;
    cuts.introsort_by(|a, b| a.0.compare(&b.0));
    Ok(())
}
