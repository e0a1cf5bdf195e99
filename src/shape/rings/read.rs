//! Reads an outline back as rings, for combining, if they are known to be sound.

use std::borrow::Cow;
use std::ops::ControlFlow::Continue;
use std::ops::Range;

use glam::Vec2;

use super::list::RingList;
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::exact::predicates::Segment;
use crate::math::simd::dispatch::set_lanes;
use crate::math::sort::Introsort;
use crate::shape::edge_tree::Leaf;
use crate::shape::edge_tree::edges_in_region::EdgeProbe;
use crate::shape::edge_tree::outline::Outline;

/// An outline of closed, untangled rings, with its lanes numbered so that the solid is on the left.
pub(crate) struct LaneRings<'g> {
    outline: &'g Outline,
    /// Whether the numbers run against those of the edge tree.
    reversed: bool,
    /// The lanes of each ring's edges, in order. Empty if the outline can tell them.
    rings: Vec<Range<u32>>,
    /// Whether a ring may touch itself or another.
    pub may_touch: bool,
    /// Whether a ring may have points that are no corners.
    pub may_run_on: bool,
}

impl<'g> LaneRings<'g> {
    /// None unless the outline is known to be of this kind.
    pub fn of(outline: &'g Outline) -> Result<Option<Self>> {
        let Some(winding) = outline.winding else { return Ok(None) };
        let (may_touch, may_run_on) = match outline.resolved_may_touch {
            Some(may_touch) => (may_touch, false),
            None => (!winding.is_simple_ring, winding.may_run_on),
        };
        // A point on a straight run must stay if another ring touches it, and only a sweep can tell.
        if !outline.untangled || outline.has_thin_edges || (may_touch && may_run_on) {
            return Ok(None);
        }
        let reversed = !winding.solid_is_left;
        let mut found = Self { outline, reversed, rings: Vec::new(), may_touch, may_run_on };
        if outline.resolved_may_touch.is_some() || winding.is_simple_ring {
            return Ok(Some(found));
        }
        let (tree, mut start) = (outline.tree(), 0);
        let gaps = (0u32..).step_by(8).zip(tree.leaves).flat_map(|(first, leaf)| {
            set_lanes((!leaf.boundary).into()).map(move |lane| first + lane as u32)
        });
        for gap in gaps.chain([found.lane_count()]) {
            if start < gap {
                if tree.edge_ends(start).0 != tree.edge_ends(gap - 1).1 {
                    return Ok(None);
                }
                found.rings.try_push(found.renumbered_ring(start..gap))?;
            }
            start = gap + 1;
        }
        if reversed {
            found.rings.reverse();
        }
        Ok(Some(found))
    }

    pub fn ring_count(&self) -> u32 {
        if self.rings.is_empty() { self.outline.chains } else { self.rings.len() as u32 }
    }

    /// The lanes of a ring's edges.
    pub fn ring(&self, ring: u32) -> Range<u32> {
        self.rings.get(ring as usize).cloned().unwrap_or_else(|| {
            self.renumbered_ring(self.outline.ring_start(ring)..self.outline.ring_end(ring))
        })
    }

    pub fn ring_of(&self, lane: u32) -> u32 {
        self.rings.partition_point(|ring| ring.end <= lane) as u32 + self.outline.rings_before(lane)
    }

    fn renumbered_ring(&self, lanes: Range<u32>) -> Range<u32> {
        let count = self.lane_count();
        if self.reversed { count - lanes.end..count - lanes.start } else { lanes }
    }

    /// The leaves in our order.
    pub(super) fn leaves(&self) -> Result<Cow<'g, [Leaf]>> {
        let leaves = self.outline.tree().leaves;
        if !self.reversed {
            return Ok(Cow::Borrowed(leaves));
        }
        let mut turned = Vec::new();
        turned.try_reserve_exact(leaves.len())?;
        turned.extend(leaves.iter().rev().map(|leaf| Leaf {
            x: std::array::from_fn(|at| leaf.x[8 - at]),
            y: std::array::from_fn(|at| leaf.y[8 - at]),
            // Only edges are read from these.
            boundary: u8::MAX,
            ..Leaf::default()
        }));
        Ok(Cow::Owned(turned))
    }

    pub(super) fn lane_count(&self) -> u32 {
        self.outline.tree().leaves.len() as u32 * 8
    }

    /// Takes the tree's number of a lane to ours, and back.
    fn renumbered(&self, lane: u32) -> u32 {
        if self.reversed { self.lane_count() - 1 - lane } else { lane }
    }

    pub fn edge_ends(&self, lane: u32) -> (Vec2, Vec2) {
        let (from, to) = self.outline.tree().edge_ends(self.renumbered(lane));
        if self.reversed { (to, from) } else { (from, to) }
    }

    /// A list without rings, whose pool has the start of each lane.
    fn to_pool(&self) -> Result<RingList> {
        let (leaves, mut pool) = (self.outline.tree().leaves, Vec::new());
        pool.try_reserve_exact(leaves.len() * 8 + 1)?;
        for leaf in leaves {
            pool.extend_from_slice(&std::array::from_fn::<_, 8, _>(|lane| leaf.point(lane)));
        }
        pool.extend(leaves.last().map(|leaf| leaf.point(8)));
        if self.reversed {
            pool.reverse();
        }
        Ok(RingList::over(pool, self.may_touch))
    }

    /// All the rings, resolved.
    pub fn to_list(&self) -> Result<RingList> {
        let mut list = self.to_pool()?;
        for ring in (0..self.ring_count()).map(|ring| self.ring(ring)) {
            let mut start = ring.start;
            for lane in ring.clone().take_while(|_| self.may_run_on) {
                let before = if lane == ring.start { ring.end } else { lane } - 1;
                let [from, at, to] =
                    [before, lane, lane + 1].mapped(|lane| list.pool[lane as usize]);
                if Segment::local(from, at).turn(&Segment::local(at, to)).is_eq() {
                    list.push_span(start..lane)?;
                    start = lane + 1;
                }
            }
            list.push_span(start..ring.end)?;
            list.close_ring()?;
        }
        Ok(list)
    }

    /// Lists, in order, the lanes whose boxes meet `window`. Also gives whether an odd number of the other
    /// edges pass just below the line that continues the window's lower side toward +x.
    pub fn lanes_in(&self, window: Aabb) -> Result<(Vec<u32>, bool)> {
        let (mut lanes, mut outcome) = (Vec::new(), Ok(()));
        // Room for a usual crater saves growing the list four times.
        lanes.try_reserve(64)?;
        let above = |point: Vec2| u8::from(point.y >= window.min.y);
        let parity = self.outline.tree().ray_parity(window, &above, &mut |lane| {
            if outcome.is_ok() {
                outcome = lanes.try_push(self.renumbered(lane));
            }
            0
        });
        lanes.introsort();
        outcome.map(|()| (lanes, parity != 0))
    }

    pub fn outline(&self) -> &'g Outline {
        self.outline
    }
}

impl Outline {
    /// Visits at least the edges that come within a few dozen float spacings of a segment, by their numbers.
    pub fn edges_along(&self, from: Vec2, to: Vec2, visit: &mut dyn FnMut(u32)) {
        let pad = kernel_error(2.0 * from.abs().max(to.abs()).element_sum());
        let _ = self.tree().search(&EdgeProbe::along(from, to, pad), &mut |edge| {
            edge.into_iter().for_each(&mut *visit);
            Continue(())
        });
    }
}
