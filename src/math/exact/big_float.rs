//! Arbitrary-precision floats in a fixed buffer: sums and products without rounding or allocation.
//!
//! Only a scaled coordinate under 1e-20, which need not be treated exactly, can be finer than the
//! buffers allow for. Even then a product of five placed coordinates fits, which covers every test of
//! orientation and distance. A longer product loses its lowest limbs.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

/// Holds a product of eight placed coordinates. Each spans at most 352 bits, from 2⁻²⁹⁸ to 2⁵⁴.
pub(crate) type Exact = BigFloat<48>;
/// Holds a product of sixteen placed coordinates.
pub(crate) type WideExact = BigFloat<96>;

/// ±Σ limbs\[i\]·2^(64·(i + shift)). The first and last limbs in use are not zero.
#[derive(Clone, Copy)]
pub(crate) struct BigFloat<const LIMBS: usize> {
    negative: bool,
    shift: i32,
    length: usize,
    limbs: [u64; LIMBS],
}

impl<const LIMBS: usize> BigFloat<LIMBS> {
    const ZERO: Self = Self { negative: false, shift: 0, length: 0, limbs: [0; LIMBS] };

    pub fn new(value: f64) -> Self {
        let bits = value.to_bits();
        let (biased, fraction) = ((bits >> 52) as i32 & 0x7ff, bits & ((1 << 52) - 1));
        let (mantissa, exponent) =
            if biased == 0 { (fraction, -1074) } else { (fraction | 1 << 52, biased - 1075) };
        let aligned = u128::from(mantissa) << exponent.rem_euclid(64);
        let mut exact =
            Self { negative: value < 0.0, shift: exponent.div_euclid(64), length: 2, ..Self::ZERO };
        exact.limbs[..2].copy_from_slice(&[aligned as u64, (aligned >> 64) as u64]);
        exact.trim();
        exact
    }

    #[inline(never)]
    pub fn add_product(&mut self, a: f64, b: f64) {
        *self = *self + Self::new(a) * Self::new(b);
    }

    pub fn sign(&self) -> Ordering {
        match (self.length, self.negative) {
            (0, _) => Ordering::Equal,
            (_, true) => Ordering::Less,
            (_, false) => Ordering::Greater,
        }
    }

    /// The value to within one `f64` spacing, and never zero unless it is.
    pub fn rounded(&self) -> f64 {
        if self.length == 0 {
            return 0.0;
        }
        let top = self.end() - 1;
        let digits = u128::from(self.limb_at(top)) << 64 | u128::from(self.limb_at(top - 1));
        let size = libm::scalbn(digits as f64, 64 * (top - 1)).max(f64::MIN_POSITIVE);
        if self.negative { -size } else { size }
    }

    /// Drops the zero limbs at both ends.
    fn trim(&mut self) {
        while self.length > 0 && self.limbs[self.length - 1] == 0 {
            self.length -= 1;
        }
        let zeros = self.limbs[..self.length].iter().take_while(|&&limb| limb == 0).count();
        if zeros > 0 {
            self.limbs.copy_within(zeros..self.length, 0);
            self.length -= zeros;
            self.shift += zeros as i32;
        }
    }

    /// The product of the upper limbs of two numbers whose whole product would not fit.
    #[cold]
    #[inline(never)]
    fn truncated_product(mut self, mut other: Self) -> Self {
        for number in [&mut self, &mut other] {
            number.limbs[..number.length.saturating_sub(LIMBS / 2)].fill(0);
            number.trim();
        }
        self * other
    }

    /// The place just above the highest limb.
    fn end(&self) -> i32 {
        self.shift + self.length as i32
    }

    fn limb_at(&self, place: i32) -> u64 {
        self.limbs[..self.length].get((place - self.shift) as usize).copied().unwrap_or(0)
    }
}

