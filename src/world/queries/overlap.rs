//! Overlap queries: the bodies that meet a point, a box, a shape or another body.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use glam::Vec2;

use super::ranking::{Ranked, Ranking, Store, refill};
use super::slender::strip_of;
use super::{QueryFilter, WorldView};
use crate::broad::{MOST_SLOTS, SLOT_BITS};
use crate::error::Result;
#[cfg(test)]
use crate::error::injected_panic::PanicSite;
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::input::check_point;
use crate::math::packed_aabb::PackedAabb;
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::math::simd::prefetch::prefetch;
use crate::query::{relate_out_of_line, relate_placed};
use crate::shape::{Core, Placed, Shape};
use crate::world::World;
use crate::world::bodies::body_state::BoxFit;
use crate::world::bodies::ids::BodyId;

/// A body that is not apart from what was asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
// The C API sorts these in a buffer of its own structs, so 32-bit targets must pad both alike.
#[repr(align(8))]
pub struct Match {
    /// The body.
    pub body: BodyId,
    /// Its user value.
    pub user: u64,
    /// Touching or overlapping.
    pub relation: Relation,
}

impl Ranked for Match {
    #[inline(always)]
    fn rank(&self) -> u64 {
        self.body.slot().into()
    }
}

/// A checked shape to look for bodies in.
pub(crate) struct QueryRegion<'g> {
    shape: Placed<'g>,
    /// Holds the shape. If `is_aabb`, it is the shape, with each side rounded to nearest.
    bounds: PackedAabb,
    is_aabb: bool,
}

impl<'g> QueryRegion<'g> {
    #[inline(always)]
    pub fn of_point(point: Vec2) -> Result<Self> {
        check_point("point", point)?;
        Ok(Self::spanning(point, point))
    }

    #[inline(always)]
    pub fn of_box(corner_a: Vec2, corner_b: Vec2) -> Result<Self> {
        check_point("corner_a", corner_a)?;
        check_point("corner_b", corner_b)?;
        Ok(Self::spanning(corner_a, corner_b))
    }

    #[inline]
    pub fn of_shape(shape: &Shape<'g>) -> Result<Self> {
        Ok(Self::of_placed(shape.place("shape")?))
    }

    #[inline]
    pub(super) fn of_placed(shape: Placed<'g>) -> Self {
        if let Core::Box(a, b) = shape.core
            && shape.radius == 0.0
            && shape.placement.is_aligned()
        {
            let [a, b] = [a, b].mapped(|corner| PackedAabb::at(shape.placement.apply(corner)));
            return Self { shape, bounds: a.max(b), is_aabb: true };
        }
        Self { shape, bounds: shape.bounds().into(), is_aabb: false }
    }

    #[inline(always)]
    fn spanning(a: Vec2, b: Vec2) -> Self {
        let core = Core::Box(a, b).simplified();
        let shape = Placed::of_core(core, Placement::IDENTITY);
        Self { shape, bounds: PackedAabb::at(a).max(PackedAabb::at(b)), is_aabb: true }
    }
}

impl<'w> WorldView<'w> {
    /// What could pair with `body`, and where that body is.
    pub fn around(self, body: BodyId) -> Result<(Self, QueryRegion<'w>)> {
        let (view, slot) = self.seen_by(body)?;
        Ok((view, QueryRegion::of_placed(self.world.bodies.placed(slot))))
    }

    /// Stores the first matches, and returns how many there are.
    #[inline(always)]
    pub fn matches(&self, region: &QueryRegion<'_>, store: &mut impl Store<Item = Match>) -> usize {
        let mut ranking = Ranking::new(store, usize::MAX);
        let _ = self.each_meeting(
            region,
            #[inline(always)]
            |slot, relation| {
                if self.counts(relation) {
                    let label = self.world.ids.label(slot);
                    ranking.offer(move || Match { body: label.id, user: label.user, relation });
                }
                Continue(())
            },
        );
        ranking.finish()
    }

    pub fn has_match(&self, region: &QueryRegion<'_>) -> bool {
        let stop = |_, relation| if self.counts(relation) { Break(()) } else { Continue(()) };
        self.each_meeting(region, stop).is_break()
    }

    /// The closest relation of any body to the region.
    pub(super) fn closest_relation(&self, region: &QueryRegion<'_>) -> Relation {
        let mut closest = Relation::Apart;
        let _ = self.each_meeting(region, |_, relation| {
            closest = closest.max(relation);
            if closest == Relation::Overlapping { Break(()) } else { Continue(()) }
        });
        closest
    }

    #[inline(always)]
    fn counts(&self, relation: Relation) -> bool {
        relation > if self.skip_touching { Relation::Touching } else { Relation::Apart }
    }

    /// Visits at least the bodies that are not apart from the region, each with its relation.
    #[inline(always)]
    fn each_meeting(
        &self,
        region: &QueryRegion<'_>,
        mut visit: impl FnMut(u32, Relation) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !region.is_aabb
            && let Some(strip) = strip_of(&region.shape, region.bounds.into())
        {
            let mut flow = Continue(());
            self.nearest_to_strip(region.bounds.into(), strip, 0.0, &mut |slot, _| {
                flow = visit(slot, self.relate(&region.shape, slot));
                if flow.is_break() { -1.0 } else { 0.0 }
            });
            return flow;
        }
        self.tree.each_meeting(
            Aabb::from(region.bounds),
            self.accepts,
            #[inline(always)]
            |slots| {
                let (bodies, mut near, mut count) = (&self.world.bodies, [0; MOST_SLOTS], 0);
                let boxes = bodies.boxes();
                for &slot in slots {
                    prefetch(self.world.ids.labels(), slot as usize);
                    near[count] = slot;
                    count += usize::from(boxes[slot as usize].meets(region.bounds));
                }
                presort(&mut near, count);
                for &slot in &near[..count] {
                    if self.shows(slot) {
                        // Rounding keeps order, so only sides that come out equal need the exact test.
                        let both_aabbs =
                            region.is_aabb && bodies.fits()[slot as usize] >= BoxFit::ROUNDED;
                        let sure = both_aabbs && boxes[slot as usize].overlaps(region.bounds);
                        let relate = || self.relate(&region.shape, slot);
                        visit(slot, if sure { Relation::Overlapping } else { relate() })?;
                    }
                }
                Continue(())
            },
        )
    }

