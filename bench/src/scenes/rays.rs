//! Moving circles, and new rays through them in every frame.

use super::crowd::Crowd;
use super::{Draw, Vec2, crowds};
use crate::harness::Scene;

const RAYS: usize = 10_000;
/// How far from a rim the peers' single-precision tests may go either way.
const SLACK: f64 = 0.002;

#[derive(Clone)]
pub struct Rays {
    pub crowd: Crowd,
    pub origins: Vec<Vec2>,
    pub motions: Vec<Vec2>,
}

impl Rays {
    pub fn new(n: usize) -> Self {
        Self::among(crowds::circles(n))
    }

    pub(super) fn among(crowd: Crowd) -> Self {
        let zeros = vec![Vec2::ZERO; RAYS];
        Self { crowd, origins: zeros.clone(), motions: zeros }
    }

    /// The length of every ray: half the world.
    pub fn length(&self) -> f32 {
        self.crowd.arena.x
    }

    /// How far the ray gets, by brute force, when every circle is larger by `growth`.
    fn travel(&self, ray: usize, growth: f64) -> f64 {
        let direction = self.motions[ray].as_dvec2().normalize();
        let entry = |body: usize| {
            let centre = self.crowd.poses[body].position.as_dvec2() - self.origins[ray].as_dvec2();
            let radius = f64::from(self.crowd.half(body).x) + growth;
            let half_chord_squared = radius.powi(2) - direction.perp_dot(centre).powi(2);
            let half_chord = (half_chord_squared >= 0.0).then(|| half_chord_squared.sqrt())?;
            let middle = direction.dot(centre);
            (middle + half_chord >= 0.0).then_some((middle - half_chord).max(0.0))
        };
        (0..self.crowd.len()).filter_map(entry).fold(self.length().into(), f64::min)
    }
}

impl Scene for Rays {
    fn advance(&mut self) {
        self.crowd.advance();
        let length = self.length();
        for (origin, motion) in self.origins.iter_mut().zip(&mut self.motions) {
            *origin = self.crowd.rng.point(self.crowd.arena);
            *motion = length * self.crowd.rng.direction();
        }
    }

    fn excuses(&self, [ray, _]: [u32; 2], lengths: [Option<f32>; 2]) -> bool {
        let ray = ray as usize;
        let possible = self.travel(ray, SLACK) - SLACK..=self.travel(ray, -SLACK) + SLACK;
        lengths.iter().all(|length| possible.contains(&length.unwrap_or(self.length()).into()))
    }
}
