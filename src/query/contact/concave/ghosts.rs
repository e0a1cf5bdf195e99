//! Tells a face that has really sunk behind another from a ghost contact.
//!
//! Between concave shapes, a face is often behind another without any overlap there: on the far side of
//! a wall, or deep along a side that the shape has only grazed. Each test here removes one such kind.

use glam::DVec2;

use super::faces::Face;
use super::neighbourhood::{Neighbourhood, toward_second};
use crate::math::array::Mapped;
use crate::math::measure::share;
use crate::math::tolerances::concave_contacts::{
    CHORD_PLACE, FAR_SIDE_COSINE, SIDEWAYS_SHARE, STRAIGHT_SINE, THIN_BIAS,
};

/// A face of shape `owner` that is partly behind a face of the other.
pub(super) struct Sunk<'n> {
    pub owner: usize,
    pub incident: &'n Face,
    pub reference: &'n Face,
    /// The ends of the stretch over the reference face: how far along it, and how far in front of it.
    pub places: [f64; 2],
    pub gaps: [f64; 2],
    /// How far the shapes must part along the reference face's normal.
    pub depth: f64,
}

/// Whether the shapes really overlap there.
pub(super) fn is_real(near: &Neighbourhood<'_>, sunk: &Sunk<'_>) -> bool {
    !has_shallower_axis(near, sunk) && overlaps_along_normal(near, sunk)
}

/// The separating axis test at the convex ends of both faces: whether the face round such a corner
/// would part the shapes sooner. A box that grazes the side of a step must not be lifted onto it.
fn has_shallower_axis(near: &Neighbourhood<'_>, sunk: &Sunk<'_>) -> bool {
    let Sunk { owner, incident, reference, depth, .. } = *sunk;
    let normal = toward_second(1 - owner, reference.normal());
    let convex_ends = |face: &Face| {
        let joints = [face.is_convex_at(0), face.is_convex_at(1)];
        (0..2).filter(move |&end| joints[end])
    };
    [(owner, incident, reference), (1 - owner, reference, incident)].into_iter().any(
        |(side, face, other)| {
            convex_ends(face).any(|end| {
                let axis = -face.neighbours[end].perp();
                convex_ends(other).any(|corner| {
                    let rival = axis.dot(face.ends[end] - other.ends[corner]);
                    // Of two axes that tie, exactly one must win.
                    let wins_ties = || turns_left(normal, toward_second(side, axis));
                    other.within_cone(corner, -axis) >= -STRAIGHT_SINE
                        && rival <= depth + near.error_bound
                        && (rival < depth - near.error_bound || wins_ties())
                })
            })
        },
    )
}

/// True for exactly one order of any two different directions.
fn turns_left(from: DVec2, to: DVec2) -> bool {
    let turn = from.perp_dot(to);
    if turn.abs() > STRAIGHT_SINE { turn > 0.0 } else { from.dot(to) < 0.0 && points_up(from) }
}

/// True for exactly one of any two opposite directions.
fn points_up(direction: DVec2) -> bool {
    (direction.y, direction.x) > (0.0, 0.0)
}

/// Looks along two lines through the middle of the sunk stretch.
///
/// The chord from one face to the other must cross no face, or it is not within both solids. And along
/// the reference face, sliding the shapes clear must not be much shorter than the depth.
fn overlaps_along_normal(near: &Neighbourhood<'_>, sunk: &Sunk<'_>) -> bool {
    let Sunk { owner, incident, reference, places, gaps, .. } = *sunk;
    let error_bound = near.error_bound;
    let deep = usize::from(gaps[1] < gaps[0]);
    let faces_cross = gaps[1 - deep] > error_bound;
    let mut part = CHORD_PLACE * share(-gaps[deep], gaps[1 - deep].max(0.0) - gaps[deep]);
    if near.is_cell {
        part = part.min(share(near.cell_padding / 2.0, places[0] - places[1]));
    }
    let between = |ends: [f64; 2]| ends[deep] + (ends[1 - deep] - ends[deep]) * part;
    let (place, bottom) = (between(places), between(gaps));

    let is_thin = incident.thin || reference.thin;
    let needs_chord = is_thin || !faces_cross;
    let foot = reference.at(place);
    let is_gathered = near.holds(foot) && near.holds(foot + reference.normal() * bottom);
    if needs_chord && !is_gathered {
        return false;
    }
    if incident.thin && reference.thin {
        // Two lines overlap only where they cross, and any of their four ends can undo that.
        let [from, to] = incident.heights_of(reference);
        let shortest = from.min(-to).max(to.min(-from)).min(gaps[1 - deep]);
        if shortest < -gaps[deep] * SIDEWAYS_SHARE {
            return false;
        }
    }
    // A thin face has no inside, so the chord goes as far again past it. The nearer side then wins.
    let mirrored =
        -bottom * if points_up(reference.normal()) { THIN_BIAS } else { 1.0 / THIN_BIAS };
    let chords = [
        (owner, bottom, if reference.thin { mirrored } else { 0.0 }),
        (1 - owner, if incident.thin { bottom - mirrored } else { bottom }, 0.0),
    ];
    // Where the line along the reference face, half way down the chord, enters and leaves each solid.
    let mut spans = [[f64::NEG_INFINITY, f64::INFINITY]; 2];
    for ((side, low, high), span) in chords.into_iter().zip(&mut spans) {
        let mut entry = f64::INFINITY;
        for face in near.sides[side].list.iter() {
            let [x0, x1] = face.ends.mapped(|end| reference.along(end) - place);
            let [y0, y1] = reference.heights_of(face);
            if needs_chord && (x0 < 0.0) != (x1 < 0.0) && (x1 - x0).abs() > error_bound {
                let height = y0 + (y1 - y0) * (x0 / (x0 - x1));
                let is_twin = face.thin && face.ends == [incident.ends[1], incident.ends[0]];
                let is_incident = std::ptr::eq(face, incident) || is_twin;
                let is_between =
                    |low: f64, high: f64| height > low + error_bound && height < high - error_bound;
                let runs_past = if side == owner { y0.max(y1) >= high } else { y0.min(y1) <= low };
                let is_far_side = !runs_past || (x1 - x0).abs() > face.length * FAR_SIDE_COSINE;
                if !is_incident
                    && (is_between(bottom, 0.0) || (is_far_side && is_between(low, high)))
                {
                    return false;
                }
            }
            let [y0, y1] = [y0 - bottom / 2.0, y1 - bottom / 2.0];
            if (y0 < 0.0) != (y1 < 0.0) {
                let exit = x0 + (x1 - x0) * (y0 / (y0 - y1));
                // The solid is on a face's left, so one that sinks faces toward the far end.
                if y1 < y0 && exit >= -error_bound {
                    span[1] = span[1].min(exit);
                } else if y1 > y0 && exit <= error_bound {
                    span[0] = span[0].max(exit);
                } else if y1 > y0 && !face.thin {
                    entry = entry.min(exit);
                }
            }
        }
        // A line that enters the solid before it leaves it has started outside, as it does in a pinch.
        let has_inside = !if side == owner { incident.thin } else { reference.thin };
        if needs_chord && has_inside && entry < span[1] - error_bound {
            return false;
        }
    }
    let slide = (spans[0][1] - spans[1][0]).min(spans[1][1] - spans[0][0]);
    slide >= -gaps[deep] * SIDEWAYS_SHARE
}
