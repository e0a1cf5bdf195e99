//! Bounding volumes of placed points: the convex hull, the smallest enclosing circle and the
//! smallest OBB.
//!
//! A centre or an angle is chosen in `f64`. Sizes are then raised until exact arithmetic agrees
//! that every point is inside, so rounding can make a volume a few float spacings too large, but
//! never too small.

pub(super) mod circle;
pub(super) mod hull;
pub(super) mod obb;

use crate::math::exact::frame::Vertex;

/// Every point within `radius` of a vertex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc<'f> {
    pub centre: Vertex<'f>,
    pub radius: f32,
}

impl<'f> From<&Vertex<'f>> for Disc<'f> {
    fn from(&centre: &Vertex<'f>) -> Self {
        Self { centre, radius: 0.0 }
    }
}

/// The radius that all discs have at least. Taking it off every disc does not move the best centre.
fn least_radius<'f>(discs: impl Iterator<Item = Disc<'f>>) -> f64 {
    discs.map(|disc| disc.radius).reduce(f32::min).unwrap_or(0.0).into()
}

/// The first float that is `enough`, going up from `value` by steps that double from `step`.
fn raised(mut value: f32, step: f64, enough: impl Fn(f32) -> bool) -> f32 {
    // A host may flush anything smaller to zero.
    let mut step = (step as f32).max(f32::MIN_POSITIVE);
    while !enough(value) {
        value = value.next_up().max(value + step);
        step *= 2.0;
    }
    value
}
