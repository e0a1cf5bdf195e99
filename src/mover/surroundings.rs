//! The edges near a mover. They are gathered once, since a move asks about the same few many times.

use glam::{DVec2, Vec2};

use super::minkowski_obstacle::MinkowskiObstacle;
use super::mover_shape::MoverShape;
use super::options::Rules;
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::{MEASURE, OUTWARD, sums_are_exact};
use crate::math::exact::frame::Frame;
use crate::math::pose::Placement;
use crate::math::relation::Relation;
use crate::math::tolerances::mover::{
    SKIN, SKIN_REACHES, SKIN_TRAVEL_REACHES, SKINS_PER_INNER_RADIUS,
};
use crate::query::relate_placed;
use crate::shape::{Core, Placed, ShapeView};
use crate::world::WorldView;

/// With more edges than this nearby, each question goes to the world instead.
const KEPT_BARRIERS: usize = 24;

/// What stays the same throughout a move.
pub(super) struct Setting<'w> {
    pub view: WorldView<'w>,
    pub mover: MoverShape<'w>,
    pub rules: Rules,
}

/// A body, or the solid or the one-way tiles of a map.
pub(super) struct Obstacle<'w> {
    pub slot: u32,
    pub shape: Placed<'w>,
    pub one_way: bool,
}

/// Which of the bodies in view are in the way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    All,
    AllBut(u32),
    Only(u32),
    OneWayBodies { but: Option<u32> },
}

pub(super) struct Surroundings<'w> {
    pub setting: &'w Setting<'w>,
    /// Where the mover starts. Every `f64` position is relative to it.
    pub origin: Vec2,
    among: Among,
    /// What rounding a position may change: a surface this near is touched.
    pub touch: f64,
    /// How deep a path may graze a barrier. Rounding the final position undoes it.
    pub skin: f64,
    /// The positions for which `barriers` is complete.
    known: Option<AabbF64>,
    barriers: [Option<MinkowskiObstacle>; KEPT_BARRIERS],
}

impl<'w> Surroundings<'w> {
    #[inline]
    pub fn new(setting: &'w Setting<'w>, origin: Vec2, travel: DVec2, among: Among) -> Self {
        let (mover, travel) = (&setting.mover, travel.abs().max_element());
        let scale = SKIN_REACHES * mover.reach() + travel.min(SKIN_TRAVEL_REACHES * mover.reach());
        let spacing = (f64::from(origin.abs().max_element()) + scale) * SKIN + travel * MEASURE;
        let skin = spacing.min(mover.inner_radius / SKINS_PER_INNER_RADIUS);
        let touch = skin.max(f64::from(origin.abs().max_element()) * SKIN);
        let barriers = [None; KEPT_BARRIERS];
        Self { setting, origin, among, touch, skin, known: None, barriers }
    }

    /// Keeps the barriers that positions in `region` can meet, if they are few. Returns whether the
    /// mover's centre starts in a solid, which no edge may show.
    #[inline]
    pub fn gather(&mut self, region: AabbF64) -> bool {
        let (mut count, mut buried) = (0, false);
        let Self { setting, origin, among, .. } = *self;
        let frame = Frame::new(Placement { position: origin, ..Placement::IDENTITY }, origin);
        let centre = frame.vertex(setting.mover.centre.as_vec2());
        setting.each_obstacle(origin, region, among, |obstacle| {
            let figure = ShapeView::new(&obstacle.shape, origin);
            buried |= !obstacle.one_way && figure.roughly_holds(&centre);
            setting.each_barrier(&figure, region, obstacle, |barrier| {
                count += 1;
                self.barriers.get_mut(count - 1).map(|place| *place = Some(*barrier)).is_some()
            });
        });
        self.known = (count <= KEPT_BARRIERS).then_some(region);
        buried
    }

    #[inline(always)]
    pub fn knows(&self, region: &AabbF64) -> bool {
        self.known.is_some_and(|it| (it.min.cmple(region.min) & region.max.cmple(it.max)).all())
    }

    /// Visits the barriers whose boxes meet `region`. Only the order within a body is fixed.
    #[inline(always)]
    pub fn each(&self, region: AabbF64, mut visit: impl FnMut(&MinkowskiObstacle)) {
        if !self.knows(&region) {
            return self.each_in_world(region, &mut visit);
        }
        for barrier in self.barriers.iter().map_while(Option::as_ref) {
            if meet(&barrier.bounds, &region) {
                visit(barrier);
            }
        }
    }

    #[inline(never)]
    fn each_in_world(&self, region: AabbF64, visit: &mut dyn FnMut(&MinkowskiObstacle)) {
        self.setting.each_obstacle(self.origin, region, self.among, |obstacle| {
            let figure = ShapeView::new(&obstacle.shape, self.origin);
            self.setting.each_barrier(&figure, region, obstacle, |barrier| {
                visit(barrier);
                true
            });
        });
    }

