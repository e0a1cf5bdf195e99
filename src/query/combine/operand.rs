//! Turns a shape of any kind into closed rings of floats, in the coordinates of the result.

use std::cmp::Ordering::Equal;

use glam::{DVec2, Vec2};

use super::edge::{WoundEdge, push_edges};
use super::offset::ArcStyle;
use super::overlay::overlay;
use super::rounding::round_outward;
use crate::error::{Result, TryGrow, error};
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::MEASURE;
use crate::math::measure::sag_share;
use crate::math::pose::Placement;
use crate::shape::{Core, LaneRings, MAX_POINTS, Placed, RingList, ShapePiece, ShapeView};

/// How a shape's outline is rounded to floats.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutlineFit {
    /// To the nearest, with chords for arcs.
    Nearest,
    /// Outward, with tangents for arcs. Edges that are not along an axis move out by `slanted` more, and
    /// every radius grows by `all`.
    Outward { slanted: f64, all: f64 },
}

pub(super) struct Operand<'g> {
    pub shape: Placed<'g>,
    pub pieces: Vec<ShapePiece>,
    view: ShapeView<'g>,
    /// The unscaled placement whose local coordinates the rings are given in.
    target: Placement,
    tolerance: f64,
}

impl<'g> Operand<'g> {
    pub fn new(name: &str, shape: Placed<'g>, target: Placement, tolerance: f32) -> Result<Self> {
        let view = ShapeView::new(&shape, target.position);
        let pieces = ShapePiece::all_of(name, shape.core, &view)?;
        Ok(Self { shape, pieces, view, target, tolerance: tolerance.into() })
    }

    /// Edges whose even-odd fill is the shape, if it is one unrounded piece. They need no resolving first.
    pub fn even_odd_edges(&self) -> Result<Option<Vec<WoundEdge>>> {
        let [piece @ ShapePiece { radius: 0.0, .. }] = &self.pieces[..] else { return Ok(None) };
        let (mut edges, rounded) = (Vec::new(), |point| self.nearest(point));
        let boundary = piece.edges.iter().filter(|edge| !edge.thin);
        push_edges(&mut edges, &mut boundary.map(|edge| (rounded(edge.from), rounded(edge.to))))?;
        Ok(Some(edges))
    }

    /// Edges whose winding number is positive in the shape.
    pub fn wound_edges(&self, fit: OutlineFit) -> Result<Vec<WoundEdge>> {
        let mut pen =
            RingPen { operand: self, fit, edges: Vec::new(), scratch: Default::default() };
        for piece in &self.pieces {
            pen.scratch.0.try_reserve(piece.edges.len())?;
            let arcs = self.arc_style(piece.radius, fit);
            // Resolving a tangled core rounds it, and may lose a sliver that the radius would make wide.
            let is_sound = self.view.crossings_enter();
            let core = self.core_rings(piece)?;
            for ring in 0..core.ring_count() {
                pen.draw(&mut core.points_of(ring), arcs.filter(|_| is_sound))?;
            }
            // Edges that no ring above has rounded are drawn there and back, as rings of no width.
            let is_traced = |thin: bool| arcs.is_some() && (thin || !is_sound);
            for chain in
                piece.edges.chunk_by(|edge, next| edge.to == next.from && edge.thin == next.thin)
            {
                if is_traced(chain[0].thin) {
                    let back = chain.iter().rev().map(|edge| edge.to);
                    pen.draw(&mut chain.iter().map(|edge| edge.from).chain(back), arcs)?;
                }
            }
        }
        Ok(pen.edges)
    }

    /// None if there is no radius.
    fn arc_style(&self, radius: f32, fit: OutlineFit) -> Option<ArcStyle> {
        let (radius, is_outside) = (f64::from(radius), fit != OutlineFit::Nearest);
        // A sharp corner has only a margin to go round, for which the coarsest arc will do.
        let sag = if radius == 0.0 { 1.0 } else { sag_share(self.tolerance, radius) };
        let radius = radius + if let OutlineFit::Outward { all, .. } = fit { all } else { 0.0 };
        // A rotation is not quite of unit length.
        let radius = radius / self.target.x_axis.as_dvec2().length();
        (radius > 0.0).then_some(ArcStyle { radius, sag, is_outside })
    }

