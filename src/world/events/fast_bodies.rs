//! Continuous collision detection (CCD) for events: swept AABBs find what a fast body may have passed
//! through since its previous pose, and the time of impact decides.

use glam::Vec2;

use super::sweep::{BodySweep, SweepHit};
use crate::broad::{
    BroadPhase, CopyPass, LayerFilter, PairCache, SlotPair, SlotSet, SweptAabb, WorkShare, lengthen,
};
use crate::error::{Result, TryGrow, sum_heap_bytes};
use crate::math::array::Mapped;
use crate::math::input::within_limit;
use crate::math::packed_aabb::PackedAabb;
use crate::math::sort::Introsort;
use crate::query::Motion;
use crate::world::bodies::Bodies;

/// The fast bodies of a world. Takes no memory until a world has a fast body.
#[derive(Debug, Default)]
pub(in crate::world) struct FastBodies {
    fast: SlotSet,
    /// For each fast slot, the position and angle that its next sweep starts from.
    starts: Vec<(Vec2, f32)>,
    scratch: Scratch,
}

sum_heap_bytes!(FastBodies: fast, starts, scratch);

/// Working memory, kept so that a warm call allocates nothing.
#[derive(Debug, Default)]
struct Scratch {
    /// In slot order.
    sweeps: Vec<BodySweep>,
    /// The boxes of whole sweeps, numbered as `sweeps` is.
    swept_boxes: BroadPhase,
    swept_box_count: u32,
    candidates: PairCache,
    spare: Vec<SlotPair>,
    crossings: Vec<SweepHit>,
}

sum_heap_bytes!(Scratch: sweeps, swept_boxes, candidates, spare, crossings);

impl FastBodies {
    pub fn is_in_use(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Makes room for any of the slots below `slots` to be fast.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.fast.reserve(slots)?;
        lengthen(&mut self.starts, slots, (Vec2::ZERO, 0.0))
    }

    /// Makes a reserved slot fast, with a sweep that starts where it stands.
    pub fn start(&mut self, slot: u32, bodies: &Bodies) {
        let state = bodies.state(slot);
        self.start_from(slot, (state.position, state.angle));
    }

    /// Makes a reserved slot fast, with a sweep that starts at this position and angle.
    pub fn start_from(&mut self, slot: u32, start: (Vec2, f32)) {
        self.starts[slot as usize] = start;
        self.fast.insert(slot);
    }

    pub fn start_of(&self, slot: u32) -> (Vec2, f32) {
        self.starts[slot as usize]
    }

    pub(super) fn shift_origin(&mut self, origin: Vec2) {
        for slot in self.fast.iter() {
            let (position, _) = &mut self.starts[slot as usize];
            *position = within_limit(*position - origin);
        }
    }

    pub fn stop(&mut self, slot: u32) {
        self.fast.remove(slot);
    }

    pub(super) fn restart_all(&mut self, bodies: &Bodies) {
        for slot in self.fast.iter() {
            self.starts[slot as usize] = (bodies.state(slot).position, bodies.state(slot).angle);
        }
    }

    /// Finds the sweeps of the fast bodies that have moved, and says how many there are.
    pub fn gather(&mut self, bodies: &Bodies, index: &BroadPhase) -> Result<usize> {
        let sweeps = &mut self.scratch.sweeps;
        sweeps.clear();
        for slot in self.fast.iter().filter(|&slot| index.contains(slot)) {
            let (position, angle) = self.starts[slot as usize];
            let sweep = BodySweep::since(bodies, slot, position, angle);
            if sweep.motion != Motion::default() {
                sweeps.try_push(sweep)?;
            }
        }
        Ok(sweeps.len())
    }

    /// Appends what a share of the gathered sweeps meet among the bodies that have none.
    pub fn cross_share(
        &self,
        scene: (&Bodies, &BroadPhase),
        needs_overlap: bool,
        share: WorkShare,
        crossings: &mut Vec<SweepHit>,
    ) -> Result<()> {
        cross_standing(&self.scratch.sweeps, scene, needs_overlap, share, crossings)
    }

