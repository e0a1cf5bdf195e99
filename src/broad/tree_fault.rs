//! What the debug validators of the BVH and of the OBB tree can find wrong.

/// A broken invariant of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TreeFault {
    /// The leaves do not hold each present slot exactly once, and no other.
    Membership,
    /// A leaf's box is not that of its slot, or a parent's box does not hold its child's.
    Bounds,
    /// A node's filter lacks a layer that something below it has or accepts.
    Layers,
    /// A parent and its child do not point at each other.
    Link,
    /// A node is not one level below its parent, or the tree has the wrong number of levels.
    Height,
    /// A lane that should be in use is empty, or the reverse.
    LaneUse,
}

pub(super) fn require(invariant: bool, fault: TreeFault) -> Result<(), TreeFault> {
    if invariant { Ok(()) } else { Err(fault) }
}
