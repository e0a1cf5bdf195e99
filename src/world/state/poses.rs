//! Moving bodies, one or many at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec2;

use super::bulk_poses::{Moves, PoseFields};
use crate::error::{Result, check_same_count};
use crate::math::packed_aabb::PackedAabb;
use crate::math::pose::Pose;
use crate::math::rotation::{cos_sin, cos_sin8};
use crate::math::simd::dispatch::vectorized;
use crate::world::World;
use crate::world::bodies::ids::BodyId;

/// How many poses go through each step of a bulk move together.
const CHUNK: usize = 128;

/// What the moves of one chunk have led to.
struct ChunkOutcome {
    /// The bodies that have left their fat AABB.
    escaped: [u32; CHUNK],
    /// The previous AABB of each of `escaped`.
    from: [PackedAabb; CHUNK],
    /// How many of `escaped` are set.
    left: usize,
    /// The number of bodies that were given the pose they had.
    unchanged: usize,
    /// Whether the broad phase will renew every box afterwards, so that escapes need not be listed.
    is_followed: bool,
}

/// Tells the compiler that the branch which calls this is unlikely.
#[cold]
#[inline(always)]
fn seldom() {}

impl World {
    /// Where a body stands.
    pub fn pose(&self, body: BodyId) -> Result<Pose> {
        Ok(self.bodies.state(self.ids.slot("body", body)?).pose())
    }

