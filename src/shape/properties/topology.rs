//! Whether a figure is convex, and whether it is simple, however messy its input was.

use crate::convex::enclose::{reading_order, wrap};
use crate::error::{Result, TryGrow};
use crate::math::frame::Vertex;
use crate::math::segment::{Meeting, Segment};
use crate::shape::{Edge, Figure};

fn forward<'f>(edge: Edge<'f>) -> Segment<'f> {
    let segment = edge.segment;
    if reading_order(&segment.from, &segment.to).is_gt() { segment.reversed() } else { segment }
}

pub(super) fn is_convex(figure: &Figure<'_>) -> Result<bool> {
    let mut hull = wrap(Vec::try_collect(figure.discs().map(|disc| disc.centre))?)?;
    if hull.len() < 3 {
        return covers_a_stretch(Vec::try_collect(figure.edges().map(forward))?);
    }
    // A boundary is closed, so if it keeps to the hull's outline, it is all of it.
    hull.try_push(hull[0])?;
    let last = hull.windows(2).take_while(|side| reading_order(&side[0], &side[1]).is_lt()).count();
    let (lower, upper) = (&hull[..=last], &hull[last..]);
    let on_outline = |segment: Segment<'_>| {
        let below = lower.partition_point(|corner| reading_order(corner, &segment.from).is_le());
        let above = upper.partition_point(|corner| reading_order(corner, &segment.to).is_ge());
        lies_along(&segment, &lower[below - 1..]) || lies_along(&segment, &upper[above - 1..])
    };
    Ok(figure.has_area() && figure.edges().filter(|edge| !edge.thin).map(forward).all(on_outline))
}

/// Whether `segment` is on the line through the first two `corners`.
fn lies_along(segment: &Segment<'_>, corners: &[Vertex<'_>]) -> bool {
    let side = Segment::new(corners[0], corners[1]);
    side.side(&segment.from).is_eq() && side.side(&segment.to).is_eq()
}

/// Whether forward segments on one line leave no gap.
fn covers_a_stretch(mut segments: Vec<Segment<'_>>) -> Result<bool> {
    segments.sort_unstable_by(|a, b| reading_order(&a.from, &b.from));
    let Some(first) = segments.first() else { return Ok(true) };
    let end = segments.iter().try_fold(first.to, |end, next| {
        reading_order(&next.from, &end)
            .is_le()
            .then(|| std::cmp::max_by(end, next.to, reading_order))
    });
    Ok(end.is_some())
}

/// Walks from the first edge both ways, and so must come by every edge.
pub(super) fn is_simple(figure: &Figure<'_>) -> Result<bool> {
    let Some(first) = figure.edges().next() else { return Ok(false) };
    let Some(ways) = neighbours(figure, &first) else { return Ok(false) };
    let mut unseen = figure.edges().count() - 1;
    for mut next in ways {
        let mut previous = first.index;
        while let Some(edge) = next {
            if edge.index == first.index {
                return Ok(unseen == 0);
            }
            let Some(ends) = neighbours(figure, &edge) else { return Ok(false) };
            next = ends.into_iter().flatten().find(|other| other.index != previous);
            (previous, unseen) = (edge.index, unseen - 1);
        }
    }
    Ok(unseen == 0)
}

/// The edge that each end of `edge` is joined to, or `None` if anything else meets it.
fn neighbours<'f>(figure: &'f Figure<'_>, edge: &Edge<'_>) -> Option<[Option<Edge<'f>>; 2]> {
    let (mut joined, mut clean) = ([None; 2], true);
    figure.edges_meeting(edge, |other, meeting| {
        let Meeting::Ends { first, second } = meeting else { return clean = false };
        let end =
            |segment: Segment<'_>, last: bool| if last { segment.to.at } else { segment.from.at };
        clean &= first[0] != first[1]
            && second[0] != second[1]
            && end(edge.segment, first[1]) == end(other.segment, second[1])
            && joined[usize::from(first[1])].replace(*other).is_none();
    });
    clean.then_some(joined)
}
