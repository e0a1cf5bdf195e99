//! Push-out (depenetration): the minimum translation vector (MTV) that ends an overlap, rounded so
//! that it is safe to apply. Convex pairs read it from their Minkowski difference, and other pairs
//! use `search.rs`.

mod covered_shape;
mod obstacle;
mod region;
mod search;
mod trial;
mod walker;

use glam::{DVec2, Vec2};

use self::trial::Trial;
use super::relate::relate_placed;
use crate::convex::{Corners, separation};
use crate::error::Result;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::VERTEX;
use crate::math::exact::frame::Frame;
use crate::math::relation::Relation;
use crate::shape::{Placed, Shape};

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

/// [`push_out`] for shapes that are already checked.
pub(crate) fn push_out_placed(a: &Placed<'_>, b: &Placed<'_>) -> Result<PushOut> {
    if relate_placed(a, b) != Relation::Overlapping {
        return Ok(PushOut { offset: Vec2::ZERO, shortest: true });
    }
    escape(a, b).map(|(push, _)| push)
}

/// The push-out of shapes that overlap, and the same move before it was rounded.
pub(super) fn escape(a: &Placed<'_>, b: &Placed<'_>) -> Result<(PushOut, DVec2)> {
    let trial = Trial { a, b };
    let found = match (a.piece(), b.piece()) {
        (Some(first), Some(second)) => {
            let frames = [a, b].mapped(|shape| Frame::new(shape.placement, b.placement.position));
            let cores = separation(
                &Corners::new(first.convex, &frames[0]),
                &Corners::new(second.convex, &frames[1]),
            );
            let ideal = cores.normal * (cores.distance - f64::from(a.radius) - f64::from(b.radius));
            let offset = a.placement.position.as_dvec2() - b.placement.position.as_dvec2();
            let error_bound = (f64::from(first.extent() + second.extent() + a.radius + b.radius)
                + offset.abs().element_sum())
                * VERTEX;
            let nudge = -cores.normal * trial.clearance(ideal, cores.normal, error_bound);
            trial
                .rounded((ideal, nudge), ([-cores.normal; 2], 4.0 * error_bound), usize::MAX)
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
