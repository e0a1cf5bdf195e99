//! Lists the pairs of a grid that has been built.

use std::ops::Range;

use fearless_simd::{f32x8, prelude::*};
use glam::{IVec2, Vec2};

use super::UniformGrid;
use super::layout::GridLayout;
use crate::broad::bvh::self_join::BATCH;
use crate::broad::pair_sink::{PairSink, SearchResult};
use crate::broad::share::WorkShare;
use crate::math::array::Mapped;
use crate::math::simd::baseline::baseline;
use crate::math::simd::dispatch::{set_lanes, vectorized};
use crate::math::simd::points8::Points8;

/// So many boxes are tested before their pairs are read out. Each has two runs, and a mask a bit for each.
const BLOCK: usize = 32;

/// What the boxes of a block have met among the first eight places of each run.
struct BlockHits {
    runs: [[u32; 2]; 2 * BLOCK],
    lanes: [u8; 2 * BLOCK],
    /// The runs that go on after that.
    longer: u64,
    /// The boxes in the last row, whose neighbouring cells wrap round. They have not been tested.
    wrapping: u64,
}

/// The pairs that wait to be handed over.
struct PairBatch<'b> {
    slots: [[u32; BATCH]; 2],
    count: usize,
    sink: PairSink<'b>,
}

impl PairBatch<'_> {
    /// Makes room for 64 more.
    #[inline(always)]
    fn make_room(&mut self) -> SearchResult {
        if self.count > BATCH - 64 { self.flush() } else { Ok(()) }
    }

    /// Adds the pair for each bit of a mask.
    #[inline(always)]
    fn extend(&mut self, mask: u64, pair_of: impl Fn(usize) -> [u32; 2]) {
        let mut count = self.count;
        for [first, second] in set_lanes(mask).map(pair_of) {
            (self.slots[0][count % BATCH], self.slots[1][count % BATCH]) = (first, second);
            count += 1;
        }
        self.count = count;
    }

    #[inline(never)]
    fn flush(&mut self) -> SearchResult {
        let count = std::mem::take(&mut self.count);
        (self.sink)(&self.slots[0][..count], &self.slots[1][..count])
    }
}

/// A bit for each of the first eight boxes of a run that meets the one at `place`.
#[inline(always)]
fn meeting<S: Simd>(simd: S, sides: [&[f32]; 4], place: usize, [start, end]: [u32; 2]) -> u64 {
    let eight = start as usize..start as usize + 8;
    let [left, low, right, high] = sides;
    let meets = f32x8::from_slice(simd, &left[eight.clone()]).simd_ge(-right[place])
        & f32x8::from_slice(simd, &low[eight.clone()]).simd_ge(-high[place])
        & f32x8::from_slice(simd, &right[eight.clone()]).simd_ge(-left[place])
        & f32x8::from_slice(simd, &high[eight]).simd_ge(-low[place]);
    meets.to_bitmask() & !(u64::MAX << (end - start).min(8))
}

impl UniformGrid {
    /// Hands over a share of the pairs of boxes that meet, each once.
    pub fn all_pairs(&self, share: WorkShare, sink: PairSink<'_>) -> SearchResult {
        let batch = &mut PairBatch { slots: [[0; BATCH]; 2], count: 0, sink };
        let places = share.range_of(self.oversized().start as usize);
        for first in places.clone().step_by(BLOCK) {
            let hits =
                vectorized!(simd => self.test_block(simd, first..places.end.min(first + BLOCK)));
            self.read_out(first, &hits, batch)?;
        }
        for place in self.oversized().skip(share.number).step_by(share.count) {
            self.runs_under(place).try_for_each(|run| self.test_run(place as usize, run, batch))?;
        }
        batch.flush()
    }

    /// Cut to one length, so that one bounds check covers them all.
    #[inline(always)]
    fn side_lists(&self) -> [&[f32]; 4] {
        self.sides.each_ref().mapped(|side| &side[..self.slots.len()])
    }

