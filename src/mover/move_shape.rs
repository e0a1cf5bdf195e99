//! The public moves, and the order of their stages: ride platforms, depenetrate, collide and slide,
//! snap to the floor, and round the final position.

use glam::{DVec2, Vec2};

use super::context::{BodySet, MoveContext};
use super::depenetration::Recovery;
use super::notes::MoverNotes;
use super::obstacle_cache::ObstacleCache;
use super::options::{MoverOptions, SurfaceKind};
use super::outcome::Moved;
use super::state::{MoverState, Platform};
use super::whole_pixels::whole_motion;
use crate::error::Result;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::input::{check_point, within_limit};
use crate::math::pose::Pose;
use crate::math::tolerances::mover::GATHER_TOUCHES;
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
        MoveContext::new(self.mover_view(options)?, "shape", shape.place("shape")?, options)?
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
        let pose = view.pose(slot);
        let moved = MoveContext::new(view, "body", view.placed(slot), options)?
            .run(motion.into(), state)?;
        self.set_pose(body, Pose { position: moved.position, ..pose })?;
        Ok(moved)
    }

    #[inline]
    pub(super) fn mover_view(&self, options: &MoverOptions) -> Result<WorldView<'_>> {
        self.view_naming("options.skip", options.filter)
    }
}

impl MoveContext<'_> {
    /// Makes one whole move, and updates `state` for the next.
    fn run(&mut self, motion: Vec2, state: &mut MoverState) -> Result<Moved> {
        check_point("motion", motion)?;
        state.check()?;
        let (start, motion) = (self.mover.shape.placement.position, motion.as_dvec2());
        let (rise, mut moved) = (motion.dot(self.options.up), Moved::default());
        let mut open_floor = self.resume_drop(state).filter(|_| rise <= 0.0);
        let (carried, recovery) = self.ride_platforms(start, state, &mut moved);
        moved.carried = carried - start;
        if self.options.drop_through && rise < 0.0 {
            open_floor = self.begin_drop(carried).or(open_floor);
        }
        let on_grid = self.options.pixel_size > 0.0;
        let wanted = if on_grid { motion + state.remainder.as_dvec2() } else { motion };
        let motion_from = |options: &_, from| {
            if on_grid { whole_motion(options, from, wanted, motion) } else { motion }
        };
        let mut travel = motion_from(&self.options, carried);
        self.open_heights =
            open_floor.map(|floor| self.open_heights(&floor, carried.as_dvec2() + travel));

        let mut cache = ObstacleCache::new(self, carried, travel, BodySet::All);
        let region = self.region_of(travel).grown(GATHER_TOUCHES * cache.touch_distance);
        if cache.gather(region) || cache.starts_on_edge() {
            let free = cache.depenetrate(recovery)?;
            moved.stuck = free.is_none();
            cache.restart(free.unwrap_or(carried), travel);
            cache.gather(region);
            moved.recovered = cache.origin - carried;
            travel = motion_from(&self.options, cache.origin);
        }
        moved.position = cache.origin;
        let (mut floor, mut next) = (None, MoverState::default());
        if !moved.stuck {
            floor = cache.move_and_slide(travel, motion, state, &mut moved);
            if on_grid {
                let fraction = wanted - travel;
                next.remainder =
                    cache.end_on_grid(motion, travel, fraction, &mut floor, &mut moved);
            }
        }
        check_point("the final position", moved.position)?;

        if let Some((slot, surface)) = floor.zip(moved.floor) {
            next.floor = Some(Platform::of(&surface, self.view.pose(slot)));
            next.floor_normal = surface.normal;
        } else if let Some(open_floor) = &open_floor {
            floor = self.note_drop(open_floor, moved.position, &mut next);
        } else if moved.stuck && MoverNotes(state.opaque).is_crushed() {
            next.opaque = MoverNotes::CRUSHED.0;
        } else if moved.stuck && matches!(recovery, Recovery::Pinned { .. }) {
            // The platform is remembered only as far as it has carried the rider, so the next move tries the rest.
            next.floor_normal = state.floor_normal;
            next.floor = state.floor.map(|it| {
                let [position, point] =
                    [it.position, it.point].mapped(|it| within_limit(it + moved.carried));
                Platform { position, point, ..it }
            });
        } else if state.floor.is_none() && moved.surfaces().any(|it| it.kind == SurfaceKind::Floor)
        {
            next.opaque = MoverNotes::SLIPPED.0;
        }
        // Only a floor that the state keeps open may rise past the mover's feet in the next move.
        self.options.drop_through = false;
        self.open_heights = self.open_heights.filter(|_| next.below.is_some());
        self.look_below(moved.position, floor, &mut next);
        *state = MoverState { teleports: self.count_teleports(&next), ..next };
        Ok(moved)
    }

    /// Where the platforms take a mover from `start`, and how it may leave an overlap there.
    #[inline]
    fn ride_platforms(
        &self,
        start: Vec2,
        state: &MoverState,
        moved: &mut Moved,
    ) -> (Vec2, Recovery) {
        let crushed = MoverNotes(state.opaque).is_crushed();
        let mut recovery = if crushed {
            Recovery::Pinned { motion: DVec2::ZERO, lift: 0.0 }
        } else {
            Recovery::Free
        };
        if !self.options.has_up() {
            return (start, recovery);
        }
        let mut carried = start;
        if let Some(moving) = self.platform_motion(&state.floor, state.teleports[0]) {
            let pinned;
            (carried, pinned) = self.carry(start, &moving, moved);
            if pinned {
                recovery = Recovery::Pinned { motion: moving.motion, lift: moving.lift };
            }
        }
        (self.ride_rising(start, carried, state, moved), recovery)
    }

    /// The positions that a move by `travel` is likely to keep within.
    #[inline]
    fn region_of(&self, travel: DVec2) -> AabbF64 {
        if !self.options.has_up() {
            return AabbF64::default().grown(travel.length());
        }
        let climb = travel.abs().element_sum() + self.options.step_height + self.options.pixel_size;
        AabbF64::spanning(DVec2::ZERO, travel).grown(climb)
    }
}
