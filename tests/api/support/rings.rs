//! The rings of a shape as lists, and the check that those of a combined shape are well formed.

use std::collections::BTreeSet;

use graze2d::{CrossingKind, Geometry, Rings, Shape, Vec2, segment_crossings};

use super::real::Point;

pub fn split(rings: &Rings) -> Vec<Vec<Vec2>> {
    let mut points = rings.points.iter().copied();
    rings.sizes.iter().map(|&size| points.by_ref().take(size as usize).collect()).collect()
}

pub fn rings_of(geometry: &Geometry) -> Vec<Vec<Vec2>> {
    split(&Shape::geometry(geometry).rings(0.0).unwrap())
}

pub fn edges_of(rings: &[Vec<Vec2>]) -> Vec<[Vec2; 2]> {
    let of_ring = |ring: &Vec<Vec2>| {
        Vec::from_iter((0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]]))
    };
    rings.iter().flat_map(of_ring).collect()
}

/// The directed edges, which do not depend on the order of the rings or on where each starts.
pub fn edge_set(shape: Shape<'_>) -> BTreeSet<[[u32; 2]; 2]> {
    let edges = edges_of(&split(&shape.rings(0.0).unwrap()));
    edges.iter().map(|edge| edge.map(|end| (end + 0.0).to_array().map(f32::to_bits))).collect()
}

pub fn area(geometry: &Geometry) -> f32 {
    Shape::geometry(geometry).area().unwrap()
}

/// Edges meet only at their ends, the solid is on their left, and every corner turns or touches another.
#[track_caller]
pub fn assert_sound(result: &Geometry, case: &dyn std::fmt::Debug) {
    let rings = rings_of(result);
    let edges = edges_of(&rings);
    let meetings = segment_crossings(&edges).unwrap();
    let mut degrees = vec![0; edges.len()];
    for meeting in meetings {
        let [a, b] = [meeting.a, meeting.b].map(|index| index as usize);
        let shared = edges[a].iter().filter(|end| edges[b].contains(end)).count();
        let is_point = meeting.crossing.kind == CrossingKind::Touch;
        assert!(shared == 1 && is_point, "{:?} meets {:?}: {case:?}", edges[a], edges[b]);
        degrees[a] += usize::from(edges[b].contains(&edges[a][0]));
        degrees[b] += usize::from(edges[a].contains(&edges[b][0]));
    }
    let befores =
        rings.iter().flat_map(|ring| ring.iter().cycle().skip(ring.len() - 1).take(ring.len()));
    for ((&[at, to], &before), degree) in edges.iter().zip(befores).zip(degrees) {
        let [before, at, to] = [before, at, to].map(Point::of);
        let turn = at.minus(&before).cross(&to.minus(&at)).sign();
        assert!(turn.is_ne() || degree > 1, "{:?} is no corner: {case:?}", at.rounded());
    }
    let anchor = edges.first().map_or(Vec2::ZERO, |edge| edge[0]).as_dvec2();
    let terms =
        edges.iter().map(|[a, b]| (a.as_dvec2() - anchor).perp_dot(b.as_dvec2() - anchor) / 2.0);
    let extent =
        edges.iter().map(|edge| edge[0].as_dvec2().distance_squared(anchor)).fold(0.0, f64::max);
    let error = (terms.sum::<f64>() - f64::from(area(result))).abs();
    assert!(error <= 1e-6 * extent + 1e-37, "a ring is reversed: {case:?}");
}
