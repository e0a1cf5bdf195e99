//! Rays on a level and among mixed bodies, and creating small polygons.

use crate::graze::calls as ours;
use crate::harness::{Harness, Outcome, Schedule, Trial};
use crate::peers::box2d::{self, DynamicTree};
use crate::peers::mixed_rays;
use crate::peers::parry::{self, BoundingTree};
use crate::scenes::level_rays::{LevelRays, RAYS};
use crate::scenes::mixed_rays::MixedRays;
use crate::scenes::octagons::{OCTAGONS, Octagons};

pub fn level_rays(harness: &Harness, name: &str, n: usize) -> Outcome {
    let schedule = Schedule { warm_up: 2, frames: 16, repetitions: 7, calls: RAYS, items: None };
    let (ours, peers) = (
        ours::level_rays(harness.library),
        vec![box2d::calls::level_rays(), parry::rays::level_rays()],
    );
    harness.run(name, n, Trial { scene: LevelRays::new(n), schedule, ours, peers })
}

pub fn mixed_rays(harness: &Harness, name: &str, n: usize) -> Outcome {
    let schedule = Schedule { warm_up: 12, frames: 20, repetitions: 3, calls: 1, items: Some(n) };
    let peers = vec![mixed_rays::entrant::<BoundingTree>(), mixed_rays::entrant::<DynamicTree>()];
    let ours = ours::mixed_rays(harness.library);
    harness.run(name, n, Trial { scene: MixedRays::new(n), schedule, ours, peers })
}

pub fn create(harness: &Harness, name: &str, n: usize) -> Outcome {
    let schedule =
        Schedule { warm_up: 2, frames: 16, repetitions: 7, calls: OCTAGONS, items: None };
    let (ours, peers) = (ours::create(harness.library), vec![box2d::calls::create()]);
    harness.run(name, n, Trial { scene: Octagons::new(), schedule, ours, peers })
}
