//! Numbers and points without rounding, in big integers.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use glam::DVec2;
use num_bigint::{BigInt, Sign};
use num_traits::{Float, ToPrimitive};

/// digits·2^exponent: any sum or product of floats.
#[derive(Clone, Debug, Default)]
pub struct Real {
    digits: BigInt,
    exponent: i32,
}

impl Real {
    pub fn of(value: impl Into<f64>) -> Self {
        let (mantissa, exponent, sign) = value.into().integer_decode();
        if mantissa == 0 {
            return Self::default();
        }
        let zeros = mantissa.trailing_zeros();
        let digits = BigInt::from((mantissa >> zeros) as i64 * i64::from(sign));
        Self { digits, exponent: i32::from(exponent) + zeros as i32 }
    }

    pub fn sign(&self) -> Ordering {
        self.digits.sign().cmp(&Sign::NoSign)
    }

    /// The leading bits, and the power of two that scales them.
    fn leading(&self) -> (f64, i32) {
        let dropped = self.digits.bits().saturating_sub(64);
        ((&self.digits >> dropped).to_f64().unwrap(), self.exponent + dropped as i32)
    }

    /// The quotient, to within a few roundings.
    pub fn over(&self, divisor: &Self) -> f64 {
        let (top, bottom) = (self.leading(), divisor.leading());
        libm::scalbn(top.0 / bottom.0, top.1 - bottom.1)
    }
}

impl Add for &Real {
    type Output = Real;

    fn add(self, other: &Real) -> Real {
        let (fine, coarse) =
            if self.exponent < other.exponent { (self, other) } else { (other, self) };
        let digits = (&coarse.digits << (coarse.exponent - fine.exponent)) + &fine.digits;
        Real { digits, exponent: fine.exponent }
    }
}

impl Neg for &Real {
    type Output = Real;

    fn neg(self) -> Real {
        Real { digits: -&self.digits, exponent: self.exponent }
    }
}

impl Sub for &Real {
    type Output = Real;

    fn sub(self, other: &Real) -> Real {
        self + &-other
    }
}

impl Mul for &Real {
    type Output = Real;

    fn mul(self, other: &Real) -> Real {
        Real { digits: &self.digits * &other.digits, exponent: self.exponent + other.exponent }
    }
}

/// A quotient, never reduced. Its `bottom` is positive.
#[derive(Clone, Debug)]
pub struct Ratio {
    pub top: Real,
    pub bottom: Real,
}

impl Ratio {
    pub fn new(top: Real, bottom: Real) -> Self {
        if bottom.sign().is_lt() {
            Self { top: -&top, bottom: -&bottom }
        } else {
            Self { top, bottom }
        }
    }

    pub fn whole(top: Real) -> Self {
        Self { top, bottom: Real::of(1) }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (&(&self.top * &other.bottom) - &(&other.top * &self.bottom)).sign()
    }

    pub fn midpoint(&self, other: &Self) -> Self {
        let top = &(&self.top * &other.bottom) + &(&other.top * &self.bottom);
        Self { top, bottom: &(&self.bottom * &other.bottom) * &Real::of(2) }
    }

    pub fn rounded(&self) -> f64 {
        self.top.over(&self.bottom)
    }
}

/// A point or a vector.
#[derive(Clone, Debug)]
pub struct Point {
    pub x: Real,
    pub y: Real,
}

impl Point {
    pub fn of(point: impl Into<DVec2>) -> Self {
        let point = point.into();
        Self { x: Real::of(point.x), y: Real::of(point.y) }
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self { x: &self.x + &other.x, y: &self.y + &other.y }
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self { x: &self.x - &other.x, y: &self.y - &other.y }
    }

    pub fn times(&self, factor: &Real) -> Self {
        Self { x: &self.x * factor, y: &self.y * factor }
    }

    pub fn cross(&self, other: &Self) -> Real {
        &(&self.x * &other.y) - &(&self.y * &other.x)
    }

    pub fn dot(&self, other: &Self) -> Real {
        &(&self.x * &other.x) + &(&self.y * &other.y)
    }

    pub fn is_zero(&self) -> bool {
        self.x.sign().is_eq() && self.y.sign().is_eq()
    }

    /// This point divided by `weight`, to within a few roundings.
    pub fn over(&self, weight: &Real) -> DVec2 {
        DVec2::new(self.x.over(weight), self.y.over(weight))
    }

    pub fn rounded(&self) -> DVec2 {
        self.over(&Real::of(1))
    }
}
