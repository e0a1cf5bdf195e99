//! Every query equals a loop over the functions of two shapes, in Rust and in C.

use graze2d::ffi::*;
use graze2d::{
    BodyHit, BodyId, Hit, Layers, Match, Pose, QueryFilter, Relation, Shape, Vec2, cast, cast_ray,
    contacts, distance, relate, rotation, within_distance,
};

use crate::support::Specimen;
use crate::support::c_api::CShape;
use crate::support::c_api::{ok, output};
use crate::support::generate::{pick, random_point};
use crate::support::query_model::{Body, Scene, assert_list};

fn matches<'s>(
    bodies: impl Iterator<Item = &'s Body>,
    shape: &Shape<'_>,
    filter: QueryFilter,
) -> Vec<graze_match> {
    let least = if filter.skip_touching { Relation::Overlapping } else { Relation::Touching };
    let judge = |body: &Body| {
        let relation = relate(shape, &body.specimen.shape()).unwrap() as u32;
        graze_match { body: body.id.to_bits(), user: body.user, relation, reserved: 0 }
    };
    bodies.map(judge).filter(|found| found.relation >= least as u32).collect()
}

/// Checks the four forms of one query.
#[track_caller]
fn assert_matches(
    want: &[graze_match],
    list: impl Fn(&mut Vec<Match>) -> graze2d::Result<()>,
    any: graze2d::Result<bool>,
    c_list: impl Fn(*mut graze_match, u32, *mut u32) -> graze_status,
    c_any: impl Fn(*mut u32) -> graze_status,
) {
    let mut got = Vec::new();
    // The second call must replace the first one's list.
    list(&mut got).and_then(|()| list(&mut got)).unwrap();
    assert_eq!(Vec::from_iter(got.into_iter().map(graze_match::from)), want);
    assert_list(want, c_list);
    assert_eq!((any.unwrap(), output(c_any)), (!want.is_empty(), (!want.is_empty()).into()));
}

#[test]
fn points_boxes_shapes_and_bodies() {
    let mut seen = [[0; 3]; 4];
    Scene::for_many(|scene| unsafe {
        let ((filter, c_filter), a, specimen) = (scene.filter(), scene.point(), scene.specimen());
        let (b, chosen) = (a + scene.motion(), scene.rng.usize(..=scene.bodies.len()));
        let (world, id, f) = (&scene.world, scene.c_world, &raw const c_filter);
        let (c_a, c_b, shape, c_shape) =
            (a.into(), b.into(), specimen.shape(), CShape::new(&specimen));
        let mut tally = |kind: usize, list: Vec<graze_match>| {
            list.iter().for_each(|found| seen[kind][found.relation as usize] += 1);
            list
        };
        assert_matches(
            &tally(0, matches(scene.shown(filter), &Shape::point(a), filter)),
            |list| world.query_point(a, filter, list),
            world.query_point_any(a, filter),
            |list, room, total| graze_world_query_point(id, &c_a, f, list, room, total),
            |found| graze_world_query_point_any(id, &c_a, f, found),
        );
        assert_matches(
            &tally(1, matches(scene.shown(filter), &Shape::rectangle(a, b), filter)),
            |list| world.query_box(a, b, filter, list),
            world.query_box_any(a, b, filter),
            |list, room, total| graze_world_query_box(id, &c_a, &c_b, f, list, room, total),
            |found| graze_world_query_box_any(id, &c_a, &c_b, f, found),
        );
        assert_matches(
            &tally(2, matches(scene.shown(filter), &shape, filter)),
            |list| world.query_shape(&shape, filter, list),
            world.query_shape_any(&shape, filter),
            |list, room, total| graze_world_query_shape(id, &c_shape.0, f, list, room, total),
            |found| graze_world_query_shape_any(id, &c_shape.0, f, found),
        );
        let Some(body) = scene.bodies.get(chosen) else { return };
        let others = scene.shown(filter).filter(|other| body.pairs_with(other));
        assert_matches(
            &tally(3, matches(others, &body.specimen.shape(), filter)),
            |list| world.query_body(body.id, filter, list),
            world.query_body_any(body.id, filter),
            |list, room, total| graze_world_query_body(id, body.id.to_bits(), f, list, room, total),
            |found| graze_world_query_body_any(id, body.id.to_bits(), f, found),
        );
    });
    assert!(
        seen.iter().all(|&[_, touching, overlapping]| touching > 5 && overlapping > 50),
        "{seen:?}"
    );
}

fn hit_or_miss(found: Option<BodyHit>) -> graze_hit {
    found.map_or(None::<Hit>.into(), graze_hit::from)
}

