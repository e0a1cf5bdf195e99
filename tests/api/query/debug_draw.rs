//! Debug outlines against the distance to the shapes that they draw.

use std::f32::consts::TAU;

use fastrand::Rng;
use graze2d::{
    BodyOptions, Geometry, Pose, QueryFilter, Shape, Stroke, Vec2, World, distance, rotation,
    strokes,
};

fn drawn(shape: &Shape<'_>, tolerance: f32) -> Vec<Stroke> {
    let mut list = Vec::new();
    strokes(shape, tolerance, |stroke| list.push(stroke)).unwrap();
    list
}

fn random_point(rng: &mut Rng, reach: i32) -> Vec2 {
    let whole = Vec2::new(rng.i32(-reach..=reach) as f32, rng.i32(-reach..=reach) as f32);
    if rng.bool() { whole } else { whole + Vec2::new(rng.f32(), rng.f32()) }
}

fn random_geometry(rng: &mut Rng) -> Geometry {
    let points: Vec<_> = (0..rng.usize(1..9)).map(|_| random_point(rng, 5)).collect();
    if rng.bool() { Geometry::polygon(&points) } else { Geometry::polyline(&points) }.unwrap()
}

fn random_shape<'g>(rng: &mut Rng, geometry: &'g Geometry) -> Shape<'g> {
    let (a, b) = (random_point(rng, 3), random_point(rng, 3));
    let shape = match rng.u8(..8) {
        0 => Shape::point(a),
        1 => Shape::segment(a, b),
        2 => Shape::rectangle(a, b),
        _ => Shape::geometry(geometry),
    };
    let angle = if rng.bool() { 0.0 } else { rng.f32() * TAU };
    let pose = Pose { position: random_point(rng, 30), angle, mirror: rng.bool() };
    shape.rounded(rng.choice([0.0, 0.25, 1.0, 4.0]).unwrap()).posed(pose)
}

#[test]
fn strokes_cover_the_surface_and_nothing_else() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..1000 {
        let geometry = random_geometry(&mut rng);
        let (shape, tolerance) =
            (random_shape(&mut rng, &geometry), rng.choice([0.004, 0.03]).unwrap());
        let (list, core) = (drawn(&shape, tolerance), shape.rounded(0.0));
        for point in
            list.iter().flat_map(|line| [0.0, 0.3, 0.5, 1.0].map(|at| line.a.lerp(line.b, at)))
        {
            let height = distance(&Shape::point(point), &core).unwrap().distance - shape.radius;
            assert!(
                (-tolerance - 1e-4..1e-4).contains(&height),
                "{point} is {height} off {shape:?}"
            );
        }
        for _ in 0..40 {
            let outside =
                shape.pose.position + rotation(rng.f32() * TAU).unwrap() * rng.f32() * 14.0;
            let gap = distance(&Shape::point(outside), &shape).unwrap();
            let passes = |line: &Stroke| {
                let off = distance(&Shape::point(gap.point_b), &Shape::segment(line.a, line.b));
                off.unwrap().distance <= tolerance * 1.5
            };
            assert!(gap.distance == 0.0 || list.iter().any(passes), "{} of {shape:?}", gap.point_b);
        }
    }
}

#[test]
fn nothing_is_drawn_twice() {
    let corners = [[0.0, 0.0], [8.0, 0.0], [8.0, 4.0], [4.0, 4.0], [4.0, 8.0], [0.0, 8.0]];
    let ell = Geometry::polygon(&corners.map(Vec2::from)).unwrap();
    for (shape, length) in [
        (Shape::circle([1.0, 2.0], 3.0), 3.0 * TAU),
        (Shape::capsule([0.0, 0.0], [3.0, 4.0], 1.0), 10.0 + TAU),
        (Shape::rectangle([0.0, 0.0], [3.0, 4.0]).rounded(5.0), 14.0 + 5.0 * TAU),
        (Shape::geometry(&ell), 32.0),
        (Shape::geometry(&ell).rounded(1.0), 30.0 + 1.25 * TAU),
    ] {
        let list = drawn(&shape.turned(0.7), 1e-30);
        assert!(list.len() < 800);
        assert!(
            (list.iter().map(|line| line.a.distance(line.b)).sum::<f32>() - length).abs() < 0.01
        );
    }
    assert_eq!(drawn(&Shape::circle([0.0, 0.0], 1e-9), 0.0).len(), 32);
    assert_eq!(drawn(&Shape::circle([0.0, 0.0], 1.0), 1e15).len(), 6);
}

