//! Moving solids: one call moves a body, carries what rides on it, pushes what is in its way, and
//! says who is crushed.
//!
//! The solid goes to its new pose first, in several strides if it turns. In each, `carry.rs` moves
//! its riders and `push.rs` the movers that it has swept over. Both round to the nearest float, so
//! flush neighbours may overlap by a hair until `separate.rs` parts them at the end. Everything goes
//! by slot, so the order of the caller's list changes nothing.

mod carry;
mod convoy;
mod passenger;
mod push;
mod separate;

use std::cell::Cell;
use std::f64::consts::TAU;

use self::convoy::{Convoy, Member};
pub use self::passenger::Passenger;
use super::options::{CheckedOptions, MoverOptions};
use super::pose_change::PoseChange;
use crate::error::{Result, TryGrow};
use crate::math::pose::Pose;
use crate::math::tolerances::mover::{MAX_TURN_STRIDES, TURN_STRIDE_RADII};
use crate::world::{BodyId, World};

/// Up to this many passengers need no allocation.
const MEMBERS_ON_STACK: usize = 64;

impl World {
    /// Gives `body` a new pose, carries the passengers that stand on it or on each other, and pushes
    /// those in its way, however fast it goes. Each passenger's state is updated, and its other
    /// fields say what happened to it. Their order does not matter.
    ///
    /// `options` are those of the passengers. A passenger that is `body` itself is left alone, and
    /// one that is listed twice is an error.
    ///
    /// ```
    /// use graze2d::{BodyOptions, MoverOptions, Passenger, Pose, Shape, Vec2, World};
    ///
    /// let mut world = World::new()?;
    /// let wall = world.create_body(&Shape::rectangle([0.0, 0.0], [4.0, 32.0]), BodyOptions::default())?;
    /// let hero = world.create_body(&Shape::circle([20.0, 16.0], 6.0), BodyOptions::default())?;
    /// let mut passengers = [Passenger::new(hero)];
    /// world.move_solid(wall, Pose::new([100.0, 0.0], 0.0), &MoverOptions::default(), &mut passengers)?;
    /// assert_eq!(passengers[0].offset, Vec2::new(90.0, 0.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn move_solid(
        &mut self,
        body: BodyId,
        pose: Pose,
        options: &MoverOptions,
        passengers: &mut [Passenger],
    ) -> Result<()> {
        let cells = Cell::from_mut(passengers).as_slice_of_cells();
        let (get, set) =
            (|index: usize| Ok(cells[index].get()), |index: usize, it| cells[index].set(it));
        self.move_solid_with(body, pose, options, cells.len(), &get, &set)
    }

    /// [`World::move_solid`] for `count` passengers in any storage.
    pub(crate) fn move_solid_with(
        &mut self,
        body: BodyId,
        pose: Pose,
        options: &MoverOptions,
        count: usize,
        get: &dyn Fn(usize) -> Result<Passenger>,
        set: &dyn Fn(usize, Passenger),
    ) -> Result<()> {
        let (from, solid) = (self.pose(body)?, self.mover_view(options)?.seen_by(body)?.1);
        pose.check()?;
        CheckedOptions::new(options)?;
        let (mut few, mut many) = ([Member::default(); MEMBERS_ON_STACK], Vec::new());
        if count > MEMBERS_ON_STACK {
            many = Vec::try_collect((0..count).map(|_| Member::default()))?;
        }
        let members = few.get_mut(..count).unwrap_or(&mut many);
        let options = MoverOptions { drop_through: false, ..*options };
        let mut convoy = Convoy { world: self, options, body, solid, members };
        let smallest = convoy.enlist(get)?;

        // The arguments are all checked, so nothing fails from here on.
        let turn = f64::from(pose.angle) - f64::from(from.angle);
        let turn = turn - (turn / TAU).round() * TAU;
        let (mut before, mut bounds) = (from, convoy.solid_bounds()?);
        let arm = (bounds.max - from.position).max(from.position - bounds.min).as_dvec2().length();
        let strides = (turn.abs() * arm / (smallest * TURN_STRIDE_RADII)).ceil();
        let strides = if strides > 1.0 { strides.min(MAX_TURN_STRIDES) as u32 } else { 1 };
        for stride in 1..=strides {
            let share = f64::from(stride) / f64::from(strides);
            let position = from.position.as_dvec2().lerp(pose.position.as_dvec2(), share).as_vec2();
            let angle = (f64::from(from.angle) + turn * share) as f32;
            let between = Pose { position, angle, ..pose };
            let after = if stride < strides && between.check().is_ok() { between } else { pose };
            convoy.world.set_pose(body, after)?;
            let (change, reached) = (PoseChange::new(before, after), convoy.solid_bounds()?);
            convoy.carry_riders(&change)?;
            convoy.push_all(&change, bounds.union(reached))?;
            convoy.follow_floors()?;
            (before, bounds) = (after, reached);
        }
        convoy.separate(PoseChange::new(from, pose).shift)?;
        convoy.report(from, get, set)
    }
}
