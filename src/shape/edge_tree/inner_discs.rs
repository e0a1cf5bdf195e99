//! A few large circles inscribed in an outline, chosen greedily. Most overlaps are deep enough for two
//! such discs to meet, which settles them without looking at an edge.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use super::EdgeTree;
use super::disc::measure;
use crate::math::exact::error_bounds::kernel_error;
use crate::math::local_map::LocalMap;
use crate::math::simd::dispatch::vectorized;
use crate::math::simd::points8::Points8;

/// Centres are tried on a grid with this many points a side.
const GRID: usize = 7;

/// Up to eight discs. An unused lane has the radius `f32::MIN`, so that it meets nothing.
#[derive(Debug)]
pub(crate) struct InnerDiscs {
    x: [f32; 8],
    y: [f32; 8],
    radius: [f32; 8],
}

#[derive(Clone, Copy)]
struct DiscCandidate {
    centre: Vec2,
    radius: f32,
    /// How far it reaches beyond the discs chosen so far.
    gain: f32,
}

impl InnerDiscs {
    /// None if the outline is too slender for the grid.
    pub fn of(tree: &EdgeTree<'_>) -> Option<Self> {
        let mut candidates: [DiscCandidate; GRID * GRID] = std::array::from_fn(|index| {
            let share =
                (Vec2::new((index % GRID) as f32, (index / GRID) as f32) + 0.5) / GRID as f32;
            let centre = tree.bounds.min + (tree.bounds.max - tree.bounds.min) * share;
            let radius = vectorized!(simd => depth_of(simd, tree, centre));
            DiscCandidate { centre, radius, gain: radius }
        });
        let mut discs = Self { x: [0.0; 8], y: [0.0; 8], radius: [f32::MIN; 8] };
        for lane in 0..8 {
            let best = *candidates.iter().max_by(|a, b| a.gain.total_cmp(&b.gain))?;
            if best.gain <= 0.0 {
                return (lane > 0).then_some(discs);
            }
            (discs.x[lane], discs.y[lane], discs.radius[lane]) =
                (best.centre.x, best.centre.y, best.radius);
            for other in &mut candidates {
                other.gain =
                    other.gain.min(other.centre.distance(best.centre) + other.radius - best.radius);
            }
        }
        Some(discs)
    }

    /// Whether any two discs surely overlap. `map` takes the others to the frame of these.
    #[inline(always)]
    pub fn overlap<S: Simd>(
        &self,
        simd: S,
        others: &Self,
        map: &LocalMap,
        error_bound: f32,
    ) -> bool {
        let centres = Points8::load(simd, &others.x, &others.y).placed(&map.seen);
        let radii = f32x8::simd_from(simd, others.radius) * map.least_stretch - error_bound;
        let mut least = f32x8::splat(simd, 0.0);
        for lane in 0..8 {
            let between = centres - Vec2::new(self.x[lane], self.y[lane]);
            let reach = (radii + self.radius[lane]).max(0.0);
            least = least.min(between.dot(between) - reach * reach);
        }
        least.simd_lt(0.0).any_true()
    }
}

/// The radius of a disc about `centre` that is surely inside; not positive if there is none.
#[inline(always)]
fn depth_of<S: Simd>(simd: S, tree: &EdgeTree<'_>, centre: Vec2) -> f32 {
    let (mut nearest, mut crossed) = (f32x8::splat(simd, f32::MAX), 0);
    for leaf in tree.leaves {
        // Lanes that are no edge count too, which can only make the disc smaller.
        let measured = measure(simd, leaf, centre);
        nearest = nearest.min(measured.squared);
        crossed ^= measured.crossings;
    }
    let depth = nearest.reduce_min().sqrt() - kernel_error(8.0 * tree.bounds.magnitude());
    if crossed.count_ones() % 2 == 1 { depth } else { 0.0 }
}
