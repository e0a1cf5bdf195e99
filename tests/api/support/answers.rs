//! The library's answers about specimens, which are valid and so never refused.

use graze2d::{Contact, Relation, relate};

use super::Specimen;

pub fn relation(a: &Specimen, b: &Specimen) -> Relation {
    relate(&a.shape(), &b.shape()).unwrap()
}

pub fn gap(a: &Specimen, b: &Specimen) -> f32 {
    graze2d::distance(&a.shape(), &b.shape()).unwrap().distance
}

pub fn overlaps(a: &Specimen, b: &Specimen) -> bool {
    relation(a, b) == Relation::Overlapping
}

pub fn contacts(a: &Specimen, b: &Specimen, margin: f32) -> Vec<Contact> {
    let mut list = Vec::new();
    graze2d::contacts(&a.shape(), &b.shape(), margin, |contact| list.push(contact)).unwrap();
    list
}
