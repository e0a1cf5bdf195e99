//! The shortest move that ends an overlap, as an answer that can be applied.

pub(super) mod curves;
pub(super) mod move_tester;
pub(super) mod search;

use glam::{DVec2, Vec2};

use super::relate::relate_placed;
use crate::convex::{Corners, separation};
use crate::error::Result;
use crate::math::exact::error_bounds::{APPLIED_MOVE, VERTEX};
use crate::math::exact::frame::Frame;
use crate::math::relation::Relation;
use crate::shape::{Placed, Shape, ShapeView};

/// A move that ends an overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PushOut {
    /// Adding this to the first shape's position ends the overlap. Zero exactly when there is none.
    pub offset: Vec2,
    /// False if the shapes were too intricate to search in full, and a shorter move may exist.
    pub shortest: bool,
}

/// The shortest move of `a` that ends its overlap with the whole of `b`.
///
/// ```
/// use graze2d::{Shape, Vec2, push_out};
///
/// let (ball, floor) = (Shape::circle([5.0, 3.0], 0.5), Shape::rectangle([0.0, 0.0], [20.0, 4.0]));
/// assert_eq!(push_out(&ball, &floor)?.offset, Vec2::new(0.0, 1.5));
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn push_out(a: &Shape<'_>, b: &Shape<'_>) -> Result<PushOut> {
    push_out_placed(&a.place("a")?, &b.place("b")?)
}

pub(crate) fn push_out_placed(a: &Placed<'_>, b: &Placed<'_>) -> Result<PushOut> {
    if relate_placed(a, b) != Relation::Overlapping {
        return Ok(PushOut { offset: Vec2::ZERO, shortest: true });
    }
    escape(a, b).map(|(push, _)| push)
}

/// The push-out of shapes that overlap, and the same move before it was rounded.
pub(super) fn escape(a: &Placed<'_>, b: &Placed<'_>) -> Result<(PushOut, DVec2)> {
    let trial = Trial { a, b };
    let found = match (a.core.convex(), b.core.convex()) {
        (Some(first), Some(second)) => {
            let frames = [a, b].map(|shape| Frame::new(shape.placement, b.placement.position));
            let cores =
                separation(&Corners::new(first, &frames[0]), &Corners::new(second, &frames[1]));
            let ideal = cores.normal * (cores.distance - f64::from(a.radius) - f64::from(b.radius));
            let offset = a.placement.position.as_dvec2() - b.placement.position.as_dvec2();
            let error_bound = (f64::from(first.extent() + second.extent() + a.radius + b.radius)
                + offset.abs().element_sum())
                * VERTEX;
            let nudge = -cores.normal * trial.clearance(ideal, cores.normal, error_bound);
            round(ideal, nudge, |offset| trial.frees(offset))
                .map(|offset| (offset, ideal))
                .ok_or(ideal.length())
        }
        _ => search::nearest_free(&trial)?,
    };
    Ok(match found {
        Ok((offset, ideal)) => (PushOut { offset: offset + 0.0, shortest: true }, ideal),
        Err(searched) => {
            let ideal = trial.probe_around(searched);
            (PushOut { offset: ideal.as_vec2(), shortest: false }, ideal)
        }
    })
}

/// Tries moves of `a` the way the caller will apply them.
struct Trial<'t> {
    a: &'t Placed<'t>,
    b: &'t Placed<'t>,
}

const PROBE_DIRECTIONS: u16 = 32;
const PROBE_GROWTH: f64 = 1.25;
/// Rings that are this many times larger or smaller than the smaller shape are far apart, since there
/// may be fifty orders of magnitude to cross.
const CLOSE_SPAN: f64 = 1024.0;
const PROBE_LEAP: f64 = 4.0;
const PROBE_HALVINGS: u32 = 16;

impl Trial<'_> {
    #[inline(never)]
    fn frees(&self, offset: DVec2) -> bool {
        relate_placed(&self.a.moved_by(offset.as_vec2()), self.b) != Relation::Overlapping
    }

    /// How far along `normal` a move may be off once it is rounded and added to the position.
    fn clearance(&self, ideal: DVec2, normal: DVec2, error_bound: f64) -> f64 {
        let magnitudes = ideal.abs() + (ideal + self.a.placement.position.as_dvec2()).abs();
        normal.abs().dot(magnitudes) * APPLIED_MOVE
            + 4.0 * error_bound
            + 2.0 * f64::from(f32::MIN_POSITIVE)
    }

    /// Some move that frees, from widening rings of probes beyond the distance `blocked`.
    #[cold]
    fn probe_around(&self, blocked: f64) -> DVec2 {
        let directions = || {
            (0..PROBE_DIRECTIONS).map(|index| {
                crate::math::rotation::cos_sin(
                    f32::from(index) * std::f32::consts::TAU / f32::from(PROBE_DIRECTIONS),
                )
                .as_dvec2()
            })
        };
        let (a, b) = ShapeView::pair(self.a, self.b);
        let smaller = a.extent().size().min(b.extent().size());
        let close = smaller / CLOSE_SPAN..smaller * CLOSE_SPAN;
        let mut near = blocked.max(f32::MIN_POSITIVE.into());
        loop {
            // This ends: the shapes are bounded, and the rings grow geometrically.
            let mut far = near * if close.contains(&near) { PROBE_GROWTH } else { PROBE_LEAP };
            if let Some(direction) = directions().find(|&direction| self.frees(direction * far)) {
                for _ in 0..PROBE_HALVINGS {
                    let middle = near.midpoint(far);
                    *(if self.frees(direction * middle) { &mut far } else { &mut near }) = middle;
                }
                return direction * far;
            }
            near = far;
        }
    }
}

/// The move that frees with the least share of `nudge`, so flush if that can be.
fn round(ideal: DVec2, nudge: DVec2, mut frees: impl FnMut(DVec2) -> bool) -> Option<Vec2> {
    let shifted = |share: f64| ideal + nudge * share;
    if frees(ideal) {
        return Some(ideal.as_vec2());
    }
    frees(shifted(1.0)).then(|| {
        let least = [0.25, 0.5].map(shifted).into_iter().find(|&offset| frees(offset));
        least.unwrap_or(shifted(1.0)).as_vec2()
    })
}
