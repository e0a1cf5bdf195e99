//! The workloads with many bodies: who takes part, and for how long.

use crate::graze::{self, worlds as ours};
use crate::harness::{Harness, Outcome, Schedule, Trial};
use crate::peers::box2d::DynamicTree;
use crate::peers::broccoli::Broccoli;
use crate::peers::packed::Packed;
use crate::peers::parry::BoundingTree;
use crate::peers::{self, brute_force, grid, pairs, rays, turns};
use crate::results::{Standing, Timing};
use crate::scenes::bullets::Bullets;
use crate::scenes::crowd::Crowd;
use crate::scenes::rays::Rays;
use crate::scenes::turns::Turns;
use crate::scenes::{Vec2, crowds};

pub fn pairs(harness: &Harness, name: &str, crowd: Crowd) -> Outcome {
    let schedule = schedule_of(&crowd);
    against_peers(harness, name, crowd, schedule)
}

/// For crowds in which the grid is known to beat every library.
pub fn against_grid(harness: &Harness, name: &str, crowd: Crowd) -> Outcome {
    let (schedule, peers) = (schedule_of(&crowd), Vec::from_iter(grid::entrant(&crowd)));
    harness.run(
        name,
        crowd.len(),
        Trial { scene: crowd, schedule, ours: ours::pairs(harness.library), peers },
    )
}

pub fn bullets(harness: &Harness, name: &str, n: usize) -> Outcome {
    let schedule = Schedule { warm_up: 32, frames: 32, repetitions: 4, calls: 1, items: None };
    let (ours, peers) = (graze::bullets::events(harness.library), vec![peers::bullets::entrant()]);
    harness.run(name, n, Trial { scene: Bullets::new(n), schedule, ours, peers })
}

fn schedule_of(crowd: &Crowd) -> Schedule {
    let (warm_up, frames, repetitions) = match crowd.movers {
        ..=1000 => (72, 256, 9),
        1001..=10_000 => (64, 64, 4),
        10_001..=100_000 => (20, 28, 3),
        _ => (12, 16, 2),
    };
    Schedule { warm_up, frames, repetitions, calls: 1, items: Some(crowd.len()) }
}

/// For crowds in which a frame takes the peers very long.
pub fn few_frames(harness: &Harness, name: &str, crowd: Crowd) -> Outcome {
    let items = Some(crowd.len());
    against_peers(
        harness,
        name,
        crowd,
        Schedule { warm_up: 4, frames: 16, repetitions: 4, calls: 1, items },
    )
}

/// Beyond a thousand, the peers would take seconds a frame.
pub fn diagonals(harness: &Harness, name: &str, n: usize) -> Outcome {
    let run = if n <= 1000 { few_frames } else { without_peers };
    run(harness, name, crowds::diagonals(n))
}

pub fn without_peers(harness: &Harness, name: &str, crowd: Crowd) -> Outcome {
    let (n, items) = (crowd.len(), Some(crowd.len()).filter(|_| crowd.departed == 0));
    let schedule = Schedule { warm_up: 64, frames: 64, repetitions: 4, calls: 1, items };
    let (ours, peers) = (ours::pairs(harness.library), vec![brute_force::entrant()]);
    let mut timings = harness.run(name, n, Trial { scene: crowd, schedule, ours, peers })?;
    timings.retain(|timing| timing.library != brute_force::NAME);
    Ok(timings)
}

fn against_peers(harness: &Harness, name: &str, crowd: Crowd, schedule: Schedule) -> Outcome {
    let n = crowd.len();
    // broccoli has no bad scene, so it goes first and limits how long the tuner waits for others.
    let mut peers = vec![
        pairs::entrant::<Broccoli>(&crowd),
        pairs::entrant::<BoundingTree>(&crowd),
        pairs::entrant::<DynamicTree>(&crowd),
    ];
    // It is made for boxes that stand still, and would only prolong the largest rows.
    if crowd.movers <= 10_000 {
        peers.push(pairs::entrant::<Packed>(&crowd));
    }
    peers.extend(grid::entrant(&crowd));
    harness.run(
        name,
        n,
        Trial { scene: crowd, schedule, ours: ours::pairs(harness.library), peers },
    )
}

/// Runs both directions. The one in which graze2d does worse against the peers is the result.
pub fn row(harness: &Harness, name: &str, n: usize) -> Outcome {
    let horizontal = pairs(harness, &format!("{name}-horizontal"), crowds::row(n, Vec2::X))?;
    let vertical = pairs(harness, &format!("{name}-vertical"), crowds::row(n, Vec2::Y))?;
    let ratio = |timings| Standing::of(timings).map(|standing| standing.ratio());
    let worse = if ratio(&horizontal) <= ratio(&vertical) { &horizontal } else { &vertical };
    let renamed = |timing: &Timing| Timing { workload: name.to_owned(), ..timing.clone() };
    let worse = worse.iter().map(renamed).collect();
    Ok([horizontal, vertical, worse].concat())
}

pub fn move_query(harness: &Harness, name: &str, n: usize) -> Outcome {
    let schedule = Schedule { warm_up: 12, frames: 20, repetitions: 5, calls: n, items: Some(n) };
    harness.run(name, n, take_turns(harness, Turns::moving(n), schedule))
}

pub fn spawn_query(harness: &Harness, name: &str, n: usize) -> Outcome {
    let (frames, calls) = (20, n / 20);
    let schedule = Schedule { warm_up: 0, frames, repetitions: 15, calls, items: Some(n) };
    harness.run(name, n, take_turns(harness, Turns::spawning(n, calls), schedule))
}

fn take_turns(harness: &Harness, scene: Turns, schedule: Schedule) -> Trial<Turns> {
    let peers = vec![turns::entrant::<BoundingTree>(), turns::entrant::<DynamicTree>()];
    Trial { scene, schedule, ours: ours::turns(harness.library), peers }
}

pub fn rays(harness: &Harness, name: &str, n: usize) -> Outcome {
    let schedule = Schedule { warm_up: 12, frames: 20, repetitions: 3, calls: 1, items: Some(n) };
    let peers = vec![rays::entrant::<BoundingTree>(), rays::entrant::<DynamicTree>()];
    harness.run(
        name,
        n,
        Trial { scene: Rays::new(n), schedule, ours: ours::rays(harness.library), peers },
    )
}
