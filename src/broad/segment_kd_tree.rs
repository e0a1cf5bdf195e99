//! The broad phase for a list of segments: a k-d tree that finds the pairs which may intersect.
//!
//! The AABBs of long slanted segments meet far more often than the segments do. So the tree takes a
//! segment as a point in four dimensions, and a node keeps one box for its segments' starts and one
//! for their ends. Every segment lies in the convex hull of the two, which stays narrow round
//! parallel segments.

use glam::{DVec2, Vec2};

use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::PROJECTION;
use crate::math::sort::Introsort;

/// The tree ends in runs of at most this many segments.
const RUN: usize = 8;

#[derive(Clone, Copy)]
struct KdSegment {
    ends: [Vec2; 2],
    index: u32,
}

/// Bounds a group of segments by a box round their starts and a box round their ends.
#[derive(Clone, Copy)]
struct SegmentBounds([Aabb; 2]);

impl SegmentBounds {
    fn of(item: &KdSegment) -> Self {
        Self(item.ends.mapped(Aabb::at))
    }

    fn union(self, other: Self) -> Self {
        Self([self.0[0].union(other.0[0]), self.0[1].union(other.0[1])])
    }

    #[inline]
    fn bounds(&self) -> Aabb {
        self.0[0].union(self.0[1])
    }

    /// A vector perpendicular to the segments' mean direction.
    #[inline]
    fn normal(&self) -> DVec2 {
        let [from, to] = self.0.mapped(|end| end.min.as_dvec2() + end.max.as_dvec2());
        (to - from).perp()
    }

    /// The least dot product of `axis` with a point of either box.
    #[inline]
    fn least_along(&self, axis: DVec2) -> f64 {
        let [from, to] = self
            .0
            .mapped(|end| (end.min.as_dvec2() * axis).min(end.max.as_dvec2() * axis).element_sum());
        from.min(to)
    }

    /// A separating axis test on the coordinate axes and on the normal of each group.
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

/// A subtree. Each node halves its items, and `node_bounds` lists the nodes in pre-order.
#[derive(Clone, Copy)]
struct KdSubtree<'t> {
    items: &'t [KdSegment],
    node_bounds: &'t [SegmentBounds],
}

impl KdSubtree<'_> {
    fn children(self) -> Option<[Self; 2]> {
        let (first, second) = self.items.split_at(self.items.len() / 2);
        let below = Some(&self.node_bounds[1..]).filter(|below| !below.is_empty())?;
        let (left, right) = below.split_at(below.len() / 2);
        Some([Self { items: first, node_bounds: left }, Self { items: second, node_bounds: right }])
    }
}

type Visit<'v> = &'v mut dyn FnMut(u32, u32) -> Result<()>;

/// Visits the indices of every two segments that meet, and of some that nearly do, once, in any order.
pub(crate) fn segment_pairs(segments: &[[Vec2; 2]], visit: Visit<'_>) -> Result<()> {
    let mut items = Vec::try_collect(segments.iter().zip(0..).map(|(&[a, b], index)| {
        // Give parallel segments the same direction, so that their starts are near each other.
        let axis = (b - a).abs().max_position();
        KdSegment { ends: if a[axis] <= b[axis] { [a, b] } else { [b, a] }, index }
    }))?;
    let nodes = 2 * items.len().div_ceil(RUN).next_power_of_two() - 1;
    let mut node_bounds =
        Vec::try_collect(std::iter::repeat_n(SegmentBounds([Aabb::EMPTY; 2]), nodes))?;
    build(&mut items, &mut node_bounds);
    within(KdSubtree { items: &items, node_bounds: &node_bounds }, visit)
}

fn build(items: &mut [KdSegment], node_bounds: &mut [SegmentBounds]) {
    let Some((bounds, below)) = node_bounds.split_first_mut() else { return };
    *bounds = items.iter().map(SegmentBounds::of).fold(*bounds, SegmentBounds::union);
    if below.is_empty() {
        return;
    }
    let sizes = bounds.0.mapped(|end| end.max - end.min);
    let end = usize::from(sizes[1].max_element() > sizes[0].max_element());
    let (axis, middle) = (sizes[end].max_position(), items.len() / 2);
    items.introselect_by(middle, |a, b| a.ends[end][axis].total_cmp(&b.ends[end][axis]));
    let ((first, second), (left, right)) =
        (items.split_at_mut(middle), below.split_at_mut(below.len() / 2));
    build(first, left);
    build(second, right);
}

/// Visits the pairs within one subtree.
fn within(branch: KdSubtree<'_>, visit: Visit<'_>) -> Result<()> {
    let Some([first, second]) = branch.children() else {
        let mut items = branch.items.iter().enumerate();
        return items.try_for_each(|(place, item)| against(item, &branch.items[..place], visit));
    };
    within(first, visit)?;
    within(second, visit)?;
    between(first, second, visit)
}

/// Visits the pairs that have a segment in each subtree.
fn between(a: KdSubtree<'_>, b: KdSubtree<'_>, visit: Visit<'_>) -> Result<()> {
    if !a.node_bounds[0].may_meet(&b.node_bounds[0]) {
        return Ok(());
    }
    let (large, small) = if a.node_bounds.len() >= b.node_bounds.len() { (a, b) } else { (b, a) };
    match large.children() {
        Some(children) => children.into_iter().try_for_each(|child| between(child, small, visit)),
        None => a.items.iter().try_for_each(|item| against(item, b.items, visit)),
    }
}

fn against(item: &KdSegment, others: &[KdSegment], visit: Visit<'_>) -> Result<()> {
    let bounds = SegmentBounds::of(item);
    let mut near = others.iter().filter(|other| bounds.may_meet(&SegmentBounds::of(other)));
    near.try_for_each(|other| visit(item.index, other.index))
}
