//! A world under seeded random changes of every kind, for the tests of events and rollback.

use fastrand::Rng;
use graze2d::*;

use super::generate::{lattice_shape, pick, random_point, random_shape};

/// What the game knows. A clone makes the same changes again.
#[derive(Clone)]
pub struct Churn {
    pub rng: Rng,
    pub bodies: Vec<BodyId>,
    /// Whether some bodies are fast.
    pub bullets: bool,
}

impl Churn {
    pub fn new(seed: u64, bullets: bool) -> Self {
        Self { rng: Rng::with_seed(seed), bodies: Vec::new(), bullets }
    }

    pub fn frame(&mut self, world: &mut World) {
        let rng = &mut self.rng;
        let specimen = |rng: &mut Rng| {
            let centre = random_point(rng, 20.0).round();
            pick(rng, [lattice_shape, random_shape].as_slice())(rng, centre)
        };
        let layers =
            |rng: &mut Rng| Layers { layers: rng.u64(1..4), ignore: pick(rng, &[0, 0, 1]) };
        for _ in 0..pick(rng, &[0, 0, 2, 15]).min(self.bodies.len()) {
            world.destroy_body(self.bodies.swap_remove(rng.usize(..self.bodies.len()))).unwrap();
        }
        for _ in 0..pick(rng, &[0, 3, 25]) {
            let mut options = BodyOptions::with_user(rng.u64(..));
            (options.layers, options.flags.fast) = (layers(rng), self.bullets && rng.u8(..8) == 0);
            self.bodies.push(world.create_body(&specimen(rng).shape(), options).unwrap());
        }
        let share = pick(rng, &[0.0, 0.05, 1.0]);
        for &body in &self.bodies {
            let (pose, mut flags) = (world.pose(body).unwrap(), world.flags(body).unwrap());
            let step = random_point(rng, if flags.fast { 8.0 } else { 0.3 });
            flags.fast = self.bullets && rng.u8(..8) == 0;
            match rng.u8(..40) {
                _ if rng.f32() >= share => Ok(()),
                0 => world.set_enabled(body, rng.bool()),
                1 => world.set_layers(body, layers(rng)),
                2 => world.set_user(body, rng.u64(..)),
                3 => world.set_shape(body, &specimen(rng).shape().posed(pose)),
                4 => world.set_flags(body, flags),
                5 => world.set_pose(body, Pose { angle: pose.angle + step.x, ..pose }),
                6 | 7 => world.set_group(body, rng.u64(..3)),
                _ => world.set_pose(body, Pose { position: pose.position + step, ..pose }),
            }
            .unwrap();
        }
    }
}

pub fn events(world: &mut World) -> Vec<Event> {
    let mut list = Vec::new();
    world.events(&mut list).unwrap();
    list
}

pub fn contacts_of(world: &mut World, margin: f32, filter: QueryFilter) -> Vec<BodyContact> {
    let mut list = Vec::new();
    world.contacts_filtered(margin, filter, |contact| list.push(contact)).unwrap();
    list
}
