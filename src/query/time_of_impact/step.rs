//! One step of conservative advancement: a lower bound on how long two moving, turning shapes stay
//! out of each other.
//!
//! Edges that are apart may come within half a skin of each other. Edges that already touch, or
//! that are level with each other, may sink in by a skin, or nothing could slide. An edge does not
//! know its solid side, so sharp edges that are level may not leave that level by more than two skins
//! until they touch. A vertex therefore never gets into a solid unseen by `touch.rs`.

use std::cell::Cell;

use glam::DVec2;

use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::ROUNDED_DIRECTION;
use crate::math::measure::unit_or;
use crate::math::tolerances::time_of_impact::{LONG_ENOUGH_STEP, WATCHED_SKINS};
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

/// How long two shapes are sure to stay out of each other, and how near they are.
pub(super) struct StepBound {
    pub length: f64,
    /// How many pairs of edges are within [`AdvancementStep::watched_range`].
    pub near_pairs: u64,
    /// The least gap of those pairs.
    pub least_gap: f64,
}

/// The least and greatest distance of something from a pivot.
type Annulus = [f64; 2];

impl AdvancementStep {
    /// The velocity of the first shape at a point, relative to the second.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        let swing = |index: usize| (point - self.pivots[index]).perp() * self.spins[index];
        self.velocity + swing(0) - swing(1)
    }

    /// How far rounding the poses can move a point where the shapes touch.
    pub fn rounding_error(&self) -> f64 {
        self.skin / 4.0
    }

    /// The greatest closing speed that rounding can explain.
    pub fn creep(&self) -> f64 {
        let spin = self.spins[0].abs() + self.spins[1].abs();
        self.skin * (1.0 + spin) + self.velocity.length() * ROUNDED_DIRECTION
    }

    /// Edges this near are looked at, in case one has sunk behind the other.
    pub fn watched_range(&self) -> f64 {
        self.skin * WATCHED_SKINS
    }

    /// Whether two edges whose radii add up to `reach` are so thin that a step cannot tell their sides apart.
    pub fn is_sharp(&self, reach: f64) -> bool {
        reach <= 2.0 * self.skin
    }

    /// The longest safe step.
    pub fn longest(&self, a: &ShapeView<'_>, b: &ShapeView<'_>) -> StepBound {
        let (length, mut near_pairs, mut least_gap) = (Cell::new(self.remaining), 0, f64::MAX);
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
            near_pairs += u64::from(gap <= self.watched_range());
            least_gap = least_gap.min(gap);
            // Two points that coincide have no other axis than that along which they part.
            let parting = || unit_or(-self.velocity_at(points.0), DVec2::X);
            let toward = (points.1 - points.0).try_normalize().unwrap_or_else(parting);
            let stay_level = gap > self.skin && self.is_sharp(ours.radius() + theirs.radius());
            length.set(self.for_edges([ours, theirs], toward, stay_level, length.get()));
            length.get()
        });
        StepBound { length: length.get(), near_pairs, least_gap }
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
        let gap = between.length();
        if gap <= self.watched_range() {
            return 0.0;
        }
        let arm =
            |extent: &AabbF64, pivot: DVec2| (extent.max - pivot).max(pivot - extent.min).length();
        let swing = |own: usize| match self.spins[own] {
            0.0 => 0.0,
            spin => spin.abs() * arm(boxes[own], self.pivots[own]),
        };
        let (swing, speed) = (swing(0) + swing(1), self.velocity.dot(between) / gap);
        let time = self.time_to_touch(gap, speed + swing);
        // Annuli are slow to compute, and only do better where the turn matters more than the motion.
        if time >= self.remaining || swing * swing < self.velocity.length_squared() {
            return time;
        }
        let ring = |extent: &AabbF64, pivot: DVec2| {
            [pivot.max(extent.min).min(extent.max).distance(pivot), arm(extent, pivot)]
        };
        time.max(
            self.for_rings(boxes.mapped(|extent| self.pivots.mapped(|pivot| ring(extent, pivot)))),
        )
    }

    /// A safe step for two edges, up to `limit`: the best that any separating axis or the annuli
    /// give. `toward` points from the first edge to the second.
    fn for_edges(&self, edges: [&Edge<'_>; 2], toward: DVec2, stay_level: bool, limit: f64) -> f64 {
        let mut longest = 0.0f64;
        for owner in 0..2 {
            let normal = edges[owner].segment.normal();
            for axis in [[toward, -toward][owner], normal, -normal] {
                if axis != DVec2::ZERO && longest < limit {
                    longest = longest.max(self.along_axis(edges, owner, axis, stay_level));
                }
            }
        }
        if longest < limit {
            let ring = |edge: &Edge<'_>, pivot: DVec2| {
                let (segment, radius) = (&edge.segment, edge.radius());
                let farthest = segment.from.at.distance(pivot).max(segment.to.at.distance(pivot));
                [segment.nearest_to(pivot).distance(pivot) - radius, farthest + radius]
            };
            longest = longest.max(
                self.for_rings(edges.mapped(|edge| self.pivots.mapped(|pivot| ring(edge, pivot)))),
            );
        }
        longest.min(limit)
    }

    /// How long the other edge stays beyond the edge of `owner`, along an axis that turns with that.
    /// With `stay_level`, an end that is level with that edge must also stay so.
    ///
    /// Seen from the owner, an end stands at R(−ω₀t)·(x + vt) + R((ω₁ − ω₀)t)·r, so its acceleration is
    /// at most ω₀²·|x + vt| + 2·|ω₀|·|v| + (ω₁ − ω₀)²·|r|, and its gap stays above a parabola.
    fn along_axis(
        &self,
        edges: [&Edge<'_>; 2],
        owner: usize,
        axis: DVec2,
        stay_level: bool,
    ) -> f64 {
        let ends = |index: usize| [edges[index].segment.from.at, edges[index].segment.to.at];
        let (wall, movers) = (ends(owner).mapped(|end| axis.dot(end)), ends(1 - owner));
        let level =
            wall[0].max(wall[1]) + edges[0].radius() + edges[1].radius() + self.position_error;
        let gaps = movers.mapped(|end| axis.dot(end) - level);
        if gaps[0].min(gaps[1]) <= -self.skin {
            return 0.0;
        }
        let (spin, speed) = (self.spins[owner].abs(), self.velocity.length());
        let farthest = self.pivots[0].distance(self.pivots[1]) + speed * self.remaining;
        let drift = spin * (spin * farthest + 2.0 * speed);
        let relative_spin = self.spins[0] - self.spins[1];
        let time = |end: usize| {
            let closing = axis.dot(self.velocity_at(movers[end])) * [1.0, -1.0][owner];
            let arm = movers[end].distance(self.pivots[1 - owner]);
            let pull = drift + relative_spin * relative_spin * arm;
            let to_cover = |room: f64, speed: f64| {
                let root = (speed * speed + 2.0 * pull * room).sqrt();
                if speed >= 0.0 { 2.0 * room / (root + speed) } else { (root - speed) / pull }
            };
            match gaps[end] {
                gap if gap > self.skin => to_cover(gap - self.skin / 2.0, closing),
                gap if stay_level => {
                    let level = to_cover(gap + self.skin, closing)
                        .min(to_cover(2.0 * self.skin - gap, -closing));
                    // A line can go in through a corner, with an edge on either side, and cross neither.
                    let until_reached = || {
                        let distance =
                            edges[owner].segment.nearest_to(movers[end]).distance(movers[end]);
                        to_cover(distance - self.skin / 2.0, self.velocity_at(movers[end]).length())
                    };
                    if edges[owner].thin { level.min(until_reached()) } else { level }
                }
                gap => to_cover(gap + self.skin, closing),
            }
        };
        time(0).min(time(1))
    }
}
