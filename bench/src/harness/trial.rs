//! What a workload hands to the harness.

use std::time::{Duration, Instant};

use super::{Knob, Settings};
use crate::graze::MissingExport;

/// One item of a frame's answer: a pair, a match or a hit.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub key: [u32; 2],
    /// A depth or a distance travelled; 0 for a plain yes.
    pub length: f32,
}

impl Finding {
    pub fn yes(key: [u32; 2]) -> Self {
        Self { key, length: 0.0 }
    }

    /// The findings of a series of calls, each keyed by its place in the series.
    pub fn of_calls(answers: impl Iterator<Item = Option<f32>>) -> Vec<Self> {
        let finding =
            |(call, length): (u32, Option<f32>)| Some(Self { key: [call, 0], length: length? });
        (0..).zip(answers).filter_map(finding).collect()
    }
}

/// Seeded input. Every clone goes through the same frames.
pub trait Scene: Clone + 'static {
    fn advance(&mut self);

    /// Whether rounding explains that two libraries answer differently about `key` in this frame.
    fn excuses(&self, key: [u32; 2], lengths: [Option<f32>; 2]) -> bool;

    /// Whether the peer only samples points, and so misses grazing contact far more often.
    fn is_sampled(&self) -> bool {
        false
    }
}

/// One library at work on a scene.
pub trait Player<S> {
    /// Answers the scene's current frame, and returns the time that counts.
    fn play(&mut self, scene: &S) -> Duration;

    /// The last frame's answer, in any order.
    fn findings(&self) -> Vec<Finding>;

    /// Heap bytes that are the game's and not the library's, such as the list of answers.
    fn caller_bytes(&self) -> usize {
        0
    }
}

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

type Start<S> = dyn Fn(&S, &Settings) -> Box<dyn Player<S>>;

/// A library, the ways to tune it, and how to set it to work.
pub struct Entrant<S> {
    pub library: &'static str,
    pub knobs: Vec<Knob>,
    /// How many of the last knobs do the same for every peer, so that only the leader turns them.
    pub shared_knobs: usize,
    /// Settings to try first: those that turning one knob at a time might not reach.
    pub presets: &'static [&'static str],
    pub start: Box<Start<S>>,
}

impl<S> Entrant<S> {
    pub fn new<P: Player<S> + 'static>(
        library: &'static str,
        knobs: &[Knob],
        start: impl Fn(&S, &Settings) -> P + 'static,
    ) -> Self {
        let start = move |scene: &S, settings: &Settings| Box::new(start(scene, settings)) as _;
        Self {
            library,
            knobs: knobs.to_vec(),
            shared_knobs: 0,
            presets: &[],
            start: Box::new(start),
        }
    }

    pub fn with_shared_knobs(mut self, knobs: &[Knob]) -> Self {
        self.knobs.extend(knobs);
        Self { shared_knobs: knobs.len(), ..self }
    }

    pub fn with_presets(self, presets: &'static [&'static str]) -> Self {
        Self { presets, ..self }
    }
}

/// How long a scene is played, and what its figures are divided by.
pub struct Schedule {
    /// Frames played first and not counted, so that margins and caches reach their steady state.
    pub warm_up: usize,
    pub frames: usize,
    pub repetitions: usize,
    /// Calls in a frame when times are given per call, or else 1.
    pub calls: usize,
    /// The bodies or vertices that share the memory, if it is worth reporting.
    pub items: Option<usize>,
}

pub struct Trial<S> {
    pub scene: S,
    pub schedule: Schedule,
    pub ours: Result<Entrant<S>, MissingExport>,
    pub peers: Vec<Entrant<S>>,
}
