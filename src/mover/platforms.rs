//! Moving platforms: carrying the mover with the floor that it stands on, and picking it up with a
//! one-way platform that rises past its feet.

use glam::{DVec2, Vec2};

use super::context::{BodySet, MoveContext};
use super::obstacle_cache::ObstacleCache;
use super::options::SurfaceKind;
use super::outcome::{Moved, MoverState, Platform};
use super::slide::SlideMove;
use super::vectors::path_bounds;
use crate::math::rotation::cos_sin;
use crate::math::tolerances::mover::LEVEL_TOUCHES;

/// How a platform has moved since the last move.
struct PlatformMotion {
    slot: u32,
    /// The motion of the point under the mover.
    motion: DVec2,
    /// The most that the platform's rotation can have raised it under any other part of the mover.
    lift: f64,
}

impl MoveContext<'_> {
    /// Where the platforms take a mover from `start`.
    #[inline]
    pub fn ride_platforms(&self, start: Vec2, state: &MoverState, moved: &mut Moved) -> Vec2 {
        if !self.options.has_up() {
            return start;
        }
        let carried = match self.platform_motion(&state.floor, state.teleports[0]) {
            Some(moving) => self.carry(start, &moving, moved),
            None => start,
        };
        match self.platform_motion(&state.below, state.teleports[1]) {
            Some(moving) => self.pick_up(start, carried, &moving, moved),
            None => carried,
        }
    }

    /// [`MoverState::teleports`] for the platforms that `state` names.
    #[inline]
    pub fn count_teleports(&self, state: &MoverState) -> [u32; 2] {
        let slot = |platform: Option<Platform>| self.view.slot_in_view(platform?.body);
        [state.floor, state.below].map(|it| slot(it).map_or(0, |slot| self.view.teleports(slot)))
    }

    /// How a platform has moved. `None` if it is destroyed, filtered out, where it was, or has
    /// been teleported since its count was `teleports`.
    #[inline]
    fn platform_motion(
        &self,
        platform: &Option<Platform>,
        teleports: u32,
    ) -> Option<PlatformMotion> {
        let platform = platform.as_ref()?;
        let slot = self.view.slot_in_view(platform.body)?;
        let pose = self.view.pose(slot);
        if (pose.position, pose.angle) == (platform.position, platform.angle)
            || self.view.teleports(slot) != teleports
        {
            return None;
        }
        let mut turn = DVec2::ZERO;
        if pose.angle != platform.angle {
            let [now, before] = [pose.angle, -platform.angle].map(|it| cos_sin(it).as_dvec2());
            turn = now.rotate(before).normalize() - DVec2::X;
        }
        let arm = platform.point.as_dvec2() - platform.position.as_dvec2();
        let motion = pose.position.as_dvec2() - platform.position.as_dvec2() + turn.rotate(arm);
        Some(PlatformMotion { slot, motion, lift: turn.length() * self.mover.bounds.size() })
    }

    /// Moves the mover with a platform. The platform is already at its new pose, so only the other
    /// bodies can stop the mover.
    fn carry(&self, start: Vec2, moving: &PlatformMotion, moved: &mut Moved) -> Vec2 {
        let (lift, all) = (self.options.up * moving.lift, BodySet::All);
        let mut others =
            ObstacleCache::new(self, start, moving.motion, BodySet::AllBut(moving.slot));
        others.gather(
            path_bounds(DVec2::ZERO, moving.motion)
                .grown(moving.lift + LEVEL_TOUCHES * others.touch_distance),
        );
        let mut slide = SlideMove::new(&others, moved, false);
        slide.follow(moving.motion + lift);
        let (cache, raised) = (ObstacleCache::new(self, start, moving.motion, all), slide.position);
        let end = cache.cast(raised, -2.0 * lift).map_or(raised - lift, |hit| hit.position);
        // A platform that presses the mover into something leaves an overlap to recover from.
        cache.settle(end).or_else(|| others.settle(end)).unwrap_or(start)
    }

    /// Lifts the mover with a one-way platform that has risen past its feet. Seen from the platform
    /// the mover has fallen, so this casts that fall.
    fn pick_up(
        &self,
        start: Vec2,
        carried: Vec2,
        moving: &PlatformMotion,
        moved: &mut Moved,
    ) -> Vec2 {
        let cache = ObstacleCache::new(self, carried, moving.motion, BodySet::Only(moving.slot));
        let before = cache.offset_of(start) + moving.motion + self.options.up * moving.lift;
        let Some(hit) = cache.cast(before, -before) else { return carried };
        let motion = before * (1.0 - hit.time);
        self.carry(carried, &PlatformMotion { motion, lift: 0.0, ..*moving }, moved)
    }

    /// The first one-way body within the mover's height below it, apart from the one it stands on.
    #[inline]
    pub fn look_below(&self, position: Vec2, floor: Option<u32>) -> Option<Platform> {
        if !self.options.has_up() {
            return None;
        }
        let drop = -self.options.up * self.mover.width(self.options.up);
        let (bodies, mut any) = (BodySet::OneWayBodies { but: floor }, false);
        self.each_collider(position, path_bounds(DVec2::ZERO, drop), bodies, |_| any = true);
        if !any {
            return None;
        }
        let cache = ObstacleCache::new(self, position, drop, bodies);
        let hit = cache.cast(DVec2::ZERO, drop)?;
        Some(Platform::of(&cache.surface(&hit, SurfaceKind::Floor), self.view.pose(hit.slot)))
    }
}
