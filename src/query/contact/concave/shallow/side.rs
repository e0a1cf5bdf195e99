//! Puts the faces of one shape in lanes. Small plain rings go straight from their leaves. Of any other
//! surface, the faces near the other shape are first gathered, joined and linked as the general routine does.

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::{f32x8, prelude::*};
use glam::{DVec2, Vec2};

use super::lanes::{FaceLanes, GROUPS, LaneFace, NO_FACE};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::{CONTACT_LANES, KERNEL, OUTWARD};
use crate::math::exact::frame::Frame;
use crate::math::real::Real;
use crate::math::simd::points8::Points8;
use crate::math::tolerances::concave_contacts::{UNCUT_SIZES, WELD, WELDS_BETWEEN_ENDS};
use crate::query::contact::concave::faces::{FaceEnd, FaceList, Faces};
use crate::query::contact::concave::ids::{edge_key, face_key};
use crate::query::contact::concave::solid::ContactShape;
use crate::shape::{Placed, ShapeView, SurfaceEdge, SurfaceSummary};

const LANES: usize = 8 * GROUPS;
/// The lane before each lane, and the one after it.
const NEXT_LANES: [[u8; 64]; 2] = {
    let (mut lanes, mut lane) = ([[0; 64]; 2], 0);
    while lane < 64 {
        (lanes[0][lane], lanes[1][lane]) = ((lane as u8).wrapping_sub(1), lane as u8 + 1);
        lane += 1;
    }
    lanes
};

/// One of the two shapes. Its frame has the world's axes, and its origin in the middle of the smaller shape,
/// so that rounding does not grow with the size of a level.
pub(super) struct ShallowSide<'s> {
    pub shape: &'s Placed<'s>,
    pub surface: &'s SurfaceSummary<'s>,
    pub origin: Vec2,
    /// The middle of the core's box in the shape's own coordinates, and in the frame.
    middle: Vec2,
    pub centre: Vec2,
    /// Half the size of that box, along the shape's axes.
    pub half: Vec2,
    pub largest_radius: f32,
    /// A bound on the coordinates of its faces.
    pub magnitude: f32,
    /// How far its faces may be from its true surface.
    pub weld: f32,
    /// How much a point moves when it is rounded to the shape's own coordinates.
    pub local_rounding: f32,
    gathered: Option<GatheredFaces<'s>>,
}

struct GatheredFaces<'s> {
    list: &'s FaceList,
    error_bound: f64,
    /// Faces are cut off this far to either side of a point.
    window: (DVec2, f64),
    /// The index of the face in each lane. Each chain is followed by [`NO_FACE`].
    order: [u8; LANES],
    lane_count: usize,
}

pub(super) enum Gathering {
    Faces,
    /// The shapes have no contact.
    Apart,
    /// There are too many faces, or they are buried, or one shape is inside the other.
    Unfit,
}

