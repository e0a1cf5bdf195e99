//! One step of conservative advancement: a lower bound on how long two moving, turning shapes stay
//! out of each other.
//!
//! Edges that are apart may come within half a skin of each other. Edges that already touch, or
//! that are level with each other, may sink in by a skin, or nothing could slide.

use std::cell::Cell;

use glam::DVec2;

use crate::math::aabb_f64::AabbF64;
use crate::math::measure::unit_or;
use crate::math::tolerances::time_of_impact::LONG_ENOUGH_STEP;
use crate::shape::{Edge, ShapeView};

/// The motion of two shapes at one instant. The unit of time is the whole motion.
pub(super) struct AdvancementStep {
    pub pivots: [DVec2; 2],
    /// The angular velocities.
    pub spins: [f64; 2],
    /// The velocity of the first pivot, relative to the second.
    pub velocity: DVec2,
    /// The time until the motion ends.
    pub remaining: f64,
    /// Surfaces this near count as touching.
    pub skin: f64,
    /// The rounding error of the first shape's position, where it is too far away for the skin to
    /// cover that.
    pub position_error: f64,
}

/// The least and greatest distance of something from a pivot.
type Annulus = [f64; 2];

impl AdvancementStep {
    /// The velocity of the first shape at a point, relative to the second.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        let swing = |index: usize| (point - self.pivots[index]).perp() * self.spins[index];
        self.velocity + swing(0) - swing(1)
    }

    /// The longest safe step, and how many pairs of edges touch.
    pub fn longest(&self, a: &ShapeView<'_>, b: &ShapeView<'_>) -> (f64, u64) {
        let (length, mut touching) = (Cell::new(self.remaining), 0);
        let cost = |ours: &AabbF64, theirs: &AabbF64| {
            let time = self.for_boxes([ours, theirs]);
            if time >= LONG_ENOUGH_STEP && ours.size() + theirs.size() < ours.gap(theirs) {
                length.set(length.get().min(time));
                return f64::INFINITY;
            }
            time
        };
        a.search_pairs(b, cost, self.remaining, |ours, theirs| {
            let points = ours.segment.nearest_points(&theirs.segment);
            let gap = points.0.distance(points.1) - (ours.radius() + theirs.radius());
            touching += u64::from(gap <= self.skin);
            let toward = unit_or(points.1 - points.0, DVec2::ZERO);
            length.set(self.for_edges([ours, theirs], toward, length.get()));
            length.get()
        });
        (length.get(), touching)
    }

    /// The time that it takes at `speed` to close `gap` to one skin.
    fn time_to_touch(&self, gap: f64, speed: f64) -> f64 {
        let room = gap - self.skin - self.position_error;
        if room > 0.0 { room / speed.max(0.0).abs() } else { 0.0 }
    }

    /// A safe step from distances to the pivots, which no turn about that pivot changes, however
    /// fast. `rings[i][j]` is the annulus about pivot j that holds the box or edge of shape i.
    fn for_rings(&self, rings: [[Annulus; 2]; 2]) -> f64 {
        let (speed, arms) = (self.velocity.length(), [rings[0][0][1], rings[1][1][1]]);
        let about = |pivot: usize| {
            let (own, other) = (rings[pivot][pivot], rings[1 - pivot][pivot]);
            let gap = (other[0] - own[1]).max(own[0] - other[1]);
            self.time_to_touch(gap, speed + self.spins[1 - pivot].abs() * arms[1 - pivot])
        };
        let between_discs = self.pivots[0].distance(self.pivots[1]) - arms[0] - arms[1];
        about(0).max(about(1)).max(self.time_to_touch(between_discs, speed))
    }

    /// A safe step for whatever lies in two AABBs, one of each shape.
    fn for_boxes(&self, boxes: [&AabbF64; 2]) -> f64 {
        let between = (boxes[1].min - boxes[0].max).max(DVec2::ZERO)
            - (boxes[0].min - boxes[1].max).max(DVec2::ZERO);
        if between == DVec2::ZERO {
            return 0.0;
        }
        let ring = |extent: &AabbF64, pivot: DVec2| {
            let nearest = pivot.max(extent.min).min(extent.max);
            [nearest.distance(pivot), (extent.max - pivot).max(pivot - extent.min).length()]
        };
        let rings = boxes.map(|extent| self.pivots.map(|pivot| ring(extent, pivot)));
        let swing = self.spins[0].abs() * rings[0][0][1] + self.spins[1].abs() * rings[1][1][1];
        let gap = between.length();
        self.time_to_touch(gap, self.velocity.dot(between) / gap + swing).max(self.for_rings(rings))
    }

    /// A safe step for two edges, up to `limit`: the best that any separating axis or the annuli
    /// give. `toward` points from the first edge to the second, and is zero if they meet.
    fn for_edges(&self, edges: [&Edge<'_>; 2], toward: DVec2, limit: f64) -> f64 {
        let mut longest = 0.0f64;
        for owner in 0..2 {
            let normal = edges[owner].segment.normal();
            for axis in [[toward, -toward][owner], normal, -normal] {
                if axis != DVec2::ZERO && longest < limit {
                    longest = longest.max(self.along_axis(edges, owner, axis));
                }
            }
        }
        if longest < limit {
            let ring = |edge: &Edge<'_>, pivot: DVec2| {
                let (segment, radius) = (&edge.segment, edge.radius());
                let farthest = segment.from.at.distance(pivot).max(segment.to.at.distance(pivot));
                [segment.nearest_to(pivot).distance(pivot) - radius, farthest + radius]
            };
            longest = longest
                .max(self.for_rings(edges.map(|edge| self.pivots.map(|pivot| ring(edge, pivot)))));
        }
        longest.min(limit)
    }

    /// How long the other edge stays beyond the edge of `owner`, along an axis that turns with that.
    ///
    /// Seen from the owner, an end stands at R(−ω₀t)·(x + vt) + R((ω₁ − ω₀)t)·r, so its acceleration is
    /// at most ω₀²·|x + vt| + 2·|ω₀|·|v| + (ω₁ − ω₀)²·|r|, and its gap stays above a parabola.
    fn along_axis(&self, edges: [&Edge<'_>; 2], owner: usize, axis: DVec2) -> f64 {
        let ends = |index: usize| [edges[index].segment.from.at, edges[index].segment.to.at];
        let (wall, movers) = (ends(owner).map(|end| axis.dot(end)), ends(1 - owner));
        let level =
            wall[0].max(wall[1]) + edges[0].radius() + edges[1].radius() + self.position_error;
        let gaps = movers.map(|end| axis.dot(end) - level);
        let gap = gaps[0].min(gaps[1]);
        let floor = if gap > self.skin { self.skin / 2.0 } else { -self.skin };
        if gap <= floor {
            return 0.0;
        }
        let (spin, speed) = (self.spins[owner].abs(), self.velocity.length());
        let farthest = self.pivots[0].distance(self.pivots[1]) + speed * self.remaining;
        let drift = spin * (spin * farthest + 2.0 * speed);
        let relative_spin = self.spins[0] - self.spins[1];
        let time = |end: usize| {
            let closing = axis.dot(self.velocity_at(movers[end])) * [1.0, -1.0][owner];
            let arm = movers[end].distance(self.pivots[1 - owner]);
            let (room, pull) = (gaps[end] - floor, drift + relative_spin * relative_spin * arm);
            let root = (closing * closing + 2.0 * pull * room).sqrt();
            if closing >= 0.0 { 2.0 * room / (root + closing) } else { (root - closing) / pull }
        };
        time(0).min(time(1))
    }
}