#[test]
fn a_world_draws_what_is_in_view_in_order() {
    let (mut rng, mut world, mut bodies) = (Rng::with_seed(7), World::new().unwrap(), Vec::new());
    // Far bodies spread the others over more slots than one search orders.
    for user in 0..140_000 {
        let geometry = (user % 1000 == 0).then(|| random_geometry(&mut rng));
        let far = Shape::point([100.0 + user as f32, 0.0]);
        let shape = geometry.as_ref().map_or(far, |geometry| random_shape(&mut rng, geometry));
        let mut options = BodyOptions::default();
        options.user = user;
        let body = world.create_body(&shape, options).unwrap();
        if geometry.is_some() {
            bodies.extend(drawn(&shape, 0.0).into_iter().map(|stroke| (body, user, stroke)));
        }
    }
    for _ in 0..50 {
        let (a, b) = (random_point(&mut rng, 30), random_point(&mut rng, 30));
        let (skipped, mut found) = (rng.choice(&bodies).unwrap().0, Vec::new());
        let filter = QueryFilter::default().skipping(skipped);
        world
            .strokes(a, b, 0.0, filter, |line| found.push((line.body, line.user, line.stroke)))
            .unwrap();
        let in_view = |line: &Stroke| {
            line.a.min(line.b).cmple(a.max(b)).all() && line.a.max(line.b).cmpge(a.min(b)).all()
        };
        let expected = bodies.iter().filter(|(body, _, line)| *body != skipped && in_view(line));
        assert!(found.iter().eq(expected), "from {a} to {b}");
    }
}

#[test]
fn tile_maps_and_rounded_compounds_show_only_their_surface() {
    let length = |shape: &Shape<'_>| -> f32 {
        drawn(shape, 1e-4).iter().map(|line| line.a.distance(line.b)).sum()
    };
    let ell = Geometry::tile_map(&[1, 1, 1, 0], 2, [4.0, 4.0], &[]).unwrap();
    assert_eq!(length(&Shape::geometry(&ell)), 32.0);
    assert!((length(&Shape::geometry(&ell).rounded(1.0)) - (30.0 + 1.25 * TAU)).abs() < 0.01);

    let circles = [([0.0, 0.0], 1.0), ([1.0, 0.0], 1.0), ([0.0, 0.0], 0.5)];
    let lens = Geometry::compound(&circles.map(|(at, radius)| Shape::circle(at, radius))).unwrap();
    assert!((length(&Shape::geometry(&lens)) - TAU * 4.0 / 3.0).abs() < 0.01);
}

#[test]
fn a_view_of_a_large_map_gets_only_what_is_near() {
    let checkers: Vec<_> = (0..1001 * 1001).map(|cell: u32| (cell % 2) as u16).collect();
    let map = Geometry::tile_map(&checkers, 1001, [1.0, 1.0], &[]).unwrap();
    let (mut world, mut parts) = (World::new().unwrap(), Vec::new());
    world.create_body(&Shape::geometry(&map), BodyOptions::default()).unwrap();
    let note = |line: graze2d::BodyStroke| parts.push(line.stroke.part);
    world.strokes([500.5, 500.5], [501.5, 501.5], 0.0, QueryFilter::default(), note).unwrap();
    parts.sort_unstable();
    assert_eq!(parts, [501_001, 501_001, 502_001, 502_001]);
}
