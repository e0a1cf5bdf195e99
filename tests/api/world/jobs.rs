//! A world whose lists come from jobs gives the same bits as a twin that makes plain calls.

use fastrand::Rng;
use graze2d::*;

use crate::support::churn::{Churn, contacts_of, events};
use crate::support::generate::{pick, random_point};
use crate::support::heap::CALLS;
use crate::support::scenes::world_of;

/// Runs a job on real threads, and returns the number of its stages.
fn work(world: &mut World, plan: impl Fn(&mut World) -> Result<usize>) -> usize {
    let stage = |_: &usize| {
        let (parts, world) = (plan(world).unwrap(), &*world);
        std::thread::scope(|scope| {
            let run = move |first| {
                (first..parts).step_by(2).for_each(|part| world.run_part(part).unwrap())
            };
            scope.spawn(move || run(1));
            run(0);
        });
        parts > 0
    };
    (0..).take_while(stage).count()
}

/// Printing tells the two zeros apart.
#[track_caller]
fn assert_same<T: std::fmt::Debug>(worlds: &mut [World; 2], list: impl Fn(&mut World) -> Vec<T>) {
    let [ours, plain] = worlds.each_mut().map(|world| format!("{:?}", list(world)));
    assert!(ours == plain, "{ours}\nis not\n{plain}");
}

fn pairs(world: &mut World) -> Vec<Pair> {
    world.pairs().unwrap().collect()
}

#[test]
fn any_number_of_parts_gives_the_bits_of_the_plain_calls() {
    for (seed, threads) in (0..).zip([1, 2, 3, 5, 16, 1000]) {
        let mut options = WorldOptions::default();
        (options.tag, options.skip_touching) = (3, seed == 2);
        options.method = if seed == 3 { PairMethod::Sweep } else { PairMethod::Automatic };
        let mut worlds = [(); 2].map(|()| World::with_options(options).unwrap());
        let (mut churn, mut rng) = (Churn::new(seed, true), Rng::with_seed(seed));
        let (mut margin, filter) = (0.0, QueryFilter::default());
        for _ in 0..24 {
            churn.clone().frame(&mut worlds[0]);
            churn.frame(&mut worlds[1]);
            if let Some(&body) = rng.choice(&churn.bodies) {
                let mut flags = worlds[0].flags(body).unwrap();
                flags.ground = true;
                worlds.iter_mut().for_each(|world| world.set_flags(body, flags).unwrap());
            }
            margin = pick(&mut rng, &[margin, margin, margin, 0.0, 0.3]);
            for _ in 0..2 {
                match rng.u8(..4) {
                    0 => {
                        work(&mut worlds[0], |world| world.plan_pairs(threads));
                        assert_same(&mut worlds, pairs);
                    }
                    1 => {
                        work(&mut worlds[0], |world| world.plan_contacts(margin, filter, threads));
                        assert_same(&mut worlds, |world| contacts_of(world, margin, filter));
                    }
                    2 => {
                        work(&mut worlds[0], |world| world.plan_events(threads));
                        assert_same(&mut worlds, events);
                    }
                    // A job that is dropped midway.
                    _ => (0..rng.u8(1..4))
                        .for_each(|_| _ = worlds[0].plan_contacts(margin, filter, threads)),
                }
            }
        }
    }
}

#[test]
fn flush_tiles_long_diagonals_and_heaps_give_the_same_pairs() {
    let at = |index: usize| Vec2::new((index % 40) as f32, (index / 40) as f32);
    let scenes: [&dyn Fn(usize) -> Shape<'static>; _] = [
        &|index| Shape::rectangle([0.0; 2], [1.0; 2]).at(at(index)),
        &|index| Shape::segment([0.0; 2], [3e3; 2]).at([(index / 2) as f32, 0.0]),
        &|index| Shape::circle([0.0; 2], 4.0).at(at(index)),
    ];
    for (scene, stages) in scenes.iter().zip([3, 2, 2]) {
        let world = world_of(&Vec::from_iter((0..800).map(scene)));
        let mut worlds = [world.try_clone().unwrap(), world];
        for frame in 0..3 {
            let ran = work(&mut worlds[0], |world| world.plan_pairs(3));
            assert!(frame > 0 || ran == stages, "{ran} stages");
            assert!(pairs(&mut worlds[0]) == pairs(&mut worlds[1]));
            for body in Vec::from_iter(worlds[0].bodies().step_by(7)) {
                let pose = Pose::new(worlds[0].pose(body).unwrap().position + Vec2::X, 0.0);
                worlds.iter_mut().for_each(|world| world.set_pose(body, pose).unwrap());
            }
        }
    }
}

