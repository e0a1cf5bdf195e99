//! Front-to-back traversal with occlusion culling. The nodes of the world's tree and of every shape's tree
//! wait in one queue, nearest first, and a node that is hidden when its turn comes is never opened.

use std::collections::BinaryHeap;

use glam::Vec2;

use super::angle::Footprint;
use super::capsule::CapsulePen;
use super::footprints::{EyePlacement, Footprints8};
use super::horizon::Horizon;
use super::occluders::{OccluderRank, PolarPoint};
use crate::broad::{Bvh, BvhItem};
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::OUTWARD;
use crate::math::exact::frame::Frame;
use crate::math::pose::Placement;
use crate::math::simd::dispatch::{set_lanes, vectorized};
use crate::shape::{EdgeGroup, MemberLanes, Members, Placed, Shape, ShapeView};

/// The slot of the view's own box. It is the last, so a body that is flush with the box is seen.
pub(super) const BOX_SLOT: u32 = u32::MAX;

/// Room for the nodes that an ordinary view queues, so that the lists seldom grow.
const USUAL_NODES: usize = 256;

/// What a view looks at.
pub(crate) struct Scenery<'s, 'g> {
    pub tree: &'s Bvh,
    /// Branches with none of these layers are passed over.
    pub layers: u64,
    /// The shape in a slot, or none to pass over it.
    pub shape: &'s dyn Fn(u32) -> Option<Placed<'g>>,
}

#[derive(Clone, Copy)]
enum SightNode {
    Bodies(BvhItem),
    /// With the index of its shape among those that have been opened.
    Edges(u32, EdgeGroup),
}

/// The nodes that wait for their turn.
#[derive(Default)]
struct SightQueue {
    nodes: Vec<(SightNode, Footprint)>,
    /// The bits of a nearness, and below them an index in `nodes`.
    order: BinaryHeap<u64>,
}

impl SightQueue {
    #[inline(always)]
    fn push(&mut self, node: SightNode, footprint: Footprint) -> Result<()> {
        self.order.try_reserve(1)?;
        self.order.push(u64::from(footprint.nearness.to_bits()) << 32 | self.nodes.len() as u64);
        self.nodes.try_push((node, footprint))
    }

    fn nearest(&mut self) -> Option<(SightNode, Footprint)> {
        self.order.pop().map(|key| self.nodes[key as u32 as usize])
    }
}

struct OpenShape<'g> {
    view: ShapeView<'g>,
    slot: u32,
    placement: EyePlacement,
}

pub(super) struct SightSearch<'g> {
    pub horizon: Horizon,
    /// Has the eye at its origin.
    eye: Frame,
    /// The view's box, from the eye.
    region: AabbF64,
    tolerance: f32,
    /// The shapes that have been opened. Their frames have the same indices.
    shapes: Vec<OpenShape<'g>>,
    /// Of the world's own coordinates.
    world: EyePlacement,
    queue: SightQueue,
}

/// A box of the world, whose sides may have been rounded to nearest, as it lies from the eye.
fn from_eye(bounds: Aabb, eye: Vec2) -> AabbF64 {
    let (min, max, eye) = (bounds.min.as_dvec2(), bounds.max.as_dvec2(), eye.as_dvec2());
    let pad = (min.abs().max(max.abs()) + eye.abs()) * OUTWARD + f64::from(f32::MIN_POSITIVE);
    AabbF64 { min: min - eye - pad, max: max - eye + pad }
}

impl<'g> SightSearch<'g> {
    /// Closes the horizon with a box that holds the eye.
    pub fn new(horizon: Horizon, eye: Vec2, bounds: Aabb, tolerance: f32) -> Result<Self> {
        // The sides of a body's box may have been rounded to nearest.
        let rounding = bounds.magnitude() * OUTWARD as f32;
        let mut search = Self {
            horizon,
            eye: Frame::new(Placement::new(eye, Vec2::X, false), eye),
            region: from_eye(bounds, eye),
            tolerance,
            shapes: Vec::new(),
            world: EyePlacement::new(&Frame::new(Placement::IDENTITY, eye), bounds, rounding),
            queue: SightQueue::default(),
        };
        search.queue.nodes.try_reserve_exact(USUAL_NODES)?;
        search.queue.order.try_reserve_exact(USUAL_NODES)?;
        let sides = ShapeView::new(&Placed::new(&Shape::rectangle(bounds.min, bounds.max)), eye);
        let (group, _) = sides.group_near(search.region);
        let index = search.keep(sides, BOX_SLOT)?;
        search.open_edges(index, group)?;
        // From a side of the box, nothing is seen outward.
        search.horizon.close();
        Ok(search)
    }

    pub fn run(&mut self, scenery: &Scenery<'_, 'g>) -> Result<()> {
        if let Some(top) = scenery.tree.top() {
            self.open_bodies(top, scenery)?;
        }
        while let Some((node, footprint)) = self.queue.nearest() {
            match node {
                _ if self.horizon.hides(&footprint) => {}
                SightNode::Bodies(item) => self.open_bodies(item, scenery)?,
                SightNode::Edges(shape, group) => self.open_edges(shape, group)?,
            }
        }
        Ok(())
    }

