//! Checks the invariants of an edge tree, in O(n) and without allocating. Debug builds run it on every
//! outline that they build.

use super::{EdgeNode, EdgeTree, Leaf};
use crate::math::aabb::Aabb;
use crate::math::simd::dispatch::set_lanes;

impl EdgeTree<'_> {
    /// Names the first invariant that is broken.
    pub fn validate(&self) -> Result<(), &'static str> {
        let joined = self.leaves.windows(2).all(|pair| pair[0].point(8) == pair[1].point(0));
        require(joined, "a leaf does not start where the one before it ends")?;
        let under_root = self.leaves.len() <= 1 << (3 * self.branches.height);
        require(under_root, "a leaf is not under the root")?;
        self.validate_under(self.root(), self.bounds).map(|_| ())
    }

    /// Checks a subtree against the box that its parent has for it. Returns whether it is unbroken.
    fn validate_under(&self, node: EdgeNode, bounds: Aabb) -> Result<bool, &'static str> {
        if node.level == 0 {
            return validate_leaf(&self.leaves[node.index as usize], bounds);
        }
        let mut all_unbroken = true;
        for lane in 0..8 {
            let (child, child_bounds) = (node.child(lane), self.boxes(node).get(lane));
            if (child.index as usize) << (3 * child.level) >= self.leaves.len() {
                require(child_bounds == Aabb::EMPTY, "a lane without a child has a box")?;
                continue;
            }
            require(holds(bounds, child_bounds), "a box does not hold its child's box")?;
            let (first, last) = self.ends(child);
            let heights = &self.heights(node)[lane..lane + 2];
            require(heights == [first.y, last.y], "a height is not that of its child's end")?;
            let unbroken = self.validate_under(child, child_bounds)?;
            require(
                unbroken == (self.unbroken(node) >> lane & 1 != 0),
                "an unbroken bit is wrong",
            )?;
            all_unbroken &= unbroken;
        }
        Ok(all_unbroken)
    }
}

/// Returns whether the leaf is unbroken: it has no thin edge, and no jump to another chain.
fn validate_leaf(leaf: &Leaf, bounds: Aabb) -> Result<bool, &'static str> {
    require(leaf.boundary & leaf.thin == 0, "an edge is both boundary and thin")?;
    let boxes = leaf.boxes();
    let held = set_lanes(leaf.edges()).all(|lane| holds(bounds, boxes.get(lane)));
    require(held, "a box does not hold its edge")?;
    let jumps =
        set_lanes(!leaf.edges() & 0xff).any(|lane| leaf.point(lane) != leaf.point(lane + 1));
    Ok(leaf.thin == 0 && !jumps)
}

fn holds(outer: Aabb, inner: Aabb) -> bool {
    outer.union(inner) == outer
}

fn require(condition: bool, fault: &'static str) -> Result<(), &'static str> {
    if condition { Ok(()) } else { Err(fault) }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::super::outline::{Outline, push_path};
    use super::super::{EdgeBranch, EdgeBranches, EdgeTree, Leaf};

    /// Validates a tree of two rings and two levels of branches, after `corrupt` has changed it.
    fn validate(corrupt: fn(&mut [Leaf], &mut [EdgeBranch])) -> Result<(), &'static str> {
        let mut edges = Vec::new();
        for radius in [10.0, 5.0] {
            let ring: Vec<_> = (0..50).map(|i| Vec2::from_angle(i as f32 / 8.0) * radius).collect();
            push_path(&mut edges, &ring, 0, true).unwrap();
        }
        let outline = Outline::new(&edges).unwrap();
        let tree = outline.tree();
        let mut leaves = tree.leaves.to_vec();
        let mut branches = EdgeBranches { nodes: tree.branches.nodes.clone(), ..*tree.branches };
        corrupt(&mut leaves, &mut branches.nodes);
        EdgeTree { leaves: &leaves, branches: &branches, ..tree }.validate()
    }

    #[test]
    fn each_kind_of_corruption_is_named() {
        assert_eq!(validate(|_, _| ()), Ok(()));
        let check = |corrupt, fault| assert_eq!(validate(corrupt), Err(fault));
        check(|leaves, _| leaves[3].x[4] = 99.0, "a box does not hold its edge");
        check(
            |leaves, _| leaves[3].x[0] += 0.5,
            "a leaf does not start where the one before it ends",
        );
        check(|leaves, _| leaves[3].thin = 1, "an edge is both boundary and thin");
        check(|_, nodes| nodes[0].boxes.max_x[2] = 99.0, "a box does not hold its child's box");
        check(|_, nodes| nodes[1].boxes.max_x[7] = 0.0, "a lane without a child has a box");
        check(|_, nodes| nodes[0].heights[2] += 0.5, "a height is not that of its child's end");
        // Leaf 6 holds the jump from one ring to the other.
        check(|_, nodes| nodes[0].unbroken |= 1 << 6, "an unbroken bit is wrong");
        check(|_, nodes| nodes[2].unbroken = 0, "an unbroken bit is wrong");
    }
}
