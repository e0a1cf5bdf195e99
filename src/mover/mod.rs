//! Move and slide. Knows the world only through a view of it.
//!
//! A move is not a chain of casts, each rounded to `f32`: that stalls on slopes and catches on seams.
//! The whole path is followed in `f64` among the nearby edges, and may graze them by a skin of a few
//! float spacings. Only its end is rounded, to a position that is exactly free.

mod ground;
mod minkowski_obstacle;
mod mover_shape;
mod options;
mod outcome;
mod recover;
mod ride;
mod settle;
mod slide;
mod surroundings;
mod sweep;

pub use options::{MoverOptions, SurfaceKind};
pub use outcome::{Moved, MoverState, Platform, Surface};

use glam::{DVec2, Vec2};

use self::mover_shape::MoverShape;
use self::options::Rules;
use self::slide::Walk;
use self::surroundings::{Among, Setting, Surroundings, path};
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
        Setting { view, mover, rules: Rules::new(options)? }.run(motion.into(), state)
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
        let moved =
            Setting { view, mover, rules: Rules::new(options)? }.run(motion.into(), state)?;
        self.set_pose(body, Pose { position: moved.position, ..pose })?;
        Ok(moved)
    }

    #[inline]
    fn mover_view(&self, options: &MoverOptions) -> Result<WorldView<'_>> {
        self.view_naming("options.skip", options.filter)
    }
}

impl Setting<'_> {
    fn run(&self, motion: Vec2, state: &mut MoverState) -> Result<Moved> {
        check_point("motion", motion)?;
        state.check()?;
        let (start, motion) = (self.mover.shape.placement.position, motion.as_dvec2());
        let mut moved = Moved::default();
        let carried = self.ride(start, state, &mut moved);
        moved.carried = carried - start;

        let mut around = Surroundings::new(self, carried, motion, Among::All);
        let (climb, step) = (motion.abs().element_sum(), self.rules.step_height);
        let region = path(DVec2::ZERO, motion).grown(climb + step + GATHER_TOUCHES * around.touch);
        if around.gather(region) || around.starts_on_edge() {
            let free = around.recover()?;
            moved.stuck = free.is_none();
            around = Surroundings::new(self, free.unwrap_or(carried), motion, Among::All);
            around.gather(region);
            moved.recovered = around.origin - carried;
        }
        moved.position = around.origin;
        let floor = if moved.stuck { None } else { around.walk(motion, state, &mut moved) };
        check_point("the final position", moved.position)?;

        let stood = floor.zip(moved.floor);
        *state = MoverState {
            floor: stood.map(|(slot, surface)| Platform::of(&surface, self.view.pose(slot))),
            floor_normal: moved.floor.map_or(Vec2::ZERO, |floor| floor.normal),
            below: self.look_below(moved.position, floor),
        };
        Ok(moved)
    }
}

impl Surroundings<'_> {
    /// The mover's own move, from a free start. Returns the slot of the floor.
    #[inline]
    fn walk(&mut self, motion: DVec2, state: &MoverState, moved: &mut Moved) -> Option<u32> {
        let grounded = state.floor.is_some() && motion.dot(self.setting.rules.up) <= 0.0;
        let before = (moved.wall, moved.ceiling);
        for last_try in [false, true] {
            let mut walk = Walk::new(self, moved, grounded && self.setting.rules.has_up());
            walk.slide(motion);
            let floor = walk.find_floor(motion, state.floor_normal.as_dvec2());
            let (end, kept) = (walk.end(motion), walk.kept);
            if end.is_some() || last_try {
                moved.position = end.unwrap_or(self.origin);
                moved.kept_motion = end.map_or(Vec2::ZERO, |_| kept.as_vec2() + 0.0);
                moved.floor = floor.map(|stop| self.surface(&stop, SurfaceKind::Floor));
                return floor.map(|stop| stop.slot);
            }
            // The skin has let the mover into a slot that is a hair too narrow.
            self.skin /= RETRY_SKIN_DIVISOR;
            (moved.wall, moved.ceiling) = before;
        }
        None
    }
}

impl Walk<'_> {
    /// The final position, unless there is no room for one.
    #[inline]
    fn end(&self, motion: DVec2) -> Option<Vec2> {
        let (around, start) = (self.around, self.around.origin);
        // An axis that no surface has changed gets just what the caller would have added.
        let noise = DVec2::splat(motion.abs().element_sum() * MEASURE);
        let target =
            DVec2::select((self.position - motion).abs().cmple(noise), motion, self.position);
        if target == DVec2::ZERO {
            return Some(start);
        }
        let end = around.settle(target)?;
        let rules = &around.setting.rules;
        if around.rounded(rules.level(self.kept)) != start && self.kept == rules.level(motion) {
            return Some(end);
        }
        // Rounding alone must not move a mover, or it would tremble against whatever holds it.
        let way = around.offset_of(end);
        let resting = self.deflected
            && way != target
            && around.rounded(self.last_leg) == start
            && way.abs().max_element() <= ROUNDING_TOUCHES * around.touch;
        Some(if resting || way.dot(target) <= 0.0 { start } else { end })
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/mover.md")]
struct Manual;

/// Exact for a vector along an axis.
#[inline(always)]
fn unit(vector: DVec2) -> Option<DVec2> {
    match (vector.x == 0.0, vector.y == 0.0) {
        (true, true) => None,
        (true, false) => Some(DVec2::new(0.0, vector.y.signum())),
        (false, true) => Some(DVec2::new(vector.x.signum(), 0.0)),
        (false, false) => Some(vector / vector.length()).filter(|unit| unit.is_finite()),
    }
}