    /// Moves a body. Giving it the pose it has costs next to nothing.
    #[inline]
    pub fn set_pose(&mut self, body: BodyId, pose: Pose) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        pose.check()?;
        let mut bodies = self.bodies.posable(slot as usize + 1);
        let state = &bodies.states[slot as usize];
        if !state.is_oriented(pose.angle, pose.mirror.into()) {
            bodies.orient(slot as usize, &pose, cos_sin(pose.angle));
        } else if state.is_at(pose.position) {
            return Ok(());
        }
        let round = self.pairs.note_change();
        bodies.place(slot as usize, pose.position, round, |&from, to| {
            self.index.shift(slot, from, to)
        });
        Ok(())
    }

    /// Makes a body jump to `pose`, rather than move there: a [fast](crate::BodyFlags::fast) body's next
    /// sweep starts at `pose`, and a mover that stood on the body is not carried along.
    pub fn teleport(&mut self, body: BodyId, pose: Pose) -> Result<()> {
        self.set_pose(body, pose)?;
        let slot = body.slot();
        self.bodies.teleports.set(slot, self.bodies.teleports.get(slot).wrapping_add(1));
        if self.flags_of(slot).fast {
            self.events.sweeps.start(slot, &self.bodies);
            self.pairs.set_planned(false);
        }
        Ok(())
    }

    /// Gives each body the pose of the same index, or changes nothing. The last of repeats wins.
    pub fn set_poses(&mut self, bodies: &[BodyId], poses: &[Pose]) -> Result<()> {
        check_same_count(("poses", poses.len()), ("bodies", bodies.len()))?;
        self.apply_moves((bodies, poses))
    }

    /// [`World::set_poses`] from separate lists. Each body stays mirrored or not, and without `angles`
    /// it keeps its angle.
    #[inline]
    pub fn set_positions(
        &mut self,
        bodies: &[BodyId],
        positions: &[Vec2],
        angles: Option<&[f32]>,
    ) -> Result<()> {
        check_same_count(("positions", positions.len()), ("bodies", bodies.len()))?;
        check_same_count(
            ("angles", angles.map_or(bodies.len(), <[f32]>::len)),
            ("bodies", bodies.len()),
        )?;
        self.apply_moves((bodies, positions, angles))
    }

    /// [`World::set_poses`] from any storage.
    pub(crate) fn apply_moves(&mut self, moves: impl Moves) -> Result<()> {
        self.check_moves(moves)?;
        let is_followed = self.index.is_worth_following(moves.count());
        let is_whole = self.index.is_worth_scrolling(moves.count());
        let slots = || (0..moves.count()).map(|item| moves.body(item).slot());
        let drift = match self.common_step(moves).filter(|_| !is_followed) {
            Some(step) if is_whole => {
                self.index.scroll(step);
                Some(step)
            }
            Some(step) => self.index.carry(step, slots()),
            None => None,
        };
        // A fat AABB needs room only for the part of a body's motion that the scroll does not cover.
        let scrolled = PackedAabb::at(drift.unwrap_or_default());
        let mut outcome = ChunkOutcome {
            escaped: [0; CHUNK],
            from: [PackedAabb::EMPTY; CHUNK],
            left: 0,
            unchanged: 0,
            is_followed,
        };
        for start in (0..moves.count()).step_by(CHUNK) {
            let items = start..moves.count().min(start + CHUNK);
            // Most moves only slide. A chunk in which one turns goes on from there with rotations.
            let slid = vectorized!(_simd => {
                self.place_run::<false>(moves, items.clone(), &mut outcome, |_| Vec2::X)
            });
            if slid < items.end {
                vectorized!(simd => {
                    let [cos, sin] = rotations(simd, moves, slid..items.end);
                    let turn = |item: usize| Vec2::new(cos[item % CHUNK], sin[item % CHUNK]);
                    self.place_run::<true>(moves, slid..items.end, &mut outcome, turn)
                });
            }
            let (left, boxes) = (std::mem::take(&mut outcome.left), self.bodies.boxes());
            if left > 0 {
                let shifts = outcome.escaped[..left].iter().zip(&outcome.from);
                vectorized!(_simd => {
                    self.index.shift_escaped(
                        shifts.map(|(&slot, &from)| (slot, from + scrolled, boxes[slot as usize])),
                    )
                });
            }
        }
        self.index.note_moves(moves.count() - outcome.unchanged);
        if outcome.unchanged < moves.count() {
            self.pairs.note_change();
            if is_followed {
                self.index.follow_all(self.bodies.boxes());
            }
        }
        let boxes = self.bodies.boxes();
        if drift.is_some() && is_whole {
            self.index.fix_unscrolled(boxes, scrolled);
        } else if drift.is_some() && outcome.unchanged > 0 {
            slots().for_each(|slot| self.index.stay(slot, boxes[slot as usize], scrolled));
        }
        Ok(())
    }

    /// Applies `items`; without `TURNS`, only up to the first that turns. Returns where it stopped.
    #[inline(always)]
    fn place_run<const TURNS: bool>(
        &mut self,
        moves: impl Moves,
        items: Range<usize>,
        outcome: &mut ChunkOutcome,
        turn: impl Fn(usize) -> Vec2,
    ) -> usize {
        let (fat_boxes, round) = (self.index.boxes(), self.pairs.round());
        let (widening, is_watched) = (self.index.widening(), !outcome.is_followed);
        let mut bodies = self.bodies.posable(fat_boxes.len());
        for item in items.start..items.end.min(moves.count()) {
            let slot = moves.body(item).slot() as usize;
            let (position, angle, mut flags) = moves.raw_pose(item);
            if moves.fields() != PoseFields::All {
                flags = bodies.states[slot].mirror.into();
            }
            if moves.fields() != PoseFields::Position
                && !bodies.states[slot].is_oriented(angle, flags as u8)
            {
                if !TURNS {
                    return item;
                }
                bodies.orient(slot, &Pose { position, angle, mirror: flags != 0 }, turn(item));
            } else if bodies.states[slot].is_at(position) {
                seldom();
                outcome.unchanged += 1;
                continue;
            }
            bodies.place(
                slot,
                position,
                round,
                #[inline(always)]
                |from, to| {
                    if is_watched && !fat_boxes[slot].surrounds(widening.of(to)) {
                        seldom();
                        outcome.escaped[outcome.left % CHUNK] = slot as u32;
                        outcome.from[outcome.left % CHUNK] = *from;
                        outcome.left += 1;
                    }
                },
            );
        }
        items.end
    }
}

/// The cosines and the sines of `items`, which lie in one chunk, at their places in that chunk.
#[inline(always)]
fn rotations<S: Simd>(simd: S, moves: impl Moves, items: Range<usize>) -> [[f32; CHUNK]; 2] {
    let [mut cos, mut sin] = [[0.0; CHUNK]; 2];
    let groups = (items.end - 1) % CHUNK / 8 + 1;
    for item in items {
        cos[item % CHUNK] = moves.pose(item).angle;
    }
    for (cos, sin) in cos.as_chunks_mut().0.iter_mut().zip(sin.as_chunks_mut().0).take(groups) {
        let turns = cos_sin8(simd, (*cos).simd_into(simd));
        (*cos, *sin) = (turns.0.into(), turns.1.into());
    }
    [cos, sin]
}