    /// Visits the solid obstacles that the mover overlaps at `position`, by the exact relation.
    #[inline(never)]
    pub fn each_overlapped(&self, position: Vec2, mut visit: impl FnMut(&Obstacle<'w>)) {
        let mover = self.setting.mover.at(position);
        self.setting.each_obstacle(position, AabbF64::default(), self.among, |obstacle| {
            if !obstacle.one_way && relate_placed(&mover, &obstacle.shape) == Relation::Overlapping
            {
                visit(obstacle);
            }
        });
    }

    pub fn overlaps(&self, position: Vec2) -> bool {
        let mut found = false;
        self.each_overlapped(position, |_| found = true);
        found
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

impl<'w> Setting<'w> {
    /// The points that the mover covers from some position in `region`.
    #[inline]
    fn covered(&self, region: AabbF64) -> AabbF64 {
        AabbF64 { min: region.min + self.mover.bounds.min, max: region.max + self.mover.bounds.max }
    }

    #[inline]
    pub fn each_obstacle(
        &self,
        origin: Vec2,
        region: AabbF64,
        among: Among,
        mut visit: impl FnMut(&Obstacle<'w>),
    ) {
        let (AabbF64 { min, max }, origin) = (self.covered(region), origin.as_dvec2());
        let pad =
            (min.abs().max(max.abs()) + origin.abs()) * OUTWARD + f64::from(f32::MIN_POSITIVE);
        let bounds =
            Aabb { min: (min + origin - pad).as_vec2(), max: (max + origin + pad).as_vec2() };
        self.view.each_near(bounds, |slot| {
            let one_way = self.view.is_one_way(slot);
            let counts = match among {
                Among::All => true,
                Among::AllBut(left_out) => slot != left_out,
                Among::Only(only) => slot == only,
                Among::OneWayBodies { but } => one_way && Some(slot) != but,
            };
            if !counts {
                return;
            }
            let shape = self.view.placed(slot);
            let split = match shape.core {
                Core::Geometry(geometry) if !one_way => geometry.split_one_way(),
                _ => None,
            };
            for half in 0..1 + usize::from(split.is_some()) {
                let core = split.map_or(shape.core, |halves| Core::Geometry(&halves[half]));
                let one_way = one_way || half == 1;
                if !(one_way && self.rules.drop_through) {
                    let one_way = one_way && self.rules.has_up();
                    visit(&Obstacle { slot, shape: Placed { core, ..shape }, one_way });
                }
            }
        });
    }

    /// May stop once `visit` returns false.
    #[inline]
    fn each_barrier(
        &self,
        figure: &ShapeView<'_>,
        region: AabbF64,
        obstacle: &Obstacle<'_>,
        mut visit: impl FnMut(&MinkowskiObstacle) -> bool,
    ) {
        let Frame { placement, origin, .. } = figure.frame;
        let (mover, scale) = (&self.mover, region.size() + 2.0 * self.mover.reach());
        let own = mover.shape.core.bounds();
        let aligned = placement.is_aligned() && mover.shape.placement.is_aligned();
        figure.edges_near(&self.covered(region), |edge| {
            let (from, to) = (edge.segment.from, edge.segment.to);
            let faces_up = || {
                let normal = edge.segment.normal();
                normal == DVec2::ZERO
                    || ((self.rules.is_floor(normal) || self.rules.is_floor(-normal))
                        && (edge.thin || self.rules.is_floor(figure.normal_at(&from, edge))))
            };
            if obstacle.one_way && !faces_up() {
                return true;
            }
            let radii = Vec2::new(edge.radius() as f32, mover.shape.radius);
            let terms = [from.local, to.local, placement.position, origin, own.min, own.max, radii];
            let barrier = MinkowskiObstacle {
                error_bound: 16.0 * (from.error_bound + to.error_bound)
                    + (scale + edge.radius()) * 2.0 * MEASURE,
                exact: aligned && !figure.is_compound() && sums_are_exact(&terms),
                one_way: obstacle.one_way,
                slot: obstacle.slot,
                parts: figure.run(edge),
                ..MinkowskiObstacle::new(mover, [from.at, to.at], edge.radius())
            };
            visit(&barrier)
        });
    }
}

#[inline(always)]
fn meet(a: &AabbF64, b: &AabbF64) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}

/// The box of a straight path.
#[inline(always)]
pub(super) fn path(from: DVec2, to: DVec2) -> AabbF64 {
    AabbF64 { min: from.min(to), max: from.max(to) }
}
