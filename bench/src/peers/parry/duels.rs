//! Parry in the single queries.

use parry2d::math::Pose;
use parry2d::query::{
    self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, ShapeCastOptions,
};
use parry2d::shape::SharedShape;

use super::NAME;
use super::concave::{self, CONCAVE};
use super::shapes::{Posed, SUPPORTED, convex, meet};
use crate::harness::{Duellist, Entrant, Knob, Settings};
use crate::scenes::duels::{CAST_LENGTH, Duel, Duels};
use crate::scenes::{Form, Vec2};

const SOLID: Knob = Knob { values: &["compound", "trimesh"], ..CONCAVE };

pub fn relate() -> Entrant<Duels> {
    Entrant::new(NAME, &[], |duels, _| {
        let shapes = Shapes::convex(duels);
        Duellist::new(move |duel: &Duel| {
            meet(shapes.posed(duel, 0), shapes.posed(duel, 1)).then_some(0.0)
        })
    })
}

pub fn relate_concave() -> Entrant<Duels> {
    Entrant::new(NAME, &[CONCAVE], |duels, settings| {
        let shapes = Shapes::concave(duels, settings);
        Duellist::new(move |duel: &Duel| {
            let (a, b) = (shapes.posed(duel, 0), shapes.posed(duel, 1));
            concave::meet(a, b).then_some(0.0)
        })
    })
}

pub fn point_in() -> Entrant<Duels> {
    Entrant::new(NAME, &[SOLID], |duels, settings| {
        let shapes = Shapes::concave(duels, settings);
        Duellist::new(move |duel: &Duel| {
            let (pose, polygon) = shapes.posed(duel, 1);
            polygon.contains_point(&pose, duel.poses[0].position).then_some(0.0)
        })
    })
}

pub fn contact() -> Entrant<Duels> {
    Entrant::new(NAME, &[], |duels, _| {
        let shapes = Shapes::convex(duels);
        let mut manifold = ContactManifold::<(), ()>::new();
        Duellist::new(move |duel: &Duel| {
            let ((pose_a, a), (pose_b, b)) = (shapes.posed(duel, 0), shapes.posed(duel, 1));
            // The last duel's manifold would be taken for a hint.
            manifold.clear();
            manifold.local_n1 = Vec2::ZERO;
            DefaultQueryDispatcher
                .contact_manifold_convex_convex(
                    &pose_a.inv_mul(&pose_b),
                    a,
                    b,
                    None,
                    None,
                    0.0,
                    &mut manifold,
                )
                .expect(SUPPORTED);
            manifold
                .points
                .iter()
                .map(|point| -point.dist)
                .reduce(f32::max)
                .filter(|&depth| depth >= 0.0)
        })
    })
}

pub fn cast() -> Entrant<Duels> {
    Entrant::new(NAME, &[], |duels, _| {
        let shapes = Shapes::convex(duels);
        let options = ShapeCastOptions {
            compute_impact_geometry_on_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        Duellist::new(move |duel: &Duel| {
            let ((pose_a, a), (pose_b, b)) = (shapes.posed(duel, 0), shapes.posed(duel, 1));
            let hit = query::cast_shapes(&pose_a, duel.motion, a, &pose_b, Vec2::ZERO, b, options);
            Some(hit.expect(SUPPORTED)?.time_of_impact * CAST_LENGTH)
        })
    })
}

/// A shape for each form, and whether turning it makes a difference.
struct Shapes(Vec<(SharedShape, bool)>);

impl Shapes {
    fn convex(duels: &Duels) -> Self {
        Self::new(duels, |outline| SharedShape::new(convex(outline)))
    }

    fn concave(duels: &Duels, settings: &Settings) -> Self {
        Self::new(duels, |outline| concave::shape(outline, settings))
    }

    fn new(duels: &Duels, polygon: impl Fn(&[Vec2]) -> SharedShape) -> Self {
        let shape = |form: &Form| match *form {
            Form::Circle { radius } => (SharedShape::ball(radius), false),
            Form::Box { half } => (SharedShape::cuboid(half.x, half.y), true),
            Form::Polygon { outline } => (polygon(&duels.outlines[outline as usize]), true),
        };
        Self(duels.forms.iter().map(shape).collect())
    }

    #[inline(always)]
    fn posed(&self, duel: &Duel, side: usize) -> Posed<'_> {
        let ((shape, turns), pose) = (&self.0[duel.forms[side]], duel.poses[side]);
        let position = pose.position;
        (
            if *turns { Pose::new(position, pose.angle) } else { Pose::from_translation(position) },
            &**shape,
        )
    }
}
