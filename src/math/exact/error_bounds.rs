//! The forward error bounds of every floating-point filter, each with its proof.
//!
//! A float kernel answers only when its value is farther from zero than its bound; otherwise exact
//! arithmetic does. So a bound that is too wide costs time, never correctness, and each is rounded
//! up generously. Below, u = 2⁻²⁴ for `f32` and U = 2⁻⁵³ for `f64`: one operation's relative error.
//! A rotation (c, s) has c² + s² = k² with |k² − 1| < 4u, which `rotation`'s tests establish.

pub(crate) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// The error of any length that an `f32` kernel measures between two placed shapes, as a share of
/// M = |offset between them| + |largest local point| of each + their radii.
///
/// Taking a point into the other shape's frame costs 3u for the relative rotation, 3u for applying
/// it, 4u for the offset, u for the sum and 4u for k²: under 15u·M. Projecting it on a stored unit
/// vector and subtracting a stored offset costs 5u·M, and k scales the result by 2u. That is 22u·M
/// for a separation. A distance joins two such projections (×√2) and is compared through squares
/// (4u): 36u·M. Scales add u for a scaled point, or 3u for a `LocalMap`, before the √2: under 41u·M,
/// where M is measured in the units of the frame that the kernel works in. The bound is 64u.
pub(crate) const KERNEL: f32 = power_of_two(-18) as f32;

/// The absolute part of a [`KERNEL`] bound. Its square is a normal `f32`, so underflow, flushed or
/// gradual, stays below the bound.
pub(crate) const KERNEL_FLOOR: f32 = 1e-18;

/// The `f32` filters over edge trees take scales between this and its reciprocal. Undoing such a scale
/// cannot raise an underflow to [`KERNEL_FLOOR`], nor shrink the box of an unused lane to a usable size.
pub(crate) const MAX_FILTERED_SCALE: f32 = power_of_two(24) as f32;

/// The longest length that those filters take once a scale is undone. Unscaled input reaches as far.
pub(crate) const MAX_FILTERED_LENGTH: f32 = 4e15;

/// The error of an `f32` length computed from values of magnitude `scale`; see [`KERNEL`].
#[inline(always)]
pub(crate) fn kernel_error(scale: f32) -> f32 {
    scale * KERNEL + KERNEL_FLOOR
}

/// The error of the gap between two bounding volumes, each round points of a polygon. `magnitudes`
/// is the sum of the two polygons' largest coordinates, and `offset` is the rest of M in [`KERNEL`].
///
/// The centres lie in the polygons' hulls, whose points are within √2·`magnitudes`, so their
/// distance costs 36u·(`offset` + 2·`magnitudes`). The half sizes add up to under 3·`magnitudes`, and
/// cost 20u of that: 9u for the relative axis, 4u for k², 3u for storing and 4u for the products and
/// sums. That is 132u·`magnitudes`, and the bound is 256u.
#[inline(always)]
pub(crate) fn volume_error(offset: f32, magnitudes: f32) -> f32 {
    kernel_error(offset + 4.0 * magnitudes)
}

/// The error of a coordinate of a placed point in `f32`, as a share of |local point|₁ + |position|
/// + radius. Two products and up to five sums cost under 7u. The bound is 16u.
pub(crate) const PLACED_BOUNDS: f32 = power_of_two(-20) as f32;

/// The error of a coordinate of a vertex in `f64`, as a share of |scaled point|₁ + |offset|₁.
///
/// Scaling is exact. The products with the axes, or the offset, cost U, and two sums 2U. The bound is
/// 16U, and the spare 13U pays for the rounding of a later difference (U), product (U) and sum of two
/// products (U), so that a cross or dot product of differences u and v, whose coordinates are within eu
/// and ev, is within eu·|v|₁ + ev·|u|₁ + 2·eu·ev, even with that expression's own rounding.
pub(crate) const VERTEX: f64 = power_of_two(-49);

/// The error of a length measured between vertices in `f64`, as a share of the magnitudes that
/// [`VERTEX`] names. Two vertices cost 2·√2·3U, and projecting their difference on a computed unit
/// vector, or interpolating between two such projections, under 20U more. The bound is 128U.
pub(crate) const MEASURE: f64 = power_of_two(-46);

/// The error of taking an `f64` point back to a local frame, as a share of |point|₁ + |offset|₁.
/// A difference, two products, a sum and the scale 1/k² (3U) cost 7U. The bound is 16U.
pub(crate) const TO_LOCAL: f64 = power_of_two(-49);

/// A point that is scaled and turned in `f32`, as a share of its greater coordinate afterwards. Three
/// roundings of terms that sum to at most twice that cost 6u. The bound is 16u.
pub(crate) const TURNED_F32: f64 = power_of_two(-20);

/// Widening by this share before rounding to `f32` rounds outward, since rounding costs u.
pub(crate) const OUTWARD: f64 = power_of_two(-23);

/// How far a move may be off on an axis, as a share of |move| + |new position|, once it is rounded
/// to `f32` and added to a position: u for each, and a little for the nudge that makes up for it.
pub(crate) const APPLIED_MOVE: f64 = power_of_two(-24) * 1.0625;

/// One `f64` operation's relative error, doubled.
pub(crate) const OPERATION: f64 = power_of_two(-52);

