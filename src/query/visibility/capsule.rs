//! The side of a rounded edge that faces the eye, as a chain of segments.
//!
//! The chain starts and ends at the tangents from the eye, so its shadow is that of the true curve, whatever
//! the tolerance. Chords drawn without regard to the eye would let it see between circles that touch.

use std::cmp::Ordering::{Equal, Less};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::DVec2;

use super::horizon::{Horizon, direction};
use super::occluders::{OccluderRank, PolarPoint};
use crate::error::Result;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::VERTEX;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::RadiusSum;
use crate::math::measure::widest_chord_angle;
use crate::math::tolerances::visibility::{LEAST_ARC, TANGENT_MARGIN};
use crate::shape::{Edge, PartRun, ShapeView};

/// Draws the rounded edges of one shape onto a horizon.
pub(super) struct CapsulePen<'p> {
    pub horizon: &'p mut Horizon,
    pub view: &'p ShapeView<'p>,
    pub eye: &'p Vertex<'p>,
    pub tolerance: f32,
    pub rank: OccluderRank,
}

/// How much a radius grows about a vertex, so that rounding cannot open a seam. It is more than the error of
/// a point of the chain, and keeps that point within the boxes of the edge tree.
fn growth(centre: &Vertex<'_>, radius: f64) -> f64 {
    (centre.error_bound + radius * VERTEX) / 2.0
}

impl CapsulePen<'_> {
    /// Returns false if the radius is too small for `f64` to tell from none, so that the core must stand in.
    pub fn draw(&mut self, edge: &Edge<'_>) -> Result<bool> {
        let (segment, radius) = (&edge.segment, edge.radius());
        let margin = 4.0 * growth(&segment.from, radius).max(growth(&segment.to, radius));
        let (share, normal) = (segment.nearest_share(DVec2::ZERO), segment.normal());
        let nearest = segment.point_at(share);
        let toward_eye = if normal.dot(nearest) > 0.0 { -normal } else { normal };
        if nearest.length() <= radius + margin {
            let reach = RadiusSum([radius as f32, 0.0, 0.0]);
            let order = segment.compare_distance(self.eye, reach);
            if order == Less {
                return self.horizon.blind_all_round().map(|()| true);
            }
            if radius > margin && (order == Equal || nearest != DVec2::ZERO) {
                let is_beside = 0.0 < share && share < 1.0;
                let inward = if is_beside { -toward_eye } else { nearest.normalize_or(DVec2::X) };
                return self.blind_half(inward).map(|()| true);
            }
        }
        if radius <= margin {
            return Ok(false);
        }
        if segment.is_point() {
            return self
                .cap(edge, &segment.from, segment.from.at.normalize().perp())
                .map(|()| true);
        }
        let side = [&segment.from, &segment.to]
            .mapped(|end| end.at + toward_eye * (radius + growth(end, radius)));
        self.chord(side.mapped(PolarPoint::computed), self.view.part_run(edge))?;
        self.cap(edge, &segment.to, normal)?;
        self.cap(edge, &segment.from, -normal).map(|()| true)
    }

    /// The eye is on the surface, and sees nothing on the side of the tangent that `inward` points to.
    fn blind_half(&mut self, inward: DVec2) -> Result<()> {
        let [from, to] = [-1.0, 1.0].mapped(|side| inward.perp() * side - inward * TANGENT_MARGIN);
        let from = self.horizon.mark(&direction(from)?, self.rank)?;
        let to = self.horizon.mark(&direction(to)?, self.rank)?;
        self.horizon.blind(from, to)
    }

    /// Draws what faces the eye of the half circle about `centre` that starts at the unit vector `start`.
    fn cap(&mut self, edge: &Edge<'_>, centre: &Vertex<'_>, start: DVec2) -> Result<()> {
        let (radius, distance) =
            (edge.radius() + growth(centre, edge.radius()), centre.at.length());
        let (toward_eye, cos) = (-centre.at / distance, (radius / distance).min(1.0));
        let (sin, half) = (((1.0 - cos) * (1.0 + cos)).sqrt(), libm::acos(cos));
        let tangent = |sin| toward_eye.rotate(DVec2::new(cos, sin));
        // Angles count from `start`.
        let crown = start.perp();
        let middle = FRAC_PI_2 + libm::atan2(crown.perp_dot(toward_eye), crown.dot(toward_eye));
        let first = if middle > half { (middle - half, tangent(-sin)) } else { (0.0, start) };
        let last = if middle + half < PI { (middle + half, tangent(sin)) } else { (PI, -start) };
        if first.0 >= last.0 {
            return Ok(());
        }

        // The points in between lie in fixed directions, so the caps of edges that share an end coincide.
        let count = (TAU / widest_chord_angle(self.tolerance.into(), edge.radius())).ceil();
        let (step, base) = (TAU / count, libm::atan2(start.y, start.x));
        let low = ((base + first.0 + LEAST_ARC) / step).ceil() as i32;
        let high = ((base + last.0 - LEAST_ARC) / step).floor() as i32;
        let between = (low..=high).map(|index| {
            let (sin, cos) = libm::sincos(step * f64::from(index.rem_euclid(count as i32)));
            DVec2::new(cos, sin)
        });
        let point = |way: DVec2| PolarPoint::computed(centre.at + way * radius);
        let parts = PartRun::single(self.view.part_at(edge, centre.at));
        let mut previous = point(first.1);
        for next in between.chain([last.1]).map(point) {
            self.chord([previous, next], parts)?;
            previous = next;
        }
        Ok(())
    }

    fn chord(&mut self, ends: [Option<PolarPoint>; 2], parts: PartRun) -> Result<()> {
        let [Some(from), Some(to)] = ends else { return Ok(()) };
        self.horizon.add(&[from, to], self.rank, parts)
    }
}
