//! A loaded world goes on bit for bit as the saved one does, and saves to the same bytes.

use fastrand::Rng;
use graze2d::*;

use super::rollback::play;
use crate::support::assembly::Assembly;
use crate::support::churn::{Churn, contacts_of, events};
use crate::support::generate::{any_shape, pick, random_point, random_pose};
use crate::support::scenes::world_of;

#[test]
fn a_loaded_world_plays_the_same_frames() {
    for seed in 0..4 {
        let mut options = WorldOptions::default();
        (options.tag, options.skip_touching) = (seed as u16 % 2, seed >= 2);
        let (mut world, mut churn) =
            (World::with_options(options).unwrap(), Churn::new(seed, true));
        for _ in 0..6 {
            churn.frame(&mut world);
            // Every other save has events waiting.
            while churn.rng.bool() && world.plan_events(1).unwrap() > 0 {}
            let mut loaded = World::load(&world.save().unwrap()).unwrap();
            let hits = |world: &mut World| {
                let hit = |event: Event| format!("{:?}", world.event_hit(&event, event.a));
                Vec::from_iter(events(&mut world.try_clone().unwrap()).into_iter().map(hit))
            };
            assert_eq!(hits(&mut loaded), hits(&mut world));
            assert!(play(&mut loaded, &mut churn.clone(), 3) == play(&mut world, &mut churn, 3));
            assert!(loaded.save() == world.save());
        }
    }
}

/// Geometry of every origin.
fn any_geometry(rng: &mut Rng) -> Geometry {
    let (a, b) = (any_shape(rng, Vec2::ZERO), any_shape(rng, Vec2::ZERO));
    let skew = Transform { x_axis: Vec2::new(1.1, 0.3), y_axis: Vec2::NEG_Y, offset: Vec2::ONE };
    let geometry = match (rng.u8(..6), a.shape().core) {
        (0, Core::Geometry(geometry)) => Ok(geometry.clone()),
        (0 | 1, _) => {
            combine(&a.shape(), &b.shape(), pick(rng, &[Combine::Union, Combine::Subtract]), 0.0)
        }
        (2, _) => {
            let mut clipped = Tile::solid(a.shape()).on_layers(rng.u64(..4));
            (clipped.clip, clipped.flip_diagonal) = (true, rng.bool());
            let full = Shape::rectangle([0.0; 2], [2.0, 1.5]);
            let palette = [
                Tile::default(),
                clipped,
                Tile::solid(full),
                Tile::one_way(full),
                Tile::stacked(full),
            ];
            let entries = rng.u16(1..=5);
            let cells = Vec::from_iter((0..15).map(|_| rng.u16(..entries)));
            Geometry::tile_map(&cells, 5, [2.0, 1.5], &palette[..entries.into()])
        }
        _ => Ok(Assembly::random(rng).geometry),
    };
    if rng.u8(..4) == 0 { geometry.unwrap().transformed(&skew) } else { geometry }.unwrap()
}

/// All kinds of answer about the first body of a world.
pub fn answers(world: &mut World, rng: &mut Rng) -> String {
    let (filter, mut text) = (QueryFilter::default(), String::new());
    text += &format!("{:?}", contacts_of(world, 0.2, filter));
    let Some(body) = rng.choice(Vec::from_iter(world.bodies())) else { return text };
    let shape = world.shape(body).unwrap();
    let (probe, motion) = (any_shape(rng, shape.pose.position), random_point(rng, 6.0));
    let (probe, mut parts) = (probe.shape(), Vec::new());
    let _ = relate_parts(&shape, &probe, |part| parts.push(part));
    let walk = world.move_shape(
        &probe,
        motion,
        &MoverOptions::with_up(Vec2::Y),
        &mut MoverState::default(),
    );
    let carved = combine(&shape, &probe, Combine::Subtract, 0.0)
        .and_then(|it| Shape::geometry(&it).rings(0.0));
    let measures =
        (relate(&probe, &shape), distance(&probe, &shape), push_out(&probe, &shape), shape.area());
    let casts = (
        world.cast(&probe, motion, filter),
        world.cast_ray(shape.pose.position - motion, 2.0 * motion, filter),
    );
    text + &format!("{parts:?} {walk:?} {carved:?} {measures:?} {casts:?}")
}

#[test]
fn loaded_geometry_of_every_kind_gives_the_same_bits() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..300 {
        let (geometry, other) = (any_geometry(rng), any_shape(rng, Vec2::ZERO));
        let shape = Shape::geometry(&geometry)
            .posed(pick(rng, &[Pose::default(), random_pose(&mut rng.clone(), Vec2::ZERO)]));
        let shape = if round % 5 == 0 { shape.scaled([1.5, -0.7]) } else { shape };
        let mut world = world_of(&[shape, shape.at(Vec2::ONE), other.shape()]);
        let bytes = world.save().unwrap();
        let mut loaded = World::load(&bytes).unwrap();
        assert_eq!(
            answers(&mut loaded, &mut rng.clone()),
            answers(&mut world, rng),
            "round {round}"
        );
        assert!(loaded.save().unwrap() == bytes && world.save().unwrap() == bytes);
    }
}

#[test]
fn equal_geometry_is_stored_once_however_it_was_made() {
    let cells = Vec::from_iter((0..4000).map(|cell| u16::from(cell % 7 == 0)));
    let map = |cells: &[u16]| Geometry::tile_map(cells, 80, [1.0; 2], &[]).unwrap();
    let edit = |tile| TileEdit { column: 1, row: 0, tile };
    let [first, edited] = [map(&cells), map(&cells).with_tiles([edit(1)]).unwrap()];
    let undone = edited.with_tiles([edit(0)]).unwrap();
    let saved = |second: &Geometry| {
        let mut options = WorldOptions::default();
        options.tag = 1;
        let mut world = World::with_options(options).unwrap();
        for geometry in [&first, second] {
            world.create_body(&Shape::geometry(geometry), BodyOptions::default()).unwrap();
        }
        world.save().unwrap()
    };
    assert!(saved(&first) == saved(&undone) && saved(&first) == saved(&map(&cells)));
    assert!(saved(&edited).len() > saved(&first).len() + cells.len() / 8);
}

#[test]
fn palettes_of_every_size_keep_their_cells() {
    for entries in [1, 2, 3, 5, 17, 256, 257, 65_536] {
        let palette = vec![Tile::default(); entries];
        let cells = Vec::from_iter((0..35).map(|cell| ((entries - 1) * cell / 34) as u16));
        let map = Geometry::tile_map(&cells, 7, [1.0; 2], &palette).unwrap();
        let loaded = World::load(&world_of(&[Shape::geometry(&map)]).save().unwrap()).unwrap();
        let Core::Geometry(map) = loaded.shape(loaded.bodies().next().unwrap()).unwrap().core
        else {
            panic!()
        };
        assert!((0..35).map(|cell| map.tile(cell % 7, cell / 7).unwrap()).eq(cells));
    }
}
