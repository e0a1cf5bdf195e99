//! Many shape casts in one call.
//!
//! A single cast searches the tree for its impact, and again for each place at which it may stop. Here a packet
//! goes down the tree together, once, and lists the bodies along each path. A path with many is cast singly.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::WorldView;
use super::cast::{BodyHit, FirstImpact};
use super::path::{BoundingCircleCast, CastPath};
use crate::broad::{BatchHits, LowerBound, SweptAabb};
use crate::error::Result;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::input::check_point;
use crate::math::packed_aabb::PackedAabb;
use crate::math::relation::Relation;
use crate::math::simd::baseline::baseline;
use crate::query::{Impact, Obstacles, cast_among, relate_placed};
use crate::shape::{Placed, Shape};

const PACKET: usize = 32;
/// A path with this many bodies along it is cast singly, which stops at the first hit.
const CROWD: usize = 8;
/// If most paths of a packet are that crowded, this many packets after it are cast singly without a list.
const PAUSE: usize = 15;

/// Shows the mover and the motion of an index to a visitor, and keeps its geometry alive meanwhile.
pub(crate) type Movers<'a> =
    &'a dyn Fn(usize, &mut dyn FnMut(&Shape<'_>, Vec2) -> Result<()>) -> Result<()>;

impl WorldView<'_> {
    /// Reports the first hit of each of `count` movers, if all are valid.
    pub fn cast_shapes(
        &self,
        count: usize,
        movers: Movers<'_>,
        report: &mut dyn FnMut(usize, Option<BodyHit>),
    ) -> Result<()> {
        for item in 0..count {
            movers(item, &mut |mover, motion| {
                mover.check(format_args!("movers[{item}]"))?;
                check_point(format_args!("motions[{item}]"), motion)
            })?;
        }
        let mut pause = 0;
        for start in (0..count).step_by(PACKET) {
            let (items, mut near) =
                (start..count.min(start + PACKET), [const { ArrayVec::new_const() }; PACKET]);
            let is_tried = pause == 0;
            if is_tried {
                self.list_near(items.clone(), movers, &mut near)?;
            }
            let crowded = near.iter().filter(|slots| slots.is_full()).count();
            pause = if crowded > PACKET / 2 { PAUSE } else { pause.saturating_sub(1) };
            for (item, slots) in items.zip(&near) {
                let mut found = None;
                if !(is_tried && slots.is_empty()) {
                    movers(item, &mut |mover, motion| {
                        let path = CastPath { mover: Placed::new(mover), motion };
                        let slots = (is_tried && !slots.is_full()).then_some(&slots[..]);
                        found = self.first_hit_among(&path, slots);
                        Ok(())
                    })?;
                }
                report(item, found);
            }
        }
        Ok(())
    }

    /// Lists the bodies that each of some movers may meet at any rounded place on its path, until a list is full.
    #[inline(never)]
    fn list_near(
        &self,
        items: std::ops::Range<usize>,
        movers: Movers<'_>,
        near: &mut [ArrayVec<u32, CROWD>; PACKET],
    ) -> Result<()> {
        let mut sweeps = ArrayVec::<_, PACKET>::new();
        for item in items {
            movers(item, &mut |mover, motion| {
                let bounds = PackedAabb::from(Placed::new(mover).bounds());
                let magnitude = (mover.pose.position.abs() + motion.abs()).max_element();
                let pad = PackedAabb::splat(kernel_error(magnitude + bounds.abs().max_lane()));
                sweeps.push((SweptAabb::new((bounds + pad).into(), motion), 1.0));
                Ok(())
            })?;
        }
        let all: [u32; PACKET] = std::array::from_fn(|place| place as u32);
        self.tree.each_within(&sweeps, &all[..sweeps.len()], self.accepts, |hits| {
            let BatchHits { queries, slots, .. } = hits;
            for (&place, &slot) in queries.iter().zip(slots).filter(|hit| self.shows(*hit.1)) {
                // A list that is full stands for any longer one.
                let _ = near[place as usize].try_push(slot);
            }
        });
        Ok(())
    }

    /// [`WorldView::first_hit`], given any list of the bodies along the path.
    #[inline(never)]
    fn first_hit_among(&self, path: &CastPath<'_>, slots: Option<&[u32]>) -> Option<BodyHit> {
        let Some(slots) = slots else { return self.first_hit(path) };
        let mut along = BodiesAlong { view: *self, slots, is_cast: false };
        cast_among(&path.mover, path.motion, &mut along).map(|found| self.labelled(found))
    }
}

/// A world for one cast, and the bodies along its path.
struct BodiesAlong<'a> {
    view: WorldView<'a>,
    slots: &'a [u32],
    /// Whether the path has been searched. Later casts are probes, which may leave it.
    is_cast: bool,
}

impl Obstacles for BodiesAlong<'_> {
    type Id = (u32, bool);

    #[inline(never)]
    fn first_impact(&mut self, mover: &Placed<'_>, motion: Vec2) -> Option<(Impact, Self::Id)> {
        if std::mem::replace(&mut self.is_cast, true) {
            return self.view.first_impact(mover, motion);
        }
        let (path, bodies) = (CastPath { mover: *mover, motion }, &self.view.world.bodies);
        let (sweep, probe, mut first) =
            (path.sweep(), BoundingCircleCast::new(&path), FirstImpact::NONE);
        for &slot in self.slots {
            let by_box = sweep.cost(baseline(), bodies.state(slot).bounds().into());
            let earliest = probe.earliest(bodies, slot, by_box);
            if earliest <= first.horizon {
                first.consider(&self.view, &path, slot, earliest);
            }
        }
        first.found()
    }

    #[inline(never)]
    fn relation(&mut self, mover: &Placed<'_>) -> Relation {
        let (boxes, bounds) = (self.view.world.bodies.boxes(), PackedAabb::from(mover.bounds()));
        let near = self.slots.iter().filter(|&&slot| boxes[slot as usize].meets(bounds));
        near.map(|&slot| relate_placed(mover, &self.view.placed(slot)))
            .fold(Relation::Apart, Ord::max)
    }
}
