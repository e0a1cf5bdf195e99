//! Plays one scene under every method, in turns, and holds them to the same answers in the same order.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use crate::harness::{Entrant, Failure, Outcome, Scene, Schedule, Settings, heap};
use crate::results::Timing;

pub struct Contender<S> {
    method: &'static str,
    entrant: Entrant<S>,
    /// Once this is spent it plays no further frame, so that quadratic methods end soon.
    allowance: Duration,
    /// The best time of each frame that was played, warm-up included.
    best: Vec<Duration>,
    /// A hash of each frame's answer.
    answers: Vec<u64>,
    bytes: usize,
    findings: usize,
}

impl<S: Scene> Contender<S> {
    pub fn new(method: &'static str, entrant: Entrant<S>, allowance: Duration) -> Self {
        let (best, answers) = (Vec::new(), Vec::new());
        Self { method, entrant, allowance, best, answers, bytes: 0, findings: 0 }
    }

    fn replay(&mut self, mut scene: S, frames: usize) {
        if self.allowance.is_zero() {
            return;
        }
        let mut player = (self.entrant.start)(&scene, &Settings::default());
        for frame in 0..frames {
            scene.advance();
            let time = player.play(&scene);
            if frame == self.best.len() {
                let (findings, mut hasher) = (player.findings(), DefaultHasher::new());
                findings.iter().for_each(|finding| finding.key.hash(&mut hasher));
                self.answers.push(hasher.finish());
                self.best.push(time);
                self.findings = findings.len();
            }
            self.best[frame] = self.best[frame].min(time);
            self.allowance = self.allowance.saturating_sub(time);
            if self.allowance < 2 * time {
                self.allowance = Duration::ZERO;
                break;
            }
        }
        let held = heap::bytes_in_use().saturating_sub(player.caller_bytes());
        drop(player);
        self.bytes = held.saturating_sub(heap::bytes_in_use());
    }

    fn timing(&self, (workload, n): (&str, usize), schedule: &Schedule) -> Timing {
        let counted = &self.best[schedule.warm_up.min(self.best.len() - 1)..];
        let per_call = || counted.iter().map(|time| time.as_nanos() as f64 / schedule.calls as f64);
        Timing {
            workload: workload.to_owned(),
            n,
            library: self.method.to_owned(),
            mean_ns: per_call().sum::<f64>() / counted.len() as f64,
            worst_ns: per_call().fold(0.0, f64::max),
            bytes: schedule.items.map_or(0.0, |items| self.bytes as f64 / items as f64),
            findings: self.findings,
            settings: format!("{} frames", counted.len()),
        }
    }
}

pub fn contest<S: Scene>(
    row: (&str, usize),
    scene: &S,
    schedule: &Schedule,
    mut contenders: Vec<Contender<S>>,
) -> Outcome {
    for _ in 0..schedule.repetitions {
        for contender in &mut contenders {
            contender.replay(scene.clone(), schedule.warm_up + schedule.frames);
        }
    }
    for Contender { method, answers, .. } in &contenders {
        if let Some(frame) = answers.iter().zip(&contenders[0].answers).position(|(a, b)| a != b) {
            return Err(Failure::Disagreement(format!("{method} differs in frame {frame}")));
        }
    }
    Ok(contenders.iter().map(|contender| contender.timing(row, schedule)).collect())
}
