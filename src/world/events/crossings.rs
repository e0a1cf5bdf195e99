//! Continuous collision detection (CCD) for events: swept AABBs find what a fast body may have passed through
//! since its previous pose, and the time of impact decides.
//!
//! Where many bodies are fast, the fat AABB of each is stretched over its sweep. The pair cache then holds
//! their candidates, in order. A few sweeps, and long ones, each search the tree instead.

use super::fast_bodies::FastBodies;
use super::sweep::{BodySweep, SweepHit};
use crate::broad::{
    BroadPhase, LayerFilter, PairCache, SlotPair, WorkShare, large_size, make_room,
};
use crate::error::{Result, TryGrow, sum_heap_bytes};
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::packed_aabb::PackedAabb;
use crate::math::simd::prefetch::prefetch;
use crate::math::sort::Introsort;
use crate::world::bodies::Bodies;
use crate::world::bodies::ids::{Ids, Label};
use crate::world::narrow_phase::Pairs;

/// Fat AABBs are stretched if at least this many bodies are fast, and at least one body in this many is.
const BULK: usize = 16;
/// A sweep is long if it goes farther than this many large bodies are wide.
const LONG: f32 = 4.0;
/// With more candidates than this for each body, stretching does not pay, and is paused.
const MOST_CANDIDATES: usize = 12;
/// For how many searches stretching is paused.
const PAUSE: u8 = 255;

/// What sweeps are searched in.
#[derive(Clone, Copy)]
pub(super) struct SweepScene<'w> {
    pub ids: &'w Ids,
    pub bodies: &'w Bodies,
    pub index: &'w BroadPhase,
    pub pairs: &'w Pairs,
    pub fast: &'w FastBodies,
    /// The pairs that have begun already, and so need no sweep.
    pub open: &'w [[Label; 2]],
}

/// The search for what the sweeps meet. It keeps its memory, so that a warm call allocates nothing.
#[derive(Debug, Default)]
pub(super) struct CrossingSearch {
    /// The sweeps that search the tree, in slot order.
    singles: Vec<BodySweep>,
    /// The number of sweeps whose fat AABBs are stretched instead.
    stretched: usize,
    /// The farthest that a stretched sweep goes on either axis.
    longest: f32,
    /// How many more searches go without stretching.
    pause: u8,
    /// The boxes of whole sweeps, for pairs of two.
    swept_boxes: BroadPhase,
    /// The slot of each of those boxes.
    swept_slots: Vec<u32>,
    candidates: PairCache,
    spare: Vec<SlotPair>,
}

sum_heap_bytes!(CrossingSearch: singles, swept_boxes, swept_slots, candidates, spare);

impl CrossingSearch {
    /// Stretches the fat AABB of each fast body that has moved, or else lists its sweep as a single. Done before
    /// the pairs are refreshed, this spares a second refresh.
    pub fn gather(
        &mut self,
        fast: &FastBodies,
        bodies: &Bodies,
        index: &mut BroadPhase,
        pairs: &mut Pairs,
    ) -> Result<()> {
        let is_bulk = self.pause == 0
            && !pairs.candidates().is_from_obbs()
            && fast.fast.len() >= BULK.max(index.count() / BULK);
        let size = is_bulk.then(|| large_size(bodies.boxes())).flatten();
        let (longest, mut stretched) = (size.map_or(-1.0, |size| LONG * size.max_element()), 0);
        self.singles.clear();
        let (mut outcome, singles) = (Ok(()), &mut self.singles);
        let has_grown = index.stretch(
            fast.fast.iter(),
            #[inline(always)]
            |slot| {
                let sweep = fast.sweep_of(bodies, slot)?;
                if is_longer(&sweep, longest) {
                    singles.try_push(sweep).unwrap_or_else(|error| outcome = Err(error));
                    return None;
                }
                stretched += 1;
                // The padding holds all that a search of the tree would find.
                let swept = sweep.swept_box(bodies);
                Some(swept + PackedAabb::splat(kernel_error(swept.abs().max_lane())))
            },
        );
        (self.longest, self.stretched) = (longest, stretched);
        if has_grown {
            pairs.note_new_fat_boxes();
        }
        outcome
    }