/// Covers the rounding of a running error bound itself, over any formula of under 2²⁰ operations.
pub(crate) const RUNNING_MARGIN: f64 = 1.0 + power_of_two(-30);

/// A product above this has not underflowed, and one that did was wrong by less than this.
pub(crate) const UNDERFLOW: f64 = power_of_two(-960);

/// The error of a length measured between two bodies' envelopes, as a share of
/// M = |offset|₁ + |middle|₁ and |half-size|₁ of each core + the outer radii.
///
/// The vector between the middles is within 8u·M. An axis is within 8u of a true unit vector, k and
/// a segment's direction included, so projecting on it makes that 20u·M, and the cosine and sine
/// between two axes are within 20u. With the half-sizes (5u) and the sums (3u), a gap is within
/// 48u·M. A point of one core, taken across both turns into the other's frame, is within 64u·M. A
/// distance joins two such lengths (×√2) and is compared through squares (4u), and the radii of a
/// geometry are within 10u·M: 105u·M. The bound is 128u.
pub(crate) const ENVELOPE: f32 = power_of_two(-17) as f32;

/// The absolute part of an [`ENVELOPE`] bound. The square of an eighth of it is a normal `f32`, and
/// a core shorter than that eighth may be treated as a point.
pub(crate) const ENVELOPE_FLOOR: f32 = 4e-18;

/// The error of a time or a distance from one box to another, as a share of that value, once the
/// first box is widened by this share of each side and by [`KERNEL_FLOOR`].
///
/// A difference, a reciprocal, a product and the discount cost 4u, and comparing an entry with an
/// exit 7u; a distance costs 4u. A side of the second box, or the end of a move, may be rounded to
/// nearest. Each is within the way travelled of a side of the first box, so that costs u of that side
/// and 2u of the value. The floor outweighs underflow, since a motion is at most 1e15. The bound is 16u.
pub(crate) const BOX_LOWER_BOUND: f32 = power_of_two(-20) as f32;

/// The relative error of a value from `accurate!`, which checks it against a running bound.
pub(crate) const ACCURATE: f64 = power_of_two(-32);

/// The relative error of (p ± √s)/w, from values within [`ACCURATE`] = a.
///
/// The sum is used only if it keeps half of p, which costs 4a; its conjugate form costs 2a. With the
/// divisor and a few roundings that is under 6a. The bound is 16a.
pub(crate) const ROOT_QUOTIENT: f64 = power_of_two(-28);

/// Added to the error of p ± √s. Underflow changes √s by under 2⁻⁵¹¹, and the conjugate form by under
/// 2⁻⁴²⁶, because a p of degree two that is not zero is at least 2⁻⁵⁹⁶.
pub(crate) const ROOT_FLOOR: f64 = power_of_two(-420);

/// The error of a difference of two points' products with one axis, all in `f64`, as a share of the
/// largest coordinate times |axis|₁. Each product costs 2U and the difference 2U. The bound is 16U.
pub(crate) const PROJECTION: f64 = power_of_two(-49);

/// How far, in tiles, a rounded grid line may be from its true place: u for each of up to 2¹⁶ tiles.
/// The bound is four times that.
pub(crate) const GRID_LINE: f64 = power_of_two(-6);

/// The part across a face of a direction that was computed along it, as a share of the direction's
/// length. Two unit vectors and their product cost under 16U. The bound is 128U.
pub(crate) const PARALLEL: f64 = power_of_two(-46);

/// How far two directions that were meant to be one may differ, as a share of their length, once each
/// has been rounded to `f32`: u for each, and as much for a product that made one. The bound is 4u.
pub(crate) const ROUNDED_DIRECTION: f64 = power_of_two(-22);

/// Whether adding or subtracting up to eight of these coordinates is exact in `f64`.
///
/// It is if the largest is within 2²⁵ of the least that is not zero. Every term is a multiple of
/// the least one's float spacing, which is then over 2⁻⁴⁹ of the largest, so a sum fits in 52 bits.
#[inline]
pub(crate) fn sums_are_exact(terms: &[glam::Vec2]) -> bool {
    let (mut finest, mut largest) = (u32::MAX, 0);
    for term in terms.iter().flat_map(glam::Vec2::to_array) {
        // Magnitudes are ordered as their bits are, and zero wraps out of the way.
        let bits = term.abs().to_bits();
        (finest, largest) = (finest.min(bits.wrapping_sub(1)), largest.max(bits));
    }
    largest.saturating_sub(finest) <= 25 << 23
}

/// How much farther than their reach the edges of a concave contact are gathered, as a share of the reach
/// and of the coordinates. It covers the [`MEASURE`] errors of both shapes 64 times over.
pub(crate) const CONTACT_LENGTH: f64 = power_of_two(-39);

/// The error of a length between two faces in the `f32` lanes of shallow contacts, as a share of the magnitudes
/// of both shapes. A middle costs 7u, a unit tangent 4u, and a difference and a product of the two 4u. Taking
/// one shape to the other's axes adds 12u. The bound is 32u.
pub(crate) const CONTACT_LANES: f32 = power_of_two(-19) as f32;

/// A contact depth of this many error bounds shows an overlap, and a gap of as many shows none. Clipping
/// a steep edge magnifies the error, so the factor is generous; below it the exact relation decides.
pub(crate) const SURE_DEPTH: f64 = power_of_two(16);
