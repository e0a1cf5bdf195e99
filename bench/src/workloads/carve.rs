//! One crater in a terrain, which may have had many before.

use crate::graze::carve;
use crate::harness::{Harness, Outcome, Schedule, Trial};
use crate::peers::i_overlay;
use crate::scenes::terrain::Terrain;

/// Times crater number `number`.
pub fn crater(harness: &Harness, name: &str, n: usize, number: usize) -> Outcome {
    let schedule = Schedule { warm_up: 2, frames: 12, repetitions: 5, calls: 1, items: None };
    let (ours, peers) = (carve::entrant(harness.library), vec![i_overlay::entrant()]);
    harness.run(name, n, Trial { scene: Terrain::new(n, number - 1), schedule, ours, peers })
}
