//! The mover's own path from a free start: slide, find the floor, and round the end. A path that ends
//! where no float position is free is tried again with more care.

use glam::{DVec2, Vec2};

use super::notes::MoverNotes;
use super::obstacle_cache::ObstacleCache;
use super::options::SurfaceKind;
use super::outcome::Moved;
use super::shape_cast::MoverHit;
use super::slide_move::SlideMove;
use super::state::MoverState;
use crate::math::exact::error_bounds::MEASURE;
use crate::math::tolerances::mover::{FIT_PROBE_TOUCHES, RETRY_SKIN_DIVISOR, ROUNDING_TOUCHES};

impl ObstacleCache<'_> {
    /// Collides and slides by `travel` from a start that overlaps nothing, and fills in `moved`.
    /// `motion` is what the caller asked for. Returns the slot of the body that the mover ends on.
    #[inline]
    pub fn move_and_slide(
        &mut self,
        mut travel: DVec2,
        motion: DVec2,
        state: &MoverState,
        moved: &mut Moved,
    ) -> Option<u32> {
        let options = &self.context.options;
        let sinks = options.has_up() && motion.dot(options.up) <= 0.0;
        let (grounded, before, skin) =
            (sinks && state.floor.is_some(), (moved.wall, moved.ceiling), self.skin);
        // The skin may let the mover into a slot that is a hair too narrow, so the second attempt has a
        // thinner one. The third also closes slots that are wide enough but hold no float position. The
        // fourth does the same for only the vertical part of the motion.
        for (attempt, skin) in [skin, skin / RETRY_SKIN_DIVISOR, skin, skin].into_iter().enumerate()
        {
            let closes_slots = attempt >= 2;
            (self.skin, self.closes_slots) = (skin, closes_slots);
            let mut slide = SlideMove::new(self, moved, grounded);
            slide.corrects_corner = attempt == 0 && options.corner_correction > 0.0;
            slide.stops_at_ceilings = options.no_ceiling_slide;
            slide.follow(travel);
            let mut floor = slide.find_floor(motion, state.floor_normal.as_dvec2());
            if floor.is_none() && sinks && slide.grounded && MoverNotes(state.opaque).has_slipped()
            {
                floor = slide.fall_past_edge(travel);
            }
            let (end, kept_motion) = (slide.final_position(travel), slide.kept_motion);
            let stays =
                |end| self.offset_of(end).length() <= FIT_PROBE_TOUCHES * self.touch_distance;
            let wedge =
                slide.wedge.filter(|_| sinks && floor.is_none() && travel.dot(options.up) < 0.0);
            let may_hang = wedge.is_some()
                || (floor.is_none() && sinks && slide.grounded && end.is_some_and(stays));
            if attempt == 2 && end.is_none() && options.has_up() {
                // With no room at the end of any path across, the mover must still rise or fall.
                travel = options.up * travel.dot(options.up);
                continue;
            }
            if closes_slots || (end.is_some() && !may_hang) {
                // Whatever keeps the mover from falling is a floor, or it could never jump out.
                floor = floor.or(wedge.map(|hit| MoverHit { normal: options.up, ..hit }));
                moved.position = end.unwrap_or(self.origin);
                moved.kept_motion = end.map_or(Vec2::ZERO, |_| kept_motion.as_vec2() + 0.0);
                moved.floor = floor.map(|hit| self.surface(&hit, SurfaceKind::Floor));
                return floor.map(|hit| hit.slot);
            }
            (moved.wall, moved.ceiling) = before;
        }
        None
    }
}

impl SlideMove<'_> {
    /// The final position in `f32`, or `None` if no free float is near the end of the path.
    #[inline]
    fn final_position(&self, motion: DVec2) -> Option<Vec2> {
        let (cache, start) = (self.cache, self.cache.origin);
        // On an axis that no surface has changed, add exactly the motion that the caller gave.
        let error_bound = DVec2::splat(motion.abs().element_sum() * MEASURE);
        let target =
            DVec2::select((self.position - motion).abs().cmple(error_bound), motion, self.position);
        if target == DVec2::ZERO {
            return Some(start);
        }
        let end = cache.settle(target)?;
        let options = &cache.context.options;
        if cache.rounded(options.horizontal(self.kept_motion)) != start
            && self.kept_motion == options.horizontal(motion)
        {
            return Some(end);
        }
        // Rounding alone must not move a mover, or it would tremble against whatever holds it.
        let way = cache.offset_of(end);
        let resting = self.deflected
            && way != target
            && cache.rounded(self.last_leg) == start
            && way.abs().max_element() <= ROUNDING_TOUCHES * cache.touch_distance;
        Some(if resting || way.dot(target) <= 0.0 { start } else { end })
    }
}
