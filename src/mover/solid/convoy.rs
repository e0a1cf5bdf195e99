//! The passengers of one moving solid: checking them, finding who stands on whom, and writing back
//! what became of them.

use glam::{DVec2, Vec2};

use super::passenger::Passenger;
use crate::error::{Result, error};
use crate::math::aabb::Aabb;
use crate::math::input::within_limit;
use crate::math::pose::Pose;
use crate::math::sort::Introsort;
use crate::mover::context::{BodySet, MoveContext};
use crate::mover::notes::MoverNotes;
use crate::mover::obstacle_cache::ObstacleCache;
use crate::mover::options::MoverOptions;
use crate::mover::pose_change::PoseChange;
use crate::mover::state::{MoverState, Platform};
use crate::world::{BodyId, World};

/// What is known of one passenger during the call. Members refer to each other by index.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    /// Its place in the caller's list.
    pub place: usize,
    pub slot: u32,
    /// Its position when the call began, when the stride began, and now.
    pub start: Vec2,
    pub before: Vec2,
    pub position: Vec2,
    /// The slot of the body that it stands on.
    pub floor: Option<u32>,
    /// How many members it stands on top of.
    pub level: u32,
    /// If it rides, the point of the solid that is under it or its stack.
    pub anchor: Option<DVec2>,
    /// The motion that it is about to make.
    pub owed: DVec2,
    /// The member that waits for it to get out of the way.
    pub waiter: Option<usize>,
    /// Whether it is yet to be dealt with in the current pass.
    pub pending: bool,
    /// Whether it has moved, or the solid has come near it.
    pub involved: bool,
    /// Whether it stays as it is: the solid itself, or a mover that is crushed.
    pub fixed: bool,
    /// Whether it is dropping through the solid.
    pub dropping: bool,
    pub carried: bool,
    pub pushed: bool,
    pub crushed: bool,
}

/// A solid on the move, and its passengers in the order of their slots.
pub(super) struct Convoy<'c> {
    pub world: &'c mut World,
    pub options: MoverOptions,
    pub body: BodyId,
    /// The slot of `body`.
    pub solid: u32,
    pub members: &'c mut [Member],
}