    /// Gathers the sweeps, brings the pairs up to date, and returns the number of items that
    /// [`CrossingSearch::search_share`] goes through.
    pub fn prepare(
        &mut self,
        fast: &FastBodies,
        bodies: &mut Bodies,
        index: &mut BroadPhase,
        pairs: &mut Pairs,
    ) -> Result<usize> {
        self.pause = self.pause.saturating_sub(1);
        loop {
            let resets = index.resets();
            self.gather(fast, bodies, index, pairs)?;
            pairs.current(bodies, index)?;
            let (cache, singles) = (pairs.candidates(), self.singles.len());
            if self.stretched == 0 {
                return Ok(singles);
            }
            if cache.is_from_obbs() || cache.pairs().len() > MOST_CANDIDATES * index.count() {
                self.pause = PAUSE;
            } else if index.resets() == resets {
                return Ok(singles + self.stretched);
            }
        }
    }

    /// Appends a share of the crossings, but for those that [`CrossingSearch::finish`] adds.
    pub fn search_share(
        &self,
        scene: SweepScene<'_>,
        share: WorkShare,
        crossings: &mut Vec<SweepHit>,
    ) -> Result<()> {
        if self.stretched > 0 {
            self.cross_candidates(scene, share.of(scene.pairs.candidates().pairs()), crossings)?;
        }
        share.of(&self.singles).iter().try_for_each(|sweep| scene.cross_standing(sweep, crossings))
    }

    /// Completes the crossings of all shares, and puts them in slot order.
    pub fn finish(&mut self, scene: SweepScene<'_>, crossings: &mut Vec<SweepHit>) -> Result<()> {
        if !self.singles.is_empty() {
            self.cross_each_other(scene, crossings)?;
            crossings.introsort_by_key(|crossing| crossing.pair);
        }
        Ok(())
    }

    /// Sweeps the candidates that have a stretched sweep. If there are singles, pairs of two moving bodies
    /// are left to [`CrossingSearch::cross_each_other`].
    #[inline(never)]
    fn cross_candidates(
        &self,
        scene: SweepScene<'_>,
        mut candidates: &[SlotPair],
        crossings: &mut Vec<SweepHit>,
    ) -> Result<()> {
        let (SweepScene { bodies, fast, .. }, mut picks) = (scene, [SlotPair::default(); 256]);
        while !candidates.is_empty() {
            let chunk;
            (chunk, candidates) = candidates.split_at(candidates.len().min(picks.len()));
            let picks = scene.not_open(chunk, &mut picks);
            // First slots ascend, but second ones are anywhere.
            for slot in picks.iter().map(|pair| pair.slots()[1]) {
                bodies.prefetch(slot);
                fast.prefetch(slot);
                prefetch(scene.ids.labels(), slot as usize);
            }
            for pair in picks {
                let [a, b] = pair.slots();
                let (mover, target) = match (fast.sweep_of(bodies, a), fast.sweep_of(bodies, b)) {
                    (Some(a), Some(b)) if self.singles.is_empty() => (a, b),
                    (Some(a), None) => (a, BodySweep::standing(bodies, b)),
                    (None, Some(b)) => (b, BodySweep::standing(bodies, a)),
                    _ => continue,
                };
                if !is_longer(&mover, self.longest) {
                    scene.cross(&mover, &target, crossings)?;
                }
            }
        }
        Ok(())
    }

