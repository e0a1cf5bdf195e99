//! Moving bodies, one or many at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec2;

use super::{BodyId, World};
use crate::error::{Result, error};
use crate::math::input::{MAX_MAGNITUDE, check_number, check_point};
use crate::math::pose::Pose;
use crate::math::rotation::{cos_sin, cos_sin8};
use crate::math::sides::Sides;
use crate::math::simd::vectorized;

/// So many poses go through each step together.
const CHUNK: usize = 64;

/// Bulk input, which must give the same answers each time it is asked.
pub(crate) trait Moves: Copy {
    fn count(self) -> usize;
    fn body(self, item: usize) -> BodyId;
    /// The position, the angle, and flags of which only the lowest, for mirroring, is valid.
    fn raw_pose(self, item: usize) -> (Vec2, f32, u32);

    #[inline(always)]
    fn pose(self, item: usize) -> Pose {
        let (position, angle, flags) = self.raw_pose(item);
        Pose { position, angle, mirror: flags & 1 != 0 }
    }
}

impl Moves for (&[BodyId], &[Pose]) {
    #[inline(always)]
    fn count(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn body(self, item: usize) -> BodyId {
        self.0[item]
    }

    #[inline(always)]
    fn raw_pose(self, item: usize) -> (Vec2, f32, u32) {
        (self.1[item].position, self.1[item].angle, self.1[item].mirror.into())
    }
}

/// The bodies of a chunk that have left the box that the index keeps, each with its previous box.
struct Leavers {
    slots: [u32; CHUNK],
    from: [Sides; CHUNK],
}

impl World {
    /// Where a body stands.
    pub fn pose(&self, body: BodyId) -> Result<Pose> {
        Ok(self.bodies.spot(self.ids.slot("body", body)?).pose())
    }

    /// Moves a body. Giving it the pose it has costs next to nothing.
    #[inline]
    pub fn set_pose(&mut self, body: BodyId, pose: Pose) -> Result<()> {
        let slot = self.ids.slot("body", body)?;
        pose.check()?;
        let (spot, envelope) = self.bodies.posable(slot);
        let from = spot.bounds();
        if !spot.is_oriented_as(&pose) {
            envelope.orient(spot, &pose, cos_sin(pose.angle));
        } else if spot.is_at(pose.position) {
            return Ok(());
        }
        (spot.position, spot.changed_in) = (pose.position, self.pairs.note_change());
        self.index.shift(slot, from, spot.bounds());
        Ok(())
    }

    /// Gives each body the pose of the same index, or changes nothing. The last of repeats wins.
    pub fn set_poses(&mut self, bodies: &[BodyId], poses: &[Pose]) -> Result<()> {
        if bodies.len() != poses.len() {
            let (bodies, poses) = (bodies.len(), poses.len());
            return Err(error!(Argument, "poses has {poses} entries, but bodies has {bodies}"));
        }
        self.apply_moves((bodies, poses))
    }

    /// [`World::set_poses`] from any storage.
    pub(crate) fn apply_moves(&mut self, moves: impl Moves) -> Result<()> {
        if !vectorized!(_simd => self.surely_accepts(moves)) {
            self.check_moves(moves)?;
        }
        let mut leavers = Leavers { slots: [0; CHUNK], from: [Sides::EMPTY; CHUNK] };
        for start in (0..moves.count()).step_by(CHUNK) {
            let items = start..moves.count().min(start + CHUNK);
            // Most moves only slide. A chunk in which one turns goes on from there with rotations.
            let (slid, mut left) = vectorized!(_simd => {
                self.place_run::<false>(moves, items.clone(), &mut leavers, 0, |_| Vec2::X)
            });
            if slid < items.end {
                (_, left) = vectorized!(simd => {
                    let [cos, sin] = rotations(simd, moves, slid..items.end);
                    let turn = |item: usize| Vec2::new(cos[item % CHUNK], sin[item % CHUNK]);
                    self.place_run::<true>(moves, slid..items.end, &mut leavers, left, turn)
                });
            }
            if left == 0 {
                continue;
            }
            let bodies = &self.bodies;
            let shifts = leavers.slots[..left].iter().zip(&leavers.from);
            vectorized!(_simd => self.index.shift_leavers(
                shifts.map(|(&slot, &from)| (slot, from, bodies.spot(slot).bounds()))
            ));
        }
        Ok(())
    }

    /// A quick test that passes unless something is wrong or the numbers are enormous.
    #[inline(always)]
    fn surely_accepts(&self, moves: impl Moves) -> bool {
        let (mut total, mut all_flags) = (Sides::splat(0.0), 0);
        for item in 0..moves.count() {
            if !self.ids.is_live(moves.body(item)) {
                return false;
            }
            let (position, angle, flags) = moves.raw_pose(item);
            // The flags ride along so that this is one load. A NaN spoils the total.
            total = total + Sides([position.x, position.y, angle, f32::from_bits(flags)]).abs();
            all_flags |= flags;
        }
        all_flags <= 1 && total.lanes_at_most(MAX_MAGNITUDE) == 0b1111
    }

    #[cold]
    fn check_moves(&self, moves: impl Moves) -> Result<()> {
        (0..moves.count()).try_for_each(|item| {
            let (position, angle, flags) = moves.raw_pose(item);
            self.ids.slot(format_args!("bodies[{item}]"), moves.body(item))?;
            check_point(format_args!("poses[{item}].position"), position)?;
            check_number(format_args!("poses[{item}].angle"), angle)?;
            match flags & !1 {
                0 => Ok(()),
                bits => Err(error!(Argument, "poses[{item}].flags has unknown bits {bits:#x}")),
            }
        })
    }

    /// Applies `items`; without `TURNS`, only up to the first that turns. Adds to the first `left`
    /// of `leavers`. Returns where it stopped, and the new number of leavers.
    #[inline(always)]
    fn place_run<const TURNS: bool>(
        &mut self,
        moves: impl Moves,
        items: Range<usize>,
        leavers: &mut Leavers,
        mut left: usize,
        turn: impl Fn(usize) -> Vec2,
    ) -> (usize, usize) {
        let kept = self.index.boxes();
        let (spots, envelopes) = self.bodies.all_posable(kept.len());
        let (round, mut unchanged) = (self.pairs.round(), 0);
        let (mut item, end) = (items.start, items.end.min(moves.count()));
        while item < end {
            let (slot, pose) = (moves.body(item).slot() as usize, moves.pose(item));
            let spot = &mut spots[slot];
            let before = *spot;
            let turns = !spot.is_oriented_as(&pose);
            if turns && !TURNS {
                break;
            }
            if turns || !spot.is_at(pose.position) {
                if turns {
                    envelopes[slot].orient(spot, &pose, turn(item));
                }
                (spot.position, spot.changed_in) = (pose.position, round);
                if !kept[slot].surrounds(spot.bounds()) {
                    leavers.slots[left % CHUNK] = slot as u32;
                    leavers.from[left % CHUNK] = before.bounds();
                    left += 1;
                }
            } else {
                unchanged += 1;
            }
            item += 1;
        }
        if item - items.start > unchanged {
            self.pairs.note_change();
        }
        (item, left)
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
