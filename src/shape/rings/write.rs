//! Builds a polygon from resolved rings in little more than the time that copying them takes.

use fearless_simd::{f32x4, prelude::*};
use glam::Vec2;

use super::list::RingList;
use crate::error::{Result, TryGrow, error};
use crate::math::exact::predicates::Segment;
use crate::math::input::check_point;
use crate::math::simd::baseline::baseline;
use crate::shape::edge_tree::Leaf;
use crate::shape::edge_tree::outline::Outline;
use crate::shape::geometry::{Content, Geometry, MAX_POINTS};
use crate::shape::polygon::convex_form;

/// Larger polygons go without inner discs, which would cost many times the rest of the build.
const MOST_POINTS_WITH_DISCS: usize = 64;

impl RingList {
    /// The polygon of rings that are resolved. It numbers its edges by their starts, ring after ring.
    pub fn into_geometry(mut self) -> Result<Geometry> {
        self.sort_by_place()?;
        self.to_geometry_in_order()
    }

    /// [`RingList::into_geometry`] of rings that are sorted already.
    pub(in crate::shape) fn to_geometry_in_order(&self) -> Result<Geometry> {
        let count = self.point_count();
        if count > MAX_POINTS {
            return Err(error!(
                Limit,
                "result has {count} corners, beyond the limit of {MAX_POINTS}"
            ));
        }
        let outline = self.to_outline(count)?;
        let bounds = outline.tree().bounds;
        check_point("result.vertex", bounds.min).and(check_point("result.vertex", bounds.max))?;
        let hull = if self.ring_count() == 1 && self.only_turns_left() {
            convex_form(&Vec::try_collect(outline.local_edges().map(|(_, edge)| edge))?)?
        } else {
            None
        };
        if count <= MOST_POINTS_WITH_DISCS || hull.is_some() {
            return Geometry::new(outline, hull, None);
        }
        Geometry::of(Content::Outline(outline), Vec::new())
    }

    /// Of the first ring. A terrain fails this within a few corners.
    fn only_turns_left(&self) -> bool {
        let edges = || self.edges_of(0).map(|(from, to)| Segment::local(from, to));
        edges().zip(edges().skip(1)).all(|(edge, next)| edge.turn(&next).is_gt())
    }

    /// Each ring takes a lane for each edge, and one more that jumps to the next ring.
    fn to_outline(&self, count: usize) -> Result<Outline> {
        let (rings, mut parts) = (self.ring_count(), Vec::new());
        let mut writer = LeafWriter::default();
        writer.leaves.try_reserve_exact((count + rings) / 8 + 1)?;
        parts.try_reserve_exact(if rings > 1 { count + rings } else { 0 })?;
        for ring in 0..rings {
            let first = writer.lanes;
            self.spans_of(ring).for_each(|span| writer.extend(span));
            writer.close_ring(first);
            if rings > 1 {
                parts.extend((first - ring) as u32..(writer.lanes - ring) as u32);
            }
        }
        Outline::of_resolved(writer.finish(), parts, rings as u32, self.may_touch)
    }
}

/// Appends to leaves for which there is room.
#[derive(Default)]
struct LeafWriter {
    leaves: Vec<Leaf>,
    lanes: usize,
}

impl LeafWriter {
    /// A leaf whose lanes are all edges.
    #[inline(always)]
    fn full(points: &[Vec2; 8]) -> Leaf {
        let mut leaf = Leaf { boundary: u8::MAX, ..Leaf::default() };
        for (half, [a, b, c, d]) in points.as_chunks::<4>().0.iter().enumerate() {
            let low = f32x4::simd_from(baseline(), [a.x, a.y, b.x, b.y]);
            let (x, y) = low.deinterleave(f32x4::simd_from(baseline(), [c.x, c.y, d.x, d.y]));
            x.store_slice(&mut leaf.x[4 * half..][..4]);
            y.store_slice(&mut leaf.y[4 * half..][..4]);
        }
        leaf
    }

    fn push(&mut self, point: Vec2) {
        let (index, lane) = (self.lanes / 8, self.lanes % 8);
        if lane == 0 {
            self.leaves.push(Self::full(&[point; 8]));
        }
        (self.leaves[index].x[lane], self.leaves[index].y[lane]) = point.into();
        self.lanes += 1;
    }

    fn extend(&mut self, points: &[Vec2]) {
        let (head, rest) = points.split_at((self.lanes.wrapping_neg() % 8).min(points.len()));
        let (whole, tail) = rest.as_chunks::<8>();
        head.iter().for_each(|&point| self.push(point));
        self.leaves.extend(whole.iter().map(Self::full));
        self.lanes += 8 * whole.len();
        tail.iter().for_each(|&point| self.push(point));
    }

    /// Repeats the point in lane `first`, in a lane that is no edge.
    fn close_ring(&mut self, first: usize) {
        let jump = self.lanes;
        self.leaves[first / 8].starts |= 1 << (first % 8);
        self.push(self.leaves[first / 8].point(first % 8));
        self.leaves[jump / 8].boundary &= !(1 << (jump % 8));
    }

    /// Pads the last leaf with the last point, and gives each leaf the point at which it ends.
    fn finish(mut self) -> Vec<Leaf> {
        let Some(last) = self.lanes.checked_sub(1) else {
            self.leaves.push(Leaf::default());
            return self.leaves;
        };
        let leaf = &mut self.leaves[last / 8];
        let mut next = leaf.point(last % 8);
        leaf.x[last % 8..].fill(next.x);
        leaf.y[last % 8..].fill(next.y);
        leaf.boundary &= (1 << (last % 8)) - 1;
        if last % 8 == 0 {
            self.leaves.pop();
        }
        for leaf in self.leaves.iter_mut().rev() {
            (leaf.x[8], leaf.y[8]) = next.into();
            next = leaf.point(0);
        }
        self.leaves
    }
}