    /// The pairs that the layers admit and that met during the sweeps, in slot order. With
    /// `needs_overlap`, a touch is not enough. `shares` has all that [`FastBodies::cross_share`] gave, if a job ran it.
    pub(super) fn crossings(
        &mut self,
        (bodies, index): (&Bodies, &BroadPhase),
        needs_overlap: bool,
        shares: Option<&mut Vec<SweepHit>>,
    ) -> Result<&[SweepHit]> {
        if shares.is_none() {
            self.gather(bodies, index)?;
        }
        let Scratch { sweeps, crossings, .. } = &mut self.scratch;
        crossings.clear();
        match shares {
            Some(shares) => std::mem::swap(crossings, shares),
            None => {
                cross_standing(sweeps, (bodies, index), needs_overlap, WorkShare::WHOLE, crossings)?
            }
        }
        if !sweeps.is_empty() {
            self.scratch.cross_each_other(bodies, index, needs_overlap)?;
            self.scratch.crossings.introsort_by_key(|crossing| crossing.pair);
        }
        Ok(&self.scratch.crossings)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { fast, starts, scratch: _ } = source;
        self.fast.copy_from(fast, pass)?;
        pass.list(&mut self.starts, starts)
    }
}

/// Sweeps a share of the moving fast bodies against the bodies that have no sweep of their own.
#[inline(never)]
fn cross_standing(
    sweeps: &[BodySweep],
    (bodies, index): (&Bodies, &BroadPhase),
    needs_overlap: bool,
    share: WorkShare,
    crossings: &mut Vec<SweepHit>,
) -> Result<()> {
    let mut outcome = Ok(());
    for sweep in share.of(sweeps) {
        let filter = index.filter(sweep.slot);
        let standing_box = |slot: u32| {
            let stands = || sweeps.binary_search_by_key(&slot, |sweep| sweep.slot).is_err();
            (filter.admits(index.filter(slot)) && !index.share_group(sweep.slot, slot) && stands())
                .then(|| bodies.state(slot).bounds().into())
        };
        let swept_box = SweptAabb::new(sweep.start_box(bodies).into(), sweep.motion.translation);
        index.tree().cheapest_first(&swept_box, filter.accepts, 1.0, standing_box, |slot, _| {
            if let Some(crossing) =
                sweep.crossing(&BodySweep::standing(bodies, slot), bodies, index, needs_overlap)
                && let Err(error) = crossings.try_push(crossing)
            {
                outcome = Err(error);
            }
            1.0
        });
    }
    outcome
}

impl Scratch {
    /// Sweeps the moving fast bodies against each other.
    /// Two bullets can pass through each other far from where either ends up.
    fn cross_each_other(
        &mut self,
        bodies: &Bodies,
        index: &BroadPhase,
        needs_overlap: bool,
    ) -> Result<()> {
        // Bullets mostly ignore each other.
        let filters = self.sweeps.iter().map(|sweep| index.filter(sweep.slot));
        let all = filters.fold(LayerFilter::NONE, LayerFilter::union);
        if !all.admits(all) {
            return Ok(());
        }
        self.swept_boxes.reserve(self.sweeps.len().next_power_of_two())?;
        (0..self.swept_box_count).for_each(|number| self.swept_boxes.remove(number));
        self.swept_box_count = self.sweeps.len() as u32;
        for (number, sweep) in (0..).zip(&self.sweeps) {
            let start = sweep.start_box(bodies);
            self.swept_boxes.set_filter(number, index.filter(sweep.slot));
            self.swept_boxes
                .insert(number, start.max(start + PackedAabb::at(sweep.motion.translation)));
        }
        for pair in self.candidates.refresh(&mut self.swept_boxes, None, &mut self.spare)? {
            let [a, b] = pair.slots().mapped(|number| &self.sweeps[number as usize]);
            if !index.share_group(a.slot, b.slot)
                && let Some(crossing) = a.crossing(b, bodies, index, needs_overlap)
            {
                self.crossings.try_push(crossing)?;
            }
        }
        Ok(())
    }
}
