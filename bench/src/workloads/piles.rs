//! The workloads that ask for every contact of a pile.

use crate::graze;
use crate::harness::{Harness, Outcome, Schedule, Trial};
use crate::peers::box2d::{piles, solver};
use crate::scenes::pile::Layout;

pub fn contacts(harness: &Harness, name: &str, layout: Layout) -> Outcome {
    let n = layout.loose();
    // A repetition is so short that a few would all fall into one busy moment of the machine.
    let schedule = Schedule { warm_up: 16, frames: 48, repetitions: 40, calls: 1, items: Some(n) };
    let scene = solver::record(layout, schedule.warm_up + schedule.frames);
    let (ours, peers) = (graze::piles::entrant(harness.library), vec![piles::entrant()]);
    harness.run(name, n, Trial { scene, schedule, ours, peers })
}
