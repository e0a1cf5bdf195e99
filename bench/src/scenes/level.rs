//! A field of rocks as the rings of one polygon, and eyes that look round in it.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::DVec2;

use super::{Aabb, Draw, Outline, Vec2, seeded};
use crate::harness::Scene;

const ROCKS: usize = 250;
/// The rocks stand in a grid of this many columns, and cells of this size.
const COLUMNS: usize = 16;
const CELL: f32 = 10.0;

/// New eyes in every frame, so that no branch predictor learns one view.
pub const EYES: usize = 50;
/// The rays of a fan.
pub const FAN: usize = 360;
/// How far, in radians, a ray may pass from a corner and go either way in single precision.
const SLACK: f64 = 1e-4;

#[derive(Clone)]
pub struct Level {
    /// Counter-clockwise, in no order.
    pub rings: Vec<Outline>,
    pub bounds: Aabb,
}

impl Level {
    /// Concave rocks with `n` edges in all, which keep clear of the corners of their cells.
    pub fn new(rng: &mut Rng, n: usize) -> Self {
        let mut cells = Vec::from_iter(0..COLUMNS * COLUMNS);
        rng.shuffle(&mut cells);
        let rock = |(index, cell): (usize, &usize)| {
            let place = Vec2::new((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) + 0.5;
            let (centre, corners) = (place * CELL + rng.point(Vec2::ONE), (n + index) / ROCKS);
            let corner = |corner| {
                let angle = (corner as f32 + rng.between(-0.3, 0.3)) * TAU / corners as f32;
                centre + rng.between(2.0, 4.0) * Vec2::from_angle(angle)
            };
            (0..corners).map(corner).collect()
        };
        let rings = cells[..ROCKS].iter().enumerate().map(rock).collect();
        Self { rings, bounds: Aabb { min: Vec2::ZERO, max: Vec2::splat(COLUMNS as f32 * CELL) } }
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let rings = self.rings.iter();
        rings.flat_map(|ring| (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]]))
    }

    /// Whether rounding explains how far two libraries say that a ray gets. It goes along the unit vector
    /// `way`, at most as far as `end`.
    pub(super) fn excuses(
        &self,
        eye: Vec2,
        way: Vec2,
        end: f64,
        lengths: [Option<f32>; 2],
    ) -> bool {
        let travels = [-SLACK, 0.0, SLACK].map(|turn| {
            let way = DVec2::from_angle(turn).rotate(way.as_dvec2());
            let edges = self.edges().map(|edge| edge.map(|end| (end - eye).as_dvec2()));
            edges.filter_map(|edge| depth(way, edge)).fold(end, f64::min)
        });
        let [least, most] =
            [f64::min, f64::max].map(|pick| travels.into_iter().fold(travels[0], pick));
        let is_right = lengths
            .map(|length| (least - SLACK..=most + SLACK).contains(&length.map_or(end, f64::from)));
        // Box2D's rays can slip between two segments at their shared corner. graze2d answers first.
        let passes_corner = self.edges().any(|[corner, _]| {
            let corner = (corner - eye).as_dvec2();
            (corner - way.as_dvec2() * travels[1]).length() < 10.0 * SLACK
        });
        is_right[0] && (is_right[1] || passes_corner)
    }

    /// A point between the rocks.
    pub(super) fn clearing(&self, rng: &mut Rng) -> Vec2 {
        let corner = Vec2::new(rng.usize(1..COLUMNS) as f32, rng.usize(1..COLUMNS) as f32);
        corner * CELL + rng.point(Vec2::ONE)
    }
}

/// How far a ray from the origin along a unit vector gets before it meets a segment, if it does.
pub fn depth(way: DVec2, [a, b]: [DVec2; 2]) -> Option<f64> {
    let depth = a.perp_dot(b) / way.perp_dot(b - a);
    (way.perp_dot(a) * way.perp_dot(b) <= 0.0 && depth > 0.0).then_some(depth)
}

/// Everyone answers how far each ray of a fan gets from each eye, if it meets a rock.
#[derive(Clone)]
pub struct Views {
    pub level: Level,
    pub eyes: Vec<Vec2>,
    pub fan: Vec<Vec2>,
    rng: Rng,
}

impl Views {
    pub fn new(n: usize) -> Self {
        let mut rng = seeded();
        let fan = (0..FAN).map(|ray| Vec2::from_angle((ray as f32 + 0.5) * TAU / FAN as f32));
        Self { level: Level::new(&mut rng, n), eyes: Vec::new(), fan: fan.collect(), rng }
    }
}

impl Scene for Views {
    fn advance(&mut self) {
        self.eyes = (0..EYES).map(|_| self.level.clearing(&mut self.rng)).collect();
    }

    fn excuses(&self, [call, _]: [u32; 2], lengths: [Option<f32>; 2]) -> bool {
        let (eye, way) = (self.eyes[call as usize / FAN], self.fan[call as usize % FAN]);
        self.level.excuses(eye, way, f64::INFINITY, lengths)
    }
}
