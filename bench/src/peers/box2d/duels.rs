//! Box2D in the single queries.

use super::NAME;
use super::shapes::{ROTATION, Rotation, Shapes, Transform};
use crate::harness::{Duellist, Entrant, Knob, Settings};
use crate::scenes::Form;
use crate::scenes::duels::{CAST_LENGTH, Duel, Duels};

/// `b2ShapeDistance` is the general entry point, but two polygons may do better by their manifold.
const POLYGONS: Knob =
    Knob { name: "polygons", values: &["distance", "manifold"], first: "distance" };

pub fn relate() -> Entrant<Duels> {
    Entrant::new(NAME, &[POLYGONS, ROTATION], |duels: &Duels, settings| {
        let by_manifold =
            settings.get(&POLYGONS) == "manifold" && !matches!(duels.forms[0], Form::Circle { .. });
        let posing = Posing::new(duels, settings);
        Duellist::new(move |duel: &Duel| {
            let (forms, transforms) = posing.of(duel);
            if by_manifold {
                posing.shapes.depth(duel.forms, forms, transforms).map(|_| 0.0)
            } else {
                posing.shapes.meet(duel.forms, forms, transforms).then_some(0.0)
            }
        })
    })
}

pub fn contact() -> Entrant<Duels> {
    Entrant::new(NAME, &[ROTATION], |duels, settings| {
        let posing = Posing::new(duels, settings);
        Duellist::new(move |duel: &Duel| {
            let (forms, transforms) = posing.of(duel);
            posing.shapes.depth(duel.forms, forms, transforms)
        })
    })
}

pub fn cast() -> Entrant<Duels> {
    Entrant::new(NAME, &[ROTATION], |duels, settings| {
        let posing = Posing::new(duels, settings);
        Duellist::new(move |duel: &Duel| {
            let (forms, transforms) = posing.of(duel);
            Some(posing.shapes.cast(duel.forms, forms, transforms, duel.motion)? * CAST_LENGTH)
        })
    })
}

struct Posing {
    forms: Vec<Form>,
    shapes: Shapes,
    rotation: Rotation,
}

impl Posing {
    fn new(duels: &Duels, settings: &Settings) -> Self {
        let shapes = Shapes::new(&duels.forms, &duels.outlines);
        Self { forms: duels.forms.clone(), shapes, rotation: Rotation::chosen(settings) }
    }

    #[inline(always)]
    fn of(&self, duel: &Duel) -> ([Form; 2], [Transform; 2]) {
        let (a, b) = (self.forms[duel.forms[0]], self.forms[duel.forms[1]]);
        (
            [a, b],
            [self.rotation.transform(a, duel.poses[0]), self.rotation.transform(b, duel.poses[1])],
        )
    }
}
