//! The faces of two shapes that are within reach of each other.
//!
//! They are kept on the stack. If there are too many, the place where the shapes meet is halved again and
//! again, as in a k-d tree, and each cell reports the points that lie in it.

use glam::DVec2;

use super::faces::{FaceList, Faces};
use super::solid::ContactShape;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::{CONTACT_LENGTH, MEASURE};
use crate::math::tolerances::concave_contacts::{
    CELL_CUT, CELL_PADDING, MAX_CELL_DEPTH, MAX_CELLS, MAX_GROUND_CELLS, REACH_HALVINGS,
};

const EVERYWHERE: AabbF64 = AabbF64 { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

/// The greatest distance between the cores of two shapes that have a contact.
#[inline(always)]
fn contact_reach(solids: [&ContactShape<'_>; 2], margin: f64) -> f64 {
    (solids[0].largest_radius() + solids[1].largest_radius() + margin) * (1.0 + CONTACT_LENGTH)
}

pub(super) struct Neighbourhood<'r> {
    pub sides: [Faces<'r>; 2],
    pub margin: f64,
    /// The greatest distance between the cores for which the faces are complete.
    pub reach: f64,
    /// Of any length between the faces.
    pub error_bound: f64,
    /// How far the faces may be from the true surfaces, on top of that.
    pub weld: f64,
    /// Whether this is only one cell of the place where the shapes meet.
    pub is_cell: bool,
    /// How far the faces go on beyond the cell.
    pub cell_padding: f64,
    /// Where the faces of both shapes are complete.
    window: AabbF64,
}

/// A part of the first shape's core.
#[derive(Clone, Copy)]
pub(super) struct SurveyCell {
    bounds: AabbF64,
    /// The same, but without end on the sides where there is no other cell.
    share: AabbF64,
    depth: u32,
}

impl SurveyCell {
    /// Each point belongs to exactly one cell.
    #[inline(always)]
    pub fn owns(&self, point: DVec2) -> bool {
        (self.share.min.cmple(point) & point.cmplt(self.share.max)).all()
    }

    fn halves(&self) -> [Self; 2] {
        let axis = (self.bounds.max - self.bounds.min).max_position();
        let cut = self.bounds.min[axis] + (self.bounds.max - self.bounds.min)[axis] * CELL_CUT;
        let [mut low, mut high] = [Self { depth: self.depth + 1, ..*self }; 2];
        (low.bounds.max[axis], low.share.max[axis]) = (cut, cut);
        (high.bounds.min[axis], high.share.min[axis]) = (cut, cut);
        [low, high]
    }
}

/// Goes through the neighbourhoods of two shapes.
pub(super) struct Survey<'s> {
    solids: [&'s ContactShape<'s>; 2],
    /// The box of each core, widened where it has thin edges or belongs to a ground.
    boxes: [AabbF64; 2],
    reach: f64,
    cells_left: u32,
}

impl<'s> Survey<'s> {
    #[inline]
    pub fn new(solids: [&'s ContactShape<'s>; 2], margin: f64) -> Self {
        let cores = [solids[0].core_bounds(), solids[1].core_bounds()];
        // Which side of a thin edge a shape belongs on depends on faces that are well clear of the edge.
        // And a ground goes on beyond the box of one of its bodies.
        let smaller = cores[0].size().min(cores[1].size());
        let widened = |side: usize| match solids[side].has_bare_thin_edges()
            || solids[side].ground.is_some()
        {
            true => cores[side].grown(smaller),
            false => cores[side],
        };
        let boxes = [widened(0), widened(1)];
        let has_ground = solids.iter().any(|solid| solid.ground.is_some());
        let cells_left = if has_ground { MAX_GROUND_CELLS } else { MAX_CELLS };
        Self { solids, boxes, reach: contact_reach(solids, margin), cells_left }
    }

    /// Fills `near` for each cell in turn, and visits it. A side may be left empty if the other is.
    #[inline]
    pub fn each_cell(
        &mut self,
        near: &mut Neighbourhood<'_>,
        visit: &mut dyn FnMut(&Neighbourhood<'_>, &SurveyCell),
    ) {
        let bounds = self.boxes[0].intersection(self.boxes[1].grown(self.reach));
        near.is_cell = false;
        if bounds.min.cmple(bounds.max).all() {
            self.enter(&SurveyCell { bounds, share: EVERYWHERE, depth: 0 }, near, visit);
        }
    }

    /// Visits a cell, or its halves if it has too many faces.
    fn enter(
        &mut self,
        cell: &SurveyCell,
        near: &mut Neighbourhood<'_>,
        visit: &mut dyn FnMut(&Neighbourhood<'_>, &SurveyCell),
    ) {
        let size = (cell.bounds.max - cell.bounds.min).max_element();
        near.cell_padding = if cell.depth == 0 { 0.0 } else { size * CELL_PADDING };
        let zone = cell.bounds.grown(near.cell_padding);
        if let Err(side) = self.gather(zone, self.reach, near) {
            near.is_cell = true;
            let reach_is_the_cause = side == 1 && size <= self.reach * CELL_PADDING;
            if !reach_is_the_cause && cell.depth < MAX_CELL_DEPTH && self.cells_left >= 2 {
                self.cells_left -= 2;
                return cell.halves().iter().for_each(|half| self.enter(half, near, visit));
            }
            self.gather_nearest(zone, near);
        }
        visit(near, cell);
    }

    /// Shortens the reach until the faces fit, which keeps the deepest contacts.
    #[cold]
    fn gather_nearest(&self, zone: AabbF64, near: &mut Neighbourhood<'_>) {
        let (mut fits, mut overflows) = (0.0, self.reach);
        for _ in 0..if self.reach > 0.0 { REACH_HALVINGS } else { 0 } {
            let middle = f64::midpoint(fits, overflows);
            let is_room = self.gather(zone, middle, near).is_ok();
            *(if is_room { &mut fits } else { &mut overflows }) = middle;
        }
        if self.gather(zone, fits, near).is_err() {
            near.sides.iter_mut().for_each(Faces::clear);
        }
    }

    /// Gathers the first shape's faces in `zone`, and the second's within `reach` of them. An error says
    /// which shape has too many.
    #[inline]
    fn gather(&self, zone: AabbF64, reach: f64, near: &mut Neighbourhood<'_>) -> Result<(), usize> {
        near.sides.iter_mut().for_each(Faces::clear);
        let zone = zone.intersection(self.boxes[0]);
        let slop = (zone.magnitude() + reach) * CONTACT_LENGTH;
        // The larger shape is the likelier to have no faces here, which spares the other.
        let larger = usize::from(self.boxes[1].size() >= self.boxes[0].size());
        for side in [larger, 1 - larger] {
            // A face that stands for several edges may lie a little beyond the one that is within reach.
            let range = [0.0, reach][side] + 2.0 * slop + self.solids[side].view.surface_error();
            let faces = &mut near.sides[side];
            if !self.solids[side].gather(zone, range, faces) {
                return Err(side);
            }
            if faces.list.is_empty() {
                break;
            }
        }
        near.set_reach(reach);
        near.window = zone.intersection(self.boxes[1]).grown(slop + near.error_bound);
        Ok(())
    }
}

impl<'r> Neighbourhood<'r> {
    #[inline(always)]
    pub fn new([first, second]: [&'r mut FaceList; 2], margin: f64) -> Self {
        Self {
            sides: [Faces::new(first), Faces::new(second)],
            margin,
            reach: 0.0,
            error_bound: 0.0,
            weld: 0.0,
            is_cell: false,
            cell_padding: 0.0,
            window: AabbF64::default(),
        }
    }

    #[inline(always)]
    fn set_reach(&mut self, reach: f64) {
        let [first, second] = &self.sides;
        self.error_bound = first.error_bound + second.error_bound + reach * MEASURE;
        self.weld = first.weld + second.weld;
        self.reach = reach + self.error_bound + self.weld;
    }

    /// Whether the faces of both shapes are complete at a point.
    #[inline(always)]
    pub fn holds(&self, point: DVec2) -> bool {
        self.window.contains(&AabbF64::at(point))
    }

    #[inline(always)]
    pub fn has_both_sides(&self) -> bool {
        !self.sides[0].list.is_empty() && !self.sides[1].list.is_empty()
    }

    /// False only if no two faces are within `clear` of each other.
    pub fn outlines_may_meet(&self, clear: f64) -> bool {
        self.sides[0].list.iter().any(|a| {
            let bounds = AabbF64::spanning(a.ends[0], a.ends[1]).grown(clear);
            self.sides[1].list.iter().any(|b| {
                let misses = |[from, to]: [f64; 2]| {
                    ((from > clear) & (to > clear)) | ((from < -clear) & (to < -clear))
                };
                bounds.meets(&AabbF64::spanning(b.ends[0], b.ends[1]))
                    & !misses(b.heights_of(a))
                    & !misses(a.heights_of(b))
            })
        })
    }
}

/// `own` at the place of shape `owner`, and `other` at the other place.
#[inline(always)]
pub(super) fn in_order<T>(owner: usize, own: T, other: T) -> [T; 2] {
    if owner == 0 { [own, other] } else { [other, own] }
}

/// The contact normal for a normal that points out of shape `owner`.
#[inline(always)]
pub(super) fn toward_second(owner: usize, normal: DVec2) -> DVec2 {
    if owner == 0 { normal } else { -normal }
}
