//! The exact sign of a polynomial, by adaptive precision. It tries three kinds of arithmetic in
//! turn: `f64` with a running error bound, `f64` that detects rounding, and [`BigFloat`].

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use glam::Vec2;

use super::big_float::BigFloat;
use super::error_bounds::{OPERATION, RUNNING_MARGIN, UNDERFLOW};
use super::frame::Vertex;

/// One of the three kinds of arithmetic. A formula is written once, for any `Number`.
pub(crate) trait Number:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn of(value: impl Into<f64>) -> Self;

    fn vector(value: Vec2) -> Xy<Self> {
        Xy { x: Self::of(value.x), y: Self::of(value.y) }
    }

    /// Where a vertex stands, relative to its frame's origin.
    fn point(vertex: &Vertex<'_>) -> Xy<Self> {
        vertex.placed()
    }

    fn squared(self) -> Self {
        self * self
    }
}

impl Vertex<'_> {
    /// The exact position that `at` approximates.
    #[inline]
    pub fn placed<N: Number>(&self) -> Xy<N> {
        let (placement, scaled) = (self.placement(), self.scaled());
        N::vector(placement.x_axis).scaled(N::of(scaled.x))
            + N::vector(placement.y_axis).scaled(N::of(scaled.y))
            + (N::vector(placement.position) - N::vector(self.origin()))
    }
}

/// The sign of `$formula`, an expression in which `$N` is a [`Number`]. Its degree in placed
/// coordinates may be up to eight.
macro_rules! exact_sign {
    ($N:ident => $formula:expr) => {{
        #[allow(unused_imports)]
        use $crate::math::exact::number::Number as _;
        type $N = $crate::math::exact::number::Estimate;
        $N::sign($formula).unwrap_or_else(|| $crate::math::exact::number::unfiltered_sign!($N => $formula))
    }};
}
pub(crate) use exact_sign;

/// [`exact_sign`] without its first tier, for a formula that a float filter has already found to be
/// nearly zero.
macro_rules! unfiltered_sign {
    ($N:ident => $formula:expr) => {
        $crate::math::exact::number::rarely(|| {
            #[allow(unused_imports)]
            use $crate::math::exact::number::Number as _;
            type $N = $crate::math::exact::number::Unrounded;
            $N::sign($formula).unwrap_or_else(|| {
                $crate::math::exact::number::rarely(|| {
                    type $N = $crate::math::exact::big_float::Exact;
                    $N::sign(&$formula)
                })
            })
        })
    };
}
pub(crate) use unfiltered_sign;

/// Keeps a slow path, and its large stack frame, out of its caller.
#[cold]
#[inline(never)]
pub(crate) fn rarely<R>(path: impl FnOnce() -> R) -> R {
    path()
}

/// A vector of two [`Number`]s.
#[derive(Clone, Copy)]
pub(crate) struct Xy<N> {
    pub x: N,
    pub y: N,
}

impl<N: Number> Xy<N> {
    #[inline]
    pub fn cross(self, other: Self) -> N {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn dot(self, other: Self) -> N {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn length_squared(self) -> N {
        self.dot(self)
    }

    #[inline]
    pub fn scaled(self, factor: N) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<N: Number> Add for Xy<N> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<N: Number> Sub for Xy<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// The first tier: an `f64` with a running bound on its error.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    value: f64,
    error: f64,
}

impl Estimate {
    #[inline]
    pub fn sign(self) -> Option<Ordering> {
        sign_beyond(self.value, self.error * RUNNING_MARGIN)
    }

    /// The value, if it is right to within the share `accuracy` of itself.
    #[inline]
    pub fn within(self, accuracy: f64) -> Option<f64> {
        (self.error * RUNNING_MARGIN <= self.value.abs() * accuracy).then_some(self.value)
    }

    #[inline]
    fn rounded(value: f64, inherited: f64) -> Self {
        Self { value, error: inherited + value.abs() * OPERATION }
    }
}

/// The sign of `value`, unless an error of `bound` could have changed it.
#[inline]
pub(crate) fn sign_beyond(value: f64, bound: f64) -> Option<Ordering> {
    (value.abs() > bound).then_some(if value > 0.0 { Ordering::Greater } else { Ordering::Less })
}

impl Number for Estimate {
    #[inline]
    fn of(value: impl Into<f64>) -> Self {
        Self { value: value.into(), error: 0.0 }
    }

    #[inline]
    fn point(vertex: &Vertex<'_>) -> Xy<Self> {
        let with_error = |value| Self { value, error: vertex.error_bound };
        Xy { x: with_error(vertex.at.x), y: with_error(vertex.at.y) }
    }
}

impl Add for Estimate {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::rounded(self.value + other.value, self.error + other.error)
    }
}

impl Sub for Estimate {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::rounded(self.value - other.value, self.error + other.error)
    }
}