/// A hurrying crowd is paired anew by the grid. A calm one keeps the contacts that the shares have left, also in a copy.
#[test]
fn a_crowd_that_hurries_and_calms_down_has_the_contacts_of_the_plain_call() {
    for threads in [2, 7] {
        let (rng, filter) = (&mut Rng::with_seed(threads as u64), QueryFilter::default());
        let world = world_of(&[Shape::circle([0.0; 2], 1.0); 500]);
        let (bodies, mut worlds) =
            (Vec::from_iter(world.bodies()), [world.try_clone().unwrap(), world]);
        for frame in 0..32 {
            let movers = if frame < 22 { &bodies[frame..] } else { &bodies[frame * 9..][..20] };
            let places = Vec::from_iter(movers.iter().map(|_| random_point(rng, 24.0).round()));
            worlds.iter_mut().for_each(|world| world.set_positions(movers, &places, None).unwrap());
            if frame % 4 != 3 {
                work(&mut worlds[0], |world| world.plan_contacts(0.0, filter, threads));
            }
            if frame > 26 {
                worlds[0] = worlds[0].try_clone().unwrap();
            }
            assert_same(&mut worlds, |world| contacts_of(world, 0.0, filter));
        }
    }
}

#[test]
fn a_part_is_refused_once_its_plan_is_out_of_date() {
    let disturbances: [fn(&mut World, BodyId); _] = [
        |world, body| world.set_pose(body, Pose::new([0.5, 0.0], 0.0)).unwrap(),
        |world, body| world.teleport(body, world.pose(body).unwrap()).unwrap(),
        |world, body| world.set_flags(body, BodyFlags::default()).unwrap(),
        |world, _| _ = events(world),
        |world, _| world.restore(&world.try_clone().unwrap()).unwrap(),
        |world, _| world.trim().unwrap(),
    ];
    for disturb in disturbances {
        let (mut world, mut fast) = (World::new().unwrap(), BodyOptions::default());
        fast.flags.fast = true;
        let body = world.create_body(&Shape::circle([0.0; 2], 1.0), fast).unwrap();
        assert!(world.run_part(0).is_err() && world.plan_events(0).is_err());
        assert_eq!((world.plan_events(4), world.run_part(0)), (Ok(1), Ok(())));
        assert_eq!(world.run_part(1).unwrap_err().message(), "part is 1, but 1 parts are planned");
        disturb(&mut world, body);
        assert!(world.run_part(0).unwrap_err().message().contains("has changed"));
    }
}

#[test]
fn warm_jobs_allocate_nothing_and_leave_no_work() {
    let rng = &mut Rng::with_seed(1);
    let homes = Vec::from_iter((0..1000).map(|_| random_point(rng, 20.0)));
    let mut world = world_of(&[Shape::circle([0.0; 2], 0.5); 1000]);
    let (bodies, mut positions) = (Vec::from_iter(world.bodies()), homes.clone());
    let (mut calls, filter) = (0, QueryFilter::default());
    for frame in 0..60 {
        if frame == 40 {
            calls = CALLS.get();
        }
        positions.iter_mut().zip(&homes).for_each(|(at, home)| *at = home + random_point(rng, 0.2));
        world.set_positions(&bodies, &positions, None).unwrap();
        // Parts that nobody runs fall to the next plan.
        while world.plan_pairs(3).unwrap() > 0 {}
        while world.plan_contacts(0.0, filter, 3).unwrap() > 0 {}
        assert_eq!((world.plan_pairs(3), world.plan_contacts(0.0, filter, 3)), (Ok(0), Ok(0)));
    }
    assert_eq!(CALLS.get(), calls);
}
