//! New convex 8-gons in every frame, to be created and destroyed.

use fastrand::Rng;

use super::{Outline, outlines, seeded};
use crate::harness::Scene;

pub const OCTAGONS: usize = 1000;

/// Everyone answers the area of each polygon, which they find outside the timed part.
#[derive(Clone)]
pub struct Octagons {
    pub outlines: Vec<Outline>,
    rng: Rng,
}

impl Octagons {
    pub fn new() -> Self {
        Self { outlines: Vec::new(), rng: seeded() }
    }
}

impl Scene for Octagons {
    fn advance(&mut self) {
        self.outlines = (0..OCTAGONS).map(|_| outlines::octagon(&mut self.rng)).collect();
    }

    fn excuses(&self, _: [u32; 2], _: [Option<f32>; 2]) -> bool {
        false
    }
}
