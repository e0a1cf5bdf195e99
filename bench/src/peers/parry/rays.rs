//! Parry's rays on a polyline, and among mixed shapes.

use std::time::Duration;

use parry2d::query::{Ray, RayCast};
use parry2d::shape::{Capsule, ConvexPolygon, Cuboid, Polyline};

use super::shapes::convex;
use super::{BoundingTree, NAME};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::peers::mixed_rays::{MixedTree, TurnedBody};
use crate::scenes::crowd::Crowd;
use crate::scenes::level_rays::LevelRays;
use crate::scenes::mixed_rays::capsule;
use crate::scenes::{Form, Vec2};

impl MixedTree for BoundingTree {
    type Shapes = Vec<ConvexPolygon>;

    fn shapes(crowd: &Crowd) -> Self::Shapes {
        crowd.outlines.iter().map(|outline| convex(outline)).collect()
    }

    fn cast_mixed(
        &self,
        origin: Vec2,
        motion: Vec2,
        bodies: &[TurnedBody],
        polygons: &Self::Shapes,
    ) -> Option<f32> {
        let test = |leaf: u32, limit| {
            let body = &bodies[leaf as usize];
            let [origin, motion] = body.local_ray(origin, motion);
            let ray = &Ray::new(origin, motion);
            match body.form {
                Form::Circle { radius } => {
                    let (end, radius) = capsule(radius);
                    Capsule::new(-end, end, radius).cast_local_ray(ray, limit, true)
                }
                Form::Box { half } => Cuboid::new(half).cast_local_ray(ray, limit, true),
                Form::Polygon { outline } => {
                    polygons[outline as usize].cast_local_ray(ray, limit, true)
                }
            }
        };
        self.tree.cast_ray(&Ray::new(origin, motion), 1.0, test).map(|(_, fraction)| fraction)
    }
}

pub fn level_rays() -> Entrant<LevelRays> {
    Entrant::new(NAME, &[], |scene: &LevelRays, _| {
        let points = Vec::from_iter(scene.level.edges().flatten());
        let edges = (0..points.len() as u32).step_by(2).map(|start| [start, start + 1]).collect();
        LevelCaster { level: Polyline::new(points, Some(edges)), travels: Vec::new() }
    })
}

struct LevelCaster {
    level: Polyline,
    travels: Vec<Option<f32>>,
}

impl Player<LevelRays> for LevelCaster {
    fn play(&mut self, scene: &LevelRays) -> Duration {
        self.travels.clear();
        timed(|| {
            self.travels.extend(scene.rays.iter().map(|&[origin, motion]| {
                Some(
                    self.level.cast_local_ray(&Ray::new(origin, motion), 1.0, true)?
                        * motion.length(),
                )
            }));
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.travels.iter().copied())
    }
}
