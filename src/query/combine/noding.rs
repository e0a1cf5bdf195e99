//! Cuts edges until they meet only at their ends, by iterated rounding with exact predicates.
//!
//! A crossing is rounded to floats, which bends both edges a little, so they may then cross others. The
//! parts are therefore tested again, until a round cuts nothing. Edges that all but coincide would go on
//! crossing each other, so later rounds lead an edge through a nearby end instead, as snap rounding does
//! (Hobby, Practical Segment Intersection with Finite Precision Output, 1999).

use std::cmp::Ordering::{self, Equal};

use glam::Vec2;

use super::edge::{WoundEdge, rank_of};
use super::rounding::crossing_of;
use crate::error::{Error, Result, TryGrow, error};
use crate::math::aabb::Aabb8;
use crate::math::array::Mapped;
use crate::math::exact::predicates::side_of;
use crate::math::simd::baseline::baseline;
use crate::math::simd::dispatch::set_lanes;
use crate::math::sort::Introsort;
use crate::math::tolerances::combine::{FIRST_SNAP_ROUND, GENTLE_ROUNDS, MAX_ROUNDS};
use crate::shape::{LocalEdge, MAX_POINTS, Outline};

/// Both operands may be as large as a geometry can be.
const MAX_EDGES: usize = 2 * MAX_POINTS;

/// With no more edges than this, or no more of them to search for, a tree costs more than it saves.
const FEW_EDGES: usize = 256;
const FEW_SEARCHES: usize = 32;

/// A point at which an edge is to be cut.
#[derive(Clone, Copy)]
struct EdgeCut {
    edge: u32,
    /// Rises along the edge.
    place: u64,
    point: Vec2,
}

/// Replaces each edge by its parts, in order. Afterwards two edges that share more than an end have the
/// same ends. See [`crossing_of`] for `toward`.
///
/// Returns whether it took so few rounds that no edge has moved by more than a few float spacings.
pub(super) fn node(edges: &mut Vec<WoundEdge>, toward: Ordering) -> Result<bool> {
    for round in 0..MAX_ROUNDS {
        let snap = match round {
            ..FIRST_SNAP_ROUND => 0.0,
            _ => libm::scalbn(f32::EPSILON.into(), (round - GENTLE_ROUNDS).max(0) / 2),
        };
        let mut cuts = find_cuts(edges, toward, snap)?;
        if cuts.is_empty() {
            return Ok(round <= GENTLE_ROUNDS);
        }
        cuts.introsort_by_key(|cut| (cut.edge, cut.place));
        cuts.dedup_by_key(|cut| (cut.edge, cut.place));
        *edges = parts_of(edges, &cuts)?;
    }
    Err(error!(
        Limit,
        "result has edges that still cross after the limit of {MAX_ROUNDS} roundings"
    ))
}

fn too_many_edges() -> Error {
    error!(Limit, "result needs more edges and crossings than the limit of {MAX_EDGES}")
}

/// Finds the edges that may meet an edge.
#[allow(clippy::large_enum_variant, reason = "there is only one, on the stack")]
enum EdgeIndex {
    /// The box of each edge, for a search of them all.
    Boxes(Vec<Aabb8>),
    Tree(Outline),
}

impl EdgeIndex {
    fn of(edges: &[WoundEdge]) -> Result<Self> {
        let searches = edges.iter().filter(|edge| !edge.is_settled).count();
        if searches <= FEW_SEARCHES || edges.len() <= FEW_EDGES {
            let mut boxes = Vec::new();
            boxes.try_reserve_exact(edges.len().div_ceil(8))?;
            boxes.resize(edges.len().div_ceil(8), Aabb8::EMPTY);
            for (number, edge) in edges.iter().enumerate() {
                boxes[number / 8].set(number % 8, edge.bounds());
            }
            return Ok(Self::Boxes(boxes));
        }
        let local = |(edge, part): (&WoundEdge, u32)| LocalEdge {
            from: edge.from,
            to: edge.to,
            part,
            thin: false,
        };
        Outline::new(&Vec::try_collect(edges.iter().zip(0..).map(local))?).map(Self::Tree)
    }

    #[inline(always)]
    fn near(&self, edge: &WoundEdge, visit: &mut dyn FnMut(u32)) {
        match self {
            Self::Tree(tree) => {
                tree.edges_along(edge.from, edge.to, &mut |lane| visit(tree.part(lane)));
            }
            Self::Boxes(boxes) => {
                let bounds = edge.bounds();
                for (index, boxes) in boxes.iter().enumerate() {
                    for lane in set_lanes(boxes.meeting(baseline(), bounds)) {
                        visit((8 * index + lane) as u32);
                    }
                }
            }
        }
    }
}

