//! The exact convex hull, by Andrew's monotone chain in O(n log n).

use std::cmp::Ordering::{self, Equal, Greater};

use crate::error::Result;
use crate::math::exact::frame::Vertex;
use crate::math::exact::number::exact_sign;
use crate::math::exact::predicates::Segment;
use crate::math::sort::Introsort;

/// By x, and then by y.
pub(crate) fn lexicographic_order(a: &Vertex<'_>, b: &Vertex<'_>) -> Ordering {
    if a.is(b) {
        return Equal;
    }
    exact_sign!(N => N::point(a).x - N::point(b).x)
        .then_with(|| exact_sign!(N => N::point(a).y - N::point(b).y))
}

impl Segment<'_> {
    /// This segment or its reverse, so that its ends are in [`lexicographic_order`].
    pub fn in_lexicographic_order(self) -> Self {
        if lexicographic_order(&self.from, &self.to).is_gt() { self.reversed() } else { self }
    }
}

/// The hull's corners, from the first in [`lexicographic_order`]. Each turns left, with y up.
/// Collinear points give their two ends, and coincident points give one.
pub(crate) fn monotone_chain<'f>(mut points: Vec<Vertex<'f>>) -> Result<Vec<Vertex<'f>>> {
    points.introsort_by(lexicographic_order);
    points.dedup_by(|a, b| lexicographic_order(a, b).is_eq());
    if points.len() < 3 {
        return Ok(points);
    }
    let mut corners = Vec::new();
    extend_chain(&mut corners, points.iter())?;
    extend_chain(&mut corners, points.iter().rev())?;
    Ok(corners)
}

/// Adds one half of the hull, without its last corner, which begins the other half.
fn extend_chain<'p, 'f: 'p>(
    corners: &mut Vec<Vertex<'f>>,
    points: impl ExactSizeIterator<Item = &'p Vertex<'f>>,
) -> Result<()> {
    let start = corners.len();
    corners.try_reserve(points.len())?;
    for point in points {
        while let [.., before, last] = corners[start..]
            && Segment::new(before, last).side(point) != Greater
        {
            corners.pop();
        }
        corners.push(*point);
    }
    corners.pop();
    Ok(())
}
