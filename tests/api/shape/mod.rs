//! Kinds of geometry, their properties and their bounding volumes.

mod bounding_volumes;
mod compounds;
mod inertia;
mod masks;
mod polygon_methods;
mod properties;
mod scaled;
mod silhouettes;
mod tile_maps;
mod tile_sets;
mod union_properties;
