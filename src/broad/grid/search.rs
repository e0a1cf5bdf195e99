//! Sweep and prune along the bands of a grid: eight entries at a time are tested against those that are one
//! place on, two places on, and so on.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use super::{SECOND, UniformGrid};
use crate::broad::bvh::self_join::BATCH;
use crate::broad::pair_sink::{PairSink, SearchResult};
use crate::broad::share::WorkShare;
use crate::math::packed_aabb::{PackedAabb, columns};
use crate::math::simd::compress::chosen_first;
use crate::math::simd::dispatch::vectorized;

/// So many entries are swept together.
const BLOCK: usize = 256;
/// They are tested against up to so many after each. A longer run goes on one by one.
const AHEAD: usize = 40;
const WINDOW: usize = BLOCK + AHEAD + 8;

/// A block of entries, and some after it.
struct EntryWindow {
    /// The lanes of each [`PackedAabb`].
    sides: [[f32; WINDOW]; 4],
    slots: [u32; WINDOW],
    /// Twice the band, and 1 more for a second entry.
    tags: [i32; WINDOW],
    first_cells: [i32; WINDOW],
    last_cells: [i32; WINDOW],
}

/// The pairs that wait to be handed over.
struct GridBatch<'b> {
    slots: [[u32; BATCH]; 2],
    count: usize,
    sink: PairSink<'b>,
}

impl GridBatch<'_> {
    /// Makes room for the 64 pairs that one call of [`EntryWindow::add_pairs`] may add.
    #[inline(always)]
    fn make_room(&mut self) -> SearchResult {
        if self.count > BATCH - 64 { self.flush() } else { Ok(()) }
    }

    fn push(&mut self, first: u32, second: u32) -> SearchResult {
        self.make_room()?;
        (self.slots[0][self.count], self.slots[1][self.count]) = (first, second);
        self.count += 1;
        Ok(())
    }

    #[inline(never)]
    fn flush(&mut self) -> SearchResult {
        let count = std::mem::take(&mut self.count);
        (self.sink)(&self.slots[0][..count], &self.slots[1][..count])
    }
}

#[inline(always)]
fn eight<T: Copy>(list: &[T; WINDOW], start: usize) -> [T; 8] {
    list[start..start + 8].try_into().expect("the range has eight")
}

impl EntryWindow {
    /// Tests the eight entries from `own` on against the eight from `start` on, and so on for the next seven
    /// starts. A pair counts in the first band that has both.
    #[inline(always)]
    fn add_pairs<S: Simd>(&self, simd: S, own: usize, start: usize, batch: &mut GridBatch<'_>) {
        let [left, low, right, high] = &self.sides;
        macro_rules! load {
            ($list:expr, $start:expr) => {
                f32x8::simd_from(simd, eight($list, $start))
            };
        }
        let ours = [-load!(right, own), -load!(high, own), -load!(left, own), -load!(low, own)];
        let tags = i32x8::simd_from(simd, eight(&self.tags, own));
        // A pair needs equal bands, and at least one of its two entries must be a first one.
        let (wanted, compared) = (tags & !1, tags | !1);
        let mut hits = [tags.simd_eq(0); 8];
        for (at, meets) in (start..).zip(&mut hits) {
            *meets = load!(left, at).simd_ge(ours[0])
                & load!(low, at).simd_ge(ours[1])
                & load!(right, at).simd_ge(ours[2])
                & load!(high, at).simd_ge(ours[3])
                & (i32x8::simd_from(simd, eight(&self.tags, at)) & compared).simd_eq(wanted);
        }
        let (slots, mut count) = (u32x8::simd_from(simd, eight(&self.slots, own)), batch.count);
        for (at, &meets) in (start..).zip(&hits) {
            let (theirs, place) =
                (u32x8::simd_from(simd, eight(&self.slots, at)), count.min(BATCH - 8));
            chosen_first(slots, meets).store_slice(&mut batch.slots[0][place..place + 8]);
            chosen_first(theirs, meets).store_slice(&mut batch.slots[1][place..place + 8]);
            count += meets.to_bitmask().count_ones() as usize;
        }
        batch.count = count;
    }
}

