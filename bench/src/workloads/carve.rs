//! One crater in a terrain, which may have had many before.

use crate::graze::carve;
use crate::harness::{Harness, Outcome, Schedule, Trial};
use crate::peers::i_overlay;
use crate::scenes::terrain::Terrain;

/// Times crater number `number`.
pub fn crater(harness: &Harness, name: &str, n: usize, number: usize) -> Outcome {
    // A repetition is so short that a few would all fall into one busy moment of the machine.
    let schedule = Schedule { warm_up: 2, frames: 12, repetitions: 40, calls: 1, items: None };
    let (ours, peers) = (carve::entrant(harness.library), vec![i_overlay::entrant()]);
    harness.run(name, n, Trial { scene: Terrain::new(n, number - 1), schedule, ours, peers })
}
