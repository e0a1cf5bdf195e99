//! Front-to-back traversal with occlusion culling. The nodes of the world's tree and of every shape's tree
//! wait in one queue, nearest first, and what is hidden when its turn comes goes no further.
//!
//! Each step for a node waits long for the one before. So a round takes several nodes that are about equally
//! near, which seldom hide each other, and does each step for them all: the processor overlaps those.

use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use glam::Vec2;

use super::capsule::CapsulePen;
use super::footprints::{EyePlacement, Footprints8};
use super::horizon::{Horizon, HorizonRange};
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

/// Room for the nodes that an ordinary view opens, so that the lists seldom grow.
const USUAL_NODES: usize = 128;

/// A round takes up to this many nodes.
const ROUND: usize = 12;
/// Their keys differ by no more than this: 3/8 of an octave of nearness, or a quarter of their distance or so.
const ROUND_DEPTH: u64 = 3 << (32 + 20);

/// What a view looks at.
pub(crate) struct Scenery<'s, 'g> {
    pub tree: &'s Bvh,
    /// Branches with none of these layers are passed over.
    pub layers: u64,
    /// The shape in a slot, or none to pass over it.
    pub shape: &'s dyn Fn(u32) -> Option<Placed<'g>>,
}

/// Whose the lanes of an opened node are.
#[derive(Clone, Copy)]
enum LaneOwner {
    /// A node of the world's tree.
    Bodies(u32),
    /// With the index of the shape among those that have been opened.
    Edges(u32, Members),
}

