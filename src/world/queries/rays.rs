//! Many rays in one call.
//!
//! One ray's search waits for each load and mispredicts most turns. A volley goes down the tree
//! together instead, as far along each ray as the volley before needed. That guess decides only the
//! cost: a ray that finds nothing goes farther, and in the end alone.

use glam::Vec2;

use super::View;
use super::cast::{BodyHit, First};
use super::path::{Path, Probe};
use crate::broad::tree::MOST_FOUND;
use crate::broad::{Gauge, Sweep};
use crate::error::Result;
use crate::math::input::{check_point, point_in_range};
use crate::math::simd::vectorized;

/// The most rays that go together.
const VOLLEY: usize = 64;
/// So many rays go alone, to give the first guess.
const SCOUTS: usize = 8;
/// How far each round looks, in mean distances to a hit.
const ROUNDS: [f32; 2] = [1.25, 5.0];

/// The mean distance to a hit from outside, with recent rays counting most.
#[derive(Default)]
struct Range {
    distances: f32,
    hits: f32,
}

impl Range {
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

struct Volley {
    /// Origins and motions.
    rays: [(Vec2, Vec2); VOLLEY],
    probes: [Probe; VOLLEY],
    /// Each with the time up to which this round looks.
    sweeps: [(Sweep, f32); VOLLEY],
    /// The time up to which earlier rounds have looked.
    searched: [f32; VOLLEY],
    firsts: [First; VOLLEY],
}

impl View<'_> {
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
        let mut range = Range::default();
        for item in 0..count.min(SCOUTS) {
            let found = self.first_hit(&path_of(ray(item)));
            range.note(&found, ray(item).1);
            report(item, found);
        }
        if count <= SCOUTS {
            return Ok(());
        }
        let mut volley = Volley::new();
        for start in (SCOUTS..count).step_by(VOLLEY) {
            let length = VOLLEY.min(count - start);
            (0..length).for_each(|place| volley.rays[place] = ray(start + place));
            volley.fire(self, length, range.take_mean());
            for place in 0..length {
                let found = volley.hit(self, place);
                range.note(&found, volley.rays[place].1);
                report(start + place, found);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn path_of((origin, motion): (Vec2, Vec2)) -> Path<'static> {
    Path::of_checked_ray(origin, motion)
}

impl Volley {
    fn new() -> Self {
        let ray = (Vec2::ZERO, Vec2::X);
        Self {
            rays: [ray; VOLLEY],
            probes: [Probe::new(&path_of(ray)); VOLLEY],
            sweeps: [(path_of(ray).sweep(), 0.0); VOLLEY],
            searched: [0.0; VOLLEY],
            firsts: [First::NONE; VOLLEY],
        }
    }

    /// Searches for the first `length` rays, which are expected to hit after about `mean`.
    fn fire(&mut self, view: &View<'_>, length: usize, mean: f32) {
        let (mut open, mut open_count) =
            (std::array::from_fn::<_, VOLLEY, _>(|ray| ray as u32), length);
        for ray in 0..length {
            let path = path_of(self.rays[ray]);
            (self.probes[ray], self.sweeps[ray].0) = (Probe::new(&path), path.sweep());
            (self.searched[ray], self.firsts[ray]) = (-1.0, First::NONE);
        }
        for reach in ROUNDS {
            for ray in open[..open_count].iter().map(|&ray| ray as usize % VOLLEY) {
                self.sweeps[ray].1 =
                    (mean * self.probes[ray].pace * reach).min(self.firsts[ray].horizon);
            }
            let mut firsts = Judge { view, rays: &self.rays, firsts: &mut self.firsts };
            view.tree.each_within(&self.sweeps, &open[..open_count], view.accepts, |rays, slots| {
                let mut times = [0.0; MOST_FOUND];
                vectorized!(simd => for ((time, &ray), &slot) in times.iter_mut().zip(rays).zip(slots) {
                    let (ray, bodies) = (ray as usize % VOLLEY, &view.world.bodies);
                    let by_box = self.sweeps[ray].0.cost(simd, bodies.spot(slot).bounds().into());
                    let earliest = self.probes[ray].earliest(bodies, slot, by_box);
                    let is_due = (earliest > self.searched[ray]) & (earliest <= self.sweeps[ray].1);
                    *time = std::hint::select_unpredictable(is_due & view.shows(slot), earliest, f32::INFINITY);
                });
                firsts.judge(rays, slots, &mut times);
            });
            let opened = std::mem::take(&mut open_count);
            for next in 0..opened {
                let ray = open[next] as usize % VOLLEY;
                (self.searched[ray], open[open_count]) = (self.sweeps[ray].1, ray as u32);
                open_count += usize::from(!self.is_settled(ray));
            }
        }
    }

    #[inline(always)]
    fn is_settled(&self, ray: usize) -> bool {
        self.searched[ray] >= self.firsts[ray].horizon
    }

    #[inline(always)]
    fn hit(&self, view: &View<'_>, ray: usize) -> Option<BodyHit> {
        if !self.is_settled(ray) {
            return view.first_hit(&path_of(self.rays[ray]));
        }
        self.firsts[ray].found().map(|(impact, id)| view.labelled((impact.hit(), id)))
    }
}

struct Judge<'a> {
    view: &'a View<'a>,
    rays: &'a [(Vec2, Vec2); VOLLEY],
    firsts: &'a mut [First; VOLLEY],
}

impl Judge<'_> {
    /// Considers the slots that can come first for their rays, given a time before which each cannot.
    /// The most promising one of each ray goes first, and nearly always rules out the rest.
    fn judge(&mut self, rays: &[u32], slots: &[u32], times: &mut [f32; MOST_FOUND]) {
        let mut best = [u64::MAX; VOLLEY];
        for (place, (&ray, time)) in rays.iter().zip(&*times).enumerate() {
            let best = &mut best[ray as usize % VOLLEY];
            *best = (*best).min(u64::from(time.abs().to_bits()) << 32 | place as u64);
        }
        // Likely starts inside are kept apart from the others, to make the branch predictable.
        let (mut picks, mut counts) = ([[0; VOLLEY]; 2], [0; 2]);
        for key in best {
            let outside = usize::from(key >> 32 > 0);
            picks[outside][counts[outside] % VOLLEY] = key as u32;
            counts[outside] += usize::from(key >> 32 <= 1f32.to_bits().into());
        }
        for (picks, count) in picks.iter().zip(counts) {
            for place in picks[..count].iter().map(|&place| place as usize) {
                self.consider(
                    rays[place],
                    slots[place],
                    std::mem::replace(&mut times[place], f32::INFINITY),
                );
            }
        }
        for ((&ray, &slot), &time) in rays.iter().zip(slots).zip(&*times) {
            self.consider(ray, slot, time);
        }
    }

    #[inline(always)]
    fn consider(&mut self, ray: u32, slot: u32, earliest: f32) {
        let ray = ray as usize % VOLLEY;
        if earliest <= self.firsts[ray].horizon {
            self.firsts[ray].consider(self.view, &path_of(self.rays[ray]), slot, earliest);
        }
    }
}
