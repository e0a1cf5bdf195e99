//! What a session can do next. A step makes up valid arguments, calls, and checks the answer.

mod bodies;
mod casts;
mod combine;
pub mod events;
mod geometry;
mod host;
mod lines;
mod measures;
mod mover;
mod near;
mod properties;
mod queries;
mod sets;
mod sprites;
mod status;
mod tiles;
mod visibility;
mod worlds;

use crate::session::Driver;

/// Gives `None` if it ended early.
type Step = fn(&mut Driver) -> Option<()>;

/// Steps, each with how often it is taken.
type Steps = &'static [(usize, Step)];

pub fn deck() -> Vec<Step> {
    let topics = [
        bodies::STEPS,
        casts::STEPS,
        combine::STEPS,
        events::STEPS,
        geometry::STEPS,
        host::STEPS,
        lines::STEPS,
        measures::STEPS,
        mover::STEPS,
        near::STEPS,
        properties::STEPS,
        queries::STEPS,
        sets::STEPS,
        sprites::STEPS,
        status::STEPS,
        tiles::STEPS,
        visibility::STEPS,
        worlds::STEPS,
    ];
    topics.concat().into_iter().flat_map(|(weight, step)| vec![step; weight]).collect()
}
