//! Checks the invariants of an edge tree, in O(n log n) and without allocating. Debug builds run it on every
//! outline that they build.

use glam::Vec2;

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
        self.validate_under(self.root(), self.bounds)
    }

    /// Checks a subtree against the box that its parent has for it.
    fn validate_under(&self, node: EdgeNode, bounds: Aabb) -> Result<(), &'static str> {
        if node.level == 0 {
            return validate_leaf(&self.leaves[node.index as usize], bounds);
        }
        let branch = self.branch(node);
        for lane in 0..8 {
            let (child, child_bounds) = (node.child(lane), self.boxes(node).get(lane));
            if (child.index as usize) << (3 * child.level) >= self.leaves.len() {
                require(child_bounds == Aabb::EMPTY, "a lane without a child has a box")?;
                continue;
            }
            require(bounds.contains(child_bounds), "a box does not hold its child's box")?;
            let (first, last) = self.ends(child);
            let heights = &branch.heights[lane..lane + 2];
            require(heights == [first.y, last.y], "a height is not that of its child's end")?;
            let gap = [branch.gaps[0][lane], branch.gaps[1][lane]];
            require(
                branch.looped >> lane & 1 == 0 || self.links_up(child, gap),
                "a child's gaps do not link up",
            )?;
            self.validate_under(child, child_bounds)?;
        }
        Ok(())
    }

    /// The first and last points under a node.
    fn ends(&self, node: EdgeNode) -> (Vec2, Vec2) {
        let leaves_under = 1usize << (3 * node.level);
        let first = node.index as usize * leaves_under;
        (
            self.leaves[first].point(0),
            self.leaves[(first + leaves_under).min(self.leaves.len()) - 1].point(8),
        )
    }

    /// Whether the gaps under a node have the same loose ends as `gap` has.
    fn links_up(&self, node: EdgeNode, gap: [f32; 2]) -> bool {
        let leaves = self
            .leaves
            .iter()
            .skip((node.index as usize) << (3 * node.level))
            .take(1 << (3 * node.level));
        let bits = |height: f32| (height + 0.0).to_bits();
        let mut loose = bits(gap[0]) ^ bits(gap[1]);
        for leaf in leaves {
            set_lanes(u64::from(!leaf.boundary))
                .for_each(|lane| loose ^= bits(leaf.y[lane]) ^ bits(leaf.y[lane + 1]));
        }
        loose == 0
    }
}

fn validate_leaf(leaf: &Leaf, bounds: Aabb) -> Result<(), &'static str> {
    require(leaf.boundary & leaf.thin == 0, "an edge is both boundary and thin")?;
    let boxes = leaf.boxes();
    let held = set_lanes(leaf.edges()).all(|lane| bounds.contains(boxes.get(lane)));
    require(held, "a box does not hold its edge")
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
        check(|_, nodes| nodes[0].gaps[1][5] += 0.5, "a child's gaps do not link up");
    }
}
