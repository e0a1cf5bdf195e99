//! Finds the slots near a box, or takes them cheapest first. Neither search allocates.

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::{MAX_HEIGHT, Tree};
use crate::broad::gauge::{Gauge, Lanes};
use crate::math::aabb::Aabb;
use crate::math::simd::{set_lanes, vectorized};

const LEVELS: usize = MAX_HEIGHT as usize + 1;

/// The bits of a cost that a key keeps. The lowest three name a lane instead.
const COST_BITS: u32 = 0x7FFF_FFF8;

impl Tree {
    /// Visits, in any order, at least the slots on one of `layers` whose boxes meet `bounds`.
    #[inline(always)]
    pub fn each_meeting(
        &self,
        bounds: Aabb,
        layers: u64,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(mut node) = self.nodes.get(self.root as usize) else { return Continue(()) };
        vectorized!(simd => {
            let (mut stack, mut depth) = ([0; 7 * LEVELS], 0);
            loop {
                let mut lanes = node.boxes.meeting(simd, bounds);
                if node.filter.layers & layers == 0 {
                    lanes = 0;
                }
                let mut children = set_lanes(lanes).map(|lane| node.children[lane % 8]);
                if node.height == 0 {
                    for slot in &mut children {
                        visit(slot)?;
                    }
                }
                let next = if let Some(first) = children.next() {
                    for child in children {
                        stack[depth] = child;
                        depth += 1;
                    }
                    first
                } else if depth > 0 {
                    depth -= 1;
                    stack[depth]
                } else {
                    return Continue(());
                };
                node = self.node(next);
            }
        })
    }

    /// Visits at least the slots on one of `layers` that cost no more than the last `limit`, which is
    /// finite. The cheapest branch of each node comes first.
    ///
    /// `tight_box` gives a box within a slot's own, or none to pass over the slot. `visit` gets the cost
    /// of that box, which does not depend on the tree, and returns the new limit: negative to stop.
    #[inline(always)]
    pub fn cheapest_first(
        &self,
        gauge: &impl Gauge,
        layers: u64,
        mut limit: f32,
        tight_box: impl Fn(u32) -> Option<Aabb>,
        mut visit: impl FnMut(u32, f32) -> f32,
    ) {
        let Some(mut node) = self.nodes.get(self.root as usize) else { return };
        vectorized!(simd => {
            let mut keys = keys_of(simd, gauge.costs(Lanes::of_eight(simd, &node.boxes)));
            let (mut above, mut depth) = ([(node, keys); LEVELS], 0);
            loop {
                let least = keys.reduce_min();
                if f32::from_bits(least & COST_BITS) <= limit {
                    keys = keys.simd_eq(least).select(u32x8::splat(simd, NEVER), keys);
                    let child = node.children[least as usize % 8];
                    if node.height > 0 {
                        let below = self.node(child);
                        if below.filter.layers & layers != 0 {
                            above[depth] = (node, keys);
                            (node, depth) = (below, depth + 1);
                            let costs = gauge.costs(Lanes::of_eight(simd, &node.boxes));
                            keys = keys_of(simd, costs);
                        }
                    } else if let Some(bounds) = tight_box(child) {
                        let cost = gauge.costs(Lanes::of_one(simd, bounds))[0];
                        if cost <= limit {
                            limit = visit(child, cost);
                        }
                    }
                } else if depth > 0 {
                    depth -= 1;
                    (node, keys) = above[depth];
                } else {
                    return;
                }
            }
        })
    }
}

/// The key of a lane that is done with.
const NEVER: u32 = f32::INFINITY.to_bits();

/// Numbers that order lanes by cost, rounded down, and name them.
#[inline(always)]
fn keys_of<S: Simd>(simd: S, costs: f32x8<S>) -> u32x8<S> {
    costs.bitcast::<u32x8<S>>() & COST_BITS | u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7])
}
