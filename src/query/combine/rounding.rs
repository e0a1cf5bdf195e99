//! Rounds new corners to floats on a chosen side of the edges that make them.

use std::cmp::Ordering::{self, Equal};

use glam::{BVec2, DVec2, Vec2};

use super::edge::{WoundEdge, sweep_key};
use super::offset::outward_normal;
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::accurate::accurate;
use crate::math::exact::number::Number;
use crate::math::exact::predicates::side_of;
use crate::math::measure::unit_or;
use crate::math::tolerances::combine::CORNER_STEPS;

/// The floats next to `point` on each axis: the greatest that are not above it, and the least that are not below.
fn cell_of(point: DVec2) -> Aabb {
    let nearest = point.as_vec2();
    let (over, under) = (nearest.as_dvec2().cmpgt(point), nearest.as_dvec2().cmplt(point));
    Aabb {
        min: Vec2::select(over, nearest.map(f32::next_down), nearest),
        max: Vec2::select(under, nearest.map(f32::next_up), nearest),
    }
}

/// The corner of the cell round `point` that has the fewest faults, and of those the nearest.
#[inline(always)]
fn best_corner(point: DVec2, faults: &impl Fn(Vec2) -> u32) -> (Vec2, u32) {
    let cell = cell_of(point);
    let mut best = (cell.min, (u32::MAX, 0.0));
    for upper in [[false, false], [true, false], [false, true], [true, true]] {
        let corner = Vec2::select(BVec2::from(upper), cell.max, cell.min) + 0.0;
        let score = (faults(corner), corner.as_dvec2().distance_squared(point));
        if score < best.1 {
            best = (corner, score);
        }
    }
    (best.0, best.1.0)
}

/// Where two edges cross, as floats within the boxes of both. If it can, it lies on those of the second
/// operand or on their side `toward`. `Equal` asks for the nearest floats.
pub(super) fn crossing_of(pair: [&WoundEdge; 2], toward: Ordering) -> Vec2 {
    // One order of the four ends, so that edges which coincide are cut at the same point.
    let [one, other] = pair.mapped(WoundEdge::ordered);
    let swapped = other.mapped(sweep_key) < one.mapped(sweep_key);
    let ends = if swapped { [other, one] } else { [one, other] };
    let divisor = accurate!(N => {
        let [before, after] = heights::<N>(ends);
        before - after
    });
    let coordinate = |axis: usize| {
        let scaled = accurate!(N => {
            let [before, after] = heights::<N>(ends);
            before * N::of(ends[0][1][axis]) - after * N::of(ends[0][0][axis])
        });
        scaled / divisor
    };
    let [one, other] = ends.mapped(|[from, to]| Aabb::spanning(from, to));
    let point = DVec2::from([0, 1].mapped(coordinate))
        .max(one.min.max(other.min).as_dvec2())
        .min(one.max.min(other.max).as_dvec2());
    let faults = |corner| {
        let guarded = pair.iter().filter(|edge| edge.is_second && toward != Equal);
        guarded.filter(|edge| side_of(edge.from, edge.to, corner) == toward.reverse()).count()
            as u32
    };
    best_corner(point, &faults).0
}

/// How far each end of the first edge is to the left of the second, times the length of the second.
#[inline(always)]
fn heights<N: Number>([ends, [from, to]]: [[Vec2; 2]; 2]) -> [N; 2] {
    let (from, to) = (N::vector(from), N::vector(to));
    [(to - from).cross(N::vector(ends[0]) - from), (to - from).cross(N::vector(ends[1]) - from)]
}

/// Appends the corners of a ring that has the solid on its left, rounded so that no edge moves inward.
/// Edges that are not along an axis move outward by at least `margin`.
pub(super) fn round_outward(ring: &[DVec2], margin: f64, corners: &mut Vec<Vec2>) -> Result<()> {
    let normal_after = |index| outward_normal(ring, index, DVec2::ZERO);
    let mut before = normal_after(ring.len() - 1);
    for (index, &corner) in ring.iter().enumerate() {
        let normals = [before, normal_after(index)];
        before = normals[1];
        let margins = normals.mapped(|normal| if is_slanted(normal) { margin } else { 0.0 });
        if let Some(rounded) = beyond_both(corner, normals, margins) {
            corners.try_push(rounded)?;
            continue;
        }
        // A needle gets a blunt tip, and the sides of a narrow notch cross.
        let is_tip = normals[0].perp_dot(normals[1]) >= 0.0;
        let ahead = if is_tip { normals[0].perp() } else { DVec2::ZERO };
        for (way, length) in [(normals[0], margins[0]), (ahead, margin), (normals[1], margins[1])] {
            let cell = cell_of(corner + way * length);
            corners.try_push(Vec2::select(way.cmpgt(DVec2::ZERO), cell.max, cell.min) + 0.0)?;
        }
    }
    Ok(())
}

fn is_slanted(normal: DVec2) -> bool {
    normal.x != 0.0 && normal.y != 0.0
}

/// Floats near `corner` that are outside both of its edges by their margins, if there are any.
fn beyond_both(corner: DVec2, normals: [DVec2; 2], margins: [f64; 2]) -> Option<Vec2> {
    let faults = |point: Vec2| {
        let offset = point.as_dvec2() - corner;
        u32::from(offset.dot(normals[0]) < margins[0] || offset.dot(normals[1]) < margins[1])
    };
    // The search keeps to an edge that is along an axis, so that it stays flush.
    let along = |straight: DVec2, other: DVec2| straight.perp() * straight.perp_dot(other).signum();
    let way = match normals.mapped(is_slanted) {
        [false, true] => along(normals[0], normals[1]),
        [true, false] => along(normals[1], normals[0]),
        _ => unit_or(normals[0] + normals[1], DVec2::ZERO),
    };
    let stride = corner.abs().max_element() * f64::from(f32::EPSILON) + margins[0].max(margins[1]);
    let tries =
        CORNER_STEPS.iter().map(|steps| best_corner(corner + way * (stride * steps), &faults));
    tries.filter(|&(_, faults)| faults == 0).map(|(point, _)| point).next()
}
