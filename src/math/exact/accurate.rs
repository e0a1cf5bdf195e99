//! Values that cancellation cannot spoil, and the exact order of numbers with a square root in them.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::big_float::WideExact;
use super::number::{Number, Unrounded};

/// The value of a formula that `exact_sign!` would take, with its exact sign and a relative error
/// below `error_bounds::ACCURATE`.
macro_rules! accurate {
    ($N:ident => $formula:expr) => {{
        #[allow(unused_imports)]
        use $crate::math::exact::number::Number as _;
        type $N = $crate::math::exact::number::Estimate;
        $N::within($formula, $crate::math::exact::error_bounds::ACCURATE).unwrap_or_else(|| {
            $crate::math::exact::number::rarely(|| {
                type $N = $crate::math::exact::number::Unrounded;
                $N::value($formula).unwrap_or_else(|| {
                    $crate::math::exact::number::rarely(|| {
                        type $N = $crate::math::exact::big_float::Exact;
                        $N::rounded(&$formula)
                    })
                })
            })
        })
    }};
}
pub(crate) use accurate;

/// `plain + root`, with its exact sign. Where the two cancel, `squares` must give plain² − root².
#[inline]
pub(crate) fn root_sum(plain: f64, root: f64, squares: impl FnOnce() -> f64) -> f64 {
    let sum = plain + root;
    if sum.abs() >= plain.abs() * 0.5 { sum } else { squares() / (plain - root) }
}

/// A number that knows its sign unless its arithmetic gave up.
pub(crate) trait Fallible: Number {
    fn known_sign(self) -> Option<Ordering>;
}

impl Fallible for Unrounded {
    fn known_sign(self) -> Option<Ordering> {
        self.sign()
    }
}

impl Fallible for WideExact {
    fn known_sign(self) -> Option<Ordering> {
        Some(self.sign())
    }
}

/// (`plain` ± √`square`)/`divisor`. The divisor is positive, and `way` is the root's sign: `Equal`
/// exactly if the square is zero.
pub(crate) struct Surd<N> {
    pub plain: N,
    pub way: Ordering,
    pub square: N,
    pub divisor: N,
}

impl<N: Fallible> Surd<N> {
    /// The degree of this is four times that of `plain` and `divisor` together.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        // Compare plain ± √ours with ±√theirs: by their signs, or else by their squares.
        let plain = self.plain * other.divisor - other.plain * self.divisor;
        let ours = self.square * other.divisor.squared();
        let left = sign_of_sum(plain, self.way, || ours)?;
        if left != other.way || left == Equal {
            return Some(left.cmp(&other.way));
        }
        let rest = plain.squared() + ours - other.square * self.divisor.squared();
        let way = times(self.way, plain.known_sign()?);
        Some(times(left, sign_of_sum(rest, way, || N::of(4) * plain.squared() * ours)?))
    }
}

/// The sign of `plain` ± √`square`.
fn sign_of_sum<N: Fallible>(
    plain: N,
    way: Ordering,
    square: impl FnOnce() -> N,
) -> Option<Ordering> {
    let sign = plain.known_sign()?;
    if times(sign, way) != Less {
        return Some(sign.then(way));
    }
    Some(times(sign, (plain.squared() - square()).known_sign()?))
}

/// The sign of a product.
#[inline]
pub(crate) fn times(a: Ordering, b: Ordering) -> Ordering {
    match a {
        Greater => b,
        Equal => Equal,
        Less => b.reverse(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surds_are_ordered_like_their_values() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut ties = 0;
        for _ in 0..20_000 {
            let [(a, a_value), (b, b_value)] = [(); 2].map(|()| {
                let (plain, root, divisor) = (rng.i32(-4..5), rng.i32(-9..10), rng.i32(1..4));
                let [plain_n, square, divisor_n] = [plain, root.abs(), divisor].map(WideExact::of);
                let root_value = f64::from(root.abs()).sqrt().copysign(root.into());
                let surd = Surd { plain: plain_n, way: root.cmp(&0), square, divisor: divisor_n };
                (surd, (f64::from(plain) + root_value) / f64::from(divisor))
            });
            // Surds of such small numbers are either equal or far apart.
            let want = ((a_value - b_value) * 1e9).round().partial_cmp(&0.0);
            assert_eq!(a.compare(&b), want);
            ties += usize::from(want == Some(Equal));
        }
        assert!(ties > 100);
    }

    #[test]
    fn the_widest_surds_fit() {
        let (tiny, huge) = (WideExact::of(f32::from_bits(1)).squared(), WideExact::of(8e15));
        let surd = |wide: WideExact| {
            let (plain, square) = (wide.squared(), wide.squared().squared());
            Surd { plain, way: Greater, square: square + square, divisor: (huge - tiny).squared() }
        };
        let shifted = Surd { plain: (huge - tiny).squared(), ..surd(huge + tiny) };
        assert_eq!(shifted.compare(&surd(huge + tiny)), Some(Less));
    }

    #[test]
    fn a_value_survives_cancellation() {
        let value = accurate!(N => (N::of(1e15) + N::of(-3e-20)) * N::of(2) - N::of(2e15));
        assert_eq!(value, -6e-20);
    }
}
