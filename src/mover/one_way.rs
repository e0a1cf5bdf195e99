//! One-way platforms over several moves: being picked up by one that rises past the feet, and
//! dropping through one that sinks or slopes away faster than the mover falls.

use glam::{DVec2, Vec2};

use super::context::{BodySet, MoveContext};
use super::notes::{MAX_TAGS, MoverNotes};
use super::obstacle_cache::ObstacleCache;
use super::options::SurfaceKind;
use super::outcome::Moved;
use super::platforms::PlatformMotion;
use super::state::{MoverState, Platform};
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::sort::insertion_sort_by_key;
use crate::math::tolerances::mover::{PICK_UP_HEIGHTS, ROUNDING_TOUCHES};

/// A floor that the mover is dropping through. The place where the mover would stand on it is
/// tracked from move to move, and it stays open until the mover is well below.
#[derive(Clone, Copy)]
pub(super) struct OpenFloor {
    slot: u32,
    /// The position of a mover that stood on it.
    stand: DVec2,
    steepness: f64,
    /// How far the floor may be from `stand`, for rounding and turning.
    error_bound: f64,
}

impl MoveContext<'_> {
    /// Lifts a mover, which was at `start` and is at `carried`, with each one-way body that has
    /// risen past its feet.
    #[inline]
    pub fn ride_rising(
        &self,
        start: Vec2,
        mut carried: Vec2,
        state: &MoverState,
        moved: &mut Moved,
    ) -> Vec2 {
        let notes = MoverNotes(state.opaque);
        if notes.drop_steepness().is_none()
            && let Some(moving) = self.platform_motion(&state.below, state.teleports[1])
        {
            let before = start.as_dvec2() - carried.as_dvec2() + moving.motion;
            let fall = before + self.options.up * moving.lift;
            if let Some(motion) = self.rise_with(moving.slot, carried, fall) {
                let moving = PlatformMotion { motion, lift: 0.0, ..moving };
                carried = self.carry(carried, &moving, moved).0;
            }
        }
        if !notes.has_tags() {
            return carried;
        }
        let (above, mut highest) = (self.pick_up_reach(), None::<(f64, u32, DVec2)>);
        let bodies = BodySet::OneWayBodies { but: None };
        self.each_collider(
            carried,
            AabbF64::spanning(DVec2::ZERO, above),
            bodies,
            &mut |collider| {
                if notes.has_tag(self.tag_key(collider.slot), start)
                    && let Some(motion) = self.rise_with(collider.slot, carried, above)
                {
                    let key = (motion.length_squared(), collider.slot);
                    if key.0 > 0.0 && highest.is_none_or(|it| key > (it.0, it.1)) {
                        highest = Some((key.0, key.1, motion));
                    }
                }
            },
        );
        highest.map_or(carried, |(_, slot, motion)| {
            self.carry(carried, &PlatformMotion { slot, motion, lift: 0.0 }, moved).0
        })
    }

    /// How far a body lifts a mover at `position`. Seen from the body the mover has fallen from the
    /// offset `before`, so this casts that fall.
    #[inline(never)]
    fn rise_with(&self, slot: u32, position: Vec2, before: DVec2) -> Option<DVec2> {
        let cache = ObstacleCache::new(self, position, before, BodySet::Only(slot));
        cache.cast(before, -before).map(|hit| hit.position)
    }

    /// What a body's tag is made from. It changes when the body is teleported, which lifts nothing.
    fn tag_key(&self, slot: u32) -> u64 {
        u64::from(slot) + (u64::from(self.view.teleports(slot)) << 23)
    }

    /// How far above the mover to look for a body whose earlier pose is not known.
    fn pick_up_reach(&self) -> DVec2 {
        self.options.up * self.mover.width(self.options.up) * PICK_UP_HEIGHTS
    }

    /// Notes in `state` the one-way bodies within the mover's height below it, apart from the one in
    /// the slot `but`. The nearest becomes `state.below`, if that is free.
    #[inline]
    pub fn look_below(&self, position: Vec2, but: Option<u32>, state: &mut MoverState) {
        if !self.options.has_up() {
            return;
        }
        let drop = -self.options.up * self.mover.width(self.options.up);
        let (bodies, mut count) = (BodySet::OneWayBodies { but }, 0);
        self.each_collider_inline(position, AabbF64::spanning(DVec2::ZERO, drop), bodies, |_| {
            count += 1
        });
        let mut nearest = None;
        if count > 0 && state.below.is_none() {
            let Some((slot, platform)) = self.nearest_below(position, drop, bodies) else { return };
            (nearest, state.below, count) = (Some(slot), Some(platform), count - 1);
        }
        if count > 0 {
            state.opaque |= self.tags_below(position, drop, bodies, nearest).0;
        }
    }

    #[inline(never)]
    fn nearest_below(&self, at: Vec2, drop: DVec2, bodies: BodySet<'_>) -> Option<(u32, Platform)> {
        let cache = ObstacleCache::new(self, at, drop, bodies);
        let hit = cache.cast(DVec2::ZERO, drop)?;
        let surface = cache.surface(&hit, SurfaceKind::Floor);
        Some((hit.slot, Platform::of(&surface, self.view.pose(hit.slot))))
    }

    /// Tags the nearest bodies whose highest floor is within `drop` below the mover.
    fn tags_below(
        &self,
        at: Vec2,
        drop: DVec2,
        bodies: BodySet<'_>,
        but: Option<u32>,
    ) -> MoverNotes {
        let (above, mut nearest) = (self.pick_up_reach(), [(f64::MAX, 0); MAX_TAGS + 1]);
        self.each_collider(at, AabbF64::spanning(DVec2::ZERO, drop), bodies, &mut |collider| {
            if Some(collider.slot) == but {
                return;
            }
            let cache = ObstacleCache::new(self, at, drop, BodySet::Only(collider.slot));
            let Some(hit) = cache.cast(above, drop - above) else { return };
            let depth = -hit.position.dot(self.options.up);
            if depth >= -cache.touch_distance {
                nearest[MAX_TAGS] = (depth, collider.slot);
                insertion_sort_by_key(&mut nearest, |&it| it);
            }
        });
        let mut notes = MoverNotes::default();
        for (index, &(depth, slot)) in nearest[..MAX_TAGS].iter().enumerate() {
            if depth < f64::MAX {
                notes.set_tag(index, self.tag_key(slot), at);
            }
        }
        notes
    }

    /// The one-way floor that a mover at `position` stands on, if this move drops through it.
    #[inline(never)]
    pub fn begin_drop(&self, position: Vec2) -> Option<OpenFloor> {
        let cache = ObstacleCache::new(self, position, DVec2::ZERO, BodySet::OneWay { only: None });
        let error_bound = ROUNDING_TOUCHES * cache.floor_gap();
        let reach = self.options.up * (error_bound + self.options.pixel_size);
        let hit = cache.cast(DVec2::ZERO, -reach)?;
        let (stand, steepness) =
            (position.as_dvec2() + hit.position, self.options.steepness(hit.normal));
        Some(OpenFloor { slot: hit.slot, stand, steepness, error_bound })
    }

    /// The floor that an earlier move began to drop through, where it is now.
    #[inline]
    pub fn resume_drop(&self, state: &MoverState) -> Option<OpenFloor> {
        let steepness = MoverNotes(state.opaque).drop_steepness()? * self.options.floor_tangent;
        let platform = state.below.filter(|_| self.options.has_up())?;
        let slot = self.view.slot_in_view(platform.body)?;
        let (motion, error_bound) = self
            .platform_motion(&state.below, state.teleports[1])
            .map_or((DVec2::ZERO, 0.0), |it| (it.motion, it.lift));
        let floor =
            OpenFloor { slot, stand: platform.point.as_dvec2() + motion, steepness, error_bound };
        self.follow_drop(&floor, floor.stand)
    }

    /// The same floor above or below `position`, if it goes on that far.
    #[inline(never)]
    fn follow_drop(&self, floor: &OpenFloor, position: DVec2) -> Option<OpenFloor> {
        let (options, up) = (&self.options, self.options.up);
        let run = up.perp() * up.perp_dot(position - floor.stand);
        let origin = (floor.stand + run).as_vec2();
        // Its own body comes first, so that a lift is not mistaken for a floor that it passes.
        [Some(floor.slot), None].into_iter().find_map(|only| {
            let cache = ObstacleCache::new(self, origin, run, BodySet::OneWay { only });
            let error_bound = floor.error_bound.max(ROUNDING_TOUCHES * cache.floor_gap());
            let reach = run.length() * options.floor_tangent + error_bound;
            let [level, uphill] = [error_bound, reach].mapped(|height| {
                let hit = cache.cast(up * height, -up * (height + reach))?;
                let (steepness, rise) = (options.steepness(hit.normal), hit.position.dot(up).abs());
                let stand = origin.as_dvec2() + hit.position;
                (rise <= run.length() * steepness.max(floor.steepness) + error_bound)
                    .then_some((rise, OpenFloor { slot: hit.slot, stand, steepness, error_bound }))
            });
            level.into_iter().chain(uphill).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
        })
    }

    /// The heights of the mover's position at which it may meet `floor` on its way to `goal`.
    pub fn open_heights(&self, floor: &OpenFloor, goal: DVec2) -> (f64, f64) {
        let up = self.options.up;
        let here = floor.stand.dot(up);
        let there = self.follow_drop(floor, goal).map_or(here, |it| it.stand.dot(up));
        (here.min(there) - floor.error_bound, here.max(there) + floor.error_bound)
    }

    /// Hands a drop on to the next move, unless the mover is its own height below the floor. Returns
    /// the floor's slot.
    pub fn note_drop(&self, floor: &OpenFloor, end: Vec2, state: &mut MoverState) -> Option<u32> {
        let (up, floor) = (self.options.up, self.follow_drop(floor, end.as_dvec2())?);
        if (floor.stand - end.as_dvec2()).dot(up) > self.mover.width(up) {
            return None;
        }
        let (body, pose) = (self.view.identity(floor.slot).0, self.view.pose(floor.slot));
        state.below = Some(Platform::at(body, pose, floor.stand.as_vec2()));
        state.opaque = MoverNotes::dropping(floor.steepness / self.options.floor_tangent).0;
        Some(floor.slot)
    }
}
