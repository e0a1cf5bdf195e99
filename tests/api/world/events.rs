//! Begins and ends pair up and track the list of pairs; fast bodies skip nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

use fastrand::Rng;
use graze2d::EventKind::{Begin, End};
use graze2d::*;

use crate::support::churn::{Churn, events};
use crate::support::generate::{random_point, random_shape};

fn fast() -> BodyOptions {
    let mut options = BodyOptions::default();
    options.flags.fast = true;
    options
}

fn add(world: &mut World, shape: Shape<'_>, options: BodyOptions) -> BodyId {
    world.create_body(&shape, options).unwrap()
}

fn slide(world: &mut World, body: BodyId, x: f32) {
    world.set_pose(body, Pose::new([x, 0.0], 0.0)).unwrap();
}

fn kinds(world: &mut World) -> Vec<(EventKind, f32)> {
    events(world).iter().map(|event| (event.kind, event.fraction)).collect()
}

#[test]
fn every_begin_gets_one_end_under_churn() {
    for seed in 0..8 {
        let mut options = WorldOptions::default();
        options.skip_touching = seed % 4 == 3;
        let (mut world, mut churn) =
            (World::with_options(options).unwrap(), Churn::new(seed, seed % 2 == 0));
        let (mut open, mut users, mut ends) = (BTreeSet::new(), BTreeMap::new(), 0);
        for frame in 0..=60 {
            match frame {
                60 => world.clear(),
                _ => (0..churn.rng.u8(1..3)).for_each(|_| churn.frame(&mut world)),
            }
            // A destroyed body keeps the value that the previous call saw.
            users.extend(
                churn.bodies.iter().filter_map(|&body| Some((body, world.user(body).ok()?))),
            );
            let (before, list) = (open.clone(), events(&mut world));
            for event in &list {
                let pair = (event.a, event.b);
                assert!(
                    if event.kind == Begin { open.insert(pair) } else { open.remove(&pair) },
                    "{event:?}"
                );
                assert_eq!((event.user_a, event.user_b), (users[&event.a], users[&event.b]));
                ends += usize::from(event.kind == End);
            }
            assert_eq!(open, world.pairs().unwrap().map(|pair| (pair.a, pair.b)).collect());
            let lasts =
                |event: &Event| [&before, &open].map(|set| set.contains(&(event.a, event.b)));
            assert!(list.iter().all(|event| lasts(event) != [true; 2]));
            assert!(churn.bullets || list.iter().all(|event| lasts(event) != [false; 2]));
            assert_eq!(events(&mut world), []);
        }
        assert!(open.is_empty() && ends > 300, "{ends}");
    }
}

#[test]
fn a_new_shape_keeps_its_contacts() {
    let mut world = World::new().unwrap();
    let [hero, _] =
        [0.0, 1.0].map(|x| add(&mut world, Shape::circle([x, 0.0], 1.0), BodyOptions::default()));
    assert_eq!(kinds(&mut world), [(Begin, 1.0)]);
    world.set_shape(hero, &Shape::rectangle([-1.0, -2.0], [1.0, 2.0])).unwrap();
    assert_eq!(kinds(&mut world), []);
    world.set_shape(hero, &Shape::point([-1.0, 0.0])).unwrap();
    assert_eq!(kinds(&mut world), [(End, 1.0)]);
}

#[test]
fn a_fast_body_cannot_skip_a_thin_trigger() {
    let mut world = World::new().unwrap();
    add(&mut world, Shape::segment([26.0, -5.0], [26.0, 5.0]), BodyOptions::default());
    let bullet = add(&mut world, Shape::circle(Vec2::ZERO, 1.0), fast());
    slide(&mut world, bullet, 100.0);
    assert_eq!(kinds(&mut world), [(Begin, 0.25), (End, 1.0)]);

    // Neither an animation frame nor other layers interrupt the sweep.
    world.set_shape(bullet, &Shape::point(Vec2::ZERO).at([26.0 - 74.0, 0.0])).unwrap();
    world.set_layers(bullet, Layers { layers: 2, ignore: 4 }).unwrap();
    assert_eq!(kinds(&mut world), [(Begin, 0.5), (End, 1.0)]);

    // Stopping on the trigger begins a contact, and leaving only ends it.
    slide(&mut world, bullet, 26.0);
    assert_eq!(kinds(&mut world), [(Begin, 1.0)]);
    slide(&mut world, bullet, 100.0);
    assert_eq!(kinds(&mut world), [(End, 1.0)]);

    world.set_enabled(bullet, false).unwrap();
    slide(&mut world, bullet, 0.0);
    world.set_enabled(bullet, true).unwrap();
    assert_eq!(kinds(&mut world), []);
    world.set_layers(bullet, Layers { layers: 2, ignore: 1 }).unwrap();
    slide(&mut world, bullet, 100.0);
    assert_eq!(kinds(&mut world), []);

    // The next body in its slot is not fast.
    world.destroy_body(bullet).unwrap();
    let slow = add(&mut world, Shape::point(Vec2::ZERO), BodyOptions::default());
    slide(&mut world, slow, 100.0);
    assert_eq!(kinds(&mut world), []);
}

