//! Plays a scene through, keeping each frame's best time.

use std::time::Duration;

use super::check::Witness;
use super::{Entrant, Scene, Schedule, Settings, heap};
use crate::graze;
use crate::peers::grid;
use crate::results::Timing;

/// What one library with one choice of settings has done so far.
pub struct Record<'a, S> {
    entrant: &'a Entrant<S>,
    settings: Settings,
    best: Vec<Duration>,
    bytes: usize,
    findings: usize,
}

impl<'a, S: Scene> Record<'a, S> {
    pub fn new(entrant: &'a Entrant<S>, settings: Settings) -> Self {
        Self { entrant, settings, best: Vec::new(), bytes: 0, findings: 0 }
    }

    /// Whether it is of a peer other than the grid.
    pub fn is_library(&self) -> bool {
        ![graze::NAME, grid::NAME].contains(&self.entrant.library)
    }

    /// Plays the scene from its start. A witness sees four frames' answers, the last among them.
    pub fn replay(
        &mut self,
        scene: &S,
        schedule: &Schedule,
        mut witness: Option<&mut Witness>,
    ) -> Result<(), String> {
        let mut scene = scene.clone();
        let mut player = (self.entrant.start)(&scene, &self.settings);
        for _ in 0..schedule.warm_up {
            scene.advance();
            player.play(&scene);
        }
        self.best.resize(schedule.frames, Duration::MAX);
        for (frame, best) in self.best.iter_mut().enumerate() {
            scene.advance();
            *best = player.play(&scene).min(*best);
            if let Some(witness) = &mut witness
                && (schedule.frames - 1 - frame).is_multiple_of(schedule.frames.div_ceil(4))
            {
                let findings = player.findings();
                self.findings = findings.len();
                let who = format!("{} {}", self.entrant.library, self.settings);
                witness.compare(&scene, frame, who.trim_end(), findings)?;
            }
        }
        let held = heap::bytes_in_use().saturating_sub(player.caller_bytes());
        drop(player);
        self.bytes = held.saturating_sub(heap::bytes_in_use());
        Ok(())
    }

    pub fn mean_ns(&self) -> f64 {
        self.best.iter().sum::<Duration>().as_nanos() as f64 / self.best.len() as f64
    }

    pub fn timing(&self, workload: &str, n: usize, schedule: &Schedule) -> Timing {
        let worst = self.best.iter().max().map_or(0, Duration::as_nanos);
        Timing {
            workload: workload.to_owned(),
            n,
            library: self.entrant.library.to_owned(),
            mean_ns: self.mean_ns() / schedule.calls as f64,
            worst_ns: worst as f64 / schedule.calls as f64,
            bytes: schedule.items.map_or(0.0, |items| self.bytes as f64 / items as f64),
            findings: self.findings,
            settings: self.settings.to_string(),
        }
    }
}
