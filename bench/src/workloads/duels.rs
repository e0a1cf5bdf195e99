//! The single queries: who takes part, and for how long.

use fastrand::Rng;

use crate::graze::duels as ours;
use crate::graze::masks;
use crate::harness::{Harness, Schedule, Trial};
use crate::peers::box2d::duels as box2d;
use crate::peers::geo;
use crate::peers::parry::duels as parry;
use crate::peers::pixels;
use crate::scenes::Outline;
use crate::scenes::duels::{Duels, FRAMES};
use crate::scenes::sprites;

pub fn relate(harness: &Harness, scene: Duels) -> Trial<Duels> {
    let peers = vec![box2d::relate(), parry::relate()];
    Trial { schedule: convex(&scene), scene, ours: ours::relate(harness.library), peers }
}

pub fn contact(harness: &Harness, scene: Duels) -> Trial<Duels> {
    let peers = vec![box2d::contact(), parry::contact()];
    Trial { schedule: convex(&scene), scene, ours: ours::contact(harness.library), peers }
}

pub fn cast(harness: &Harness, scene: Duels) -> Trial<Duels> {
    let (scene, peers) = (scene.into_casts(), vec![box2d::cast(), parry::cast()]);
    Trial { schedule: convex(&scene), scene, ours: ours::cast(harness.library), peers }
}

pub fn concave(
    harness: &Harness,
    outline: fn(&mut Rng, usize) -> Outline,
    corners: usize,
) -> Trial<Duels> {
    let (scene, peers) =
        (Duels::concave(outline, corners), vec![parry::relate_concave(), geo::relate()]);
    Trial { schedule: per_corner(&scene), scene, ours: ours::relate(harness.library), peers }
}

pub fn point_in(harness: &Harness, corners: usize) -> Trial<Duels> {
    let (scene, peers) =
        (Duels::points_in_stars(corners), vec![geo::point_in(), parry::point_in()]);
    Trial { schedule: per_corner(&scene), scene, ours: ours::relate(harness.library), peers }
}

pub fn masks(harness: &Harness, side: usize) -> Trial<Duels> {
    let (scene, peers) = (Duels::sprites(sprites::blob, side), vec![pixels::relate(side)]);
    let schedule = Schedule { repetitions: 7, ..convex(&scene) };
    Trial { schedule, scene, ours: masks::relate(harness.library, side), peers }
}

fn convex(scene: &Duels) -> Schedule {
    Schedule {
        warm_up: 4,
        frames: FRAMES - 4,
        repetitions: 15,
        calls: scene.per_frame,
        items: None,
    }
}

fn per_corner(scene: &Duels) -> Schedule {
    let corners = scene.outlines.iter().map(Vec::len).sum();
    Schedule { repetitions: 7, items: Some(corners), ..convex(scene) }
}
