//! What a ray or a moving shape hits in a world.

use glam::Vec2;

use super::meet::Region;
use super::ranking::{Ranked, Ranking, Store, refill};
use super::{QueryFilter, View};
use crate::broad::{SLOT_BITS, Sweep};
use crate::error::{Result, error};
use crate::math::input::{check_point, point_in_range};
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::query::{Hit, Impact, Obstacles, cast_among, first_impact, relate_placed};
use crate::shape::{Core, Placed, Shape};
use crate::world::{BodyId, World};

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

/// A checked mover and its motion.
pub(crate) struct Path<'g> {
    mover: Placed<'g>,
    motion: Vec2,
}

impl<'g> Path<'g> {
    #[inline]
    pub fn of_shape(mover: &Shape<'g>, motion: Vec2) -> Result<Self> {
        let mover = mover.place("mover")?;
        check_point("motion", motion)?;
        Ok(Self { mover, motion })
    }

    #[inline]
    pub fn of_ray(origin: Vec2, motion: Vec2) -> Result<Self> {
        check_point("origin", origin)?;
        check_point("motion", motion)?;
        Ok(Self::of_checked_ray(origin, motion))
    }

    #[inline(always)]
    fn of_checked_ray(origin: Vec2, motion: Vec2) -> Self {
        let placement = Placement { position: origin, ..Placement::IDENTITY };
        Self { mover: Placed { core: Core::Point(Vec2::ZERO), radius: 0.0, placement }, motion }
    }
}

impl Obstacles for View<'_> {
    /// The slot, and whether the impact is at a corner.
    type Id = (u32, bool);

    fn first_impact(&mut self, mover: &Placed<'_>, motion: Vec2) -> Option<(Impact, Self::Id)> {
        let mut first: Option<(Impact, u32)> = None;
        self.cheapest_first(&Sweep::new(mover.bounds(), motion), 1.0, |slot, earliest| {
            if let Some(mut impact) = self.impact(mover, motion, slot) {
                // A time that rounding has put before its box's would count in some trees only.
                impact.time = impact.time.max(earliest.into());
                if first.is_none_or(|(first, its)| (impact.rank(), slot) < (first.rank(), its)) {
                    first = Some((impact, slot));
                }
            }
            first.map_or(1.0, |(first, _)| first.horizon() as f32)
        });
        first.map(|(impact, slot)| (impact, (slot, impact.at_corner)))
    }

    fn relation(&mut self, mover: &Placed<'_>) -> Relation {
        self.closest_relation(&Region::of_placed(*mover))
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
        relate_placed(mover, &self.0)
    }
}

impl View<'_> {
    #[inline]
    pub fn first_hit(mut self, path: &Path<'_>) -> Option<BodyHit> {
        cast_among(&path.mover, path.motion, &mut self).map(|found| self.labelled(found))
    }

    pub fn has_hit(mut self, &Path { ref mover, motion }: &Path<'_>) -> bool {
        let mut found = false;
        self.cheapest_first(&Sweep::new(mover.bounds(), motion), 1.0, |slot, _| {
            found = self.impact(mover, motion, slot).is_some();
            if found { -1.0 } else { 1.0 }
        });
        // A clear path can still end in an overlap once its end is rounded.
        found
            || (mover.has_area() && self.relation(&mover.moved_by(motion)) == Relation::Overlapping)
    }

    /// Stores the first of the hits on each body, and returns how many there are.
    pub fn hits(&self, path: &Path<'_>, store: &mut impl Store<Item = BodyHit>) -> usize {
        let mut ranking = Ranking::new(store, usize::MAX);
        self.cheapest_first(&Sweep::new(path.mover.bounds(), path.motion), 1.0, |slot, _| {
            let mut alone = Alone(self.world.bodies.placed(slot), slot);
            if let Some(found) = cast_among(&path.mover, path.motion, &mut alone) {
                ranking.offer(self.labelled(found));
            }
            1.0
        });
        ranking.finish()
    }

    /// Reports the first hit of each of `count` rays, given as origin and motion, if all are valid.
    #[inline]
    pub fn cast_rays(
        &self,
        count: usize,
        ray: impl Fn(usize) -> (Vec2, Vec2),
        mut report: impl FnMut(usize, Option<BodyHit>),
    ) -> Result<()> {
        for item in 0..count {
            let (origin, motion) = ray(item);
            if !(point_in_range(origin) & point_in_range(motion)) {
                check_point(format_args!("origins[{item}]"), origin)?;
                check_point(format_args!("motions[{item}]"), motion)?;
            }
        }
        for item in 0..count {
            let (origin, motion) = ray(item);
            report(item, self.first_hit(&Path::of_checked_ray(origin, motion)));
        }
        Ok(())
    }

    /// Takes no limit from other bodies, which would make the answer depend on their order.
    #[inline(never)]
    fn impact(&self, mover: &Placed<'_>, motion: Vec2, slot: u32) -> Option<Impact> {
        first_impact(mover, motion, &self.world.bodies.placed(slot), 1.0)
    }

    #[inline]
    fn labelled(&self, (hit, (slot, at_corner)): (Hit, (u32, bool))) -> BodyHit {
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
        Ok(self.view(filter)?.first_hit(&Path::of_shape(mover, motion.into())?))
    }

    /// Whether [`World::cast`] would hit. Stops at any body in the way.
    pub fn cast_any(
        &self,
        mover: &Shape<'_>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<bool> {
        Ok(self.view(filter)?.has_hit(&Path::of_shape(mover, motion.into())?))
    }

    /// Makes `hits` what [`cast`](crate::cast) gives for each body in the way, nearest first.
    pub fn cast_all(
        &self,
        mover: &Shape<'_>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
        hits: &mut Vec<BodyHit>,
    ) -> Result<()> {
        let (view, path) = (self.view(filter)?, Path::of_shape(mover, motion.into())?);
        refill(hits, |hits| view.hits(&path, hits))
    }

    /// [`World::cast`] of the point `origin`.
    pub fn cast_ray(
        &self,
        origin: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<BodyHit>> {
        Ok(self.view(filter)?.first_hit(&Path::of_ray(origin.into(), motion.into())?))
    }

    /// [`World::cast_any`] of the point `origin`: whether a line of sight is blocked.
    pub fn cast_ray_any(
        &self,
        origin: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<bool> {
        Ok(self.view(filter)?.has_hit(&Path::of_ray(origin.into(), motion.into())?))
    }

    /// [`World::cast_all`] of the point `origin`.
    pub fn cast_ray_all(
        &self,
        origin: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
        hits: &mut Vec<BodyHit>,
    ) -> Result<()> {
        let (view, path) = (self.view(filter)?, Path::of_ray(origin.into(), motion.into())?);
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
        for (name, length) in [("motions", motions.len()), ("hits", hits.len())] {
            if length != count {
                return Err(error!(
                    Argument,
                    "{name} has {length} entries, but origins has {count}"
                ));
            }
        }
        let ray = |item| (origins[item], motions[item]);
        self.view(filter)?.cast_rays(count, ray, |item, hit| hits[item] = hit)
    }
}
