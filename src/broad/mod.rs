//! Boxes in, candidate pairs out. Knows nothing of geometry.
//!
//! Each box stands in a numbered slot. `docs/architecture/world.md` gives the reasoning.

mod candidates;
mod deferred;
mod filter;
mod index;
mod margin;
mod proxies;
mod slots;
mod sort;
#[cfg(test)]
mod tests;
pub(crate) mod tree;

pub(crate) use candidates::{Candidates, SlotPair, make_room};
pub(crate) use filter::Filter;
pub(crate) use index::Index;
pub(crate) use slots::{SLOT_BITS, SlotSet, lengthen};
