//! Many fast bodies at once, against the time of impact of every pair.

use std::collections::BTreeSet;

use fastrand::Rng;
use graze2d::EventKind::Begin;
use graze2d::*;

use crate::support::churn::events;
use crate::support::generate::{lattice_point, pick, random_point};

struct Flier {
    id: BodyId,
    shape: Shape<'static>,
    options: BodyOptions,
    motion: Motion,
}

/// Mostly circles. With an even seed all is on whole numbers, so that grazes and ties are common.
fn spawn(world: &mut World, rng: &mut Rng, seed: u64, index: usize) -> Flier {
    let shape = match rng.u8(..12) {
        0 => Shape::rectangle([-1.0, -1.0], [2.0, 1.0]),
        1 => Shape::circle([1.0, 0.0], 1.0),
        2 => Shape::point(Vec2::ZERO),
        _ => Shape::circle([0.0, 0.0], pick(rng, &[1.0, 2.0, 3.0])),
    };
    let shape = shape.at(offset(rng, seed, 70) + [0.0, 3000.0][seed as usize / 2 % 2]);
    let mut options = BodyOptions::with_user(index as u64);
    options.flags.fast = !index.is_multiple_of(3);
    options.group = rng.u64(..40);
    if options.flags.fast && !seed.is_multiple_of(3) {
        options.layers = Layers { layers: 2, ignore: 2 };
    }
    Flier {
        id: world.create_body(&shape, options).unwrap(),
        shape,
        options,
        motion: Motion::default(),
    }
}

fn offset(rng: &mut Rng, seed: u64, reach: i32) -> Vec2 {
    if seed.is_multiple_of(2) { lattice_point(rng, reach) } else { random_point(rng, reach as f32) }
}

/// The fraction at which two bodies meet, if they do. Each has its shape at the start of its sweep.
fn meeting(a: &Flier, b: &Flier) -> Option<f32> {
    let end = |it: &Flier| it.shape.posed(it.motion.advance(it.shape.pose, 1.0));
    let (mover, target) = if a.motion == Motion::default() { (b, a) } else { (a, b) };
    let swept = (mover.motion != Motion::default())
        .then(|| time_of_impact(&mover.shape, mover.motion, &target.shape, target.motion).unwrap());
    let at_end = || (relate(&end(a), &end(b)) != Ok(Relation::Apart)).then_some(1.0);
    swept.flatten().map(|hit| hit.fraction).or_else(at_end)
}

#[test]
fn a_hail_of_bullets_begins_at_each_time_of_impact() {
    let mut swept = 0;
    for seed in 0..6 {
        let (rng, mut world, mut open) =
            (&mut Rng::with_seed(seed), World::new().unwrap(), BTreeSet::new());
        let mut all = Vec::from_iter((0..300).map(|index| spawn(&mut world, rng, seed, index)));
        for frame in 0..22 {
            let reborn = rng.usize(..all.len());
            world.destroy_body(all[reborn].id).unwrap();
            all[reborn] = spawn(&mut world, rng, seed, reborn);
            let mut poses = Vec::new();
            for flier in &mut all {
                // In some frames a few go so far that they search the tree.
                let reach = if frame % 4 == 3 && rng.u8(..30) == 0 { 60 } else { 4 };
                let start = flier.shape.pose;
                let end = Pose::new(start.position + offset(rng, seed, reach), 0.0);
                poses.push(end);
                match flier.options.flags.fast {
                    true => flier.motion = Motion::new(end.position - start.position, 0.0),
                    false => flier.shape.pose = end,
                }
            }
            world.set_poses(&Vec::from_iter(all.iter().map(|it| it.id)), &poses).unwrap();
            match frame % 5 {
                1 => drop(world.pairs().unwrap()),
                2 => while world.plan_events(3).unwrap() > 0 {},
                _ => {}
            }
            let mut expected = Vec::new();
            for (place, a) in all.iter().enumerate() {
                for b in &all[place + 1..] {
                    let travel = a.motion.translation.length() + b.motion.translation.length();
                    let is_near =
                        a.shape.pose.position.distance(b.shape.pose.position) < travel + 7.0;
                    let is_grouped = a.options.group == b.options.group && a.options.group != 0;
                    let ignores = a.options.layers.ignore & b.options.layers.ignore != 0;
                    if is_near && !is_grouped && !ignores && !open.contains(&(a.id, b.id)) {
                        expected.extend(meeting(a, b).map(|fraction| (fraction, a.id, b.id)));
                    }
                }
            }
            expected.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut begins = Vec::new();
            for event in events(&mut world) {
                if event.kind == Begin {
                    begins.push((event.fraction, event.a, event.b));
                    assert!(open.insert((event.a, event.b)));
                } else {
                    assert!(open.remove(&(event.a, event.b)));
                }
            }
            assert_eq!(begins, expected, "seed {seed}, frame {frame}");
            swept += begins.iter().filter(|begin| begin.0 > 0.0 && begin.0 < 1.0).count();
            all.iter_mut().zip(poses).for_each(|(flier, pose)| flier.shape.pose = pose);
        }
    }
    assert!(swept > 3000, "{swept}");
}
