//! Many rays in one call, by ray packet traversal of the BVH.
//!
//! One ray's search waits for each load and mispredicts most turns. A packet goes down the tree
//! together instead, as far along each ray as the packet before needed. That guess decides only the
//! cost: a ray that finds nothing goes farther, and in the end alone.

use std::hint::select_unpredictable;

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::WorldView;
use super::cast::{BodyHit, FirstImpact};
use super::path::{BoundingCircleCast, CastPath};
use crate::broad::{BatchHits, LowerBound, SweptAabb};
use crate::error::Result;
use crate::math::input::{check_point, point_in_range};
use crate::math::simd::dispatch::vectorized;

/// The most rays that go together.
const PACKET: usize = 64;
/// How many rays are cast singly first, to estimate the distance to a hit.
const SAMPLE_RAYS: usize = 8;
/// How far each round looks, in mean distances to a hit.
const ROUNDS: [f32; 3] = [1.0, 3.0, 8.0];

/// The mean distance to a hit from outside, with recent rays counting most.
#[derive(Default)]
struct MeanHitDistance {
    distances: f32,
    hits: f32,
}

impl MeanHitDistance {
    #[inline(always)]
    fn note(&mut self, found: &Option<BodyHit>, motion: Vec2) {
        let fraction = found.map_or(0.0, |found| found.hit.fraction);
        self.distances += fraction * motion.length();
        self.hits += f32::from(fraction > 0.0);
    }

    fn take_mean(&mut self) -> f32 {
        let mean = if self.hits > 0.0 { self.distances / self.hits } else { f32::MAX };
        *self = Self { distances: self.distances * 0.75, hits: self.hits * 0.75 };
        mean
    }
}

/// The rays that go down the tree together, and what each has found.
struct RayPacket {
    /// Origins and motions.
    rays: [(Vec2, Vec2); PACKET],
    probes: [BoundingCircleCast; PACKET],
    /// Each ray's swept AABB, and the time up to which this round looks.
    sweeps: [(SweptAabb, f32); PACKET],
    /// The time up to which earlier rounds have looked.
    searched: [f32; PACKET],
    firsts: [FirstImpact; PACKET],
}

impl WorldView<'_> {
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
        let mut distance = MeanHitDistance::default();
        for item in 0..count.min(SAMPLE_RAYS) {
            let found = self.first_hit(&path_of(ray(item)));
            distance.note(&found, ray(item).1);
            report(item, found);
        }
        if count <= SAMPLE_RAYS {
            return Ok(());
        }
        let mut packet = RayPacket::new();
        for start in (SAMPLE_RAYS..count).step_by(PACKET) {
            let length = PACKET.min(count - start);
            (0..length).for_each(|place| packet.rays[place] = ray(start + place));
            packet.search(self, length, distance.take_mean());
            for place in 0..length {
                let found = packet.hit(self, place);
                distance.note(&found, packet.rays[place].1);
                report(start + place, found);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn path_of((origin, motion): (Vec2, Vec2)) -> CastPath<'static> {
    CastPath::of_checked_ray(origin, motion)
}

impl RayPacket {
    fn new() -> Self {
        let ray = (Vec2::ZERO, Vec2::X);
        Self {
            rays: [ray; PACKET],
            probes: [BoundingCircleCast::new(&path_of(ray)); PACKET],
            sweeps: [(path_of(ray).sweep(), 0.0); PACKET],
            searched: [0.0; PACKET],
            firsts: [FirstImpact::NONE; PACKET],
        }
    }

    /// Searches for the first `length` rays, which are expected to hit after about `mean`.
    fn search(&mut self, view: &WorldView<'_>, length: usize, mean: f32) {
        let (mut open, mut open_count) =
            (std::array::from_fn::<_, PACKET, _>(|ray| ray as u32), length);
        for ray in 0..length {
            let path = path_of(self.rays[ray]);
            (self.probes[ray], self.sweeps[ray].0) = (BoundingCircleCast::new(&path), path.sweep());
            (self.searched[ray], self.firsts[ray]) = (-1.0, FirstImpact::NONE);
        }
        for reach in ROUNDS {
            for ray in open[..open_count].iter().map(|&ray| ray as usize % PACKET) {
                self.sweeps[ray].1 =
                    (mean * self.probes[ray].pace * reach).min(self.firsts[ray].horizon);
            }
            let Self { rays, probes, sweeps, searched, firsts } = self;
            let mut round = Round { view, rays, probes, sweeps, searched, firsts };
            view.tree.each_within(sweeps, &open[..open_count], view.accepts, |mut candidates| {
                vectorized!(simd => {
                    round.tighten_bounds(simd, &mut candidates);
                    round.test_candidates(simd, &mut candidates);
                });
            });
            let opened = std::mem::take(&mut open_count);
            for next in 0..opened {
                let ray = open[next] as usize % PACKET;
                (self.searched[ray], open[open_count]) = (self.sweeps[ray].1, ray as u32);
                open_count += usize::from(!self.is_settled(ray));
            }
        }
    }

    /// Whether the ray has been searched as far as its first hit, or to its end.
    #[inline(always)]
    fn is_settled(&self, ray: usize) -> bool {
        self.searched[ray] >= self.firsts[ray].horizon
    }

    #[inline(always)]
    fn hit(&self, view: &WorldView<'_>, ray: usize) -> Option<BodyHit> {
        let found = self.firsts[ray].found();
        if !self.is_settled(ray) || found.is_some_and(|(impact, _)| impact.may_be_buried()) {
            return view.first_hit(&path_of(self.rays[ray]));
        }
        found.map(|(impact, id)| view.labelled((impact.hit(), id)))
    }
}

/// The parts of a [`RayPacket`] while the tree is searched.
struct Round<'a> {
    view: &'a WorldView<'a>,
    rays: &'a [(Vec2, Vec2); PACKET],
    probes: &'a [BoundingCircleCast; PACKET],
    sweeps: &'a [(SweptAabb, f32); PACKET],
    searched: &'a [f32; PACKET],
    firsts: &'a mut [FirstImpact; PACKET],
}

