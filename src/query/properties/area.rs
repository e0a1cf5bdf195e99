//! Area, centroid and inertia in closed form, by Green's theorem (the shoelace formula).

use std::cmp::Ordering::Greater;
use std::f64::consts::PI;

use glam::DVec2;

use super::Mass;
use super::union_outline::outer_stretches;
use crate::convex::{Convex, Corners};
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;
use crate::math::exact::accurate::accurate;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::predicates::{ImplicitPoint, Segment, SegmentIntersection};
use crate::math::sort::Introsort;
use crate::shape::ShapeView;

/// The strip between the y axis and a stretch of boundary that has the solid on its left.
fn strip(from: DVec2, along: DVec2) -> Mass {
    let middle = from + 0.5 * along;
    let moment = middle * middle.x + along * (along.x / 12.0);
    let (DVec2 { x, y }, DVec2 { x: run, y: rise }) = (middle, along);
    let inertia =
        x * (x * x / 3.0 + y * y) + (x * along.length_squared() + 2.0 * y * run * rise) / 12.0;
    Mass { amount: middle.x, moment: moment * DVec2::new(0.5, 1.0), inertia } * along.y
}

/// A rounded convex shape: the core, a rectangle on each side and a sector at each corner.
///
/// The outward offsets of these parts cancel in the moment, because the sides sum to the zero vector
/// and the sectors to a disc. So each part is weighed as if it stood on the core's outline. To the
/// inertia the offsets add r² times twice the core's area, r³ times its perimeter, and that of a disc.
pub(super) fn of_convex(convex: Convex<'_>, frame: &Frame, radius: f64, anchor: DVec2) -> Mass {
    let (count, corners) = (convex.corner_count(), Corners::new(convex, frame));
    let corner = |index: usize| corners.corner(index % count).at;
    Mass::sum((0..count).map(|index| {
        let (from, to) = (corner(index) - anchor, corner(index + 1) - anchor);
        let [along, next] = [index, index + 1].mapped(|start| corner(start + 1) - corner(start));
        let turn = match count {
            1 => 2.0 * PI,
            _ => libm::atan2(along.perp_dot(next).abs(), along.dot(next)),
        };
        let (core, length) = (strip(from, along) * f64::from(count > 2), along.length());
        let offsets = 2.0 * core.amount + (length + 0.25 * turn * radius) * radius;
        core + Mass::of_inertia(offsets * radius * radius)
            + Mass::rod(from.midpoint(to), length, length * radius)
            + Mass::at(to, 0.5 * turn * radius * radius)
    }))
}

/// The union of a compound's children.
pub(super) fn of_union(view: &ShapeView<'_>, anchor: DVec2) -> Result<Mass> {
    let mut mass = Mass::default();
    outer_stretches(view, &mut |edge, ends| {
        let [from, to] = ends.mapped(|end| end.rounded(anchor));
        mass = mass + strip(from, to - from) * f64::from(!edge.thin);
        Ok(())
    })?;
    Ok(mass)
}

/// The even-odd fill. Along a boundary edge the solid changes sides wherever another one passes.
pub(super) fn of_view(view: &ShapeView<'_>, anchor: DVec2) -> Result<Mass> {
    let (mut mass, mut cuts) = (Mass::default(), Vec::new());
    // Where the edge before ended, and whether the solid was on its left there.
    let mut before: Option<(Vertex<'_>, bool)> = None;
    for edge in view.edges().filter(|edge| !edge.thin) {
        let (segment, mut at_start) = (&edge.segment, 0);
        view.edges_meeting(&edge, &mut |other, meeting| {
            let at_ends = match meeting {
                SegmentIntersection::Ends { first, .. } => first,
                _ => [false; 2],
            };
            let on_left = |end| segment.side(end) == Greater;
            at_start += usize::from(!other.thin && at_ends[0]);
            if !other.thin
                && at_ends == [false; 2]
                && on_left(&other.segment.from) != on_left(&other.segment.to)
            {
                cuts.try_push(share_before(segment, &other.segment))
            } else {
                Ok(())
            }
        })?;
        let mut left = match before {
            Some((end, left)) if at_start == 1 && end.is(&segment.from) => left,
            _ => view.solid_beside(ImplicitPoint::Vertex(&segment.from), segment).left,
        };
        cuts.introsort_by(f64::total_cmp);
        let (from, along, mut done) = (segment.from.at - anchor, segment.vector(), 0.0);
        for cut in cuts.drain(..).chain([1.0]) {
            let sign = if left { 1.0 } else { -1.0 };
            mass = mass + strip(from + along * done, along * (cut - done)) * sign;
            (done, left) = (cut, !left);
        }
        before = Some((segment.to, !left));
    }
    Ok(mass)
}

/// How much of `segment` lies before `other`, which meets it and is not parallel.
fn share_before(segment: &Segment<'_>, other: &Segment<'_>) -> f64 {
    let before = accurate!(N => {
        Segment::new(segment.from, other.from).exact_vector::<N>().cross(other.exact_vector())
    });
    before / accurate!(N => segment.exact_vector::<N>().cross(other.exact_vector()))
}
