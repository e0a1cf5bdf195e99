//! Moving platforms: carrying the mover with the floor that it stands on.

use glam::{DVec2, Vec2};

use super::context::{BodySet, MoveContext};
use super::obstacle_cache::ObstacleCache;
use super::outcome::Moved;
use super::pose_change::PoseChange;
use super::slide_move::SlideMove;
use super::state::{MoverState, Platform};
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::pose::Pose;
use crate::math::tolerances::mover::LEVEL_TOUCHES;

/// How a platform has moved since the last move.
pub(super) struct PlatformMotion {
    pub slot: u32,
    /// The motion of the point under the mover.
    pub motion: DVec2,
    /// The most that the platform's rotation can have raised it under any other part of the mover.
    pub lift: f64,
}

impl MoveContext<'_> {
    /// [`MoverState::teleports`] for the platforms that `state` names.
    #[inline]
    pub fn count_teleports(&self, state: &MoverState) -> [u32; 2] {
        let slot = |platform: Option<Platform>| self.view.slot_in_view(platform?.body);
        [state.floor, state.below].mapped(|it| slot(it).map_or(0, |slot| self.view.teleports(slot)))
    }

    /// How a platform has moved. `None` if it is destroyed, filtered out, where it was, or has
    /// been teleported since its count was `teleports`.
    #[inline]
    pub fn platform_motion(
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
        let change = PoseChange::new(Pose::new(platform.position, platform.angle), pose);
        let lift = change.turn.length() * self.mover.bounds.size();
        Some(PlatformMotion { slot, motion: change.motion_at(platform.point.as_dvec2()), lift })
    }

    /// Moves the mover with a platform. The platform is already at its new pose, so only the other
    /// bodies can stop the mover. Also says whether they pin it inside the platform.
    #[inline(never)]
    pub fn carry(&self, start: Vec2, moving: &PlatformMotion, moved: &mut Moved) -> (Vec2, bool) {
        let (lift, all) = (self.options.up * moving.lift, BodySet::All);
        let mut others =
            ObstacleCache::new(self, start, moving.motion, BodySet::AllBut(moving.slot));
        others.gather(
            AabbF64::spanning(DVec2::ZERO, moving.motion)
                .grown(moving.lift + LEVEL_TOUCHES * others.touch_distance),
        );
        let mut slide = SlideMove::new(&others, moved, false);
        slide.follow_platform(moving.motion + lift);
        if slide.deflected {
            let ideal = moving.motion + lift;
            let height = self.height_on_platform(start, moving.slot, ideal, slide.position);
            slide.raise(height - moving.lift);
        }
        let (cache, raised) = (ObstacleCache::new(self, start, moving.motion, all), slide.position);
        let end = cache.cast(raised, -2.0 * lift).map_or(raised - lift, |hit| hit.position);
        // A blocked rider may be so deep in the platform that it meets no edge.
        if let Some(free) = cache.settle(end).filter(|&it| !slide.deflected || !cache.overlaps(it))
        {
            return (free, false);
        }
        if !cache.overlaps(start) {
            return (start, false);
        }
        let (end, mut pinned) = (others.settle(end).unwrap_or(cache.rounded(end)), false);
        cache.each_overlapped(end, &mut |collider| pinned |= collider.slot == moving.slot);
        (end, pinned && slide.deflected)
    }

    /// How far a rider that was held back at `reached` must rise to stay on its platform. Seen from
    /// the platform it has walked there from `ideal`, maybe uphill. Both are offsets from `start`.
    #[inline(never)]
    fn height_on_platform(&self, start: Vec2, slot: u32, ideal: DVec2, reached: DVec2) -> f64 {
        let platform = ObstacleCache::new(self, start, ideal, BodySet::Only(slot));
        let mut unreported = Moved::default();
        let mut walk = SlideMove::new(&platform, &mut unreported, false);
        walk.position = ideal;
        walk.follow(self.options.horizontal(reached - ideal));
        (walk.position - reached).dot(self.options.up)
    }
}

impl SlideMove<'_> {
    /// Follows the motion of a platform that is not among the obstacles. If sliding would turn the
    /// mover down into the platform, it keeps its height instead, and gives up the way across.
    pub fn follow_platform(&mut self, motion: DVec2) {
        self.follow(motion);
        let (options, slid) = (&self.cache.context.options, self.position);
        let is_below = |goal: DVec2| (goal - slid).dot(options.up) > self.cache.skin;
        if !is_below(motion) {
            return;
        }
        self.position = DVec2::ZERO;
        let rest_of_rise = |at: DVec2| options.up * (motion - at).dot(options.up);
        self.advance(rest_of_rise(self.position));
        self.advance(options.horizontal(motion));
        self.advance(rest_of_rise(self.position));
        if !is_below(self.position) {
            self.position = slid;
        }
    }

    /// Lets a platform shove the mover up by `height`, if there is room for all of that.
    fn raise(&mut self, height: f64) {
        let push = self.cache.context.options.up * height;
        if height > self.cache.skin
            && let Some(end) = self.cache.shove_alone(self.position, push)
        {
            self.position = end;
        }
    }

    /// Goes straight on by `motion`, as far as the first surface.
    fn advance(&mut self, motion: DVec2) {
        let hit = self.cache.cast(self.position, motion);
        self.position = hit.map_or(self.position + motion, |hit| hit.position);
        if let Some(hit) = hit {
            let kind = self.cache.context.options.kind_of(hit.normal);
            self.moved.record(self.cache.surface(&hit, kind));
        }
    }
}
