//! Finds the few edges of two surfaces that are close to each other, where one shape is small and neither
//! has sunk far into the other. That is how bodies rest, and contacts need no other edges then.
//!
//! The small shape's corners are held in SIMD lanes, and each edge of the other in their box is tested
//! against them all. A corner is inside the other shape if the line from it to an anchor crosses that
//! outline an odd number of times. No operation is fused, so every machine finds the same edges.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::{DVec2, Vec2};

use super::surface::SurfaceReader;
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::{KERNEL, OUTWARD};
use crate::math::pose::Placement;
use crate::math::simd::dispatch::{set_lanes, vectorized};
use crate::math::simd::points8::Points8;
use crate::math::tolerances::concave_contacts::{
    ANCHOR_SKEW, CLOSE_RANGES, LEAST_RANGE_IN_ERRORS, MAX_FACES, SHALLOW_SHARE,
};
use crate::shape::edge_tree::Leaf;
use crate::shape::edge_tree::outline::LocalEdge;

/// A mask has a bit for each corner of the small shape, and the last corner may need a group of its own.
const GROUPS: usize = 8;

/// How the cores of two shapes lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CoreOverlap {
    Apart,
    /// A corner of one is inside the other.
    Sunk,
    /// They cross without that, or come closer than `f32` can tell.
    Unsure,
}

/// An edge of one shape, and a mask that shares a bit with that of each close edge of the other.
#[derive(Clone, Copy)]
pub(crate) struct CloseEdge {
    pub number: u32,
    pub edge: LocalEdge,
    pub partners: u64,
}

/// Room for the large shape's edges in the small one's box.
pub(crate) type CloseEdgeList = ArrayVec<CloseEdge, MAX_FACES>;

/// The edges of each of two shapes that may be within `range` of the other's.
pub(crate) struct CloseEdges<'l> {
    /// No corner is farther than this inside the other shape.
    pub range: f32,
    pub overlap: CoreOverlap,
    /// Which of the two shapes is the small one.
    small_side: usize,
    /// A bit for each of its close edges.
    small: u64,
    /// The other shape's edges in its box, and a bit for each that is close.
    large: (&'l mut CloseEdgeList, u64),
}

impl<'l> CloseEdges<'l> {
    #[inline(always)]
    pub fn new(room: &'l mut CloseEdgeList) -> Self {
        let large = (room, 0);
        Self { range: 0.0, overlap: CoreOverlap::Apart, small_side: 0, small: 0, large }
    }

