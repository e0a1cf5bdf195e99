//! The Minkowski obstacle of two shapes, which is all the moves at which they overlap. It is the union of
//! a region for each pair of convex pieces, and only the regions that a search runs into are made.

use arrayvec::ArrayVec;
use glam::{DMat2, DVec2};

use super::covered_shape::CoveredShape;
use super::region::{BlockedRegion, add_polygons};
use crate::error::{Result, TryGrow};
use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::push_out::{
    BUDGET, DEEPER, DEPTH_ERROR, HAIR, NODE_PRICE, PIECE_PRICE, SPARE_PIECES,
};
use crate::shape::{Budgeted, CoverNode, CoverSide, CutShort, Placed, ShapeView};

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
    error_bound: f64,
    pub regions: Vec<BlockedRegion>,
    /// The box of each region.
    boxes: Vec<AabbF64>,
    pub sides: Vec<CoverSide>,
    waiting: Vec<NodePair>,
    /// The largest error of a region that the last probe could not be sure of.
    pub unsure_error: f64,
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
        let (error_bound, is_thin) = (magnitude * 4.0 * HAIR, |view: &&ShapeView<'_>| {
            !view.has_area() || view.has_thin_edges()
        });
        let hair = if views.iter().any(is_thin) { error_bound } else { 0.0 };
        Ok(Self {
            error_bound,
            relative: [b.turn_back * a.turn, a.turn_back * b.turn],
            shapes: [a, b],
            offset,
            reach: radii * (1.0 + 4.0 * f64::from(f32::EPSILON)) + hair,
            regions: Vec::new(),
            boxes: Vec::new(),
            sides,
            waiting,
            unsure_error: 0.0,
            budget: BUDGET,
        })
    }

    /// The newest region that has been made and holds `point` by more than `error` and its own error.
    pub fn known_region_at(&mut self, point: DVec2, error: f64) -> Budgeted<Option<BlockedRegion>> {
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

    /// Makes a region that holds `point` about as deeply as any, by descending both shapes' trees. The depth
    /// must exceed both `error` and the region's own error. Without an `error`, a region also counts if
    /// `point` is outside it by less than that own error.
    pub fn probe(&mut self, point: DVec2, error: Option<f64>) -> Budgeted<Option<BlockedRegion>> {
        let [a, b] = &self.shapes;
        let near = |shape: &CoveredShape<'_>, other: &CoveredShape<'_>, shift: DVec2| {
            let AabbF64 { min, max } =
                other.view.core_extent().grown(self.reach + self.error_bound);
            shape.view.frame.local_box(AabbF64 { min: min + shift, max: max + shift })
        };
        let (Some(first), Some(second)) =
            (a.cover.root(|| near(a, b, -point)), b.cover.root(|| near(b, a, point)))
        else {
            return Ok(None);
        };
        let shifts = [b.turn_back * (self.offset + point), a.turn_back * -(self.offset + point)];
        let shallowest = if error.is_some() { 0.0 } else { -self.error_bound };
        let (first_side, mut best, mut wanted) =
            (self.sides.len(), None::<(f64, BlockedRegion)>, shallowest);
        let mut spare = SPARE_PIECES;
        self.unsure_error = 0.0;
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
                    self.unsure_error = self.unsure_error.max(region.error);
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
    fn region_of(&mut self, nodes: &[CoverNode; 2]) -> Budgeted<BlockedRegion> {
        let [a, b] = &mut self.shapes;
        let (ours, theirs) = (a.place(&nodes[0], -1.0)?, b.place(&nodes[1], 1.0)?);
        let (first, count, radius) =
            (self.sides.len(), a.sides.len() + b.sides.len(), ours.radius + theirs.radius);
        CutShort::spend(&mut self.budget, PIECE_PRICE + 2 * count)?;
        self.sides.try_reserve(count)?;
        add_polygons(&a.sides, &b.sides, &mut self.sides);
        self.sides[first..].iter_mut().for_each(|side| side.start -= self.offset);
        let magnitude =
            ours.magnitude + theirs.magnitude + self.offset.abs().element_sum() + radius;
        // What has no width would otherwise slip along the seams between the other shape's pieces.
        let hair =
            if ours.thin != theirs.thin { (magnitude * HAIR - radius).max(0.0) } else { 0.0 };
        let (sides, error) = ([first, self.sides.len()], magnitude * DEPTH_ERROR);
        Ok(BlockedRegion { sides, radius: radius + hair, hair, error })
    }
}
