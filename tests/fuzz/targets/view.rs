//! Views among shapes of any mess. Each stretch lies on its body, and no ray is stopped short of it.
#![no_main]

use graze2d::{BodyOptions, FieldOfView, Geometry, QueryFilter, Relation, Shape, World};
use graze2d::{Sighting, Vec2, distance};
use graze2d_fuzz::{Input, relation, trace};

graze2d_fuzz::target!(run);

fn run(input: &mut Input<'_>) {
    let [eye, a, b] = [(); 3].map(|()| input.point());
    let (min, max) = (eye.min(a - 8.0), eye.max(b + 16.0));
    let mut view = FieldOfView::new(eye, min, max).cone(input.angle(), input.angle().abs());
    view.tolerance = input.number().abs();
    let (ring, path) = (input.points(10), input.points(5));
    let geometries = [Geometry::polygon(&ring).unwrap(), Geometry::polyline(&path).unwrap()];
    let shapes = Vec::from_iter((0..input.below(9)).map(|_| input.shape(&geometries.each_ref())));
    trace!(view, ring, path, shapes);

    let (mut world, mut seen) = (World::new().unwrap(), Vec::new());
    let mut create = |shape| world.create_body(shape, BodyOptions::default()).unwrap();
    let bodies = Vec::from_iter(shapes.iter().map(&mut create));
    world.visible(&view, QueryFilter::default(), |sighting| seen.push(sighting)).unwrap();
    trace!(seen);

    let holds_eye = |shape| relation(&Shape::point(eye), shape) == Relation::Overlapping;
    assert!(seen.is_empty() || !shapes.iter().any(holds_eye));
    let gap = |a: &Shape<'_>, b: &Shape<'_>| distance(a, b).unwrap().distance;
    let size = |point: Vec2| point.abs().max_element();
    let reach = |shape: &Shape<'_>| {
        let local = match shape.core {
            graze2d::Core::Point(a) => size(a),
            graze2d::Core::Segment(a, b) | graze2d::Core::Box(a, b) => size(a).max(size(b)),
            _ => ring.iter().chain(&path).copied().map(size).fold(0.0, f32::max),
        };
        local + shape.radius + size(shape.pose.position)
    };
    let slack = 1e-5 * shapes.iter().map(reach).fold(size(min).max(size(max)), f32::max) + 1e-19;
    for Sighting { body, stroke, .. } in seen {
        let own = bodies.iter().position(|&id| Some(id) == body);
        let own = own.map_or(Shape::rectangle(min, max), |index| shapes[index]);
        for end in [stroke.a, stroke.b] {
            assert!(gap(&Shape::point(end), &own) <= slack, "{stroke:?}");
        }
        // A line of sight that keeps clear of the sides of its triangle may meet rounding, but no core.
        let [from, to] = [stroke.a, stroke.b].map(|end| end.as_dvec2() - eye.as_dvec2());
        let longest = from.length().max(to.length()).max(from.distance(to));
        if from.perp_dot(to) > 100.0 * f64::from(slack) * longest {
            // One line alone might run along a zero-width edge that is seen edge-on, and so hides nothing.
            let sights = [0.487, 0.511].map(|share| {
                let end = stroke.a.lerp(stroke.b, share);
                Shape::segment(eye.lerp(end, 0.05), eye.lerp(end, 0.95))
            });
            for core in shapes.iter().map(|shape| shape.rounded(0.0)) {
                let is_blocked = |sight| relation(sight, &core) == Relation::Overlapping;
                assert!(!sights.iter().all(is_blocked), "{stroke:?}");
            }
        }
    }
}