impl Convoy<'_> {
    /// Checks the passengers and fills in `members`. Returns the smallest inner radius among them.
    pub fn enlist(&mut self, get: &dyn Fn(usize) -> Result<Passenger>) -> Result<f64> {
        let mut smallest = f64::MAX;
        for place in 0..self.members.len() {
            let (member, inner_radius) = get(place)
                .and_then(|passenger| self.member_of(place, &passenger))
                .map_err(|error| error.within(format_args!("passengers[{place}]")))?;
            (self.members[place], smallest) = (member, smallest.min(inner_radius));
        }
        self.members.introsort_by_key(|member| (member.slot, member.place));
        if let Some(pair) = self.members.windows(2).find(|pair| pair[0].slot == pair[1].slot) {
            let (first, again) = (pair[0].place, pair[1].place);
            return Err(error!(
                Argument,
                "passengers[{again}].body repeats passengers[{first}].body"
            ));
        }
        for index in 0..self.members.len() {
            let (mut lowest, mut level) = (index, 0);
            // Stale states may stand on each other in a circle.
            while let Some(next) = self.floor_of(lowest).filter(|_| level < self.members.len()) {
                (lowest, level) = (next, level + 1);
            }
            self.members[index].anchor = self.members[lowest].anchor;
            self.members[index].level = level as u32;
        }
        Ok(smallest)
    }

    #[inline(never)]
    fn member_of(&self, place: usize, passenger: &Passenger) -> Result<(Member, f64)> {
        let &Passenger { body, state, .. } = passenger;
        let (view, slot) = self.world.mover_view(&self.options)?.seen_by(body)?;
        state.check()?;
        let position = view.pose(slot).position;
        let mut member = Member { place, slot, start: position, position, ..Member::default() };
        if slot == self.solid {
            return Ok((Member { fixed: true, ..member }, f64::MAX));
        }
        let (context, notes) = (self.context_of(body)?, MoverNotes(state.opaque));
        member.fixed = notes.is_crushed()
            && ObstacleCache::new(&context, position, DVec2::ZERO, BodySet::All).overlaps(position);
        member.dropping =
            notes.drop_steepness().is_some() && state.below.is_some_and(|it| it.body == self.body);
        if let Some(floor) = state.floor.filter(|_| context.options.has_up() && !member.fixed) {
            let is_there = |&slot: &u32| view.teleports(slot) == state.teleports[0];
            member.floor = view.slot_in_view(floor.body).filter(is_there);
            member.anchor = (member.floor == Some(self.solid)).then_some(floor.point.as_dvec2());
        }
        Ok((member, context.mover.inner_radius))
    }

    /// The member in a slot, if it can be moved.
    pub fn find(&self, slot: u32) -> Option<usize> {
        self.index_of(slot).filter(|&index| !self.members[index].fixed)
    }

    pub fn index_of(&self, slot: u32) -> Option<usize> {
        self.members.binary_search_by_key(&slot, |member| member.slot).ok()
    }

    /// The member that a member stands on.
    pub fn floor_of(&self, index: usize) -> Option<usize> {
        self.find(self.members[index].floor?)
    }

    fn context_of(&self, body: BodyId) -> Result<MoveContext<'_>> {
        let (view, slot) = self.world.mover_view(&self.options)?.seen_by(body)?;
        MoveContext::new(view, "body", view.placed(slot), &self.options)
    }

    fn body_in(&self, slot: u32) -> Result<BodyId> {
        Ok(self.world.mover_view(&self.options)?.identity(slot).0)
    }

    /// Asks something about a member's move of about `travel` among `bodies`.
    #[inline(never)]
    pub fn ask<T>(
        &self,
        index: usize,
        travel: DVec2,
        bodies: BodySet<'_>,
        question: impl FnOnce(&ObstacleCache<'_>) -> T,
    ) -> Result<T> {
        let context = self.member_context(index, bodies)?;
        Ok(question(&ObstacleCache::new(&context, self.members[index].position, travel, bodies)))
    }

    #[inline(never)]
    fn member_context(&self, index: usize, bodies: BodySet<'_>) -> Result<MoveContext<'_>> {
        let member = &self.members[index];
        let mut context = self.context_of(self.body_in(member.slot)?)?;
        context.options.drop_through = member.dropping && matches!(bodies, BodySet::Only(_));
        Ok(context)
    }

    pub fn solid_bounds(&self) -> Result<Aabb> {
        Ok(self.world.mover_view(&self.options)?.placed(self.solid).bounds())
    }

    /// Moves a member by `offset`, to the nearest float. Returns false if it stopped short, at a slot
    /// that is a hair too narrow.
    pub fn shift(&mut self, index: usize, offset: DVec2) -> Result<bool> {
        let stays = |slot| slot != self.solid && self.index_of(slot).is_none();
        let stop =
            self.ask(index, offset, BodySet::Where(&stays), |it| it.stop_before_slot(offset))?;
        self.put(
            index,
            (self.members[index].position.as_dvec2() + stop.unwrap_or(offset)).as_vec2(),
        )?;
        Ok(stop.is_none())
    }

    pub fn put(&mut self, index: usize, position: Vec2) -> Result<()> {
        let (body, position) = (self.body_in(self.members[index].slot)?, within_limit(position));
        (self.members[index].position, self.members[index].involved) = (position, true);
        self.world.set_pose(body, Pose { position, ..self.world.pose(body)? })
    }

    /// Writes back every passenger. `from` is the pose that the solid had.
    pub fn report(
        &self,
        from: Pose,
        get: &dyn Fn(usize) -> Result<Passenger>,
        set: &dyn Fn(usize, Passenger),
    ) -> Result<()> {
        let to = self.world.pose(self.body)?;
        for (index, member) in self.members.iter().enumerate() {
            let &Member { carried, pushed, crushed, .. } = member;
            let Passenger { body, mut state, .. } = get(member.place)?;
            // The passenger's own move must not follow these motions a second time.
            let poses = match self.floor_of(index).map(|floor| &self.members[floor]) {
                Some(floor) => Some((Pose::new(floor.start, 0.0), Pose::new(floor.position, 0.0))),
                None => (member.floor == Some(self.solid)).then_some((from, to)),
            };
            if let (Some(floor), Some((from, to))) = (&mut state.floor, poses) {
                *floor = rebased(floor, from, to);
            }
            if let Some(below) =
                state.below.as_mut().filter(|it| it.body == self.body && !member.dropping)
            {
                *below = rebased(below, from, to);
            }
            state.opaque = MoverNotes(state.opaque).moved(member.start, member.position).0;
            if crushed {
                state = MoverState { opaque: MoverNotes::CRUSHED.0, ..MoverState::default() };
            }
            let offset = member.position - member.start;
            set(member.place, Passenger { body, state, offset, carried, pushed, crushed });
        }
        Ok(())
    }
}

/// A platform of a state, as if the mover had seen it go from one pose to another.
fn rebased(platform: &Platform, from: Pose, to: Pose) -> Platform {
    let (change, point) = (PoseChange::new(from, to), platform.point.as_dvec2());
    let position = within_limit(to.position + (platform.position - from.position));
    let angle = within_limit(Vec2::splat(to.angle + (platform.angle - from.angle))).x;
    Platform::at(
        platform.body,
        Pose::new(position, angle),
        (point + change.motion_at(point)).as_vec2(),
    )
}
