//! A fan of rays on a `b2DynamicTree` of segments, which is how a game with Box2D finds what is seen.

use std::time::Duration;

use boxdd_sys::ffi::*;

use super::tree::DynamicTree;
use super::{NAME, vector};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::scenes::level::{Level, Views};
use crate::scenes::{Aabb, Vec2};

/// The edges of a level in a tree.
pub(super) struct Walls {
    tree: DynamicTree,
    segments: Vec<b2Segment>,
}

impl Walls {
    pub fn of(level: &Level) -> Self {
        let segment = |[a, b]: [Vec2; 2]| b2Segment { point1: vector(a), point2: vector(b) };
        let boxes = Vec::from_iter(level.edges().map(|edge| Aabb::around(edge.into_iter())));
        Self { tree: DynamicTree::of_boxes(&boxes), segments: level.edges().map(segment).collect() }
    }

    /// The fraction of `motion` at which a ray first hits.
    pub fn cast(&self, origin: Vec2, motion: Vec2) -> Option<f32> {
        // SAFETY: the pointers come from references. The rings have one winding, so back faces can be skipped.
        self.tree.closest(origin, motion, |edge, ray| unsafe {
            b2RayCastSegment(&self.segments[edge], ray, true)
        })
    }
}

pub fn entrant() -> Entrant<Views> {
    Entrant::new(NAME, &[], |views: &Views, _| FanCaster {
        walls: Walls::of(&views.level),
        travels: Vec::new(),
    })
}

struct FanCaster {
    walls: Walls,
    travels: Vec<Option<f32>>,
}

impl Player<Views> for FanCaster {
    fn play(&mut self, views: &Views) -> Duration {
        let Aabb { min, max } = views.level.bounds;
        self.travels.clear();
        timed(|| {
            for &eye in &views.eyes {
                self.travels.extend(views.fan.iter().map(|&way| {
                    // Each ray ends at the view's box.
                    let length = ((min - eye) / way).max((max - eye) / way).min_element();
                    Some(self.walls.cast(eye, way * length)? * length)
                }));
            }
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.travels.iter().copied())
    }
}
