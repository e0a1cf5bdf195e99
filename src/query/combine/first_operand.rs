//! Chooses between splicing the first operand's rings and an overlay of all its edges.

use glam::IVec2;

use super::edge::WoundEdge;
use super::operand::{Operand, OutlineFit, lane_rings};
use super::operation::Combine;
use super::overlay::overlay;
use super::splice::{Spliced, splice};
use crate::error::Result;
use crate::math::pose::{Placement, Pose};
use crate::shape::{Core, Geometry, LaneRings, Placed, RingList, Shape};

/// The shape in whose coordinates a result is given.
pub(super) struct FirstOperand<'s> {
    name: &'s str,
    /// Without its pose.
    shape: Placed<'s>,
    tolerance: f32,
    /// Its rings, if they can be spliced as they are.
    rings: Option<LaneRings<'s>>,
}

impl<'s> FirstOperand<'s> {
    /// Of a shape that has been checked.
    pub fn new(name: &'s str, shape: &Shape<'s>, tolerance: f32) -> Result<Self> {
        let shape = Placed::new(&shape.posed(Pose::default()));
        let is_as_stored = shape.radius == 0.0 && shape.placement == Placement::IDENTITY;
        let rings = if is_as_stored { lane_rings(shape.core)? } else { None };
        Ok(Self { name, shape, tolerance, rings })
    }

    /// This shape combined with the edges of a second. After a splice it comes with those edges, as they were cut.
    pub fn geometry_with(
        &self,
        mut second: Vec<WoundEdge>,
        operation: Combine,
    ) -> Result<(Geometry, Vec<WoundEdge>)> {
        second.iter_mut().for_each(|edge| edge.is_second = true);
        let even_odd = |winding| operation.keeps_even_odd(winding);
        let toward = operation.rounds_toward();
        let spliced = match &self.rings {
            Some(rings) if rings.may_run_on => {
                // A splice copies points as they are, so those on straight runs must go first.
                let corners = rings.to_list()?.into_geometry()?;
                let rings = lane_rings(Core::Geometry(&corners))?;
                rings.map_or(Ok(None), |rings| splice(&rings, &second, &even_odd, toward))?
            }
            Some(rings) => splice(rings, &second, &even_odd, toward)?,
            None => None,
        };
        let Some(Spliced { result, changed, cut }) = spliced else {
            return Ok((self.overlaid_with(second, operation)?.into_geometry()?, Vec::new()));
        };
        match self.shape.core {
            Core::Geometry(parent) if operation.keeps(true, false) => {
                Ok((result.edited_from(parent, changed)?, cut))
            }
            _ => Ok((result, cut)),
        }
    }

    /// The resolved rings of this shape alone.
    pub fn resolved(&self) -> Result<RingList> {
        match &self.rings {
            Some(rings) => rings.to_list(),
            None => self.overlaid_with(Vec::new(), Combine::Union),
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