#[test]
fn fast_bodies_meet_only_if_they_are_there_at_the_same_time() {
    for (end, want) in [([-10.0, 0.0], &[(Begin, 0.45), (End, 1.0)][..]), ([30.0, 0.0], &[])] {
        let (mut world, ball) = (World::new().unwrap(), Shape::circle(Vec2::ZERO, 1.0));
        let [a, b] = [-10.0, 10.0].map(|x| add(&mut world, ball.at([x, 0.0]), fast()));
        slide(&mut world, a, 10.0);
        world.set_pose(b, Pose::new(end, 0.0)).unwrap();
        let got = kinds(&mut world);
        assert_eq!(got.len(), want.len());
        assert!(
            got.iter()
                .zip(want)
                .all(|(got, want)| got.0 == want.0 && (got.1 - want.1).abs() < 1e-6)
        );
    }
}

#[test]
fn a_swung_sword_turns_the_shorter_way() {
    let mut world = World::new().unwrap();
    let [_, left] =
        [8.0, -8.0].map(|x| add(&mut world, Shape::circle([x, 0.0], 0.1), BodyOptions::default()));
    let sword = add(&mut world, Shape::segment([0.0, 0.0], [9.0, 0.0]).turned(PI - 0.5), fast());
    world.set_pose(sword, Pose::new(Vec2::ZERO, 0.5 - PI)).unwrap();
    let struck: Vec<_> = events(&mut world).iter().map(|event| (event.kind, event.a)).collect();
    assert_eq!(struck, [(Begin, left), (End, left)]);
}

/// Whatever overlaps at some moment of the motion must begin no later than that.
#[test]
fn sweeps_find_what_small_steps_find() {
    let (rng, mut found) = (&mut Rng::with_seed(5), 0);
    for _ in 0..12 {
        let mut world = World::new().unwrap();
        let mut bodies = Vec::new();
        for index in 0..40 {
            let (centre, is_fast) = (random_point(rng, 25.0), index % 4 == 0);
            let specimen = random_shape(rng, centre);
            let id = add(
                &mut world,
                specimen.shape(),
                if is_fast { fast() } else { BodyOptions::default() },
            );
            let motion =
                Motion::new(random_point(rng, 30.0), (index % 8) as f32 * (rng.f32() - 0.5));
            bodies.push((id, specimen, if is_fast { motion } else { Motion::default() }));
        }
        let at_start: BTreeSet<_> =
            events(&mut world).iter().map(|event| (event.a, event.b)).collect();
        for (id, specimen, motion) in &bodies {
            world.set_pose(*id, motion.advance(specimen.shape().pose, 1.0)).unwrap();
        }
        let begins = events(&mut world).into_iter().filter(|event| event.kind == Begin);
        let begins: BTreeMap<_, _> =
            begins.map(|event| ((event.a, event.b), event.fraction)).collect();
        let when = |index: usize, time: f32| {
            let (shape, motion) = (bodies[index].1.shape(), bodies[index].2);
            shape.posed(motion.advance(shape.pose, time))
        };
        for (a, b) in (0..40).flat_map(|a| (a + 1..40).map(move |b| (a, b))) {
            let pair = (bodies[a].0, bodies[b].0);
            if (a % 4 != 0 && b % 4 != 0) || at_start.contains(&pair) {
                continue;
            }
            let overlaps =
                |&time: &f32| relate(&when(a, time), &when(b, time)) == Ok(Relation::Overlapping);
            if let Some(time) = (0..=64).map(|step| step as f32 / 64.0).find(overlaps) {
                assert!(begins[&pair] <= time + 1e-4);
                found += 1;
            }
            if let Some(&time) = begins.get(&pair) {
                assert!(distance(&when(a, time), &when(b, time)).unwrap().distance < 1e-2);
            }
        }
    }
    assert!(found > 100, "{found}");
}
