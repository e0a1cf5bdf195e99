//! The raw offset curve of a ring: its edges moved outward by a radius, and joined by arcs.
//!
//! At a hollow corner the curve goes in to the corner and out again. Its winding number is then that of
//! the ring, plus one for a rectangle on each edge and for a sector at each convex corner, so what is
//! positive is the rounded shape (Chen and McMains, Polygon Offsetting by Computing Winding Numbers, 2005).

use std::f64::consts::PI;

use glam::DVec2;

use crate::error::{Result, TryGrow};
use crate::math::exact::error_bounds::{MEASURE, PARALLEL};
use crate::math::measure::unit_or;
use crate::math::tolerances::combine::WHOLE_STEP_GRACE;

/// The unit normal, out of the solid, of a ring's edge from corner `index`. An edge without length counts as
/// running along `fallback`.
#[inline]
pub(super) fn outward_normal(ring: &[DVec2], index: usize, fallback: DVec2) -> DVec2 {
    -unit_or(ring.get(index + 1).unwrap_or(&ring[0]) - ring[index], fallback).perp()
}

/// How an offset curve is drawn.
#[derive(Clone, Copy)]
pub(super) struct ArcStyle {
    pub radius: f64,
    /// How far a segment may be from its arc, as a share of the radius.
    pub sag: f64,
    /// Whether segments are tangents of their arcs, rather than chords.
    pub is_outside: bool,
}

impl ArcStyle {
    /// Appends the curve round a ring that has the solid on its left, and no edge without length.
    pub fn offset(&self, ring: &[DVec2], curve: &mut Vec<DVec2>) -> Result<()> {
        if let [centre] = *ring {
            return self.arc(centre, DVec2::X, 2.0 * PI, curve);
        }
        let normal_after = |index| outward_normal(ring, index, DVec2::X);
        let mut before = normal_after(ring.len() - 1);
        for (index, &corner) in ring.iter().enumerate() {
            let after = normal_after(index);
            let (sin, cos) = (before.perp_dot(after), before.dot(after));
            // Where the ring turns straight back, rounding may make the tip of a needle seem hollow.
            let is_convex = sin > 0.0 || (cos < 0.0 && sin > -PARALLEL);
            // Placing a sliver far away may even turn it inside out. An arc the long way round is always safe.
            let is_doubtful = || {
                let ends = [index + ring.len() - 1, index + 1].map(|at| ring[at % ring.len()]);
                let shorter = corner.distance(ends[0]).min(corner.distance(ends[1]));
                -sin * shorter <= corner.abs().max_element() * MEASURE
            };
            let is_inverted = !is_convex && cos < 0.0 && is_doubtful();
            let is_hollow = sin < 0.0 && !is_convex && !is_inverted;
            if is_convex || is_inverted {
                let angle = libm::atan2(sin.abs(), cos);
                self.arc(corner, before, if is_convex { angle } else { 2.0 * PI - angle }, curve)?;
            } else {
                curve.try_push(corner + before * self.radius)?;
                if is_hollow {
                    curve.try_push(corner)?;
                }
            }
            if !self.is_outside || is_hollow {
                curve.try_push(corner + after * self.radius)?;
            }
            before = after;
        }
        Ok(())
    }

    /// Appends an arc that starts at the unit vector `start`, without its last point. Tangents need neither
    /// end, because the straight sides are the first and the last of them.
    fn arc(&self, centre: DVec2, start: DVec2, angle: f64, curve: &mut Vec<DVec2>) -> Result<()> {
        let cosine = if self.is_outside { (1.0 + self.sag).recip() } else { 1.0 - self.sag };
        let count = (angle / (2.0 * libm::acos(cosine)) - WHOLE_STEP_GRACE).ceil().max(1.0);
        let step = angle / count;
        let (first, reach) = if self.is_outside {
            (0.5, self.radius / libm::cos(0.5 * step))
        } else {
            (0.0, self.radius)
        };
        (0..count as u32).try_for_each(|index| {
            let (sin, cos) = libm::sincos(step * (first + f64::from(index)));
            curve.try_push(centre + start.rotate(DVec2::new(cos, sin)) * reach)
        })
    }
}