impl UniformGrid {
    /// Hands over a share of the pairs that meet, each once, among the `boxes` that it was built from.
    pub fn all_pairs(
        &self,
        boxes: &[PackedAabb],
        share: WorkShare,
        sink: PairSink<'_>,
    ) -> SearchResult {
        let batch = &mut GridBatch { slots: [[0; BATCH]; 2], count: 0, sink };
        let window = &mut EntryWindow {
            sides: [[0.0; WINDOW]; 4],
            slots: [0; WINDOW],
            tags: [0; WINDOW],
            first_cells: [0; WINDOW],
            last_cells: [0; WINDOW],
        };
        for block in share.range_of(self.oversized().start.div_ceil(BLOCK)) {
            vectorized!(simd => self.gather(simd, boxes, BLOCK * block, window));
            vectorized!(simd => self.sweep(simd, boxes, BLOCK * block, window, batch))?;
        }
        for place in self.oversized().skip(share.number).step_by(share.count) {
            self.oversized_pairs(boxes, place, &mut |a, b| batch.push(a, b))?;
        }
        batch.flush()
    }

    /// Fills the window from the entry `first` on. Past the last cell it holds boxes that meet nothing.
    #[inline(always)]
    fn gather<S: Simd>(
        &self,
        simd: S,
        boxes: &[PackedAabb],
        first: usize,
        window: &mut EntryWindow,
    ) {
        let (layout, end) = (self.layout, self.oversized().start);
        let entries = &self.entries[first..(first + WINDOW).min(end.next_multiple_of(8))];
        for (start, eight) in (0..WINDOW).step_by(8).zip(entries.as_chunks::<8>().0) {
            let (entries, out) = (u32x8::simd_from(simd, *eight), start..start + 8);
            (entries & !SECOND).store_slice(&mut window.slots[out.clone()]);
            let mut rows = [[0.0; 4]; 8];
            for (row, &entry) in rows.iter_mut().zip(eight) {
                *row = boxes.get((entry & !SECOND) as usize).unwrap_or(&PackedAabb::EMPTY).0;
            }
            let sides = columns(simd, &rows);
            for (list, side) in window.sides.iter_mut().zip(sides) {
                side.store_slice(&mut list[out.clone()]);
            }
            let is_second: i32x8<S> = (entries >> 31).bitcast();
            let (column, band) =
                (layout.places(0, -sides[0]), layout.places(1, -sides[1]) + is_second);
            let cells = layout.cells_at(column, band);
            (band + band + is_second).store_slice(&mut window.tags[out.clone()]);
            cells.store_slice(&mut window.first_cells[out.clone()]);
            (cells + (layout.places(0, sides[2]) - column))
                .store_slice(&mut window.last_cells[out]);
        }
        let used = (end - first).min(WINDOW);
        window.sides[0][used..].fill(f32::MIN);
        window.first_cells[used..].fill(i32::MAX);
    }

    /// Adds the pairs of the block that starts at the entry `first`.
    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        boxes: &[PackedAabb],
        first: usize,
        window: &EntryWindow,
        batch: &mut GridBatch<'_>,
    ) -> SearchResult {
        for own in (0..(self.oversized().start - first).min(BLOCK)).step_by(8) {
            let last_cells = i32x8::simd_from(simd, eight(&window.last_cells, own));
            for step in (1..AHEAD).step_by(8) {
                let start = own + step;
                batch.make_room()?;
                window.add_pairs(simd, own, start, batch);
                let next_cells = i32x8::simd_from(simd, eight(&window.first_cells, start + 8));
                if !next_cells.simd_le(last_cells).any_true() {
                    break;
                } else if step + 8 > AHEAD {
                    self.finish_runs(boxes, first, own, window, batch)?;
                }
            }
        }
        Ok(())
    }

    /// Tests the eight entries of a block from `own` on against all that are more than [`AHEAD`] after each.
    #[cold]
    #[inline(never)]
    fn finish_runs(
        &self,
        boxes: &[PackedAabb],
        first: usize,
        own: usize,
        window: &EntryWindow,
        batch: &mut GridBatch<'_>,
    ) -> SearchResult {
        for own in (own..own + 8).filter(|own| first + own < self.oversized().start) {
            let (end, tag) = (self.starts[window.last_cells[own] as usize + 1], window.tags[own]);
            let run = first + own + AHEAD + 1..end as usize;
            let band = Some((tag >> 1, tag & 1 == 0));
            self.test_run(boxes, window.slots[own], band, run, &mut |a, b| batch.push(a, b))?;
        }
        Ok(())
    }
}
