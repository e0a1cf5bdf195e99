//! Bodies that are marked as ground act as their union.

use graze2d::*;

use crate::support::churn::{Churn, contacts_of};
use crate::support::hero::{Hero, UP, figures, polygon};

fn add(world: &mut World, shape: &Shape<'_>, ground: bool) -> BodyId {
    let mut options = BodyOptions::default();
    options.flags.ground = ground;
    world.create_body(shape, options).unwrap()
}

/// Floors from x = -64 to 64 whose top is y = 0: two chunks of a tile map, two polygons, crates, a mix
/// with an overlap, and more splinters than one search for neighbours holds.
fn floors(ground: bool) -> Vec<World> {
    let tile = Tile::solid(Shape::rectangle([0.0; 2], [16.0; 2]));
    let map = Geometry::tile_map(&[0; 8], 4, [16.0; 2], &[tile]).unwrap();
    let arch = polygon(&[[0.0, 0.0], [64.0, 0.0], [64.0, 32.0], [32.0, 16.0], [0.0, 32.0]]);
    let (chunk, arch) = (Shape::geometry(&map), Shape::geometry(&arch));
    let row = |width: f32| {
        let block = Shape::rectangle([0.0; 2], [width, 16.0]);
        Vec::from_iter(
            (0..(128.0 / width) as i32).map(|n| block.at([n as f32 * width - 64.0, 0.0])),
        )
    };
    let mix = vec![chunk.at([-64.0, 0.0]), Shape::rectangle([-3.0, 0.0], [2.0, 9.0]), arch];
    let kinds = [
        vec![chunk.at([-64.0, 0.0]), chunk],
        vec![arch, arch.at([-64.0, 0.0])],
        row(16.0),
        mix,
        row(0.125),
    ];
    let world_of = |shapes: Vec<Shape<'_>>| {
        let mut world = World::new().unwrap();
        shapes.iter().for_each(|shape| _ = add(&mut world, shape, ground));
        world
    };
    kinds.into_iter().map(world_of).collect()
}

/// The contacts of `body`, which was created last, that are not those of one flat floor.
fn snags(world: &mut World, body: BodyId, margin: f32, depth: f32) -> Vec<BodyContact> {
    let mut list = contacts_of(world, margin, QueryFilter::default());
    list.retain(|found| found.b == body);
    let points = list.iter().flat_map(|found| found.contact.points());
    let deepest = points.fold(f32::MIN, |most, point| most.max(point.depth));
    assert!(deepest >= depth - 1e-4, "{deepest} is not {depth}: {list:?}");
    list.retain(|BodyContact { contact, .. }| {
        contact.normal.distance(UP) > 1e-5
            || contact.points().iter().any(|it| it.depth > depth + 1e-4)
    });
    list
}

