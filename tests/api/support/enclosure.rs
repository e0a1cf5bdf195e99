//! Whether a bounding volume holds a shape, in exact arithmetic.

use graze2d::{Core, Shape};

use super::Specimen;
use super::oracle::Truth;
use super::real::{Point, Real};

pub fn corners(specimen: &Specimen) -> Vec<Point> {
    Truth::of(specimen).edges.into_iter().flat_map(|edge| [edge.from, edge.to]).collect()
}

/// Whether `volume` holds the disc of `radius` round every point, in exact arithmetic.
pub fn holds(volume: &Shape<'_>, points: &[Point], radius: f32) -> bool {
    let (radius, square) = (Real::of(radius), |value: &Real| value * value);
    let at_least = |value: Real, squared: &Real| {
        value.sign().is_ge() && (&square(&value) - squared).sign().is_ge()
    };
    match volume.core {
        Core::Point(centre) => points.iter().all(|point| {
            let spoke = point.minus(&Point::of(centre));
            at_least(&Real::of(volume.radius) - &radius, &spoke.dot(&spoke))
        }),
        Core::Box(min, max) => {
            let place = |local| corners(&Specimen::point(local).posed(volume.pose)).remove(0);
            let turn = graze2d::rotation(volume.pose.angle).unwrap();
            let sides = [(min, turn), (min, turn.perp()), (max, -turn), (max, -turn.perp())];
            sides.into_iter().all(|(corner, inward)| {
                let (corner, inward) = (place(corner), Point::of(inward));
                let needed = &square(&radius) * &inward.dot(&inward);
                points.iter().all(|point| at_least(point.minus(&corner).dot(&inward), &needed))
            })
        }
        _ => false,
    }
}
