//! Short and long rays between the rocks of a level.

use fastrand::Rng;

use super::level::Level;
use super::{Draw, Vec2, seeded};
use crate::harness::Scene;

pub const RAYS: usize = 2000;
/// One cell of the level, and more than its width.
const LENGTHS: [f32; 2] = [10.0, 200.0];

/// Everyone answers how far each ray gets, if it meets a rock.
#[derive(Clone)]
pub struct LevelRays {
    pub level: Level,
    /// Origins and motions.
    pub rays: Vec<[Vec2; 2]>,
    rng: Rng,
}

impl LevelRays {
    pub fn new(n: usize) -> Self {
        let mut rng = seeded();
        Self { level: Level::new(&mut rng, n), rays: Vec::new(), rng }
    }
}

impl Scene for LevelRays {
    fn advance(&mut self) {
        let ray = |ray: usize| {
            [self.level.clearing(&mut self.rng), LENGTHS[ray % 2] * self.rng.direction()]
        };
        self.rays = (0..RAYS).map(ray).collect();
    }

    fn excuses(&self, [ray, _]: [u32; 2], lengths: [Option<f32>; 2]) -> bool {
        let [origin, motion] = self.rays[ray as usize];
        self.level.excuses(origin, motion.normalize(), motion.length().into(), lengths)
    }
}
