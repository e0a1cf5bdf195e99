//! The state of the broad phase: a fat AABB for each slot, and the BVH over them. A change updates
//! the fat AABB at once, and the tree is repaired when it is next read.

use glam::Vec2;

use super::bvh::Bvh;
use super::copy_pass::CopyPass;
use super::deferred::Deferred;
use super::dirty_list::DirtySet;
use super::fat_boxes::{MotionHistory, Widening, next_fat_box};
use super::layer_filter::LayerFilter;
use super::proxies::Proxies;
use super::scroll::SplitScroll;
use super::slots::lengthen;
use crate::error::{HeapBytes, Result};
use crate::math::packed_aabb::PackedAabb;
use crate::math::simd::dispatch::vectorized;

/// With more than one slot in this many stale, finding all pairs beats searching for each slot.
const SEARCH_SHARE: usize = 4;
/// Fewer boxes than this gain too little from a scroll to pay for noticing one.
const LEAST_SCROLLED: usize = 128;
/// A stretched fat AABB is at most this many times as large as its region.
const MOST_STRETCH: f32 = 1.5;

/// The boxes of a world. Only [`BroadPhase::reserve`] allocates.
///
/// A box that is passed in may have each side rounded to nearest, because its fat AABB is strictly
/// larger.
#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    pub(super) proxies: Proxies,
    tree: Deferred<Bvh>,
    /// The slots whose proxy has changed since the pair cache was last refreshed.
    pub(super) stale: DirtySet,
    /// Whether any stale slot was emptied, so that its pairs must go.
    pub(super) any_removed: bool,
    histories: Vec<MotionHistory>,
    /// How far each fat AABB reaches past its box at the least: half the margin.
    widening: Widening,
    /// How many boxes have moved since the pair cache was last refreshed.
    pub(super) moves: usize,
    /// Whether a box that moves gets no room for its next moves.
    pub(super) is_tight: bool,
    /// How often all fat AABBs have been made anew, wrapping.
    resets: u8,
    scroll: SplitScroll,
}

impl HeapBytes for BroadPhase {
    fn heap_bytes(&self) -> usize {
        // Reading the tree first ensures that no other thread is still repairing it.
        self.tree();
        self.proxies.heap_bytes()
            + self.tree.heap_bytes()
            + self.stale.heap_bytes()
            + self.histories.heap_bytes()
            + self.scroll.heap_bytes()
    }
}