    /// Finds at least the edges within `reach`. False if the overlap is deep, if neither shape is small,
    /// or if `f32` is too coarse.
    #[inline]
    pub fn find(&mut self, surfaces: [&SurfaceReader<'_>; 2], reach: f32) -> bool {
        let is_small = |side: usize| (1..GROUPS).contains(&surfaces[side].tree().leaves.len());
        let sizes = [surfaces[0].size(), surfaces[1].size()];
        self.small_side = usize::from(is_small(1) && (!is_small(0) || sizes[1] < sizes[0]));
        self.range = reach.max(sizes[0].min(sizes[1]) * SHALLOW_SHARE);
        let (small, large) = (surfaces[self.small_side], surfaces[1 - self.small_side]);
        is_small(self.small_side)
            && CLOSE_RANGES.contains(&self.range)
            && small.bounds_its_area()
            && large.bounds_its_area()
            && vectorized!(simd => self.search(simd, small, large)).is_some()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.small == 0
    }

    /// The close edges of one of the two shapes, in order.
    #[inline(always)]
    pub fn of<'e>(
        &'e self,
        side: usize,
        surface: &'e SurfaceReader<'_>,
    ) -> impl Iterator<Item = CloseEdge> {
        let is_small = side == self.small_side;
        set_lanes(if is_small { self.small } else { self.large.1 }).map(move |at| match is_small {
            true => CloseEdge {
                number: at as u32,
                edge: surface.tree_edge(at as u32),
                partners: 1 << at,
            },
            false => self.large.0[at],
        })
    }

    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        small: &SurfaceReader<'_>,
        large: &SurfaceReader<'_>,
    ) -> Option<()> {
        let view = CommonFrame::new(small, large);
        let groups = &mut ArrayVec::new();
        let mut corners = CornerLanes::new(simd, groups);
        let bounds = corners.place(simd, small.tree().leaves, &view);
        // The anchor is a corner of the box, on the side where it is likeliest to miss the large shape's.
        let pad = Vec2::new(self.range, self.range * ANCHOR_SKEW) * 1.25;
        let region = view.local_box(bounds.min - pad, bounds.max + pad);
        let around = large.bounds;
        let is_past = (region.min + region.max).cmpgt(around.min + around.max);
        let local_anchor = Vec2::select(is_past, region.max, region.min);
        self.list_large_edges(large, region)?;
        let anchor_is_inside = large.holds_clear_point(local_anchor);
        if self.large.0.is_empty() {
            return (!anchor_is_inside).then_some(());
        }

        let (anchor, base_error) = (view.of_large(local_anchor), small.error() + large.error());
        let mut size = anchor.abs().max(bounds.min.abs()).max(bounds.max.abs());
        corners.set_anchor(anchor, size.element_sum() * KERNEL + base_error)?;
        let mut findings = EdgeFindings::new(simd, self.range, anchor, anchor_is_inside);
        let (mut last, mut probe) = (Vec2::NAN, CornerProbe::default());
        for (index, CloseEdge { edge, partners, .. }) in self.large.0.iter_mut().enumerate() {
            let (from, to) = (view.of_large(edge.from), view.of_large(edge.to));
            size = size.max(from.abs()).max(to.abs());
            let start = if edge.from == last { probe } else { findings.corner(&corners, from)? };
            (last, probe) = (edge.to, findings.corner(&corners, to)?);
            let error = size.element_sum() * KERNEL + base_error;
            let close = findings.edge(&corners, [from, to], [start, probe], !edge.thin, error)?;
            (*partners, self.small) = (close, self.small | close);
            self.large.1 |= u64::from(close != 0) << index;
        }
        let error = size.element_sum() * KERNEL + base_error;
        self.overlap = findings.overlap(&corners, error)?;
        (error * LEAST_RANGE_IN_ERRORS <= self.range && size.max_element() < CLOSE_RANGES.end)
            .then_some(())
    }

    /// None if there are too many.
    #[inline(never)]
    fn list_large_edges(&mut self, large: &SurfaceReader<'_>, region: Aabb) -> Option<()> {
        let (edges, pad) = (&mut *self.large.0, large.local_error());
        let region = Aabb { min: region.min - pad, max: region.max + pad };
        let flow = large.each_edge_in(region, &mut |number, edge| {
            let listed = CloseEdge { number, edge: *edge, partners: 0 };
            if edges.try_push(listed).is_ok() { Continue(()) } else { Break(()) }
        });
        flow.continue_value()
    }
}

/// The large shape's scaled coordinates, from the middle of the small shape, so that rounding does not grow
/// with the size of a level.
struct CommonFrame {
    small_middle: Vec2,
    small_scale: Vec2,
    turn: Placement,
    large_scale: DVec2,
    origin: DVec2,
}

impl CommonFrame {
    #[inline(always)]
    fn new(small: &SurfaceReader<'_>, large: &SurfaceReader<'_>) -> Self {
        let (own, other, bounds) = (small.frame(), large.frame(), small.tree().bounds);
        let small_middle = bounds.min.midpoint(bounds.max);
        Self {
            small_middle,
            small_scale: own.placement.scale,
            turn: own.placement.seen_from(&other.placement),
            large_scale: other.placement.scale.as_dvec2(),
            origin: other.to_scaled(own.vertex(small_middle).at),
        }
    }

    #[inline(always)]
    fn of_small<S: Simd>(&self, points: Points8<S>) -> Points8<S> {
        let Points8 { x, y } = points - self.small_middle;
        Points8 { x: x * self.small_scale.x, y: y * self.small_scale.y }
            .turned(self.turn.x_axis, self.turn.y_axis)
    }

    #[inline(always)]
    fn of_large(&self, local: Vec2) -> Vec2 {
        (local.as_dvec2() * self.large_scale - self.origin).as_vec2()
    }

    /// A box in the large shape's own coordinates that holds one of this frame.
    #[inline(always)]
    fn local_box(&self, min: Vec2, max: Vec2) -> Aabb {
        let local = |corner: Vec2, outward: f64| {
            let at = (corner.as_dvec2() + self.origin) / self.large_scale;
            (at + at.abs() * outward).as_vec2().clamp(Vec2::MIN / 4.0, Vec2::MAX / 4.0)
        };
        Aabb { min: local(min, -OUTWARD), max: local(max, OUTWARD) }
    }
}

