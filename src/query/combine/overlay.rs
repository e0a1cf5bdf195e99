//! The overlay of whole operands: node their edges, sweep them, and follow the links round each ring.

use std::cmp::Ordering;

use super::edge::WoundEdge;
use super::noding::node;
use super::sweep::{Boundary, BoundaryEdge, FillRule, sweep_all};
use crate::error::{Result, TryGrow, error};
use crate::shape::RingList;

/// The resolved rings of what `fills` calls solid. `toward` is the side of the second operand's edges to
/// which crossings are rounded.
pub(super) fn overlay(
    mut edges: Vec<WoundEdge>,
    fills: FillRule<'_>,
    toward: Ordering,
) -> Result<RingList> {
    node(&mut edges, toward)?;
    let (boundary, mut list) = (sweep_all(&edges, fills)?, RingList::default());
    drop(edges);
    list.pool.try_reserve_exact(boundary.edges.len())?;
    trace(&boundary, &mut list, &mut |_, _| Ok(None))?;
    Ok(list)
}

/// Adds the points of a ring from where an edge leaves the window, and gives the edge that comes back.
pub(super) type Detour<'d> = &'d mut dyn FnMut(&BoundaryEdge, &mut RingList) -> Result<Option<u32>>;

/// Adds the rings of a boundary to `list`, in the order of their first edges. Gives each edge's ring.
pub(super) fn trace(
    boundary: &Boundary,
    list: &mut RingList,
    detour: Detour<'_>,
) -> Result<Vec<u32>> {
    const UNSEEN: u32 = u32::MAX;
    let mut rings = Vec::try_collect(boundary.edges.iter().map(|_| UNSEEN))?;
    list.may_touch |= boundary.touches_itself;
    for first in 0..rings.len() {
        let mut index = first;
        while rings[index] == UNSEEN {
            rings[index] = list.ring_count() as u32;
            let edge = &boundary.edges[index];
            let next = match edge.next {
                None => detour(edge, list)?,
                next if edge.runs_on => next,
                next => list.push_point(edge.to).map(|()| next)?,
            };
            index = next.ok_or_else(|| error!(Internal, "a ring is not closed"))? as usize;
        }
        list.close_ring()?;
    }
    Ok(rings)
}
