//! Being pushed. Unlike a slide, a shove keeps its whole progress along the push, so a slope or a
//! slanted wall makes it longer, and it stops at anything that faces it too squarely.

use glam::DVec2;

use super::obstacle_cache::ObstacleCache;
use super::outcome::Moved;
use super::slide_move::SlideMove;
use crate::math::measure::unit;
use crate::math::tolerances::mover::{LEAST_SHOVE_COSINE, MAX_LEGS};

/// How a shove ends. Positions are relative to the cache's origin.
pub(super) enum ShoveEnd {
    Done(DVec2),
    Blocked(DVec2),
    /// The body in this slot must first be shoved this far.
    Meets(u32, DVec2),
}

impl ObstacleCache<'_> {
    /// Where a push ends if no body gives way, unless it is blocked.
    pub fn shove_alone(&self, from: DVec2, push: DVec2) -> Option<DVec2> {
        if let ShoveEnd::Done(end) = self.shove(from, push, &|_| false) { Some(end) } else { None }
    }

    /// Pushes the mover from `from`. `yields` tells which bodies can be pushed in turn.
    pub fn shove(&self, from: DVec2, push: DVec2, yields: &dyn Fn(u32) -> bool) -> ShoveEnd {
        let Some(direction) = unit(push) else { return ShoveEnd::Done(from) };
        let (options, mut unreported) = (&self.context.options, Moved::default());
        let mut slide = SlideMove::new(self, &mut unreported, false);
        slide.position = from;
        let horizontal = if options.has_up() { options.horizontal(push) } else { DVec2::ZERO };
        let (mut heading, mut left, mut last_normal) = (push, 1.0, DVec2::ZERO);
        for _ in 0..MAX_LEGS {
            let start = slide.position;
            let Some(hit) = self.cast(start, heading * left) else {
                return ShoveEnd::Done(start + heading * left);
            };
            (slide.position, left) = (hit.position, left * (1.0 - hit.time));
            let (normal, on_floor) = (hit.normal, options.is_floor(hit.normal));
            if push.length() * left <= self.touch_distance {
                return ShoveEnd::Done(hit.position);
            }
            if yields(hit.slot) && !hit.one_way {
                return ShoveEnd::Meets(hit.slot, normal * normal.dot(heading) * left);
            }
            if !on_floor
                && horizontal.dot(normal) < 0.0
                && let Some(share) = slide.step_up(horizontal * left)
            {
                (heading, left, last_normal) = (push, left * (1.0 - share), DVec2::ZERO);
                continue;
            }
            let cosine = normal.perp_dot(direction);
            if cosine.abs() < LEAST_SHOVE_COSINE || (on_floor && horizontal == DVec2::ZERO) {
                break;
            }
            heading = normal.perp() * (push.length() / cosine);
            if slide.is_wedged(start, heading, normal, last_normal) {
                break;
            }
            last_normal = normal;
        }
        ShoveEnd::Blocked(slide.position)
    }
}
