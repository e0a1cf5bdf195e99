//! One shape of a push-out as convex pieces, each of which is scaled and turned when it is needed.

use glam::{DMat2, DVec2};

use super::region::{AngledSide, order_by_angle};
use crate::error::Result;
use crate::math::aabb_f64::AabbF64;
use crate::shape::{ConvexCover, CoverNode, CoverSide, Placed, ShapeView};

/// What the region of two pieces needs to know of each, besides its sides.
#[derive(Clone, Copy)]
pub(super) struct PlacedPiece {
    pub radius: f64,
    /// Whether it is a point or an edge of no width.
    pub thin: bool,
    /// The magnitude of its coordinates.
    pub magnitude: f64,
}

pub(super) struct CoveredShape<'g> {
    pub view: &'g ShapeView<'g>,
    pub cover: ConvexCover<'g>,
    radius: f32,
    /// The rotation, which is of unit length only to a float's precision, and its true inverse.
    pub turn: DMat2,
    pub turn_back: DMat2,
    /// The piece that was placed last, whose sides are in `sides`.
    placed: Option<(CoverNode, PlacedPiece)>,
    pub sides: Vec<AngledSide>,
}

impl<'g> CoveredShape<'g> {
    pub fn new(shape: &Placed<'g>, view: &'g ShapeView<'g>) -> Result<Self> {
        let turn =
            DMat2::from_cols(shape.placement.x_axis.as_dvec2(), shape.placement.y_axis.as_dvec2());
        let turn_back = turn.transpose() * turn.x_axis.length_squared().recip();
        let (cover, radius) = (ConvexCover::new(shape)?, shape.radius);
        Ok(Self { view, cover, radius, turn, turn_back, placed: None, sides: Vec::new() })
    }

    /// The centre and the half size of a node's box after the scale.
    #[inline]
    pub fn box_of(&self, node: &CoverNode) -> [DVec2; 2] {
        let (AabbF64 { min, max }, scale) =
            (node.bounds, self.view.frame.placement.scale.as_dvec2() * 0.5);
        [(min + max) * scale, (max - min) * scale]
    }

    /// Scales and turns a piece into `sides`, and multiplies it by `sign`.
    pub fn place(&mut self, node: &CoverNode, sign: f64) -> Result<PlacedPiece> {
        if let Some((_, known)) = self.placed.filter(|(last, _)| last.is(node)) {
            return Ok(known);
        }
        let (mut spare, placement) = ([CoverSide::default(); 4], &self.view.frame.placement);
        let piece = self.cover.piece(node, &mut spare);
        let (turn, scale, mut magnitude) =
            (self.turn * sign, placement.scale.as_dvec2(), DVec2::ZERO);
        let (shrink, is_scaled) = (turn.x_axis.length_recip(), placement.is_scaled());
        self.sides.clear();
        self.sides.try_reserve(piece.sides.len().max(16))?;
        self.sides.extend(piece.sides.iter().map(|side| {
            let normal = if is_scaled { (side.normal / scale).normalize() } else { side.normal };
            magnitude = magnitude.max((side.start * scale).abs());
            (0.0, CoverSide { start: turn * (side.start * scale), normal: turn * normal * shrink })
        }));
        if placement.is_mirrored() {
            // Each side now starts at what was its end.
            self.sides.reverse();
            let mut start = self.sides[self.sides.len() - 1].1.start;
            self.sides.iter_mut().for_each(|(_, side)| std::mem::swap(&mut side.start, &mut start));
        }
        order_by_angle(&mut self.sides);
        let radius = self.radius + placement.child_radius(piece.radius);
        let placed = PlacedPiece {
            radius: radius.into(),
            thin: piece.thin,
            magnitude: magnitude.element_sum(),
        };
        self.placed = Some((*node, placed));
        Ok(placed)
    }
}
