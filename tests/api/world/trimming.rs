//! Counts of bytes are what the allocator saw, and trimming gives memory back without changing a result.

use fastrand::Rng;
use graze2d::*;

use super::rollback::play;
use crate::support::assembly::Assembly;
use crate::support::churn::{Churn, contacts_of};
use crate::support::heap::BYTES;
use crate::support::scenes::world_of;

/// The bytes that dropping a value frees.
fn freed_by<T>(value: T) -> usize {
    let before = BYTES.get();
    drop(value);
    (before - BYTES.get()) as usize
}

#[test]
fn a_world_frees_what_it_counts() {
    use PairMethod::{Automatic, BruteForce, IntervalTree, Sweep};
    for (seed, method) in (0..).zip([Automatic, BruteForce, Sweep, IntervalTree]) {
        let (mut options, filter) = (WorldOptions::default(), QueryFilter::default());
        options.method = method;
        let mut world = World::with_options(options).unwrap();
        play(&mut world, &mut Churn::new(seed, true), 12);
        for x in 0..if method == Automatic { 400 } else { 0 } {
            let diagonal = Shape::segment([0.0; 2], [3e3; 2]).at([x as f32, 99.0]);
            world.create_body(&diagonal, BodyOptions::default()).unwrap();
        }
        while world.plan_events(3).unwrap() > 0 {}
        contacts_of(&mut world, 0.1, filter);
        assert!(world.pairs_within(0.1, filter).is_ok());
        // This keeps the geometry alive, but not the tag, which clones share.
        let geometry_of = |body| match world.shape(body).unwrap().core {
            Core::Geometry(geometry) => Some(geometry.clone()),
            _ => None,
        };
        let _kept = Vec::from_iter(world.bodies().map(geometry_of));
        assert_eq!(world.byte_count().unwrap(), freed_by(world), "{method:?}");
    }
}

#[test]
fn a_geometry_frees_what_it_counts() {
    let rng = &mut Rng::with_seed(1);
    let cells = Vec::from_iter((0..600 * 70).map(|cell| u16::from(cell > 600 * 50)));
    let palette = [Tile::default(), Tile::stacked(Shape::rectangle([0.0; 2], [1.0; 2]))];
    let edits = [5, 200, 590].map(|column| TileEdit { column, row: 3, tile: 1 });
    let edited = Geometry::tile_map(&cells, 600, [1.0; 2], &palette).unwrap().with_tiles(edits);
    let corners = Vec::from_iter((0..50).map(|i| Vec2::from_angle(i as f32)));
    let classic =
        Geometry::polygon_with_method(&corners, &[], PolygonMethod::Hierarchy(Volume::Circle));
    let random = Vec::from_iter((0..30).map(|_| Assembly::random(rng).geometry));
    for geometry in random.into_iter().chain([edited.unwrap(), classic.unwrap()]) {
        // These calls fill the geometry's caches.
        let (shape, probe) = (Shape::geometry(&geometry), Shape::rectangle([0.5; 2], [2.5; 2]));
        let _ = (
            push_out(&probe, &shape),
            relate_parts(&shape, &probe, |_| ()),
            contacts(&probe, &shape, 0.1, |_| ()),
        );
        let _ = world_of(&[]).move_shape(
            &shape,
            [1.0, 0.0],
            &MoverOptions::default(),
            &mut MoverState::default(),
        );
        assert_eq!(geometry.byte_count(), freed_by(geometry));
    }
}

#[test]
fn a_trimmed_world_goes_on_as_its_clone_does() {
    for seed in 0..4 {
        let (mut world, mut churn) = (World::new().unwrap(), Churn::new(seed, true));
        for round in 0..8 {
            churn.frame(&mut world);
            if round == 4 {
                churn.bodies.sort_by_key(|body| body.to_bits() as u16);
                let kept = churn.bodies.len() / 4;
                churn.bodies.drain(kept..).rev().for_each(|body| world.destroy_body(body).unwrap());
            }
            let mut clone = world.try_clone().unwrap();
            world.trim().unwrap();
            if round % 2 == 1 {
                std::mem::swap(&mut world, &mut clone);
                world.restore(&clone).unwrap();
            }
            assert!(play(&mut clone, &mut churn.clone(), 3) == play(&mut world, &mut churn, 3));
        }
    }
}

#[test]
fn a_cleared_level_gives_its_memory_back_and_the_next_takes_little() {
    let discs = Vec::from_iter((0..10_000).map(|x| Shape::circle([x as f32, 0.0], 1.0)));
    let mut world = world_of(&discs);
    let (old, full) = (Vec::from_iter(world.bodies()), world.byte_count().unwrap());
    world.clear();
    world.trim().unwrap();
    discs[..100]
        .iter()
        .for_each(|disc| _ = world.create_body(disc, BodyOptions::default()).unwrap());
    assert_eq!(world.pairs().unwrap().len(), 99 + 98);
    assert!(full > 10_000 * 200 && world.byte_count().unwrap() < 10_000 * 16 + 100 * 1000);
    assert!(!old.iter().any(|&body| world.is_alive(body)));
}
