//! A long hilly terrain, and a crater that moves along its surface.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::{Outline, Vec2};
use crate::harness::Scene;

const CRATER_RADIUS: f32 = 20.0;

#[derive(Clone)]
pub struct Terrain {
    /// Counter-clockwise, with a corner of the surface at every unit of x.
    pub outline: Outline,
    /// A 24-gon about its own origin.
    pub crater: Outline,
    /// Where craters were before the first frame.
    pub earlier: Vec<Vec2>,
    /// Where this frame's crater is. Every frame starts from the same terrain.
    pub blast: Vec2,
    rng: Rng,
}

impl Terrain {
    pub fn new(corners: usize, earlier_craters: usize) -> Self {
        let (mut rng, half) = (Rng::with_seed(17), (corners - 3) as f32 / 2.0);
        let surface = (0..corners - 2).map(|index| {
            let x = half - index as f32;
            Vec2::new(x, 60.0 * (x / 170.0).sin() + 15.0 * (x / 23.0).sin() + rng.f32())
        });
        let outline = surface.chain([Vec2::new(-half, -400.0), Vec2::new(half, -400.0)]).collect();
        let crater = (0..24u8).map(|i| Vec2::from_angle(f32::from(i) * TAU / 24.0) * CRATER_RADIUS);
        let mut this =
            Self { outline, crater: crater.collect(), earlier: Vec::new(), blast: Vec2::ZERO, rng };
        this.earlier = (0..earlier_craters).map(|_| this.spot(380.0)).collect();
        this
    }

    /// A point up to `depth` below the first surface.
    fn spot(&mut self, depth: f32) -> Vec2 {
        let above = self.outline[self.rng.usize(..self.outline.len() - 2)];
        above - Vec2::new(self.rng.f32(), self.rng.f32() * depth)
    }

    /// Points in and round the crater, by which results are compared.
    pub fn probes(&self) -> impl Iterator<Item = Vec2> {
        let grid = (0..64u8).map(|cell| Vec2::new((cell % 8).into(), (cell / 8).into()) - 3.5);
        grid.map(|cell| self.blast + cell * (CRATER_RADIUS / 2.5))
    }
}

impl Scene for Terrain {
    fn advance(&mut self) {
        self.blast = self.spot(CRATER_RADIUS / 2.0);
    }

    fn excuses(&self, _: [u32; 2], _: [Option<f32>; 2]) -> bool {
        false
    }
}
