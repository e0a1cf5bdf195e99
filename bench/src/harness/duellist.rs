//! The loop that every library's single queries are timed in.

use std::time::Duration;

use super::{Finding, Player, timed};
use crate::scenes::duels::{Duel, Duels};

/// Answers each duel with one call, which gives a length or nothing.
pub struct Duellist<F> {
    call: F,
    answers: Vec<Option<f32>>,
}

impl<F: FnMut(&Duel) -> Option<f32>> Duellist<F> {
    pub fn new(call: F) -> Self {
        Self { call, answers: Vec::new() }
    }
}

impl<F: FnMut(&Duel) -> Option<f32>> Player<Duels> for Duellist<F> {
    fn play(&mut self, duels: &Duels) -> Duration {
        self.answers.clear();
        timed(|| self.answers.extend(duels.current().iter().map(&mut self.call)))
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.answers.iter().copied())
    }

    fn caller_bytes(&self) -> usize {
        self.answers.capacity() * size_of::<Option<f32>>()
    }
}
