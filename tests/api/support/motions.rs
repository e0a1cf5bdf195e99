//! Two shapes in motion, for the time of impact.

use super::Specimen;
use super::generate::*;
use fastrand::Rng;
use graze2d::{Hit, Motion, Relation, Shape, Vec2, relate};

pub const STILL: Motion = Motion { translation: Vec2::ZERO, turn: 0.0 };

#[derive(Debug)]
pub struct Case(pub [(Specimen, Motion); 2]);

impl Case {
    pub fn new(a: &Specimen, motion_a: Motion, b: &Specimen, motion_b: Motion) -> Self {
        Self([(a.clone(), motion_a), (b.clone(), motion_b)])
    }

    pub fn random(rng: &mut Rng, centre: Vec2) -> Self {
        let away = random_point(rng, 6.0).round();
        let mut mover = |at, heading: Vec2| {
            let translation = (heading + random_point(rng, 2.0)) * pick(rng, &[0.0, 1.0, 1.0, 3.0]);
            let turn = between(rng, -1.0, 1.0) * pick(rng, &[0.0, 1e-6, 0.3, 3.0, 20.0]);
            (any_shape(rng, at), Motion { translation, turn })
        };
        Self([mover(centre + away, -away), mover(centre, Vec2::ZERO)])
    }

    pub fn shapes(&self, fraction: f32) -> [Shape<'_>; 2] {
        self.0
            .each_ref()
            .map(|(shape, motion)| shape.shape().posed(motion.advance(shape.pose, fraction)))
    }

    pub fn overlaps(&self, fraction: f32) -> bool {
        let [a, b] = self.shapes(fraction);
        relate(&a, &b).unwrap() == Relation::Overlapping
    }

    /// The hit, checked to be finite and free to apply.
    pub fn hit(&self) -> Option<Hit> {
        let [(a, motion_a), (b, motion_b)] = &self.0;
        let hit = graze2d::time_of_impact(&a.shape(), *motion_a, &b.shape(), *motion_b).unwrap();
        let inside = hit.is_some_and(|hit| hit.started_inside);
        assert_eq!(inside, self.overlaps(0.0), "{self:?} {hit:?}");
        assert_eq!(inside, self.overlaps(hit.map_or(1.0, |hit| hit.fraction)), "{self:?} {hit:?}");
        if let Some(hit) = hit.filter(|_| !inside) {
            assert!(
                (0.0..=1.0).contains(&hit.fraction) && hit.point.is_finite(),
                "{self:?} {hit:?}"
            );
            assert!((hit.normal.length() - 1.0).abs() < 1e-6, "{self:?} {hit:?}");
        }
        hit
    }

    pub fn fraction(&self) -> Option<f32> {
        self.hit().map(|hit| hit.fraction)
    }
}
