//! Where eight boxes or eight edges lie as seen from the eye, for culling them all in one SIMD pass.

use fearless_simd::{f64x8, mask64x8, prelude::*};
use glam::DVec2;

use super::angle::{ACCURACY, ANGLE_ERROR, Footprint, Nearness};
use crate::math::simd::dispatch::set_lanes;

pub(super) const LANES: usize = 8;

/// Boxes by their least and greatest corners, or edges by their ends.
#[derive(Default)]
pub(super) struct PointPairs8 {
    x: [[f64; LANES]; 2],
    y: [[f64; LANES]; 2],
    /// Of either end of an edge.
    error_bounds: [f64; LANES],
    pub count: usize,
    pub are_edges: bool,
}

impl PointPairs8 {
    /// There must be room.
    #[inline(always)]
    pub fn push(&mut self, a: DVec2, b: DVec2, error_bound: f64) {
        let lane = self.count % LANES;
        (self.x[0][lane], self.y[0][lane], self.x[1][lane], self.y[1][lane]) = (a.x, a.y, b.x, b.y);
        self.error_bounds[lane] = error_bound;
        self.count += 1;
    }
}

/// A [`Footprint`] for each lane.
pub(super) struct Footprints8 {
    from: [f64; LANES],
    to: [f64; LANES],
    nearness: [f64; LANES],
    /// The lanes that must not be culled in SIMD: they pass +x, reach the eye, or are too inaccurate.
    pub unsure: u64,
    /// The edges whose second end has the greater pseudo-angle.
    pub rising: u64,
}

/// The pseudo-angles of eight points, and their |x| + |y|.
#[inline(always)]
fn polar8<S: Simd>(x: f64x8<S>, y: f64x8<S>) -> (f64x8<S>, f64x8<S>) {
    let length = (x.abs() + y.abs()).max(f64::MIN_POSITIVE);
    let share = x / length;
    (y.simd_lt(0.0).select(share + 3.0, -share + 1.0), length)
}

impl Footprints8 {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, pairs: &PointPairs8) -> Self {
        let load = |lanes: [f64; LANES]| f64x8::simd_from(simd, lanes);
        let (ax, ay, bx, by) =
            (load(pairs.x[0]), load(pairs.y[0]), load(pairs.x[1]), load(pairs.y[1]));
        // The point of each box that is nearest to the eye.
        let (x, y) = (ax.min(bx).max(0.0).min(ax.max(bx)), ay.min(by).max(0.0).min(ay.max(by)));
        let mut gap = x.abs() + y.abs();
        let (from, to, unsure, rising);
        if pairs.are_edges {
            let ((a, a_length), (b, b_length)) = (polar8(ax, ay), polar8(bx, by));
            let shortest = a_length.min(b_length);
            (from, to, rising) = (a.min(b), a.max(b), a.simd_lt(b).to_bitmask());
            // Within one quadrant an edge is nearest at an end. Across an axis, its box must do.
            let error_bounds = load(pairs.error_bounds);
            let within_one = (ax * bx).simd_gt(0.0) & (ay * by).simd_gt(0.0);
            gap = within_one.select(shortest, gap - error_bounds * 2.0);
            let is_blurred = error_bounds.simd_ge(ay.abs().min(by.abs()).min(shortest * ACCURACY));
            unsure = is_blurred | (to - from).simd_gt(1.5);
        } else {
            // A corner of the silhouette has the nearest coordinate on one axis, unless the box lies wholly
            // to one side on the other.
            let [right, left, above, below] =
                [x.simd_gt(0.0), x.simd_lt(0.0), y.simd_gt(0.0), y.simd_lt(0.0)];
            from =
                polar8(above.select(bx, below.select(ax, x)), right.select(ay, left.select(by, y)))
                    .0;
            to =
                polar8(above.select(ax, below.select(bx, x)), right.select(by, left.select(ay, y)))
                    .0;
            (unsure, rising) = (from.simd_gt(to + 1.0), 0);
        }
        let at_eye: mask64x8<S> = gap.simd_le(f64::MIN_POSITIVE);
        let nearness = f64x8::splat(simd, 1.0) / gap.max(f64::MIN_POSITIVE);
        let unsure = (unsure | at_eye).to_bitmask();
        Self { from: from.into(), to: to.into(), nearness: nearness.into(), unsure, rising }
    }

    /// Of a box. One that reaches the eye is nearer than anything that could hide it.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Footprint {
        Footprint { from: self.from[lane], to: self.to[lane], nearness: self.nearness[lane] }
    }

    /// The nearest of some lanes, or 0 if there are none.
    #[inline(always)]
    pub fn nearest(&self, lanes: u64) -> usize {
        let keys = (0..LANES)
            .map(|lane| (self.nearness[lane].to_bits() & !7 | lane as u64) * (lanes >> lane & 1));
        keys.max().unwrap_or(0) as usize % LANES
    }

    /// Pseudo-angles that are sure to hold some lanes between them.
    #[inline(always)]
    pub fn range(&self, lanes: u64) -> (f64, f64) {
        let (mut from, mut to) = (4.0, 0.0);
        for lane in set_lanes(lanes).map(|lane| lane % LANES) {
            from = if self.from[lane] < from { self.from[lane] } else { from };
            to = if self.to[lane] > to { self.to[lane] } else { to };
        }
        (from - ANGLE_ERROR, to + ANGLE_ERROR)
    }

    /// The lanes that may be seen between two pseudo-angles, in front of a line.
    #[inline(always)]
    pub fn in_front_of<S: Simd>(
        &self,
        simd: S,
        line: &Nearness,
        start: f64,
        end: f64,
    ) -> mask64x8<S> {
        let from = (f64x8::simd_from(simd, self.from) - ANGLE_ERROR).max(start);
        let to = (f64x8::simd_from(simd, self.to) + ANGLE_ERROR).min(end);
        let least = (from * line.slope).min(to * line.slope) + (line.base - line.error_bound);
        from.simd_le(to) & least.simd_le(f64x8::simd_from(simd, self.nearness))
    }
}
