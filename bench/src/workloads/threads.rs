//! Two threads casting rays in one world, beside one thread that casts the rays of both.

use std::hint::spin_loop;
use std::ptr::null;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use crate::graze::NAME;
use crate::graze::abi::{Hit, PACKED, RaysApi};
use crate::graze::world::{World, WorldMaker};
use crate::graze::worlds::travels;
use crate::harness::{Entrant, Failure, Finding, Harness, Outcome, Player, Schedule, Trial, timed};
use crate::scenes::rays::Rays;

#[derive(Clone, Copy)]
pub enum Calls {
    OneBatch,
    RayByRay,
}

pub fn rays(harness: &Harness, name: &str, n: usize, calls: Calls) -> Outcome {
    if thread::available_parallelism().is_ok_and(|cores| cores.get() < 2) {
        println!("  not measured: there is only one core");
        return Ok(Vec::new());
    }
    let maker = WorldMaker::load(harness.library).map_err(Failure::NotMeasured)?;
    let api = RaysApi::load(harness.library).map_err(Failure::NotMeasured)?;
    let entrant = |library, together| {
        Entrant::new(library, &[], move |rays: &Rays, _: &_| Casters {
            api,
            calls,
            together,
            world: maker.filled(&rays.crowd),
            hits: [(); 2].map(|()| vec![Hit::default(); rays.origins.len()]),
            length: rays.length(),
        })
    };
    let schedule = Schedule { warm_up: 4, frames: 20, repetitions: 6, calls: 1, items: None };
    let (ours, peers) = (Ok(entrant(NAME, true)), vec![entrant("one-thread", false)]);
    harness.run(name, n, Trial { scene: Rays::new(n), schedule, ours, peers })
}

struct Casters {
    api: RaysApi,
    calls: Calls,
    together: bool,
    world: World,
    /// Every ray is cast twice.
    hits: [Vec<Hit>; 2],
    length: f32,
}

impl Player<Rays> for Casters {
    /// Times only the casts, once both threads run.
    fn play(&mut self, rays: &Rays) -> Duration {
        let (api, calls, world) = (self.api, self.calls, self.world.id);
        self.world.follow(&rays.crowd);
        // SAFETY: the call takes no pointer.
        unsafe { (api.world_prepare)(world) }.expect_ok();
        let cast = |hits: &mut [Hit]| cast_all(api, calls, world, rays, hits);
        let [first, second] = &mut self.hits;
        if !self.together {
            return timed(|| [first, second].into_iter().for_each(|hits| cast(hits)));
        }
        let [ready, started, done] = &[false; 3].map(AtomicBool::new);
        thread::scope(|scope| {
            let helper = scope.spawn(|| {
                ready.store(true, SeqCst);
                wait_until(|| started.load(SeqCst));
                cast(second);
                done.store(true, SeqCst);
            });
            wait_until(|| ready.load(SeqCst));
            timed(|| {
                started.store(true, SeqCst);
                cast(first);
                wait_until(|| done.load(SeqCst) || helper.is_finished());
            })
        })
    }

    fn findings(&self) -> Vec<Finding> {
        let [first, second] = self.hits.each_ref().map(|hits| travels(hits, self.length));
        assert!(first.clone().eq(second), "the same rays got different answers");
        Finding::of_calls(first)
    }
}

/// Spins, because waking a thread takes about as long as its work.
fn wait_until(is_over: impl Fn() -> bool) {
    while !is_over() {
        spin_loop();
    }
}

fn cast_all(api: RaysApi, calls: Calls, world: u64, rays: &Rays, hits: &mut [Hit]) {
    match calls {
        Calls::OneBatch => {
            let (origins, motions) = (rays.origins.as_ptr(), rays.motions.as_ptr());
            let (count, hits) = (hits.len() as u32, hits.as_mut_ptr());
            // SAFETY: the three arrays have `count` items.
            unsafe {
                (api.world_cast_rays)(world, origins, PACKED, motions, PACKED, count, null(), hits)
            }
            .expect_ok();
        }
        Calls::RayByRay => {
            for ((origin, motion), hit) in rays.origins.iter().zip(&rays.motions).zip(hits) {
                // SAFETY: the pointers come from references.
                unsafe { (api.world_cast_ray)(world, origin, motion, null(), hit) }.expect_ok();
            }
        }
    }
}
