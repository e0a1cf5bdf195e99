//! The exact test of whether a ring is convex, by the turn at each corner.

use std::cmp::Ordering::{Equal, Greater, Less};

use glam::Vec2Swizzles;

use crate::convex::ConvexPolygon;
use crate::error::{Result, TryGrow};
use crate::math::exact::error_bounds::VERTEX;
use crate::math::exact::number::{rarely, sign_beyond};
use crate::math::exact::predicates::Segment;
use crate::shape::edge_tree::outline::LocalEdge;

/// Room for up to this many corners is reserved at once. A longer ring is seldom convex.
const USUAL_CORNERS: usize = 16;

/// The ring as a convex polygon. None unless it turns one way only, never straight back, and goes round
/// just once.
pub(in crate::shape) fn convex_form(ring: &[LocalEdge]) -> Result<Option<ConvexPolygon>> {
    Ok(wound_convex_form(ring)?.map(|(hull, _)| hull))
}

/// [`convex_form`], and whether the ring turns left.
pub(super) fn wound_convex_form(ring: &[LocalEdge]) -> Result<Option<(ConvexPolygon, bool)>> {
    let (mut corners, mut parts, mut winding, mut reversals) = (Vec::new(), Vec::new(), Equal, 0);
    corners.try_reserve_exact(ring.len().min(USUAL_CORNERS))?;
    parts.try_reserve_exact(ring.len().min(USUAL_CORNERS))?;
    let mut first_start = None;
    for (edge, next) in ring.iter().zip(ring.iter().skip(1).chain(ring.first())) {
        let segment = |edge: &LocalEdge| Segment::local(edge.from, edge.to);
        let vector = |edge: &LocalEdge| edge.to.as_dvec2() - edge.from.as_dvec2();
        let terms = vector(edge) * vector(next).yx();
        let turn = sign_beyond(terms.x - terms.y, terms.abs().element_sum() * VERTEX);
        match turn.unwrap_or_else(|| rarely(|| segment(edge).turn(&segment(next)))) {
            Equal if rarely(|| segment(edge).alignment(&segment(next))) == Greater => continue,
            Equal => return Ok(None),
            turn if turn == winding.reverse() => return Ok(None),
            turn => winding = turn,
        }
        reversals += usize::from(edge.is_forward() != next.is_forward());
        // A side keeps its part only if it is one whole edge.
        first_start.get_or_insert(edge.from);
        parts.try_push(
            corners.last().is_none_or(|&start| start == edge.from).then_some(edge.part),
        )?;
        corners.try_push(edge.to)?;
    }
    if reversals != 2 {
        return Ok(None);
    }
    corners.rotate_right(1);
    parts[0] = parts[0].filter(|_| first_start == Some(corners[0]));
    if winding == Less {
        corners[1..].reverse();
        parts.reverse();
    }
    Ok(Some((ConvexPolygon::new(corners, parts)?, winding == Greater)))
}
