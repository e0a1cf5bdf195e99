//! Pairs of segments that may meet.
//!
//! The boxes of long slanted segments meet far more often than the segments do. So this k-d tree takes
//! a segment as a point in four dimensions, and a node keeps one box for its segments' starts and one
//! for their ends. Every segment lies in the hull of the two, which stays narrow round a parallel bunch.

use glam::{DVec2, Vec2};

use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::PROJECTION;

/// The tree ends in runs of at most this many segments.
const RUN: usize = 8;

#[derive(Clone, Copy)]
struct KdSegment {
    ends: [Vec2; 2],
    index: u32,
}

/// Holds segments that run from one box to another.
#[derive(Clone, Copy)]
struct SegmentBounds([Aabb; 2]);

impl SegmentBounds {
    fn of(item: &KdSegment) -> Self {
        Self(item.ends.map(|end| Aabb::spanning(end, end)))
    }

    fn union(self, other: Self) -> Self {
        Self([self.0[0].union(other.0[0]), self.0[1].union(other.0[1])])
    }

    #[inline]
    fn bounds(&self) -> Aabb {
        self.0[0].union(self.0[1])
    }

    /// Across the segments' mean direction.
    #[inline]
    fn normal(&self) -> DVec2 {
        let [from, to] = self.0.map(|end| end.min.as_dvec2() + end.max.as_dvec2());
        (to - from).perp()
    }

    /// The least product of `axis` and a point of the bunch.
    #[inline]
    fn least_along(&self, axis: DVec2) -> f64 {
        let [from, to] = self
            .0
            .map(|end| (end.min.as_dvec2() * axis).min(end.max.as_dvec2() * axis).element_sum());
        from.min(to)
    }

    #[inline]
    fn may_meet(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.bounds(), other.bounds());
        let parts = |axis: DVec2| {
            let error =
                f64::from(ours.union(theirs).magnitude()) * axis.abs().element_sum() * PROJECTION;
            self.least_along(axis) + other.least_along(-axis) > error
                || self.least_along(-axis) + other.least_along(axis) > error
        };
        ours.meets(theirs) && !parts(self.normal()) && !parts(other.normal())
    }
}

/// A subtree. Each node halves its items, and its bunch comes before those of its children.
#[derive(Clone, Copy)]
struct KdSubtree<'t> {
    items: &'t [KdSegment],
    bunches: &'t [SegmentBounds],
}

impl KdSubtree<'_> {
    fn children(self) -> Option<[Self; 2]> {
        let (first, second) = self.items.split_at(self.items.len() / 2);
        let below = Some(&self.bunches[1..]).filter(|below| !below.is_empty())?;
        let (left, right) = below.split_at(below.len() / 2);
        Some([Self { items: first, bunches: left }, Self { items: second, bunches: right }])
    }
}

type Visit<'v> = &'v mut dyn FnMut(u32, u32) -> Result<()>;

/// Visits the indices of every two segments that meet, and of some that nearly do, once, in any order.
pub(crate) fn segment_pairs(segments: &[[Vec2; 2]], visit: Visit<'_>) -> Result<()> {
    let mut items = Vec::try_collect(segments.iter().zip(0..).map(|(&[a, b], index)| {
        // Segments that lie alike should also run alike.
        let axis = (b - a).abs().max_position();
        KdSegment { ends: if a[axis] <= b[axis] { [a, b] } else { [b, a] }, index }
    }))?;
    let nodes = 2 * items.len().div_ceil(RUN).next_power_of_two() - 1;
    let mut bunches =
        Vec::try_collect(std::iter::repeat_n(SegmentBounds([Aabb::EMPTY; 2]), nodes))?;
    build(&mut items, &mut bunches);
    within(KdSubtree { items: &items, bunches: &bunches }, visit)
}

fn build(items: &mut [KdSegment], bunches: &mut [SegmentBounds]) {
    let Some((bunch, below)) = bunches.split_first_mut() else { return };
    *bunch = items.iter().map(SegmentBounds::of).fold(*bunch, SegmentBounds::union);
    if below.is_empty() {
        return;
    }
    let sizes = bunch.0.map(|end| end.max - end.min);
    let end = usize::from(sizes[1].max_element() > sizes[0].max_element());
    let (axis, middle) = (sizes[end].max_position(), items.len() / 2);
    items.select_nth_unstable_by(middle, |a, b| a.ends[end][axis].total_cmp(&b.ends[end][axis]));
    let ((first, second), (left, right)) =
        (items.split_at_mut(middle), below.split_at_mut(below.len() / 2));
    build(first, left);
    build(second, right);
}

fn within(branch: KdSubtree<'_>, visit: Visit<'_>) -> Result<()> {
    let Some([first, second]) = branch.children() else {
        let mut items = branch.items.iter().enumerate();
        return items.try_for_each(|(place, item)| against(item, &branch.items[..place], visit));
    };
    within(first, visit)?;
    within(second, visit)?;
    between(first, second, visit)
}

fn between(a: KdSubtree<'_>, b: KdSubtree<'_>, visit: Visit<'_>) -> Result<()> {
    if !a.bunches[0].may_meet(&b.bunches[0]) {
        return Ok(());
    }
    let (large, small) = if a.bunches.len() >= b.bunches.len() { (a, b) } else { (b, a) };
    match large.children() {
        Some(children) => children.into_iter().try_for_each(|child| between(child, small, visit)),
        None => a.items.iter().try_for_each(|item| against(item, b.items, visit)),
    }
}

fn against(item: &KdSegment, others: &[KdSegment], visit: Visit<'_>) -> Result<()> {
    let bunch = SegmentBounds::of(item);
    let mut near = others.iter().filter(|other| bunch.may_meet(&SegmentBounds::of(other)));
    near.try_for_each(|other| visit(item.index, other.index))
}
