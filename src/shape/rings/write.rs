//! Builds a polygon from resolved rings in little more than the time that copying them takes. The rings
//! that an edit has not touched are copied in long runs, however many they are.

use std::borrow::Cow;
use std::ops::Range;

use glam::Vec2;

use super::leaf_writer::LeafWriter;
use super::list::RingList;
use super::read::LaneRings;
use super::z_order::ZOrder;
use crate::error::{Result, TryGrow, error};
use crate::math::exact::predicates::side_of;
use crate::math::input::check_point;
use crate::math::sort::Introsort;
use crate::shape::edge_tree::Leaf;
use crate::shape::edge_tree::outline::Outline;
use crate::shape::geometry::{Content, Geometry, MAX_POINTS};
use crate::shape::polygon::convex_form;

/// Larger polygons go without inner discs, which would cost many times the rest of the build.
const MOST_POINTS_WITH_DISCS: usize = 64;

/// Writes the rings of a list, whose low numbers are the lanes of `old`.
struct RingWriter<'r> {
    list: &'r RingList,
    old: Cow<'r, [Leaf]>,
    leaves: LeafWriter,
    point_count: usize,
    ring_count: usize,
}

impl RingList {
    /// The polygon of rings that are resolved. It numbers its edges by their starts, ring after ring.
    pub fn into_geometry(self) -> Result<Geometry> {
        let mut writer = RingWriter::new(&self, Cow::default(), (0, 0))?;
        writer.in_order(0.0)?.1.iter().for_each(|&(_, ring)| writer.write(ring));
        writer.finish()
    }

    /// [`RingList::into_geometry`] of rings that are sorted already.
    pub(in crate::shape) fn to_geometry_in_order(&self) -> Result<Geometry> {
        let mut writer = RingWriter::new(self, Cow::default(), (0, 0))?;
        (0..self.ring_count()).for_each(|ring| writer.write(ring));
        writer.finish()
    }
}

impl LaneRings<'_> {
    /// No rings yet. Its spans may be of these lanes.
    pub fn start_edit(&self) -> RingList {
        let mut list = RingList::over(Vec::new(), self.may_touch);
        // The gap keeps a span of lanes from running on into the pool.
        list.first_point = self.lane_count() + 1;
        list
    }

    /// The polygon in which the rings of `list` replace those of some numbers, which are in order.
    pub fn finish_edit(&self, mut list: RingList, replaced: &[u32]) -> Result<Geometry> {
        let (mut count, mut replaced) = (self.ring_count(), replaced);
        if self.outline().resolved_may_touch.is_none() {
            // These rings are in no order yet.
            for ring in (0..count).filter(|ring| replaced.binary_search(ring).is_err()) {
                list.push_span(self.ring(ring))?;
                list.close_ring()?;
            }
            (count, replaced) = (0, &[]);
        }
        // Each ring before the last is followed by a jump, which is no point.
        let all = count.checked_sub(1).map_or(0, |last| self.ring(last).end - last) as usize;
        let gone: usize = replaced.iter().map(|&ring| self.ring(ring).len()).sum();
        let kept = (all - gone, count as usize - replaced.len());
        let mut writer = RingWriter::new(&list, self.leaves()?, kept)?;
        let (order, new_rings) = writer.in_order(self.outline().tree().bounds.magnitude())?;
        // Merge the new rings into the old ones. A last turn, without a new ring, copies what is left.
        let mut next = 0;
        for new in new_rings.iter().map(Some).chain([None]) {
            // Bisect for the first old ring that comes after the new one.
            let (mut place, mut end) = (if new.is_some() { next } else { count }, count);
            while let Some(&(key, _)) = new.filter(|_| place < end) {
                let middle = place.midpoint(end);
                let is_before = order.key(writer.point(self.outline().ring_start(middle))) <= key;
                (place, end) = if is_before { (middle + 1, end) } else { (place, middle) };
            }
            // Copy the old rings before that one, in runs between those that are replaced.
            while next < place {
                let stop = replaced.first().map_or(place, |&ring| ring.min(place));
                writer.copy(self, next..stop);
                next = stop + u32::from(stop < place && replaced.split_off_first().is_some());
            }
            new.into_iter().for_each(|&(_, ring)| writer.write(ring));
        }
        writer.finish()
    }
}

