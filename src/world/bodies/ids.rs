//! Body ids: generational indices into the slots of a world, with a free list.

use std::fmt::Display;

use triomphe::Arc;

use super::tag::{TAG_BITS, Tag};
use crate::broad::{CopyPass, SLOT_BITS, lengthen};
use crate::error::{Error, HeapBytes, Result, TryGrow, arc_bytes, error};
use crate::math::encoding::{Decoder, require};

// From the top, an id holds its kind of handle, the world's tag, a generation and the slot.
const KIND: u64 = 3 << 62;
const TAG_SHIFT: u32 = 62 - TAG_BITS;
const ONE_GENERATION: u64 = 1 << SLOT_BITS;
const GENERATIONS: u64 = (1 << TAG_SHIFT) - ONE_GENERATION;

/// Marks a slot while a world is loaded. Neither an id nor its inverse has only one of the top two bits.
const UNCLAIMED: BodyId = BodyId(1 << 63);

/// The number of slots that ids can tell apart.
pub(in crate::world) const MAX_SLOTS: usize = 1 << SLOT_BITS;

/// Names a body of one world. Once the body is destroyed, the id is refused for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(u64);

impl BodyId {
    /// The id with these bits. A world refuses any that it did not give out.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id as the C API gives it, never 0 for a body.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub(in crate::world) fn slot(self) -> u32 {
        (self.0 % ONE_GENERATION) as u32
    }
}

/// The id and user value by which results name a body.
///
/// A dead slot holds its last id inverted, which names another slot and so matches no look-up,
/// and in `user` the next free slot.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Label {
    pub id: BodyId,
    pub user: u64,
}

/// Hands out ids in an order that depends only on the sequence of creations and destructions.
#[derive(Debug)]
pub(in crate::world) struct Ids {
    /// Shared with clones.
    tag: Arc<Tag>,
    /// One for each slot that was ever used.
    labels: Vec<Label>,
    /// The slot freed last, if `free_count` is not 0.
    first_free: u32,
    free_count: usize,
    live_count: usize,
}

impl HeapBytes for Ids {
    fn heap_bytes(&self) -> usize {
        arc_bytes::<Tag>() + self.labels.heap_bytes()
    }
}

impl Ids {
    pub fn new(tag: Arc<Tag>) -> Self {
        Self { tag, labels: Vec::new(), first_free: 0, free_count: 0, live_count: 0 }
    }

    /// No ids yet, under the same tag.
    pub fn empty_twin(&self) -> Self {
        Self::new(self.tag.clone())
    }