impl Round<'_> {
    /// Raises each cost to a time before which its ray does not hit its body.
    #[inline(always)]
    fn tighten_bounds<S: Simd>(
        &self,
        simd: S,
        BatchHits { queries, slots, costs }: &mut BatchHits<'_>,
    ) {
        let bodies = &self.view.world.bodies;
        let probe = |ray: u32| &self.probes[ray as usize % PACKET];
        let eights = queries.as_chunks::<8>().0.iter().zip(slots.as_chunks::<8>().0);
        for ((rays, slots), costs) in eights.zip(costs.as_chunks_mut::<8>().0) {
            let (lane, by_box) =
                (|lane: usize| (probe(rays[lane]), slots[lane]), f32x8::simd_from(simd, *costs));
            *costs = BoundingCircleCast::earliest_of_eight(bodies, lane, by_box).into();
        }
        for place in slots.len() / 8 * 8..slots.len() {
            costs[place] = probe(queries[place]).earliest(bodies, slots[place], costs[place]);
        }
    }

    /// Tests the candidates that are due in this round and can come first. The most promising one of
    /// each ray goes first, and nearly always rules out the rest.
    #[inline(always)]
    fn test_candidates<S: Simd>(
        &mut self,
        simd: S,
        BatchHits { queries, slots, costs }: &mut BatchHits<'_>,
    ) {
        let mut best = [u64::MAX; PACKET];
        for (place, (&ray, time)) in queries.iter().zip(costs.iter_mut()).enumerate() {
            let ray = ray as usize % PACKET;
            let is_due = (*time > self.searched[ray]) & (*time <= self.sweeps[ray].1);
            let bits = select_unpredictable(is_due, time.to_bits(), f32::INFINITY.to_bits());
            *time = f32::from_bits(bits);
            best[ray] = best[ray].min(u64::from(bits) << 32 | place as u64);
        }
        // Likely starts inside are kept apart from the others, to make that branch predictable.
        let (mut picks, mut counts) = ([[0; PACKET]; 2], [0; 2]);
        let chosen =
            queries.first().zip(queries.last()).map_or(0..0, |(&a, &b)| a as usize..b as usize + 1);
        for &key in &best[chosen] {
            let outside = usize::from(key >> 32 > 0);
            picks[outside][counts[outside] % PACKET] = key as u32;
            counts[outside] += usize::from(key >> 32 <= 1f32.to_bits().into());
        }
        for (picks, count) in picks.iter().zip(counts) {
            for place in picks[..count].iter().map(|&place| place as usize) {
                let time = std::mem::replace(&mut costs[place], f32::INFINITY);
                self.consider(simd, queries[place], slots[place], time);
            }
        }
        for ((&ray, &slot), &time) in queries.iter().zip(*slots).zip(&**costs) {
            self.consider(simd, ray, slot, time);
        }
    }

    #[inline(always)]
    fn consider<S: Simd>(&mut self, simd: S, ray: u32, slot: u32, time: f32) {
        let (view, ray) = (self.view, ray as usize % PACKET);
        let first = &mut self.firsts[ray];
        if time <= first.horizon && view.shows(slot) {
            let bounds = view.world.bodies.state(slot).bounds().into();
            let earliest = self.sweeps[ray].0.cost(simd, bounds).max(time);
            if earliest <= first.horizon {
                first.consider(view, &path_of(self.rays[ray]), slot, earliest);
            }
        }
    }
}
