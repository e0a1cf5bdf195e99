//! The lists that a world keeps for a margin equal brute force, whatever has changed between calls.

use std::f32::consts::FRAC_PI_2;

use graze2d::*;

use crate::support::churn::{Churn, contacts_of};
use crate::support::generate::{centre, lattice_point, pick, random_point};
use crate::support::scenes::world_of;

type ByPair<T> = Vec<([BodyId; 2], T)>;

/// The pairs within `margin` with their relations, and their contacts, from the calls on two shapes.
fn brute_force(
    world: &World,
    bodies: &[BodyId],
    (margin, filter): (f32, QueryFilter),
    skips_touching: bool,
) -> (ByPair<Relation>, ByPair<Contact>) {
    let (layers, group) = (|id| world.layers(id).unwrap(), |id| world.group(id).unwrap());
    let mut shown = Vec::from_iter(bodies.iter().copied().filter(|&id| {
        world.is_enabled(id).unwrap()
            && Some(id) != filter.skip
            && layers(id).layers & !filter.ignore != 0
            && (filter.skip_group == 0 || group(id) != filter.skip_group)
    }));
    shown.sort_by_key(|id| id.to_bits() % (1 << 24));
    let needs_overlap = margin == 0.0 && (skips_touching || filter.skip_touching);
    let (mut pairs, mut found) = (Vec::new(), Vec::new());
    for (index, &a) in shown.iter().enumerate() {
        for &b in &shown[index + 1..] {
            let sees = |a, b| layers(a).layers & !layers(b).ignore != 0;
            let [first, second] = [a, b].map(|id| world.shape(id).unwrap());
            if sees(a, b)
                && sees(b, a)
                && (group(a) == 0 || group(a) != group(b))
                && within_distance(&first, &second, margin).unwrap()
            {
                let relation = relate(&first, &second).unwrap();
                if !needs_overlap || relation == Relation::Overlapping {
                    pairs.push(([a, b], relation));
                    contacts(&first, &second, margin, |it| found.push(([a, b], it))).unwrap();
                }
            }
        }
    }
    (pairs, found)
}

fn unlabelled(list: Vec<BodyContact>) -> ByPair<Contact> {
    list.iter().map(|found| ([found.a, found.b], found.contact)).collect()
}

#[test]
fn kept_lists_equal_brute_force_under_churn_and_rollback() {
    let mut seen = 0;
    for seed in 0..8 {
        let mut options = WorldOptions::default();
        options.skip_touching = seed % 4 == 3;
        let (mut world, mut churn) =
            (World::with_options(options).unwrap(), Churn::new(seed, false));
        let mut saved = (world.try_clone().unwrap(), Vec::new());
        let (mut margin, mut filter) = (0.0, QueryFilter::default());
        for frame in 0..24 {
            churn.frame(&mut world);
            let rng = &mut churn.rng;
            match rng.u8(..10) {
                0 => {
                    saved.0.restore(&world).unwrap();
                    saved.1.clone_from(&churn.bodies);
                }
                1 if frame > 12 => {
                    world.restore(&saved.0).unwrap();
                    churn.bodies.clone_from(&saved.1);
                }
                2 | 3 => margin = pick(rng, &[0.0, 0.02, 1.0, 2.0]),
                4 => {
                    filter =
                        QueryFilter::default().ignoring(rng.u64(..3)).skipping_group(rng.u64(..2));
                    (filter.skip, filter.skip_touching) =
                        (churn.bodies.first().copied(), rng.bool());
                }
                _ => {}
            }
            filter.skip = filter.skip.filter(|&id| world.is_alive(id));
            let (pairs, found) =
                brute_force(&world, &churn.bodies, (margin, filter), options.skip_touching);
            // Each list is left behind at times, and must then catch up with several frames.
            if rng.bool() {
                let plain = (0.0, QueryFilter::default());
                let want = brute_force(&world, &churn.bodies, plain, options.skip_touching).0;
                assert!(world.pairs().unwrap().map(|it| ([it.a, it.b], it.relation)).eq(want));
            }
            if rng.bool() {
                let got = world.pairs_within(margin, filter).unwrap();
                assert_eq!(Vec::from_iter(got.map(|it| ([it.a, it.b], it.relation))), pairs);
            }
            if rng.u8(..4) > 0 {
                assert_eq!(unlabelled(contacts_of(&mut world, margin, filter)), found);
            }
            let (list, mut listed) = (Vec::from_iter(pairs.iter().map(|pair| pair.0)), Vec::new());
            world.query_contacts(&list, margin, filter, |it| listed.push(it)).unwrap();
            assert_eq!(unlabelled(listed), found);
            seen += found.len();
        }
    }
    assert!(seen > 3000, "{seen}");
}

