//! Topology-preserving Douglas-Peucker: drops corners without changing what is inside what.
//!
//! A shortcut is split, as Douglas and Peucker do, while a corner that it skips is too far from it.
//! It is also split while another kept corner lies between it and the stretch that it skips: once
//! none does, no two shortcuts cross (Saalfeld, 1999). All points are on a grid of sixteenths below
//! 2^15, so the products that decide this are exact in `f64`.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use glam::{DVec2, Vec2};

use super::trace::Contours;
use super::{Rings, filled};
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;
use crate::math::measure::nearest_share;
use crate::math::tolerances::silhouette::{
    FREE_SPLIT_DEPTH, INTRUDER_BUDGET, LEAST_TOLERANCE, MAX_PASSES, PINCH_OPENING,
};
use crate::shape::edge_tree::edges_in_region::EdgeProbe;
use crate::shape::edge_tree::outline::{LocalEdge, Outline};

/// The simplified rings, which turn the same way as their contours.
pub(super) fn rings(contours: &Contours, tolerance: f32) -> Result<Rings> {
    let exact = tolerance < LEAST_TOLERANCE;
    let opening = if exact { 0.0 } else { PINCH_OPENING };
    let opened = contours.corners.iter().map(|corner| corner.point() + corner.opening() * opening);
    let points = Vec::try_collect(opened)?;
    let kept =
        if exact { filled(true, points.len())? } else { choose(contours, &points, tolerance)? };

    let mut rings = Rings::default();
    for ring in &contours.rings {
        let first = rings.points.len();
        for corner in ring.clone().filter(|&corner| kept[corner]) {
            rings.points.try_push(points[corner])?;
        }
        let simplified = &mut rings.points[first..];
        if turns_forward(simplified) != turns_forward(&points[ring.clone()]) {
            simplified.reverse();
        }
        rings.sizes.try_push(simplified.len() as u32)?;
    }
    Ok(rings)
}

fn turns_forward(ring: &[Vec2]) -> bool {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    sides.map(|(from, to)| from.as_dvec2().perp_dot(to.as_dvec2())).sum::<f64>() > 0.0
}

/// Which corners to keep.
fn choose(contours: &Contours, points: &[Vec2], tolerance: f32) -> Result<Vec<bool>> {
    let edge = |[from, to]: [usize; 2]| LocalEdge {
        from: points[from],
        to: points[to],
        part: from as u32,
        thin: false,
    };
    let mut chooser = Chooser {
        contours,
        points,
        outline: Outline::new(&Vec::try_collect(contours.edges().map(edge))?)?,
        tolerance: tolerance.into(),
        kept: filled(false, points.len())?,
        passes: 0,
        changed: true,
    };
    contours.rings.iter().for_each(|ring| chooser.anchor(ring));
    while std::mem::take(&mut chooser.changed) {
        contours.rings.iter().for_each(|ring| chooser.settle_ring(ring));
        chooser.passes += 1;
    }
    Ok(chooser.kept)
}

/// A stretch of a ring, which may wrap round its end.
#[derive(Clone, Copy)]
struct Stretch<'r> {
    ring: &'r Range<usize>,
    first: usize,
    edges: usize,
}

impl Stretch<'_> {
    fn corner(&self, step: usize) -> usize {
        let corner = self.first + step;
        if corner < self.ring.end { corner } else { corner - self.ring.len() }
    }

    fn holds(&self, corner: usize) -> bool {
        self.ring.contains(&corner)
            && (corner + self.ring.len() - self.first) % self.ring.len() <= self.edges
    }

    fn split(self, step: usize) -> [Self; 2] {
        [
            Self { edges: step, ..self },
            Self { first: self.corner(step), edges: self.edges - step, ..self },
        ]
    }
}

/// The state of the choice of corners to keep.
struct Chooser<'c> {
    contours: &'c Contours,
    points: &'c [Vec2],
    /// Finds corners: each is the part of the edge that starts at it.
    outline: Outline,
    tolerance: f64,
    kept: Vec<bool>,
    passes: u32,
    changed: bool,
}

