//! Shape casts (sweep tests) and ray casts: where a shape that moves in a straight line first hits
//! another. `impact.rs` finds the first impact in real arithmetic, and this file turns it into a
//! hit that is safe to apply in `f32`.

mod corner_normal;
mod exposed_face;
mod hit;
mod impact;
mod ray_capsule;
mod ray_circle;
mod ray_outline;
mod rounded;
mod sharp;
mod vertex_event;

pub(super) use corner_normal::{CornerFaces, part_at_joint};
pub use hit::Hit;
pub(crate) use impact::{Impact, first_impact};
pub(crate) use ray_circle::ray_circle_fast_path;

use std::cmp::Ordering::{Greater, Less};

use glam::Vec2;

use super::relate::relate_out_of_line;
use super::safe_side;
use crate::error::Result;
use crate::math::input::check_point;
use crate::math::relation::Relation;
use crate::shape::{Placed, Shape};

/// Moves `mover` by `motion` and reports its first hit on `target`.
///
/// A mover with area hits where going on would overlap, so sliding along a surface is no hit. One
/// without area hits where it first touches, unless it only leaves a surface that it starts on.
///
/// ```
/// use graze2d::{Shape, cast};
///
/// let (bullet, wall) = (Shape::circle([0.0, 0.0], 1.0), Shape::rectangle([51.0, -9.0], [52.0, 9.0]));
/// assert_eq!(cast(&bullet, [100.0, 0.0], &wall)?.map(|hit| hit.fraction), Some(0.5));
/// # Ok::<(), graze2d::Error>(())
/// ```
#[inline]
pub fn cast(mover: &Shape<'_>, motion: impl Into<Vec2>, target: &Shape<'_>) -> Result<Option<Hit>> {
    let ((mover, target), motion) =
        (Placed::pair(["mover", "target"], mover, target)?, motion.into());
    check_point("motion", motion)?;
    Ok(cast_placed(&mover, motion, &target))
}

/// [`cast`] of the point `origin`.
#[inline]
pub fn cast_ray(
    origin: impl Into<Vec2>,
    motion: impl Into<Vec2>,
    target: &Shape<'_>,
) -> Result<Option<Hit>> {
    let origin = origin.into();
    check_point("origin", origin)?;
    cast(&Shape::point(Vec2::ZERO).at(origin), motion, target)
}

/// [`cast`] for inputs that are already checked.
pub(crate) fn cast_placed(
    mover: &Placed<'_>,
    motion: Vec2,
    mut target: &Placed<'_>,
) -> Option<Hit> {
    cast_among(mover, motion, &mut target).map(|(hit, ())| hit)
}

/// Whatever a mover can hit: one shape, or the bodies of a world.
pub(crate) trait Obstacles {
    /// Says which obstacle was hit.
    type Id;

    /// Whether there is only one obstacle, so that a mover that is clear of it overlaps nothing.
    const IS_ONE: bool = false;

    /// The impact of least [`Impact::rank`].
    fn first_impact(&mut self, mover: &Placed<'_>, motion: Vec2) -> Option<(Impact, Self::Id)>;

    /// The closest relation of `mover` to any obstacle.
    fn relation(&mut self, mover: &Placed<'_>) -> Relation;
}

impl Obstacles for &Placed<'_> {
    type Id = ();

    const IS_ONE: bool = true;

    #[inline]
    fn first_impact(&mut self, mover: &Placed<'_>, motion: Vec2) -> Option<(Impact, ())> {
        first_impact(mover, motion, self, 1.0).map(|impact| (impact, ()))
    }

    #[inline]
    fn relation(&mut self, mover: &Placed<'_>) -> Relation {
        relate_out_of_line(mover, self)
    }
}

/// Casts against a set of obstacles, and turns the first impact into a hit that is safe in the
/// caller's `f32` arithmetic.
#[inline]
pub(crate) fn cast_among<O: Obstacles>(
    mover: &Placed<'_>,
    motion: Vec2,
    obstacles: &mut O,
) -> Option<(Hit, O::Id)> {
    let Some((impact, id)) = obstacles.first_impact(mover, motion) else {
        return if mover.has_area() { hit_by_rounding(mover, motion, obstacles) } else { None };
    };
    let mut hit = impact.hit();
    if mover.has_area() {
        hit.fraction = safe_fraction(mover, motion, Some(&impact), obstacles);
    }
    if impact.may_be_buried() {
        let probe =
            &mut |mover: &Placed<'_>, motion| Some(obstacles.first_impact(mover, motion)?.0);
        hit.normal = exposed_face::exposed_normal(mover, motion, &impact, hit.fraction, probe);
    }
    Some((hit, id))
}

/// The hit of a path that is clear in real arithmetic, but whose end overlaps once it is rounded.
fn hit_by_rounding<O: Obstacles>(
    mover: &Placed<'_>,
    motion: Vec2,
    obstacles: &mut O,
) -> Option<(Hit, O::Id)> {
    let (start, end) = (mover.placement.position, mover.moved_by(motion));
    let unrounded =
        end.placement.position - start == motion && end.placement.position - motion == start;
    if unrounded || obstacles.relation(&end) != Relation::Overlapping {
        return None;
    }
    let fraction = safe_fraction(mover, motion, None, obstacles);
    let landed = mover.moved_by(motion * fraction);
    // Twice the last step is sure to reach the overlap, even if the step itself is rounded.
    let last_step = (end.placement.position - landed.placement.position) * 2.0;
    let (impact, id) = obstacles
        .first_impact(&landed, last_step)
        .or_else(|| obstacles.first_impact(&end, Vec2::ZERO))?;
    let normal = if impact.started_inside {
        -motion.as_dvec2().normalize().as_vec2()
    } else {
        impact.normal
    };
    Some((Hit { fraction, normal, started_inside: false, ..impact.hit() }, id))
}

/// A fraction whose rounded position overlaps nothing, near the impact or else near the end of the
/// move. The side of the face that was hit decides most positions without an exact test.
fn safe_fraction<O: Obstacles>(
    mover: &Placed<'_>,
    motion: Vec2,
    impact: Option<&Impact>,
    obstacles: &mut O,
) -> f32 {
    let nearest = impact.map_or(1.0, |impact| impact.time as f32);
    let may_be_flush = impact.is_some_and(|impact| impact.normal.cmpeq(Vec2::ZERO).any());
    let start = mover.placement.position;
    let relation_at = |fraction: f32| {
        let travelled = (start + motion * fraction).as_dvec2() - start.as_dvec2();
        match impact.and_then(|impact| impact.gap_after(travelled, motion)) {
            Some(Less) => Relation::Overlapping,
            Some(Greater) if O::IS_ONE => Relation::Apart,
            _ => obstacles.relation(&mover.moved_by(motion * fraction)),
        }
    };
    safe_side::cast_fraction(start, motion, nearest, may_be_flush, relation_at)
}
