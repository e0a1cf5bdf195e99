//! A coarse occupancy grid over an outline: which cells are wholly outside it. A terrain is a candidate with every
//! body in its box, and this tells most of those that are in the air from a few bits.

use std::ops::ControlFlow::Continue;

use glam::{IVec2, Vec2};

use super::outline::Outline;
use super::{EdgeNode, descend};
use crate::math::aabb::Aabb;
use crate::math::exact::error_bounds::KERNEL_FLOOR;
use crate::math::relation::Relation;
use crate::math::simd::baseline::baseline;
use crate::math::simd::dispatch::set_lanes;

const CELLS: i32 = u32::BITS as i32;

/// Points go to cells by one function that keeps their order, so its rounding cannot part two boxes that meet.
/// The cells at the border go on without end.
#[derive(Debug)]
pub(crate) struct OpenCells {
    origin: Vec2,
    cells_per_unit: Vec2,
    /// A bit for each cell that has an edge in it, or is not known to be outside.
    blocked: [u32; CELLS as usize],
}

impl OpenCells {
    /// Of the even-odd fill of an outline.
    pub fn of(outline: &Outline) -> Self {
        let tree = outline.tree();
        let size = (tree.bounds.max - tree.bounds.min).max(Vec2::splat(KERNEL_FLOOR));
        let mut grid =
            Self { origin: tree.bounds.min, cells_per_unit: CELLS as f32 / size, blocked: [0; _] };
        let _ = descend::<()>(tree.root(), |node: EdgeNode| {
            let leaf = tree.leaves.get(node.index as usize).filter(|_| node.level == 0);
            let (boxes, mut large) =
                (leaf.map_or_else(|| *tree.boxes(node), |leaf| leaf.boxes()), 0);
            for lane in
                set_lanes(leaf.map_or(boxes.meeting(baseline(), tree.bounds), |leaf| leaf.edges()))
            {
                let [low, high] = grid.cells_of(boxes.get(lane));
                if leaf.is_none() && (high - low).max_element() > 1 {
                    large |= 1 << lane;
                } else {
                    (low.y..=high.y)
                        .for_each(|row| grid.blocked[row as usize] |= columns(low.x, high.x));
                }
            }
            Continue(large)
        });
        // No edge enters a run of cells that are left, so one point tells whether all of it is outside.
        for row in 0..CELLS {
            let left = u64::from(!grid.blocked[row as usize]);
            for (first, last) in set_lanes(left & !(left << 1)).zip(set_lanes(left & !(left >> 1)))
            {
                let cell = IVec2::new(first as i32, row);
                let point = grid.origin + (cell.as_vec2() + 0.5) / grid.cells_per_unit;
                let relation =
                    tree.relate_disc(baseline(), outline.has_area, point, 0.0, KERNEL_FLOOR);
                if grid.cell_of(point) != cell || relation != Some(Relation::Apart) {
                    grid.blocked[row as usize] |= columns(cell.x, last as i32);
                }
            }
        }
        grid
    }

    /// True only if the outline has no point in a local box.
    #[inline(always)]
    pub fn is_clear_of(&self, region: Aabb) -> bool {
        let [low, high] = self.cells_of(region);
        let rows = &self.blocked[low.y as usize..=high.y as usize];
        rows.iter().fold(0, |all, row| all | row) & columns(low.x, high.x) == 0
    }

    #[inline(always)]
    fn cell_of(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) * self.cells_per_unit)
            .clamp(Vec2::ZERO, Vec2::splat(CELLS as f32 - 1.0))
            .as_ivec2()
    }

    #[inline(always)]
    fn cells_of(&self, bounds: Aabb) -> [IVec2; 2] {
        [self.cell_of(bounds.min), self.cell_of(bounds.max)]
    }
}

/// A bit for each column from `first` to `last`.
#[inline(always)]
fn columns(first: i32, last: i32) -> u32 {
    u32::MAX << first & u32::MAX >> (CELLS - 1 - last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::edge_tree::outline::path_edges;

    #[test]
    fn a_box_in_open_cells_is_apart_and_most_far_boxes_are_in_them() {
        let (mut rng, mut clear, mut far) = (fastrand::Rng::with_seed(1), 0, 0);
        for round in 0..60 {
            // Widths of 32 and 64 put whole numbers on the lines of the grid.
            let (width, scale) = ([32, 64, 300][round % 3], [1.0, 0.1, 1e-20, 1e9][round / 3 % 4]);
            let at = |x: i16, y: i16| Vec2::new(x.into(), y.into()) * scale;
            // Hills, and a wall at their right end.
            let tops =
                Vec::from_iter((0..=width).map(|x| if x < width - 1 { rng.i16(1..6) } else { 32 }));
            let corners = (0..).zip(&tops).map(|(x, &y)| at(x, y)).chain([at(width, 0), at(0, 0)]);
            let edges = Vec::from_iter(path_edges(&Vec::from_iter(corners), 0, true));
            let grid = OpenCells::of(&Outline::new(&edges).unwrap());
            for _ in 0..300 {
                let (x, y, size) = (rng.i16(-4..width + 4), rng.i16(-4..36), rng.i16(0..4));
                let is_clear =
                    grid.is_clear_of(Aabb { min: at(x, y), max: at(x + size, y + size) });
                let meets = y + size >= 0
                    && (x.max(0)..=width.min(x + size)).any(|x| y <= tops[x as usize]);
                assert!(!(is_clear && meets), "round {round}: {x} {y} {size}");
                if scale >= 0.1 && y > 8 && x + size < width / 10 * 9 {
                    (clear, far) = (clear + u32::from(is_clear), far + 1);
                }
            }
        }
        assert!(clear * 10 > far * 9, "{clear} of {far}");
    }
}
