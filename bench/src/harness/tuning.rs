//! Finds each peer's fastest settings for a scene: tries its presets, then turns one knob at a
//! time from the best of them, until no step helps.

use std::time::{Duration, Instant};

use super::{Entrant, Knob, Scene, Schedule, Settings};
use crate::results::Timing;

/// Above this many bodies, only the peers that lead after their presets are tuned further.
const LARGE: usize = 10_000;
/// Above this many bodies, the best settings for this many are taken as they are.
const HUGE: usize = 100_000;
/// Shorter attempts than this are repeated, since one interruption would decide them.
const LEAST_EFFORT: Duration = Duration::from_millis(50);

/// How one attempt went. A finished attempt sorts before an abandoned one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    abandoned: bool,
    per_frame: Duration,
    total: Duration,
}

/// The settings that one peer has tried, best first.
struct Search<'a, S> {
    peer: &'a Entrant<S>,
    ranking: Vec<(Score, Settings)>,
}

pub struct Tuner<'a, S> {
    pub scene: &'a S,
    pub schedule: &'a Schedule,
    pub n: usize,
    pub quick: bool,
}

impl<'a, S: Scene> Tuner<'a, S> {
    /// The settings to time in earnest, given each peer's timing from an earlier run or row.
    pub fn finalists(
        &self,
        peers: impl Iterator<Item = (&'a Entrant<S>, Option<&'a Timing>)>,
    ) -> Vec<(&'a Entrant<S>, Settings)> {
        let (mut finalists, mut searches) = (Vec::new(), Vec::new());
        let mut fastest: Option<Score> = None;
        for (peer, earlier) in peers {
            let start = Settings::first(&peer.knobs)
                .updated(&peer.knobs, earlier.map_or("", |t| &t.settings));
            let settled = |timing: &Timing| {
                (self.n > HUGE && timing.n >= HUGE) || (self.quick && timing.n == self.n)
            };
            if peer.knobs.is_empty() || earlier.is_some_and(settled) {
                finalists.push((peer, start));
                continue;
            }
            let mut search = Search { peer, ranking: Vec::new() };
            for preset in [""].iter().chain(peer.presets) {
                self.try_settings(&mut search, start.updated(&peer.knobs, preset), &mut fastest);
            }
            searches.push(search);
        }

        if !self.quick {
            self.refine_contenders(&mut searches, &mut fastest);
        }
        if let Some(leader) = searches.iter_mut().min_by_key(|search| search.ranking[0].0) {
            self.climb(leader, &leader.peer.knobs, &mut fastest);
        }
        for Search { peer, ranking } in searches {
            // One attempt is too noisy to choose between the leader's best two.
            let leads = Some(ranking[0].0) == fastest;
            let places = if leads && !self.quick && self.n <= LARGE { 2 } else { 1 };
            finalists
                .extend(ranking.into_iter().take(places).map(|(_, settings)| (peer, settings)));
        }
        finalists
    }

    fn refine_contenders(&self, searches: &mut [Search<S>], fastest: &mut Option<Score>) {
        let worth_tuning = if self.n > LARGE { 1.1 } else { 2.5 };
        let cutoff = fastest.map_or(Duration::MAX, |score| score.per_frame.mul_f64(worth_tuning));
        for search in searches.iter_mut().filter(|search| search.ranking[0].0.per_frame <= cutoff) {
            let own_knobs = search.peer.knobs.len() - search.peer.shared_knobs;
            self.climb(search, &search.peer.knobs[..own_knobs], fastest);
        }
    }

    fn climb(&self, search: &mut Search<S>, knobs: &[Knob], fastest: &mut Option<Score>) {
        loop {
            let before = search.ranking[0].0.per_frame;
            for knob in knobs {
                for settings in search.ranking[0].1.neighbours(knob) {
                    self.try_settings(search, settings, fastest);
                }
            }
            // Smaller gains are noise, and would keep the search wandering.
            if search.ranking[0].0.per_frame >= before.mul_f64(0.97) {
                return;
            }
        }
    }

    fn try_settings(
        &self,
        search: &mut Search<S>,
        settings: Settings,
        fastest: &mut Option<Score>,
    ) {
        if search.ranking.iter().any(|(_, tried)| *tried == settings) {
            return;
        }
        // The wrong policy can be quadratic, and nobody waits for that.
        let own_best =
            search.ranking.first().map(|(score, _)| score).filter(|score| !score.abandoned);
        let limits =
            [own_best.map(|score| score.total * 5 / 4), fastest.map(|score| score.total * 3)];
        let limit = limits.into_iter().flatten().min().unwrap_or(Duration::MAX);

        let start = Instant::now();
        let mut score = self.attempt(search.peer, &settings, limit);
        while start.elapsed() < LEAST_EFFORT {
            score = score.min(self.attempt(search.peer, &settings, limit));
        }
        *fastest = Some(fastest.map_or(score, |fastest| fastest.min(score)));
        search.ranking.push((score, settings));
        search.ranking.sort_by_key(|(score, _)| *score);
    }

    fn attempt(&self, peer: &Entrant<S>, settings: &Settings, limit: Duration) -> Score {
        let Schedule { warm_up, frames, .. } = *self.schedule;
        let mut scene = self.scene.clone();
        let mut player = (peer.start)(&scene, settings);
        let (mut total, mut counted) = (Duration::ZERO, Duration::ZERO);
        for played in 1..=warm_up + frames {
            scene.advance();
            let time = player.play(&scene);
            total += time;
            if played > warm_up {
                counted += time;
            }
            if total > limit {
                return Score { abandoned: true, per_frame: total / played as u32, total };
            }
        }
        Score { abandoned: false, per_frame: counted / frames as u32, total }
    }
}
