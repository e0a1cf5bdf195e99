//! The result of a shape cast, a ray cast or a time of impact.

use glam::Vec2;

/// Where a moving shape first hits another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the motion before the hit, from 0 to 1. Adding `motion * fraction` to the
    /// position of a mover with area never starts an overlap.
    pub fraction: f32,
    /// The point of the target that is hit.
    pub point: Vec2,
    /// Of length 1, out of the target; zero if `started_inside`.
    pub normal: Vec2,
    /// The target's edge, child or tile, as the caller numbered it.
    pub part: u32,
    /// Whether the shapes overlapped before the move.
    pub started_inside: bool,
}
