//! From the end of a path in `f64` to a position in `f32` that overlaps nothing.

use glam::{DVec2, Vec2};

use super::surroundings::{Surroundings, path};
use crate::math::exact::error_bounds::{APPLIED_MOVE, MEASURE, sums_are_exact};
use crate::math::tolerances::mover::{
    LEVEL_TOUCHES, MAX_NUDGES, ROUNDING_TOUCHES, SKIN, WEDGE_SKIN_DIVISOR,
};

/// How far a position is in a barrier, and the way out.
#[derive(Clone, Copy)]
struct Intrusion {
    depth: f64,
    normal: DVec2,
}

impl Surroundings<'_> {
    /// The deepest intrusion at `position`. Only that into a solid is decided exactly. A mover that is
    /// no deeper than `one_way_depth` in the top of a one-way platform stands on it.
    fn intrusion(&self, position: Vec2, one_way_depth: f64) -> Option<Intrusion> {
        let (mover, at) = (&self.setting.mover, self.offset_of(position));
        let exact = sums_are_exact(&[position, self.origin]);
        let (mut sure, mut doubtful) = (None::<Intrusion>, None::<Intrusion>);
        self.each(path(at, at).grown(self.touch), |barrier| {
            let outside = at.cmple(barrier.bounds.min) | at.cmpge(barrier.bounds.max);
            if exact && barrier.exact && outside.any() {
                return;
            }
            let (gap, normal) = barrier.gap(mover, at);
            let error_bound = barrier.error_bound + at.abs().element_sum() * MEASURE;
            let stands = || {
                gap < -error_bound && gap >= -one_way_depth && self.setting.rules.is_floor(normal)
            };
            if gap > error_bound || (barrier.one_way && !stands()) {
                return;
            }
            let (deepest, depth) = if gap < -error_bound {
                (&mut sure, -gap)
            } else {
                (&mut doubtful, error_bound - gap)
            };
            let order = |it: &Intrusion| (it.depth, it.normal.x, it.normal.y);
            let found = Intrusion { depth, normal };
            if deepest.is_none_or(|deepest| order(&found) > order(&deepest)) {
                *deepest = Some(found);
            }
        });
        sure.or_else(|| doubtful.filter(|_| self.overlaps(position)))
    }

    /// Whether the mover overlaps the edge of a solid where it starts.
    #[inline]
    pub fn starts_on_edge(&self) -> bool {
        self.intrusion(self.origin, 0.0).is_some()
    }

    /// Whether a position is deeper than the skin in a solid's edge.
    pub fn is_blocked(&self, at: DVec2) -> bool {
        let mut blocked = false;
        self.each(path(at, at), |barrier| {
            blocked |= !barrier.one_way && barrier.gap(&self.setting.mover, at).0 < -self.skin;
        });
        blocked
    }

    /// A free position as near as floats allow to `target`, which only grazes barriers.
    pub fn settle(&self, target: DVec2) -> Option<Vec2> {
        let (mut position, mut last) = (self.rounded(target), None::<Intrusion>);
        let touch = self.touch.max(f64::from(position.abs().max_element()) * SKIN);
        for nudge in 0..MAX_NUDGES {
            // With no room between a one-way platform and a solid, the platform gives way.
            let one_way_depth = if nudge < MAX_NUDGES / 2 { LEVEL_TOUCHES * touch } else { 0.0 };
            let Some(intrusion) = self.intrusion(position, one_way_depth) else {
                if self.is_lost_on(target) {
                    return (self.is_open_to(position) && !self.overlaps(position))
                        .then_some(position);
                }
                // Floats may be farther apart than the mover is wide.
                let jump = self.offset_of(position) - target;
                let near = jump.abs().element_sum() < self.setting.mover.inner_radius;
                return (near || self.sweep(target, jump).is_none()).then_some(position);
            };
            if intrusion.depth > ROUNDING_TOUCHES * touch {
                return None;
            }
            position =
                match last.filter(|last| last.normal.dot(intrusion.normal) < 0.0 || nudge > 1) {
                    Some(last) => self.out_of_wedge(position, intrusion, last.normal),
                    None => self.out_along_axis(position, intrusion),
                };
            last = Some(intrusion);
        }
        None
    }

    /// Whether the skin is thinner than the error of a path, so that barriers may have missed it.
    #[inline]
    fn is_lost_on(&self, way: DVec2) -> bool {
        self.skin <= (way.abs().element_sum() + self.setting.mover.reach()) * MEASURE
    }

    /// Changes one coordinate. On a floor that is the height, so that no progress is lost.
    fn out_along_axis(&self, mut position: Vec2, Intrusion { depth, normal }: Intrusion) -> Vec2 {
        let rules = &self.setting.rules;
        let upright = rules.is_floor(normal) && rules.up.abs().max_element() == 1.0;
        let axis = if upright { rules.up } else { normal }.abs().max_position();
        let wanted = f64::from(position[axis]) + depth / normal[axis];
        let nearest = wanted as f32;
        let short = (f64::from(nearest) - wanted) * normal[axis] < 0.0 || nearest == position[axis];
        position[axis] = match short {
            true if normal[axis] > 0.0 => nearest.next_up(),
            true => nearest.next_down(),
            false => nearest,
        };
        position
    }

    /// Leaves room for rounding on both sides.
    fn out_of_wedge(&self, position: Vec2, intrusion: Intrusion, other: DVec2) -> Vec2 {
        let (Intrusion { depth, normal }, at) = (intrusion, position.as_dvec2());
        let margin = |normal: DVec2| {
            normal.abs().dot(at.abs()) * APPLIED_MOVE + self.skin / WEDGE_SKIN_DIVISOR
        };
        let (need, sine) = (depth + margin(normal), normal.perp_dot(other));
        let way = if normal.dot(other) >= 0.0 || sine == 0.0 {
            normal * need
        } else {
            (normal.perp() * margin(other) - other.perp() * need) / sine
        };
        (at + way.clamp_length_max(self.setting.mover.bounds.size())).as_vec2()
    }
}