impl Chooser<'_> {
    /// Keeps two far corners and the widest on either side, so that even one pixel keeps its area.
    fn anchor(&mut self, ring: &Range<usize>) {
        let any = Stretch { ring, first: ring.start, edges: ring.len() };
        let whole = Stretch { first: any.corner(self.farthest(any, 1..any.edges).0), ..any };
        for half in whole.split(self.farthest(whole, 1..whole.edges).0) {
            self.kept[half.first] = true;
            let widest = self.farthest(half, 1..half.edges).0;
            self.kept[half.corner(widest)] = true;
        }
    }

    fn settle_ring(&mut self, ring: &Range<usize>) {
        for first in ring.clone() {
            if self.kept[first] {
                let rest = Stretch { ring, first, edges: ring.len() };
                let skipped = (1..rest.edges).take_while(|&step| !self.kept[rest.corner(step)]);
                self.settle(Stretch { edges: skipped.count() + 1, ..rest }, 0);
            }
        }
    }

    /// Splits a stretch until each of its shortcuts is close enough, and passes over no kept corner.
    fn settle(&mut self, stretch: Stretch<'_>, depth: u32) {
        if stretch.edges < 2 {
            return;
        }
        let (mut step, distance) = self.farthest(stretch, 1..stretch.edges);
        if distance <= self.tolerance && !self.has_intruder(stretch, distance) {
            return;
        }
        if depth > FREE_SPLIT_DEPTH {
            let quarter = stretch.edges / 4;
            step = self.farthest(stretch, quarter + 1..stretch.edges - quarter).0;
        }
        (self.kept[stretch.corner(step)], self.changed) = (true, true);
        stretch.split(step).into_iter().for_each(|half| self.settle(half, depth + 1));
    }

    fn point(&self, stretch: Stretch<'_>, step: usize) -> DVec2 {
        self.points[stretch.corner(step)].as_dvec2()
    }

    /// The step to the corner of the mask that is farthest from the shortcut, and how far that is.
    fn farthest(&self, stretch: Stretch<'_>, steps: Range<usize>) -> (usize, f64) {
        let from = self.point(stretch, 0);
        let along = self.point(stretch, stretch.edges) - from;
        let (step, squared) = steps.fold((0, -1.0), |best, step| {
            let offset = self.contours.corners[stretch.corner(step)].point().as_dvec2() - from;
            let nearest = along * nearest_share(along, offset);
            let squared = offset.distance_squared(nearest);
            if squared > best.1 { (step, squared) } else { best }
        });
        (step, squared.max(0.0).sqrt())
    }

    /// Whether the shortcut, which is within `distance` of the stretch, may pass over a kept corner.
    fn has_intruder(&self, stretch: Stretch<'_>, distance: f64) -> bool {
        let [from, to] = [0, stretch.edges].mapped(|step| self.points[stretch.corner(step)]);
        // Half a pixel is ample for the opening of pinches and the probe's rounding.
        let probe = EdgeProbe::along(from, to, distance as f32 + 0.5);
        let mut budget = INTRUDER_BUDGET * stretch.edges;
        let search = self.outline.tree().search(&probe, &mut |edge| {
            let corner = edge.map(|edge| self.outline.part(edge) as usize).filter(|&corner| {
                (self.kept[corner] || self.passes >= MAX_PASSES) && !stretch.holds(corner)
            });
            budget = budget.saturating_sub(if corner.is_some() { stretch.edges } else { 1 });
            let intrudes = |corner: usize| self.encloses(stretch, self.points[corner].as_dvec2());
            if budget == 0 || corner.is_some_and(intrudes) { Break(()) } else { Continue(()) }
        });
        search.is_break()
    }

    /// Whether `point` is on the shortcut, or in the loop that it closes with the stretch.
    fn encloses(&self, stretch: Stretch<'_>, point: DVec2) -> bool {
        let (mut from, mut winding) = (self.point(stretch, stretch.edges) - point, 0);
        for to in (0..=stretch.edges).map(|step| self.point(stretch, step) - point) {
            let turn = from.perp_dot(to);
            if turn == 0.0 && from.dot(to) <= 0.0 {
                return true;
            }
            winding += i32::from(from.y <= 0.0 && to.y > 0.0 && turn > 0.0);
            winding -= i32::from(from.y > 0.0 && to.y <= 0.0 && turn < 0.0);
            from = to;
        }
        winding != 0
    }
}
