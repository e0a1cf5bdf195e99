//! A host with two threads, which runs the parts of graze2d's jobs.

use std::hint::spin_loop;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use super::abi::{JobApi, Status};
use crate::harness::timed;

const THREADS: u32 = 2;

// What the second thread is to do.
const START: u32 = 0;
const WAIT: u32 = 1;
const RUN: u32 = 2;
const STOP: u32 = 3;

/// Takes the number of threads, and gives the number of parts.
pub type Plan<'a> = &'a dyn Fn(u32, &mut u32) -> Status;

/// Times a frame of `world`. The frame calls its argument where a job belongs, which without `jobs` does
/// nothing. The second thread spins, as the workers of an engine do during a frame.
pub fn timed_frame(
    jobs: Option<JobApi>,
    world: u64,
    frame: impl FnOnce(&dyn Fn(Plan)),
) -> Duration {
    let Some(api) = jobs else { return timed(|| frame(&|_| ())) };
    // SAFETY: the call takes no pointer.
    let run = |part| unsafe { (api.world_run_part)(world, part) }.expect_ok();
    let order = AtomicU32::new(START);
    let wait_while = |old| {
        while order.load(SeqCst) == old {
            spin_loop();
        }
        order.load(SeqCst)
    };
    let job = |plan: Plan| {
        let mut parts = 0;
        while {
            plan(THREADS, &mut parts).expect_ok();
            parts > 0
        } {
            order.store(if parts > 1 { RUN } else { WAIT }, SeqCst);
            run(0);
            wait_while(RUN);
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            order.store(WAIT, SeqCst);
            while wait_while(WAIT) == RUN {
                run(1);
                order.store(WAIT, SeqCst);
            }
        });
        wait_while(START);
        let time = timed(|| frame(&job));
        order.store(STOP, SeqCst);
        time
    })
}
