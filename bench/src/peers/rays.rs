//! Closest-hit rays among moving circles, with a peer's tree.

use std::time::Duration;

use super::tracker::Tracker;
use super::{LiveTree, list_bytes};
use crate::harness::{Entrant, Finding, Player, Settings, timed};
use crate::scenes::rays::Rays;
use crate::scenes::{Aabb, Vec2};

pub fn entrant<T: LiveTree>() -> Entrant<Rays> {
    Entrant::new(T::NAME, T::KNOBS, RayCaster::<T>::new).with_presets(T::PRESETS)
}

struct RayCaster<T> {
    circles: Vec<(Vec2, f32)>,
    tight: Vec<Aabb>,
    tracker: Tracker<T>,
    travels: Vec<Option<f32>>,
}

impl<T: LiveTree> RayCaster<T> {
    fn new(Rays { crowd, .. }: &Rays, settings: &Settings) -> Self {
        let circle = |body: usize| (crowd.poses[body].position, crowd.half(body).x);
        let circles: Vec<_> = (0..crowd.len()).map(circle).collect();
        let tight: Vec<_> = circles.iter().map(bounds).collect();
        let tracker = Tracker::new(&crowd.sizes, &tight, settings);
        Self { circles, tight, tracker, travels: Vec::new() }
    }
}

impl<T: LiveTree> Player<Rays> for RayCaster<T> {
    fn play(&mut self, rays: &Rays) -> Duration {
        self.travels.clear();
        timed(|| {
            let bodies = self.circles.iter_mut().zip(&mut self.tight);
            for ((circle, tight), pose) in bodies.zip(&rays.crowd.poses) {
                circle.0 = pose.position;
                *tight = bounds(circle);
            }
            self.tracker.follow(&rays.crowd.sizes, &rays.crowd.replaced, &self.tight);
            self.travels.extend(rays.origins.iter().zip(&rays.motions).map(
                |(&origin, &motion)| {
                    Some(self.tracker.tree.cast_ray(origin, motion, &self.circles)? * rays.length())
                },
            ));
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.travels.iter().copied())
    }

    fn caller_bytes(&self) -> usize {
        list_bytes(&self.travels)
    }
}

fn bounds(&(centre, radius): &(Vec2, f32)) -> Aabb {
    Aabb::about(centre, Vec2::splat(radius))
}