#[test]
fn a_slide_over_a_seam_meets_only_the_floor() {
    let (mut unmarked_snags, mut faults) = (0, Vec::new());
    for ground in [true, false] {
        for (kind, mut world) in floors(ground).into_iter().enumerate() {
            for shape in figures() {
                let body = add(&mut world, &shape, false);
                for (margin, depth) in [(0.0, 0.25), (0.5, 0.25), (0.5, -0.25), (0.0, 0.0)] {
                    for x in (-28..=28).step_by(if kind == 4 { 37 } else { 1 }) {
                        world.set_pose(body, Pose::new([x as f32 / 4.0, depth], 0.0)).unwrap();
                        let snags = snags(&mut world, body, margin, depth);
                        if ground && !snags.is_empty() {
                            faults.push(format!(
                                "floor {kind}, {:?} at {x}, {depth} deep: {snags:?}",
                                shape.core
                            ));
                        }
                        unmarked_snags += snags.len();
                    }
                }
                world.destroy_body(body).unwrap();
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(unmarked_snags > 500, "{unmarked_snags}");
}

#[test]
fn casts_and_the_mover_cross_the_seams() {
    let all = QueryFilter::default();
    for (world, shape) in
        floors(true).iter().take(4).flat_map(|it| figures().map(|shape| (it, shape)))
    {
        assert_eq!(world.cast(&shape.at([-40.0, 0.0]), [80.0, 0.0], all).unwrap(), None);
        for x in [-6.0, 0.0, 6.0] {
            let hit = world.cast(&shape.at([x - 4.0, -4.0]), [8.0, 8.0], all).unwrap().unwrap().hit;
            assert_eq!((hit.fraction, hit.normal), (0.5, UP), "{shape:?} at {x}");
        }
        let mut hero = Hero::new(shape, [-40.0, 0.0]);
        for step in 1..=40 {
            let moved = hero.go(world, [2.0, 1.0]);
            assert_eq!(
                (moved.position, moved.wall),
                (Vec2::new(2.0 * step as f32 - 40.0, 0.0), None)
            );
        }
    }
}

#[test]
fn a_seam_is_a_wall_again_once_its_neighbour_does_not_count() {
    type Change = fn(&mut World, BodyId) -> Result<()>;
    let changes: [Change; 6] = [
        |world, it| world.destroy_body(it),
        |world, it| world.set_enabled(it, false),
        |world, it| world.set_pose(it, Pose::new([-500.0, 0.0], 0.0)),
        |world, it| world.set_flags(it, BodyFlags::default()),
        |world, it| world.set_layers(it, Layers { layers: 1, ignore: 1 }),
        |world, it| world.set_group(it, 3),
    ];
    let meets_wall = |world: &mut World, filter| {
        contacts_of(world, 0.0, filter).iter().any(|found| found.contact.normal == Vec2::NEG_X)
    };
    let (mut world, all) = (World::new().unwrap(), QueryFilter::default());
    let [left, _] =
        [-16.0, 0.0].map(|x| add(&mut world, &Shape::rectangle([x, 0.0], [x + 16.0, 16.0]), true));
    let sled = add(&mut world, &Shape::rectangle([-8.0, -8.0], [0.125, 1.0]), false);
    world.set_group(sled, 3).unwrap();
    assert!(meets_wall(&mut world, all.skipping(left)) && !meets_wall(&mut world, all));
    assert_eq!(world.pairs().unwrap().len(), 3);
    assert!(contacts_of(&mut world, 0.0, all).iter().all(|found| found.b == sled));
    for (index, change) in changes.into_iter().enumerate() {
        let mut changed = world.try_clone().unwrap();
        change(&mut changed, left).unwrap();
        assert!(meets_wall(&mut changed, all), "change {index}");
        add(&mut changed, &Shape::rectangle([-16.0, 0.0], [0.0, 16.0]), true);
        assert!(!meets_wall(&mut changed, all), "change {index}");
    }
}

#[test]
fn kept_contacts_with_ground_equal_fresh_ones_under_churn() {
    let (all, mut seen) = (QueryFilter::default(), 0);
    for seed in 0..4 {
        let (mut world, mut churn) = (World::new().unwrap(), Churn::new(seed, false));
        let margin = seed as f32 / 4.0;
        for _ in 0..20 {
            churn.frame(&mut world);
            for &body in &churn.bodies {
                let mut flags = world.flags(body).unwrap();
                flags.ground ^= churn.rng.u8(..16) == 0;
                world.set_flags(body, flags).unwrap();
            }
            let pairs =
                Vec::from_iter(world.pairs_within(margin, all).unwrap().map(|it| [it.a, it.b]));
            let mut fresh = Vec::new();
            world.query_contacts(&pairs, margin, all, |found| fresh.push(found)).unwrap();
            assert_eq!(contacts_of(&mut world, margin, all), fresh);
            seen += fresh.iter().filter(|found| world.flags(found.a).unwrap().ground).count();
        }
    }
    assert!(seen > 200, "{seen}");
}
