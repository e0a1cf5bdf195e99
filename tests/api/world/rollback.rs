//! A clone, and a world restored from one, replay to the same bits.

use graze2d::*;

use crate::support::churn::{Churn, events};

/// Plays some frames, and returns all that a game could see of each.
pub fn play(world: &mut World, churn: &mut Churn, frames: usize) -> Vec<String> {
    let mut frame = || {
        churn.frame(world);
        let hit = world.cast_ray([-30.0, 0.5], [60.0, 3.0], QueryFilter::default()).unwrap();
        // Some frames leave their changes for later ones to find.
        let asks = churn.rng.bool();
        let pairs: Option<Vec<_>> = asks.then(|| world.pairs().unwrap().collect());
        let events = churn.rng.bool().then(|| events(world));
        let state = |&body| {
            (body, world.pose(body), world.layers(body), world.flags(body), world.is_enabled(body))
        };
        format!(
            "{hit:?} {pairs:?} {events:?} {:?}",
            churn.bodies.iter().map(state).collect::<Vec<_>>()
        )
    };
    (0..frames).map(|_| frame()).collect()
}

#[test]
fn a_restored_world_replays_to_the_same_bits() {
    for seed in 0..6 {
        let mut options = WorldOptions::default();
        options.method =
            [PairMethod::Automatic, PairMethod::Automatic, PairMethod::Sweep][seed as usize % 3];
        let (mut world, mut churn) =
            (World::with_options(options).unwrap(), Churn::new(seed, true));
        let mut saved = world.try_clone().unwrap();
        for _ in 0..5 {
            // The save is taken with a repair of the tree outstanding.
            churn.frame(&mut world);
            saved.restore(&world).unwrap();
            let (mut clone, then) = (world.try_clone().unwrap(), churn.clone());
            let want = play(&mut world, &mut churn, 6);
            assert!(play(&mut clone, &mut then.clone(), 6) == want);

            // A wrong guess, which may outgrow the save.
            let mut guess = Churn { rng: churn.rng.fork(), ..churn };
            play(&mut world, &mut guess, 8);
            world.restore(&saved).unwrap();
            let is_known = |body| world.user(body).is_ok() == then.bodies.contains(&body);
            assert!(guess.bodies.iter().chain(&then.bodies).copied().all(is_known));
            churn = then;
            assert!(play(&mut world, &mut churn, 6) == want);
        }
        assert!(world.pairs().unwrap().len() > 20);
    }
}

#[test]
fn only_a_world_with_the_same_tag_can_be_the_source() {
    let (mut world, other) = (World::new().unwrap(), World::new().unwrap());
    let body = world.create_body(&Shape::point(Vec2::ZERO), BodyOptions::with_user(7)).unwrap();
    assert_eq!(world.restore(&other).unwrap_err().kind(), ErrorKind::Argument);
    let clone = world.try_clone().unwrap();
    drop(world);
    assert_eq!(clone.user(body), Ok(7));
}

#[test]
fn a_world_of_any_method_may_be_restored_from_one_of_long_diagonals() {
    let world_with = |method| {
        let mut options = WorldOptions::default();
        (options.tag, options.method) = (7, method);
        World::with_options(options).unwrap()
    };
    let add = |world: &mut World, shape| world.create_body(&shape, BodyOptions::default()).unwrap();
    let mut source = world_with(PairMethod::Automatic);
    for x in 0..300 {
        add(&mut source, Shape::segment([0.0; 2], [900.0; 2]).at([x as f32, 0.0]));
    }
    assert_eq!(source.pairs().unwrap().len(), 0);
    for method in [PairMethod::BruteForce, PairMethod::Sweep, PairMethod::IntervalTree] {
        let mut world = world_with(method);
        world.restore(&source).unwrap();
        add(&mut world, Shape::segment([0.0, 9.0], [900.0, 9.0]));
        assert_eq!(world.pairs().unwrap().len(), 300, "{method:?}");
    }
}
