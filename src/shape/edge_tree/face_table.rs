//! The edges of a small, plain outline as the contacts of resting shapes read them. A concave body in a pile meets
//! several others in every frame, so its edges are measured once, when it is made.

use glam::Vec2;

use super::Leaf;
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::simd::dispatch::set_lanes;
use crate::math::tolerances::concave_contacts::{LANE_SINE, LEAST_LANE_LENGTH, SURELY_HOLLOW_SINE};

/// Where a lane without a face stands, so that it is close to nothing.
pub(crate) const NOWHERE: f32 = 1e30;

/// The edges of one leaf, each as an OBB of no width with the solid on its left.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StoredFaces {
    /// Their x and their y, measured from the middle of the shape's box.
    pub middle: [[f32; 8]; 2],
    /// Of length 1, even for a lone point.
    pub tangent: [[f32; 8]; 2],
    pub half_length: [f32; 8],
    pub radius: [f32; 8],
    /// The [`leading_sine`] of each at its start, and at its end.
    pub leading_sines: [[f32; 8]; 2],
    /// The part, and the [`start_key`].
    pub names: [[u32; 2]; 8],
    /// The lane of the face that meets each one at its start, and at its end.
    pub neighbours: [[u8; 8]; 2],
}

/// Names an edge by where it starts.
#[inline(always)]
pub(crate) fn start_key(start: Vec2) -> u32 {
    (mix_bits(u64::from(start.y.to_bits()) << 32 | u64::from(start.x.to_bits())) >> 32) as u32
}

/// At a convex corner, the face that is most nearly opposed to a third gives the contact with it. This is a bound on the
/// sine by which either face can then lean on the third: that of half the turn, and what rounding may add.
fn leading_sine(before: Vec2, after: Vec2) -> f32 {
    if before.perp_dot(after) < -SURELY_HOLLOW_SINE {
        return 0.0;
    }
    let half_turn = (before.distance(after) * 0.5).max(LANE_SINE);
    half_turn + 4.0 * LANE_SINE / half_turn
}

/// One round of Fibonacci hashing, whose high bits are the good ones.
#[inline(always)]
pub(crate) fn mix_bits(word: u64) -> u64 {
    (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The first and the last lane of each ring, given a bit for each edge. A lane without an edge parts each two rings.
#[inline(always)]
pub(crate) fn rings_in(lanes: u64) -> impl Iterator<Item = (usize, usize)> {
    set_lanes(lanes & !(lanes << 1)).zip(set_lanes(lanes & !(lanes >> 1)))
}

/// Measures the edges in `lanes`. `describe` gives the part and the radius of each. Empty if one is too short.
pub(super) fn face_table(
    (leaves, lanes): (&[Leaf], u64),
    bounds: Aabb,
    solid_is_left: bool,
    describe: &dyn Fn(u32) -> (u32, f32),
) -> Result<Vec<StoredFaces>> {
    let blank = StoredFaces {
        middle: [[NOWHERE; 8]; 2],
        tangent: [[1.0; 8], [0.0; 8]],
        ..StoredFaces::default()
    };
    let (mut table, back) =
        (Vec::try_collect(leaves.iter().map(|_| blank))?, usize::from(!solid_is_left));
    for (first, last) in rings_in(lanes) {
        for lane in first..=last {
            let (leaf, faces, at) = (&leaves[lane / 8], &mut table[lane / 8], lane % 8);
            let (from, (part, radius)) = (leaf.point(at + back), describe(lane as u32));
            let step = leaf.point(at + 1 - back) - from;
            let (length, middle) =
                (step.length(), from - (bounds.min + bounds.max) * 0.5 + step * 0.5);
            if first < last {
                if length < LEAST_LANE_LENGTH {
                    return Ok(Vec::new());
                }
                (faces.tangent[0][at], faces.tangent[1][at]) = (step / length).into();
            }
            (faces.middle[0][at], faces.middle[1][at]) = middle.into();
            (faces.half_length[at], faces.radius[at], faces.names[at]) =
                (length * 0.5, radius, [part, start_key(from)]);
            faces.neighbours[back][at] = if lane == first { last } else { lane - 1 } as u8;
            faces.neighbours[1 - back][at] = if lane == last { first } else { lane + 1 } as u8;
        }
    }
    for lane in set_lanes(lanes) {
        let next = usize::from(table[lane / 8].neighbours[1][lane % 8]);
        let tangent = |lane: usize| Vec2::from(table[lane / 8].tangent.map(|axis| axis[lane % 8]));
        let sine = leading_sine(tangent(lane), tangent(next));
        table[lane / 8].leading_sines[1][lane % 8] = sine;
        table[next / 8].leading_sines[0][next % 8] = sine;
    }
    Ok(table)
}
