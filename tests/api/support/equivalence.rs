//! Two descriptions of the same points must give the same answer to every query.

use fastrand::Rng;
use graze2d::{
    Line, Motion, PassageKind, Pose, QueryFilter, Relation, Shape, Vec2, World, cast, contacts,
    contains, distance, line_passages, outline_crossings, push_out, relate, signed_distance,
    time_of_impact,
};

use super::generate::{any_shape, lattice_point, lattice_pose, lattice_shape, pick, random_pose};

const CLOSE: f32 = 1e-4;

/// Both lie within about `reach` of `centre`, and are tried in random poses, rounded and not.
pub fn assert_alike(
    rng: &mut Rng,
    shapes: [Shape<'_>; 2],
    (centre, reach): (Vec2, i32),
    rounds: usize,
) {
    for _ in 0..rounds {
        let pose = pick(rng, [lattice_pose, lattice_pose, random_pose].as_slice())(rng, Vec2::ZERO);
        let radius = pick(rng, &[0.0, 0.0, 0.0, 0.5]);
        let [tested, known] = shapes.map(|shape| shape.posed(pose).rounded(radius));
        let near = place(pose, centre).round() + lattice_point(rng, reach);
        let probe = pick(rng, [lattice_shape, any_shape].as_slice())(rng, near * 2.0).scaled(0.5);
        compare(
            &probe.shape(),
            lattice_point(rng, 4),
            &tested,
            &known,
            &format!("{probe:?} {pose:?} {radius}"),
        );
    }
}

fn place(pose: Pose, point: Vec2) -> Vec2 {
    let mirrored = if pose.mirror { point.with_x(-point.x) } else { point };
    graze2d::rotation(pose.angle).unwrap().rotate(mirrored) + pose.position
}

fn compare(probe: &Shape<'_>, motion: Vec2, tested: &Shape<'_>, known: &Shape<'_>, case: &str) {
    let relation = relate(probe, known).unwrap();
    assert_eq!(
        [relate(probe, tested).unwrap(), relate(tested, probe).unwrap()],
        [relation; 2],
        "{case}"
    );

    let assert_close = |what: &str, measure: &dyn Fn(&Shape<'_>) -> f32| {
        let (got, want) = (measure(tested), measure(known));
        assert!((got - want).abs() <= CLOSE, "{what}: {got}, not {want}: {case} {motion}");
    };
    assert_close("distance", &|shape| distance(probe, shape).unwrap().distance);
    assert_close("cast", &|shape| {
        cast(probe, motion, shape).unwrap().map_or(2.0, |hit| hit.fraction)
    });
    assert_close("cast back", &|shape| {
        cast(shape, -motion, probe).unwrap().map_or(2.0, |hit| hit.fraction)
    });
    // A little thickness closes the slots that fit exactly, which either may skip.
    let thick = probe.rounded(probe.radius + 0.01);
    assert_close("push-out", &|shape| push_out(&thick, shape).unwrap().offset.length());
    if tested.radius == 0.0 {
        assert_close("depth", &|shape| {
            signed_distance(probe.pose.position, shape).unwrap().distance
        });
    }

    if let Some(hit) = cast(probe, motion, tested).unwrap().filter(|hit| !hit.started_inside) {
        let in_front = |shape| {
            signed_distance(hit.point + hit.normal * 0.01, shape).unwrap().distance >= -CLOSE
        };
        let other = cast(probe, motion, known).unwrap().unwrap();
        assert!(
            hit.normal.distance(other.normal) <= CLOSE || in_front(known),
            "{hit:?} {other:?} {case} {motion}"
        );
    }
    compare_outlines(probe, motion, [tested, known], case);

    let mut deepest = None::<f32>;
    contacts(probe, tested, 0.0, |contact| {
        deepest = contact.points().iter().map(|point| point.depth).chain(deepest).reduce(f32::max);
    })
    .unwrap();
    let shown = deepest.map_or(Relation::Apart, |depth| {
        if depth > 0.0 { Relation::Overlapping } else { Relation::Touching }
    });
    assert_eq!(shown, relation, "contacts: {case}");

    compare_with_a_body(probe, motion, tested, case);
}

fn compare_with_a_body(probe: &Shape<'_>, motion: Vec2, tested: &Shape<'_>, case: &str) {
    let (mut world, all) = (World::new().unwrap(), QueryFilter::default());
    world.create_body(tested, Default::default()).unwrap();
    let relation = relate(probe, tested).unwrap();
    assert_eq!(world.query_shape_any(probe, all), Ok(relation != Relation::Apart), "{case}");
    let hit = world.cast(probe, motion, all).map(|hit| hit.map(|hit| hit.hit));
    assert_eq!(hit, cast(probe, motion, tested), "{case} {motion}");
    let gap =
        world.query_nearest(probe, None, all).unwrap().map_or(f32::MAX, |near| near.gap.distance);
    assert_eq!(gap, distance(probe, tested).unwrap().distance, "{case}");

    world.create_body(probe, Default::default()).unwrap();
    let in_world = world.pairs().unwrap().next().map_or(Relation::Apart, |pair| pair.relation);
    assert_eq!(in_world, relation, "world: {case}");
}

fn compare_outlines(probe: &Shape<'_>, motion: Vec2, shapes: [&Shape<'_>; 2], case: &str) {
    let [got, want] = shapes.map(|shape| [contains(shape, probe), contains(probe, shape)]);
    assert_eq!(got, want, "contains: {case}");

    let line = Line::ray(probe.pose.position, probe.pose.position + motion);
    let [got, want] = shapes.map(|shape| {
        let mut list = Vec::new();
        line_passages(&line, shape, |passage| list.push((passage.kind, passage.t))).unwrap();
        // Where two roundings meet flush, a vertex that only one of the shapes has is a touch.
        list.retain(|&(kind, _)| shape.radius == 0.0 || kind != PassageKind::Touch);
        list
    });
    let same = got.len() == want.len()
        && got.iter().zip(&want).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() <= CLOSE);
    assert!(same, "passages: {got:?}, not {want:?}: {case} {motion}");

    // Along a shared stretch the two may have different corners, so only the places are compared.
    let [got, want] = shapes.map(|shape| {
        let mut list = Vec::new();
        outline_crossings(probe, shape, |crossing| list.push(crossing.point)).unwrap();
        list
    });
    let on_outline =
        |point: Vec2, shape| signed_distance(point, shape).unwrap().distance.abs() <= 0.01;
    let sound = got.iter().all(|&point| on_outline(point, shapes[1]));
    assert!(
        shapes[0].radius > 0.0 || (sound && got.is_empty() == want.is_empty()),
        "crossings: {got:?} {case}"
    );

    let swing = Motion::new(motion, 0.7);
    let [got, want] = shapes.map(|shape| {
        time_of_impact(probe, swing, shape, Motion::default())
            .unwrap()
            .map_or(2.0, |hit| hit.fraction)
    });
    assert!((got - want).abs() <= 0.01, "time of impact: {got}, not {want}: {case} {motion}");
}