/// Gathers the faces of each shape that is not taken whole, within `reach` of the other's box.
#[inline(never)]
pub(super) fn gather<'s>(
    [first, second]: [&mut ShallowSide<'s>; 2],
    is_whole: [bool; 2],
    reach: f32,
    [first_room, second_room]: [&'s mut FaceList; 2],
) -> Gathering {
    // The larger shape is the likelier to have no faces here, which spares the other.
    let mut order = [(first, first_room, is_whole[0]), (second, second_room, is_whole[1])];
    if order[0].0.size() < order[1].0.size() {
        order.swap(0, 1);
    }
    let [(large, large_room, large_is_whole), (small, small_room, small_is_whole)] = order;
    match if large_is_whole { Gathering::Faces } else { large.gather(small, reach, large_room) } {
        Gathering::Faces if !small_is_whole => small.gather(large, reach, small_room),
        outcome => outcome,
    }
}

impl<'s> ShallowSide<'s> {
    #[inline(always)]
    pub fn new(shape: &'s Placed<'s>, surface: &'s SurfaceSummary<'s>) -> Self {
        let (Aabb { min, max }, scale) = (surface.bounds, shape.placement.scale);
        let (middle, half) = ((min + max) * 0.5, (max - min) * 0.5 * scale);
        let farthest = (middle.abs() * scale + half).element_sum();
        let welds = if surface.is_welded { (WELDS_BETWEEN_ENDS * WELD) as f32 } else { 0.0 };
        Self {
            shape,
            surface,
            origin: Vec2::ZERO,
            middle,
            centre: Vec2::ZERO,
            half,
            largest_radius: shape.radius + shape.placement.child_radius(surface.child_radius),
            magnitude: 0.0,
            weld: farthest * welds,
            local_rounding: farthest * (2.0 * OUTWARD) as f32,
            gathered: None,
        }
    }

    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.surface.plain_lanes != 0
    }

    /// The longer side of the core's box.
    #[inline(always)]
    pub fn core_size(&self) -> f32 {
        2.0 * self.half.x.at_least(self.half.y)
    }

    #[inline(always)]
    pub fn size(&self) -> f32 {
        self.core_size() + 2.0 * self.largest_radius
    }

    #[inline(always)]
    pub fn middle_in_world(&self) -> Vec2 {
        self.shape.placement.apply(self.middle * self.shape.placement.scale)
    }

    #[inline(always)]
    pub fn measure_from(&mut self, origin: Vec2) {
        self.origin = origin;
        self.centre = Frame::new(self.shape.placement, origin).vertex(self.middle).at.as_vec2();
        self.magnitude = (self.centre.abs() + self.half).element_sum();
    }

    /// How far outside the core's box a point must seem to be, to be outside for certain.
    #[inline(always)]
    pub fn box_error(&self) -> f32 {
        (self.centre.abs() + self.half).element_sum() * CONTACT_LANES + self.local_rounding
    }

    /// Whether the core holds a point of the frame. Within `local_rounding` of an edge, either answer may come.
    #[inline(never)]
    pub fn holds(&self, point: Vec2) -> bool {
        let view = ShapeView::new(self.shape, self.origin);
        let local = view.frame.to_local(point.as_dvec2()).as_vec2();
        Aabb::spanning(local, local).meets(self.surface.bounds) && view.holds_local_point(local)
    }

    #[inline(always)]
    fn gather(&mut self, other: &Self, reach: f32, room: &'s mut FaceList) -> Gathering {
        let (view, placement) = (ShapeView::new(self.shape, self.origin), &self.shape.placement);
        if !view.knows_its_surface() {
            return Gathering::Unfit;
        }
        let [along, across] = [other.shape.placement.x_axis, other.shape.placement.y_axis]
            .mapped(|axis| placement.turn_back(axis).abs());
        let pad =
            reach * (1.0 + KERNEL) + 2.0 * other.box_error() + self.local_rounding + self.weld;
        let half = (along * other.half.x + across * other.half.y + pad) / placement.scale;
        let middle = view.frame.to_local(other.centre.as_dvec2()).as_vec2();
        let [middle, half] = [middle, half].mapped(|it| it.clamp(Vec2::MIN / 4.0, Vec2::MAX / 4.0));

        let faces = &mut Faces::new(room);
        let add = &mut |edge: &SurfaceEdge| if faces.add(edge) { Continue(()) } else { Break(()) };
        if view.surface_in(Aabb { min: middle - half, max: middle + half }, add).is_break() {
            return Gathering::Unfit;
        }
        if faces.list.is_empty() {
            let holds = Aabb::spanning(middle, middle).meets(self.surface.bounds)
                && view.holds_local_point(middle);
            return if holds { Gathering::Unfit } else { Gathering::Apart };
        }
        faces.link(view.is_simple_ring());
        let width = f64::from((other.half.element_sum() + pad) * UNCUT_SIZES);
        let (error_bound, window) =
            (faces.error_bound + faces.weld, (other.centre.as_dvec2(), width));
        let farthest =
            room.iter().map(|face| face.ends[0].abs().max(face.ends[1].abs()).element_sum());
        self.magnitude = farthest
            .fold(0.0, Real::at_least)
            .at_most(window.0.abs().element_sum() + 2.0 * width) as f32;
        self.weld += error_bound as f32;
        let gathered = GatheredFaces {
            list: room,
            error_bound,
            window,
            order: [NO_FACE; LANES],
            lane_count: 0,
        };
        if self.gathered.insert(gathered).put_in_chains().is_some() {
            Gathering::Faces
        } else {
            Gathering::Unfit
        }
    }

    /// None if a face is too short for `f32`.
    #[inline(always)]
    pub fn load<S: Simd>(&self, lanes: &mut FaceLanes<S>) -> Option<()> {
        let simd = lanes.simd;

        if let Some(gathered) = &self.gathered {
            let columns = &mut [[[0.0; 8]; 5]; GROUPS];
            (lanes.faces, lanes.points) = gathered.write(columns, &mut lanes.neighbours);
            for [x, y, step_x, step_y, radius] in &columns[..gathered.lane_count.div_ceil(8)] {
                let (middle, step) =
                    (Points8::load(simd, x, y), Points8::load(simd, step_x, step_y));
                lanes.push(middle, step, f32x8::from_slice(simd, radius))?;
            }
        } else {
            let (placement, is_reversed) = (&self.shape.placement, self.is_reversed());
            let axes = [placement.x_axis * placement.scale.x, placement.y_axis * placement.scale.y];
            (lanes.faces, lanes.points) =
                (self.surface.plain_lanes, self.link_rings(&mut lanes.neighbours));
            for (index, leaf) in self.surface.leaves.iter().enumerate() {
                let [from, to] = leaf.ends(simd);
                let step = (to - from).turned(axes[0], axes[1]);
                let middle =
                    (from - self.middle).turned(axes[0], axes[1]) + step * 0.5 - -self.centre;
                lanes.push(
                    middle,
                    step * if is_reversed { -1.0 } else { 1.0 },
                    self.radii(simd, index),
                )?;
            }
        }
        Some(())
    }

    /// Whether the solid of plain rings is to the right of their edges, once they are placed.
    #[inline(always)]
    fn is_reversed(&self) -> bool {
        self.surface.solid_is_left == self.shape.placement.is_mirrored()
    }

    /// Returns the lanes of lone points. A lane without an edge parts each two rings.
    #[inline(always)]
    fn link_rings(&self, neighbours: &mut [[u8; 64]; 2]) -> u64 {
        let (lanes, back) = (self.surface.plain_lanes, usize::from(self.is_reversed()));
        (neighbours[back], neighbours[1 - back]) = (NEXT_LANES[0], NEXT_LANES[1]);
        let (mut firsts, mut lasts) = (lanes & !(lanes << 1), lanes & !(lanes >> 1));
        let points = firsts & lasts;
        while firsts != 0 {
            let (first, last) = (firsts.trailing_zeros() as u8, lasts.trailing_zeros() as u8);
            neighbours[back][usize::from(first) % 64] = last;
            neighbours[1 - back][usize::from(last) % 64] = first;
            (firsts, lasts) = (firsts & (firsts - 1), lasts & lasts.wrapping_sub(1));
        }
        points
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
        match &self.gathered {
            Some(gathered) => self.name_gathered(gathered, face.lane, foot),
            None => {
                let (ends, part) = self.surface.edge(face.lane);
                let back = usize::from(self.is_reversed());
                [part, edge_key([ends[back], ends[1 - back]])]
            }
        }
    }

    /// Whether the part may change along a face.
    #[inline(always)]
    pub fn has_joined_faces(&self) -> bool {
        self.gathered.is_some()
    }

    #[inline(never)]
    fn name_gathered(&self, gathered: &GatheredFaces<'_>, lane: usize, foot: Vec2) -> [u32; 2] {
        let (solid, face) = (self.as_solid(), &gathered.list[usize::from(gathered.order[lane])]);
        let source =
            solid.source_at(face, foot.as_dvec2(), gathered.error_bound).unwrap_or(face.sources[0]);
        [source.part, face_key(&solid, source.local)]
    }

    pub fn as_solid(&self) -> ContactShape<'s> {
        ContactShape::new(self.shape, self.origin, None)
    }
}

