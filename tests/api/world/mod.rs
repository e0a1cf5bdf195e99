//! Worlds: pairs, events, queries and rollback.

mod events;
mod memory;
mod pair_methods;
mod pairs;
mod queries;
mod query_limits;
mod rollback;
mod seams;
