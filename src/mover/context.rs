//! What stays the same throughout a move, and the mover's broad phase: finding the colliders and
//! edges near a region of positions.

use glam::{DVec2, Vec2};

use super::minkowski_obstacle::MinkowskiObstacle;
use super::mover_shape::MoverShape;
use super::options::{CheckedOptions, MoverOptions};
use crate::error::Result;
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::{MEASURE, OUTWARD, sums_are_exact};
use crate::math::exact::frame::Frame;
use crate::math::measure::unit;
use crate::math::relation::Relation;
use crate::query::relate_out_of_line;
use crate::shape::{Core, Placed, ShapeView};
use crate::world::WorldView;

/// The inputs of a move: the world, the moving shape and the options.
pub(super) struct MoveContext<'w> {
    pub view: WorldView<'w>,
    pub mover: MoverShape<'w>,
    pub options: CheckedOptions,
    /// While it drops, the least and greatest height of the mover at which one-way floors are open.
    pub open_heights: Option<(f64, f64)>,
}

/// Something to collide with: a body, or only the solid or only the one-way tiles of a tile map.
pub(super) struct Collider<'w> {
    pub slot: u32,
    pub shape: Placed<'w>,
    pub one_way: bool,
    /// If it is one-way, the unit normal of the side that blocks.
    pub facing: DVec2,
}

impl Collider<'_> {
    /// Whether it is solid and `shape` overlaps it. The answer is exact.
    pub fn is_overlapped_by(&self, shape: &Placed<'_>) -> bool {
        !self.one_way && relate_out_of_line(shape, &self.shape) == Relation::Overlapping
    }
}

/// Which bodies a stage of the move collides with, of those that pass the caller's filter. The
/// numbers are slots.
#[derive(Clone, Copy)]
pub(super) enum BodySet<'f> {
    All,
    AllBut(u32),
    Only(u32),
    Where(&'f dyn Fn(u32) -> bool),
    OneWayBodies {
        but: Option<u32>,
    },
    /// One-way bodies and tiles, also those that the mover is dropping through.
    OneWay {
        only: Option<u32>,
    },
}

impl<'w> MoveContext<'w> {
    /// `name` is the argument that holds `shape`.
    #[inline(always)]
    pub fn new(
        view: WorldView<'w>,
        name: &str,
        shape: Placed<'w>,
        options: &MoverOptions,
    ) -> Result<Self> {
        let (mover, options) = (MoverShape::new(name, shape)?, CheckedOptions::new(options)?);
        Ok(Self { view, mover, options, open_heights: None })
    }

    /// The AABB of all that the mover covers while its position is in `region`.
    #[inline]
    fn covered(&self, region: AabbF64) -> AabbF64 {
        AabbF64 { min: region.min + self.mover.bounds.min, max: region.max + self.mover.bounds.max }
    }

