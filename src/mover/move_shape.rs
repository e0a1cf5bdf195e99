//! The public moves, and the order of their stages: ride platforms, depenetrate, collide and slide,
//! snap to the floor, and round the final position.

use glam::{DVec2, Vec2};

use super::context::{BodySet, MoveContext};
use super::mover_shape::MoverShape;
use super::obstacle_cache::ObstacleCache;
use super::options::{CheckedOptions, MoverOptions, SurfaceKind};
use super::outcome::{Moved, MoverState, Platform};
use super::slide::SlideMove;
use super::vectors::path_bounds;
use crate::error::Result;
use crate::math::exact::error_bounds::MEASURE;
use crate::math::input::check_point;
use crate::math::pose::Pose;
use crate::math::tolerances::mover::{GATHER_TOUCHES, RETRY_SKIN_DIVISOR, ROUNDING_TOUCHES};
use crate::shape::Shape;
use crate::world::{BodyId, World, WorldView};

impl World {
    /// Moves a shape by `motion`, sliding along the bodies in its way, and says where it ends. The
    /// world does not change. The shape moves as its convex hull, which must have area.
    ///
    /// First the platform that `state` names carries it, and it is pushed out of any overlap.
    ///
    /// ```
    /// use graze2d::{BodyOptions, MoverOptions, MoverState, Shape, Vec2, World};
    ///
    /// let mut world = World::new()?;
    /// world.create_body(&Shape::rectangle([0.0, 0.0], [64.0, 16.0]), BodyOptions::default())?;
    /// let hero = Shape::rectangle([-6.0, -12.0], [6.0, 0.0]).at([10.0, -1.0]);
    /// let (options, mut state) = (MoverOptions::with_up([0.0, -1.0]), MoverState::default());
    /// let moved = world.move_shape(&hero, [4.0, 3.0], &options, &mut state)?;
    /// assert_eq!(moved.position, Vec2::new(14.0, 0.0));
    /// assert!(moved.floor.is_some());
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn move_shape(
        &self,
        shape: &Shape<'_>,
        motion: impl Into<Vec2>,
        options: &MoverOptions,
        state: &mut MoverState,
    ) -> Result<Moved> {
        let (view, mover) =
            (self.mover_view(options)?, MoverShape::new("shape", shape.place("shape")?)?);
        MoveContext { view, mover, options: CheckedOptions::new(options)? }
            .run(motion.into(), state)
    }

    /// [`World::move_shape`] for a body, which is then put at the final position. As in pairs, the
    /// layers of both bodies must admit the other.
    pub fn move_body(
        &mut self,
        body: BodyId,
        motion: impl Into<Vec2>,
        options: &MoverOptions,
        state: &mut MoverState,
    ) -> Result<Moved> {
        let (view, slot) = self.mover_view(options)?.seen_by(body)?;
        let (mover, pose) = (MoverShape::new("body", view.placed(slot))?, view.pose(slot));
        let moved = MoveContext { view, mover, options: CheckedOptions::new(options)? }
            .run(motion.into(), state)?;
        self.set_pose(body, Pose { position: moved.position, ..pose })?;
        Ok(moved)
    }

    #[inline]
    fn mover_view(&self, options: &MoverOptions) -> Result<WorldView<'_>> {
        self.view_naming("options.skip", options.filter)
    }
}

impl MoveContext<'_> {
    /// Makes one whole move, and updates `state` for the next.
    fn run(&self, motion: Vec2, state: &mut MoverState) -> Result<Moved> {
        check_point("motion", motion)?;
        state.check()?;
        let (start, motion) = (self.mover.shape.placement.position, motion.as_dvec2());
        let mut moved = Moved::default();
        let carried = self.ride_platforms(start, state, &mut moved);
        moved.carried = carried - start;

        let mut cache = ObstacleCache::new(self, carried, motion, BodySet::All);
        let (climb, step) = (motion.abs().element_sum(), self.options.step_height);
        let region = path_bounds(DVec2::ZERO, motion)
            .grown(climb + step + GATHER_TOUCHES * cache.touch_distance);
        if cache.gather(region) || cache.starts_on_edge() {
            let free = cache.depenetrate()?;
            moved.stuck = free.is_none();
            cache = ObstacleCache::new(self, free.unwrap_or(carried), motion, BodySet::All);
            cache.gather(region);
            moved.recovered = cache.origin - carried;
        }
        moved.position = cache.origin;
        let floor =
            if moved.stuck { None } else { cache.move_and_slide(motion, state, &mut moved) };
        check_point("the final position", moved.position)?;

        let stood = floor.zip(moved.floor);
        *state = MoverState {
            floor: stood.map(|(slot, surface)| Platform::of(&surface, self.view.pose(slot))),
            floor_normal: moved.floor.map_or(Vec2::ZERO, |floor| floor.normal),
            below: self.look_below(moved.position, floor),
            teleports: [0; 2],
        };
        state.teleports = self.count_teleports(state);
        Ok(moved)
    }
}

impl ObstacleCache<'_> {
    /// Collides and slides from a start that overlaps nothing, and fills in `moved`. Returns the
    /// slot of the body that the mover ends up standing on.
    #[inline]
    fn move_and_slide(
        &mut self,
        motion: DVec2,
        state: &MoverState,
        moved: &mut Moved,
    ) -> Option<u32> {
        let grounded = state.floor.is_some() && motion.dot(self.context.options.up) <= 0.0;
        let before = (moved.wall, moved.ceiling);
        for last_try in [false, true] {
            let mut slide = SlideMove::new(self, moved, grounded && self.context.options.has_up());
            slide.follow(motion);
            let floor = slide.find_floor(motion, state.floor_normal.as_dvec2());
            let (end, kept_motion) = (slide.final_position(motion), slide.kept_motion);
            if end.is_some() || last_try {
                moved.position = end.unwrap_or(self.origin);
                moved.kept_motion = end.map_or(Vec2::ZERO, |_| kept_motion.as_vec2() + 0.0);
                moved.floor = floor.map(|hit| self.surface(&hit, SurfaceKind::Floor));
                return floor.map(|hit| hit.slot);
            }
            // The skin has let the mover into a slot that is a hair too narrow.
            self.skin /= RETRY_SKIN_DIVISOR;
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
