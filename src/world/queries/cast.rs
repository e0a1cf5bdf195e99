//! Ray casts and shape casts against a world, by best-first search of the BVH.

use glam::Vec2;

use super::overlap::QueryRegion;
use super::path::{BoundingCircleCast, CastPath};
use super::ranking::{Ranked, Ranking, Store, refill};
use super::slender::strip_of;
use super::{QueryFilter, WorldView};
use crate::broad::SLOT_BITS;
use crate::error::{Result, check_same_count};
use crate::math::relation::Relation;
use crate::query::{
    Hit, Impact, Obstacles, cast_among, first_impact, ray_circle_fast_path, relate_out_of_line,
};
use crate::shape::{Placed, Shape};
use crate::world::World;
use crate::world::bodies::ids::BodyId;

/// Where a cast hits a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyHit {
    /// The body.
    pub body: BodyId,
    /// Its user value.
    pub user: u64,
    /// When and where.
    pub hit: Hit,
    at_corner: bool,
}

impl Ranked for BodyHit {
    #[inline]
    fn rank(&self) -> u64 {
        let Hit { fraction, started_inside, .. } = self.hit;
        let later = 1 + (u64::from(fraction.to_bits()) << 1 | u64::from(self.at_corner));
        (if started_inside { 0 } else { later }) << SLOT_BITS | u64::from(self.body.slot())
    }
}

/// The first impact so far.
#[derive(Clone, Copy)]
pub(super) struct FirstImpact {
    impact: Option<Impact>,
    /// The impact's rank, and below it the slot.
    rank: u64,
    /// The time after which no impact can outrank this one.
    pub horizon: f32,
}

impl FirstImpact {
    pub const NONE: Self = Self { impact: None, rank: u64::MAX, horizon: 1.0 };

    /// Takes the impact on the body in `slot` if it comes first. It is not before `earliest`.
    #[inline(always)]
    pub fn consider(
        &mut self,
        view: &WorldView<'_>,
        path: &CastPath<'_>,
        slot: u32,
        earliest: f32,
    ) {
        // The best rank that this body can have is its slot, for a start inside it.
        if self.rank > slot.into()
            && let Some(mut impact) = view.impact(path, slot)
        {
            // Rounding may put the time before the bound that the search prunes by. Without this clamp the
            // answer would depend on the shape of the tree.
            impact.time = impact.time.max(earliest.into());
            let rank = impact.rank() << SLOT_BITS | u64::from(slot);
            if rank < self.rank {
                *self = Self { impact: Some(impact), rank, horizon: impact.horizon() as f32 };
            }
        }
    }

    #[inline(always)]
    pub fn found(&self) -> Option<(Impact, (u32, bool))> {
        let slot = (self.rank % (1 << SLOT_BITS)) as u32;
        self.impact.map(|impact| (impact, (slot, impact.at_corner)))
    }
}

impl Obstacles for WorldView<'_> {
    /// The slot, and whether the impact is at a corner.
    type Id = (u32, bool);

    fn first_impact(&mut self, mover: &Placed<'_>, motion: Vec2) -> Option<(Impact, Self::Id)> {
        let (path, mut first) = (CastPath { mover: *mover, motion }, FirstImpact::NONE);
        let probe = BoundingCircleCast::new(&path);
        self.along(&path, |slot, by_box| {
            let earliest = probe.earliest(&self.world.bodies, slot, by_box);
            if earliest <= first.horizon {
                first.consider(self, &path, slot, earliest);
            }
            first.horizon
        });
        first.found()
    }

    fn relation(&mut self, mover: &Placed<'_>) -> Relation {
        self.closest_relation(&QueryRegion::of_placed(*mover))
    }
}

/// One body, as if there were no others.
struct Alone<'w>(Placed<'w>, u32);

impl Obstacles for Alone<'_> {
    type Id = (u32, bool);

    fn first_impact(&mut self, mover: &Placed<'_>, motion: Vec2) -> Option<(Impact, Self::Id)> {
        first_impact(mover, motion, &self.0, 1.0).map(|impact| (impact, (self.1, impact.at_corner)))
    }

    fn relation(&mut self, mover: &Placed<'_>) -> Relation {
        relate_out_of_line(mover, &self.0)
    }
}

