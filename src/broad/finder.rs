//! The broad phase on its own: the overlapping pairs in a list of AABBs that the caller keeps.

use glam::Vec2;

use super::broad_phase::BroadPhase;
use super::classic::PairMethod;
use super::layer_filter::LayerFilter;
use super::pair_cache::PairCache;
use super::slot_pair::{SlotPair, make_room};
use super::slots::{SLOT_BITS, lengthen};
use crate::error::{Result, check_count};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::input::check_point_pairs;
use crate::math::packed_aabb::PackedAabb;

/// Finds the pairs among a list of boxes, for engines that keep their own objects.
///
/// An answer depends only on the list. The finder keeps its memory and its tree, so the next call
/// allocates nothing, and is quickest if each box stays at its index and has moved little.
///
/// ```
/// use graze2d::{PairFinder, Vec2};
///
/// let boxes = [0.0, 5.0, 1.0].map(|x| [Vec2::new(x, 0.0), Vec2::new(x + 1.0, 1.0)]);
/// let mut finder = PairFinder::default();
/// assert!(finder.pairs(&boxes)?.eq([[0, 2]]));
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct PairFinder {
    /// The boxes of the latest call, and room for more.
    boxes: Vec<PackedAabb>,
    count: usize,
    broad_phase: BroadPhase,
    candidates: PairCache,
    hits: Vec<SlotPair>,
}

impl PairFinder {
    /// A finder that uses `method`.
    pub fn new(method: PairMethod) -> Self {
        Self { candidates: PairCache::new(method), ..Self::default() }
    }

    /// The indices of every two boxes that share a point, the lower first, in ascending order.
    /// Each box is two opposite corners, in any order. There may be up to 16,777,216.
    pub fn pairs(
        &mut self,
        boxes: &[[Vec2; 2]],
    ) -> Result<impl ExactSizeIterator<Item = [u32; 2]> + Clone + use<'_>> {
        Ok(self.find(boxes.iter().copied())?.iter().map(|pair| pair.slots()))
    }

    pub(crate) fn find(
        &mut self,
        boxes: impl ExactSizeIterator<Item = [Vec2; 2]> + Clone,
    ) -> Result<&[SlotPair]> {
        self.reserve(boxes.len())?;
        check_point_pairs("boxes", boxes.clone())?;
        let before = std::mem::replace(&mut self.count, boxes.len()) as u32;
        (self.count as u32..before).for_each(|slot| self.broad_phase.remove(slot));
        for (slot, ([a, b], previous)) in (0..).zip(boxes.zip(&mut self.boxes)) {
            let bounds = Aabb::spanning(a, b).into();
            if slot < before {
                self.broad_phase.shift(slot, *previous, bounds);
            } else {
                self.broad_phase.set_filter(slot, LayerFilter::ALL);
                self.broad_phase.insert(slot, bounds);
            }
            *previous = bounds;
        }
        let candidates = self.candidates.refresh(&mut self.broad_phase, None, &mut self.hits)?;
        make_room(&mut self.hits, candidates.len())?;
        self.hits.extend_from_slice(candidates);
        let mut count = 0;
        for &pair in &*candidates {
            let [a, b] = pair.slots().mapped(|slot| Aabb::from(self.boxes[slot as usize]));
            self.hits[count] = pair;
            count += usize::from(a.meets(b));
        }
        Ok(&self.hits[..count])
    }

    fn reserve(&mut self, count: usize) -> Result<()> {
        let limit = 1 << SLOT_BITS;
        check_count("boxes", count, limit)?;
        if count > self.boxes.len() {
            let slots = (count + count / 4).min(limit);
            self.broad_phase.reserve(slots)?;
            lengthen(&mut self.boxes, slots, PackedAabb::EMPTY)?;
        }
        Ok(())
    }
}