/// A world computes these in SIMD lanes, by other code than the call on two shapes.
#[test]
fn a_heap_of_small_convex_bodies_has_the_contacts_of_its_pairs() {
    let (rng, all, mut seen) = (&mut fastrand::Rng::with_seed(8), QueryFilter::default(), 0);
    let polygons = Vec::from_iter((3..=9).map(|corners| {
        let corner =
            |index| Vec2::from_angle(index as f32 * 6.2 / corners as f32 + rng.f32() * 0.2);
        Geometry::polygon(&Vec::from_iter((0..corners).map(corner))).unwrap()
    }));
    for round in 0..24 {
        let (whole, centre) = (round % 3 == 0, centre(rng));
        let shapes = Vec::from_iter((0..120).map(|_| {
            let [a, b, place] = [1, 1, 6].map(|reach| match whole {
                true => lattice_point(rng, reach),
                false => random_point(rng, reach as f32),
            });
            let polygon = Shape::geometry(&polygons[rng.usize(..polygons.len())]);
            let shape = pick(
                rng,
                &[Shape::point(a), Shape::segment(a, b), Shape::rectangle(a, b), polygon],
            );
            let angle = if whole { rng.i32(0..4) as f32 * FRAC_PI_2 } else { rng.f32() * 7.0 };
            let pose = Pose { position: centre + place, angle, mirror: rng.u8(..4) == 0 };
            shape.rounded(pick(rng, &[0.0, 0.25, 0.5])).posed(pose)
        }));
        let (mut world, margin) = (World::new().unwrap(), pick(rng, &[0.0, 0.02, 0.5]));
        let ids = Vec::from_iter(
            shapes.iter().map(|it| world.create_body(it, BodyOptions::default()).unwrap()),
        );
        let want = brute_force(&world, &ids, (margin, all), false).1;
        let got = unlabelled(contacts_of(&mut world, margin, all));
        for (got, want) in got.iter().zip(&want) {
            assert_eq!(got, want, "{:?}", want.0.map(|id| world.shape(id)));
        }
        assert_eq!(got.len(), want.len());
        seen += want.len();
    }
    assert!(seen > 5000, "{seen}");
}

/// A world skips bodies that are in the open cells of a level, and bounds roundish ones by circles.
#[test]
fn gears_in_and_over_a_level_have_the_contacts_of_their_pairs() {
    let (rng, all, mut seen) = (&mut fastrand::Rng::with_seed(9), QueryFilter::default(), 0);
    // Every other corner is on the circle of radius 5, so that gears on whole numbers touch there.
    let teeth = [[5, 0], [3, 1], [4, 3], [2, 2], [3, 4], [1, 3]]
        .map(|[x, y]| Vec2::new(x as f32, y as f32));
    let turns = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let gear = Geometry::polygon(turns.map(|turn| teeth.map(|at| turn.rotate(at))).as_flattened())
        .unwrap();
    let palette = [Tile::default(), Tile::solid(Shape::rectangle([0.0; 2], [8.0; 2]))];
    for round in 0..36 {
        let (whole, centre) = (round % 2 == 0, centre(rng));
        let top = (-16..=16).map(|x| [4 * x, rng.i32(-50..-30)]);
        let corners = top.chain([[64, 64], [70, 64], [70, -64], [-64, -64]]);
        let outline = Vec::from_iter(corners.map(|[x, y]| Vec2::new(x as f32, y as f32)));
        let tiles = Vec::from_iter((0..100).map(|_| u16::from(rng.u8(..6) == 0)));
        let level = match round % 3 {
            0 => Geometry::polygon(&outline),
            1 => Geometry::polyline(&outline),
            _ => Geometry::tile_map(&tiles, 10, [8.0; 2], &palette),
        };
        let level = level.unwrap();
        let shapes = Vec::from_iter((0..90).map(|index| {
            let (shape, reach) = match index {
                45 => (Shape::geometry(&level).rounded(pick(rng, &[0.0, 0.0, 3.0])), 4),
                _ => (pick(rng, &[Shape::geometry(&gear), Shape::circle([0.0; 2], 2.0)]), 64),
            };
            let angle = if whole { rng.i32(0..4) as f32 * FRAC_PI_2 } else { rng.f32() * 7.0 };
            shape.posed(Pose {
                position: centre + lattice_point(rng, reach),
                angle,
                mirror: rng.bool(),
            })
        }));
        let (mut world, margin) = (world_of(&shapes), pick(rng, &[0.0, 1.0, 6.0]));
        let (pairs, want) =
            brute_force(&world, &Vec::from_iter(world.bodies()), (margin, all), false);
        assert_eq!(unlabelled(contacts_of(&mut world, margin, all)), want, "round {round}");
        let got =
            world.pairs_within(margin, all).unwrap().map(|pair| ([pair.a, pair.b], pair.relation));
        assert_eq!(Vec::from_iter(got), pairs, "round {round}");
        seen += want.len();
    }
    assert!(seen > 2000, "{seen}");
}

