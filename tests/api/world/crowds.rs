//! Crowds in which nearly everything moves in every frame, which a world pairs by a grid of its own, against
//! testing all pairs.

use fastrand::Rng;
use graze2d::{BodyOptions, Core, Layers, Pose, Relation, Shape, Vec2, World, relate};

const BODIES: usize = 400;

/// Mostly circles if `round`. Sizes are whole numbers, and circles of 5 touch at (3, 4).
fn any_shape(rng: &mut Rng, round: bool) -> Shape<'static> {
    match rng.u8(..40) {
        0 => Shape::rectangle([0.0, 0.0], [rng.u8(20..200).into(), 2.0]),
        1 => Shape::circle([2.0, 1.0], 2.0),
        2 => Shape::capsule([0.0, 0.0], [3.0, 4.0], 1.0),
        _ if round => Shape::circle([0.0, 0.0], rng.u8(..4).into()),
        _ => Shape::rectangle([0.0, 0.0], [rng.u8(..6).into(), rng.u8(..6).into()]),
    }
}

fn expected_pairs(shapes: &[Shape<'_>], aloof: usize) -> Vec<(u64, u64, Relation)> {
    // Only the walls reach farther than 8 from their positions.
    let reach = |shape: &Shape<'_>| {
        if let Core::Box(_, end) = shape.core { end + 8.0 } else { Vec2::splat(8.0) }
    };
    let mut pairs = Vec::new();
    for (a, first) in shapes.iter().enumerate() {
        for (b, second) in shapes.iter().enumerate().skip((a + 1).max(aloof)) {
            if (first.pose.position - second.pose.position)
                .abs()
                .cmple(reach(first) + reach(second))
                .all()
            {
                pairs.push((a as u64, b as u64, relate(first, second).unwrap()));
            }
        }
    }
    pairs.retain(|pair| pair.2 != Relation::Apart);
    pairs
}

#[test]
fn pairs_stay_right_as_a_crowd_hurries_calms_down_and_huddles() {
    let mut touching = 0;
    for seed in 0..6 {
        let (rng, mut world) = (&mut Rng::with_seed(seed), World::new().unwrap());
        let (origin, step) = [(0.0, 1.0), (1e5, 1.0), (0.0, 0.37)][seed as usize % 3];
        let aloof = if seed < 4 { 0 } else { BODIES / 2 };
        let (mut shapes, mut ids) = (Vec::new(), Vec::new());
        for user in 0..BODIES {
            let place = Vec2::new(rng.u8(..120).into(), rng.u8(..120).into());
            let mut options = BodyOptions::with_user(user as u64);
            if user < aloof {
                options.layers = Layers { layers: 2, ignore: 2 };
            }
            shapes.push(any_shape(rng, seed % 2 == 0).at(place + origin));
            ids.push(world.create_body(&shapes[user], options).unwrap());
        }
        for frame in 0..44 {
            let movers = if (22..25).contains(&frame) { BODIES / 10 } else { BODIES - frame };
            for shape in &mut shapes[..movers] {
                let at = shape.pose.position;
                let motion = Vec2::new(rng.i8(-2..=2).into(), rng.i8(-2..=2).into()) * step;
                *shape =
                    shape.at(if frame < 40 { at + motion } else { ((at + origin) / 2.0).round() });
            }
            let poses =
                Vec::from_iter(shapes.iter().map(|shape| Pose::new(shape.pose.position, 0.0)));
            for (ids, poses) in ids.chunks(BODIES / 2).zip(poses.chunks(BODIES / 2)) {
                world.set_poses(ids, poses).unwrap();
            }
            let pairs =
                world.pairs().unwrap().map(|pair| (pair.user_a, pair.user_b, pair.relation));
            let expected = expected_pairs(&shapes, aloof);
            assert!(pairs.eq(expected.iter().copied()), "seed {seed}, frame {frame}");
            touching += expected.iter().filter(|pair| pair.2 == Relation::Touching).count();
        }
    }
    assert!(touching > 1000, "{touching}");
}

/// Some frames stop, turn back, leave bodies behind, repeat a call or ask in between.
#[test]
fn pairs_and_queries_stay_right_as_a_world_scrolls_in_several_calls() {
    for (seed, calls) in [2, 3, 8].into_iter().enumerate() {
        let (rng, mut world) = (&mut Rng::with_seed(seed as u64), World::new().unwrap());
        let place = |rng: &mut Rng| Vec2::new(rng.u8(..120).into(), rng.u8(..120).into());
        let mut shapes = Vec::from_iter((0..BODIES).map(|_| any_shape(rng, false).at(place(rng))));
        let create =
            |(user, shape)| world.create_body(shape, BodyOptions::with_user(user)).unwrap();
        let (ids, mut matches) = (Vec::from_iter((0..).zip(&shapes).map(create)), Vec::new());
        for frame in 0..30 {
            let (step, length) = (Vec2::new(3.0, [1.0, 0.37][seed % 2]), BODIES.div_ceil(calls));
            for call in (0..calls).chain((frame % 11 == 5).then_some(0)) {
                let part = call * length..BODIES.min((call + 1) * length);
                let step = match (frame % 9, call) {
                    (3, 1..) => continue,
                    (7, 1) => -step,
                    _ => step,
                };
                for shape in &mut shapes[part.clone()] {
                    shape.pose.position +=
                        [Vec2::ZERO, step * 2.0].get(rng.usize(..40)).unwrap_or(&step);
                }
                let poses = Vec::from_iter(shapes[part.clone()].iter().map(|shape| shape.pose));
                world.set_poses(&ids[part], &poses).unwrap();
                if frame % 4 == 2 {
                    let probe = Shape::circle(shapes[rng.usize(..BODIES)].pose.position, 20.0);
                    world.query_shape(&probe, Default::default(), &mut matches).unwrap();
                    let meets =
                        |&user: &u64| relate(&probe, &shapes[user as usize]) != Ok(Relation::Apart);
                    assert!(matches.iter().map(|it| it.user).eq((0..BODIES as u64).filter(meets)));
                }
            }
            let pairs =
                world.pairs().unwrap().map(|pair| (pair.user_a, pair.user_b, pair.relation));
            assert!(pairs.eq(expected_pairs(&shapes, 0)), "{calls} calls, frame {frame}");
        }
    }
}