impl Mul for Estimate {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let inherited =
            self.error * (other.value.abs() + other.error) + other.error * self.value.abs();
        Self::rounded(self.value * other.value, inherited + UNDERFLOW)
    }
}

/// The second tier: an `f64` that turns into NaN rather than round. It settles the ties that games
/// are full of, between whole numbers and halves, at a few nanoseconds each.
#[derive(Clone, Copy)]
pub(crate) struct Unrounded(f64);

impl Unrounded {
    #[inline]
    pub fn sign(self) -> Option<Ordering> {
        self.0.partial_cmp(&0.0)
    }

    #[inline]
    pub fn value(self) -> Option<f64> {
        (!self.0.is_nan()).then_some(self.0)
    }

    #[inline]
    fn unless_rounded(value: f64, exact: bool) -> Self {
        Self(if exact { value } else { f64::NAN })
    }

    #[inline]
    fn significant_bits(self) -> u32 {
        f64::MANTISSA_DIGITS - (self.0.to_bits() | 1 << 52).trailing_zeros()
    }
}

impl Number for Unrounded {
    #[inline]
    fn of(value: impl Into<f64>) -> Self {
        Self(value.into())
    }

    /// Most ties are between shapes that stand square, whose vertices need no products.
    #[inline]
    fn point(vertex: &Vertex<'_>) -> Xy<Self> {
        let placement = vertex.placement();
        if !placement.is_aligned() {
            return rarely(|| vertex.placed());
        }
        Self::vector(placement.turn(vertex.local))
            + (Self::vector(placement.position) - Self::vector(vertex.origin()))
    }
}

impl Add for Unrounded {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        // Taking the larger term back off a sum never rounds, so it shows what the sum lost.
        let sum = self.0 + other.0;
        Self::unless_rounded(sum, (sum - self.0 == other.0) & (sum - other.0 == self.0))
    }
}

impl Sub for Unrounded {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + Self(-other.0)
    }
}

impl Mul for Unrounded {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.0 == 0.0 || other.0 == 0.0 {
            return Self(0.0);
        }
        let product = self.0 * other.0;
        let fits = self.significant_bits() + other.significant_bits() <= f64::MANTISSA_DIGITS;
        Self::unless_rounded(product, fits && product.abs() > UNDERFLOW)
    }
}

impl<const LIMBS: usize> Number for BigFloat<LIMBS> {
    fn of(value: impl Into<f64>) -> Self {
        Self::new(value.into())
    }

    /// As a loop, because [`Vertex::placed`] would keep ten large numbers on the stack at once.
    #[inline(never)]
    fn point(vertex: &Vertex<'_>) -> Xy<Self> {
        let (placement, scaled) = (vertex.placement(), vertex.scaled());
        let vectors = [placement.x_axis, placement.y_axis, placement.position, vertex.origin()];
        let mut point = Xy { x: Self::new(0.0), y: Self::new(0.0) };
        for (axis, sum) in [&mut point.x, &mut point.y].into_iter().enumerate() {
            for (vector, factor) in vectors.iter().zip([scaled.x, scaled.y, 1.0, -1.0]) {
                sum.add_product(vector[axis].into(), factor);
            }
        }
        point
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::exact::big_float::Exact;

    fn formula<N: Number>(values: [f32; 6]) -> N {
        let [a, b, c, d, e, f] = values.map(N::of);
        ((a + e) * (b - f) - (c + e) * (d - f)) * (a - c + e * f)
    }

    #[test]
    fn a_tier_that_answers_is_right() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut answered = [0; 2];
        for _ in 0..50_000 {
            let pool = [
                0.0,
                1.0,
                3.0,
                0.1,
                1e-30,
                1e-44,
                1e15,
                16_777_215.0,
                rng.f32(),
                rng.f32().next_up(),
            ];
            let values = std::array::from_fn(|_| pool[rng.usize(..pool.len())]);
            let want = formula::<Exact>(values).sign();
            let tiers = [formula::<Estimate>(values).sign(), formula::<Unrounded>(values).sign()];
            for (count, sign) in answered.iter_mut().zip(tiers) {
                assert!(sign.is_none_or(|sign| sign == want), "{values:?}");
                *count += usize::from(sign.is_some());
            }
            assert_eq!(exact_sign!(N => formula::<N>(values)), want);
        }
        assert!(answered.iter().all(|count| (2_000..49_000).contains(count)), "{answered:?}");
    }
}
