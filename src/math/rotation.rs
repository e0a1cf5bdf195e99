//! Deterministic cosine and sine, by Cody-Waite range reduction and a Taylor series. Every platform
//! gives the same bits, for one angle or for a vector of them.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x4, f32x8, prelude::*, u32x4, u32x8};
use glam::{DVec2, Vec2};

use crate::math::tolerances::rotation::{FAST_LIMIT, SNAP_LIMIT};

/// Adding this rounds to a whole number, which is left in the low bits of the sum.
const ROUNDER: f32 = 12_582_912.0;

/// One float or several. All run the same operations in the same order.
trait Float:
    Copy
    + Add<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
{
}
impl Float for f32 {}

/// Range reduction. Returns the nearest number of quarter turns plus [`ROUNDER`], that number
/// itself, and the angle that is left.
#[inline(always)]
fn reduce<F: Float>(angle: F) -> (F, F, F) {
    let shifted = angle * std::f32::consts::FRAC_2_PI + ROUNDER;
    let quarters = shifted + -ROUNDER;
    // A quarter turn in three parts; the first two are short, so their products are exact.
    let rest = angle - quarters * 1.570_312_5 - quarters * 4.837_513e-4 - quarters * 7.549_79e-8;
    (shifted, quarters, rest)
}

/// Taylor series, which stay within 3e-8 over an eighth of a turn.
#[inline(always)]
fn cos_sin_near_zero<F: Float>(x: F) -> (F, F) {
    let x2 = x * x;
    let x4 = x2 * x2;
    let cos = x2 * -0.5 + x4 * (x2 * (-1.0 / 720.0) + 1.0 / 24.0 + x4 * (1.0 / 40_320.0)) + 1.0;
    let odd = x2 * (1.0 / 120.0) + -1.0 / 6.0 + x4 * (x2 * (1.0 / 362_880.0) + -1.0 / 5_040.0);
    (cos, x + x * x2 * odd)
}

/// The cosine and sine of a finite angle. Neither is ever a negative zero.
#[inline(always)]
pub(crate) fn cos_sin(angle: f32) -> Vec2 {
    if angle == 0.0 {
        return Vec2::X;
    }
    if angle.abs() > FAST_LIMIT {
        return cos_sin_far(angle);
    }
    let (shifted, quarters, rest) = reduce(angle);
    let nearest_to_quarter = (angle - rest == angle) & (quarters.abs() < SNAP_LIMIT);
    let (cos, sin) = cos_sin_near_zero(if nearest_to_quarter { 0.0 } else { rest });
    // Bit operations, because the quadrant is too random for a branch.
    let quadrant = shifted.to_bits();
    let swap = (cos.to_bits() ^ sin.to_bits()) & (quadrant & 1).wrapping_neg();
    let signed =
        |value: f32, flip: u32| f32::from_bits(value.to_bits() ^ swap ^ ((flip & 2) << 30)) + 0.0;
    Vec2::new(signed(cos, quadrant + 1), signed(sin, quadrant))
}

/// For angles beyond [`FAST_LIMIT`], where [`reduce`] would lose accuracy.
#[cold]
#[inline(never)]
fn cos_sin_far(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(angle));
    Vec2::new(cos as f32, sin as f32)
}

macro_rules! cos_sin_in_lanes {
    ($name:ident, $floats:ident, $bits:ident) => {
        impl<S: Simd> Float for $floats<S> {}

        /// [`cos_sin`] of each lane, bit for bit.
        #[inline(always)]
        pub(crate) fn $name<S: Simd>(simd: S, angles: $floats<S>) -> ($floats<S>, $floats<S>) {
            if angles.abs().simd_gt(FAST_LIMIT).any_true() {
                let (cos, sin) = cos_sin_each(*angles);
                return (cos.simd_into(simd), sin.simd_into(simd));
            }
            let (shifted, quarters, rest) = reduce(angles);
            let snaps = (angles - rest).simd_eq(angles) & quarters.abs().simd_lt(SNAP_LIMIT);
            let (cos, sin) = cos_sin_near_zero(snaps.select($floats::splat(simd, 0.0), rest));
            let quadrant: $bits<S> = shifted.bitcast();
            let swap = (quadrant & 1).simd_eq(1);
            let x = swap.select(sin, cos).to_bits() ^ (((quadrant + 1) & 2) << 30);
            let y = swap.select(cos, sin).to_bits() ^ ((quadrant & 2) << 30);
            ($floats::from_bits(x) + 0.0, $floats::from_bits(y) + 0.0)
        }
    };
}
cos_sin_in_lanes!(cos_sin4, f32x4, u32x4);
cos_sin_in_lanes!(cos_sin8, f32x8, u32x8);

#[cold]
#[inline(never)]
fn cos_sin_each<const N: usize>(angles: [f32; N]) -> ([f32; N], [f32; N]) {
    let turns = angles.map(cos_sin);
    (turns.map(|turn| turn.x), turns.map(|turn| turn.y))
}

/// Unit vectors at equal angles all round, from +x toward +y.
pub(crate) fn directions(count: u16) -> impl Iterator<Item = DVec2> {
    let angle = move |index| f32::from(index) * std::f32::consts::TAU / f32::from(count);
    (0..count).map(move |index| cos_sin(angle(index)).as_dvec2())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::simd::dispatch::vectorized;

    fn angles() -> impl Iterator<Item = f32> {
        let mut rng = fastrand::Rng::with_seed(1);
        let random =
            (0..200_000).map(move |_| (rng.f32() * 2.0 - 1.0) * 10f32.powf(rng.f32() * 12.0 - 5.0));
        (-40..40)
            .map(quarter_turns)
            .chain([0.0, -0.0, 1e-40, -1e-40, 1e15, -1e15, 8192.0, 8193.0])
            .chain(random)
    }

    fn quarter_turns(count: i32) -> f32 {
        (f64::from(count) * std::f64::consts::FRAC_PI_2) as f32
    }

    #[test]
    fn quarter_turns_are_exact() {
        for count in -16..=16i32 {
            let want = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][count.rem_euclid(4) as usize];
            assert_eq!(
                cos_sin(quarter_turns(count)).to_array().map(f32::to_bits),
                want.to_array().map(f32::to_bits)
            );
        }
    }

    /// The error bounds rely on this: see `error_bounds`.
    #[test]
    fn results_are_accurate_and_nearly_unit() {
        for angle in angles() {
            let turn = cos_sin(angle).as_dvec2();
            let want = glam::DVec2::new(f64::from(angle).cos(), f64::from(angle).sin());
            let snapped = turn.x * turn.y == 0.0;
            assert!(turn.distance(want) < if snapped { 1e-6 } else { 1.5e-7 }, "{angle}");
            assert!((turn.length_squared() - 1.0).abs() < 4.0 / 16_777_216.0, "{angle}");
            assert!(turn.abs().max_element() <= 1.0);
        }
    }

    #[test]
    fn lanes_give_the_same_bits() {
        let angles: Vec<f32> = angles().collect();
        for eight in angles.as_chunks::<8>().0 {
            let (cos, sin): ([f32; 8], [f32; 8]) = vectorized!(simd => {
                let (cos, sin) = cos_sin8(simd, (*eight).simd_into(simd));
                (cos.into(), sin.into())
            });
            for (lane, &angle) in eight.iter().enumerate() {
                let want = cos_sin(angle).to_array().map(f32::to_bits);
                assert_eq!([cos[lane].to_bits(), sin[lane].to_bits()], want, "{angle}");
            }
        }
    }
}
