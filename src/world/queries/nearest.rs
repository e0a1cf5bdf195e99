//! Nearest and k-nearest neighbour queries, by best-first search of the BVH.

use super::ranking::{Ranked, Ranking, Store, refill};
use super::slender::strip_of;
use super::{QueryFilter, WorldView};
use crate::broad::{BoxDistance, SLOT_BITS};
use crate::error::Result;
use crate::math::input::check_length;
use crate::query::{Gap, distance_placed, within_distance_placed};
use crate::shape::{Placed, Shape};
use crate::world::World;
use crate::world::bodies::ids::BodyId;

/// A body, and how far it is from what was asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
// The C API sorts these in a buffer of its own structs, so 32-bit targets must pad both alike.
#[repr(align(8))]
pub struct Neighbor {
    /// The body.
    pub body: BodyId,
    /// Its user value.
    pub user: u64,
    /// From the shape that was asked about to the body.
    pub gap: Gap,
}

impl Ranked for Neighbor {
    #[inline]
    fn rank(&self) -> u64 {
        u64::from(self.gap.distance.to_bits()) << SLOT_BITS | u64::from(self.body.slot())
    }
}

/// A checked shape, and how far from it to look.
pub(crate) struct Vicinity<'g> {
    shape: Placed<'g>,
    max_distance: Option<f32>,
}

impl<'g> Vicinity<'g> {
    pub fn new(shape: &Shape<'g>, max_distance: Option<f32>) -> Result<Self> {
        let shape = shape.place("shape")?;
        check_length("max_distance", max_distance.unwrap_or(0.0))?;
        Ok(Self { shape, max_distance })
    }
}

impl WorldView<'_> {
    pub fn nearest(&self, vicinity: &Vicinity<'_>) -> Option<Neighbor> {
        let mut nearest = None;
        self.k_nearest(vicinity, 1, &mut nearest);
        nearest
    }

    /// Stores up to `k` neighbours, and returns how many.
    pub fn k_nearest(
        &self,
        vicinity: &Vicinity<'_>,
        k: usize,
        store: &mut impl Store<Item = Neighbor>,
    ) -> usize {
        let mut ranking = Ranking::new(store, k);
        let reach = if k == 0 { -1.0 } else { vicinity.max_distance.unwrap_or(f32::MAX) };
        let mut visit = |slot, least| {
            if let Some(neighbor) = self.neighbor(vicinity, slot, least) {
                ranking.offer(move || neighbor);
            }
            ranking
                .cutoff()
                .map_or(reach, |rank| f32::from_bits((rank >> SLOT_BITS) as u32).min(reach))
        };
        let bounds = vicinity.shape.bounds();
        match strip_of(&vicinity.shape, bounds) {
            Some(strip) => self.nearest_to_strip(bounds, strip, reach, &mut visit),
            None => self.cheapest_first(&BoxDistance::new(bounds), reach, visit),
        }
        ranking.finish().min(k)
    }

    /// The body in `slot` as a neighbour, if it is near enough. `least` is a lower bound on its distance.
    #[inline(never)]
    fn neighbor(&self, vicinity: &Vicinity<'_>, slot: u32, least: f32) -> Option<Neighbor> {
        let (shape, body) = (&vicinity.shape, &self.placed(slot));
        if vicinity.max_distance.is_some_and(|most| !within_distance_placed(shape, body, most)) {
            return None;
        }
        let (mut gap, label) = (distance_placed(shape, body), self.world.ids.label(slot));
        // Rounding may put the distance below the bound that the search prunes by. Without this clamp the
        // answer would depend on the shape of the tree.
        gap.distance = gap.distance.max(least);
        let has_points = gap.distance < f32::MAX;
        has_points.then_some(Neighbor { body: label.id, user: label.user, gap })
    }
}

impl World {
    /// The body nearest to `shape`, if there is one within `max_distance`, which is decided exactly.
    /// Bodies that are not apart from the shape all tie, at 0.
    pub fn query_nearest(
        &self,
        shape: &Shape<'_>,
        max_distance: Option<f32>,
        filter: QueryFilter,
    ) -> Result<Option<Neighbor>> {
        Ok(self.view(filter)?.nearest(&Vicinity::new(shape, max_distance)?))
    }

    /// Makes `neighbors` up to `k` bodies within `max_distance` of `shape`, nearest first.
    pub fn query_k_nearest(
        &self,
        shape: &Shape<'_>,
        max_distance: Option<f32>,
        filter: QueryFilter,
        k: usize,
        neighbors: &mut Vec<Neighbor>,
    ) -> Result<()> {
        let (view, vicinity) = (self.view(filter)?, Vicinity::new(shape, max_distance)?);
        refill(neighbors, |neighbors| view.k_nearest(&vicinity, k, neighbors))
    }
}
