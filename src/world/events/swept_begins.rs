//! The sweeps behind the latest begins, kept so that a caller can ask where a body was hit.

use glam::Vec2;

use super::sweep::{BodySweep, SweepHit};
use crate::broad::{CopyPass, SlotPair, make_room};
use crate::error::{Result, TryGrow, sum_heap_bytes};
use crate::math::array::Mapped;
use crate::math::input::within_limit;
use crate::math::sort::Introsort;
use crate::world::bodies::ids::{BodyId, Ids};

/// A hit of two sweeps, with the bodies that had its slots then.
#[derive(Clone, Copy, Debug)]
pub(super) struct SweptBegin {
    pub bodies: [BodyId; 2],
    pub hit: SweepHit,
}

/// In the order of their pairs.
#[derive(Debug, Default)]
pub(super) struct SweptBegins(pub Vec<SweptBegin>);

sum_heap_bytes!(SweptBegins: 0);

impl SweptBegins {
    /// Takes the `crossings` of a call. If older events are `waiting`, those of living bodies stay.
    pub fn renew(&mut self, waiting: bool, ids: &Ids, crossings: &[SweepHit]) -> Result<()> {
        let most = crossings.len() + if waiting { self.0.len() } else { 0 };
        make_room(&mut self.0, most)?;
        self.0.retain(|old| waiting && old.bodies.iter().all(|&body| ids.is_live(body)));
        let has_old = !self.0.is_empty();
        self.0.extend(crossings.iter().map(|&hit| SweptBegin {
            bodies: hit.pair.slots().mapped(|slot| ids.label(slot).id),
            hit,
        }));
        if has_old {
            self.0.introsort_by_key(|begin| begin.hit.pair);
        }
        Ok(())
    }

    /// The sweeps of two bodies that met at `fraction`.
    pub fn find(&self, bodies: [BodyId; 2], fraction: f32) -> Option<[BodySweep; 2]> {
        let pair = SlotPair::new(bodies[0].slot(), bodies[1].slot());
        let first = self.0.partition_point(|begin| begin.hit.pair < pair);
        (self.0[first..].iter())
            .take_while(|begin| begin.hit.pair == pair)
            .find(|begin| begin.bodies == bodies && begin.hit.fraction == fraction)
            .map(|begin| begin.hit.sweeps)
    }

    pub fn shift_origin(&mut self, origin: Vec2) {
        for sweep in self.0.iter_mut().flat_map(|begin| &mut begin.hit.sweeps) {
            sweep.start.position = within_limit(sweep.start.position - origin);
        }
    }

    /// A copy without spare room.
    pub fn trimmed(&self) -> Result<Self> {
        Vec::try_collect(self.0.iter().copied()).map(Self)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        pass.list(&mut self.0, &source.0)
    }
}
