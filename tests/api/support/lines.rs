//! Lines in the terms of the exact oracle.

use super::oracle::{Edge, Spot};
use super::real::{Point, Ratio, Real};
use graze2d::{Line, LineExtent};

pub const EXTENTS: [LineExtent; 3] = [LineExtent::Segment, LineExtent::Ray, LineExtent::Infinite];

/// The line as a segment, which goes on far beyond anything that floats can bring about.
pub fn as_edge(line: &Line) -> Edge {
    let (a, b) = (Point::of(line.a), Point::of(line.b));
    let far = b.minus(&a).times(&Real::of(1e130));
    match line.extent {
        LineExtent::Segment => Edge::new(a, b, true),
        LineExtent::Ray => Edge::new(a.clone(), a.plus(&far), true),
        LineExtent::Infinite => Edge::new(a.minus(&far), a.plus(&far), true),
    }
}

/// The parameter of the point of the line that is level with a spot.
pub fn parameter(line: &Line, spot: &Spot) -> Ratio {
    let start = Point::of(line.a);
    let direction = Point::of(line.b).minus(&start);
    if direction.is_zero() {
        return Ratio::whole(Real::of(0));
    }
    Ratio::new(direction.dot(&spot.seen_from(&start)), &direction.dot(&direction) * &spot.weight)
}