impl<'r> RingWriter<'r> {
    /// `kept` counts the points and the rings that are to be copied.
    fn new(list: &'r RingList, old: Cow<'r, [Leaf]>, kept: (usize, usize)) -> Result<Self> {
        let (point_count, ring_count) = (list.point_count() + kept.0, list.ring_count() + kept.1);
        if point_count > MAX_POINTS {
            return Err(error!(
                Limit,
                "result has {point_count} corners, beyond the limit of {MAX_POINTS}"
            ));
        }
        let leaves = LeafWriter::new(point_count + ring_count)?;
        Ok(Self { list, old, leaves, point_count, ring_count })
    }

    fn point(&self, number: u32) -> Vec2 {
        match number.checked_sub(self.list.first_point) {
            Some(index) => self.list.pool[index as usize],
            None => self.old[number as usize / 8].point(number as usize % 8),
        }
    }

    fn first_point_of(&self, ring: usize) -> Vec2 {
        self.point(self.list.numbers_of(ring)[0].start)
    }

    /// A Z-order that also serves points up to `magnitude`, and the key and number of each ring, sorted by it.
    fn in_order(&self, magnitude: f32) -> Result<(ZOrder, Vec<(u64, usize)>)> {
        let starts = (0..self.list.ring_count()).map(|ring| self.first_point_of(ring));
        let order = ZOrder::within(
            starts.clone().fold(magnitude, |most, start| most.max(start.abs().max_element())),
        );
        let mut rings = Vec::try_collect(starts.map(|start| order.key(start)).zip(0..))?;
        rings.introsort();
        Ok((order, rings))
    }

    /// Adds one of the list's rings.
    fn write(&mut self, ring: usize) {
        for span in self.list.numbers_of(ring) {
            match span.start.checked_sub(self.list.first_point) {
                Some(index) => self.leaves.extend(&self.list.pool[index as usize..][..span.len()]),
                None => self.leaves.copy(&self.old, span.start as usize..span.end as usize),
            }
        }
        self.leaves.push(self.first_point_of(ring), false);
    }

    /// Adds consecutive rings of the old outline.
    fn copy(&mut self, old: &LaneRings<'_>, rings: Range<u32>) {
        if !rings.is_empty() {
            let (start, last) = (old.outline().ring_start(rings.start), old.ring(rings.end - 1));
            self.leaves.copy(&self.old, start as usize..last.end as usize);
            self.leaves.push(self.point(last.start), false);
        }
    }

    fn finish(self) -> Result<Geometry> {
        let outline = Outline::of_resolved(
            self.leaves.finish(),
            self.ring_count as u32,
            self.list.may_touch,
        )?;
        let bounds = outline.tree().bounds;
        check_point("result.vertex", bounds.min).and(check_point("result.vertex", bounds.max))?;
        // A terrain fails this within a few corners.
        let turns_left = |edge: u32| {
            let (from, to) = outline.tree().edge_ends(edge - 1);
            side_of(from, to, outline.tree().edge_ends(edge).1).is_gt()
        };
        let hull = if self.ring_count == 1 && (1..self.point_count as u32).all(turns_left) {
            convex_form(&Vec::try_collect(outline.local_edges().map(|(_, edge)| edge))?)?
        } else {
            None
        };
        if self.point_count <= MOST_POINTS_WITH_DISCS || hull.is_some() {
            return Geometry::new(outline, hull, None);
        }
        Geometry::of(Content::Outline(outline), Vec::new())
    }
}