    /// Tests each box against the rest of its cell and the next, and against three cells of the next row.
    /// No address that it writes to depends on a test, so the loads of many boxes overlap.
    #[inline(always)]
    fn test_block<S: Simd>(&self, simd: S, places: Range<usize>) -> BlockHits {
        let (GridLayout { columns, cells, .. }, sides) = (self.layout, self.side_lists());
        let mut own_cells = [0; BLOCK];
        for (first, out) in places.clone().step_by(8).zip(own_cells.chunks_exact_mut(8)) {
            let corners =
                Points8::load(simd, &sides[0][first..first + 8], &sides[1][first..first + 8]);
            self.layout.cells_of(corners).0.store_slice(out);
        }
        let (mut runs, mut lanes, mut longer, mut wrapping) =
            ([[0; 2]; 2 * BLOCK], [0; 2 * BLOCK], 0, 0);
        let starts = &self.starts[..=cells as usize];
        for (index, (place, &cell)) in places.zip(&own_cells).enumerate() {
            let (next, below) = (cell as usize + 2, (cell + columns) as usize);
            let Some(&end) = starts.get(below + 2) else {
                wrapping |= 1 << index;
                continue;
            };
            for (half, run) in
                [[place as u32 + 1, starts[next]], [starts[below - 1], end]].into_iter().enumerate()
            {
                runs[2 * index + half] = run;
                lanes[2 * index + half] = meeting(simd, sides, place, run) as u8;
                longer |= u64::from(run[1] - run[0] > 8) << (2 * index + half);
            }
        }
        BlockHits { runs, lanes, longer, wrapping }
    }

    /// Adds the pairs of the block that starts at the place `first`, and does the tests that it has left.
    fn read_out(&self, first: usize, hits: &BlockHits, batch: &mut PairBatch<'_>) -> SearchResult {
        let slots = &self.slots[..];
        for (group, &eight) in hits.lanes.as_chunks::<8>().0.iter().enumerate() {
            batch.make_room()?;
            batch.extend(u64::from_le_bytes(eight), |bit| {
                let run = (8 * group + bit / 8) % (2 * BLOCK);
                [slots[first + run / 2], slots[hits.runs[run][0] as usize + bit % 8]]
            });
        }
        for run in set_lanes(hits.longer) {
            self.test_run(first + run / 2, hits.runs[run][0] + 8..hits.runs[run][1], batch)?;
        }
        let GridLayout { columns, cells, .. } = self.layout;
        for place in set_lanes(hits.wrapping).map(|index| first + index) {
            let corner = Vec2::new(self.sides[0][place], self.sides[1][place]);
            let cell = self.layout.cell_at(self.layout.place(corner).as_ivec2());
            for step in [0, 1, columns - 1, columns, columns + 1] {
                let other = ((cell + step) & (cells - 1)) as usize;
                let start = if step == 0 { place as u32 + 1 } else { self.starts[other] };
                self.test_run(place, start..self.starts[other + 1], batch)?;
            }
        }
        Ok(())
    }

    /// Tests the box at `place` against a run of any length.
    #[inline(never)]
    fn test_run(&self, place: usize, run: Range<u32>, batch: &mut PairBatch<'_>) -> SearchResult {
        for start in run.clone().step_by(8) {
            let lanes = meeting(baseline(), self.side_lists(), place, [start, run.end]);
            batch.make_room()?;
            batch.extend(lanes, |lane| [self.slots[place], self.slots[start as usize + lane]]);
        }
        Ok(())
    }

    /// The places of the boxes that are in no cell.
    fn oversized(&self) -> Range<u32> {
        self.starts[self.layout.cells as usize]..self.starts[self.layout.cells as usize + 1]
    }

    /// Whether the oversized boxes need no more than so many tests.
    pub(super) fn oversized_tests_fit(&self, budget: usize) -> bool {
        let mut runs = self.oversized().flat_map(|place| self.runs_under(place));
        runs.try_fold(budget, |left, run| left.checked_sub(run.len() + 16)).is_some()
    }

    /// Runs of places that hold, once each, every box that an oversized one may meet, but for the oversized
    /// ones before it.
    #[inline(never)]
    fn runs_under(&self, place: u32) -> impl Iterator<Item = Range<u32>> {
        let (layout, later) = (&self.layout, place + 1..self.oversized().end);
        let side = |lane: usize| self.sides[lane][place as usize];
        let ends = [Vec2::new(-side(2), -side(3)), Vec2::new(side(0), side(1))];
        let (first, last) = (layout.place(ends[0]), layout.place(ends[1]));
        // A box that meets it has its corner within one cell of it.
        let (corner, span) = (
            first.as_ivec2(),
            (last - first).to_array().mapped(|cells| (cells as u32).saturating_add(3)),
        );
        let wraps = span[0] > layout.columns || span[1] >= layout.cells / layout.columns;
        let is_local =
            GridLayout::is_within_reach(first) && GridLayout::is_within_reach(last) && !wraps;
        let rows = (0..if is_local { span[1] as i32 } else { 0 }).flat_map(move |row| {
            let start = layout.cell_at(corner + IVec2::Y * row);
            let (end, cells) = (start + span[0], layout.cells);
            let run = |from: u32, to: u32| self.starts[from as usize]..self.starts[to as usize];
            [run(start, end.min(cells)), run(0, end.saturating_sub(cells))]
        });
        rows.chain([later, 0..if is_local { 0 } else { self.oversized().start }])
            .filter(|run| !run.is_empty())
    }
}