impl GatheredFaces<'_> {
    /// Orders the open chains and then the rings. None if there are too few lanes.
    fn put_in_chains(&mut self) -> Option<()> {
        let mut placed = 0u64;
        for takes_rings in [false, true] {
            for (first, face) in self.list.iter().enumerate() {
                if placed >> first & 1 != 0 || !(takes_rings || face.joints[0] == FaceEnd::Unknown)
                {
                    continue;
                }
                let mut next = Some(first);
                self.lane_count += usize::from(placed != 0);
                while let Some(index) = next.filter(|index| placed >> index & 1 == 0) {
                    *self.order.get_mut(self.lane_count)? = index as u8;
                    (placed, self.lane_count) = (placed | 1 << index, self.lane_count + 1);
                    next = self.list[index].next();
                }
            }
        }
        Some(())
    }

    /// Writes the middles, steps and radii, and links the lanes. Returns the lanes of faces and of lone points.
    #[inline(never)]
    fn write(
        &self,
        columns: &mut [[[f32; 8]; 5]; GROUPS],
        neighbours: &mut [[u8; 64]; 2],
    ) -> (u64, u64) {
        let ((centre, width), mut faces, mut points) = (self.window, 0, 0);
        // The lane of each face whose start is not cut off, and the face after each lane whose end is not.
        let (mut starts, mut onward) = ([NO_FACE; 64], [NO_FACE; LANES]);
        for (lane, &index) in self.order[..self.lane_count].iter().enumerate() {
            let Some(face) = self.list.get(usize::from(index)) else { continue };
            let (along, mut ends) = (face.along(centre), face.ends);
            match along - width > 0.0 && along - width < face.length {
                true => ends[0] = face.at(along - width),
                false => starts[usize::from(index) % 64] = lane as u8,
            }
            match along + width > 0.0 && along + width < face.length {
                true => ends[1] = face.at(along + width),
                false => onward[lane] = face.next().map_or(NO_FACE, |next| next as u8),
            }
            let (middle, step) =
                (ends[0].midpoint(ends[1]).as_vec2(), (ends[1] - ends[0]).as_vec2());
            for (column, value) in
                columns[lane / 8].iter_mut().zip([middle.x, middle.y, step.x, step.y, face.radius])
            {
                column[lane % 8] = value;
            }
            (faces, points) = (faces | 1 << lane, points | u64::from(face.is_point()) << lane);
        }
        for (lane, &index) in onward[..self.lane_count].iter().enumerate() {
            if let Some(&next) = starts.get(usize::from(index)).filter(|&&next| next != NO_FACE) {
                (neighbours[1][lane], neighbours[0][usize::from(next)]) = (next, lane as u8);
            }
        }
        (faces, points)
    }
}
