//! Checks the invariants of the OBB tree after each build in debug builds, without allocating.

use super::ObbTree;
use crate::broad::proxies::Proxies;
use crate::broad::tree_fault::{TreeFault, require};
use crate::math::obb::Obb;

impl ObbTree {
    /// Checks the whole tree, in no more time than the build took. It overwrites the scratch `order`.
    pub(super) fn validate(
        &mut self,
        proxies: &Proxies,
        obb_of: &dyn Fn(u32) -> Obb,
    ) -> Result<(), TreeFault> {
        self.order.clear();
        self.order.extend(self.slots.iter().map(|&slot| u64::from(slot)));
        self.order.sort_unstable();
        let present = proxies.present.iter().map(u64::from);
        require(present.eq(self.order.iter().copied()), TreeFault::Membership)?;
        let obbs = self.slots.iter().map(|&slot| obb_of(slot));
        require(obbs.eq(self.obbs.iter().copied()), TreeFault::Bounds)?;

        let (mut children, mut start) = (self.slots.len(), 0);
        for level in 0..self.levels {
            let end = start + children.div_ceil(8);
            require(self.level_starts[level] == start && end <= self.nodes.len(), TreeFault::Link)?;
            for child in 0..8 * (end - start) {
                let node = &self.nodes[start + child / 8];
                let lane = node.obbs.get(child % 8);
                require(lane.is_some() == (child < children), TreeFault::LaneUse)?;
                let Some(obb) = lane else { continue };
                let filter = if level == 0 {
                    require(obb == self.obbs[child], TreeFault::Bounds)?;
                    proxies.filters[self.slots[child] as usize]
                } else {
                    let below = &self.nodes[self.level_starts[level - 1] + child];
                    let mut members = (0..8).filter_map(|lane| below.obbs.get(lane));
                    require(members.all(|member| holds(&obb, &member)), TreeFault::Bounds)?;
                    below.filter
                };
                require(node.filter.union(filter) == node.filter, TreeFault::Layers)?;
            }
            (children, start) = (end - start, end);
        }
        require(children <= 1 && start == self.nodes.len(), TreeFault::Height)
    }
}

/// Whether `inner` lies in `outer`. It works in `f64`, whose rounding is far below an OBB's padding.
fn holds(outer: &Obb, inner: &Obb) -> bool {
    let offset = inner.centre.as_dvec2() - outer.centre.as_dvec2();
    let (axis, inner_axis) = (outer.axis.as_dvec2(), inner.axis.as_dvec2());
    let sides = [inner_axis * f64::from(inner.half.x), inner_axis.perp() * f64::from(inner.half.y)];
    [(axis, outer.half.x), (axis.perp(), outer.half.y)].into_iter().all(|(axis, half)| {
        let reach = axis.dot(sides[0]).abs() + axis.dot(sides[1]).abs();
        axis.dot(offset).abs() + reach <= f64::from(half)
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::broad::layer_filter::LayerFilter;
    use crate::math::obb::Obb8;
    use crate::math::packed_aabb::PackedAabb;

    fn proxies(count: u32) -> Proxies {
        let mut proxies = Proxies::default();
        proxies.reserve(count as usize).unwrap();
        for slot in 0..count {
            proxies.filters[slot as usize] = LayerFilter { layers: 1 << (slot % 3), accepts: 7 };
            proxies.insert(slot, PackedAabb::splat(1.0));
        }
        proxies
    }

    fn diagonal(slot: u32) -> Obb {
        let (centre, axis) = (Vec2::new(slot as f32, 0.0), Vec2::ONE.normalize());
        Obb::new(centre, axis, Vec2::new(50.0, 0.1), centre.x)
    }

    /// Changes the list of OBBs in one node.
    fn edit(tree: &mut ObbTree, level: usize, change: fn(&mut Vec<Obb>)) {
        let node = &mut tree.nodes[tree.level_starts[level]];
        let mut obbs = (0..8).filter_map(|lane| node.obbs.get(lane)).collect();
        change(&mut obbs);
        node.obbs = Obb8::new(&obbs);
    }

    type Corruption = fn(&mut ObbTree);

    const CORRUPTIONS: [(TreeFault, Corruption); 12] = [
        (TreeFault::Membership, |tree| tree.slots[5] = tree.slots[6]),
        (TreeFault::Membership, |tree| tree.slots[5] = 300),
        (TreeFault::Bounds, |tree| tree.slots.swap(5, 6)),
        (TreeFault::Bounds, |tree| edit(tree, 0, |obbs| obbs.swap(0, 1))),
        (TreeFault::Bounds, |tree| edit(tree, 1, |obbs| obbs[3].half.y *= 0.99)),
        (TreeFault::Bounds, |tree| edit(tree, 2, |obbs| obbs[0].centre.x += 1.0)),
        (TreeFault::LaneUse, |tree| edit(tree, 1, |obbs| obbs.truncate(7))),
        (TreeFault::LaneUse, |tree| edit(tree, 2, |obbs| obbs.push(obbs[0]))),
        (TreeFault::Layers, |tree| tree.nodes[0].filter.layers = 1),
        (TreeFault::Layers, |tree| tree.nodes[tree.level_starts[2]].filter.accepts = 3),
        (TreeFault::Link, |tree| tree.level_starts[1] -= 1),
        (TreeFault::Height, |tree| tree.levels -= 1),
    ];

    #[test]
    fn each_corruption_is_noticed() {
        let (mut tree, proxies) = (ObbTree::default(), proxies(300));
        for (case, (fault, corrupt)) in CORRUPTIONS.into_iter().enumerate() {
            tree.build(&proxies, &diagonal).unwrap();
            assert_eq!(tree.validate(&proxies, &diagonal), Ok(()));
            corrupt(&mut tree);
            assert_eq!(tree.validate(&proxies, &diagonal), Err(fault), "case {case}");
        }
    }

    #[test]
    fn trees_of_any_size_and_scale_are_valid() {
        let (mut tree, rng) = (ObbTree::default(), &mut fastrand::Rng::with_seed(1));
        for count in (0..80).chain([511, 512, 513]).cycle().take(600) {
            let [far, spread, long, wide] = [(); 4].map(|()| 10f32.powi(rng.i32(-25..16)));
            let scattered = |_| {
                let centre = far + Vec2::new(rng.f32(), rng.f32()) * spread;
                let half = Vec2::new(rng.f32() * long, rng.f32() * wide);
                Obb::new(centre, Vec2::from_angle(rng.f32() * 7.0), half, centre.element_sum())
            };
            let (obbs, proxies): (Vec<Obb>, _) =
                ((0..count).map(scattered).collect(), proxies(count));
            let obb_of = |slot: u32| obbs[slot as usize];
            tree.build(&proxies, &obb_of).unwrap();
            assert_eq!(tree.validate(&proxies, &obb_of), Ok(()));
        }
    }
}
