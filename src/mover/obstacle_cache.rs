//! A cache of the Minkowski obstacles near the mover. They are gathered once, since a move casts
//! against the same few many times.

use glam::{DVec2, Vec2};

use super::context::{BodySet, Collider, MoveContext};
use super::minkowski_obstacle::MinkowskiObstacle;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::MEASURE;
use crate::math::exact::frame::Frame;
use crate::math::pose::Placement;
use crate::math::tolerances::mover::{
    MAX_FLOOR_GAP_TANGENT, SKIN, SKIN_REACHES, SKIN_TRAVEL_REACHES, SKINS_PER_INNER_RADIUS,
};
use crate::shape::ShapeView;

/// With more edges than this nearby, nothing is cached and each query searches the world.
const CACHED_OBSTACLES: usize = 28;

/// The obstacles around one starting position, with the tolerances that suit that place.
pub(super) struct ObstacleCache<'w> {
    pub context: &'w MoveContext<'w>,
    /// Where the mover starts. Every `f64` position is relative to it.
    pub origin: Vec2,
    pub bodies: BodySet<'w>,
    /// A surface this near counts as touched. It covers what rounding a position may change.
    pub touch_distance: f64,
    /// How deep a path may graze an obstacle. Rounding the final position undoes it.
    pub skin: f64,
    /// The skin as it was at first. One-way platforms keep it when a move is tried again with a
    /// thinner one, or a mover that a tight fit holds a hair deep in one would fall through.
    one_way_skin: f64,
    /// Whether casts stop at slots that have no free position in them. That takes much longer.
    pub closes_slots: bool,
    /// The region of positions for which `obstacles` is complete, if there is one.
    cached_region: Option<AabbF64>,
    obstacles: [Option<MinkowskiObstacle>; CACHED_OBSTACLES],
}

impl<'w> ObstacleCache<'w> {
    /// An empty cache for a move of about `travel` from `origin`.
    #[inline]
    pub fn new(
        context: &'w MoveContext<'w>,
        origin: Vec2,
        travel: DVec2,
        bodies: BodySet<'w>,
    ) -> Self {
        let (mover, travel) = (&context.mover, travel.abs().max_element());
        let scale = SKIN_REACHES * mover.reach() + travel.min(SKIN_TRAVEL_REACHES * mover.reach());
        let spacing = (f64::from(origin.abs().max_element()) + scale) * SKIN + travel * MEASURE;
        let skin = spacing.min(mover.inner_radius / SKINS_PER_INNER_RADIUS);
        let touch_distance = skin.max(f64::from(origin.abs().max_element()) * SKIN);
        let obstacles = [None; CACHED_OBSTACLES];
        Self {
            context,
            origin,
            bodies,
            touch_distance,
            skin,
            one_way_skin: skin,
            closes_slots: false,
            cached_region: None,
            obstacles,
        }
    }

    /// Empties the cache, for a move from another origin.
    #[inline(never)]
    pub fn restart(&mut self, origin: Vec2, travel: DVec2) {
        *self = Self::new(self.context, origin, travel, self.bodies);
    }

    /// Caches the obstacles that positions in `region` can meet, if they fit. Returns whether the
    /// mover's centre starts inside a solid, since an overlap that deep may involve no edge.
    #[inline]
    pub fn gather(&mut self, region: AabbF64) -> bool {
        let (mut count, mut buried) = (0, false);
        let Self { context, origin, bodies, .. } = *self;
        let frame = Frame::new(Placement { position: origin, ..Placement::IDENTITY }, origin);
        let centre = frame.vertex(context.mover.centre.as_vec2());
        context.each_collider_inline(origin, region, bodies, |collider| {
            let edges = ShapeView::new(&collider.shape, origin);
            buried |= !collider.one_way && edges.roughly_holds(&centre);
            context.each_obstacle(&edges, region, collider, |obstacle| {
                count += 1;
                self.obstacles.get_mut(count - 1).map(|place| *place = Some(*obstacle)).is_some()
            });
        });
        self.cached_region = (count <= CACHED_OBSTACLES).then_some(region);
        buried
    }

    /// Whether the cache holds every obstacle that positions in `region` can meet.
    #[inline(always)]
    pub fn covers(&self, region: &AabbF64) -> bool {
        self.cached_region.is_some_and(|it| it.contains(region))
    }

    /// Visits the obstacles whose AABBs meet `region`. Those of one body come in a fixed order, but
    /// the bodies do not.
    #[inline(always)]
    pub fn each(&self, region: AabbF64, mut visit: impl FnMut(&MinkowskiObstacle)) {
        if !self.covers(&region) {
            return self.each_in_world(region, &mut visit);
        }
        for obstacle in self.obstacles.iter().map_while(Option::as_ref) {
            if obstacle.bounds.meets(&region) {
                visit(obstacle);
            }
        }
    }

    #[inline(never)]
    fn each_in_world(&self, region: AabbF64, visit: &mut dyn FnMut(&MinkowskiObstacle)) {
        self.context.each_collider(self.origin, region, self.bodies, &mut |collider| {
            let edges = ShapeView::new(&collider.shape, self.origin);
            self.context.each_obstacle(&edges, region, collider, |obstacle| {
                visit(obstacle);
                true
            });
        });
    }

    /// Visits the solid colliders that the mover overlaps at `position`, by the exact relation.
    pub fn each_overlapped(&self, position: Vec2, visit: &mut dyn FnMut(&Collider<'w>)) {
        let mover = self.context.mover.at(position);
        self.context.each_collider(position, AabbF64::default(), self.bodies, &mut |collider| {
            if collider.is_overlapped_by(&mover) {
                visit(collider);
            }
        });
    }

    /// Whether the mover overlaps anything solid at `position`. The answer is exact.
    pub fn overlaps(&self, position: Vec2) -> bool {
        let (mover, mut found) = (self.context.mover.at(position), false);
        self.context.each_collider(position, AabbF64::default(), self.bodies, &mut |collider| {
            found = found || collider.is_overlapped_by(&mover);
        });
        found
    }

    #[inline(always)]
    pub fn skin_of(&self, obstacle: &MinkowskiObstacle) -> f64 {
        if obstacle.one_way { self.one_way_skin } else { self.skin }
    }

    /// The widest gap to a floor that rounding explains.
    #[inline]
    pub fn floor_gap(&self) -> f64 {
        self.touch_distance * (1.0 + self.context.options.floor_tangent.min(MAX_FLOOR_GAP_TANGENT))
    }

    /// Whether a one-way obstacle stops a mover that meets it at `position` with this normal.
    #[inline]
    pub fn is_closed(&self, obstacle: &MinkowskiObstacle, position: DVec2, normal: DVec2) -> bool {
        let options = &self.context.options;
        let is_open = |(least, most): (f64, f64)| {
            (least..=most).contains(&options.up.dot(self.origin.as_dvec2() + position))
                && options.is_floor(normal)
                && !matches!(self.bodies, BodySet::OneWay { .. })
        };
        options.faces(normal, obstacle.facing) && !self.context.open_heights.is_some_and(is_open)
    }

    /// The position that is `offset` from the origin, rounded to nearest.
    #[inline]
    pub fn rounded(&self, offset: DVec2) -> Vec2 {
        (self.origin.as_dvec2() + offset).as_vec2()
    }

    #[inline]
    pub fn offset_of(&self, position: Vec2) -> DVec2 {
        position.as_dvec2() - self.origin.as_dvec2()
    }
}
