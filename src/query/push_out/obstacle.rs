//! The Minkowski obstacle of two shapes, which is all the moves at which they overlap. It is the union of
//! a region for each pair of convex pieces, and only the regions that a search runs into are made.

use arrayvec::ArrayVec;
use glam::{DMat2, DVec2};

use super::region::{AngledSide, BlockedRegion, add_polygons, order_by_angle};
use crate::error::{Result, TryGrow};
use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::push_out::{
    BUDGET, DEEPER, DEPTH_ERROR, HAIR, NODE_PRICE, PIECE_PRICE, SPARE_PIECES,
};
use crate::shape::{ConvexCover, CoverNode, CoverSide, CutShort, Placed, ShapeView};

/// One of the two shapes.
struct CoveredShape<'g> {
    view: &'g ShapeView<'g>,
    cover: ConvexCover<'g>,
    radius: f32,
    /// The rotation, which is of unit length only to a float's precision, and its true inverse.
    turn: DMat2,
    turn_back: DMat2,
    /// The piece that was placed last, and what [`CoveredShape::place`] said of it.
    placed: Option<(CoverNode, (f64, bool, f64))>,
    sides: Vec<AngledSide>,
}

impl<'g> CoveredShape<'g> {
    fn new(shape: &Placed<'g>, view: &'g ShapeView<'g>) -> Result<Self> {
        let turn =
            DMat2::from_cols(shape.placement.x_axis.as_dvec2(), shape.placement.y_axis.as_dvec2());
        let turn_back = turn.transpose() * turn.x_axis.length_squared().recip();
        let (cover, radius) = (ConvexCover::new(shape)?, shape.radius);
        Ok(Self { view, cover, radius, turn, turn_back, placed: None, sides: Vec::new() })
    }

    /// The centre and the half size of a node's box after the scale.
    #[inline]
    fn box_of(&self, node: &CoverNode) -> [DVec2; 2] {
        let (AabbF64 { min, max }, scale) =
            (node.bounds, self.view.frame.placement.scale.as_dvec2() * 0.5);
        [(min + max) * scale, (max - min) * scale]
    }

    /// Scales and turns a piece into `sides`, and multiplies it by `sign`. Returns its radius, whether it is
    /// thin, and the magnitude of its coordinates.
    fn place(&mut self, node: &CoverNode, sign: f64) -> Result<(f64, bool, f64)> {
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
        Ok(self.placed.insert((*node, (radius.into(), piece.thin, magnitude.element_sum()))).1)
    }
}

/// Two nodes, and a bound on how deep any of their pieces overlap.
#[derive(Clone, Copy)]
struct NodePair {
    bound: f64,
    nodes: [CoverNode; 2],
}

pub(super) struct LazyObstacle<'g> {
    shapes: [CoveredShape<'g>; 2],
    /// From the position of the second shape to that of the first.
    offset: DVec2,
    /// Takes the axes of each shape to those of the other.
    relative: [DMat2; 2],
    /// The largest sum of radii, with room for any hair.
    reach: f64,
    /// More than the error of any depth.
    slack: f64,
    pub regions: Vec<BlockedRegion>,
    /// The box of each region.
    boxes: Vec<AabbF64>,
    pub sides: Vec<CoverSide>,
    waiting: Vec<NodePair>,
    /// The largest error of a region that the last probe could not be sure of.
    pub doubt: f64,
    pub budget: usize,
}

impl<'g> LazyObstacle<'g> {
    /// The views are measured from the position of the second shape.
    pub fn new(shapes: [&Placed<'g>; 2], views: [&'g ShapeView<'g>; 2]) -> Result<Self> {
        let offset =
            shapes[0].placement.position.as_dvec2() - shapes[1].placement.position.as_dvec2();
        let [a, b] =
            [CoveredShape::new(shapes[0], views[0])?, CoveredShape::new(shapes[1], views[1])?];
        let radii = f64::from(views[0].largest_radius()) + f64::from(views[1].largest_radius());
        let magnitude =
            views[0].extent().magnitude() + views[1].extent().magnitude() + offset.length();
        let (mut sides, mut waiting) = (Vec::new(), Vec::new());
        sides.try_reserve(32)?;
        waiting.try_reserve(8)?;
        let (slack, is_thin) = (magnitude * 4.0 * HAIR, |view: &&ShapeView<'_>| {
            !view.has_area() || view.has_thin_edges()
        });
        let hair = if views.iter().any(is_thin) { slack } else { 0.0 };
        Ok(Self {
            slack,
            relative: [b.turn_back * a.turn, a.turn_back * b.turn],
            shapes: [a, b],
            offset,
            reach: radii * (1.0 + 4.0 * f64::from(f32::EPSILON)) + hair,
            regions: Vec::new(),
            boxes: Vec::new(),
            sides,
            waiting,
            doubt: 0.0,
            budget: BUDGET,
        })
    }

    /// The newest region that has been made and holds `point` by more than `error` and its own error.
    pub fn known_region_at(
        &mut self,
        point: DVec2,
        error: f64,
    ) -> std::result::Result<Option<BlockedRegion>, CutShort> {
        let (dot, mut work) = (AabbF64::at(point), 0);
        let found = self.boxes.iter().zip(&self.regions).rev().find(|(bounds, region)| {
            work += 1;
            bounds.meets(&dot) && {
                work += region.sides[1] - region.sides[0];
                region.depth(&self.sides, point) > error.max(region.error)
            }
        });
        CutShort::spend(&mut self.budget, work)?;
        Ok(found.map(|(_, region)| *region))
    }

