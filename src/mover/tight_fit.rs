//! Slots that the mover fits only to within rounding, such as a shaft of one tile of 0.16. The skin
//! lets a path in, but no float position inside is free. So the mouth is found by bisection, and
//! counts as a surface across the slot.

use glam::DVec2;

use super::minkowski_obstacle::{MinkowskiObstacle, ObstacleEntry};
use super::obstacle_cache::ObstacleCache;
use super::shape_cast::MoverHit;
use crate::math::aabb_f64::AabbF64;
use crate::math::measure::unit;
use crate::math::tolerances::mover::{FIT_PROBE_TOUCHES, LEVEL_TOUCHES, MAX_BISECTIONS};

impl ObstacleCache<'_> {
    /// The first hit on the path from `start` by `motion`.
    #[inline]
    pub fn cast(&self, start: DVec2, motion: DVec2) -> Option<MoverHit> {
        let hit = self.cast_at_edges(start, motion);
        if self.closes_slots { self.mouth_of_slot(start, motion, &hit).or(hit) } else { hit }
    }

    /// Where the straight way to `end` enters a slot with no free position, if it does.
    pub fn stop_before_slot(&self, end: DVec2) -> Option<DVec2> {
        if self.settle(end).is_some() || self.settle(DVec2::ZERO).is_none() {
            return None;
        }
        let hit = self.cast_at_edges(DVec2::ZERO, end);
        Some(
            self.mouth_of_slot(DVec2::ZERO, end, &hit)
                .or(hit)
                .map_or(DVec2::ZERO, |it| it.position),
        )
    }

    /// Where a path that ends at `hit` enters a slot with no free position.
    #[cold]
    fn mouth_of_slot(
        &self,
        start: DVec2,
        motion: DVec2,
        hit: &Option<MoverHit>,
    ) -> Option<MoverHit> {
        let (mover, heading, length) = (&self.context.mover, unit(motion)?, motion.length());
        // Rounding would undo a very short move into the slot, so look farther than that.
        let probe = heading * length.max(FIT_PROBE_TOUCHES * self.touch_distance);
        let surface = hit.or_else(|| self.cast_at_edges(start, probe));
        let end = surface.map_or(start + probe, |hit| hit.position);
        if self.settle(end).is_some() {
            return None;
        }
        let (mut outside, mut inside, mut mouth) = (start, end, start);
        for _ in 0..MAX_BISECTIONS {
            let middle = outside.midpoint(inside);
            match self.settle(middle) {
                Some(free) => (outside, mouth) = (middle, self.offset_of(free)),
                None => inside = middle,
            }
            if outside.distance(inside) <= self.touch_distance {
                break;
            }
        }
        let (way, level) = ((mouth - start).dot(heading), LEVEL_TOUCHES * self.touch_distance);
        if way > length + level {
            return None;
        }
        let (time, position) =
            if way <= level { (0.0, start) } else { ((way / length).min(1.0), mouth) };
        // Only the last hair before a real surface has no room, so it is that surface that stops it.
        if surface.is_some() && mouth.distance(end) <= FIT_PROBE_TOUCHES * self.touch_distance {
            return surface.map(|hit| MoverHit { time, position, ..hit });
        }
        let mut tightest = None::<((bool, f64, u32), DVec2, MinkowskiObstacle)>;
        self.each(AabbF64::at(end).grown(self.touch_distance), |obstacle| {
            let (gap, normal) = obstacle.gap(mover, end);
            // A side of the slot runs along the path more than any floor or wall at its end does.
            // One that the mover touches at the mouth is preferred, since its point is reported.
            let is_beyond = obstacle.gap(mover, inside).0 > level;
            let key = (is_beyond, normal.dot(heading).abs(), obstacle.slot);
            let is_side = gap <= level && !obstacle.one_way && normal != DVec2::ZERO;
            if is_side && tightest.is_none_or(|it| key < it.0) {
                tightest = Some((key, normal, *obstacle));
            }
        });
        let (_, side, obstacle) = tightest?;
        let entry = ObstacleEntry { time, position, normal: side, other_normal: None };
        let normal = side.perp() * -side.perp_dot(heading).signum();
        Some(MoverHit { normal, at_vertex: false, ..self.hit_on(&obstacle, entry) })
    }
}
