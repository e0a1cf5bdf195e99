//! The kinds of trial, and the loop that runs one seed after another.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::session::{Conditions, Trial};
use crate::tables;
use crate::tally::Tally;

const SMALLEST_FLOAT: f32 = f32::from_bits(1);
/// A trial takes seconds at most. One that takes this many has hung.
const PATIENCE: u32 = 100;

fn twin() -> Conditions {
    Conditions { twin: true, ..Conditions::default() }
}

fn plain(seed: u64) -> Trial {
    Trial {
        seed,
        tiniest: SMALLEST_FLOAT,
        least_scale: 0.0,
        first: Conditions::default(),
        twin: Some(twin()),
        lenient: false,
    }
}

fn trapped(seed: u64) -> Trial {
    Trial { twin: Some(Conditions { trapped: true, ..twin() }), ..plain(seed) }
}

fn starved(seed: u64) -> Trial {
    Trial { first: Conditions { starved: true, ..Conditions::default() }, ..plain(seed) }
}

/// The twin flushes subnormals. With inputs down to 1e-20 it may differ only as docs/hosting.md says.
/// Every other such trial stops at 1e-12, and allows no difference.
fn half_flushed(seed: u64) -> Trial {
    let (twin, lenient) = (Some(Conditions { flushed: true, ..twin() }), seed % 2 == 1);
    let tiniest = if lenient { 1e-20 } else { 1e-12 };
    Trial { tiniest, least_scale: 16.0 * tiniest, twin, lenient, ..plain(seed) }
}

/// A host that flushes subnormals may still pass some. Shapes a subnormal apart have no meaning there.
fn flushed(seed: u64) -> Trial {
    let first = Conditions { flushed: true, ..Conditions::default() };
    Trial { first, twin: None, least_scale: 1e-25, ..plain(seed) }
}

/// The seed decides the kind of trial, so that it is all a failure needs to be repeated.
fn trial(seed: u64) -> Trial {
    [plain, trapped, starved, half_flushed, flushed][seed as usize % 5](seed)
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect(name))
}

/// Runs trials until `calls` calls have been made, or a few times as many if an export needs them.
fn run(first_seed: u64, calls: u64) -> Tally {
    let (mut tally, (progress, watched)) = (Tally::new(), channel());
    std::thread::spawn(move || {
        // Seconds are counted one by one, so that a process that was paused has not hung.
        let (mut seed, mut seconds) = (first_seed, 0);
        while seconds < PATIENCE {
            match watched.recv_timeout(Duration::from_secs(1)) {
                Ok(next) => (seed, seconds) = (next, 0),
                Err(RecvTimeoutError::Timeout) => seconds += 1,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        // The test harness would keep the message to itself.
        std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("seed {seed} hangs\n")).ok();
        std::process::abort();
    });
    let mut failures = Vec::new();
    for seed in first_seed.. {
        progress.send(seed).unwrap();
        if catch_unwind(AssertUnwindSafe(|| trial(seed).run(&mut tally))).is_err() {
            eprintln!("that was seed {seed}");
            failures.push(seed);
        }
        if tally.calls() >= calls * if tally.gaps().is_empty() { 1 } else { 5 }
            || failures.len() >= 20
        {
            break;
        }
    }
    assert!(failures.is_empty(), "set GRAZE_TRACE to one of {failures:?} to see its calls");
    tally
}

#[test]
fn every_export_agrees_with_the_model() {
    tables::grow();
    if let Some(seed) = setting("GRAZE_TRACE") {
        let mut trial = trial(seed);
        trial.twin.iter_mut().chain([&mut trial.first]).for_each(|it| it.traced = true);
        return trial.run(&mut Tally::new());
    }
    let tally = run(setting("GRAZE_SEED").unwrap_or(0), setting("GRAZE_CALLS").unwrap_or(200_000));
    println!("{tally}");
    assert!(tally.gaps().is_empty(), "{:#?}", tally.gaps());
}
