//! The handle table of each kind of object.

use super::handles::{Handled, Kind, Table};
use crate::broad::PairFinder;
use crate::shape::Geometry;
use crate::world::World;

pub(in crate::ffi) static GEOMETRIES: Table<Geometry, 16_384> = Table::new();

impl Handled for Geometry {
    const KIND: Kind = Kind::Geometry;
}

pub(in crate::ffi) static WORLDS: Table<World> = Table::new();

impl Handled for World {
    const KIND: Kind = Kind::World;
}

pub(in crate::ffi) static FINDERS: Table<PairFinder> = Table::new();

impl Handled for PairFinder {
    const KIND: Kind = Kind::Finder;
}
