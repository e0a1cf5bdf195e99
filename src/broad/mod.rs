//! Boxes in, candidate pairs out. Knows nothing of geometry.
//!
//! Each box stands in a numbered slot. `docs/architecture/world.md` gives the reasoning.

mod backlog;
mod candidates;
mod copy;
mod deferred;
mod filter;
mod finder;
mod gauge;
mod index;
mod margin;
mod methods;
mod proxies;
mod segments;
mod slots;
mod sort;
#[cfg(test)]
mod tests;
pub(crate) mod tree;

pub(crate) use candidates::{Candidates, SlotPair, make_room};
pub(crate) use copy::Pass;
pub(crate) use filter::Filter;
pub use finder::PairFinder;
pub(crate) use gauge::{Gauge, Remoteness, Sweep};
pub(crate) use index::Index;
pub use methods::PairMethod;
pub(crate) use segments::segment_pairs;
pub(crate) use slots::{SLOT_BITS, SlotSet, lengthen};
