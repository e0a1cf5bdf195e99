//! Compares graze2d's own methods with each other. `docs/methods.md` shows the figures.

mod contest;
mod page;
mod plot;

use std::error::Error;
use std::time::Duration;

pub use page::publish;

use self::contest::{Contender, contest};
use crate::graze::{Library, Methods, duels, worlds};
use crate::harness::{Failure, Outcome, Schedule};
use crate::options::Options;
use crate::results::{self, Results};
use crate::scenes::crowd::Crowd;
use crate::scenes::duels::Duels;
use crate::scenes::{Vec2, crowds, outlines};

/// What `--only` calls the comparison, and the subfolder of its results.
pub const NAME: &str = "methods";

/// Each with its `GRAZE_PAIRS_` constant.
const PAIR_METHODS: [(&str, u32); 4] =
    [("automatic", 0), ("brute force", 1), ("sweep", 2), ("interval tree", 3)];

/// Each with its `GRAZE_POLYGON_` and `GRAZE_VOLUME_` constants.
const POLYGON_METHODS: [(&str, [u32; 2]); 8] = [
    ("automatic", [0, 0]),
    ("brute force", [1, 0]),
    ("one box", [2, 0]),
    ("one circle", [2, 1]),
    ("one oriented box", [2, 2]),
    ("box hierarchy", [3, 0]),
    ("circle hierarchy", [3, 1]),
    ("oriented hierarchy", [3, 2]),
];

type Run = fn(Library, &str, usize) -> Outcome;

/// One plot and one table.
struct Group {
    name: &'static str,
    /// What `sizes` count, and what is timed.
    axes: [&'static str; 2],
    sizes: &'static [usize],
    scenes: &'static [(&'static str, Run)],
}

#[rustfmt::skip]
const GROUPS: [Group; 2] = [
    Group {
        name: "pairs",
        axes: ["bodies", "a frame"],
        sizes: &[100, 1000, 10_000, 100_000],
        scenes: &[
            ("swarm", |library, name, n| pairs(library, name, crowds::swarm(n))),
            ("row", |library, name, n| pairs(library, name, crowds::row(n, Vec2::X))),
            ("column", |library, name, n| pairs(library, name, crowds::row(n, Vec2::Y))),
            ("teleport", |library, name, n| pairs(library, name, crowds::teleport(n))),
        ],
    },
    Group {
        name: "polygons",
        axes: ["vertices", "a call"],
        sizes: &[8, 100, 1000, 10_000],
        scenes: &[
            ("star", |library, name, n| polygons(library, name, n, Duels::concave(outlines::star, n))),
            ("spiral", |library, name, n| polygons(library, name, n, Duels::concave(outlines::spiral, n))),
            ("comb", |library, name, n| polygons(library, name, n, Duels::concave(outlines::comb, n))),
            ("convex", |library, name, n| polygons(library, name, n, Duels::concave(outlines::oval, n))),
        ],
    },
];

/// Whether a pattern of `--only` is for this comparison: `methods`, or `methods:swarm` for one scene.
pub fn owns(pattern: &str) -> bool {
    pattern.split(':').next() == Some(NAME)
}

pub fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let scenes = || GROUPS.iter().flat_map(|group| group.scenes.iter().map(move |s| (group, s)));
    let names =
        |pattern: &str, scene: &str| pattern == NAME || pattern == format!("{NAME}:{scene}");
    let is_known = |pattern: &&String| scenes().any(|(_, (scene, _))| names(pattern, scene));
    if let Some(unknown) = options.only.iter().find(|pattern| !is_known(pattern)) {
        let known: Vec<_> = scenes().map(|(_, (scene, _))| format!("{NAME}:{scene}")).collect();
        return Err(format!("{unknown} is none of {NAME}, {}", known.join(", ")).into());
    }
    let (library, folder) = (Library::open(&options.library)?, options.out.join(NAME));
    let mut results = Results::load(&folder)?;
    for (group, &(scene, run)) in scenes() {
        for &n in group.sizes.iter().filter(|_| options.only.iter().any(|only| names(only, scene)))
        {
            println!("{scene} {n}");
            let timings = run(library, scene, n).map_err(|failure| failure.to_string())?;
            results::print(&timings);
            results.replace(scene, n, timings);
            results.save(&folder)?;
        }
    }
    Ok(())
}

fn pairs(library: Library, name: &str, crowd: Crowd) -> Outcome {
    let n = crowd.len();
    let contenders = PAIR_METHODS.iter().map(|&(method, pairs)| {
        let entrant = worlds::pairs(library.using(Methods { pairs, ..Methods::default() }));
        Ok(Contender::new(
            method,
            entrant.map_err(Failure::NotMeasured)?,
            Duration::from_millis(2500),
        ))
    });
    let schedule = Schedule { warm_up: 16, frames: 16, repetitions: 5, calls: 1, items: Some(n) };
    contest((name, n), &crowd, &schedule, contenders.collect::<Result<_, _>>()?)
}

fn polygons(library: Library, name: &str, n: usize, duels: Duels) -> Outcome {
    let contenders = POLYGON_METHODS.iter().map(|&(method, polygon)| {
        let entrant = duels::relate(library.using(Methods { polygon, ..Methods::default() }));
        Ok(Contender::new(
            method,
            entrant.map_err(Failure::NotMeasured)?,
            Duration::from_millis(300),
        ))
    });
    let items = Some(n * duels.outlines.len());
    let schedule =
        Schedule { warm_up: 0, frames: 32, repetitions: 5, calls: duels.per_frame, items };
    contest((name, n), &duels, &schedule, contenders.collect::<Result<_, _>>()?)
}
