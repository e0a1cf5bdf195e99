//! Many poses at once: validating them with SIMD, and noticing when the whole world scrolls.

use fearless_simd::{prelude::*, u32x4};
use glam::Vec2;

use crate::error::{Result, error};
use crate::math::input::{MAX_MAGNITUDE, check_number, check_point};
use crate::math::pose::Pose;
use crate::math::simd::dispatch::vectorized;
use crate::math::sort::Introsort;
use crate::world::World;
use crate::world::bodies::ids::BodyId;

/// How many poses are sampled to tell whether the world moves as one.
const SAMPLES: usize = 9;

/// Which fields of a pose some bulk input has. A body keeps the others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PoseFields {
    All,
    PositionAndAngle,
    Position,
}

/// Bulk input, which must give the same answers each time it is asked.
pub(crate) trait Moves: Copy {
    fn count(self) -> usize;
    fn body(self, item: usize) -> BodyId;
    /// The position, the angle, and flags of which only the lowest, for mirroring, is valid.
    fn raw_pose(self, item: usize) -> (Vec2, f32, u32);

    #[inline(always)]
    fn fields(self) -> PoseFields {
        PoseFields::All
    }

    #[inline(always)]
    fn pose(self, item: usize) -> Pose {
        let (position, angle, flags) = self.raw_pose(item);
        Pose { position, angle, mirror: flags != 0 }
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

impl Moves for (&[BodyId], &[Vec2], Option<&[f32]>) {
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
        (self.1[item], self.2.map_or(0.0, |angles| angles[item]), 0)
    }

    #[inline(always)]
    fn fields(self) -> PoseFields {
        self.2.map_or(PoseFields::Position, |_| PoseFields::PositionAndAngle)
    }
}

impl World {
    pub(in crate::world) fn check_moves(&self, moves: impl Moves) -> Result<()> {
        match vectorized!(simd => are_valid(simd, moves, self.ids.liveness())) {
            true => Ok(()),
            false => self.find_fault(moves),
        }
    }

    /// The error of the first move that is invalid.
    #[cold]
    fn find_fault(&self, moves: impl Moves) -> Result<()> {
        (0..moves.count()).try_for_each(|item| {
            let (position, angle, flags) = moves.raw_pose(item);
            self.ids.slot(format_args!("bodies[{item}]"), moves.body(item))?;
            if moves.fields() != PoseFields::All {
                check_point(format_args!("positions[{item}]"), position)?;
                return check_number(format_args!("angles[{item}]"), angle);
            }
            check_point(format_args!("poses[{item}].position"), position)?;
            check_number(format_args!("poses[{item}].angle"), angle)?;
            match flags & !1 {
                0 => Ok(()),
                bits => Err(error!(Argument, "poses[{item}].flags has unknown bits {bits:#x}")),
            }
        })
    }

    /// The step that most of these bodies are about to take, give or take a little, if there is one.
    pub(in crate::world) fn common_step(&self, moves: impl Moves) -> Option<Vec2> {
        if !self.index.may_be_scrolling(moves.count()) {
            return None;
        }
        let steps: [Vec2; SAMPLES] = std::array::from_fn(|sample| {
            let item = moves.count() / (2 * SAMPLES) * (2 * sample + 1);
            moves.pose(item).position - self.bodies.state(moves.body(item).slot()).position
        });
        let median = |mut values: [f32; SAMPLES]| {
            values.introsort_by(f32::total_cmp);
            values[SAMPLES / 2]
        };
        let common = Vec2::new(median(steps.map(|step| step.x)), median(steps.map(|step| step.y)));
        let strays = |step: &&Vec2| 4.0 * step.distance_squared(common) >= common.length_squared();
        (steps.iter().filter(strays).count() <= SAMPLES / 4).then_some(common)
    }
}

/// Whether every id is live and every pose is valid.
// `read_if_valid` in ffi/support/pair_reader.rs tests the same range by a carry into the sign bit. Here that
// would take one more instruction for each pose, and would miss the top bit of the flags.
#[inline(always)]
fn are_valid<S: Simd>(simd: S, moves: impl Moves, is_live: impl Fn(BodyId) -> bool) -> bool {
    const MAGNITUDE: u32 = u32::MAX >> 1;
    // Magnitudes order as their bits do, with NaN at the top.
    let mut largest = u32x4::splat(simd, 0);
    for item in 0..moves.count() {
        if !is_live(moves.body(item)) {
            return false;
        }
        let (position, angle, flags) = moves.raw_pose(item);
        let bits = [position.x.to_bits(), position.y.to_bits(), angle.to_bits(), flags];
        let masks = u32x4::simd_from(simd, [MAGNITUDE, MAGNITUDE, MAGNITUDE, u32::MAX]);
        largest = largest.max(u32x4::simd_from(simd, bits) & masks);
    }
    let limit = MAX_MAGNITUDE.to_bits();
    largest.simd_le(u32x4::simd_from(simd, [limit, limit, limit, 1])).all_true()
}
