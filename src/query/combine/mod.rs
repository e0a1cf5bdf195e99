//! Boolean operations on the areas of shapes, their outlines as rings, and their islands.
//!
//! | Step | File |
//! |---|---|
//! | A shape becomes closed rings of floats | `operand.rs`, with `offset.rs` for its radius |
//! | Edges are cut where they meet | `noding.rs`, with `rounding.rs` for the new corners |
//! | Winding numbers tell which edges bound the result | `sweep.rs` |
//! | Those edges become rings | `overlay.rs`, or `splice.rs` if most of them are untouched |
//!
//! Corners are rounded before the sweep decides anything, so a result never crosses itself.

mod edge;
mod islands;
mod noding;
mod offset;
mod operand;
mod overlay;
mod rounding;
mod splice;
mod sweep;

use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::{IVec2, Vec2};

use self::edge::WoundEdge;
use self::islands::Islands;
use self::operand::{Operand, OutlineFit, lane_rings};
use self::overlay::overlay;
use self::splice::splice;
use super::relate::relate_placed;
use crate::error::{Result, TryGrow, error};

use crate::math::exact::frame::Frame;
use crate::math::input::check_length;
use crate::math::pose::{Placement, Pose};
use crate::math::relation::Relation;
use crate::math::tolerances::combine::{FIRST_MARGIN, MARGIN_GROWTH, MAX_MARGINS};
use crate::shape::{Core, Geometry, LaneRings, Placed, RingList, Rings, Shape, ShapePiece};

/// What [`combine`] keeps of two shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Combine {
    /// What is in either.
    Union,
    /// What is in the first and not in the second.
    Subtract,
    /// What is in both.
    Intersect,
}

impl Combine {
    fn keeps(self, in_first: bool, in_second: bool) -> bool {
        match self {
            Self::Union => in_first || in_second,
            Self::Subtract => in_first && !in_second,
            Self::Intersect => in_first && in_second,
        }
    }

    /// For a first operand that is filled even-odd.
    fn keeps_even_odd(self, winding: IVec2) -> bool {
        self.keeps(winding.x % 2 != 0, winding.y > 0)
    }

    /// The side of the second shape's edges to which new corners are rounded.
    fn rounds_toward(self) -> Ordering {
        match self {
            Self::Union => Equal,
            Self::Subtract => Less,
            Self::Intersect => Greater,
        }
    }
}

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
        return first.geometry_with(second.wound_edges(OutlineFit::Nearest)?, operation);
    }
    // Rounding outward nearly always clears `b`. The exact relation has the last word.
    let (mut fit, mut margin) = (OutlineFit::Outward { slanted: 0.0, all: 0.0 }, 0.0);
    for attempt in 0..MAX_MARGINS {
        let result = first.geometry_with(second.wound_edges(fit)?, operation)?;
        if !overlaps_area(&Placed::new(&Shape::geometry(&result).posed(a.pose)), &second)? {
            return Ok(result);
        }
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

/// The shape in whose coordinates a result is given.
struct FirstOperand<'s> {
    name: &'s str,
    /// Without its pose.
    shape: Placed<'s>,
    tolerance: f32,
    /// Its rings, if they can be spliced as they are.
    rings: Option<LaneRings<'s>>,
}

impl<'s> FirstOperand<'s> {
    /// Of a shape that has been checked.
    fn new(name: &'s str, shape: &Shape<'s>, tolerance: f32) -> Result<Self> {
        let shape = Placed::new(&shape.posed(Pose::default()));
        let is_plain = shape.radius == 0.0 && shape.placement == Placement::IDENTITY;
        let rings = if is_plain { lane_rings(shape.core)? } else { None };
        Ok(Self { name, shape, tolerance, rings })
    }

