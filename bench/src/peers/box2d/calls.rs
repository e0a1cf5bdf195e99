//! Box2D's rays on a tree of segments and among mixed shapes, and its making of polygons.

use std::ffi::c_int;
use std::hint::black_box;
use std::time::Duration;

use boxdd_sys::ffi::*;

use super::fan::Walls;
use super::shapes::Shapes;
use super::tree::DynamicTree;
use super::{NAME, vector};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::peers::mixed_rays::{MixedTree, TurnedBody};
use crate::scenes::crowd::Crowd;
use crate::scenes::level_rays::LevelRays;
use crate::scenes::mixed_rays::capsule;
use crate::scenes::octagons::Octagons;
use crate::scenes::{Form, Outline, Vec2};

impl MixedTree for DynamicTree {
    type Shapes = Shapes;

    fn shapes(crowd: &Crowd) -> Shapes {
        Shapes::new(&crowd.forms, &crowd.outlines)
    }

    fn cast_mixed(
        &self,
        origin: Vec2,
        motion: Vec2,
        bodies: &[TurnedBody],
        shapes: &Shapes,
    ) -> Option<f32> {
        self.closest(origin, motion, |body, ray| {
            let [origin, translation] = bodies[body].local_ray(origin, motion).map(vector);
            let ray = b2RayCastInput { origin, translation, maxFraction: ray.maxFraction };
            if let Form::Circle { radius } = bodies[body].form {
                let (end, radius) = capsule(radius);
                let shape = b2Capsule { center1: vector(-end), center2: vector(end), radius };
                // SAFETY: the pointers come from references.
                return unsafe { b2RayCastCapsule(&shape, &ray) };
            }
            // SAFETY: the pointers come from references.
            unsafe { b2RayCastPolygon(shapes.polygon(body), &ray) }
        })
    }
}

pub fn level_rays() -> Entrant<LevelRays> {
    Entrant::new(NAME, &[], |scene: &LevelRays, _| LevelCaster {
        walls: Walls::of(&scene.level),
        travels: Vec::new(),
    })
}

struct LevelCaster {
    walls: Walls,
    travels: Vec<Option<f32>>,
}

impl Player<LevelRays> for LevelCaster {
    fn play(&mut self, scene: &LevelRays) -> Duration {
        self.travels.clear();
        timed(|| {
            let travel = |&[origin, motion]: &[Vec2; 2]| {
                Some(self.walls.cast(origin, motion)? * motion.length())
            };
            self.travels.extend(scene.rays.iter().map(travel));
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.travels.iter().copied())
    }
}

pub fn create() -> Entrant<Octagons> {
    Entrant::new(NAME, &[], |_: &Octagons, _| Creator(Vec::new()))
}

/// Keeps the areas.
struct Creator(Vec<f32>);

fn polygon(outline: &Outline) -> b2Polygon {
    // SAFETY: the pointer and count describe one slice, and both kinds of vector are two floats.
    unsafe { b2MakePolygon(&b2ComputeHull(outline.as_ptr().cast(), outline.len() as c_int), 0.0) }
}

impl Player<Octagons> for Creator {
    fn play(&mut self, scene: &Octagons) -> Duration {
        let time =
            timed(|| scene.outlines.iter().for_each(|outline| _ = black_box(&polygon(outline))));
        // SAFETY: the pointer comes from a reference.
        let area = |outline| unsafe { b2ComputePolygonMass(&polygon(outline), 1.0) }.mass;
        self.0 = scene.outlines.iter().map(area).collect();
        time
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.0.iter().copied().map(Some))
    }
}