    /// Makes a region that holds `point` about as deeply as any, by descending both shapes' trees. It must
    /// hold it by more than `error` and its own error. Without an `error`, coming that close is enough.
    pub fn probe(
        &mut self,
        point: DVec2,
        error: Option<f64>,
    ) -> std::result::Result<Option<BlockedRegion>, CutShort> {
        let [a, b] = &self.shapes;
        let near = |shape: &CoveredShape<'_>, other: &CoveredShape<'_>, shift: DVec2| {
            let AabbF64 { min, max } = other.view.core_extent().grown(self.reach + self.slack);
            shape.view.frame.local_box(AabbF64 { min: min + shift, max: max + shift })
        };
        let (Some(first), Some(second)) =
            (a.cover.root(|| near(a, b, -point)), b.cover.root(|| near(b, a, point)))
        else {
            return Ok(None);
        };
        let shifts = [b.turn_back * (self.offset + point), a.turn_back * -(self.offset + point)];
        let shallowest = if error.is_some() { 0.0 } else { -self.slack };
        let (first_side, mut best, mut wanted) =
            (self.sides.len(), None::<(f64, BlockedRegion)>, shallowest);
        let mut spare = SPARE_PIECES;
        self.doubt = 0.0;
        self.waiting.clear();
        self.waiting.try_push(NodePair { bound: f64::MAX, nodes: [first, second] })?;
        while let Some(NodePair { bound, nodes }) = self.waiting.pop() {
            if spare == 0 {
                break;
            }
            if bound <= wanted {
                continue;
            }
            if nodes[0].is_piece() && nodes[1].is_piece() {
                let region = self.region_of(&nodes)?;
                let depth = region.depth(&self.sides, point);
                if depth > -region.error {
                    self.doubt = self.doubt.max(region.error);
                }
                let least = error.map_or(-region.error, |error| error.max(region.error));
                if depth > best.map_or(least, |(deepest, _)| deepest.max(least)) {
                    self.sides.copy_within(region.sides[0].., first_side);
                    let sides = [first_side, first_side + region.sides[1] - region.sides[0]];
                    best = Some((depth, BlockedRegion { sides, ..region }));
                    wanted = if depth > 0.0 { depth * DEEPER } else { shallowest };
                }
                spare -= usize::from(best.is_some());
                self.sides.truncate(best.map_or(first_side, |(_, region)| region.sides[1]));
                continue;
            }
            let mut boxes = [self.shapes[0].box_of(&nodes[0]), self.shapes[1].box_of(&nodes[1])];
            let is_larger = boxes[1][1].element_sum() > boxes[0][1].element_sum();
            let side = usize::from(nodes[0].is_piece() || (is_larger && !nodes[1].is_piece()));
            let (mut children, height) = (ArrayVec::new(), self.waiting.len());
            self.shapes[side].cover.open(&nodes[side], &mut children)?;
            CutShort::spend(&mut self.budget, NODE_PRICE * children.len().max(1))?;
            for child in &children {
                boxes[side] = self.shapes[side].box_of(child);
                let bound = self.overlap_of(&boxes, &shifts);
                if bound > wanted {
                    let mut pair = NodePair { bound, nodes };
                    pair.nodes[side] = *child;
                    self.waiting.try_push(pair)?;
                    // The deepest comes off the stack first.
                    let mut place = self.waiting.len() - 1;
                    while place > height && self.waiting[place - 1].bound > bound {
                        self.waiting.swap(place, place - 1);
                        place -= 1;
                    }
                }
            }
        }
        let Some((_, region)) = best else { return Ok(None) };
        self.boxes.try_push(region.bounds(&self.sides))?;
        self.regions.try_push(region)?;
        Ok(Some(region))
    }

    /// The penetration depth of two boxes with the radii, by SAT on the axes of both shapes.
    #[inline]
    fn overlap_of(&self, boxes: &[[DVec2; 2]; 2], shifts: &[DVec2; 2]) -> f64 {
        let on_axes_of = |own: usize| {
            let ([centre, half], [other_centre, other_half]) = (boxes[own], boxes[1 - own]);
            let turn = self.relative[1 - own];
            half + turn.abs() * other_half - (turn * other_centre + shifts[1 - own] - centre).abs()
        };
        on_axes_of(0).min(on_axes_of(1)).min_element() + self.reach
    }

    /// The region of two pieces. Its sides are appended to the list.
    fn region_of(
        &mut self,
        nodes: &[CoverNode; 2],
    ) -> std::result::Result<BlockedRegion, CutShort> {
        let [a, b] = &mut self.shapes;
        let (radius_a, thin_a, magnitude_a) = a.place(&nodes[0], -1.0)?;
        let (radius_b, thin_b, magnitude_b) = b.place(&nodes[1], 1.0)?;
        let (first, count, radius) =
            (self.sides.len(), a.sides.len() + b.sides.len(), radius_a + radius_b);
        CutShort::spend(&mut self.budget, PIECE_PRICE + 2 * count)?;
        self.sides.try_reserve(count)?;
        add_polygons(&a.sides, &b.sides, &mut self.sides);
        self.sides[first..].iter_mut().for_each(|side| side.start -= self.offset);
        let magnitude = magnitude_a + magnitude_b + self.offset.abs().element_sum() + radius;
        // What has no width would otherwise slip along the seams between the other shape's pieces.
        let hair = if thin_a != thin_b { (magnitude * HAIR - radius).max(0.0) } else { 0.0 };
        let (sides, error) = ([first, self.sides.len()], magnitude * DEPTH_ERROR);
        Ok(BlockedRegion { sides, radius: radius + hair, hair, error })
    }
}