    /// This shape combined with the edges of a second.
    fn geometry_with(&self, mut second: Vec<WoundEdge>, operation: Combine) -> Result<Geometry> {
        second.iter_mut().for_each(|edge| edge.is_second = true);
        let even_odd = |winding| operation.keeps_even_odd(winding);
        let toward = operation.rounds_toward();
        let spliced = match &self.rings {
            Some(rings) if rings.may_run_on => {
                let corners = rings.to_list()?.into_geometry()?;
                let rings = lane_rings(Core::Geometry(&corners))?;
                rings.map_or(Ok(None), |rings| splice(&rings, &second, &even_odd, toward))?
            }
            Some(rings) => splice(rings, &second, &even_odd, toward)?,
            None => None,
        };
        match (spliced, self.shape.core) {
            (Some((result, changed)), Core::Geometry(parent)) if operation.keeps(true, false) => {
                result.edited_from(parent, changed)
            }
            (Some((result, _)), _) => Ok(result),
            (None, _) => self.overlaid_with(second, operation)?.into_geometry(),
        }
    }

    /// The rings that the overlay of the whole shape gives.
    fn overlaid_with(&self, mut second: Vec<WoundEdge>, operation: Combine) -> Result<RingList> {
        let even_odd = |winding| operation.keeps_even_odd(winding);
        let positive = |winding: IVec2| operation.keeps(winding.x > 0, winding.y > 0);
        let operand = Operand::new(self.name, self.shape, Placement::IDENTITY, self.tolerance)?;
        let (mut edges, fills): (_, &dyn Fn(IVec2) -> bool) = match operand.even_odd_edges()? {
            Some(edges) => (edges, &even_odd),
            None => (operand.wound_edges(OutlineFit::Nearest)?, &positive),
        };
        edges.try_reserve_exact(second.len())?;
        edges.append(&mut second);
        overlay(edges, fills, operation.rounds_toward())
    }
}

impl Shape<'_> {
    /// The outline of the shape's area in world coordinates, to draw or to save. A zero pose keeps the bits
    /// of the corners. Arcs are drawn to within `tolerance`, as for [`strokes`](crate::strokes).
    ///
    /// ```
    /// let rings = graze2d::Shape::rectangle([0.0, 0.0], [2.0, 1.0]).at([5.0, 0.0]).rings(0.0)?;
    /// assert_eq!(rings.points, [[5.0, 0.0], [7.0, 0.0], [7.0, 1.0], [5.0, 1.0]].map(Into::into));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn rings(&self, tolerance: f32) -> Result<Rings> {
        let mut rings = self.resolved(tolerance)?.to_rings()?;
        let placement = Placement::of(&self.pose);
        if placement != Placement::IDENTITY {
            let frame = Frame::new(placement, Vec2::ZERO);
            rings
                .points
                .iter_mut()
                .for_each(|point| *point = frame.vertex(*point).at.as_vec2() + 0.0);
        }
        let mut first = 0;
        for &size in rings.sizes.iter().filter(|_| self.pose.mirror) {
            rings.points[first..][1..size as usize].reverse();
            first += size as usize;
        }
        Ok(rings)
    }

    /// The connected pieces of the shape's area, each with its holes, and the largest first. Pieces that
    /// meet only at points are separate. Each is a polygon such as [`combine`] gives, and stands at this
    /// shape's pose.
    pub fn islands(&self, tolerance: f32) -> Result<Vec<Geometry>> {
        let (islands, mut list) = (self.find_islands(tolerance)?, Vec::new());
        (0..islands.count()).try_for_each(|index| list.try_push(islands.geometry(index)?))?;
        Ok(list)
    }

    pub(crate) fn find_islands(&self, tolerance: f32) -> Result<Islands> {
        Islands::of(&self.resolved(tolerance)?)
    }

    /// The resolved rings of the shape, after its scale and before its pose.
    fn resolved(&self, tolerance: f32) -> Result<RingList> {
        self.check("shape")?;
        check_length("tolerance", tolerance)?;
        let shape = FirstOperand::new("shape", self, tolerance)?;
        match &shape.rings {
            Some(rings) => rings.to_list(),
            None => shape.overlaid_with(Vec::new(), Combine::Union),
        }
    }
}
