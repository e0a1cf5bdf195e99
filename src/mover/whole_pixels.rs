//! Whole-pixel movement: a move aims at a point of the grid and ends on one, and the fraction that
//! is left over waits in the state for the next.

use glam::{DVec2, Vec2};

use super::obstacle_cache::ObstacleCache;
use super::options::{CheckedOptions, SurfaceKind};
use super::outcome::Moved;
use super::slide_move::SlideMove;
use crate::math::sort::insertion_sort_by_key;
use crate::math::tolerances::mover::ROUNDING_TOUCHES;

/// The motion to the grid point nearest to `wanted`. `motion` is what the caller asked for.
pub(super) fn whole_motion(
    options: &CheckedOptions,
    start: Vec2,
    wanted: DVec2,
    motion: DVec2,
) -> DVec2 {
    let goal = ((start.as_dvec2() + wanted) / options.pixel_size).round() * options.pixel_size;
    let whole = goal.as_vec2().as_dvec2() - start.as_dvec2();
    // Rounding must not make a jump.
    let lifts = whole.dot(options.up) > 0.0 && motion.dot(options.up) <= 0.0;
    if lifts { options.horizontal(whole) } else { whole }
}

impl ObstacleCache<'_> {
    /// Puts a move by `whole` on the grid, and restates it in terms of the caller's `motion`. Takes
    /// the fraction that rounding the motion left, and returns the remainder to keep. `floor` is the
    /// slot of the body that the mover stands on.
    #[inline(never)]
    pub fn end_on_grid(
        &self,
        motion: DVec2,
        whole: DVec2,
        fraction: DVec2,
        floor: &mut Option<u32>,
        moved: &mut Moved,
    ) -> Vec2 {
        let (options, end) = (&self.context.options, self.offset_of(moved.position));
        moved.position = self.free_grid_point(end).unwrap_or(moved.position);
        let (at, mut kept) = (self.offset_of(moved.position), moved.kept_motion.as_dvec2());
        let mut remainder = end - at;
        // The grid may put the mover back on a floor that it has just left, and do so in every move.
        let sinks = options.has_up() && motion.dot(options.up) <= 0.0;
        if floor.is_none() && sinks && remainder.length() > ROUNDING_TOUCHES * self.touch_distance {
            *floor = self.stand_on_grid(at, moved);
        }
        for (axis, along) in DVec2::AXES.into_iter().enumerate() {
            if kept[axis] == 0.0 && whole[axis] != 0.0 {
                continue;
            }
            remainder[axis] += fraction[axis];
            let untouched = kept[axis] as f32 == whole[axis] as f32;
            kept[axis] = motion[axis] + if untouched { 0.0 } else { kept[axis] - whole[axis] };
            let push = along * options.pixel_size * motion[axis].signum();
            if whole[axis] == 0.0 && motion[axis] != 0.0 && self.leans_on_wall(at, push, moved) {
                kept[axis] = 0.0;
            }
        }
        if moved.floor.is_some() {
            remainder = options.horizontal(remainder);
            if kept.dot(options.up) < 0.0 {
                kept = options.horizontal(kept);
            }
        }
        moved.kept_motion = kept.as_vec2() + 0.0;
        let most = DVec2::splat(options.pixel_size);
        remainder.clamp(-most, most).as_vec2() + 0.0
    }

    /// Reports a floor that is less than a pixel below `at`, and returns its slot.
    fn stand_on_grid(&self, at: DVec2, moved: &mut Moved) -> Option<u32> {
        let options = &self.context.options;
        let hit = self.cast(at, -options.up * (options.pixel_size - self.floor_gap()).max(0.0))?;
        SlideMove::new(self, moved, false).can_stand(&hit).then(|| {
            let surface = self.surface(&hit, SurfaceKind::Floor);
            moved.record(surface);
            moved.floor = Some(surface);
            hit.slot
        })
    }

    /// Reports a wall within `push`, so that a slow mover does not feel it only every few moves.
    fn leans_on_wall(&self, at: DVec2, push: DVec2, moved: &mut Moved) -> bool {
        let faces_squarely = |normal: DVec2| {
            normal.perp_dot(push) == 0.0
                && self.context.options.kind_of(normal) == SurfaceKind::Wall
        };
        let Some(hit) = self.cast(at, push).filter(|it| it.time < 1.0 && faces_squarely(it.normal))
        else {
            return false;
        };
        let grounded = moved.floor.is_some();
        let mut slide = SlideMove::new(self, moved, grounded);
        slide.position = hit.position;
        if grounded && slide.is_at_step(push) {
            return false;
        }
        moved.record(self.surface(&hit, SurfaceKind::Wall));
        true
    }

    /// The nearest of the 16 grid points around `end` that the mover can get to in a straight line.
    fn free_grid_point(&self, end: DVec2) -> Option<Vec2> {
        let (size, origin) = (self.context.options.pixel_size, self.origin.as_dvec2());
        let cell = (origin + end) / size;
        let offset = |cell: DVec2| self.offset_of((cell * size).as_vec2());
        let rounding = ROUNDING_TOUCHES * self.touch_distance;
        if offset(cell.round()).distance(end) <= rounding {
            return Some(self.settle(offset(cell.round())).unwrap_or(self.rounded(end)));
        }
        let mut points: [DVec2; 16] = std::array::from_fn(|index| {
            offset(cell.floor() + DVec2::new((index % 4) as f64, (index / 4) as f64) - 1.0)
        });
        // Going straight up is preferred, so that a slope does not change the speed across.
        let up = self.context.options.up;
        let goes_aside = |way: DVec2| up != DVec2::ZERO && up.perp_dot(way).abs() > rounding;
        let key = |way: DVec2| (way.length() > size || goes_aside(way), way.length_squared());
        insertion_sort_by_key(&mut points, |&point| key(point - end));
        points.into_iter().find_map(|point| {
            let reached = self.cast(end, point - end).map_or(point, |hit| hit.position);
            (reached.distance(point) <= self.touch_distance).then(|| self.settle(point))?
        })
    }
}
