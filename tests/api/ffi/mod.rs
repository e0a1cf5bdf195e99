//! What the C API adds to the Rust one: refusals, messages, buffers, strides and ids.

mod boundary;
mod combine;
mod compounds_and_tile_maps;
mod contacts;
mod distance_and_casts;
mod events;
mod limits;
mod lines;
mod mover;
mod pair_finder;
mod polygon_methods;
mod properties;
mod segment_crossings;
mod sprites;
mod time_of_impact;
mod visibility;
mod world;
mod world_queries;