    pub fn tag(&self) -> u32 {
        self.tag.value()
    }

    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        Ok(self.labels.try_reserve_exact(slots.saturating_sub(self.labels.len()))?)
    }

    pub fn live_count(&self) -> usize {
        self.live_count
    }

    /// The number of slots in use once `count` more bodies exist.
    #[inline]
    pub fn slots_after(&self, count: usize) -> usize {
        self.labels.len().saturating_add(count.saturating_sub(self.free_count))
    }

    /// The slots of the ids that will be issued next.
    #[inline]
    pub fn upcoming(&self) -> impl Iterator<Item = u32> {
        let mut next = self.first_free;
        let freed = (0..self.free_count).map(move |_| {
            let after = self.labels[next as usize].user as u32;
            std::mem::replace(&mut next, after)
        });
        freed.chain(self.labels.len() as u32..)
    }

    /// One more than the highest slot of the next `count` ids.
    #[cold]
    pub fn end_of_upcoming(&self, count: usize) -> usize {
        if count > self.free_count {
            return self.slots_after(count);
        }
        self.upcoming().take(count).max().map_or(0, |slot| slot as usize + 1)
    }

    /// A new id, in a slot that has been reserved.
    #[inline]
    pub fn issue(&mut self, user: u64) -> BodyId {
        self.live_count += 1;
        if self.free_count == 0 {
            let tag = u64::from(self.tag.value()) << TAG_SHIFT;
            let id = BodyId(KIND | tag | self.labels.len() as u64);
            self.labels.push(Label { id, user });
            return id;
        }
        let label = &mut self.labels[self.first_free as usize];
        (self.first_free, self.free_count) = (label.user as u32, self.free_count - 1);
        *label = Label { id: BodyId(!label.id.0 + ONE_GENERATION), user };
        label.id
    }

    /// Makes a live slot's id stale, or undoes that.
    #[inline]
    pub fn toggle(&mut self, slot: u32) {
        let id = &mut self.labels[slot as usize].id;
        id.0 = !id.0;
    }

    /// Frees a slot whose id is stale. One that has had its last generation is never used again.
    #[inline]
    pub fn release(&mut self, slot: u32) {
        self.live_count -= 1;
        let label = &mut self.labels[slot as usize];
        if !label.id.0 & GENERATIONS != GENERATIONS {
            label.user = self.first_free.into();
            (self.first_free, self.free_count) = (slot, self.free_count + 1);
        }
    }

    /// Makes every id stale and every slot free. It trusts only the generations, not the counts or the
    /// free list, so it works after a panic in any change.
    pub fn release_all(&mut self) {
        (self.free_count, self.live_count) = (0, self.labels.len());
        // From the top, so that new bodies fill the lowest slots first.
        for slot in (0..self.labels.len() as u32).rev() {
            if self.live_in(slot).is_some() {
                self.toggle(slot);
            }
            self.release(slot);
        }
    }

    #[inline(always)]
    pub fn is_live(&self, id: BodyId) -> bool {
        self.liveness()(id)
    }

    /// [`Ids::is_live`] for a loop.
    #[inline(always)]
    pub fn liveness(&self) -> impl Fn(BodyId) -> bool {
        let labels = &self.labels[..];
        move |id| labels.get(id.slot() as usize).is_some_and(|label| label.id == id)
    }

    /// The slot of a live id, or an error about the argument `name`.
    #[inline(always)]
    pub fn slot(&self, name: impl Display, id: BodyId) -> Result<u32> {
        if self.is_live(id) { Ok(id.slot()) } else { Err(self.refusal(&name, id)) }
    }

    #[cold]
    fn refusal(&self, name: &dyn Display, BodyId(bits): BodyId) -> Error {
        let cause = match bits {
            0 => "is 0",
            _ if bits & KIND != KIND => "is not a body id",
            _ if (bits & !KIND) >> TAG_SHIFT != self.tag.value().into() => {
                "belongs to another world"
            }
            _ => "has been destroyed",
        };
        error!(Handle, "{name} {cause}")
    }

    /// The id in `slot`, if it is live.
    pub fn live_in(&self, slot: u32) -> Option<BodyId> {
        Some(self.labels.get(slot as usize)?.id).filter(|id| id.slot() == slot)
    }

    /// The live ids, in the order of their slots.
    #[inline]
    pub fn live(&self) -> impl Iterator<Item = BodyId> + Clone + use<'_> {
        (0..self.labels.len() as u32).filter_map(|slot| self.live_in(slot)).take(self.live_count)
    }

    /// One more than the highest slot of a live id.
    pub fn end_of_live(&self) -> usize {
        self.live().last().map_or(0, |highest| highest.slot() as usize + 1)
    }

    /// The last id of each dead slot: first those that will be used again, in that order.
    pub fn dead(&self) -> impl Iterator<Item = BodyId> {
        let last_id = |slot: u32| BodyId(!self.label(slot).id.0);
        let is_retired = move |&slot: &u32| {
            self.live_in(slot).is_none() && last_id(slot).0 & GENERATIONS == GENERATIONS
        };
        let retired = (0..self.labels.len() as u32).filter(is_retired);
        self.upcoming().take(self.free_count).chain(retired).map(last_id)
    }

    /// For loading: gives a world without ids this many slots, each of which must then be
    /// [claimed](Ids::claim) once.
    pub fn open_slots(&mut self, count: usize) -> Result<()> {
        self.live_count = count;
        lengthen(&mut self.labels, count, Label { id: UNCLAIMED, user: 0 })
    }

    /// One more than the highest slot that is not claimed yet.
    pub fn end_of_unclaimed(&self) -> usize {
        self.labels.iter().rposition(|label| label.id == UNCLAIMED).map_or(0, |slot| slot + 1)
    }

    /// Makes an id live.
    pub fn claim(&mut self, label: Label) -> Result<()> {
        let place = &mut self.labels[label.id.slot() as usize];
        require(place.id == UNCLAIMED, "two bodies have one slot")?;
        *place = label;
        Ok(())
    }

    /// Reads an id that this world may have given out.
    pub fn read(&self, input: &mut Decoder<'_>) -> Result<BodyId> {
        let id = BodyId(input.u64()?);
        let is_ours = id.0 >> TAG_SHIFT == KIND >> TAG_SHIFT | u64::from(self.tag());
        require(is_ours && (id.slot() as usize) < self.labels.len(), "an id is not of this world")?;
        Ok(id)
    }

    /// A copy without spare room.
    pub fn trimmed(&self) -> Result<Self> {
        let labels = Vec::try_collect(self.labels.iter().copied())?;
        Ok(Self { tag: self.tag.clone(), labels, ..*self })
    }

    #[inline(always)]
    pub fn label(&self, slot: u32) -> Label {
        self.labels[slot as usize]
    }

    /// Indexed by slot.
    #[inline(always)]
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub fn set_user(&mut self, slot: u32, user: u64) {
        self.labels[slot as usize].user = user;
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { first_free, free_count, live_count, labels, tag: _ } = source;
        pass.value(&mut self.first_free, first_free);
        pass.value(&mut self.free_count, free_count);
        pass.value(&mut self.live_count, live_count);
        pass.list(&mut self.labels, labels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_retires_before_its_ids_repeat() {
        let mut ids = Ids::new(Tag::new(u16::MAX).unwrap());
        let generations = GENERATIONS / ONE_GENERATION + 1;
        let mut last = BodyId(0);
        for _ in 0..generations {
            let id = ids.issue(0);
            assert!(id > last && id.slot() == 0 && id.0 >> TAG_SHIFT & 0xF_FFFF == 0xFFFF);
            assert!(ids.is_live(id) && !ids.is_live(last));
            ids.toggle(0);
            ids.release(0);
            assert!(!ids.is_live(id) && !ids.is_live(BodyId(!id.0)));
            last = id;
        }
        assert_eq!(ids.issue(0).slot(), 1);
        ids.release_all();
        assert_eq!([ids.issue(0).slot(), ids.issue(0).slot()], [1, 2]);
    }
}