/// Checks the list of all hits, and returns it.
fn all_hits(scene: &Scene, mover: &Shape<'_>, motion: Vec2, filter: QueryFilter) -> Vec<graze_hit> {
    let mut all = Vec::new();
    scene.world.cast_all(mover, motion, filter, &mut all).unwrap();
    assert!(all.is_sorted_by_key(|found| (!found.hit.started_inside, found.hit.fraction)));
    let alone = |body: &Body| {
        Some((body.id, body.user, cast(mover, motion, &body.specimen.shape()).unwrap()?))
    };
    let want: Vec<_> = scene.shown(filter).filter_map(alone).collect();
    assert_eq!(all.len(), want.len(), "{mover:?} by {motion}");
    assert!(
        want.iter().all(|&hit| all.iter().any(|found| (found.body, found.user, found.hit) == hit))
    );
    let inside = want.iter().filter(|(.., hit)| hit.started_inside);
    assert!(inside.zip(&all).all(|(want, found)| want.0 == found.body));
    all.into_iter().map(graze_hit::from).collect()
}

#[test]
fn rays() {
    let mut ties = 0;
    Scene::for_many(|scene| unsafe {
        let (filter, c_filter) = scene.filter();
        let rays = [(); 8].map(|()| [scene.point(), scene.motion()]);
        let (world, id, f) = (&scene.world, scene.c_world, &raw const c_filter);
        let mut firsts = Vec::new();
        for [origin, motion] in rays {
            let all = all_hits(scene, &Shape::point(Vec2::ZERO).at(origin), motion, filter);
            let mut first = all.first().copied().unwrap_or(hit_or_miss(None));
            // Where bodies meet, the normal is that of their union, which `cast_normals.rs` checks.
            let meeting = || matches(scene.shown(filter), &Shape::point(first.point), filter).len();
            let is_tie = all.get(1).is_some_and(|hit| hit.point == first.point);
            if first.flags == GRAZE_HIT && (is_tie || meeting() > 1) {
                first.normal = hit_or_miss(world.cast_ray(origin, motion, filter).unwrap()).normal;
            }
            let (from, by, mut list) = (origin.into(), motion.into(), Vec::new());
            world.cast_ray_all(origin, motion, filter, &mut list).unwrap();
            assert!(list.into_iter().map(graze_hit::from).eq(all.iter().copied()));
            assert_list(&all, |list, room, total| {
                graze_world_cast_ray_all(id, &from, &by, f, list, room, total)
            });
            assert_eq!(hit_or_miss(world.cast_ray(origin, motion, filter).unwrap()), first);
            assert_eq!(output(|out| graze_world_cast_ray(id, &from, &by, f, out)), first);
            assert_eq!(world.cast_ray_any(origin, motion, filter).unwrap(), !all.is_empty());
            let any = output(|out| graze_world_cast_ray_any(id, &from, &by, f, out));
            assert_eq!(any, first.flags & GRAZE_HIT);
            ties += usize::from(
                all.len() > 1 && first.fraction > 0.0 && all[1].fraction == first.fraction,
            );
            firsts.push(first);
        }
        let (origins, motions, mut hits) =
            (rays.map(|ray| ray[0]), rays.map(|ray| ray[1]), [None; 8]);
        world.cast_rays(&origins, &motions, filter, &mut hits).unwrap();
        assert_eq!(hits.map(hit_or_miss), *firsts);
        let mut hits = [graze_hit::default(); 8];
        let (origins, motions) = (rays.as_ptr().cast(), motions.as_ptr().cast());
        ok(graze_world_cast_rays(id, origins, 16, motions, 0, 8, f, hits.as_mut_ptr()));
        assert_eq!(hits, *firsts);
    });
    assert!(ties > 10, "{ties}");
}

#[test]
fn a_batch_equals_its_rays() {
    for seed in 0..40 {
        let mut scene = Scene::empty(seed);
        (0..[0, 30, 300, 900][seed as usize / 2 % 4]).for_each(|_| scene.spawn());
        (0..100).for_each(|_| scene.change());
        let (filter, count) = (scene.filter().0, scene.rng.usize(..300));
        let origins = Vec::from_iter((0..count).map(|_| scene.point()));
        let motions = Vec::from_iter((0..count).map(|_| scene.motion()));
        let mut hits = vec![None; count];
        scene.world.cast_rays(&origins, &motions, filter, &mut hits).unwrap();
        for ((origin, motion), hit) in origins.into_iter().zip(motions).zip(hits) {
            assert_eq!(hit, scene.world.cast_ray(origin, motion, filter).unwrap());
        }
    }
}