impl<const LIMBS: usize> Add for BigFloat<LIMBS> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self.length == 0 || other.length == 0 {
            return if self.length == 0 { other } else { self };
        }
        let end = self.end().max(other.end()) + 1;
        let places = self.shift.min(other.shift).max(end - LIMBS as i32)..end;
        let from_top = |number| places.clone().rev().map(move |place| Self::limb_at(number, place));
        let (large, small) =
            if from_top(&self).ge(from_top(&other)) { (&self, &other) } else { (&other, &self) };
        let step =
            if self.negative == other.negative { u64::carrying_add } else { u64::borrowing_sub };
        let mut sum = Self {
            negative: large.negative,
            shift: places.start,
            length: places.len(),
            ..Self::ZERO
        };
        let mut carry = false;
        for (limb, place) in sum.limbs[..places.len()].iter_mut().zip(places) {
            (*limb, carry) = step(large.limb_at(place), small.limb_at(place), carry);
        }
        sum.trim();
        sum
    }
}

impl<const LIMBS: usize> Neg for BigFloat<LIMBS> {
    type Output = Self;

    fn neg(self) -> Self {
        Self { negative: !self.negative, ..self }
    }
}

impl<const LIMBS: usize> Sub for BigFloat<LIMBS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<const LIMBS: usize> Mul for BigFloat<LIMBS> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        if self.length + other.length > LIMBS {
            return self.truncated_product(other);
        }
        let mut product = Self {
            negative: self.negative != other.negative,
            shift: self.shift + other.shift,
            length: self.length + other.length,
            ..Self::ZERO
        };
        for (i, &left) in self.limbs[..self.length].iter().enumerate() {
            let mut carry = 0;
            for (j, &right) in other.limbs[..other.length].iter().enumerate() {
                (product.limbs[i + j], carry) =
                    left.carrying_mul_add(right, product.limbs[i + j], carry);
            }
            product.limbs[i + other.length] = carry;
        }
        product.trim();
        product
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_rational::BigRational;

    use super::*;

    fn rational(exact: Exact) -> BigRational {
        let digits = exact.limbs[..exact.length]
            .iter()
            .rev()
            .fold(BigInt::ZERO, |sum, &limb| (sum << 64) + limb);
        let scale = BigRational::from_integer(2.into()).pow(64 * exact.shift);
        scale * if exact.negative { -digits } else { digits }
    }

    #[test]
    fn arithmetic_agrees_with_rationals() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..1500 {
            let spread = *rng.choice(&[1, 30, 140]).unwrap();
            let values: [f64; 6] = std::array::from_fn(|_| {
                let mantissa = if rng.bool() { rng.i32(-2..3) } else { rng.i32(..) };
                f64::from(mantissa) * 2f64.powi(rng.i32(-spread..20.min(spread)))
            });
            let [a, b, c, d, e, f] = values.map(Exact::new);
            let got = (a * b - c * d + e) * (a * b + f - e) - (c - d) * a;
            let [a, b, c, d, e, f] = &values.map(|value| BigRational::from_float(value).unwrap());
            let want = (a * b - c * d + e) * (a * b + f - e) - (c - d) * a;
            assert_eq!(rational(got), want);
            assert_eq!(got.sign(), want.cmp(&BigRational::default()));
        }
    }

    #[test]
    fn the_finest_scaled_coordinates_are_exact_to_degree_five_and_then_close() {
        let tiny = Exact::new(f64::from(f32::from_bits(1)));
        let wide = tiny * tiny * tiny + Exact::new(8e15);
        let fourth = (wide * wide) * (wide * wide);
        assert_eq!(rational(fourth * wide), rational(wide).pow(5));
        let share = rational(fourth * fourth + tiny) / (rational(wide).pow(8) + rational(tiny));
        let error = share - BigRational::from_integer(1.into());
        assert!(&error * &error < BigRational::from_integer(2.into()).pow(-2600));
    }

    #[test]
    fn the_widest_product_fits() {
        let tiny = Exact::new(f64::from(f32::from_bits(1)));
        let wide = tiny * tiny + Exact::new(8e15);
        let fourth = (wide * wide) * (wide * wide);
        assert_eq!(rational(fourth * fourth), rational(wide).pow(8));
    }
}
