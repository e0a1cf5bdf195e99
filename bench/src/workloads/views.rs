//! One exact view against a fan of rays.

use crate::graze::views as ours;
use crate::harness::{Harness, Outcome, Schedule, Trial};
use crate::peers::box2d::fan;
use crate::scenes::level::{EYES, Views};

pub fn visible(harness: &Harness, name: &str, n: usize) -> Outcome {
    let schedule = Schedule { warm_up: 2, frames: 16, repetitions: 7, calls: EYES, items: None };
    let (ours, peers) = (ours::entrant(harness.library), vec![fan::entrant()]);
    harness.run(name, n, Trial { scene: Views::new(n), schedule, ours, peers })
}