#[test]
fn a_batch_equals_its_shape_casts() {
    let mut counts = [0; 3];
    for seed in 0..24 {
        let mut scene = Scene::empty(seed);
        (0..[0, 30, 100, 600][seed as usize / 2 % 4]).for_each(|_| scene.spawn());
        (0..30).for_each(|_| scene.change());
        let ((filter, c_filter), count) = (scene.filter(), scene.rng.usize(..200));
        let specimens = Vec::from_iter((0..count).map(|_| scene.specimen()));
        let motions = Vec::from_iter((0..count).map(|_| scene.motion()));
        let (movers, mut hits) =
            (Vec::from_iter(specimens.iter().map(Specimen::shape)), vec![None; count]);
        scene.world.cast_shapes(&movers, &motions, filter, &mut hits).unwrap();
        let (held, mut c_hits) =
            (Vec::from_iter(specimens.iter().map(CShape::new)), vec![graze_hit::default(); count]);
        let (shapes, by) =
            (Vec::from_iter(held.iter().map(|shape| shape.0)), motions.as_ptr().cast());
        ok(unsafe {
            graze_world_cast_shapes(
                scene.c_world,
                shapes.as_ptr(),
                0,
                by,
                0,
                count as u32,
                &c_filter,
                c_hits.as_mut_ptr(),
            )
        });
        for item in 0..count {
            let alone = scene.world.cast(&movers[item], motions[item], filter).unwrap();
            assert_eq!((hits[item], c_hits[item]), (alone, hit_or_miss(alone)));
            counts[alone.map_or(0, |found| 1 + usize::from(found.hit.started_inside))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

/// Rays that start, pass and end within a few floats of a rim, at every scale.
#[test]
fn rays_that_graze_circles() {
    let mut counts = [0; 3];
    for seed in 0..300 {
        let mut scene = Scene::empty(seed);
        let (scale, far) = (pick(&mut scene.rng, &[1e-15, 1e-3, 1.0, 1e8]), scene.point());
        let [centre, position] = [(); 2].map(|()| random_point(&mut scene.rng, 3.0) * scale);
        let pose =
            Pose { mirror: seed % 3 == 0, ..Pose::new(position + far * scale, scene.rng.f32()) };
        let circle = Specimen::point(centre).rounded(scale).posed(pose);
        scene.add(circle.clone(), Layers::default());
        let local = if pose.mirror { centre.with_x(-centre.x) } else { centre };
        let middle = rotation(pose.angle).unwrap().rotate(local) + pose.position;
        let (mut origins, mut motions, mut hits) =
            ([Vec2::ZERO; 100], [Vec2::ZERO; 100], [None; 100]);
        for (origin, motion) in origins.iter_mut().zip(&mut motions) {
            let out = Vec2::from_angle(scene.rng.f32() * 7.0) * scale;
            let any = random_point(&mut scene.rng, scale);
            *motion = pick(&mut scene.rng, &[out.perp(), -out, any])
                * pick(&mut scene.rng, &[0.1, 3.0, 1e4]);
            *origin = middle + out - *motion * pick(&mut scene.rng, &[0.0, 0.5, 1.0]);
        }
        scene.world.cast_rays(&origins, &motions, QueryFilter::default(), &mut hits).unwrap();
        for ((origin, motion), found) in origins.into_iter().zip(motions).zip(hits) {
            let want = cast_ray(origin, motion, &circle.shape()).unwrap();
            assert_eq!(found.map(|found| found.hit), want, "{origin} by {motion} at {circle:?}");
            counts[want.map_or(0, |hit| 1 + usize::from(hit.started_inside))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
}

#[test]
fn shape_casts() {
    let mut landings = 0;
    Scene::for_many(|scene| unsafe {
        let ((filter, c_filter), mover, motion) =
            (scene.filter(), scene.specimen(), scene.motion());
        let (world, id, f) = (&scene.world, scene.c_world, &raw const c_filter);
        let (shape, c_shape, by) = (mover.shape(), CShape::new(&mover), motion.into());
        let all = all_hits(scene, &shape, motion, filter);
        assert_list(&all, |list, room, total| {
            graze_world_cast_all(id, &c_shape.0, &by, f, list, room, total)
        });
        let first = hit_or_miss(world.cast(&shape, motion, filter).unwrap());
        assert_eq!(output(|out| graze_world_cast(id, &c_shape.0, &by, f, out)), first);
        assert_eq!(world.cast_any(&shape, motion, filter).unwrap(), !all.is_empty());
        assert_eq!(
            output(|out| graze_world_cast_any(id, &c_shape.0, &by, f, out)),
            first.flags & GRAZE_HIT
        );
        let Some(&nearest) = all.first() else { return assert_eq!(first, hit_or_miss(None)) };
        if nearest.flags & GRAZE_HIT_STARTED_INSIDE != 0 {
            return assert_eq!(first, nearest);
        }
        // Making the hit safe against all bodies may move it by a few floats.
        let slack = 1e-5 + 1e-6 * mover.pose.position.length();
        let is_nearest =
            |hit: &graze_hit| (hit.fraction - nearest.fraction).abs() * motion.length() <= slack;
        assert!(first.flags == GRAZE_HIT && is_nearest(&first), "{first:?} {nearest:?}");
        assert!(all.iter().any(|hit| hit.body == first.body && is_nearest(hit)));
        if mover.radius > 0.0 {
            let landed = mover.moved(motion * first.fraction);
            let touched = matches(scene.shown(filter), &landed.shape(), filter);
            assert!(touched.iter().all(|found| found.relation == GRAZE_TOUCHING));
            landings += 1;
        }
    });
    assert!(landings > 10, "{landings}");
}

#[test]
fn nearest_bodies() {
    let mut ties = 0;
    Scene::for_many(|scene| unsafe {
        let ((filter, c_filter), point, other) = (scene.filter(), scene.point(), scene.specimen());
        let specimen = if scene.rng.bool() { Specimen::point(point) } else { other };
        let most = pick(&mut scene.rng, &[None, None, Some(0.0), Some(1.0), Some(5.0)]);
        let (world, id, f) = (&scene.world, scene.c_world, &raw const c_filter);
        let (shape, c_shape) = (specimen.shape(), CShape::new(&specimen));
        let measure = |body: &Body| {
            let gap = distance(&shape, &body.specimen.shape()).unwrap().into();
            graze_neighbor { body: body.id.to_bits(), user: body.user, gap, reserved: 0 }
        };
        let is_near = |body: &&Body| {
            within_distance(&shape, &body.specimen.shape(), most.unwrap_or(1e15)).unwrap()
        };
        let mut want: Vec<_> = scene.shown(filter).filter(is_near).map(measure).collect();
        want.sort_by(|a, b| a.gap.distance.total_cmp(&b.gap.distance));
        ties += want
            .iter()
            .take(5)
            .zip(want.iter().skip(1))
            .filter(|(a, b)| a.gap.distance == b.gap.distance)
            .count();

        let (limit, nearest) = (most.unwrap_or(GRAZE_ANY_DISTANCE), want.first().copied());
        assert_eq!(world.query_nearest(&shape, most, filter).unwrap().map(Into::into), nearest);
        let c_nearest = output(|out| graze_world_query_nearest(id, &c_shape.0, limit, f, out));
        assert_eq!(c_nearest, nearest.unwrap_or_default());
        for k in [0, 1, 2, 5, 1000] {
            let (mut list, mut c_list) = (Vec::new(), vec![graze_neighbor::default(); k]);
            world.query_k_nearest(&shape, most, filter, k, &mut list).unwrap();
            let buffer = c_list.as_mut_ptr();
            let total = output(|total| {
                graze_world_query_k_nearest(id, &c_shape.0, limit, f, buffer, k as u32, total)
            });
            assert_eq!(c_list[..total as usize], want[..k.min(want.len())]);
            assert!(list.into_iter().map(graze_neighbor::from).eq(c_list.drain(..total as usize)));
        }
    });
    assert!(ties > 50, "{ties}");
}

/// Returns how many there are.
fn assert_contacts(scene: &mut Scene, margin: f32) -> usize {
    let (mut want, mut got) = (Vec::new(), Vec::new());
    let shown: Vec<_> = scene.shown(QueryFilter::default()).collect();
    for (index, a) in shown.iter().enumerate() {
        for b in shown[index..].iter().filter(|b| a.pairs_with(b)) {
            let ([first, second], user_a, user_b) =
                ([a.id, b.id].map(BodyId::to_bits), a.user, b.user);
            let found = |contact: graze2d::Contact| {
                want.push(graze_body_contact {
                    a: first,
                    b: second,
                    user_a,
                    user_b,
                    contact: contact.into(),
                });
            };
            contacts(&a.specimen.shape(), &b.specimen.shape(), margin, found).unwrap();
        }
    }
    scene.world.contacts(margin, |contact| got.push(graze_body_contact::from(contact))).unwrap();
    assert_eq!(got, want);
    assert_list(&want, |list, room, total| unsafe {
        graze_world_contacts(scene.c_world, margin, list, room, total)
    });
    want.len()
}

#[test]
fn contacts_of_all_pairs() {
    let mut counts = [0; 3];
    for seed in 0..12 {
        let mut scene = Scene::empty(seed);
        (0..40).for_each(|_| scene.spawn());
        for (count, margin) in counts.iter_mut().zip([0.0, 0.3, 1.0]) {
            (0..10).for_each(|_| scene.change());
            *count += assert_contacts(&mut scene, margin);
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn contacts_in_a_dense_pile() {
    let mut scene = Scene::empty(0);
    for _ in 0..270 {
        let at = Vec2::new(scene.rng.f32(), scene.rng.f32());
        scene.add(Specimen::point(Vec2::ZERO).rounded(0.5).at(at), Layers::default());
    }
    assert_eq!(assert_contacts(&mut scene, 0.5), 270 * 269 / 2);
}