/// Joining a heap of ground would take cubic time.
#[test]
fn ground_among_more_than_64_others_stands_for_itself() {
    let all = QueryFilter::default();
    for (count, is_joined) in [(65, true), (66, false)] {
        let slab =
            |index| Shape::rectangle([0.0; 2], [80.0, 4.0]).at([index as f32, index as f32 / 64.0]);
        let (mut world, mut ground) =
            (world_of(&[Shape::circle([70.0, 5.5], 2.0)]), BodyOptions::default());
        ground.flags.ground = true;
        (0..count).for_each(|index| _ = world.create_body(&slab(index), ground).unwrap());
        let ids = Vec::from_iter(world.bodies());
        let mut each_alone = brute_force(&world, &ids, (0.0, all), false).1;
        each_alone.retain(|(pair, _)| pair[0] == ids[0]);
        let got = unlabelled(contacts_of(&mut world, 0.0, all));
        assert!(
            if is_joined { got.len() == 1 } else { got == each_alone },
            "{count}: {}",
            got.len()
        );
    }
}

/// Enough frames for the margin to shrink again, and enough bodies for the world to scroll.
#[test]
fn gaps_of_just_the_margin_count_while_margins_come_and_go() {
    let (mut world, all) = (World::new().unwrap(), QueryFilter::default());
    let tile = Shape::rectangle([0.0; 2], [1.0; 2]);
    let ids = [(); 200].map(|()| world.create_body(&tile, BodyOptions::default()).unwrap());
    for frame in 0..400 {
        let (gap, start) = ((frame % 17) as f32 / 16.0, frame as f32 / 8.0 - 100.0);
        let pose = |index: usize| {
            Pose::new(
                [start + (index / 2) as f32 * 8.0 + (index % 2) as f32 * (1.0 + gap), 0.0],
                0.0,
            )
        };
        world.set_poses(&ids, &Vec::from_iter((0..200).map(pose))).unwrap();
        let margin = [0.5, 0.0, 0.0625, 1.0][frame / 100];
        let want = if gap <= margin { 100 } else { 0 };
        assert_eq!(world.pairs_within(margin, all).unwrap().len(), want, "frame {frame}");
        assert_eq!(contacts_of(&mut world, margin, all).len(), want);
        assert_eq!(world.pairs().unwrap().len(), if gap == 0.0 { 100 } else { 0 });
        if frame == 150 {
            assert_eq!(world.pairs_within(1e6, all).unwrap().len(), 200 * 199 / 2);
        }
    }
}

#[test]
fn long_diagonals_have_their_neighbours_within_a_margin() {
    let diagonal = Shape::segment([0.0; 2], [2e3; 2]);
    let mut world = world_of(&Vec::from_iter((0..600).map(|x| diagonal.at([x as f32, 0.0]))));
    for (margin, want) in [(0.5, 0), (1.0, 599), (1.5, 599 + 598)] {
        assert_eq!(world.pairs_within(margin, QueryFilter::default()).unwrap().len(), want);
    }
}

#[test]
fn listed_pairs_keep_the_order_of_the_caller_and_refuse_bad_ids() {
    let (mut world, all) = (World::new().unwrap(), QueryFilter::default());
    let [a, b, hidden, gone] = [0.0, 1.0, 0.5, 0.5]
        .map(|x| world.create_body(&Shape::circle([x, 0.0], 1.0), BodyOptions::default()).unwrap());
    world.set_enabled(hidden, false).unwrap();
    world.destroy_body(gone).unwrap();
    let normals = |pairs: &[[BodyId; 2]]| {
        let mut list = Vec::new();
        let outcome = world.query_contacts(pairs, 0.0, all, |it| list.push(it.contact.normal.x));
        (outcome.err().map(|error| error.kind()), list)
    };
    assert_eq!(normals(&[[b, a], [a, hidden], [a, b]]), (None, vec![-1.0, 1.0]));
    assert_eq!(normals(&[[a, b], [a, gone]]), (Some(ErrorKind::Handle), vec![]));
    assert_eq!(normals(&[[a, b], [b, b]]), (Some(ErrorKind::Argument), vec![]));
}
