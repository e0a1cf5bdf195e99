//! Bullets as games test them by hand: a grid of the enemies, and each bullet's segment against eight at a time.

use std::time::Duration;

use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*};

use super::grid::{self, Grid};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::scenes::bullets::{BULLET_RADIUS, Bullets, ENEMY_RADIUS, SPEED};
use crate::scenes::{Aabb, Vec2};

/// How far from the middle of a bullet's way an enemy that it meets can be. Two cells each way cover that.
const REACH: f32 = 1.01 * (ENEMY_RADIUS + BULLET_RADIUS + SPEED / 2.0);

pub fn entrant() -> Entrant<Bullets> {
    Entrant::new(grid::NAME, &[], |_, _| Gunner::default())
}

#[derive(Default)]
struct Gunner {
    grid: Grid,
    hits: Vec<[u32; 2]>,
    /// The hits that did not overlap in the frame before. Sorting those out is not timed.
    begun: Vec<Finding>,
}

impl Gunner {
    /// Writes the hits, and returns how many there are.
    #[inline(always)]
    fn shoot<S: Simd>(&mut self, simd: S, scene: &Bullets) -> usize {
        let (grid, mut count) = (&self.grid, 0);
        let lanes = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        for bullet in scene.enemies..scene.crowd.len() {
            let (start, end) =
                (scene.previous[bullet].position, scene.crowd.poses[bullet].position);
            let (motion, cell) = (end - start, grid.cell_of(start.midpoint(end) - REACH) as usize);
            let pace = motion / motion.length_squared();
            for cell in [cell, cell + grid.columns] {
                let (mut from, to) = (grid.starts[cell] as usize, grid.starts[cell + 2] as usize);
                loop {
                    let load =
                        |lane: usize| f32x8::from_slice(simd, &grid.lanes[lane][from..from + 8]);
                    let (x, y, reach) =
                        (load(0) - start.x, load(1) - start.y, load(2) + BULLET_RADIUS);
                    let share = (x * pace.x + y * pace.y).max(0.0).min(1.0);
                    let (x, y) = (x - share * motion.x, y - share * motion.y);
                    let meets =
                        lanes.simd_lt((to - from) as i32) & (x * x + y * y).simd_le(reach * reach);
                    count = grid.append(simd, from, meets, bullet as u32, &mut self.hits, count);
                    from += 8;
                    if from >= to {
                        break;
                    }
                }
            }
        }
        count
    }
}

impl Player<Bullets> for Gunner {
    fn play(&mut self, scene: &Bullets) -> Duration {
        let (poses, mut count) = (&scene.crowd.poses, 0);
        let arena = Aabb::around(poses.iter().map(|pose| pose.position));
        self.grid.set_arena(arena, 2.0 * REACH, scene.enemies);
        let time = timed(|| {
            self.grid.sort(|enemy| (poses[enemy].position, Vec2::splat(ENEMY_RADIUS)));
            count = dispatch!(Level::new(), simd => self.shoot(simd, scene));
        });
        let is_new = |&pair: &[u32; 2]| scene.previous_gap(pair) > 0.0;
        self.begun.clear();
        self.begun.extend(self.hits[..count].iter().copied().filter(is_new).map(Finding::yes));
        time
    }

    fn findings(&self) -> Vec<Finding> {
        self.begun.clone()
    }
}
