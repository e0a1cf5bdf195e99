//! Restoring a world from a clone, beside a plain copy of as many bytes as the clone holds.

use std::hint::black_box;
use std::time::Duration;

use crate::graze::abi::{Pair, RollbackApi};
use crate::graze::world::{World, WorldMaker};
use crate::graze::{Library, MissingExport, NAME};
use crate::harness::{
    Entrant, Failure, Finding, Harness, Outcome, Player, Schedule, Trial, heap, timed,
};
use crate::scenes::crowd::Crowd;
use crate::scenes::crowds;

pub fn restore(harness: &Harness, name: &str, n: usize) -> Outcome {
    let (library, scene) = (harness.library, crowds::shapes(n));
    let sample = Restorer::new(library, &scene).map_err(Failure::NotMeasured)?;
    let bytes = sample.state_bytes();
    let ours =
        move |crowd: &Crowd, _: &_| Restorer::new(library, crowd).ok().expect("it loaded before");
    let copier = move |_: &Crowd, _: &_| Copier(vec![1; bytes], vec![2; bytes]);
    let schedule = Schedule { warm_up: 8, frames: 32, repetitions: 5, calls: 1, items: None };
    let (ours, peers) =
        (Ok(Entrant::new(NAME, &[], ours)), vec![Entrant::new("memcpy", &[], copier)]);
    harness.run(name, n, Trial { scene, schedule, ours, peers })
}

struct Restorer {
    api: RollbackApi,
    world: World,
    saved: u64,
    pairs: Vec<Pair>,
}

impl Restorer {
    fn new(library: Library, crowd: &Crowd) -> Result<Self, MissingExport> {
        let (api, world) = (RollbackApi::load(library)?, WorldMaker::load(library)?.filled(crowd));
        let mut this = Self { api, world, saved: 0, pairs: vec![Pair::default(); 4 * crowd.len()] };
        this.world.pairs(&mut this.pairs);
        this.saved = this.clone_world();
        Ok(this)
    }

    fn clone_world(&self) -> u64 {
        let mut clone = 0;
        // SAFETY: the output is a local.
        unsafe { (self.api.world_clone)(self.world.id, &mut clone) }.expect_ok();
        clone
    }

    fn state_bytes(&self) -> usize {
        let before = heap::bytes_in_use();
        let clone = self.clone_world();
        let bytes = heap::bytes_in_use().saturating_sub(before);
        // SAFETY: the call takes no pointer.
        unsafe { (self.api.world_destroy)(clone) }.expect_ok();
        bytes
    }
}

impl Player<Crowd> for Restorer {
    /// Saves, plays a frame, and times only taking it back; then plays it for good.
    fn play(&mut self, crowd: &Crowd) -> Duration {
        // SAFETY: the call takes no pointer.
        let restore =
            |world, source| unsafe { (self.api.world_restore)(world, source) }.expect_ok();
        restore(self.saved, self.world.id);
        let before = self.world.pairs(&mut self.pairs);
        self.world.follow(crowd);
        let after = self.world.pairs(&mut self.pairs);
        let time = timed(|| restore(self.world.id, self.saved));
        assert_eq!(self.world.pairs(&mut self.pairs), before, "the restored world differs");
        self.world.follow(crowd);
        assert_eq!(self.world.pairs(&mut self.pairs), after, "the replay differs");
        time
    }

    fn findings(&self) -> Vec<Finding> {
        Vec::new()
    }
}

impl Drop for Restorer {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        unsafe { (self.api.world_destroy)(self.saved) }.expect_ok();
    }
}

struct Copier(Vec<u8>, Vec<u8>);

impl Player<Crowd> for Copier {
    fn play(&mut self, _: &Crowd) -> Duration {
        timed(|| black_box(&mut self.0).copy_from_slice(black_box(&self.1)))
    }

    fn findings(&self) -> Vec<Finding> {
        Vec::new()
    }
}