impl WorldView<'_> {
    /// Visits the bodies that may be in the way, with a time before which each is not hit.
    #[inline(always)]
    fn along(&self, path: &CastPath<'_>, mut visit: impl FnMut(u32, f32) -> f32) {
        let bounds = path.mover.bounds();
        match strip_of(&path.mover, bounds) {
            Some(strip) => self.first_along_strip(bounds, strip, path.motion, &mut visit),
            None => self.cheapest_first(&path.sweep(), 1.0, visit),
        }
    }

    #[inline]
    pub fn first_hit(mut self, path: &CastPath<'_>) -> Option<BodyHit> {
        cast_among(&path.mover, path.motion, &mut self).map(|found| self.labelled(found))
    }

    pub fn has_hit(mut self, path: &CastPath<'_>) -> bool {
        let (&CastPath { ref mover, motion }, probe, mut found) =
            (path, BoundingCircleCast::new(path), false);
        self.along(path, |slot, by_box| {
            found = probe.earliest(&self.world.bodies, slot, by_box) <= 1.0
                && self.impact(path, slot).is_some();
            if found { -1.0 } else { 1.0 }
        });
        // A clear path can still end in an overlap once its end is rounded.
        found
            || (mover.has_area() && self.relation(&mover.moved_by(motion)) == Relation::Overlapping)
    }

    /// Stores the first of the hits on each body, and returns how many there are.
    pub fn hits(&self, path: &CastPath<'_>, store: &mut impl Store<Item = BodyHit>) -> usize {
        let mut ranking = Ranking::new(store, usize::MAX);
        self.along(path, |slot, _| {
            let mut alone = Alone(self.placed(slot), slot);
            if let Some(found) = cast_among(&path.mover, path.motion, &mut alone) {
                ranking.offer(move || self.labelled(found));
            }
            1.0
        });
        ranking.finish()
    }

    /// The impact on one body. It searches the whole motion, because stopping at another body's impact would
    /// make the answer depend on the order of the bodies.
    #[inline(always)]
    fn impact(&self, CastPath { mover, motion }: &CastPath<'_>, slot: u32) -> Option<Impact> {
        ray_circle_fast_path(mover, *motion, &self.world.bodies.placed(slot))
            .or_else(|| self.any_impact(mover, *motion, slot))
    }

    #[inline(never)]
    fn any_impact(&self, mover: &Placed<'_>, motion: Vec2, slot: u32) -> Option<Impact> {
        first_impact(mover, motion, &self.placed(slot), 1.0)
    }

    #[inline]
    pub(in crate::world) fn labelled(
        &self,
        (hit, (slot, at_corner)): (Hit, (u32, bool)),
    ) -> BodyHit {
        let label = self.world.ids.label(slot);
        BodyHit { body: label.id, user: label.user, hit, at_corner }
    }
}

impl World {
    /// Moves `mover` by `motion` and reports its first hit, by the rules of [`cast`](crate::cast).
    ///
    /// Going as far as the hit starts no overlap with any body that passes the filter. A start inside
    /// comes first, and a face beats a corner, so a floor of flush bodies acts as one.
    ///
    /// ```
    /// use graze2d::{BodyOptions, QueryFilter, Shape, Vec2, World};
    ///
    /// let mut world = World::new()?;
    /// world.create_body(&Shape::rectangle([-9.0, -1.0], [9.0, 0.0]), BodyOptions::default())?;
    /// let ball = Shape::circle([0.0, 3.0], 1.0);
    /// let landing = world.cast(&ball, [0.0, -4.0], QueryFilter::default())?.unwrap().hit;
    /// assert_eq!((landing.fraction, landing.normal), (0.5, Vec2::Y));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn cast(
        &self,
        mover: &Shape<'_>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<BodyHit>> {
        Ok(self.view(filter)?.first_hit(&CastPath::of_shape(mover, motion.into())?))
    }

    /// Whether [`World::cast`] would hit. Stops at any body in the way.
    pub fn cast_any(
        &self,
        mover: &Shape<'_>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<bool> {
        Ok(self.view(filter)?.has_hit(&CastPath::of_shape(mover, motion.into())?))
    }

    /// Makes `hits` what [`cast`](crate::cast) gives for each body in the way, nearest first.
    pub fn cast_all(
        &self,
        mover: &Shape<'_>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
        hits: &mut Vec<BodyHit>,
    ) -> Result<()> {
        let (view, path) = (self.view(filter)?, CastPath::of_shape(mover, motion.into())?);
        refill(hits, |hits| view.hits(&path, hits))
    }

    /// [`World::cast`] of the point `origin`.
    pub fn cast_ray(
        &self,
        origin: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<BodyHit>> {
        Ok(self.view(filter)?.first_hit(&CastPath::of_ray(origin.into(), motion.into())?))
    }

    /// [`World::cast_any`] of the point `origin`: whether a line of sight is blocked.
    pub fn cast_ray_any(
        &self,
        origin: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<bool> {
        Ok(self.view(filter)?.has_hit(&CastPath::of_ray(origin.into(), motion.into())?))
    }

    /// [`World::cast_all`] of the point `origin`.
    pub fn cast_ray_all(
        &self,
        origin: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
        hits: &mut Vec<BodyHit>,
    ) -> Result<()> {
        let (view, path) = (self.view(filter)?, CastPath::of_ray(origin.into(), motion.into())?);
        refill(hits, |hits| view.hits(&path, hits))
    }

    /// Sets each of `hits` to [`World::cast_ray`] of the origin and motion of the same index.
    pub fn cast_rays(
        &self,
        origins: &[Vec2],
        motions: &[Vec2],
        filter: QueryFilter,
        hits: &mut [Option<BodyHit>],
    ) -> Result<()> {
        let count = origins.len();
        check_same_count(("motions", motions.len()), ("origins", count))?;
        check_same_count(("hits", hits.len()), ("origins", count))?;
        let ray = |item| (origins[item], motions[item]);
        self.view(filter)?.cast_rays(count, ray, |item, hit| hits[item] = hit)
    }

    /// Sets each of `hits` to [`World::cast`] of the mover and motion of the same index.
    pub fn cast_shapes(
        &self,
        movers: &[Shape<'_>],
        motions: &[Vec2],
        filter: QueryFilter,
        hits: &mut [Option<BodyHit>],
    ) -> Result<()> {
        let count = movers.len();
        check_same_count(("motions", motions.len()), ("movers", count))?;
        check_same_count(("hits", hits.len()), ("movers", count))?;
        self.view(filter)?.cast_shapes(
            count,
            &|item, visit| visit(&movers[item], motions[item]),
            &mut |item, hit| hits[item] = hit,
        )
    }
}
