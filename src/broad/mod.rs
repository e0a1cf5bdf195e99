//! The broad phase: AABBs in, candidate pairs out. It knows nothing of geometry.
//!
//! Each box has a numbered slot. `bvh` is the dynamic tree over the boxes, and `pair_cache` keeps
//! the pairs from frame to frame. While nearly all boxes move, `grid` finds the pairs instead.
//! `docs/architecture/world.md` gives the reasoning.

mod broad_phase;
mod bvh;
mod classic;
mod copy_pass;
mod deferred;
mod dirty_list;
mod fat_boxes;
mod finder;
mod grid;
mod layer_filter;
mod lazy_column;
mod obb_tree;
mod pair_cache;
mod pair_sink;
mod proxies;
mod radix_sort;
mod scroll;
mod segment_kd_tree;
mod share;
mod slot_pair;
mod slots;
mod tree_fault;

pub(crate) use broad_phase::BroadPhase;
pub(crate) use bvh::Bvh;
pub(crate) use bvh::lower_bound::{BoxDistance, LowerBound, Strip, SweptAabb, WithinStrip};
pub(crate) use bvh::nodes::BvhItem;
pub(crate) use bvh::query::{BatchHits, MOST_SLOTS};
pub use classic::PairMethod;
pub(crate) use copy_pass::CopyPass;
pub(crate) use fat_boxes::Widening;
pub use finder::PairFinder;
pub(crate) use grid::layout::large_size;
pub(crate) use layer_filter::LayerFilter;
pub(crate) use lazy_column::LazyColumn;
pub(crate) use pair_cache::PairCache;
pub(crate) use pair_cache::shares::{CacheShare, FreshPairs};
pub(crate) use radix_sort::radix_sort;
pub(crate) use segment_kd_tree::segment_pairs;
pub(crate) use share::WorkShare;
pub(crate) use slot_pair::{SlotPair, make_room, pick_pairs};
pub(crate) use slots::{SLOT_BITS, SlotSet, lengthen};

#[cfg(test)]
mod tests;