/// Eight corners of the small shape, and the edge from each, which has no length if there is none.
#[derive(Clone, Copy)]
struct CornerGroup<S: Simd> {
    at: Points8<S>,
    along: Points8<S>,
    inverse_length_squared: f32x8<S>,
}

/// The small shape in the common frame. Its masks have a bit for each corner and the edge from it.
struct CornerLanes<'g, S: Simd> {
    simd: S,
    groups: &'g mut ArrayVec<CornerGroup<S>, GROUPS>,
    edges: u64,
    boundary: u64,
    /// The bit of the last edge, if that leads back to the first corner.
    closing: u64,
    /// The edges that have the anchor on their left.
    left_of_anchor: u64,
}

impl<'g, S: Simd> CornerLanes<'g, S> {
    #[inline(always)]
    fn new(simd: S, groups: &'g mut ArrayVec<CornerGroup<S>, GROUPS>) -> Self {
        Self { simd, groups, edges: 0, boundary: 0, closing: 0, left_of_anchor: 0 }
    }

    /// Returns the box of the corners.
    #[inline(always)]
    fn place(&mut self, simd: S, leaves: &[Leaf], view: &CommonFrame) -> Aabb {
        let (zero, last) = (f32x8::splat(simd, 0.0), &leaves[leaves.len() - 1]);
        let end = view.of_small(Points8::splat(simd, last.point(8)));
        let (mut low, mut high) = (end, end);
        for (first, leaf) in (0..).step_by(8).zip(leaves) {
            let [from, to] = leaf.ends(simd);
            let (at, is_edge) = (view.of_small(from), mask32x8::from_bitmask(simd, leaf.edges()));
            let step = view.of_small(to) - at;
            let along =
                Points8 { x: is_edge.select(step.x, zero), y: is_edge.select(step.y, zero) };
            let inverse_length_squared = 1.0 / along.dot(along).max(f32::MIN_POSITIVE);
            self.groups.push(CornerGroup { at, along, inverse_length_squared });
            (low, high) = (low.lesser(at), high.greater(at));
            self.edges |= leaf.edges() << first;
            self.boundary |= u64::from(leaf.boundary) << first;
        }
        let last_edge = self.edges & 1 << (8 * leaves.len() - 1);
        if last.point(8) == leaves[0].point(0) {
            self.closing = last_edge;
        } else if last_edge != 0 {
            let along = Points8 { x: zero, y: zero };
            self.groups.push(CornerGroup { at: end, along, inverse_length_squared: zero });
        }
        Aabb {
            min: Vec2::new(low.x.reduce_min(), low.y.reduce_min()),
            max: Vec2::new(high.x.reduce_max(), high.y.reduce_max()),
        }
    }

    /// None if the anchor is within `error` of the line of an edge.
    #[inline(always)]
    fn set_anchor(&mut self, anchor: Vec2, error: f32) -> Option<()> {
        let mut in_line = 0;
        for (first, group) in (0..).step_by(8).zip(self.groups.iter()) {
            let height = group.along.cross(Points8::splat(self.simd, anchor) - group.at);
            self.left_of_anchor |= height.simd_gt(0.0).to_bitmask() << first;
            in_line |= height.abs().simd_lt(group.along.size() * error).to_bitmask() << first;
        }
        (in_line & self.boundary == 0).then_some(())
    }

    /// Moves the bit of each corner to the edge that ends there.
    #[inline(always)]
    fn at_ends(&self, corners: u64) -> u64 {
        corners >> 1 | (self.closing * (corners & 1))
    }
}

/// How a corner of the large shape lies, with a bit for each edge or corner of the small one.
#[derive(Clone, Copy, Default)]
struct CornerProbe {
    /// The edges that have it on their left.
    left: u64,
    /// The edges within range.
    close: u64,
    /// The corners to the left of the line from the anchor to it.
    beside: u64,
}

/// What the large shape's edges have shown so far.
struct EdgeFindings<S: Simd> {
    range_squared: f32,
    anchor: Vec2,
    /// The least squared distance from a corner of one shape to an edge of the other.
    nearest: f32x8<S>,
    large_is_sunk: bool,
    /// The small shape's corners that are inside the large one, and those that are within range of it.
    inside: u64,
    close: u64,
    /// The small shape's edges that cross one of the large, and those that do so far from its ends.
    crossing: u64,
    crossing_far: u64,
}

