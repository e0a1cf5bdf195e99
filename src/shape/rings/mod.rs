//! Polygons whose rings are known to be sound, which are built without being searched for faults.
//!
//! Such rings are *resolved*: each has the solid on its left, edges meet only at ends of both, and a
//! ring goes straight on at a corner only where it touches another. Combining shapes gives them.

mod leaf_writer;
mod list;
mod pieces;
mod read;
mod write;
mod z_order;

pub(crate) use list::RingList;
pub(crate) use pieces::ShapePiece;
pub(crate) use read::LaneRings;