    /// Sweeps all moving fast bodies against each other. Two bullets can pass through each other far from
    /// where either ends up.
    #[inline(never)]
    fn cross_each_other(
        &mut self,
        scene: SweepScene<'_>,
        crossings: &mut Vec<SweepHit>,
    ) -> Result<()> {
        let SweepScene { bodies, index, fast, .. } = scene;
        let slots = || fast.fast.iter().filter(|&slot| index.contains(slot));
        // Bullets mostly ignore each other.
        let all =
            slots().map(|slot| index.filter(slot)).fold(LayerFilter::NONE, LayerFilter::union);
        if !all.admits(all) {
            return Ok(());
        }
        let count = self.singles.len() + self.stretched;
        self.swept_boxes.reserve(count.next_power_of_two())?;
        make_room(&mut self.swept_slots, count)?;
        (0..self.swept_slots.len() as u32).for_each(|number| self.swept_boxes.remove(number));
        self.swept_slots.clear();
        for (number, sweep) in (0..).zip(slots().filter_map(|slot| fast.sweep_of(bodies, slot))) {
            self.swept_slots.push(sweep.slot);
            self.swept_boxes.set_filter(number, index.filter(sweep.slot));
            self.swept_boxes.insert(number, sweep.swept_box(bodies));
        }
        for pair in self.candidates.refresh(&mut self.swept_boxes, None, &mut self.spare)? {
            let sweep = |number| fast.sweep_of(bodies, self.swept_slots[number as usize]);
            if let [Some(a), Some(b)] = pair.slots().mapped(sweep) {
                scene.cross_if_new(&a, &b, crossings)?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn is_longer(sweep: &BodySweep, length: f32) -> bool {
    let way = sweep.motion.translation.abs();
    (way.x > length) | (way.y > length)
}

#[inline(always)]
pub(super) fn slots_of([a, b]: &[Label; 2]) -> SlotPair {
    SlotPair::ordered(a.id.slot(), b.id.slot())
}

impl SweepScene<'_> {
    /// Whether an open pair is of two living bodies. Their slots may have gone to others.
    #[inline(always)]
    fn is_alive(&self, [a, b]: &[Label; 2]) -> bool {
        self.ids.is_live(a.id) && self.ids.is_live(b.id)
    }

    /// The open pairs from `pair` on.
    fn open_from(&self, pair: SlotPair) -> &[[Label; 2]] {
        &self.open[self.open.partition_point(|open| slots_of(open) < pair.with_note(0))..]
    }

    /// Those of some sorted pairs that are not open, by a merge without branches.
    #[inline(always)]
    fn not_open<'p>(&self, pairs: &[SlotPair], picks: &'p mut [SlotPair; 256]) -> &'p [SlotPair] {
        let (open, mut places, mut count) = (self.open_from(pairs[0]), (0, 0), 0);
        while let (Some(pair), Some(labels)) = (pairs.get(places.0), open.get(places.1)) {
            let (pair, other) = (pair.with_note(0), slots_of(labels));
            if !self.is_alive(labels) {
                places.1 += 1;
                continue;
            }
            picks[count % 256] = pair;
            count += usize::from(pair < other);
            places = (places.0 + usize::from(pair <= other), places.1 + usize::from(other <= pair));
        }
        let rest = &pairs[places.0..];
        picks[count..][..rest.len()].copy_from_slice(rest);
        &picks[..count + rest.len()]
    }

    /// Sweeps a body against those that have no sweep of their own.
    #[inline(never)]
    fn cross_standing(&self, sweep: &BodySweep, crossings: &mut Vec<SweepHit>) -> Result<()> {
        let (Self { bodies, index, fast, .. }, mut outcome) = (*self, Ok(()));
        let filter = index.filter(sweep.slot);
        let standing_box = |slot: u32| {
            (filter.admits(index.filter(slot)) && fast.sweep_of(bodies, slot).is_none())
                .then(|| bodies.state(slot).bounds().into())
        };
        index.tree().cheapest_first(
            &sweep.path(bodies),
            filter.accepts,
            1.0,
            standing_box,
            |slot, _| {
                let found = self.cross_if_new(sweep, &BodySweep::standing(bodies, slot), crossings);
                found.unwrap_or_else(|error| outcome = Err(error));
                1.0
            },
        );
        outcome
    }

    /// [`SweepScene::cross`] for a pair that may be open, or within a group.
    #[inline(never)]
    fn cross_if_new(
        &self,
        a: &BodySweep,
        b: &BodySweep,
        crossings: &mut Vec<SweepHit>,
    ) -> Result<()> {
        let pair = SlotPair::new(a.slot, b.slot);
        let is_open = |open: &[Label; 2]| slots_of(open) == pair && self.is_alive(open);
        if self.index.share_group(a.slot, b.slot)
            || self.open_from(pair).first().is_some_and(is_open)
        {
            return Ok(());
        }
        self.cross(a, b, crossings)
    }

    #[inline(always)]
    fn cross(&self, a: &BodySweep, b: &BodySweep, crossings: &mut Vec<SweepHit>) -> Result<()> {
        if let Some(crossing) = a.crossing(b, self.bodies, self.index, self.pairs.skips_touching())
        {
            make_room(crossings, crossings.len() + 1)?;
            crossings.push(crossing);
        }
        Ok(())
    }
}
