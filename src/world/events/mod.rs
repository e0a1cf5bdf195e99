//! Begin and end events, from a sorted merge of the previous pairs, the current pairs, and the hits that
//! the sweeps of fast bodies found.

mod compare;
mod crossings;
mod event;
mod fast_bodies;
mod hit;
mod polling;
mod stored;
mod sweep;
mod swept_begins;

use std::collections::VecDeque;

use glam::Vec2;

use self::compare::{EventParts, compare};
use self::crossings::{CrossingSearch, SweepScene};
pub use self::event::{Event, EventKind};
use self::fast_bodies::FastBodies;
pub(super) use self::sweep::SweepHit;
use self::swept_begins::SweptBegins;
use super::bodies::Bodies;
use super::bodies::ids::{Ids, Label};
use super::narrow_phase::Pairs;
use crate::broad::{BroadPhase, CopyPass, WorkShare, make_room, radix_sort};
use crate::error::{Result, TryGrow, sum_heap_bytes};

/// What a world remembers between calls for events.
#[derive(Debug, Default)]
pub(super) struct Events {
    /// The pairs that have begun and not ended, in slot order.
    open: Vec<[Label; 2]>,
    /// Scratch for the next `open`.
    next: Vec<[Label; 2]>,
    /// Scratch for the new events.
    parts: EventParts,
    /// Events that the caller has yet to take.
    waiting: VecDeque<Event>,
    /// The number of ended rounds that `open` reflects.
    revision: u64,
    swept_begins: SweptBegins,
    pub sweeps: FastBodies,
    search: CrossingSearch,
    /// Scratch for what the sweeps meet, in slot order.
    crossings: Vec<SweepHit>,
}

sum_heap_bytes!(Events: open, next, parts, waiting, swept_begins, sweeps, search, crossings);

impl Events {
    /// Stretches the fat AABBs of fast bodies, so that a job finds their candidates along with the others.
    pub fn gather_sweeps(
        &mut self,
        bodies: &Bodies,
        index: &mut BroadPhase,
        pairs: &mut Pairs,
    ) -> Result<()> {
        self.search.gather(&self.sweeps, bodies, index, pairs)
    }

    /// Does what must come before [`Events::cross_share`], and returns the number of sweeps.
    pub fn prepare_sweeps(
        &mut self,
        bodies: &mut Bodies,
        index: &mut BroadPhase,
        pairs: &mut Pairs,
    ) -> Result<usize> {
        self.search.prepare(&self.sweeps, bodies, index, pairs)
    }

    /// Appends what a share of the sweeps meet.
    pub fn cross_share(
        &self,
        (ids, bodies, index, pairs): (&Ids, &Bodies, &BroadPhase, &Pairs),
        share: WorkShare,
        crossings: &mut Vec<SweepHit>,
    ) -> Result<()> {
        let scene = SweepScene { ids, bodies, index, pairs, fast: &self.sweeps, open: &self.open };
        self.search.search_share(scene, share, crossings)
    }

    /// Queues what has happened since the last call, and returns the queue. `shares` has all that
    /// [`Events::cross_share`] gave, if a job ran it.
    pub fn update(
        &mut self,
        ids: &Ids,
        bodies: &mut Bodies,
        index: &mut BroadPhase,
        pairs: &mut Pairs,
        shares: Option<&mut Vec<SweepHit>>,
    ) -> Result<&mut VecDeque<Event>> {
        let Self { open, next, parts, waiting, revision, swept_begins, sweeps, search, crossings } =
            self;
        let round = pairs.end_round();
        // A caller who takes a long list in pieces does not pay for a comparison each time.
        if waiting.is_empty() || *revision != round {
            if shares.is_none() {
                search.prepare(sweeps, bodies, index, pairs)?;
            }
            let (scene, hits) =
                (SweepScene { ids, bodies, index, pairs, fast: sweeps, open }, pairs.hits());
            crossings.clear();
            match shares {
                Some(shares) => std::mem::swap(crossings, shares),
                None => search.search_share(scene, WorkShare::WHOLE, crossings)?,
            }
            search.finish(scene, crossings)?;
            next.clear();
            make_room(next, hits.len())?;
            [&mut parts.ends, &mut parts.begins, &mut parts.passed]
                .into_iter()
                .for_each(Vec::clear);
            compare(ids, open, hits, crossings, next, parts)?;
            let EventParts { ends, begins, passed, order } = parts;
            let sorted = if crossings.is_empty() { 0 } else { begins.len() };
            order.clear();
            make_room(order, 2 * sorted)?;
            waiting.try_reserve(ends.len() + begins.len() + passed.len())?;
            swept_begins.renew(!waiting.is_empty(), ids, crossings)?;
            // The bits of floats from 0 to 1 order as the floats do, and are 30 at the most.
            let key =
                |(place, begin): (u64, &Event)| u64::from(begin.fraction.to_bits()) << 32 | place;
            order.extend((0..).zip(&begins[..sorted]).map(key));
            order.resize(2 * sorted, 0);
            let (keys, spare) = order.split_at_mut(sorted);
            radix_sort(keys, spare, 30, |key| key >> 32);
            waiting.extend(&*ends);
            waiting.extend(keys.iter().map(|&key| begins[key as u32 as usize]));
            waiting.extend(&begins[sorted..]);
            waiting.extend(&*passed);
            std::mem::swap(open, next);
            sweeps.restart_all(bodies);
            *revision = round;
        }
        Ok(waiting)
    }

    /// Makes the next call compare even if no pair has changed, since `open` holds user values.
    pub fn note_new_user(&mut self) {
        self.revision = u64::MAX;
    }

    pub fn shift_origin(&mut self, origin: Vec2) {
        self.sweeps.shift_origin(origin);
        self.swept_begins.shift_origin(origin);
    }

    /// A copy without spare room, and without the fast bodies, for a world that counts rounds anew.
    pub fn trimmed(&self) -> Result<Self> {
        Ok(Self {
            open: Vec::try_collect(self.open.iter().copied())?,
            waiting: Vec::try_collect(self.waiting.iter().copied())?.into(),
            revision: u64::MAX,
            swept_begins: self.swept_begins.trimmed()?,
            ..Self::default()
        })
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self {
            open,
            next,
            parts,
            waiting,
            revision,
            swept_begins,
            sweeps,
            search: _,
            crossings: _,
        } = source;
        match pass {
            CopyPass::Reserve => self
                .waiting
                .try_reserve_exact(waiting.capacity().saturating_sub(self.waiting.len()))?,
            CopyPass::Copy => self.waiting.clone_from(waiting),
        }
        pass.value(&mut self.revision, revision);
        pass.list(&mut self.open, open)?;
        pass.room(&mut self.next, next)?;
        pass.room(&mut self.parts.ends, &parts.ends)?;
        pass.room(&mut self.parts.begins, &parts.begins)?;
        pass.room(&mut self.parts.passed, &parts.passed)?;
        self.swept_begins.copy_from(swept_begins, pass)?;
        self.sweeps.copy_from(sweeps, pass)
    }
}
