//! The edges that an overlay takes, and the order in which its sweep meets their ends.

use glam::Vec2;

use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;

/// An edge of a closed ring. It adds one to its operand's winding number on its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct WoundEdge {
    pub from: Vec2,
    pub to: Vec2,
    /// Whether it is of the second operand.
    pub is_second: bool,
    /// Whether it is known to meet other settled edges only at ends of both.
    pub is_settled: bool,
    /// The caller's number, which the parts of an edge inherit when it is cut.
    pub source: u32,
}

impl WoundEdge {
    pub fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to, is_second: false, is_settled: false, source: 0 }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.from, self.to)
    }

    /// Its ends in the order of the sweep.
    pub fn ordered(&self) -> [Vec2; 2] {
        if sweep_key(self.from) < sweep_key(self.to) {
            [self.from, self.to]
        } else {
            [self.to, self.from]
        }
    }
}

/// Appends edges, leaving out those of no length.
pub(super) fn push_edges(
    edges: &mut Vec<WoundEdge>,
    more: &mut dyn Iterator<Item = (Vec2, Vec2)>,
) -> Result<()> {
    more.filter(|(from, to)| from != to)
        .try_for_each(|(from, to)| edges.try_push(WoundEdge::new(from, to)))
}

/// A whole number that is ordered as the float is. The two zeros are one.
#[inline(always)]
pub(super) fn rank_of(value: f32) -> u64 {
    let bits = if value == 0.0 { 0 } else { value.to_bits() };
    u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31))
}

/// Orders points by y, and then by x.
#[inline(always)]
pub(super) fn sweep_key(point: Vec2) -> u64 {
    rank_of(point.y) << 32 | rank_of(point.x)
}
