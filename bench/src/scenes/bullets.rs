//! Small fast circles among slow large ones. Only a bullet and an enemy can meet.

use super::crowd::Crowd;
use super::{Form, Pose, crowds};
use crate::harness::Scene;

pub const ENEMY_RADIUS: f32 = 0.5;
pub const BULLET_RADIUS: f32 = 0.1;
/// How far a bullet goes in a frame.
pub const SPEED: f32 = 0.6;
/// How far from touching the peer's single-precision test may go either way.
const SLACK: f32 = 0.001;

/// Everyone answers which enemies each bullet has newly met on its way, as `[enemy, bullet]`.
#[derive(Clone)]
pub struct Bullets {
    /// The enemies come first.
    pub crowd: Crowd,
    pub enemies: usize,
    /// The poses of the frame before.
    pub previous: Vec<Pose>,
}

impl Bullets {
    /// So many bullets, and a quarter as many enemies, which cover 15% of the arena.
    pub fn new(n: usize) -> Self {
        let enemies = n / 4;
        let mut crowd = crowds::even_circles(enemies + n, 0.75);
        crowd.forms[..enemies].fill(Form::Circle { radius: ENEMY_RADIUS });
        crowd.forms[enemies..].fill(Form::Circle { radius: BULLET_RADIUS });
        for course in &mut crowd.courses[enemies..] {
            course.velocity = SPEED * course.velocity.normalize_or(super::Vec2::X);
        }
        Self { previous: crowd.poses.clone(), crowd, enemies }
    }

    /// The gap between two bodies in the frame before.
    pub fn previous_gap(&self, pair: [u32; 2]) -> f32 {
        let [enemy, bullet] = pair.map(|body| self.previous[body as usize].position);
        enemy.distance(bullet) - (ENEMY_RADIUS + BULLET_RADIUS)
    }
}

impl Scene for Bullets {
    fn advance(&mut self) {
        self.previous.clone_from(&self.crowd.poses);
        self.crowd.advance();
    }

    fn excuses(&self, pair: [u32; 2], _: [Option<f32>; 2]) -> bool {
        let start = self.previous[pair[1] as usize].position;
        let [way, motion] = pair.map(|body| self.crowd.poses[body as usize].position - start);
        let nearest = motion * (way.dot(motion) / motion.length_squared()).clamp(0.0, 1.0);
        let gap = way.distance(nearest) - (ENEMY_RADIUS + BULLET_RADIUS);
        gap.abs().min(self.previous_gap(pair).abs()) < SLACK
    }
}
