//! Rings of any mess. Every method must agree, and so must a count of crossings.
#![no_main]

use graze2d::{Geometry, PolygonMethod, Relation, Shape, Vec2, Volume};
use graze2d_fuzz::{Input, check_law, relation, trace};

graze2d_fuzz::target!(run);

fn run(input: &mut Input<'_>) {
    let check = input.below(4);
    let rings: Vec<_> = (0..=input.below(4)).map(|_| input.points(20)).collect();
    trace!(rings);
    let (points, sizes) = (rings.concat(), Vec::from_iter(rings.iter().map(|it| it.len() as u32)));
    let polygon = Geometry::polygon_with_rings(&points, &sizes).unwrap();

    let point = input.point();
    if let Some(inside) = is_inside(point, &rings) {
        let want = if inside { Relation::Overlapping } else { Relation::Apart };
        assert_eq!(relation(&Shape::point(point), &Shape::geometry(&polygon)), want, "{point}");
    }
    if check > 0 {
        return check_law(input, &polygon);
    }

    let volume = [Volume::Box, Volume::Circle, Volume::OrientedBox][input.below(3) as usize];
    let twin = Geometry::polygon_with_method(&points, &sizes, PolygonMethod::Hierarchy(volume));
    let (probe, shape) = (input.shape(&[&polygon]), input.dressed(Shape::geometry(&polygon)));
    trace!(volume, probe, shape);
    let twin = twin.unwrap();
    let twin = Shape { core: Shape::geometry(&twin).core, ..shape };
    assert_eq!(relation(&probe, &shape), relation(&probe, &twin));
}

/// By the even-odd rule, unless the point is so near an edge's line that `f64` cannot tell.
fn is_inside(point: Vec2, rings: &[Vec<Vec2>]) -> Option<bool> {
    let mut inside = false;
    for (from, to) in rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1))) {
        let [from, to] = [from, to].map(|end| end.as_dvec2() - point.as_dvec2());
        if from.y.min(to.y) <= 0.0 && from.y.max(to.y) >= 0.0 {
            let turn = from.perp_dot(to);
            if turn.abs() <= (from.perp() * to).abs().element_sum() * 1e-14 {
                return None;
            }
            inside ^= (from.y > 0.0) != (to.y > 0.0) && (turn > 0.0) == (to.y > 0.0);
        }
    }
    Some(inside)
}