impl BroadPhase {
    /// Makes room for the slots below `slots`.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        // These come first, so that every box still has its other parts if a later step fails.
        lengthen(&mut self.histories, slots, MotionHistory::UNKNOWN)?;
        self.scroll.reserve(slots)?;
        self.proxies.reserve(slots)?;
        self.stale.reserve(slots, slots / SEARCH_SHARE)?;
        self.tree.allocate()?.reserve(slots)
    }

    #[inline(always)]
    pub fn contains(&self, slot: u32) -> bool {
        self.proxies.present.contains(slot)
    }

    /// Slots whose boxes are no farther apart than this are sure to be candidates.
    pub fn margin(&self) -> f32 {
        self.widening.0 * 2.0
    }

    #[inline(always)]
    pub fn widening(&self) -> Widening {
        self.widening
    }

    /// Changes the margin, which gives every slot a new fat AABB about its entry in `bounds`.
    pub fn set_margin(&mut self, margin: f32, bounds: &[PackedAabb]) {
        self.widening =
            Widening(if margin > 0.0 { (margin * 0.5).max(f32::MIN_POSITIVE) } else { 0.0 });
        self.tighten(bounds);
    }

    /// Takes away all room, by giving every slot a new fat AABB about its entry in `bounds`.
    pub(super) fn tighten(&mut self, bounds: &[PackedAabb]) {
        (self.any_removed, self.resets) = (true, self.resets.wrapping_add(1));
        for slot in self.proxies.present.iter() {
            self.histories[slot as usize] = MotionHistory::UNKNOWN;
            self.proxies.boxes[slot as usize] = self.widening.of(bounds[slot as usize]).padded();
            self.tree.edit().note_replaced(slot);
            self.stale.insert(slot);
        }
    }

    /// A number that changes whenever all room is taken away, and with it the effect of [`BroadPhase::stretch`].
    pub fn resets(&self) -> u8 {
        self.resets
    }

    /// Makes the fat AABB of each present slot among `slots` also hold its `region`, if it has one, until the slot
    /// moves. A region must hold the slot's box. Returns whether any has grown.
    #[inline(always)]
    pub fn stretch(
        &mut self,
        slots: impl Iterator<Item = u32>,
        mut region: impl FnMut(u32) -> Option<PackedAabb>,
    ) -> bool {
        let (boxes, mut has_grown) = (&mut self.proxies.boxes[..], false);
        slots.for_each(
            #[inline(always)]
            |slot| {
                let fat = &mut boxes[slot as usize];
                if !fat.is_empty()
                    && let Some(region) = region(slot)
                    && !fat.surrounds(region)
                {
                    // A region that runs ahead of its box keeps that from ever escaping, so the trail must be cut off.
                    let (region, grown) =
                        (self.widening.of(region).padded(), fat.max(region.padded()));
                    let has_trail = grown.half_perimeter() > region.half_perimeter() * MOST_STRETCH;
                    (*fat, has_grown) = (if has_trail { region } else { grown }, true);
                    self.tree.edit().note_moved(slot);
                    self.stale.insert(slot);
                }
            },
        );
        has_grown
    }

    /// Whether so many moves should go unreported, and be followed by [`BroadPhase::follow_all`].
    pub fn is_worth_following(&self, movers: usize) -> bool {
        self.is_tight && movers >= self.proxies.boxes.len() / 4
    }

    /// Gives every present slot a tight box about its entry in `bounds`.
    pub fn follow_all(&mut self, bounds: &[PackedAabb]) {
        let widening = self.widening;
        vectorized!(_simd => for (fat, &bounds) in self.proxies.boxes.iter_mut().zip(bounds) {
            if !fat.is_empty() {
                *fat = widening.of(bounds).padded();
            }
        });
        self.tree.edit().note_all_moved();
        self.stale.insert_all();
    }

    /// The number of present slots.
    pub fn count(&self) -> usize {
        self.proxies.count
    }

    #[inline(always)]
    pub fn group(&self, slot: u32) -> u64 {
        self.proxies.groups.get(slot)
    }

    /// Whether two slots have the same group, other than 0.
    #[inline(always)]
    pub fn share_group(&self, a: u32, b: u32) -> bool {
        self.proxies.share_group(a, b)
    }

    /// Sets the group of an absent slot.
    #[inline]
    pub fn set_group(&mut self, slot: u32, group: u64) {
        debug_assert!(!self.contains(slot));
        self.proxies.groups.set(slot, group);
    }

    #[inline(always)]
    pub fn filter(&self, slot: u32) -> LayerFilter {
        self.proxies.filters[slot as usize]
    }

    /// Sets the filter of an absent slot, which must come before filling it.
    #[inline]
    pub fn set_filter(&mut self, slot: u32, filter: LayerFilter) {
        debug_assert!(!self.contains(slot));
        self.proxies.filters[slot as usize] = filter;
    }

    /// Fills an absent slot.
    #[inline]
    pub fn insert(&mut self, slot: u32, bounds: PackedAabb) {
        self.proxies.insert(slot, self.widening.of(bounds).padded());
        self.histories[slot as usize] = MotionHistory::UNKNOWN;
        self.tree.edit().note_replaced(slot);
        self.stale.insert(slot);
    }

    /// Empties a present slot.
    #[inline]
    pub fn remove(&mut self, slot: u32) {
        self.proxies.remove(slot);
        self.any_removed = true;
        self.tree.edit().note_replaced(slot);
        self.stale.insert(slot);
    }

    /// Moves a slot's box from `from` to `to`. An absent slot stays absent.
    #[inline(always)]
    pub fn shift(&mut self, slot: u32, from: PackedAabb, to: PackedAabb) {
        self.note_moves(1);
        if !self.proxies.boxes[slot as usize].surrounds(self.widening.of(to)) {
            self.shift_escaped([(slot, from, to)]);
        }
    }

    /// Counts moves that do not go through [`BroadPhase::shift`].
    #[inline(always)]
    pub fn note_moves(&mut self, count: usize) {
        self.moves = self.moves.wrapping_add(count);
    }

    /// The fat AABB of each slot. A move whose widened box stays strictly inside it need not be
    /// reported.
    #[inline(always)]
    pub fn boxes(&self) -> &[PackedAabb] {
        &self.proxies.boxes
    }

    /// [`BroadPhase::shift`] for many slots that are known to have left their fat AABBs.
    #[inline(always)]
    pub fn shift_escaped(
        &mut self,
        moves: impl IntoIterator<Item = (u32, PackedAabb, PackedAabb)>,
    ) {
        let tree = self.tree.edit();
        let boxes = self.proxies.boxes.as_mut_slice();
        let histories = &mut self.histories[..boxes.len()];
        for (slot, from, to) in moves {
            let fat = &mut boxes[slot as usize];
            if !fat.is_empty() {
                let (from, to) = (self.widening.of(from), self.widening.of(to));
                *fat = match self.is_tight {
                    true => to.padded(),
                    false => next_fat_box(slot, &mut histories[slot as usize], *fat, from, to),
                };
                tree.note_moved(slot);
                self.stale.insert(slot);
            }
        }
    }

    /// Whether [`BroadPhase::scroll`] pays if so many boxes are about to take the same step.
    pub fn is_worth_scrolling(&self, movers: usize) -> bool {
        movers >= (self.proxies.count / 4 * 3).max(self.proxies.boxes.len() / 4).max(LEAST_SCROLLED)
    }

    /// Moves every fat AABB by `step`, for a world in which most bodies move alike.
    /// [`BroadPhase::fix_unscrolled`] must follow before any search.
    ///
    /// The tree and the pair cache stay valid, because rounding keeps order. Fat AABBs that were
    /// apart may come to touch, but the boxes strictly inside them cannot.
    pub fn scroll(&mut self, step: Vec2) {
        let shift = PackedAabb::at(step);
        vectorized!(_simd => self.proxies.boxes.iter_mut().for_each(|fat| *fat = *fat + shift));
        self.tree.edit().scroll(step);
    }

    /// Whether a call that moves so many boxes could be a part of a scroll.
    pub fn may_be_scrolling(&self, movers: usize) -> bool {
        self.proxies.count >= LEAST_SCROLLED
            && movers >= (self.proxies.count / 64).max(LEAST_SCROLLED / 4)
    }

    /// [`BroadPhase::scroll`] for some `slots` that are about to take about this `step`. Returns the step by which it
    /// has moved their fat AABBs, if it has. Any that does not move needs [`BroadPhase::stay`].
    #[inline]
    pub fn carry(&mut self, step: Vec2, slots: impl ExactSizeIterator<Item = u32>) -> Option<Vec2> {
        let step = self.scroll.tally.note(step, slots.len())?;
        let (boxes, shift) = (&mut self.proxies.boxes[..], PackedAabb::at(step));
        let is_carried = &mut self.scroll.is_carried[..boxes.len()];
        for slot in slots.map(|slot| slot as usize) {
            if !std::mem::replace(&mut is_carried[slot], true) {
                boxes[slot] = boxes[slot] + shift;
            }
        }
        self.tree.edit().note_all_moved();
        Some(step)
    }

    /// Makes the slots that have been carried stale, or else the others. It must come before a refresh.
    pub(super) fn settle_scroll(&mut self, bounds: &[PackedAabb]) {
        let movers = std::mem::take(&mut self.scroll.tally.movers);
        if movers == 0 {
            return;
        }
        let is_scroll = self.is_worth_scrolling(movers);
        let has_carried = std::mem::replace(&mut self.scroll.tally.is_expected, is_scroll);
        if has_carried {
            // The odd slots are those that have not done as most have. A run without any is passed over.
            for (first, run) in (0..).step_by(64).zip(self.scroll.is_carried.chunks_mut(64)) {
                if run.iter().fold(false, |any, &is_carried| any | (is_carried != is_scroll)) {
                    let odd =
                        (first..).zip(&*run).filter(|&(_, &is_carried)| is_carried != is_scroll);
                    let present = odd
                        .map(|(slot, _)| slot)
                        .filter(|&slot| self.proxies.present.contains(slot));
                    present.for_each(|slot| self.stale.insert(slot));
                }
                run.fill(false);
            }
        } else if is_scroll {
            // The room that boxes have been given for the scroll would never be used up.
            self.tighten(bounds);
        }
    }

    /// Gives a new fat AABB to each slot that did not move with a scroll of `shift`, and whose
    /// `bounds` are now outside its old one.
    pub fn fix_unscrolled(&mut self, bounds: &[PackedAabb], shift: PackedAabb) {
        const RUN: usize = 32;
        let widening = self.widening;
        for (start, run) in (0..self.proxies.boxes.len()).step_by(RUN).zip(bounds.chunks(RUN)) {
            let fat = &self.proxies.boxes[start..];
            let spills = fat.iter().zip(run).map(|(&fat, &bounds)| widening.of(bounds) - fat);
            let spill = vectorized!(_simd => spills.fold(PackedAabb::EMPTY, PackedAabb::max));
            if !PackedAabb::splat(0.0).surrounds(spill) {
                let end = self.proxies.boxes.len();
                for (slot, &to) in (start..end).zip(run) {
                    self.stay(slot as u32, to, shift);
                }
            }
        }
    }

    /// Mends the fat AABB of a slot that may have stayed at `bounds` during a scroll of `shift`.
    pub fn stay(&mut self, slot: u32, bounds: PackedAabb, shift: PackedAabb) {
        self.shift(slot, bounds + shift, bounds);
    }

    /// The tree, with every change applied. The first caller does that work and the others wait.
    #[inline]
    pub fn tree(&self) -> &Bvh {
        self.tree.read(|tree| tree.repair(&self.proxies))
    }

    pub fn empty_tree(&self) -> &Bvh {
        self.tree.blank()
    }

    /// The stale slots, if they are few enough to be searched for one by one.
    pub(super) fn few_stale(&self) -> Option<&[u32]> {
        let list = &self.stale.list;
        (!list.exceeds(self.proxies.count / SEARCH_SHARE)).then_some(&list.slots)
    }

    /// Whether so few slots are not stale that their pairs are not worth keeping.
    pub(super) fn is_nearly_all_stale(&self) -> bool {
        let flags = &self.stale.is_member;
        let stale = || vectorized!(_simd => flags.iter().map(|&is| u32::from(is)).sum::<u32>());
        self.few_stale().is_none() && stale() as usize >= self.count() / 8 * 7
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self {
            any_removed,
            histories,
            proxies,
            stale,
            widening,
            moves,
            is_tight,
            scroll,
            resets: _,
            tree: _,
        } = source;
        self.scroll.copy_from(scroll, pass)?;
        pass.value(&mut self.moves, moves);
        pass.value(&mut self.is_tight, is_tight);
        pass.value(&mut self.widening, widening);
        pass.value(&mut self.any_removed, any_removed);
        self.tree.allocate()?.copy_from(source.tree(), pass)?;
        pass.list(&mut self.histories, histories)?;
        self.proxies.copy_from(proxies, pass)?;
        self.stale.copy_from(stale, pass)
    }
}
