//! The textbook ways to find the edges of two polygons that may meet: brute force, one bounding volume,
//! or a binary BVH of AABBs, circles or OBBs. `docs/methods.md` compares them.

mod descent;
mod hierarchy;
mod volumes;

use self::hierarchy::Hierarchy;
use super::edge_tree::Leaf;
use super::method::{PolygonMethod, Volume};
use crate::convex::Circle;
use crate::error::{HeapBytes, Result};
use crate::math::aabb::Aabb;
use crate::math::obb::Obb;

/// What a polygon keeps for a method other than the default.
#[derive(Debug)]
pub(crate) enum ClassicHierarchy {
    BruteForce,
    Boxes(Hierarchy<Aabb>),
    Circles(Hierarchy<Circle>),
    OrientedBoxes(Hierarchy<Obb>),
}

impl HeapBytes for ClassicHierarchy {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::BruteForce => 0,
            Self::Boxes(tree) => tree.heap_bytes(),
            Self::Circles(tree) => tree.heap_bytes(),
            Self::OrientedBoxes(tree) => tree.heap_bytes(),
        }
    }
}

impl ClassicHierarchy {
    pub(crate) fn new(method: PolygonMethod, leaves: &[Leaf]) -> Result<Option<Self>> {
        let (volume, run) = match method {
            PolygonMethod::Automatic => return Ok(None),
            PolygonMethod::BruteForce => return Ok(Some(Self::BruteForce)),
            PolygonMethod::OneVolume(volume) => (volume, leaves.len()),
            PolygonMethod::Hierarchy(volume) => (volume, 1),
        };
        Ok(Some(match volume {
            Volume::Box => Self::Boxes(Hierarchy::new(leaves, run)?),
            Volume::Circle => Self::Circles(Hierarchy::new(leaves, run)?),
            Volume::OrientedBox => Self::OrientedBoxes(Hierarchy::new(leaves, run)?),
        }))
    }
}