/// The cuts of one round, in any order. Two settled edges are not tested against each other.
fn find_cuts(edges: &[WoundEdge], toward: Ordering, snap: f64) -> Result<Vec<EdgeCut>> {
    if edges.len() > MAX_EDGES {
        return Err(too_many_edges());
    }
    let index = EdgeIndex::of(edges)?;
    let (mut cuts, mut outcome) = (Vec::new(), Ok(()));
    for (edge, number) in edges.iter().zip(0..).filter(|(edge, _)| !edge.is_settled) {
        index.near(edge, &mut |other_number| {
            let other = &edges[other_number as usize];
            if outcome.is_ok() && (other.is_settled || other_number > number) {
                outcome = cut_pair([edge, other], [number, other_number], toward, snap, &mut cuts);
            }
        });
        if outcome.is_err() {
            return outcome.map(|()| cuts);
        }
        if cuts.len() > MAX_EDGES {
            return Err(too_many_edges());
        }
    }
    Ok(cuts)
}

/// Orders points along the axis on which an edge goes farther, and then along the other.
fn place_on(edge: &WoundEdge, point: Vec2) -> u64 {
    let along = edge.to - edge.from;
    let ahead = Vec2::select(edge.to.cmplt(edge.from), -point, point);
    let [major, minor] =
        if along.x.abs() >= along.y.abs() { [ahead.x, ahead.y] } else { [ahead.y, ahead.x] };
    rank_of(major) << 32 | rank_of(minor)
}

fn is_between_ends(edge: &WoundEdge, point: Vec2) -> bool {
    let place = place_on(edge, point);
    place_on(edge, edge.from) < place && place < place_on(edge, edge.to)
}

/// Adds the cuts that two edges make in each other. An edge is led through an end of the other if they
/// cross, and that end is nearer to it than the share `snap` of its coordinates.
fn cut_pair(
    pair: [&WoundEdge; 2],
    numbers: [u32; 2],
    toward: Ordering,
    snap: f64,
    cuts: &mut Vec<EdgeCut>,
) -> Result<()> {
    let other_ends = |which: usize| [pair[1 - which].from, pair[1 - which].to];
    // Most pairs are neighbours in a ring, which meet only at their corner unless they are in line.
    for [a, b] in [pair, [pair[1], pair[0]]] {
        if a.to == b.from && side_of(a.from, a.to, b.to) != Equal {
            return Ok(());
        }
    }
    let mut sides = [[Equal; 2]; 2];
    for which in 0..2 {
        sides[which] =
            other_ends(which).mapped(|end| side_of(pair[which].from, pair[which].to, end));
        if sides[which][0] == sides[which][1] && sides[which][0] != Equal {
            return Ok(());
        }
    }
    let mut cut = |which: usize, point: Vec2| {
        let edge = pair[which];
        if point == edge.from || point == edge.to {
            return Ok(());
        }
        cuts.try_push(EdgeCut { edge: numbers[which], place: place_on(edge, point), point })
    };
    let (crosses, mut snapped) = (!sides.as_flattened().contains(&Equal), false);
    for which in 0..2 {
        for (end, side) in other_ends(which).into_iter().zip(sides[which]) {
            let is_on = side == Equal || (crosses && snap > 0.0 && is_near(pair[which], end, snap));
            if is_on && is_between_ends(pair[which], end) {
                cut(which, end)?;
                snapped = true;
            }
        }
    }
    if crosses && !snapped {
        let point = crossing_of(pair, toward);
        cut(0, point)?;
        cut(1, point)?;
    }
    Ok(())
}

/// The point must also be in the circle whose diameter is the edge. Both parts are then shorter than the
/// whole, so two edges cannot be led through each other's ends for ever.
fn is_near(edge: &WoundEdge, point: Vec2, snap: f64) -> bool {
    let ([from, to], point) = (edge.ordered().mapped(|end| end.as_dvec2()), point.as_dvec2());
    let reach = from.distance(to) * point.abs().max_element() * snap;
    (to - from).perp_dot(point - from).abs() <= reach && (point - from).dot(to - point) > 0.0
}

/// The edges after some cuts, which are in order. Only the parts of those that were cut are unsettled.
fn parts_of(edges: &[WoundEdge], cuts: &[EdgeCut]) -> Result<Vec<WoundEdge>> {
    let mut parts = Vec::new();
    parts.try_reserve_exact(edges.len() + cuts.len())?;
    let mut cuts = cuts.iter().peekable();
    for (edge, number) in edges.iter().zip(0..) {
        let mut rest = WoundEdge { is_settled: true, ..*edge };
        while let Some(cut) = cuts.next_if(|cut| cut.edge == number) {
            rest.is_settled = false;
            parts.push(WoundEdge { to: cut.point, ..rest });
            rest.from = cut.point;
        }
        parts.push(rest);
    }
    Ok(parts)
}
