//! Going along with the platforms that have moved since the last move.

use glam::{DVec2, Vec2};

use super::options::SurfaceKind;
use super::outcome::{Moved, MoverState, Platform};
use super::slide::Walk;
use super::surroundings::{Among, Setting, Surroundings, path};
use crate::math::rotation::cos_sin;
use crate::math::tolerances::mover::LEVEL_TOUCHES;

/// How a platform has moved.
struct Shift {
    slot: u32,
    /// Of the point under the mover.
    motion: DVec2,
    /// The most that its turn can have raised it under the rest of the mover.
    lift: f64,
}

impl Setting<'_> {
    /// Where the platforms take a mover from `start`.
    #[inline]
    pub fn ride(&self, start: Vec2, state: &MoverState, moved: &mut Moved) -> Vec2 {
        if !self.rules.has_up() {
            return start;
        }
        let carried = match self.shift_of(&state.floor) {
            Some(shift) => self.carry(start, &shift, moved),
            None => start,
        };
        match self.shift_of(&state.below) {
            Some(shift) => self.pick_up(start, carried, &shift, moved),
            None => carried,
        }
    }

    /// None if the platform is gone, out of view or where it was.
    #[inline]
    fn shift_of(&self, platform: &Option<Platform>) -> Option<Shift> {
        let platform = platform.as_ref()?;
        let slot = self.view.slot_in_view(platform.body)?;
        let pose = self.view.pose(slot);
        if (pose.position, pose.angle) == (platform.position, platform.angle) {
            return None;
        }
        let mut turn = DVec2::ZERO;
        if pose.angle != platform.angle {
            let [now, before] = [pose.angle, -platform.angle].map(|it| cos_sin(it).as_dvec2());
            turn = now.rotate(before).normalize() - DVec2::X;
        }
        let arm = platform.point.as_dvec2() - platform.position.as_dvec2();
        let motion = pose.position.as_dvec2() - platform.position.as_dvec2() + turn.rotate(arm);
        Some(Shift { slot, motion, lift: turn.length() * self.mover.bounds.size() })
    }

    /// The platform is already at the end of its way, so only the other bodies can stop the mover.
    fn carry(&self, start: Vec2, shift: &Shift, moved: &mut Moved) -> Vec2 {
        let (lift, all) = (self.rules.up * shift.lift, Among::All);
        let mut others = Surroundings::new(self, start, shift.motion, Among::AllBut(shift.slot));
        others.gather(
            path(DVec2::ZERO, shift.motion).grown(shift.lift + LEVEL_TOUCHES * others.touch),
        );
        let mut walk = Walk::new(&others, moved, false);
        walk.slide(shift.motion + lift);
        let (around, raised) = (Surroundings::new(self, start, shift.motion, all), walk.position);
        let end = around.sweep(raised, -2.0 * lift).map_or(raised - lift, |stop| stop.position);
        // A platform that presses the mover into something leaves an overlap to recover from.
        around.settle(end).or_else(|| others.settle(end)).unwrap_or(start)
    }

    /// Seen from a one-way platform that has risen, the mover has fallen, and may have landed.
    fn pick_up(&self, start: Vec2, carried: Vec2, shift: &Shift, moved: &mut Moved) -> Vec2 {
        let around = Surroundings::new(self, carried, shift.motion, Among::Only(shift.slot));
        let before = around.offset_of(start) + shift.motion + self.rules.up * shift.lift;
        let Some(stop) = around.sweep(before, -before) else { return carried };
        let motion = before * (1.0 - stop.time);
        self.carry(carried, &Shift { motion, lift: 0.0, ..*shift }, moved)
    }

    /// The first one-way body within the mover's height below it, apart from the one it stands on.
    #[inline]
    pub fn look_below(&self, position: Vec2, floor: Option<u32>) -> Option<Platform> {
        if !self.rules.has_up() {
            return None;
        }
        let drop = -self.rules.up * self.mover.width(self.rules.up);
        let (among, mut any) = (Among::OneWayBodies { but: floor }, false);
        self.each_obstacle(position, path(DVec2::ZERO, drop), among, |_| any = true);
        if !any {
            return None;
        }
        let around = Surroundings::new(self, position, drop, among);
        let stop = around.sweep(DVec2::ZERO, drop)?;
        Some(Platform::of(&around.surface(&stop, SurfaceKind::Floor), self.view.pose(stop.slot)))
    }
}
