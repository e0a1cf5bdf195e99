//! Polynomials evaluated without catastrophic cancellation, and the exact comparison of quadratic
//! surds, which are numbers of the form (p ± √s)/w.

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

/// `rational + root`, with its exact sign. Where the two nearly cancel it uses the conjugate form,
/// for which `squares` must give rational² − root².
#[inline]
pub(crate) fn root_sum(rational: f64, root: f64, squares: impl FnOnce() -> f64) -> f64 {
    let sum = rational + root;
    if sum.abs() >= rational.abs() * 0.5 { sum } else { squares() / (rational - root) }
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

/// (`rational` ± √`square`)/`divisor`. The divisor is positive, and `way` is the root's sign: `Equal`
/// exactly if the square is zero.
pub(crate) struct Surd<N> {
    pub rational: N,
    pub way: Ordering,
    pub square: N,
    pub divisor: N,
}

impl<N: Fallible> Surd<N> {
    /// The degree of this is four times that of `rational` and `divisor` together.
    #[inline(never)]
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        // Compare rational ± √ours with ±√theirs: by their signs, or else by their squares.
        let rational = self.rational * other.divisor - other.rational * self.divisor;
        let ours = self.square * other.divisor.squared();
        let left = sign_of_sum(rational, self.way, || ours)?;
        if left != other.way || left == Equal {
            return Some(left.cmp(&other.way));
        }
        let rest = rational.squared() + ours - other.square * self.divisor.squared();
        let way = times(self.way, rational.known_sign()?);
        Some(times(left, sign_of_sum(rest, way, || N::of(4) * rational.squared() * ours)?))
    }
}

/// The sign of `rational` ± √`square`.
fn sign_of_sum<N: Fallible>(
    rational: N,
    way: Ordering,
    square: impl FnOnce() -> N,
) -> Option<Ordering> {
    let sign = rational.known_sign()?;
    if times(sign, way) != Less {
        return Some(sign.then(way));
    }
    Some(times(sign, (rational.squared() - square()).known_sign()?))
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
                let (rational, root, divisor) = (rng.i32(-4..5), rng.i32(-9..10), rng.i32(1..4));
                let [rational_n, square, divisor_n] =
                    [rational, root.abs(), divisor].map(WideExact::of);
                let root_value = f64::from(root.abs()).sqrt().copysign(root.into());
                let surd =
                    Surd { rational: rational_n, way: root.cmp(&0), square, divisor: divisor_n };
                (surd, (f64::from(rational) + root_value) / f64::from(divisor))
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
            let (rational, square) = (wide.squared(), wide.squared().squared());
            Surd {
                rational,
                way: Greater,
                square: square + square,
                divisor: (huge - tiny).squared(),
            }
        };
        let shifted = Surd { rational: (huge - tiny).squared(), ..surd(huge + tiny) };
        assert_eq!(shifted.compare(&surd(huge + tiny)), Some(Less));
    }

    #[test]
    fn a_value_survives_cancellation() {
        let value = accurate!(N => (N::of(1e15) + N::of(-3e-20)) * N::of(2) - N::of(2e15));
        assert_eq!(value, -6e-20);
    }
}
