//! Tests candidate push-outs with the exact relation, and falls back on rings of probes when the
//! search gives up.

use glam::{DVec2, Vec2};

use crate::math::relation::Relation;
use crate::math::rotation::directions;
use crate::math::tolerances::push_out::{
    CLOSE_SPAN, PROBE_DIRECTIONS, PROBE_GROWTH, PROBE_HALVINGS, PROBE_LEAP,
};
use crate::query::relate::relate_placed;
use crate::query::safe_side::{push_out_offset, rounding_error_along};
use crate::shape::{Placed, ShapeView};

/// Tries moves of `a` the way the caller will apply them.
pub(super) struct Trial<'t> {
    pub a: &'t Placed<'t>,
    pub b: &'t Placed<'t>,
}

impl Trial<'_> {
    /// Whether moving `a` by `offset`, rounded to `f32`, ends the overlap.
    #[inline(never)]
    pub fn frees(&self, offset: DVec2) -> bool {
        relate_placed(&self.a.moved_by(offset.as_vec2()), self.b) != Relation::Overlapping
    }

    /// [`push_out_offset`] for a move that ends on two `walls`, given as normals and right to within
    /// `error_bound`. A position that is surely behind either needs no exact test, and at most `trials`
    /// others get one.
    pub fn rounded(
        &self,
        (ideal, nudge): (DVec2, DVec2),
        (walls, error_bound): ([DVec2; 2], f64),
        mut trials: usize,
    ) -> Option<Vec2> {
        let (start, mut refused) = (self.a.placement.position, Vec2::NAN);
        push_out_offset(ideal, nudge, |offset| {
            let position = start + offset.as_vec2();
            let beyond = position.as_dvec2() - start.as_dvec2() - ideal;
            std::mem::replace(&mut refused, position) != position
                && walls.iter().all(|wall| wall.dot(beyond) >= -error_bound)
                && trials.checked_sub(1).inspect(|&left| trials = left).is_some()
                && self.frees(offset)
        })
    }

    /// How far along `normal` a move may be off once it is rounded and added to the position.
    pub fn clearance(&self, ideal: DVec2, normal: DVec2, error_bound: f64) -> f64 {
        let magnitudes = ideal.abs() + (ideal + self.a.placement.position.as_dvec2()).abs();
        rounding_error_along(normal, magnitudes)
            + 4.0 * error_bound
            + 2.0 * f64::from(f32::MIN_POSITIVE)
    }

    /// Some move that ends the overlap, found by widening rings of probes beyond the distance
    /// `blocked`.
    #[cold]
    pub fn probe_around(&self, blocked: f64) -> DVec2 {
        let (a, b) = ShapeView::pair(self.a, self.b);
        let smaller = a.extent().size().min(b.extent().size());
        let close = smaller / CLOSE_SPAN..smaller * CLOSE_SPAN;
        let mut near = blocked.max(f32::MIN_POSITIVE.into());
        loop {
            // This ends: the shapes are bounded, and the rings grow geometrically.
            let mut far = near * if close.contains(&near) { PROBE_GROWTH } else { PROBE_LEAP };
            if let Some(direction) =
                directions(PROBE_DIRECTIONS).find(|&direction| self.frees(direction * far))
            {
                for _ in 0..PROBE_HALVINGS {
                    let middle = near.midpoint(far);
                    *(if self.frees(direction * middle) { &mut far } else { &mut near }) = middle;
                }
                return direction * far;
            }
            near = far;
        }
    }
}
