//! Following a motion from surface to surface.

use glam::DVec2;

use super::options::SurfaceKind;
use super::outcome::Moved;
use super::surroundings::Surroundings;
use super::sweep::Stop;
use crate::math::tolerances::mover::{LEVEL_TOUCHES, MAX_LEGS};

/// A mover on its way.
pub(super) struct Walk<'w> {
    pub around: &'w Surroundings<'w>,
    pub moved: &'w mut Moved,
    pub position: DVec2,
    /// Whether it has been on a floor and has not jumped since.
    pub grounded: bool,
    /// The part of the whole motion that no surface has taken.
    pub kept: DVec2,
    /// The last leg, if nothing stopped it.
    pub last_leg: DVec2,
    /// Whether it has met any surface.
    pub deflected: bool,
}

impl<'w> Walk<'w> {
    #[inline]
    pub fn new(around: &'w Surroundings<'w>, moved: &'w mut Moved, grounded: bool) -> Self {
        let zero = DVec2::ZERO;
        Self {
            around,
            moved,
            position: zero,
            grounded,
            kept: zero,
            last_leg: zero,
            deflected: false,
        }
    }

    /// Each leg's direction comes from the wish, never from the leg before, so that the mover cannot
    /// be turned back out of a corner.
    pub fn slide(&mut self, mut wish: DVec2) {
        let (around, rules) = (self.around, &self.around.setting.rules);
        let (mut heading, mut left, mut last_normal) = (wish, 1.0, DVec2::ZERO);
        self.kept = wish;
        for _ in 0..MAX_LEGS {
            let (start, leg) = (self.position, heading * left);
            let Some(stop) = around.sweep(start, leg) else {
                (self.position, self.last_leg) = (start + leg, leg);
                return;
            };
            (self.position, self.deflected) = (stop.position, true);
            left *= 1.0 - stop.time;
            let (normal, level) = (stop.normal, rules.level(wish));
            let rising = wish.dot(rules.up) > 0.0;
            let mut kind = rules.kind_of(normal);
            if kind == SurfaceKind::Wall && !rising && self.is_ledge(&stop) {
                kind = SurfaceKind::Floor;
            }
            if kind == SurfaceKind::Floor {
                self.grounded = true;
                wish = if rising { wish } else { level };
            }
            if self.grounded && !rules.is_floor(normal) && level.dot(normal) < 0.0 {
                if let Some(share) = self.step_up(level * left) {
                    if kind == SurfaceKind::Floor {
                        self.moved.record(around.surface(&stop, kind));
                    }
                    (wish, heading, last_normal, self.kept) = (level, level, DVec2::ZERO, level);
                    left *= 1.0 - share;
                    continue;
                }
                kind = rules.kind_of(normal);
            }
            self.moved.record(around.surface(&stop, kind));
            heading = self.deflect(wish, normal, kind);
            self.kept = if kind == SurfaceKind::Floor { level } else { heading };
            let still_touching = (stop.position - start).abs().max_element() <= around.touch;
            if still_touching && self.is_wedged(heading, normal, last_normal) {
                break;
            }
            last_normal = normal;
        }
        self.kept = DVec2::ZERO;
    }

    /// Whether the way along one surface leads straight into the other.
    #[inline]
    fn is_wedged(&self, heading: DVec2, normal: DVec2, last_normal: DVec2) -> bool {
        normal != last_normal
            && heading.dot(last_normal) < 0.0
            && self.around.sweep(self.position, heading.normalize() * self.around.touch).is_some()
    }

    /// What becomes of `wish` along a surface.
    #[inline]
    fn deflect(&self, wish: DVec2, normal: DVec2, kind: SurfaceKind) -> DVec2 {
        let rules = &self.around.setting.rules;
        let (up, level, along) = (rules.up, rules.level(wish), normal.perp());
        let (rise, upness) = (wish.dot(up), normal.dot(up));
        let projected = |motion: DVec2| along * along.dot(motion);
        match kind {
            // The speed across stays the same on any slope, and gravity adds none.
            SurfaceKind::Floor if rules.is_floor(normal) => along * (up.perp_dot(level) / upness),
            SurfaceKind::Floor => level,
            _ if wish.dot(normal) >= 0.0 => wish,
            // Pushing into a steep slope neither climbs it nor slows a fall.
            SurfaceKind::Wall if upness > 0.0 && level.dot(normal) < 0.0 => {
                let slid = projected(wish);
                match slid.dot(up) {
                    _ if rise <= 0.0 => projected(up * rise),
                    climb if climb > rise => slid * (rise / climb),
                    _ => slid,
                }
            }
            _ => projected(wish),
        }
    }

    /// Whether this is a corner that a round foot stands on, though it meets it at a steep angle: it is
    /// no higher than a step, and there is room to stand right on top.
    pub fn is_ledge(&self, stop: &Stop) -> bool {
        let (around, (corner, at_end)) = (self.around, stop.contact);
        let (mover, rules) = (&around.setting.mover, &around.setting.rules);
        if rules.step_height == 0.0 || !at_end || stop.normal.dot(rules.up) <= 0.0 {
            return false;
        }
        let foot = stop.position + mover.lowest(rules.up, around.skin) - rules.up * mover.radius;
        let clearance =
            mover.radius * (rules.floor_cosine.recip() - 1.0) + LEVEL_TOUCHES * around.touch;
        (corner - foot).dot(rules.up) <= rules.step_height + around.touch
            && !around.is_blocked(stop.position + corner - foot + rules.up * clearance)
    }
}
