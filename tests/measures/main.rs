//! Distance, push-out and casts, against the exact oracle and against the relation.

#[path = "../common/mod.rs"]
pub mod common;

mod applied;
#[cfg(feature = "capi")]
mod c_api;
mod cast;
mod distance;
mod push_out;

use common::Specimen;
use graze2d::{Relation, relate};

fn relation(a: &Specimen, b: &Specimen) -> Relation {
    relate(&a.shape(), &b.shape()).unwrap()
}

fn gap(a: &Specimen, b: &Specimen) -> f32 {
    graze2d::distance(&a.shape(), &b.shape()).unwrap().distance
}

fn overlaps(a: &Specimen, b: &Specimen) -> bool {
    relation(a, b) == Relation::Overlapping
}

/// Unit vectors, evenly spread.
fn directions(count: u16) -> impl Iterator<Item = graze2d::Vec2> {
    (0..count).map(move |step| {
        graze2d::rotation(f32::from(step) * std::f32::consts::TAU / f32::from(count)).unwrap()
    })
}
