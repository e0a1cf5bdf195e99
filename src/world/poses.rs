//! Moving bodies, one or many at a time.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::{BodyId, World};
use crate::error::{Error, Result, error};
use crate::math::input::{MAX_MAGNITUDE, check_number, check_point};
use crate::math::pose::Pose;
use crate::math::rotation::{cos_sin, cos_sin8};
use crate::math::sides::Sides;
use crate::math::simd::vectorized;

/// So many poses have their rotations computed together.
const CHUNK: usize = 64;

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
        self.place(slot, &pose, || cos_sin(pose.angle));
        Ok(())
    }

    /// Gives each body the pose of the same index, or changes nothing. The last of repeats wins.
    pub fn set_poses(&mut self, bodies: &[BodyId], poses: &[Pose]) -> Result<()> {
        if bodies.len() != poses.len() {
            let (bodies, poses) = (bodies.len(), poses.len());
            return Err(error!(Argument, "poses has {poses} entries, but bodies has {bodies}"));
        }
        self.set_poses_with(bodies.len(), |item| bodies[item], |item| poses[item], |_| Ok(()))
    }

    /// [`World::set_poses`] from any storage. `check` may refuse an item for reasons of its own.
    #[inline(always)]
    pub(crate) fn set_poses_with(
        &mut self,
        count: usize,
        body: impl Fn(usize) -> BodyId,
        pose: impl Fn(usize) -> Pose,
        check: impl Fn(usize) -> Result<()>,
    ) -> Result<()> {
        vectorized!(simd => {
            for item in 0..count {
                check(item)?;
                let Pose { position, angle, .. } = pose(item);
                let numbers = Sides([position.x, position.y, angle, angle]).abs();
                if numbers.lanes_at_most(MAX_MAGNITUDE) != 0b1111 || !self.ids.is_live(body(item)) {
                    return Err(self.refusal(item, body(item), pose(item)));
                }
            }
            let (mut cos, mut sin) = ([[0.0; 8]; CHUNK / 8], [[0.0; 8]; CHUNK / 8]);
            for start in (0..count).step_by(CHUNK) {
                let (end, mut has_turns) = (count.min(start + CHUNK), false);
                for item in start..end {
                    self.place(body(item).slot(), &pose(item), #[inline(always)] || {
                        if !std::mem::replace(&mut has_turns, true) {
                            turn_all(simd, start..end, &pose, &mut cos, &mut sin);
                        }
                        Vec2::new(cos.as_flattened()[item % CHUNK], sin.as_flattened()[item % CHUNK])
                    });
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn place(&mut self, slot: u32, pose: &Pose, turn: impl FnOnce() -> Vec2) {
        if let Some((before, after)) = self.bodies.set_pose(slot, pose, turn) {
            self.index.shift(slot, before.bounds(), after.bounds());
            self.pairs.note_changed(slot);
        }
    }

    #[cold]
    #[inline(never)]
    fn refusal(&self, item: usize, body: BodyId, pose: Pose) -> Error {
        let checks = (self.ids.slot(format_args!("bodies[{item}]"), body))
            .and(check_point(format_args!("poses[{item}].position"), pose.position))
            .and(check_number(format_args!("poses[{item}].angle"), pose.angle));
        checks.err().unwrap_or_else(|| error!(Internal, "a valid pose was refused"))
    }
}

/// The cosines and sines of the angles of up to a chunk of `items`.
#[inline(always)]
fn turn_all<S: Simd>(
    simd: S,
    items: std::ops::Range<usize>,
    pose: &impl Fn(usize) -> Pose,
    cos: &mut [[f32; 8]; CHUNK / 8],
    sin: &mut [[f32; 8]; CHUNK / 8],
) {
    let groups = items.len().div_ceil(8);
    for (angle, item) in cos.as_flattened_mut().iter_mut().zip(items) {
        *angle = pose(item).angle;
    }
    for (cos, sin) in cos.iter_mut().zip(sin).take(groups) {
        let turns = cos_sin8(simd, (*cos).simd_into(simd));
        (*cos, *sin) = (turns.0.into(), turns.1.into());
    }
}
