//! A fan of rays on a `b2DynamicTree` of segments, which is how a game with Box2D finds what is seen.

use std::ffi::{c_int, c_void};
use std::time::Duration;

use boxdd_sys::ffi::*;

use super::tree::DynamicTree;
use super::{NAME, vector};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::scenes::level::Views;
use crate::scenes::{Aabb, Vec2};

pub fn entrant() -> Entrant<Views> {
    Entrant::new(NAME, &[], |views: &Views, _| {
        let edges = || views.level.edges();
        let segment = |[a, b]: [Vec2; 2]| b2Segment { point1: vector(a), point2: vector(b) };
        let boxes = Vec::from_iter(edges().map(|edge| Aabb::around(edge.into_iter())));
        FanCaster {
            tree: DynamicTree::of_boxes(&boxes),
            segments: edges().map(segment).collect(),
            travels: Vec::new(),
        }
    })
}

struct FanCaster {
    tree: DynamicTree,
    segments: Vec<b2Segment>,
    travels: Vec<Option<f32>>,
}

struct Search<'a> {
    segments: &'a [b2Segment],
    nearest: Option<f32>,
}

unsafe extern "C" fn test(
    ray: *const b2RayCastInput,
    _: c_int,
    leaf: u64,
    search: *mut c_void,
) -> f32 {
    const IGNORE: f32 = -1.0;
    // SAFETY: this is the `Search` of `play`, which nothing else uses meanwhile.
    let search = unsafe { &mut *search.cast::<Search>() };
    // SAFETY: Box2D passes a valid ray. The rings have one winding, so back faces can be skipped.
    let output = unsafe { b2RayCastSegment(&search.segments[leaf as usize], ray, true) };
    if output.hit { *search.nearest.insert(output.fraction) } else { IGNORE }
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
                    let ray = b2RayCastInput {
                        origin: vector(eye),
                        translation: vector(way * length),
                        maxFraction: 1.0,
                    };
                    let mut search = Search { segments: &self.segments, nearest: None };
                    let context = (&raw mut search).cast();
                    // SAFETY: the tree is live, and `test` gets the context it expects.
                    unsafe {
                        b2DynamicTree_RayCast(&self.tree.tree, &ray, u64::MAX, Some(test), context)
                    };
                    Some(search.nearest? * length)
                }));
            }
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.travels.iter().copied())
    }
}
