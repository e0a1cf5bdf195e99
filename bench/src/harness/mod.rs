//! Runs one row: tunes the peers, replays the scene for everyone in turn, and compares answers.

mod check;
mod duellist;
pub mod heap;
mod replay;
mod settings;
mod trial;
mod tuning;

use std::fmt;

pub use duellist::Duellist;
pub use settings::{Knob, Settings};
pub use trial::{Entrant, Finding, Player, Scene, Schedule, Trial, timed};

use crate::graze::{self, Library, MissingExport};
use crate::options::Options;
use crate::peers::grid;
use crate::results::{Results, Timing};
use check::Witness;
use replay::Record;
use tuning::Tuner;

/// The most that noise might add to a first repetition. A peer that trails the fastest one by more
/// is not repeated, and the allowance shrinks with every repetition.
const NOISE: f64 = 0.6;

pub enum Failure {
    NotMeasured(MissingExport),
    Disagreement(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotMeasured(MissingExport(name)) => write!(out, "not measured: no export {name}"),
            Self::Disagreement(what) => write!(out, "WRONG ANSWER: {what}"),
        }
    }
}

pub type Outcome = Result<Vec<Timing>, Failure>;

pub struct Harness<'a> {
    pub library: Library,
    pub options: &'a Options,
    pub earlier: &'a Results,
}

impl Harness<'_> {
    pub fn run<S: Scene>(&self, workload: &str, n: usize, trial: Trial<S>) -> Outcome {
        let Trial { scene, schedule, ours, peers } = &trial;
        let mut records = Vec::new();
        if self.options.includes(graze::NAME) {
            let ours = ours.as_ref().map_err(|missing| Failure::NotMeasured(*missing))?;
            records.push(Record::new(ours, Settings::default()));
        }
        // The grid and the libraries are tuned apart, and do not cut each other's repetitions short.
        for is_grid in [false, true] {
            let takes_part = |peer: &&Entrant<S>| {
                self.options.includes(peer.library) && (peer.library == grid::NAME) == is_grid
            };
            let peers = (peers.iter().filter(takes_part))
                .map(|peer| (peer, self.earlier.nearest(workload, n, peer.library)));
            let finalists =
                Tuner { scene, schedule, n, quick: self.options.quick }.finalists(peers);
            records
                .extend(finalists.into_iter().map(|(peer, settings)| Record::new(peer, settings)));
        }

        let mut witness = Witness::default();
        for record in &mut records {
            record.replay(scene, schedule, Some(&mut witness)).map_err(Failure::Disagreement)?;
        }
        let repetitions = schedule.repetitions.div_ceil(if self.options.quick { 2 } else { 1 });
        for done in 1..repetitions {
            let peer_times =
                records.iter().filter(|record| record.is_library()).map(Record::mean_ns);
            let cutoff = (1.0 + NOISE / done as f64) * peer_times.fold(f64::INFINITY, f64::min);
            for record in &mut records {
                if !record.is_library() || done < repetitions / 3 || record.mean_ns() <= cutoff {
                    record.replay(scene, schedule, None).map_err(Failure::Disagreement)?;
                }
            }
        }

        let mut timings: Vec<_> =
            records.iter().map(|record| record.timing(workload, n, schedule)).collect();
        timings.dedup_by(|later, kept| {
            let same_library = later.library == kept.library;
            if same_library && later.mean_ns < kept.mean_ns {
                std::mem::swap(later, kept);
            }
            same_library
        });
        Ok(timings)
    }
}
