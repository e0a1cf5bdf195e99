//! Which geometries an edited one came from, and where it differs from them. A world uses this to keep what
//! it knows about the bodies that are far from a crater. It changes no result.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Result, TryGrow, sum_heap_bytes};
use crate::math::aabb::Aabb;

/// A body may skip this many edits, such as the craters of one frame, and still be told where they were.
const REMEMBERED_EDITS: usize = 16;

pub(super) struct Lineage {
    /// No other geometry has had it. An address would not do, since one is reused after it is freed.
    serial: u64,
    /// The latest edits first: the serial of what was edited, and a local box outside which nothing changed.
    edits: Vec<(u64, Aabb)>,
}

sum_heap_bytes!(Lineage: edits);

impl Lineage {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { serial: NEXT.fetch_add(1, Ordering::Relaxed), edits: Vec::new() }
    }

    pub fn descend_from(&mut self, parent: &Self, changed: Aabb) -> Result<()> {
        let earlier = parent.edits.iter().copied().take(REMEMBERED_EDITS - 1);
        self.edits = Vec::try_collect([(parent.serial, changed)].into_iter().chain(earlier))?;
        Ok(())
    }

    /// The boxes of the edits since `ancestor`; None unless it is a recent one.
    pub fn changes_since(&self, ancestor: &Self) -> Option<impl Iterator<Item = Aabb> + use<'_>> {
        let last = self.edits.iter().position(|&(serial, _)| serial == ancestor.serial)?;
        let boxes = self.edits[..=last].iter().map(|&(_, changed)| changed);
        Some(boxes.filter(|&changed| changed != Aabb::EMPTY))
    }
}
