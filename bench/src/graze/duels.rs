//! graze2d in the single queries.

use super::abi::{APART, CastApi, Contact, ContactsApi, GeometryApi, HIT, Hit, RelateApi, Shape};
use super::shapes::Polygons;
use super::{Library, MissingExport, NAME};
use crate::harness::{Duellist, Entrant};
use crate::scenes::duels::{CAST_LENGTH, Duel, Duels};
use crate::scenes::{Pose, Vec2};

pub fn relate(library: Library) -> Result<Entrant<Duels>, MissingExport> {
    let RelateApi { relate } = RelateApi::load(library)?;
    entrant(library, move |a, b, _| {
        let mut relation = APART;
        // SAFETY: the pointers come from references.
        unsafe { relate(a, b, &mut relation) }.expect_ok();
        (relation != APART).then_some(0.0)
    })
}

pub fn contact(library: Library) -> Result<Entrant<Duels>, MissingExport> {
    let ContactsApi { contacts } = ContactsApi::load(library)?;
    entrant(library, move |a, b, _| {
        let (mut contact, mut total) = (Contact::default(), 0);
        // SAFETY: the pointers come from references, and there is room for one contact.
        unsafe { contacts(a, b, 0.0, &mut contact, 1, &mut total) }.expect_ok();
        let points = &contact.points[..(total * contact.point_count) as usize];
        points.iter().map(|point| point.depth).reduce(f32::max)
    })
}

pub fn cast(library: Library) -> Result<Entrant<Duels>, MissingExport> {
    let CastApi { cast } = CastApi::load(library)?;
    entrant(library, move |mover, target, motion| {
        let mut hit = Hit::default();
        // SAFETY: the pointers come from references.
        unsafe { cast(mover, motion, target, &mut hit) }.expect_ok();
        (hit.flags & HIT != 0).then_some(hit.fraction * CAST_LENGTH)
    })
}

fn entrant(
    library: Library,
    call: impl Fn(&Shape, &Shape, &Vec2) -> Option<f32> + Copy + 'static,
) -> Result<Entrant<Duels>, MissingExport> {
    let api = GeometryApi::load(library)?;
    Ok(Entrant::new(NAME, &[], move |duels: &Duels, _| {
        let polygons = Polygons::new(api, library.1, &duels.outlines);
        let shapes =
            duels.forms.iter().map(|&form| polygons.shape(form, Pose::default())).collect();
        let unposed = Unposed { shapes, _polygons: polygons };
        Duellist::new(move |duel: &Duel| {
            call(&unposed.posed(duel, 0), &unposed.posed(duel, 1), &duel.motion)
        })
    }))
}

/// A shape for each form, and the polygons that must outlive them.
struct Unposed {
    shapes: Vec<Shape>,
    _polygons: Polygons,
}

impl Unposed {
    fn posed(&self, duel: &Duel, side: usize) -> Shape {
        Shape { pose: duel.poses[side], ..self.shapes[duel.forms[side]] }
    }
}
