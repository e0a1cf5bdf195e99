//! Boxes in, candidate pairs out. Knows nothing of geometry.
//!
//! Each box stands in a numbered slot. `docs/architecture/world.md` gives the reasoning.

mod backlog;
mod candidates;
mod copy;
mod crowding;
mod deferred;
mod filter;
mod finder;
mod gauge;
mod index;
mod margin;
mod merge;
mod methods;
mod pair;
mod planks;
mod proxies;
mod search;
mod segments;
mod sink;
mod slots;
mod sort;
#[cfg(test)]
mod tests;
pub(crate) mod tree;

pub(crate) use candidates::Candidates;
pub(crate) use copy::Pass;
pub(crate) use filter::Filter;
pub use finder::PairFinder;
pub(crate) use gauge::{Gauge, Remoteness, Sweep};
pub(crate) use index::Index;
pub use methods::PairMethod;
pub(crate) use pair::{SlotPair, make_room};
pub(crate) use planks::Plank;
pub(crate) use segments::segment_pairs;
pub(crate) use slots::{SLOT_BITS, SlotSet, lengthen};
