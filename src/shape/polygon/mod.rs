//! Turns the caller's rings, however messy, into an outline and, if they are convex, a hull.

pub(super) mod shared_edges;

use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::ControlFlow::{Break, Continue};

use glam::Vec2;

use self::shared_edges::cancel_shared_stretches;
use super::edge_tree::cull::EdgeProbe;
use super::edge_tree::outline::{LocalEdge, Outline, push_path};
use crate::convex::ConvexPolygon;
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::exact::predicates::{Segment, SegmentIntersection};
use crate::math::tolerances::polygon::TANGLE_BUDGET;

#[derive(Clone, Copy)]
struct InputRing {
    first: u32,
    size: u32,
    centre: Vec2,
}

/// `ring_sizes` add up to the number of `points`.
pub(crate) fn prepare(
    points: &[Vec2],
    ring_sizes: &[u32],
) -> Result<(Outline, Option<ConvexPolygon>)> {
    let rings = rings_in_spatial_order(points, ring_sizes)?;
    let (mut edges, mut ring_ends) = (Vec::new(), Vec::new());
    for ring in &rings {
        push_path(
            &mut edges,
            &points[ring.first as usize..][..ring.size as usize],
            ring.first,
            true,
        )?;
        ring_ends.try_push(edges.len())?;
    }
    untangle(&edges, &ring_ends)
}

/// `ring_ends` has the index after each ring's last edge.
pub(crate) fn untangle(
    edges: &[LocalEdge],
    ring_ends: &[usize],
) -> Result<(Outline, Option<ConvexPolygon>)> {
    let mut outline = Outline::new(edges)?;
    let one_ring =
        ring_ends.len() == 1 && outline.chains == 1 && edges.iter().all(|edge| !edge.thin);
    let hull = if one_ring { convex_hull(edges)? } else { None };
    outline.plain = hull.is_some() || is_plain(&outline);
    if !outline.plain
        && let Some(kept) = cancel_shared_stretches(edges, ring_ends)?
    {
        outline = Outline::new(&kept)?;
        outline.plain = is_plain(&outline);
    }
    Ok((outline, hull))
}

/// The tree groups consecutive edges, so rings that are near each other must be consecutive.
fn rings_in_spatial_order(points: &[Vec2], ring_sizes: &[u32]) -> Result<Vec<InputRing>> {
    let mut next = 0;
    let mut rings = Vec::try_collect(ring_sizes.iter().filter(|&&size| size > 0).map(|&size| {
        let first = next;
        next += size;
        let bounds = bounds_of(points[first as usize..next as usize].iter().copied());
        InputRing { first, size, centre: bounds.min.midpoint(bounds.max) }
    }))?;
    sort_spatially(&mut rings, &|ring| (ring.centre, ring.first));
    Ok(rings)
}

/// Orders items by halving them again and again. `key` gives an item's place, and what breaks a tie.
pub(crate) fn sort_spatially<T, K: Ord>(items: &mut [T], key: &impl Fn(&T) -> (Vec2, K)) {
    if items.len() <= 2 {
        return items.sort_unstable_by_key(|item| key(item).1);
    }
    let bounds = bounds_of(items.iter().map(|item| key(item).0));
    let (axis, middle) = ((bounds.max - bounds.min).max_position(), items.len() / 2);
    items.select_nth_unstable_by(middle, |a, b| {
        let (a, b) = (key(a), key(b));
        a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
    });
    let (low, high) = items.split_at_mut(middle);
    sort_spatially(low, key);
    sort_spatially(high, key);
}

fn bounds_of(points: impl Iterator<Item = Vec2>) -> Aabb {
    points.map(|point| Aabb::spanning(point, point)).fold(Aabb::EMPTY, Aabb::union)
}

/// A ring is convex if it turns one way only, never straight back, and goes round just once.
fn convex_hull(ring: &[LocalEdge]) -> Result<Option<ConvexPolygon>> {
    let (mut corners, mut winding, mut reversals) = (Vec::new(), Equal, 0);
    let mut arriving = Vec::new();
    for (edge, next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let (before, after) =
            (Segment::local(edge.from, edge.to), Segment::local(next.from, next.to));
        match before.turn(&after) {
            Equal if before.alignment(&after) == Greater => continue,
            Equal => return Ok(None),
            turn if turn == winding.reverse() => return Ok(None),
            turn => winding = turn,
        }
        reversals += usize::from(edge.is_forward() != next.is_forward());
        corners.try_push(edge.to)?;
        arriving.try_push(edge)?;
    }
    if reversals != 2 {
        return Ok(None);
    }
    corners.rotate_right(1);
    let sides = arriving.iter().zip(&corners);
    let mut parts =
        Vec::try_collect(sides.map(|(edge, &start)| (edge.from == start).then_some(edge.part)))?;
    if winding == Less {
        corners[1..].reverse();
        parts.reverse();
    }
    ConvexPolygon::new(corners, parts).map(Some)
}

/// Whether edges meet only at ends of both, and no two coincide. False if it takes long to tell.
fn is_plain(outline: &Outline) -> bool {
    let tree = outline.tree();
    let lanes = tree.leaves.len() as u32 * 8;
    let mut budget = TANGLE_BUDGET * lanes as usize;
    tree.edge_numbers().all(|edge| {
        let (from, to) = tree.edge_ends(edge);
        let probe =
            EdgeProbe::along(from, to, kernel_error(from.abs().max(to.abs()).element_sum()));
        let search = tree.search(&probe, &mut |other| {
            let tangled = other.is_some_and(|other| {
                other > edge && are_tangled((from, to), tree.edge_ends(other))
            });
            budget -= 1;
            if tangled || budget == 0 { Break(()) } else { Continue(()) }
        });
        search.is_continue()
    })
}

fn are_tangled((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)) -> bool {
    match Segment::local(a, b).meet(&Segment::local(c, d)) {
        SegmentIntersection::Apart => false,
        SegmentIntersection::Cross => true,
        SegmentIntersection::Ends { first, second } => {
            let shared =
                ([a == c || a == d, b == c || b == d], [c == a || c == b, d == a || d == b]);
            (first, second) != shared || first == [true; 2]
        }
    }
}
