//! Continuous collision detection (CCD): the time of impact (TOI) of two shapes that both move and
//! turn, by conservative advancement. If neither turns, it is a shape cast.

mod advancement;
mod cone;
mod discs;
mod motion;
mod step;
mod touch;

pub(crate) use discs::{ImpactTime, MovingDisc, time_of_discs};
pub use motion::Motion;

use glam::Vec2;

use self::advancement::Advancement;
use super::cast::{Hit, cast_placed};
use super::relate::relate_out_of_line;
use super::safe_side;
use crate::error::Result;
use crate::math::array::Mapped;
use crate::math::relation::Relation;
use crate::shape::{HiddenTiles, Placed, Shape};

/// The first hit of `a` on `b` while both move and turn.
///
/// No hit is missed, however fast the shapes; if the search runs out of steps, the hit is early.
/// Shapes that start touching and part or slide do not hit. Unless they start inside each other, the
/// shapes do not overlap at the poses that [`Motion::advance`] gives for the hit's fraction, or for 1
/// after a miss. The hit's point, normal and part are those of `b` at that time.
///
/// ```
/// use graze2d::{Motion, Shape, time_of_impact};
///
/// let (sword, apple) = (Shape::segment([0.0, 0.0], [9.0, 0.0]), Shape::circle([-1.0, 8.0], 1.0));
/// let swing = Motion::new([0.0, 0.0], std::f32::consts::PI);
/// let hit = time_of_impact(&sword, swing, &apple, Motion::default())?.unwrap();
/// assert!((hit.fraction - 0.5).abs() < 1e-5);
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn time_of_impact(
    a: &Shape<'_>,
    motion_a: Motion,
    b: &Shape<'_>,
    motion_b: Motion,
) -> Result<Option<Hit>> {
    time_of_impact_hiding([(a, motion_a), (b, motion_b)], [HiddenTiles::NONE; 2])
}

/// [`time_of_impact`] without some tiles of each shape.
pub(crate) fn time_of_impact_hiding(
    [(a, motion_a), (b, motion_b)]: [(&Shape<'_>, Motion); 2],
    hidden: [HiddenTiles; 2],
) -> Result<Option<Hit>> {
    let mut starts = [a.place("a")?, b.place("b")?];
    [starts[0].hidden, starts[1].hidden] = hidden;
    let motions = [motion_a.checked("motion_a", a)?, motion_b.checked("motion_b", b)?];
    let relation = relate_out_of_line(&starts[0], &starts[1]);
    if relation == Relation::Overlapping {
        return Ok(cast_placed(&starts[0], Vec2::ZERO, &starts[1]));
    }
    let advancement = || Advancement::new(starts, motions);
    let is_cast = motions.iter().all(|motion| motion.turn == 0.0);
    let hit = if is_cast {
        let carried = motion_b.translation;
        cast_placed(&starts[0], motion_a.translation - carried, &starts[1])
            .map(|hit| Hit { point: hit.point + carried * hit.fraction, ..hit })
    } else {
        advancement().first_hit(relation)
    };

    let overlaps = |fraction| {
        let [mut a, mut b] = [(a, motion_a), (b, motion_b)].mapped(|(shape, motion)| {
            Placed::new(&shape.posed(motion.advance(shape.pose, fraction)))
        });
        [a.hidden, b.hidden] = hidden;
        relate_out_of_line(&a, &b) == Relation::Overlapping
    };
    // A path that is clear can still end in an overlap once its end is rounded.
    let hit = hit.or_else(|| overlaps(1.0).then(|| advancement().nearest_hit(1.0))?);
    Ok(hit.map(|hit| match is_cast {
        true => Hit { fraction: safe_side::impact_fraction(hit.fraction, overlaps), ..hit },
        false => advancement().backed_off(hit, &overlaps),
    }))
}
