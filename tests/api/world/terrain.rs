//! A body that is given an edited terrain answers as one in a new world does, and keeps its events.

use fastrand::Rng;
use graze2d::{
    BodyOptions, Combine, Geometry, Pose, QueryFilter, Shape, TileEdit, Vec2, World, combine,
};

use crate::support::generate::{lattice_point, pick, random_point, random_pose, star};

/// A crater, a heap or a changed tile.
fn edited(rng: &mut Rng, ground: &Geometry, pose: Pose, is_map: bool) -> Geometry {
    if is_map {
        let edit = TileEdit { column: rng.u32(..12), row: rng.u32(..12), tile: rng.u16(..2) };
        return ground.with_tiles([edit]).unwrap();
    }
    let tool = Shape::rectangle(Vec2::ZERO, lattice_point(rng, 4)).at(lattice_point(rng, 14));
    let operation = pick(rng, &[Combine::Subtract, Combine::Subtract, Combine::Union]);
    combine(
        &Shape::geometry(ground).posed(pose),
        &tool.rounded(pick(rng, &[0.0, 1.0])),
        operation,
        0.2,
    )
    .unwrap()
}

fn count_events(world: &mut World) -> usize {
    let mut events = Vec::new();
    world.events(&mut events).unwrap();
    events.len()
}

#[test]
fn pairs_and_contacts_after_edits_are_those_of_a_new_world() {
    let (mut rng, all, mut events) = (Rng::with_seed(1), QueryFilter::default(), 0);
    for round in 0..24 {
        let is_map = round % 2 == 0;
        let pose = if round % 4 < 2 { Pose::default() } else { random_pose(&mut rng, Vec2::ZERO) };
        let mut ground = match is_map {
            true => Geometry::tile_map(&[1; 144], 12, Vec2::splat(2.0), &[]),
            false => Geometry::polygon(&star(&mut rng, 12, 9.0, 15.0)),
        }
        .unwrap();
        let radius = pick(&mut rng, &[0.0, 0.0, 0.5]);
        let balls = Vec::from_iter(
            (0..120).map(|_| Shape::circle(Vec2::ZERO, 0.3).at(random_point(&mut rng, 16.0))),
        );
        let world_of = |ground: &Geometry| {
            let (mut world, terrain) =
                (World::new().unwrap(), Shape::geometry(ground).rounded(radius).posed(pose));
            let ids = (0..).zip(std::iter::once(&terrain).chain(&balls)).map(|(user, shape)| {
                let mut options = BodyOptions::default();
                options.user = user;
                world.create_body(shape, options).unwrap()
            });
            (Vec::from_iter(ids)[0], world)
        };
        let pairs = |world: &mut World| {
            Vec::from_iter(world.pairs().unwrap().map(|it| (it.user_a, it.user_b, it.relation)))
        };
        let near = |world: &mut World| {
            Vec::from_iter(
                world.pairs_within(1.5, all).unwrap().map(|it| (it.user_a, it.user_b, it.relation)),
            )
        };
        let contacts = |world: &mut World| {
            let mut found = Vec::new();
            world.contacts(0.5, |it| found.push((it.user_a, it.user_b, it.contact))).unwrap();
            found
        };
        let (terrain, mut world) = world_of(&ground);
        let mut touching = pairs(&mut world);
        assert_eq!(count_events(&mut world), touching.len());
        for _ in 0..20 {
            for _ in 0..pick(&mut rng, &[1, 1, 1, 3, 18]) {
                ground = edited(&mut rng, &ground, pose, is_map);
            }
            world
                .set_shape(terrain, &Shape::geometry(&ground).rounded(radius).posed(pose))
                .unwrap();
            let mut fresh = world_of(&ground).1;
            let before = std::mem::replace(&mut touching, pairs(&mut fresh));
            assert_eq!(pairs(&mut world), touching);
            let lacking = |a: &[_], b: &[(u64, u64, _)]| {
                a.iter()
                    .filter(|x: &&(u64, u64, _)| !b.iter().any(|y| (x.0, x.1) == (y.0, y.1)))
                    .count()
            };
            let changes = lacking(&before, &touching) + lacking(&touching, &before);
            assert_eq!(count_events(&mut world), changes);
            events += changes;
            if round % 3 > 0 && rng.bool() {
                assert_eq!(near(&mut world), near(&mut fresh));
            }
            if round % 3 > 1 && rng.bool() {
                assert_eq!(contacts(&mut world), contacts(&mut fresh));
            }
        }
    }
    assert!(events > 100, "{events}");
}
