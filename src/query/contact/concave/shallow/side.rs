//! Puts the faces of one shape in lanes. Small plain rings have a stored table, or go straight from their leaves.
//! Of any other surface, the faces near the other shape are first gathered in chains.

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec4};

use super::chains::{ChainWindow, Chains};
use super::lanes::{FaceLanes, LaneFace, NO_FACE, Neighbours, TableLayout, TableRoom};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::{CONTACT_LANES, KERNEL, KERNEL_FLOOR};
use crate::math::exact::frame::Frame;
use crate::math::pose::Placement;
use crate::math::real::Real;
use crate::math::relation::Relation;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::points8::Points8;
use crate::math::tolerances::concave_contacts::UNCUT_SIZES;
use crate::query::contact::concave::ids::face_key;
use crate::query::contact::concave::solid::ContactShape;
use crate::shape::{
    LocalEdge, Placed, ShapeView, StoredFaces, SummaryRoom, SurfaceEdge, SurfaceSummary, rings_in,
    start_key,
};

/// Each lane between those next to it, forward and then backward.
static LINKS: [Neighbours; 2] = {
    let (mut before, mut after, mut lane) = ([0; 64], [0; 64], 0);
    while lane < 64 {
        (before[lane], after[lane]) = ((lane as u8).wrapping_sub(1), lane as u8 + 1);
        lane += 1;
    }
    [[before, after], [after, before]]
};

/// One of the two shapes. Its frame has the world's axes, and its origin in the box of the smaller shape,
/// so that rounding does not grow with the size of a level.
pub(super) struct ShallowSide<'s> {
    pub shape: &'s Placed<'s>,
    pub surface: SurfaceSummary<'s>,
    pub origin: Vec2,
    /// The stored faces, if they serve as they are.
    table: &'s [StoredFaces],
    /// The middle of the core's box, in the frame.
    pub centre: Vec2,
    /// A bound on the coordinates of its faces.
    pub magnitude: f32,
    /// How far its faces may be from its true surface.
    pub weld: f32,

    gathered: Option<GatheredFaces<'s>>,
}

#[derive(Clone, Copy)]
struct GatheredFaces<'s> {
    chains: &'s Chains,
    /// The point that they are measured from, in the shape's own coordinates and in the frame.
    anchor: Vec2,
    place: Vec2,
    may_run_on: bool,
}