impl<S: Simd> EdgeFindings<S> {
    #[inline(always)]
    fn new(simd: S, range: f32, anchor: Vec2, anchor_is_inside: bool) -> Self {
        Self {
            range_squared: (range * 1.125) * (range * 1.125),
            anchor,
            nearest: f32x8::splat(simd, f32::MAX),
            large_is_sunk: false,
            inside: if anchor_is_inside { u64::MAX } else { 0 },
            close: 0,
            crossing: 0,
            crossing_far: 0,
        }
    }

    /// Tests a corner of the large shape. None if it is deep inside the small one.
    #[inline(always)]
    fn corner(&mut self, small: &CornerLanes<'_, S>, point: Vec2) -> Option<CornerProbe> {
        let (simd, mut probe) = (small.simd, CornerProbe::default());
        let (at, path) = (Points8::splat(simd, point), Points8::splat(simd, point - self.anchor));
        for (first, group) in (0..).step_by(8).zip(small.groups.iter()) {
            let offset = at - group.at;
            let squared = squared_gap(offset, group.along, group.inverse_length_squared);
            self.nearest = self.nearest.min(squared);
            probe.close |= squared.simd_le(self.range_squared).to_bitmask() << first;
            probe.left |= group.along.cross(offset).simd_gt(0.0).to_bitmask() << first;
            probe.beside |= offset.cross(path).simd_gt(0.0).to_bitmask() << first;
        }
        probe.close &= small.edges;
        let crossed = (probe.left ^ small.left_of_anchor)
            & (probe.beside ^ small.at_ends(probe.beside))
            & small.boundary;
        let is_inside = crossed.count_ones() % 2 == 1;
        self.large_is_sunk |= is_inside;
        (!is_inside | (probe.close != 0)).then_some(probe)
    }

    /// Tests an edge of the large shape, and returns the edges that are close to it. None if the anchor is
    /// within `error` of its line.
    #[inline(always)]
    fn edge(
        &mut self,
        small: &CornerLanes<'_, S>,
        [from, to]: [Vec2; 2],
        [start, end]: [CornerProbe; 2],
        is_boundary: bool,
        error: f32,
    ) -> Option<u64> {
        let (simd, step) = (small.simd, to - from);
        let inverse = f32x8::splat(simd, step.length_squared().max(f32::MIN_POSITIVE).recip());
        let (along, mut left, mut close) = (Points8::splat(simd, step), 0, 0);
        for (first, group) in (0..).step_by(8).zip(small.groups.iter()) {
            let offset = group.at - from;
            let squared = squared_gap(offset, along, inverse);
            self.nearest = self.nearest.min(squared);
            close |= squared.simd_le(self.range_squared).to_bitmask() << first;
            left |= along.cross(offset).simd_gt(0.0).to_bitmask() << first;
        }
        let height = step.perp_dot(self.anchor - from);
        if is_boundary {
            if height.abs() < step.abs().element_sum() * error {
                return None;
            }
            let parted = left ^ u64::from(height > 0.0).wrapping_neg();
            self.inside ^= parted & (start.beside ^ end.beside);
        }
        let crossing = (start.left ^ end.left) & (left ^ small.at_ends(left)) & small.edges;
        let near_ends = start.close | end.close;
        self.close |= close;
        self.crossing |= crossing;
        self.crossing_far |= if near_ends == 0 { crossing } else { 0 };
        Some((near_ends | close | small.at_ends(close) | crossing) & small.edges)
    }

    /// None if a corner of the small shape is deep inside the large one, or two edges cross far from all
    /// their ends.
    #[inline(always)]
    fn overlap(&self, small: &CornerLanes<'_, S>, error: f32) -> Option<CoreOverlap> {
        let inside = self.inside & u64::MAX >> (64 - 8 * small.groups.len());
        let is_deep =
            inside & !self.close | self.crossing_far & !(self.close | small.at_ends(self.close));
        (is_deep == 0).then_some(if self.nearest.simd_le(error * error).any_true() {
            CoreOverlap::Unsure
        } else if inside != 0 || self.large_is_sunk {
            CoreOverlap::Sunk
        } else if self.crossing != 0 {
            CoreOverlap::Unsure
        } else {
            CoreOverlap::Apart
        })
    }
}

/// The squared distance of points from segments that start at the origin.
#[inline(always)]
fn squared_gap<S: Simd>(points: Points8<S>, along: Points8<S>, inverse: f32x8<S>) -> f32x8<S> {
    let share = (points.dot(along) * inverse).max(0.0).min(1.0);
    let gap = points - Points8 { x: along.x * share, y: along.y * share };
    gap.dot(gap)
}
