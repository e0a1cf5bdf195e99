//! Worlds: pairs, events, queries and rollback.

mod bullets;
mod contacts;
mod crowds;
mod event_hits;
mod events;
mod ground;
mod groups;
mod jobs;
mod memory;
mod origin;
mod pair_methods;
mod pairs;
mod queries;
mod query_limits;
mod rollback;
mod saved_bytes;
mod saving;
mod seams;
mod slender;
mod terrain;
mod tile_layers;
mod trimming;
mod visibility;
