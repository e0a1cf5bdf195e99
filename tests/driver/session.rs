//! One seed's sequence of steps, from an empty library back to an empty one.

use fastrand::Rng;
use graze2d::ffi::*;

use crate::call::Pending;
use crate::flush::Flushing;
use crate::memory::Block;
use crate::model::{Body, Geometry, World};
use crate::steps;
use crate::support::c_api::{ok, output};
use crate::support::heap::BYTES;
use crate::tally::Tally;
use crate::transcript::Transcript;
use crate::values::Style;

const STEPS: usize = 1500;

#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// Allocations fail.
    pub starved: bool,
    /// The processor takes subnormals for zero.
    pub flushed: bool,
    /// Calls are made with floating-point traps, and under any rounding mode.
    pub trapped: bool,
    /// The session repeats another, under other methods and without the calls that failed.
    pub twin: bool,
    /// Every argument and result is printed.
    pub traced: bool,
}

pub struct Driver<'t> {
    pub rng: Rng,
    /// Decides about faults, so that `rng` gives a twin the same values.
    pub luck: Rng,
    pub style: Style,
    pub conditions: Conditions,
    pub tally: &'t mut Tally,
    pub transcript: Transcript,
    pub pending: Pending,
    /// The memory of the last call.
    pub spent: Vec<Block>,
    /// The sum of what the calls have allocated and freed.
    pub bytes_held: isize,

    /// The world that steps work on.
    pub world: World,
    pub others: Vec<World>,
    pub geometries: Vec<Geometry>,
    pub finders: Vec<graze_finder>,
    pub dead_handles: Vec<u64>,
    /// Of all worlds, dead or alive.
    pub bodies_seen: Vec<graze_body>,
}

impl Driver<'_> {
    pub fn body(&mut self) -> Option<Body> {
        self.rng.choice(self.world.bodies()).cloned()
    }

    pub fn geometry(&self, id: graze_geometry) -> Option<&Geometry> {
        self.geometries.iter().find(|geometry| geometry.id == id)
    }
}

impl Drop for Driver<'_> {
    fn drop(&mut self) {
        for body in self.world.bodies() {
            self.trace("body at the end", &(body.id, body.given));
        }
        self.geometries.iter().for_each(|geometry| ok(graze_geometry_destroy(geometry.id)));
        self.finders.iter().for_each(|&finder| ok(graze_finder_destroy(finder)));
        for world in self.others.iter().chain([&self.world]) {
            // After a failure, this world may be one that has just been destroyed.
            assert!(graze_world_destroy(world.id) == GRAZE_OK || std::thread::panicking());
        }
    }
}

/// What is played: a session, and perhaps its twin.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub seed: u64,
    /// The smallest input but zero, and the smallest size of a typical shape.
    pub tiniest: f32,
    pub least_scale: f32,
    pub first: Conditions,
    pub twin: Option<Conditions>,
    /// The twin may differ in results that are subnormal in whole or in part.
    pub lenient: bool,
}

impl Trial {
    pub fn run(self, tally: &mut Tally) {
        let before = BYTES.get();
        let transcript = self.play(self.first, Transcript::default(), tally);
        match self.twin {
            Some(twin) => drop(self.play(twin, transcript.rewound(self.lenient), tally)),
            None => drop(transcript),
        }
        assert_eq!(BYTES.get() - before, 0, "bytes have leaked");
    }

    fn play(self, conditions: Conditions, transcript: Transcript, tally: &mut Tally) -> Transcript {
        let mut rng = Rng::with_seed(self.seed);
        let size = size_of::<graze_world_options>() as u32;
        let options = graze_world_options { size, tag: rng.u32(..2), ..Default::default() };
        let mut d = Driver {
            luck: rng.fork(),
            style: Style::new(&mut rng, self.tiniest, self.least_scale),
            rng,
            conditions,
            tally,
            transcript,
            pending: Pending::default(),
            spent: Vec::new(),
            bytes_held: 0,
            world: World::new(output(|out| unsafe { graze_world_create(&options, out) }), options),
            others: Vec::new(),
            geometries: Vec::new(),
            finders: Vec::new(),
            dead_handles: Vec::new(),
            bodies_seen: Vec::new(),
        };
        d.trace("style", &d.style);
        let deck = steps::deck();
        let _mode = conditions.flushed.then(Flushing::new);
        // Brute force over a large world is slow.
        for _ in 0..if d.style.crowd > 1000 { STEPS / 5 } else { STEPS } {
            d.pending = Pending::default();
            deck[d.rng.usize(..deck.len())](&mut d);
        }
        std::mem::take(&mut d.transcript)
    }
}