    /// Visits the colliders that the mover may meet while its position is in `region`, which is
    /// relative to `origin`.
    #[inline(never)]
    pub fn each_collider(
        &self,
        origin: Vec2,
        region: AabbF64,
        bodies: BodySet<'_>,
        visit: &mut dyn FnMut(&Collider<'w>),
    ) {
        self.each_collider_inline(origin, region, bodies, visit);
    }

    /// [`MoveContext::each_collider`] for the searches that every move makes. Each use is 4 KB of code.
    #[inline]
    pub fn each_collider_inline(
        &self,
        origin: Vec2,
        region: AabbF64,
        bodies: BodySet<'_>,
        mut visit: impl FnMut(&Collider<'w>),
    ) {
        let (AabbF64 { min, max }, origin) = (self.covered(region), origin.as_dvec2());
        let pad =
            (min.abs().max(max.abs()) + origin.abs()) * OUTWARD + f64::from(f32::MIN_POSITIVE);
        let bounds =
            Aabb { min: (min + origin - pad).as_vec2(), max: (max + origin + pad).as_vec2() };
        self.view.each_near(bounds, |slot| {
            let one_way = self.view.is_one_way(slot);
            let counts = match bodies {
                BodySet::All => true,
                BodySet::AllBut(left_out) => slot != left_out,
                BodySet::Only(only) => slot == only,
                BodySet::Where(counts) => counts(slot),
                BodySet::OneWay { only } => only.is_none_or(|only| slot == only),
                BodySet::OneWayBodies { but } => one_way && Some(slot) != but,
            };
            if !counts {
                return;
            }
            let shape = self.view.placed(slot);
            let split = match shape.core {
                Core::Geometry(geometry) if !one_way => geometry.split_one_way(),
                _ => &[],
            };
            for index in 0..split.len().max(1) {
                let core = split.get(index).map_or(shape.core, Core::Geometry);
                let one_way = one_way || index > 0;
                let facing = if one_way { self.closed_side(&shape) } else { DVec2::ZERO };
                let counts = match bodies {
                    BodySet::OneWay { .. } => facing != DVec2::ZERO,
                    _ => !(one_way && self.options.drops_through(facing)),
                };
                if counts {
                    let (shape, one_way) = (Placed { core, ..shape }, facing != DVec2::ZERO);
                    visit(&Collider { slot, shape, one_way, facing });
                }
            }
        });
    }

    /// The unit normal of the side on which a one-way shape blocks, or zero if it is solid.
    #[inline]
    fn closed_side(&self, shape: &Placed<'_>) -> DVec2 {
        self.options.one_way_side.map_or(self.options.up, |side| {
            let frame = Frame::new(shape.placement, shape.placement.position);
            unit(frame.turn(side)).unwrap_or_default()
        })
    }

    /// Visits the Minkowski obstacle of each edge of `collider` that is near `region`. A one-way
    /// collider gives only its points and the edges on its closed side. It may stop once `visit`
    /// returns false.
    #[inline]
    pub fn each_obstacle(
        &self,
        edges: &ShapeView<'_>,
        region: AabbF64,
        collider: &Collider<'_>,
        mut visit: impl FnMut(&MinkowskiObstacle) -> bool,
    ) {
        let Frame { placement, origin, .. } = edges.frame;
        let (mover, scale) = (&self.mover, region.size() + 2.0 * self.mover.reach());
        let own = mover.shape.core.bounds();
        let aligned = placement.is_aligned() && mover.shape.placement.is_aligned();
        edges.edges_near(&self.covered(region), |edge| {
            let (from, to) = (edge.segment.from, edge.segment.to);
            let is_closed = || {
                let normal = edge.segment.normal();
                let blocks = |normal| self.options.faces(normal, collider.facing);
                normal == DVec2::ZERO
                    || ((blocks(normal) || blocks(-normal))
                        && (edge.thin || blocks(edges.normal_at(&from, edge))))
            };
            if collider.one_way && !is_closed() {
                return true;
            }
            let radii = Vec2::new(edge.radius() as f32, mover.shape.radius);
            let terms = [from.local, to.local, placement.position, origin, own.min, own.max, radii];
            let mut obstacle = MinkowskiObstacle {
                error_bound: 16.0 * (from.error_bound + to.error_bound)
                    + (scale + edge.radius()) * 2.0 * MEASURE,
                exact: aligned && !edges.is_compound() && sums_are_exact(&terms),
                one_way: collider.one_way,
                facing: collider.facing,
                slot: collider.slot,
                parts: edges.part_run(edge),
                ..MinkowskiObstacle::new(mover, [from.at, to.at], edge.radius())
            };
            if !obstacle.exact {
                // Rounding may have shrunk the box, by much if the edge or its radius is vast.
                obstacle.bounds = obstacle.bounds.grown(obstacle.error_bound);
            }
            if mover.has_many_corners() && !obstacle.aim_at(mover, region) {
                return true;
            }
            visit(&obstacle)
        });
    }
}