/// A node that has been opened, with where its members lie.
struct OpenNode {
    footprints: Footprints8,
    owner: LaneOwner,
    /// The lanes that may be seen.
    shown: u8,
    /// The edges that may be back faces, for all that is known.
    unsided: u8,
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
    /// The members of the nodes that this round has opened.
    opened: Vec<(MemberLanes, LaneOwner)>,
    /// For each of those, the directions in which to look for what hides them.
    ranges: Vec<HorizonRange>,
    nodes: Vec<OpenNode>,
    /// The members that no tree stores.
    listed: Vec<EdgeGroup>,
    /// The members that wait: the bits of a nearness, and below them 8 times an index in `nodes`, plus a lane.
    queue: BinaryHeap<u64>,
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
            opened: Vec::new(),
            ranges: Vec::new(),
            nodes: Vec::new(),
            listed: Vec::new(),
            queue: BinaryHeap::new(),
        };
        search.opened.try_reserve_exact(ROUND)?;
        search.ranges.try_reserve_exact(ROUND)?;
        search.nodes.try_reserve_exact(USUAL_NODES)?;
        search.queue.try_reserve_exact(USUAL_NODES)?;
        let sides = ShapeView::new(&Placed::new(&Shape::rectangle(bounds.min, bounds.max)), eye);
        let (group, _) = sides.group_near(search.region);
        let (index, mut lanes) = (search.keep(sides, BOX_SLOT)?, None);
        search.shapes[0].view.members(group, &mut search.listed, |sides, members| {
            lanes = Some((members, sides.used));
            Ok(())
        })?;
        lanes.map_or(Ok(()), |(members, used)| search.add_cores(index, members, used))?;
        search.horizon.draw()?;
        // From a side of the box, nothing is seen outward.
        search.horizon.close();
        Ok(search)
    }

    pub fn run(&mut self, scenery: &Scenery<'_, 'g>) -> Result<()> {
        if let Some(top) = scenery.tree.top() {
            self.open_bodies(top, scenery)?;
        }
        loop {
            self.take_opened()?;
            let Some(&first) = self.queue.peek() else { return Ok(()) };
            let last = first.saturating_sub(ROUND_DEPTH);
            for _ in 0..ROUND {
                let Some(key) = self.queue.peek_mut().filter(|key| **key >= last) else { break };
                let member = PeekMut::pop(key) as u32 as usize;
                self.open(member / 8, member % 8, scenery)?;
            }
        }
    }

    /// Opens the member in a lane of one of the `nodes`.
    #[inline(always)]
    fn open(&mut self, node: usize, lane: usize, scenery: &Scenery<'_, 'g>) -> Result<()> {
        let OpenNode { ref footprints, owner, .. } = self.nodes[node];
        match owner {
            // Culling its members takes little longer than asking whether it has been hidden meanwhile.
            LaneOwner::Edges(shape, members @ Members::Under(parent)) if parent.level > 0 => {
                self.open_edges(shape, members.get(lane, &[]))
            }
            _ if self.horizon.hides(&footprints.get(lane)) => Ok(()),
            LaneOwner::Bodies(node) => {
                let (_, _, child) = scenery.tree.children(node, scenery.layers);
                self.open_bodies(child(lane), scenery)
            }
            LaneOwner::Edges(shape, members) => match members.get(lane, &self.listed) {
                group if group.is_edge() => self.add_rounded(shape, members, lane),
                group => self.open_edges(shape, group),
            },
        }
    }

    /// Adds a shape to those that have been opened, and gives its index.
    fn keep(&mut self, view: ShapeView<'g>, slot: u32) -> Result<u32> {
        self.horizon.occluders.frames.try_push(view.frame)?;
        let placement = EyePlacement::new(&view.frame, view.core_bounds(), view.largest_radius());
        self.shapes.try_push(OpenShape { view, slot, placement })?;
        Ok(self.shapes.len() as u32 - 1)
    }

    #[inline(never)]
    fn open_bodies(&mut self, item: BvhItem, scenery: &Scenery<'_, 'g>) -> Result<()> {
        let slot = match item {
            BvhItem::Slot(slot) => slot,
            BvhItem::Node(node) => {
                let (boxes, used, _) = scenery.tree.children(node, scenery.layers);
                return self
                    .opened
                    .try_push((MemberLanes::of_boxes(boxes, used), LaneOwner::Bodies(node)));
            }
        };
        let Some(shape) = (scenery.shape)(slot) else { return Ok(()) };
        let view = ShapeView::new(&shape, self.eye.origin);
        let (group, extent) = view.group_near(self.region);
        let index = self.keep(view, slot)?;
        if extent.gap(&AabbF64::default()) == 0.0 {
            let (view, eye) = (&self.shapes[index as usize].view, self.eye.vertex(Vec2::ZERO));
            self.horizon.blind_within(view, index, slot, &eye)?;
        }
        self.open_edges(index, group)
    }

    #[inline(always)]
    fn open_edges(&mut self, shape: u32, group: EdgeGroup) -> Result<()> {
        let Self { shapes, opened, listed, .. } = self;
        shapes[shape as usize].view.members(
            group,
            listed,
            #[inline(always)]
            |lanes, members| opened.try_push((lanes, LaneOwner::Edges(shape, members))),
        )
    }

    /// Draws those unrounded edges of the opened nodes that may be seen, and queues their other members.
    #[inline(never)]
    fn take_opened(&mut self) -> Result<()> {
        let first = self.nodes.len();
        self.nodes.try_reserve(self.opened.len())?;
        self.ranges.try_reserve(self.opened.len())?;
        self.queue.try_reserve(8 * self.opened.len())?;
        let Self { horizon, opened, ranges, nodes, shapes, world, .. } = self;
        vectorized!(simd => {
            for (lanes, owner) in opened.iter() {
                let placement = match *owner {
                    LaneOwner::Bodies(_) => &*world,
                    LaneOwner::Edges(shape, _) => &shapes[shape as usize].placement,
                };
                let footprints = Footprints8::of(simd, lanes, placement);
                let shown = lanes.used & !footprints.back_faces;
                let unsided = !(lanes.solid[0] | lanes.solid[1]);
                let (from, to) = footprints.range(simd, shown & !footprints.unsure);
                ranges.push(horizon.range(from, to));
                nodes.push(OpenNode { footprints, owner: *owner, shown, unsided });
            }
            for (node, range) in nodes[first..].iter_mut().zip(ranges.iter()) {
                node.shown = horizon.shows(simd, &node.footprints, node.shown, range);
            }
        });
        self.opened.clear();
        self.ranges.clear();
        let mut is_done = true;
        for index in first..self.nodes.len() {
            let OpenNode { ref footprints, owner, ref mut shown, unsided } = self.nodes[index];
            let (LaneOwner::Edges(shape, members), true) = (owner, footprints.are_sharp_edges)
            else {
                for lane in set_lanes((*shown).into()) {
                    let nearness = u64::from(footprints.get(lane).nearness.to_bits());
                    self.queue.push(nearness << 32 | (8 * index + lane) as u64);
                }
                *shown = 0;
                continue;
            };
            let mut front = *shown;
            if front & unsided != 0 {
                // The edges that run the same way round the eye as the nearest one are likely to be the front
                // faces. They go first, and then hide the others.
                let rises = footprints.rising >> footprints.nearest(front) & 1 != 0;
                front &= if rises { footprints.rising } else { !footprints.rising };
            }
            *shown &= !front;
            is_done &= *shown == 0;
            self.add_cores(shape, members, front)?;
        }
        self.horizon.draw()?;
        if is_done { Ok(()) } else { self.draw_back_faces(first) }
    }

    /// Draws what is still shown of the nodes from `first` on.
    #[inline(never)]
    fn draw_back_faces(&mut self, first: usize) -> Result<()> {
        for index in first..self.nodes.len() {
            let (horizon, node) = (&self.horizon, &self.nodes[index]);
            if let (LaneOwner::Edges(shape, members), 1..) = (node.owner, node.shown) {
                let back = vectorized!(simd => {
                    let sure = node.shown & !node.footprints.unsure;
                    let (from, to) = node.footprints.range(simd, sure);
                    horizon.shows(simd, &node.footprints, node.shown, &horizon.range(from, to))
                });
                self.add_cores(shape, members, back)?;
            }
        }
        self.horizon.draw()
    }

    /// Adds an edge that may have a radius.
    #[inline(never)]
    fn add_rounded(&mut self, shape: u32, members: Members, lane: usize) -> Result<()> {
        let OpenShape { ref view, slot, .. } = self.shapes[shape as usize];
        let edge = view.single_edge(members.get(lane, &self.listed));
        if let Some(edge) = edge.filter(|edge| edge.radius() > 0.0) {
            let (eye, rank) = (&self.eye.vertex(Vec2::ZERO), OccluderRank { slot, edge: edge.id });
            let (horizon, tolerance) = (&mut self.horizon, self.tolerance);
            if (CapsulePen { horizon, view, eye, tolerance, rank }).draw(&edge)? {
                return self.horizon.draw();
            }
        }
        self.add_cores(shape, members, 1 << lane)
    }

    /// Adds the edges in some lanes without any radius.
    #[inline(never)]
    fn add_cores(&mut self, shape: u32, members: Members, lanes: u8) -> Result<()> {
        let OpenShape { ref view, slot, .. } = self.shapes[shape as usize];
        for lane in set_lanes(lanes.into()) {
            let Some(edge) = view.single_edge(members.get(lane, &self.listed)) else { continue };
            if let Some(from) = PolarPoint::of_vertex(edge.segment.from.local, &view.frame, shape)
                && let Some(to) = PolarPoint::of_vertex(edge.segment.to.local, &view.frame, shape)
            {
                let rank = OccluderRank { slot, edge: edge.id };
                self.horizon.add(&[from, to], rank, view.part_run(&edge))?;
            }
        }
        Ok(())
    }
}
