//! Whether a shape is convex, and whether it is a simple polygon or chain, however messy its input was.

use super::union_outline::{EdgePoint, outer_stretches};
use crate::convex::{lexicographic_order, monotone_chain};
use crate::error::{Result, TryGrow};
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::{Segment, SegmentIntersection};
use crate::math::relation::Relation;
use crate::math::sort::Introsort;
use crate::shape::{Edge, ShapeView};

/// Whether the core is exactly its convex hull.
pub(super) fn is_convex(view: &ShapeView<'_>) -> Result<bool> {
    let mut hull = monotone_chain(Vec::try_collect(view.discs().map(|disc| disc.centre))?)?;
    if hull.len() < 3 {
        return covers_a_stretch(Vec::try_collect(
            view.edges().map(|edge| edge.segment.in_lexicographic_order()),
        )?);
    }
    // A boundary is closed, so if it keeps to the hull's outline, it is all of it.
    hull.try_push(hull[0])?;
    let last =
        hull.windows(2).take_while(|side| lexicographic_order(&side[0], &side[1]).is_lt()).count();
    let (lower, upper) = (&hull[..=last], &hull[last..]);
    let on_outline = |edge: &Edge<'_>| {
        let segment = edge.segment.in_lexicographic_order();
        let below =
            lower.partition_point(|corner| lexicographic_order(corner, &segment.from).is_le());
        let above =
            upper.partition_point(|corner| lexicographic_order(corner, &segment.to).is_ge());
        lies_along(&segment, &lower[below - 1..]) || lies_along(&segment, &upper[above - 1..])
    };
    let mut convex = view.has_area();
    if view.is_compound() {
        outer_stretches(view, &mut |edge, _| {
            convex &= edge.thin || on_outline(edge);
            Ok(())
        })?;
        return Ok(convex);
    }
    Ok(convex && view.edges().all(|edge| edge.thin || on_outline(&edge)))
}

/// Whether `segment` is on the line through the first two `corners`.
fn lies_along(segment: &Segment<'_>, corners: &[Vertex<'_>]) -> bool {
    let side = Segment::new(corners[0], corners[1]);
    side.side(&segment.from).is_eq() && side.side(&segment.to).is_eq()
}

/// Whether segments on one line, each with its ends in lexicographic order, leave no gap.
fn covers_a_stretch(mut segments: Vec<Segment<'_>>) -> Result<bool> {
    segments.introsort_by(|a, b| lexicographic_order(&a.from, &b.from));
    let Some(first) = segments.first() else { return Ok(true) };
    let end = segments.iter().try_fold(first.to, |end, next| {
        lexicographic_order(&next.from, &end)
            .is_le()
            .then(|| std::cmp::max_by(end, next.to, lexicographic_order))
    });
    Ok(end.is_some())
}

/// Walks from the first edge both ways. The outline is simple if nothing else meets the walk, and it
/// comes by every edge.
pub(super) fn is_simple(view: &ShapeView<'_>) -> Result<bool> {
    if view.is_compound() {
        return is_simple_union(view);
    }
    let Some(first) = view.edges().next() else { return Ok(false) };
    let Some(ways) = neighbours(view, &first) else { return Ok(false) };
    let mut unseen = view.edges().count() - 1;
    for mut next in ways {
        let mut previous = first.id;
        while let Some(edge) = next {
            if edge.id == first.id {
                return Ok(unseen == 0);
            }
            let Some(ends) = neighbours(view, &edge) else { return Ok(false) };
            next = ends.into_iter().flatten().find(|other| other.id != previous);
            (previous, unseen) = (edge.id, unseen - 1);
        }
    }
    Ok(unseen == 0)
}

/// The edge that each end of `edge` is joined to, or `None` if anything else meets it.
fn neighbours<'f>(view: &'f ShapeView<'_>, edge: &Edge<'_>) -> Option<[Option<Edge<'f>>; 2]> {
    let mut joined = [None; 2];
    let search = view.edges_meeting(edge, &mut |other, meeting| {
        let SegmentIntersection::Ends { first, second } = meeting else { return Err(()) };
        let end =
            |segment: Segment<'_>, last: bool| if last { segment.to.at } else { segment.from.at };
        let clean = first[0] != first[1]
            && second[0] != second[1]
            && end(edge.segment, first[1]) == end(other.segment, second[1])
            && joined[usize::from(first[1])].replace(*other).is_none();
        clean.then_some(()).ok_or(())
    });
    search.ok().map(|()| joined)
}

/// Whether the stretches of a compound's outline hang together, with at most two ends on any point.
fn is_simple_union(view: &ShapeView<'_>) -> Result<bool> {
    // Stretch i has the ends 2i and 2i + 1.
    let mut ends = Vec::new();
    outer_stretches(view, &mut |_, cuts| {
        cuts.into_iter().try_for_each(|cut| ends.try_push((cut, ends.len())))
    })?;
    ends.introsort_by(|a, b| a.0.compare(&b.0));
    let dots = view.edges().filter(|edge| edge.segment.is_point()).map(|edge| edge.segment.from);
    let mut exposed = dots.filter(|dot| view.locate(dot) != Relation::Overlapping);
    if ends.is_empty() {
        return Ok(exposed.next().is_some_and(|first| exposed.all(|dot| dot.is(&first))));
    }
    let mut joined = Vec::try_collect(ends.iter().map(|_| None))?;
    for point in ends.chunk_by(|a, b| a.0.compare(&b.0).is_eq()) {
        match *point {
            [_] => {}
            [(_, a), (_, b)] => (joined[a], joined[b]) = (Some(b), Some(a)),
            _ => return Ok(false),
        }
    }
    let start = joined.iter().position(Option::is_none).unwrap_or(0);
    let walk =
        std::iter::successors(Some(start), |&end| joined[end ^ 1].filter(|&next| next != start));
    Ok(2 * walk.count() == ends.len()
        && exposed
            .all(|dot| ends.binary_search_by(|end| end.0.compare(&EdgePoint::Vertex(dot))).is_ok()))
}
