//! The tag that tells one world's body ids from another's.

use std::sync::{Mutex, MutexGuard, PoisonError};

use triomphe::Arc;

use crate::error::{Result, TryGrow, error};
use crate::math::encoding::require;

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

/// It starts as all zeros, so that its 120 KB take no room in the library's file. Even an empty `Vec` is
/// not all zeros, which is why [`SHARED`] stands apart.
static POOL: Mutex<TagPool> = Mutex::new(TagPool { taken: [0; PICKED_COUNT / 64], next: 0 });

/// A taken tag is here once for each further owner, which is a world that was loaded. It is only locked
/// while [`POOL`] is.
static SHARED: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A tag. If the library picked it, it is not picked again until this is dropped.
#[derive(Debug)]
pub(in crate::world) struct Tag(u32);

impl Tag {
    /// The tag `wanted`, or for 0 one that no live world has.
    pub fn new(wanted: u16) -> Result<Arc<Self>> {
        Ok(Arc::try_new(if wanted == 0 { Self::pick()? } else { Self(wanted.into()) })?)
    }

    /// The tag of a saved world, whether or not a live world has it.
    pub fn loaded(value: u32) -> Result<Arc<Self>> {
        require((1..1 << TAG_BITS).contains(&value), "the tag is out of range")?;
        if let Some(index) = value.checked_sub(FIRST_PICKED) {
            let pool = &mut *lock(&POOL);
            let (word, bit) = (&mut pool.taken[index as usize / 64], 1 << (index % 64));
            if *word & bit != 0 {
                lock(&SHARED).try_push(value)?;
            }
            *word |= bit;
        }
        Ok(Arc::try_new(Self(value))?)
    }

    fn pick() -> Result<Self> {
        let mut pool = lock(&POOL);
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
            let (mut pool, mut shared) = (lock(&POOL), lock(&SHARED));
            match shared.iter().rposition(|&tag| tag == self.0) {
                // The list is freed too, since a host that has destroyed everything expects all its memory back.
                Some(_) if shared.len() == 1 => *shared = Vec::new(),
                Some(place) => _ = shared.swap_remove(place),
                None => pool.taken[index as usize / 64] &= !(1 << (index % 64)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_stays_taken_until_its_last_owner_has_gone() {
        // Other tests pick from the start of the pool.
        let (value, index) = ((1 << TAG_BITS) - 1, PICKED_COUNT - 1);
        let is_taken = || POOL.lock().unwrap().taken[index / 64] >> (index % 64) & 1 != 0;
        let mut owners = Vec::from_iter((0..3).map(|_| Tag::loaded(value).unwrap()));
        while !owners.is_empty() {
            assert!(is_taken());
            owners.swap_remove(0);
        }
        assert!(!is_taken());
    }
}
