//! The C API. An export reads its arguments, calls the library once and writes the results.
//!
//! The doc comments here become the header. Rust programs should use the crate's safe API.

#![allow(unsafe_code, non_camel_case_types)]
// One safety rule, stated at the top of the header, covers every export.
#![allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks, unsafe_op_in_unsafe_fn)]

// The header lists the exports in this order. The blank lines keep rustfmt from sorting it.
mod status;

mod allocator;

mod ids;

mod shape;

mod geometry;

mod composite;

mod sprite;

mod query;

mod parts;

mod measure;

mod cast;

mod time_of_impact;

mod contact;

mod outlines;

mod lines;

mod properties;

mod combine;

mod finder;

mod segments;

mod world;

mod world_contact;

mod world_event;

mod world_job;

mod world_rollback;

mod world_saving;

mod footprint;

mod body;

mod bodies;

mod filter;

mod world_query;

mod world_nearest;

mod world_cast;

mod stroke;

mod world_visible;

mod mover;

mod origin;

mod support;

pub use allocator::*;
pub use bodies::*;
pub use body::*;
pub use cast::*;
pub use combine::*;
pub use composite::*;
pub use contact::*;
pub use filter::*;
pub use finder::*;
pub use footprint::*;
pub use geometry::*;
pub use ids::*;
pub use lines::*;
pub use measure::*;
pub use mover::*;
pub use origin::*;
pub use outlines::*;
pub use parts::*;
pub use properties::*;
pub use query::*;
pub use segments::*;
pub use shape::*;
pub use sprite::*;
pub use status::*;
pub use stroke::*;
pub use time_of_impact::*;
pub use world::*;
pub use world_cast::*;
pub use world_contact::*;
pub use world_event::*;
pub use world_job::*;
pub use world_nearest::*;
pub use world_query::*;
pub use world_rollback::*;
pub use world_saving::*;
pub use world_visible::*;
