//! What the exports share. Nothing here appears in the header.

pub(super) mod batch_locks;
pub(super) mod float_control;
pub(super) mod guard;
pub(super) mod handles;
pub(super) mod heap;
pub(super) mod memory;
pub(super) mod message;
pub(super) mod pair_reader;
pub(super) mod ranked;
pub(super) mod tables;
pub(super) mod world_guard;
