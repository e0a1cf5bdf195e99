//! The tag that tells one world's body ids from another's.

use std::sync::{Mutex, PoisonError};

use triomphe::Arc;

use crate::error::{Result, error};

pub(in crate::world) const TAG_BITS: u32 = 20;
/// The first tag that the library picks. Callers choose the lower ones.
const FIRST_PICKED: u32 = 1 << 16;
const PICKED_COUNT: usize = (1 << TAG_BITS) - FIRST_PICKED as usize;

/// The picked tags in use. They are handed out in rotation, so that a destroyed world's
/// ids are refused for as long as possible.
struct TagPool {
    taken: [u64; PICKED_COUNT / 64],
    next: usize,
}

static POOL: Mutex<TagPool> = Mutex::new(TagPool { taken: [0; PICKED_COUNT / 64], next: 0 });

/// A tag. If the library picked it, it is not picked again until this is dropped.
#[derive(Debug)]
pub(in crate::world) struct Tag(u32);

impl Tag {
    /// The tag `wanted`, or for 0 one that no live world has.
    pub fn new(wanted: u16) -> Result<Arc<Self>> {
        Ok(Arc::try_new(if wanted == 0 { Self::pick()? } else { Self(wanted.into()) })?)
    }

    fn pick() -> Result<Self> {
        let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        let free = (pool.next..PICKED_COUNT)
            .chain(0..pool.next)
            .find(|index| pool.taken[index / 64] >> (index % 64) & 1 == 0)
            .ok_or_else(|| {
                error!(Limit, "options.tag is 0, but all {PICKED_COUNT} tags are in use")
            })?;
        pool.taken[free / 64] |= 1 << (free % 64);
        pool.next = free + 1;
        Ok(Self(FIRST_PICKED + free as u32))
    }

    pub fn value(&self) -> u32 {
        self.0
    }
}

impl Drop for Tag {
    fn drop(&mut self) {
        if let Some(index) = self.0.checked_sub(FIRST_PICKED) {
            let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
            pool.taken[index as usize / 64] &= !(1 << (index % 64));
        }
    }
}