    fn keep(&mut self, view: ShapeView<'g>, slot: u32) -> Result<u32> {
        self.horizon.occluders.frames.try_push(view.frame)?;
        let placement = EyePlacement::new(&view.frame, view.core_bounds(), view.largest_radius());
        self.shapes.try_push(OpenShape { view, slot, placement })?;
        Ok(self.shapes.len() as u32 - 1)
    }

    fn open_bodies(&mut self, item: BvhItem, scenery: &Scenery<'_, 'g>) -> Result<()> {
        let eye = self.eye.origin;
        let slot = match item {
            BvhItem::Slot(slot) => slot,
            BvhItem::Node(node) => {
                let (boxes, used, child) = scenery.tree.children(node, scenery.layers);
                let (footprints, shown) =
                    cull(&self.horizon, &MemberLanes::of_boxes(boxes, used), &self.world, 0);
                return set_lanes(shown).try_for_each(|lane| {
                    self.queue.push(SightNode::Bodies(child(lane)), footprints.get(lane))
                });
            }
        };
        let Some(shape) = (scenery.shape)(slot) else { return Ok(()) };
        let view = ShapeView::new(&shape, eye);
        let (group, extent) = view.group_near(self.region);
        let index = self.keep(view, slot)?;
        if extent.gap(&AabbF64::default()) == 0.0 {
            let (view, eye) = (&self.shapes[index as usize].view, self.eye.vertex(Vec2::ZERO));
            self.horizon.blind_within(view, index, slot, &eye)?;
        }
        self.open_edges(index, group)
    }

    fn open_edges(&mut self, shape: u32, group: EdgeGroup) -> Result<()> {
        let Self { horizon, queue, eye, tolerance, .. } = self;
        let OpenShape { view, slot, placement } = &self.shapes[shape as usize];
        let mut sink =
            MemberSink { horizon, queue, view, shape, slot: *slot, eye, tolerance: *tolerance };
        if view.single_edge(group).is_some() {
            return sink.draw(group);
        }
        view.members(group, &mut |lanes, members| sink.take(lanes, &members, placement))
    }
}

/// The footprints of some boxes or edges, and the lanes that may be seen. Of the back faces, only those
/// in `two_sided` may be.
#[inline(never)]
fn cull(
    horizon: &Horizon,
    members: &MemberLanes,
    placement: &EyePlacement,
    two_sided: u64,
) -> (Footprints8, u64) {
    vectorized!(simd => {
    let footprints = Footprints8::of(simd, members, placement);
    let facing = u64::from(members.used) & (!footprints.back_faces | two_sided);
    let shown = horizon.shows(simd, &footprints, facing);
    (footprints, shown)
    })
}

/// Takes the members of a group of one shape's edges.
struct MemberSink<'s> {
    horizon: &'s mut Horizon,
    queue: &'s mut SightQueue,
    view: &'s ShapeView<'s>,
    shape: u32,
    slot: u32,
    eye: &'s Frame,
    tolerance: f32,
}

impl MemberSink<'_> {
    /// Draws unrounded edges at once, and queues everything else.
    #[inline(never)]
    fn take(
        &mut self,
        lanes: &MemberLanes,
        members: &Members<'_>,
        placement: &EyePlacement,
    ) -> Result<()> {
        // The view's box is seen from within.
        let two_sided = if self.slot == BOX_SLOT { u64::MAX } else { 0 };
        let (footprints, shown) = cull(self.horizon, lanes, placement, two_sided);
        if !footprints.are_sharp_edges {
            return set_lanes(shown).try_for_each(|lane| {
                self.queue
                    .push(SightNode::Edges(self.shape, members.get(lane)), footprints.get(lane))
            });
        }
        if shown & !u64::from(lanes.solid[0] | lanes.solid[1]) == 0 {
            return set_lanes(shown).try_for_each(|lane| self.draw(members.get(lane)));
        }
        // Where the solid side is not known, the edges that run the same way round the eye as the nearest one
        // are likely to be the front faces. They go first, and then hide the others.
        let rises = footprints.rising >> footprints.nearest(shown) & 1 != 0;
        let front = shown & if rises { footprints.rising } else { !footprints.rising };
        set_lanes(front).try_for_each(|lane| self.draw(members.get(lane)))?;
        if front == shown {
            return Ok(());
        }
        let horizon = &*self.horizon;
        let back = vectorized!(simd => horizon.shows(simd, &footprints, shown & !front));
        set_lanes(back).try_for_each(|lane| self.draw(members.get(lane)))
    }

    #[inline(never)]
    fn draw(&mut self, member: EdgeGroup) -> Result<()> {
        let Self { view, tolerance, .. } = *self;
        let Some(edge) = view.single_edge(member) else { return Ok(()) };
        let rank = OccluderRank { slot: self.slot, edge: edge.id };
        if edge.radius() > 0.0 {
            let eye = &self.eye.vertex(Vec2::ZERO);
            if (CapsulePen { horizon: self.horizon, view, eye, tolerance, rank }).draw(&{ edge })? {
                return Ok(());
            }
        }
        let from = PolarPoint::of_vertex(&edge.segment.from, self.shape);
        match (from, PolarPoint::of_vertex(&edge.segment.to, self.shape)) {
            (Some(from), Some(to)) => self.horizon.insert(&[from, to], rank, view.part_run(&edge)),
            _ => Ok(()),
        }
    }
}
