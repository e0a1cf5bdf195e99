//! Frames whose pairs or contacts come from a job on two threads, beside the same frames with the plain call.

use std::thread;

use crate::graze::abi::JobApi;
use crate::graze::{Library, MissingExport, piles, worlds};
use crate::harness::{Entrant, Failure, Harness, Outcome, Scene, Schedule, Trial};
use crate::peers::box2d::solver;
use crate::scenes::crowd::Crowd;
use crate::scenes::pile::Layout;

pub fn pairs(harness: &Harness, name: &str, crowd: Crowd) -> Outcome {
    let schedule = Schedule { warm_up: 20, frames: 28, repetitions: 12, calls: 1, items: None };
    compare(harness, name, (crowd.len(), crowd), schedule, worlds::pairs_by)
}

pub fn contacts(harness: &Harness, name: &str, layout: Layout) -> Outcome {
    let schedule = Schedule { warm_up: 16, frames: 48, repetitions: 12, calls: 1, items: None };
    let scene = (layout.loose(), solver::record(layout, schedule.warm_up + schedule.frames));
    compare(harness, name, scene, schedule, piles::entrant_by)
}

fn compare<S: Scene>(
    harness: &Harness,
    name: &str,
    (n, scene): (usize, S),
    schedule: Schedule,
    entrant: impl Fn(Library, Option<JobApi>) -> Result<Entrant<S>, MissingExport>,
) -> Outcome {
    if thread::available_parallelism().is_ok_and(|cores| cores.get() < 2) {
        println!("  not measured: there is only one core");
        return Ok(Vec::new());
    }
    let ours = JobApi::load(harness.library).and_then(|jobs| entrant(harness.library, Some(jobs)));
    let plain = entrant(harness.library, None).map_err(Failure::NotMeasured)?;
    let peers = vec![Entrant { library: "one-thread", ..plain }];
    harness.run(name, n, Trial { scene, schedule, ours, peers })
}
