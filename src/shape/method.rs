//! The caller's choices of bounding volume, and of how a polygon's edges are searched.

/// A kind of bounding volume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Volume {
    /// The smallest box along the axes.
    #[default]
    Box,
    /// The smallest circle.
    Circle,
    /// The box of least area, at any angle.
    OrientedBox,
}

/// How [`relate`](crate::relate) finds the edges of a polygon that another shape may meet. It changes
/// no result of any query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PolygonMethod {
    /// The tuned default: kernels for convex polygons, and an eight-wide tree of boxes for the rest.
    #[default]
    Automatic,
    /// Every edge against every other.
    BruteForce,
    /// One volume round the whole polygon, and then brute force.
    OneVolume(Volume),
    /// A binary tree of volumes.
    Hierarchy(Volume),
}
