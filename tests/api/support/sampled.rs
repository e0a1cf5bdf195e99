//! A rounded shape in plain `f64`, for checks by dense sampling.

use fastrand::Rng;
use glam::{DVec2, Vec2};

use super::generate::{any_shape, between, random_pose};
use super::oracle::Truth;
use super::{Form, Specimen};

pub struct Sampled {
    /// The ends of each edge, and whether it is thin.
    edges: Vec<(DVec2, DVec2, bool)>,
    pub radius: f64,
}

impl Sampled {
    pub fn of(specimen: &Specimen) -> Self {
        let edges = Truth::of(specimen).edges;
        let edges = edges.iter().map(|edge| (edge.from.rounded(), edge.to.rounded(), edge.thin));
        Self { edges: edges.collect(), radius: specimen.radius.into() }
    }

    pub fn edge_distance(&self, point: DVec2) -> f64 {
        let distances = self.edges.iter().map(|&(a, b, _)| {
            let share = (point - a).dot(b - a) / (b - a).length_squared().max(f64::MIN_POSITIVE);
            a.lerp(b, share.clamp(0.0, 1.0)).distance(point)
        });
        distances.fold(f64::INFINITY, f64::min)
    }

    /// The distance to the shape from outside, and negative within.
    pub fn height(&self, point: DVec2) -> f64 {
        let crossed = self.edges.iter().filter(|&&(a, b, thin)| {
            !thin
                && (a.y > point.y) != (b.y > point.y)
                && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        });
        let sign = if crossed.count() % 2 == 1 { -1.0 } else { 1.0 };
        sign * self.edge_distance(point) - self.radius
    }

    /// For each edge, points at most `step` apart round its capsule.
    pub fn rims(&self, step: f64) -> Vec<Vec<DVec2>> {
        let rim = |&(a, b, _): &(DVec2, DVec2, bool)| {
            let along = (b - a).normalize_or(DVec2::X);
            let shares = |length: f64| {
                let count = (length / step).ceil().max(1.0);
                (0..=count as u32).map(move |index| f64::from(index) / count)
            };
            let half = |from: DVec2, to: DVec2, outward: DVec2| {
                let side =
                    shares(from.distance(to)).map(move |share| from.lerp(to, share) + outward);
                let turned = move |share: f64| {
                    to + DVec2::from_angle(share * std::f64::consts::PI).rotate(outward)
                };
                side.chain(shares(4.0 * self.radius).map(turned))
            };
            let outward = -along.perp() * self.radius;
            half(a, b, outward).chain(half(b, a, -outward)).collect()
        };
        self.edges.iter().map(rim).collect()
    }
}

/// Any shape, or one time in six a wavy ring or path whose edges are short beside a radius.
pub fn plain_or_fine_shape(rng: &mut Rng) -> Specimen {
    if rng.u32(..6) > 0 {
        return any_shape(rng, Vec2::ZERO);
    }
    let (waves, size) = (rng.u8(2..6), between(rng, 0.8, 2.0));
    let corner = |index: u8| {
        let angle = f32::from(index) * std::f32::consts::TAU / 48.0;
        Vec2::from_angle(angle) * size * (1.0 + 0.2 * (angle * f32::from(waves)).sin())
    };
    let ring: Vec<_> = (0..48).map(corner).collect();
    let form = if rng.bool() { Form::Polygon(vec![ring]) } else { Form::Polyline(ring) };
    Specimen::new(form).posed(random_pose(rng, Vec2::ZERO))
}