    #[inline(never)]
    fn relate(&self, shape: &Placed<'_>, slot: u32) -> Relation {
        #[cfg(test)]
        PanicSite::Query.panic_if_armed();
        let body = self.placed(slot);
        match self.asker {
            // The shape is the asker's, and each body sees its own choice of that one's tiles.
            Some((asker, _)) if self.world.bodies.has_layered_tiles(asker) => {
                let accepts = [u64::MAX, self.world.index.filter(slot).accepts];
                relate_out_of_line(&self.world.bodies.placed_for(asker, accepts), &body)
            }
            _ => relate_placed(shape, &body),
        }
    }
}

/// Sorts the first `count` slots if they are few, by a branchless rank sort. The later sort of the
/// results then meets them in order, and mispredicts no branch.
#[inline(always)]
fn presort(slots: &mut [u32], count: usize) {
    const FEW: usize = 8;
    let Some(few) = slots.first_chunk_mut::<FEW>().filter(|_| count <= FEW) else { return };
    // The slots that are left over get keys above all others, and no two keys are equal.
    let keys: [i32; FEW] = std::array::from_fn(|place| {
        select_unpredictable(place < count, few[place], 1 << SLOT_BITS | place as u32) as i32
    });
    let mut places = [0; FEW];
    for other in keys {
        places = std::array::from_fn(|place| places[place] + u32::from(other < keys[place]));
    }
    for (place, key) in places.into_iter().zip(keys) {
        few[place as usize % FEW] = key as u32;
    }
}

impl World {
    /// Makes `matches` the bodies that are not apart from `shape`.
    ///
    /// Their order depends only on the sequence of creations and destructions. This and every other
    /// query allocates only to lengthen its list.
    ///
    /// ```
    /// use graze2d::{BodyOptions, QueryFilter, Shape, World};
    ///
    /// let mut world = World::new()?;
    /// let barrel = world.create_body(&Shape::circle([3.0, 0.0], 1.0), BodyOptions::default())?;
    /// let mut caught = Vec::new();
    /// world.query_shape(&Shape::circle([0.0, 0.0], 2.5), QueryFilter::default(), &mut caught)?;
    /// assert_eq!(caught[0].body, barrel);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn query_shape(
        &self,
        shape: &Shape<'_>,
        filter: QueryFilter,
        matches: &mut Vec<Match>,
    ) -> Result<()> {
        list(&self.view(filter)?, &QueryRegion::of_shape(shape)?, matches)
    }

    /// [`World::query_shape`] for a point.
    pub fn query_point(
        &self,
        point: impl Into<Vec2>,
        filter: QueryFilter,
        matches: &mut Vec<Match>,
    ) -> Result<()> {
        list(&self.view(filter)?, &QueryRegion::of_point(point.into())?, matches)
    }

    /// [`World::query_shape`] for the box between two opposite corners, in any order.
    pub fn query_box(
        &self,
        corner_a: impl Into<Vec2>,
        corner_b: impl Into<Vec2>,
        filter: QueryFilter,
        matches: &mut Vec<Match>,
    ) -> Result<()> {
        list(&self.view(filter)?, &QueryRegion::of_box(corner_a.into(), corner_b.into())?, matches)
    }

    /// [`World::query_shape`] for a body, which may be disabled. As in pairs, the layers of both
    /// bodies must admit the other.
    pub fn query_body(
        &self,
        body: BodyId,
        filter: QueryFilter,
        matches: &mut Vec<Match>,
    ) -> Result<()> {
        let (view, region) = self.view(filter)?.around(body)?;
        list(&view, &region, matches)
    }

    /// Whether [`World::query_shape`] would find a body. Stops at the first.
    pub fn query_shape_any(&self, shape: &Shape<'_>, filter: QueryFilter) -> Result<bool> {
        Ok(self.view(filter)?.has_match(&QueryRegion::of_shape(shape)?))
    }

    /// Whether [`World::query_point`] would find a body.
    pub fn query_point_any(&self, point: impl Into<Vec2>, filter: QueryFilter) -> Result<bool> {
        Ok(self.view(filter)?.has_match(&QueryRegion::of_point(point.into())?))
    }

    /// Whether [`World::query_box`] would find a body.
    pub fn query_box_any(
        &self,
        corner_a: impl Into<Vec2>,
        corner_b: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<bool> {
        Ok(self.view(filter)?.has_match(&QueryRegion::of_box(corner_a.into(), corner_b.into())?))
    }

    /// Whether [`World::query_body`] would find a body.
    pub fn query_body_any(&self, body: BodyId, filter: QueryFilter) -> Result<bool> {
        let (view, region) = self.view(filter)?.around(body)?;
        Ok(view.has_match(&region))
    }
}

fn list(view: &WorldView<'_>, region: &QueryRegion<'_>, matches: &mut Vec<Match>) -> Result<()> {
    refill(matches, |matches| view.matches(region, matches))
}
