//! A cast's normal is that of a surface which blocks it: on seams, at joints and in hollow corners,
//! whether the ground is one shape or many bodies.

use fastrand::Rng;
use graze2d::{Hit, QueryFilter, Relation, Shape, Vec2, cast, relate};

use crate::support::assembly::Assembly;
use crate::support::generate::{lattice_point, lattice_shape, pick};
use crate::support::scenes::world_of;
use crate::support::specimen::{rectangle, ring};
use crate::support::{Form, Specimen};

fn is_blocked(mover: &Specimen, ground: &Shape<'_>) -> bool {
    relate(&mover.shape(), ground).unwrap() == Relation::Overlapping
}

/// Whether, a little to one side of the hit, the mover is free above the normal's plane and blocked
/// below it. `None` if it is wedged, so that it can go to neither side.
fn is_surface(mover: &Specimen, motion: Vec2, hit: &Hit, ground: &Shape<'_>) -> Option<bool> {
    let blocked = |side: f32, height: f32| {
        let offset = hit.normal.perp() * side / 64.0 + hit.normal * height / 2048.0;
        is_blocked(&mover.moved(motion * hit.fraction + offset), ground)
    };
    let open_sides = Vec::from_iter([-1.0, 1.0].into_iter().filter(|&side| !blocked(side, 1.0)));
    (!open_sides.is_empty()).then(|| open_sides.iter().any(|&side| blocked(side, -1.0)))
}

#[test]
fn the_normal_is_that_of_the_whole_ground() {
    let (mut rng, mut counts, all) = (Rng::with_seed(61), [0; 2], QueryFilter::default());
    for _ in 0..300 {
        let map = Assembly::tile_map(&mut rng);
        let mut tiles = Vec::from_iter(map.parts.iter().map(|(_, tile)| tile.shape()));
        rng.shuffle(&mut tiles);
        let (world, ground) = (world_of(&tiles), map.shape());
        for _ in 0..60 {
            let joint = Vec2::new(rng.i32(0..=4) as f32, rng.i32(0..=3) as f32) * 2.0;
            let motion = lattice_point(&mut rng, 3);
            let tip =
                [Vec2::ZERO, lattice_point(&mut rng, 2) / 2.0, lattice_point(&mut rng, 2) / 2.0];
            let mover = match rng.u32(..4) {
                0 => Specimen::point([0.0; 2]),
                1 => lattice_shape(&mut rng, Vec2::ZERO),
                _ => ring(tip.to_vec()),
            }
            .at(joint - motion * pick(&mut rng, &[0.0, 0.25, 0.5]));
            // Without area a mover cannot be in a body's seam, and stops at a mere touch.
            let is_thin = graze2d::Shape::area(&mover.shape()).unwrap() == 0.0;
            let start = relate(&mover.shape(), &ground).unwrap();
            if start == Relation::Overlapping || (is_thin && start == Relation::Touching) {
                continue;
            }
            let whole = cast(&mover.shape(), motion, &ground).unwrap();
            let apart = world.cast(&mover.shape(), motion, all).unwrap().map(|found| found.hit);
            let case = format!("{mover:?} {motion} {whole:?} {apart:?} {map:?}");
            assert_eq!(whole.is_some(), apart.is_some(), "{case}");
            for hit in [whole, apart].iter().flatten() {
                let verdict = is_surface(&mover, motion, hit, &ground);
                assert!(verdict != Some(false) && hit.normal.dot(motion) < 1e-6, "{case}");
                assert!(
                    verdict.is_some() || !matches!(mover.form(), Form::Point(_)) || !is_thin,
                    "{case}"
                );
                counts[usize::from(is_thin)] += usize::from(verdict.is_some());
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn rays_in_a_batch_see_a_slope_of_bodies_as_one() {
    let slope = ring(vec![Vec2::ZERO, Vec2::X * 2.0, Vec2::splat(2.0)]);
    let tiles = [rectangle([2.0, 0.0], [4.0, 2.0]), slope.clone(), slope.at([2.0; 2])];
    let world = world_of(&tiles.each_ref().map(Specimen::shape));
    let motions = [Vec2::X * 4.0, Vec2::Y * -4.0, Vec2::new(4.0, -2.0)].repeat(40);
    let origins = Vec::from_iter(motions.iter().map(|&motion| 2.0 - motion / 2.0));
    let mut hits = vec![None; motions.len()];
    world.cast_rays(&origins, &motions, QueryFilter::default(), &mut hits).unwrap();
    for hit in hits.iter().map(|found| found.unwrap().hit) {
        assert!(hit.normal.abs_diff_eq(Vec2::new(-1.0, 1.0).normalize(), 1e-6), "{hit:?}");
    }
}

#[test]
fn a_tip_in_the_movers_hollow_corner_gives_the_face_that_it_presses() {
    let ell =
        Specimen::new(Form::polygon(&[&[[-1, 1], [3, 1], [3, 0], [0, 0], [0, -1], [-1, -1]]]));
    let wedge = Specimen::new(Form::polygon(&[&[[0, 0], [4, 0], [4, -4]]]));
    let hit = cast(&ell.shape(), [1.0, 1.0], &wedge.shape()).unwrap().unwrap();
    assert_eq!((hit.fraction, hit.normal), (0.0, Vec2::NEG_X));
}
