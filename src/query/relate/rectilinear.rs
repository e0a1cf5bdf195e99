//! The exact relation of boxes, masks and other outlines of only level and upright edges, while both stand
//! square to the axes. This is how sprites rest on each other, where every float filter is unsure.
//!
//! Where two such areas overlap, a level edge of one has the other's solid just inside it. A line just
//! inside an edge lies on no edge, so plain comparisons of coordinates decide what it meets.

use std::ops::ControlFlow::{Break, Continue};

use glam::{DVec2, Vec2};

use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::number::{Number, Unrounded};
use crate::math::relation::Relation;
use crate::query::safe_side::rounded_down;
use crate::shape::{Core, EdgeTree, Leaf, Placed};

/// A shape's edges, and whether its solid is to their left. A box keeps its edges in `spare`.
fn rectilinear<'t>(
    shape: &Placed<'t>,
    spare: &'t mut Option<Leaf>,
) -> Option<(EdgeTree<'t>, bool)> {
    if shape.radius > 0.0 || !shape.placement.is_aligned() {
        return None;
    }
    if let Core::Box(min, max) = shape.core {
        return Some((EdgeTree::of_box(Aabb { min, max }, spare), true));
    }
    let outline = shape.core.content()?.outline().filter(|it| it.is_rectilinear && it.untangled)?;
    Some((outline.tree(), outline.winding?.solid_is_left))
}

/// The greatest floats that are not above a point's coordinates.
fn floor(point: DVec2) -> Vec2 {
    Vec2::new(rounded_down(point.x), rounded_down(point.y))
}

/// The next float down. For a host that takes subnormals for zero, that is the next normal one.
fn float_below(value: f32) -> f32 {
    Some(value.next_down()).filter(|&below| below < value).unwrap_or(-f32::MIN_POSITIVE)
}

/// None for any other shapes, and if a coordinate of one in the frame of the other is not exact in `f64`.
#[inline(never)]
pub(super) fn relate_rectilinear(a: &Placed<'_>, b: &Placed<'_>) -> Option<Relation> {
    let mut spares = (None, None);
    let shapes = [(a, rectilinear(a, &mut spares.0)?), (b, rectilinear(b, &mut spares.1)?)];
    let mut relation = Relation::Apart;
    for ((ours, (tree, solid_is_left)), (theirs, (other, _))) in
        [(shapes[0], shapes[1]), (shapes[1], shapes[0])]
    {
        let seen = ours.placement.seen_from(&theirs.placement);
        // The level edges of the one must be level in the frame of the other.
        if seen.x_axis.x == 0.0 {
            return None;
        }
        let signs = DVec2::new(seen.x_axis.x.into(), seen.y_axis.y.into());
        let [from, to] =
            [theirs, ours].mapped(|it| theirs.placement.turn_back(it.placement.position));
        let exactly = |point: Vec2| {
            let on = |axis: usize| {
                let shift = Unrounded::of(to[axis]) - Unrounded::of(from[axis]);
                (Unrounded::of(signs[axis] * f64::from(point[axis])) + shift).value()
            };
            Some(DVec2::new(on(0)?, on(1)?))
        };
        let region = theirs.placement.seen_from(&ours.placement).bounds(other.bounds, 0.0);
        let search = tree.each_in_box(region, |edge| {
            let (start, end) = tree.edge_ends(edge);
            let Some((from, to)) = exactly(start).zip(exactly(end)) else { return Break(()) };
            let AabbF64 { min, max } = AabbF64::spanning(from, to);
            if from.y == to.y {
                let (low, high) = (floor(min), -floor(-max));
                let solid_is_above = (solid_is_left == (start.x < end.x)) == (signs.y > 0.0);
                let height = if solid_is_above { low.y } else { float_below(high.y) };
                if other.has_solid_above(height, [low.x, high.x]) {
                    relation = Relation::Overlapping;
                    return Break(());
                }
            }
            if relation == Relation::Apart {
                // Such an edge is its own box. Rounding inward keeps every comparison with a float as it is.
                let inward = Aabb { min: -floor(-min), max: floor(max) };
                if other.each_in_box(inward, |_| Break(())).is_break() {
                    relation = Relation::Touching;
                }
            }
            Continue(())
        });
        if search.is_break() {
            return (relation == Relation::Overlapping).then_some(relation);
        }
    }
    Some(relation)
}
