//! Boolean operations on the areas of shapes, their outlines as rings, and their islands.
//!
//! | Step | File |
//! |---|---|
//! | A shape becomes closed rings of floats | `operand.rs`, with `offset.rs` for its radius |
//! | Edges are cut where they meet | `noding.rs`, with `rounding.rs` for the new corners |
//! | Winding numbers tell which edges bound the result | `sweep.rs` |
//! | Those edges become rings | `overlay.rs`, or `splice.rs` if most of them are untouched; `first_operand.rs` chooses |
//! | A subtraction is checked | `clearance.rs`, or else the exact relation |
//! | Rings are read back, or split into islands | `outline.rs`, with `islands.rs` |
//!
//! Corners are rounded before the sweep decides anything, so a result never crosses itself.

mod clearance;
mod edge;
mod first_operand;
mod islands;
mod noding;
mod offset;
mod operand;
mod operation;
mod outline;
mod overlay;
mod rounding;
mod splice;
mod sweep;

use self::first_operand::FirstOperand;
use self::operand::{Operand, OutlineFit};
pub use self::operation::Combine;
use super::relate::relate_placed;
use crate::error::{Result, error};
use crate::math::input::check_length;
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::math::tolerances::combine::{FIRST_MARGIN, MARGIN_GROWTH, MAX_MARGINS};
use crate::shape::{Core, Geometry, Placed, Shape, ShapePiece};

/// Unites, subtracts or intersects the areas of two shapes of any kinds. What has no area counts for nothing.
///
/// The result is a polygon in the coordinates of `a` after its scale and before its pose, so it takes the
/// place of `a` at the same pose, with no radius. It may have no points. After a subtraction it does not
/// overlap the area of `b`. Results number an edge by its start among the points of [`Shape::rings`].
///
/// Arcs are drawn to within `tolerance`, as for [`strokes`](crate::strokes).
///
/// ```
/// use graze2d::{Combine, Relation, Shape, combine, relate};
///
/// let blast = Shape::circle([50.0, 0.0], 8.0);
/// let ground = Shape::rectangle([0.0, 0.0], [100.0, 20.0]);
/// let ground = combine(&ground, &blast, Combine::Subtract, 0.0)?;
/// assert_ne!(relate(&Shape::geometry(&ground), &blast)?, Relation::Overlapping);
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn combine(
    a: &Shape<'_>,
    b: &Shape<'_>,
    operation: Combine,
    tolerance: f32,
) -> Result<Geometry> {
    a.check("a")?;
    let b = b.place("b")?;
    check_length("tolerance", tolerance)?;
    let (first, target) = (FirstOperand::new("a", a, tolerance)?, Placement::of(&a.pose));
    let second = Operand::new("b", b, target, tolerance)?;
    if operation != Combine::Subtract {
        return Ok(first.geometry_with(second.wound_edges(OutlineFit::Nearest)?, operation)?.0);
    }
    // Rounding outward nearly always clears `b`. An exact test has the last word.
    let (mut fit, mut margin) = (OutlineFit::Outward { slanted: 0.0, all: 0.0 }, 0.0);
    for attempt in 0..MAX_MARGINS {
        let (result, cut) = first.geometry_with(second.wound_edges(fit)?, operation)?;
        let overlaps =
            || overlaps_area(&Placed::new(&Shape::geometry(&result).posed(a.pose)), &second);
        let is_cleared = clearance::encloses(&cut, target, &b);
        debug_assert!(
            !(is_cleared && overlaps().is_ok_and(|it| it)),
            "the proof of clearance is wrong"
        );
        if is_cleared || !overlaps()? {
            return Ok(result);
        }
        // The first retry moves only the slanted edges, so that those along an axis stay flush.
        if attempt == 0 {
            let reach = second.magnitude().min(result.bounds().magnitude());
            margin = (f64::from(reach) * FIRST_MARGIN).max(f32::MIN_POSITIVE.into());
            fit = OutlineFit::Outward { slanted: margin, all: 0.0 };
        } else {
            fit = OutlineFit::Outward { slanted: 0.0, all: margin };
            margin *= MARGIN_GROWTH;
        }
    }
    Err(error!(Internal, "no margin clears the shape that is subtracted"))
}

/// Whether `result` overlaps a shape, less its edges that cover no area.
fn overlaps_area(result: &Placed<'_>, operand: &Operand<'_>) -> Result<bool> {
    let overlaps = |shape: &Placed<'_>| relate_placed(result, shape) == Relation::Overlapping;
    if !operand.pieces.iter().any(ShapePiece::has_bare_edges) {
        return Ok(overlaps(&operand.shape));
    }
    for piece in &operand.pieces {
        let core = piece.area_core()?;
        if overlaps(&Placed { core: Core::Geometry(&core), radius: piece.radius, ..operand.shape })
        {
            return Ok(true);
        }
    }
    Ok(false)
}
