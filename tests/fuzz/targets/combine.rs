//! Shapes of any kinds, combined one after another. Points away from both outlines must be where the
//! operation says, and what was subtracted must be free.
#![no_main]

use graze2d::{Combine, Geometry, Relation, Shape, Vec2, Volume, combine, distance};
use graze2d_fuzz::{Input, check_law, relation, trace};

graze2d_fuzz::target!(run);

fn run(input: &mut Input<'_>) {
    let check = input.below(4);
    let outlines = [input.points(12), input.points(8)];
    trace!(outlines);
    let [mut ground, polygon] = outlines.map(|points| Geometry::polygon(&points).unwrap());
    let compound = Geometry::compound(&[input.shape(&[&polygon]), input.primitive()]);
    let Ok(compound) = compound else { return };
    for _ in 0..=input.below(3) {
        let (a, b) = (input.dressed(Shape::geometry(&ground)), input.shape(&[&polygon, &compound]));
        let operation =
            [Combine::Union, Combine::Subtract, Combine::Intersect][input.below(3) as usize];
        trace!(a, b, operation);
        let result = match combine(&a, &b, operation, 1e14) {
            Ok(result) => result,
            Err(error) => return assert!(error.message().starts_with("result.vertex"), "{error}"),
        };
        let placed = Shape::geometry(&result).posed(a.pose);
        if operation == Combine::Subtract && b.radius > 0.0 {
            assert_ne!(relation(&placed, &b), Relation::Overlapping);
        }
        let point = input.point() + 0.25;
        if check >= 2
            && let slack = slack(&a, &b)
            && let Some(in_a) = holds(point, &a, slack)
            && let Some(in_b) = holds(point, &b, slack)
        {
            let want = match operation {
                Combine::Union => in_a || in_b,
                Combine::Subtract => in_a && !in_b,
                _ => in_a && in_b,
            };
            assert_eq!(relation(&Shape::point(point), &placed) != Relation::Apart, want, "{point}");
        }
        ground = result;
    }
    if check == 0 {
        for island in Shape::geometry(&ground).islands(0.0).unwrap() {
            assert_eq!(Shape::geometry(&island).islands(0.0).unwrap().len(), 1);
        }
    } else if check == 1 {
        check_law(input, &ground);
    }
}

/// How far rounding may move an outline.
fn slack(a: &Shape<'_>, b: &Shape<'_>) -> f32 {
    let reach = |shape: &Shape<'_>| {
        let circle = shape.enclose(Volume::Circle).unwrap();
        let centre = distance(&Shape::point(Vec2::ZERO), &circle.rounded(0.0));
        centre.map_or(f32::MAX, |gap| gap.distance + circle.radius + shape.pose.position.length())
    };
    (reach(a) + reach(b)) * 1e-4 + 1e-18
}

/// Whether a shape holds a point, unless its outline, or the coarsest drawing of its arcs, is near.
fn holds(point: Vec2, shape: &Shape<'_>, slack: f32) -> Option<bool> {
    let size = shape.enclose(Volume::Circle).unwrap().radius;
    let depth = graze2d::signed_distance(point, shape).ok()?.distance;
    // A compound's children may have radii too, so any arc may be as large as the shape.
    (depth.abs() > slack + size / 7.0).then_some(depth < 0.0)
}
