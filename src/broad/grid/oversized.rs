//! The pairs of the few boxes that are too large for the grid's cells, found one by one.

use std::ops::Range;

use super::layout::MOST_COLUMNS;
use super::{SECOND, UniformGrid};
use crate::broad::pair_sink::SearchResult;
use crate::math::aabb::Aabb;
use crate::math::packed_aabb::PackedAabb;

/// Starting on a run of entries costs as much as this many tests.
const TESTS_PER_RUN: usize = 4;

/// A band, and whether it is the first that a box reaches. None stands for all bands at once.
type Band = Option<(i32, bool)>;

impl UniformGrid {
    /// The places of the oversized slots among the entries.
    pub(super) fn oversized(&self) -> Range<usize> {
        let cells = self.layout.cells as usize;
        self.starts[cells] as usize..self.starts[cells + 1] as usize
    }

    /// Whether the oversized boxes need no more than so many tests.
    pub(super) fn oversized_tests_fit(&self, boxes: &[PackedAabb], budget: usize) -> bool {
        let mut runs = self.oversized().flat_map(|place| self.runs_under(boxes, place));
        runs.try_fold(budget, |left, (_, run)| left.checked_sub(run.len() + TESTS_PER_RUN))
            .is_some()
    }

    /// Reports the pairs of the oversized box at `place`, but for those with an oversized one before it.
    pub(super) fn oversized_pairs(
        &self,
        boxes: &[PackedAabb],
        place: usize,
        report: &mut dyn FnMut(u32, u32) -> SearchResult,
    ) -> SearchResult {
        self.runs_under(boxes, place).try_for_each(|(band, run)| {
            self.test_run(boxes, self.entries[place], band, run, report)
        })
    }

    /// Reports the pairs of `slot` with a run of entries, for which `band` is the first that has both.
    #[inline(never)]
    pub(super) fn test_run(
        &self,
        boxes: &[PackedAabb],
        slot: u32,
        band: Band,
        run: Range<usize>,
        report: &mut dyn FnMut(u32, u32) -> SearchResult,
    ) -> SearchResult {
        for &entry in self.entries.get(run).unwrap_or_default() {
            let (other, is_first) = (entry & !SECOND, entry & SECOND == 0);
            let bounds = boxes[other as usize];
            let counts = |(band, starts_here): (i32, bool)| {
                (is_first | starts_here)
                    & (self.layout.place(1, -bounds.0[1]) + i32::from(!is_first) == band)
            };
            if bounds.meets(boxes[slot as usize]) && band.map_or(is_first, counts) {
                report(slot, other)?;
            }
        }
        Ok(())
    }

    /// Runs of entries that hold all that [`UniformGrid::oversized_pairs`] must test.
    #[inline(never)]
    fn runs_under(
        &self,
        boxes: &[PackedAabb],
        place: usize,
    ) -> impl Iterator<Item = (Band, Range<usize>)> {
        let (layout, Aabb { min, max }) =
            (&self.layout, boxes[self.entries[place] as usize].into());
        let (column, lowest) = (layout.place(0, min.x) - MOST_COLUMNS, layout.place(1, min.y));
        let (width, height) =
            (layout.place(0, max.x) + 1 - column, layout.place(1, max.y) + 1 - lowest);
        let is_local = i64::from(width) * i64::from(height) < layout.cells.into();
        let bands = (lowest..lowest + if is_local { height } else { 0 }).flat_map(move |band| {
            let start = layout.cell_at(column, band);
            let run = |from: i32, to: i32| {
                let [from, to] = [from, to].map(|cell| self.starts[cell as usize] as usize);
                (Some((band, band == lowest)), from..to)
            };
            [
                run(start, layout.cells.min(start + width)),
                run(0, 0.max(start + width - layout.cells)),
            ]
        });
        let Range { start, end } = self.oversized();
        bands
            .chain([(None, place + 1..end), (None, 0..if is_local { 0 } else { start })])
            .filter(|(_, run)| !run.is_empty())
    }
}
