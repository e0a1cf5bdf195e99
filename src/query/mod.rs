//! Functions of two shapes. Knows nothing of worlds.

mod relate;

pub use relate::relate;
pub(crate) use relate::relate_placed;
