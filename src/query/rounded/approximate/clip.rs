//! Clips a line segment against the capsules and the core of a shape, for debug drawing.
//!
//! It does not use the exact scan, because the segment only stands for an arc: it lies inside its
//! own capsule, and the other capsules must shrink by its sag.

use glam::{DVec2, Vec2};

use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::frame::Frame;
use crate::math::measure::point_at;
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::math::tolerances::debug_draw::{CLIP_BUDGET, INVISIBLE};
use crate::shape::{Edge, STOP, ShapeView};

/// An interval of a chord, where 0 is its start and 1 its end.
type ShareRange = (f64, f64);

/// A line segment that stands for a piece of an offset curve, and lies at most `sag` inside it.
pub(crate) struct ArcChord {
    pub from: DVec2,
    pub to: DVec2,
    pub sag: f64,
}

impl ArcChord {
    /// Visits the stretches that are outside the core, and outside the capsule of every edge but
    /// `owner`.
    pub fn each_exposed(
        &self,
        view: &ShapeView<'_>,
        origin: Vec2,
        owner: &Edge<'_>,
        visit: &mut dyn FnMut(DVec2, DVec2),
    ) {
        let (frame, mut budget) = (
            Frame::new(Placement { position: origin, ..Placement::IDENTITY }, origin),
            CLIP_BUDGET,
        );
        self.subtract(view, owner, (0.0, 1.0), &mut budget, &mut |from, to| {
            // A stretch that is outside every capsule is wholly inside the core or wholly outside
            // it, so its midpoint decides.
            if view.locate(&frame.vertex(from.midpoint(to).as_vec2())) != Relation::Overlapping {
                visit(from, to);
            }
        });
    }

    fn at(&self, share: f64) -> DVec2 {
        point_at([self.from, self.to], share)
    }

    /// Visits what is left of `span` once the capsules are cut out of it.
    fn subtract(
        &self,
        view: &ShapeView<'_>,
        owner: &Edge<'_>,
        mut span: ShareRange,
        budget: &mut u32,
        visit: &mut dyn FnMut(DVec2, DVec2),
    ) {
        while span.0 < span.1 {
            let Some(buried) = self.buried_within(span, view, owner, budget) else {
                return visit(self.at(span.0), self.at(span.1));
            };
            // Recurse only into the shorter remainder, so that the stack stays shallow.
            let (before, after) = ((span.0, buried.0), (buried.1, span.1));
            let before_is_shorter = before.1 - before.0 < after.1 - after.0;
            let shorter;
            (shorter, span) = if before_is_shorter { (before, after) } else { (after, before) };
            self.subtract(view, owner, shorter, budget, visit);
        }
    }

    /// Any one interval that is inside an edge's capsule and overlaps `span`. Each edge that is
    /// tested costs one of `budget`.
    fn buried_within(
        &self,
        span: ShareRange,
        view: &ShapeView<'_>,
        owner: &Edge<'_>,
        budget: &mut u32,
    ) -> Option<ShareRange> {
        let (from, to) = (self.at(span.0), self.at(span.1));
        let (start, mut found) = (AabbF64::at(from), None);
        view.search(
            |extent| start.time_to_meet(extent, to - from),
            if *budget > 0 { 1.0 } else { STOP },
            |edge| {
                *budget = budget.saturating_sub(1);
                if edge.id != owner.id {
                    found = self.within(edge).filter(|(low, high)| *low < span.1 && *high > span.0);
                }
                if found.is_some() || *budget == 0 { STOP } else { 1.0 }
            },
        );
        found
    }

    /// Where the chord's line is so deep in the rounding of `edge` that the true curve is in it too.
    fn within(&self, edge: &Edge<'_>) -> Option<ShareRange> {
        let (segment, along) = (&edge.segment, self.to - self.from);
        let radius = edge.radius() * (1.0 - INVISIBLE) - self.sag;
        if radius <= 0.0 || along == DVec2::ZERO {
            return None;
        }
        let discs = [segment.from.at, segment.to.at].mapped(|centre| {
            let (offset, scale) = (centre - self.from, along.length_squared());
            let room = radius * radius * scale - along.perp_dot(offset) * along.perp_dot(offset);
            let (middle, half) = (along.dot(offset), room.max(0.0).sqrt());
            ((middle - half) / scale, (middle + half) / scale)
        });
        let slab = |axis: DVec2, low: f64, high: f64| {
            let (start, rate) = (axis.dot(self.from - segment.from.at), axis.dot(along));
            if rate == 0.0 {
                return if low < start && start < high { (0.0, 1.0) } else { (0.0, 0.0) };
            }
            let (first, second) = ((low - start) / rate, (high - start) / rate);
            (first.min(second), first.max(second))
        };
        let normal = segment.normal();
        let (across, beside) =
            (slab(normal, -radius, radius), slab(normal.perp(), 0.0, segment.direction().length()));
        let middle = (across.0.max(beside.0), across.1.min(beside.1));
        let spans = discs.into_iter().chain([middle]).filter(|(low, high)| low < high);
        spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