    /// The resolved rings of a piece without its radius, in its own coordinates.
    fn core_rings(&self, piece: &ShapePiece) -> Result<RingList> {
        if let Some(convex) = self.shape.core.convex() {
            let mut list = RingList::default();
            list.pool.try_reserve_exact(convex.corner_count())?;
            for corner in (0..convex.corner_count()).filter(|_| convex.corner_count() > 2) {
                list.push_point(convex.corner(corner))?;
            }
            return list.close_ring().map(|()| list);
        }
        if let Some(rings) = lane_rings(self.shape.core)? {
            return rings.to_list();
        }
        let (mut edges, boundary) = (Vec::new(), piece.edges.iter().filter(|edge| !edge.thin));
        push_edges(&mut edges, &mut boundary.map(|edge| (edge.from, edge.to)))?;
        overlay(edges, &|winding| winding.x % 2 != 0, Equal)
    }

    /// Where a local point stands in the result's coordinates, and a bound on the error of that.
    fn place(&self, local: Vec2) -> (DVec2, f64) {
        let vertex = self.view.frame.vertex(local);
        let [x_axis, y_axis] =
            [self.target.x_axis, self.target.y_axis].mapped(|axis| axis.as_dvec2());
        let turned = DVec2::new(x_axis.dot(vertex.at), y_axis.dot(vertex.at));
        (turned / x_axis.length_squared(), 2.0 * vertex.error_bound)
    }

    /// The floats nearest to where a local point stands. One that stays where it is keeps its bits.
    fn nearest(&self, local: Vec2) -> Vec2 {
        let rounded = self.place(local).0.as_vec2();
        if rounded == local { local } else { rounded + 0.0 }
    }

    /// About the largest coordinate of the shape in the result's coordinates.
    pub fn magnitude(&self) -> f32 {
        self.view.extent().magnitude() as f32
    }

    /// Whether rings turn the other way in the result's coordinates.
    fn is_mirrored(&self) -> bool {
        self.view.frame.placement.is_mirrored() != self.target.is_mirrored()
    }
}

/// The rings of a core, if they are known to be sound.
pub(super) fn lane_rings(core: Core<'_>) -> Result<Option<LaneRings<'_>>> {
    core.content().and_then(|content| content.outline()).map_or(Ok(None), LaneRings::of)
}

/// Places rings, offsets them and rounds them.
struct RingPen<'o> {
    operand: &'o Operand<'o>,
    fit: OutlineFit,
    edges: Vec<WoundEdge>,
    /// The ring as placed, as offset, and as rounded.
    scratch: (Vec<DVec2>, Vec<DVec2>, Vec<Vec2>),
}

impl RingPen<'_> {
    fn draw(
        &mut self,
        points: &mut dyn Iterator<Item = Vec2>,
        arcs: Option<ArcStyle>,
    ) -> Result<()> {
        let (ring, curve, corners) = &mut self.scratch;
        ring.clear();
        corners.clear();
        // Until a check says otherwise, what is within its error of a float is that float. Shapes that
        // are turned alike then stay flush.
        let trust = match self.fit {
            OutlineFit::Nearest | OutlineFit::Outward { slanted: 0.0, all: 0.0 } => 1.0,
            OutlineFit::Outward { .. } => 0.0,
        };
        for local in points {
            let (point, error_bound) = self.operand.place(local);
            ring.try_push(snapped(point, error_bound * trust))?;
        }
        if self.operand.is_mirrored() {
            ring.reverse();
        }
        drop_repeats(ring);
        if let Some(arcs) = arcs {
            curve.clear();
            arcs.offset(ring, curve)?;
            curve
                .iter_mut()
                .for_each(|point| *point = snapped(*point, arcs.radius * MEASURE * trust));
            drop_repeats(curve);
            std::mem::swap(ring, curve);
        }
        corners.try_reserve(ring.len())?;
        match self.fit {
            OutlineFit::Outward { slanted, .. } => round_outward(ring, slanted, corners)?,
            OutlineFit::Nearest => {
                ring.iter().try_for_each(|point| corners.try_push(point.as_vec2()))?
            }
        }
        if self.edges.len() + corners.len() > MAX_POINTS {
            return Err(error!(Limit, "result needs more edges than the limit of {MAX_POINTS}"));
        }
        self.edges.try_reserve(corners.len())?;
        let ends = corners.iter().copied().cycle().skip(1);
        push_edges(&mut self.edges, &mut corners.iter().copied().zip(ends))
    }
}

/// Moves each coordinate to zero or to the nearest float, if that is within `error_bound`.
fn snapped(point: DVec2, error_bound: f64) -> DVec2 {
    point.map(|value| {
        let floats = [0.0, f64::from(value as f32)];
        floats.into_iter().find(|float| (value - float).abs() <= error_bound).unwrap_or(value)
    })
}

/// Leaves a closed ring no edge without length, unless it is one point.
fn drop_repeats(ring: &mut Vec<DVec2>) {
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
}