impl<'s> ShallowSide<'s> {
    #[inline(always)]
    pub fn new(shape: &'s Placed<'s>, room: &'s mut SummaryRoom) -> Self {
        let surface = SurfaceSummary::of(shape, room);
        let is_as_stored = !(shape.placement.is_scaled() | shape.placement.is_mirrored());
        Self {
            shape,
            origin: Vec2::ZERO,
            table: if is_as_stored { surface.face_table() } else { &[] },
            centre: Vec2::ZERO,
            magnitude: 0.0,
            weld: surface.weld,
            gathered: None,
            surface,
        }
    }

    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.surface.plain_lanes != 0
    }

    #[inline(always)]
    pub fn middle_in_world(&self) -> Vec2 {
        self.shape.placement.apply(self.surface.middle * self.shape.placement.scale)
    }

    #[inline(always)]
    pub fn measure_from(&mut self, origin: Vec2) {
        self.origin = origin;
        self.centre =
            Frame::new(self.shape.placement, origin).vertex(self.surface.middle).at.as_vec2();
        self.magnitude = (self.centre.abs() + self.surface.half).element_sum();
    }

    /// [`ShallowSide::measure_from`] for a shape whose box holds its own origin. Nothing large then cancels, so `f32` will do.
    #[inline(always)]
    pub fn measure_nearby(&mut self, origin: Vec2) {
        let placement = &self.shape.placement;
        self.origin = origin;
        self.centre =
            placement.turn(self.surface.middle * placement.scale) + (placement.position - origin);
        self.magnitude = (self.centre.abs() + self.surface.half).element_sum();
    }

    /// How far outside the core's box a point must seem to be, to be outside for certain.
    #[inline(always)]
    pub fn box_error(&self) -> f32 {
        (self.centre.abs() + self.surface.half).element_sum() * CONTACT_LANES
            + self.surface.local_rounding
    }

    /// Whether the core holds a point of the frame. Within rounding of its surface, either answer may come.
    #[inline(never)]
    pub fn holds(&self, point: Vec2) -> bool {
        let local =
            Frame::new(self.shape.placement, self.origin).to_local(point.as_dvec2()).as_vec2();
        if !Aabb::at(local).meets(self.surface.bounds) {
            return false;
        }
        if let Some(outline) = self.surface.even_odd_outline() {
            let tree = outline.tree();
            return vectorized!(simd => tree.relate_disc(simd, outline.has_area, local, 0.0, KERNEL_FLOOR))
                != Some(Relation::Apart);
        }
        self.shape.tiles().and_then(|seen| seen.fill_at(local)).unwrap_or_else(|| {
            // The point may be in a gap between two children that their stored surface has closed.
            let (view, aside) = (
                ShapeView::new(self.shape, self.origin),
                Vec2::new(0.8, 0.6) * self.weld / self.shape.placement.scale,
            );
            view.holds_local_point(local + aside)
                || (self.surface.is_welded && view.holds_local_point(local - aside))
        })
    }

    /// Whether its lanes are all of its rings, with the core on their left.
    #[inline(always)]
    pub fn lanes_are_fill(&self) -> bool {
        self.gathered.is_none() && !self.surface.has_thin_edges
    }

    /// A box of its own coordinates that holds all within `reach` of the other's core.
    #[inline(always)]
    pub fn region_near(&self, other: &Self, reach: f32) -> Aabb {
        let (ours, theirs) = (&self.shape.placement, &other.shape.placement);
        let (offset, middle) =
            (theirs.position - ours.position, other.surface.middle * theirs.scale);
        let [along, across] = [theirs.x_axis, theirs.y_axis].mapped(|axis| ours.turn_back(axis));
        let error =
            ((offset.abs() + middle.abs() + other.surface.half).element_sum() + reach) * KERNEL;
        let pad = reach + error + self.surface.local_rounding + self.weld + other.weld;
        let mut middle = ours.turn_back(offset) + along * middle.x + across * middle.y;
        let mut half =
            along.abs() * other.surface.half.x + across.abs() * other.surface.half.y + pad;
        if ours.is_scaled() {
            (middle, half) = (middle / ours.scale, half / ours.scale);
        }
        Aabb { min: middle - half, max: middle + half }
    }

    /// Gathers the faces in `region`, which is [near](ShallowSide::region_near) the other shape. Returns whether there are any. None if there are
    /// too many, or some may be buried.
    #[inline(never)]
    pub fn gather(
        &mut self,
        region: Aabb,
        other: &Self,
        reach: f32,
        chains: &'s mut Chains,
    ) -> Option<bool> {
        let (placement, bounds) = (self.shape.placement, self.surface.bounds);
        let may_run_on = self.list_edges(region, chains)?;
        if chains.is_empty() {
            return Some(false);
        }
        if self.surface.is_welded && chains.has_loose_end_in(region) {
            return None;
        }
        let anchor = (region.min.max(bounds.min) + region.max.min(bounds.max)) * 0.5;
        let width = (self.surface.half.element_sum().at_most(other.surface.half.element_sum())
            + reach
            + self.surface.local_rounding)
            * UNCUT_SIZES;
        let pad = ((region.max - region.min).min(bounds.max - bounds.min) * placement.scale)
            .element_sum();
        chains.put_in_lanes(
            ChainWindow { anchor, scale: placement.scale, width: width.at_least(pad) },
            placement.is_mirrored(),
        )?;
        let frame = Frame::new(placement, self.origin);
        let vertex = frame.vertex(anchor);
        let place = vertex.at.as_vec2();
        self.magnitude = chains.magnitude + place.abs().element_sum();
        self.weld += 4.0 * vertex.error_bound as f32;
        self.gathered = Some(GatheredFaces { chains, anchor, place, may_run_on });
        Some(true)
    }

    /// Returns whether one edge may go straight on from another.
    #[inline(always)]
    fn list_edges(&self, region: Aabb, chains: &mut Chains) -> Option<bool> {
        if let Some(seen) = self.shape.tiles()
            && let cells = seen.map.cells_near(region)
            && seen.can_orient(cells)
        {
            let is_mirrored = self.shape.placement.is_mirrored();
            seen.each_oriented_edge(
                cells,
                #[inline(always)]
                |edge| {
                    if !Aabb::spanning(edge.from, edge.to).meets(region) {
                        return Some(());
                    }
                    let edge = if is_mirrored { edge.reversed() } else { edge };
                    chains.add(edge, self.shape.radius, Some(0.0))
                },
            )?;
            return Some(true);
        }
        let Some((outline, winding)) = self.surface.wound_outline() else {
            return self.list_edges_of_view(region, chains);
        };
        let (is_reversed, weld) = (self.is_reversed(), winding.may_run_on.then_some(0.0));
        let flow = outline.each_edge_in(region, &mut |_, &edge| {
            let edge = if is_reversed { edge.reversed() } else { edge };
            chains.add(edge, self.shape.radius, weld).map_or(Break(()), Continue)
        });
        flow.is_continue().then_some(winding.may_run_on)
    }

    #[inline(never)]
    fn list_edges_of_view(&self, region: Aabb, chains: &mut Chains) -> Option<bool> {
        let view = ShapeView::new(self.shape, self.origin);
        let scale = f64::from(self.shape.placement.scale.max_element());
        let add =
            &mut |&SurfaceEdge {
                      local: [from, to], part, thin, radius, weld, may_run_on, ..
                  }: &SurfaceEdge| {
                let edge = LocalEdge { from, to, part, thin };
                chains
                    .add(edge, radius, may_run_on.then_some(weld / scale))
                    .map_or(Break(()), Continue)
            };
        (view.knows_its_surface() && view.surface_in(region, add).is_continue())
            .then(|| view.may_run_on())
    }

    /// None if a face is too short for `f32`.
    #[inline(always)]
    pub fn lanes<'t, S: Simd>(
        &'t self,
        simd: S,
        room: &'t mut TableRoom,
    ) -> Option<FaceLanes<'t, S>> {
        let Placement { x_axis, y_axis, .. } = self.shape.placement;
        let lanes = FaceLanes {
            simd,
            faces: self.surface.plain_lanes,
            points: lone_points(self.surface.plain_lanes),
            table: self.table,
            axes: [Vec4::from((x_axis, x_axis)), Vec4::from((y_axis, y_axis))],
            place: self.centre,
            box_centre: Vec2::ZERO,
            radius: self.shape.radius,
        };
        if self.gathered.is_none() && !lanes.table.is_empty() {
            return Some(lanes);
        }
        // The table is mirrored, so that its axes need not be.
        let flip = if self.shape.placement.is_mirrored() { -1.0 } else { 1.0 };
        let (faces, points, place) = self.make_table(simd, flip, room)?;
        let axes = [lanes.axes[0] * flip, lanes.axes[1]];
        let lanes = FaceLanes { faces, points, place, table: room, axes, radius: 0.0, ..lanes };
        Some(FaceLanes { box_centre: lanes.to_table(self.centre), ..lanes })
    }

    /// Returns the faces and the lone points among the lanes, and where the table's origin is in the frame.
    #[inline(always)]
    fn make_table<S: Simd>(
        &self,
        simd: S,
        flip: f32,
        table: &mut TableRoom,
    ) -> Option<(u64, u64, Vec2)> {
        if let Some(GatheredFaces { chains, place, .. }) = self.gathered {
            let mut layout = TableLayout {
                faces: chains.used,
                points: chains.points,
                neighbours: [[NO_FACE; 64]; 2],
            };
            chains.link(&mut layout.neighbours);
            for [x, y, step_x, step_y, radius] in &chains.columns {
                let (middle, step) =
                    (Points8::load(simd, x, y), Points8::load(simd, step_x, step_y));
                let radius = f32x8::from_slice(simd, radius);
                layout.push(
                    table,
                    Points8 { x: middle.x * flip, ..middle },
                    Points8 { x: step.x * flip, ..step },
                    radius,
                )?;
            }
            return Some((layout.faces, layout.points, place));
        }
        let (is_reversed, scale) = (self.is_reversed(), self.shape.placement.scale);
        let (faces, back) = (self.surface.plain_lanes, usize::from(is_reversed));
        let mut layout = TableLayout { faces, points: lone_points(faces), neighbours: LINKS[back] };
        for (first, last) in rings_in(faces) {
            (layout.neighbours[back][first % 64], layout.neighbours[1 - back][last % 64]) =
                (last as u8, first as u8);
        }
        for (index, leaf) in self.surface.leaves().iter().enumerate() {
            let [from, to] = leaf.ends(simd);
            let (start, step) = (from - self.surface.middle, to - from);
            let step = Points8 { x: step.x * (scale.x * flip), y: step.y * scale.y };
            let middle =
                Points8 { x: start.x * (scale.x * flip), y: start.y * scale.y } + step * 0.5;
            layout.push(
                table,
                middle,
                step * if is_reversed { -1.0 } else { 1.0 },
                self.radii(simd, index),
            )?;
        }
        Some((faces, layout.points, self.centre))
    }

    /// Whether the solid of plain rings is to the right of their edges, once they are placed.
    #[inline(always)]
    fn is_reversed(&self) -> bool {
        self.surface.solid_is_left == self.shape.placement.is_mirrored()
    }

    /// The radius of each edge of a leaf.
    #[inline(always)]
    fn radii<S: Simd>(&self, simd: S, leaf: usize) -> f32x8<S> {
        let mut radii = f32x8::splat(simd, 0.0);
        if self.surface.child_radius > 0.0 {
            let numbers = f32x8::simd_from(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
                + (8 * leaf as u32) as f32;
            for piece in self.surface.pieces().iter().rev() {
                let radius = f32x8::splat(simd, self.shape.placement.child_radius(piece.radius));
                radii = numbers.simd_le(piece.last_edge as f32).select(radius, radii);
            }
        }
        radii + self.shape.radius
    }

    /// The part under a point of a face, and the key of that face for ids.
    #[inline(always)]
    pub fn name(&self, face: &LaneFace, foot: Vec2) -> [u32; 2] {
        if let Some(gathered) = &self.gathered {
            return self.name_gathered(gathered, face.lane, foot);
        }
        match self.table.get(face.lane / 8) {
            Some(stored) => stored.names[face.lane % 8],
            None => self.name_in_leaf(face.lane),
        }
    }

    #[inline(never)]
    fn name_in_leaf(&self, lane: usize) -> [u32; 2] {
        let (start, part) = self.surface.edge(lane, self.is_reversed());
        [part, start_key(start)]
    }

    /// Whether the part may change along a face.
    #[inline(always)]
    pub fn has_joined_faces(&self) -> bool {
        self.gathered.is_some()
    }

    #[inline(never)]
    fn name_gathered(&self, gathered: &GatheredFaces<'_>, lane: usize, foot: Vec2) -> [u32; 2] {
        let placement = &self.shape.placement;
        let edge = gathered.chains.edge_at(lane, gathered.anchor, || {
            placement.turn_back(foot - gathered.place) / placement.scale
        });
        [edge.part, face_key(gathered.may_run_on, [edge.from, edge.to])]
    }

    pub fn as_solid(&self) -> ContactShape<'s> {
        ContactShape::new(self.shape, self.origin, None)
    }
}

/// The rings of one lane, given a bit for each edge.
#[inline(always)]
fn lone_points(lanes: u64) -> u64 {
    lanes & !(lanes << 1) & !(lanes >> 1)
}
