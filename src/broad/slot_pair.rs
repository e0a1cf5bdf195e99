//! A pair of slots packed into 64 bits, and the sorting, filtering and growing of lists of them.

use super::radix_sort::radix_sort;
use crate::error::{Result, error};
use crate::math::simd::prefetch::prefetch;

/// Two slots, the lower first, and a *note*: one byte that the list's owner may use. Pairs are
/// ordered by their slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SlotPair(u64);

impl SlotPair {
    /// The pair of two slots in any order, with a note of 0.
    #[inline(always)]
    pub fn new(a: u32, b: u32) -> Self {
        Self::ordered(a.min(b), a.max(b))
    }

    /// [`SlotPair::new`] for slots that are in order.
    #[inline(always)]
    pub fn ordered(lower: u32, higher: u32) -> Self {
        Self(u64::from(lower) << 32 | u64::from(higher << 8))
    }

    #[inline(always)]
    pub fn slots(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32 >> 8]
    }

    #[inline(always)]
    pub fn note(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn with_note(self, note: u8) -> Self {
        Self(self.0 & !0xFF | u64::from(note))
    }

    /// A number below 2^56 that orders as the pair does. Its lowest byte is the note.
    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// Sorts pairs of slots below `slots`, which have no notes. `spare` is scratch of the same length.
pub(super) fn sort_pairs(pairs: &mut [SlotPair], spare: &mut [SlotPair], slots: usize) {
    // Squeezing out the unused bits between the slots leaves fewer digits to sort.
    let bits = slots.next_power_of_two().ilog2();
    pairs.iter_mut().for_each(|pair| pair.0 = pair.0 >> 32 << bits | (pair.0 & 0xFFFF_FFFF) >> 8);
    radix_sort(pairs, spare, 2 * bits, |pair| pair.0);
    pairs
        .iter_mut()
        .for_each(|pair| pair.0 = pair.0 >> bits << 32 | (pair.0 & ((1 << bits) - 1)) << 8);
}

/// [`Vec::retain`] by the slots, without its branch, which would often be mispredicted.
#[inline(never)]
pub(super) fn retain(list: &mut Vec<SlotPair>, wanted: impl Fn([u32; 2]) -> bool) {
    let (pairs, mut kept) = (list.as_mut_slice(), 0);
    let whole = pairs.len() - pairs.len() % 8;
    for start in (0..whole).step_by(8) {
        prefetch(pairs, start + 256);
        let eight: [SlotPair; 8] = std::array::from_fn(|lane| pairs[start..start + 8][lane]);
        let (out, mut count) = (&mut pairs[kept..kept + 8], 0);
        for pair in eight {
            out[count % 8] = pair;
            count += usize::from(wanted(pair.slots()));
        }
        kept += count;
    }
    for place in whole..pairs.len() {
        pairs[kept] = pairs[place];
        kept += usize::from(wanted(pairs[kept].slots()));
    }
    list.truncate(kept);
}

/// Copies the `wanted` of some pairs to the start of `out`, without a branch, and returns how many they are.
///
/// Eight are tested before any is written. A processor may hold back every load until the addresses of all stores
/// before it are known, and the tests would then wait for each other.
#[inline(always)]
pub(crate) fn pick_pairs<const ROOM: usize>(
    pairs: &[SlotPair],
    out: &mut [SlotPair; ROOM],
    mut wanted: impl FnMut(SlotPair) -> bool,
) -> usize {
    let ((eights, rest), mut count) = (pairs.as_chunks::<8>(), 0);
    for eight in eights {
        let mut are_wanted = [false; 8];
        for (is_wanted, &pair) in are_wanted.iter_mut().zip(eight) {
            *is_wanted = wanted(pair);
        }
        for (&pair, is_wanted) in eight.iter().zip(are_wanted) {
            out[count % ROOM] = pair;
            count += usize::from(is_wanted);
        }
    }
    for &pair in rest {
        out[count % ROOM] = pair;
        count += usize::from(wanted(pair));
    }
    count
}

/// The most pairs in a list, which then takes 2 GB. A crowd that is spawned at one point must get
/// an error before the system kills the program.
const MAX_PAIRS: usize = 1 << 28;

/// Grows a list of pairs to hold `total`, with headroom for the swing between frames.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, total: usize) -> Result<()> {
    if total > list.capacity() {
        if total > MAX_PAIRS {
            return Err(error!(Limit, "more pairs of boxes meet than the limit of {MAX_PAIRS}"));
        }
        // A long list varies less in proportion to its length, so it gets less headroom.
        let swing = (total / 16).max(total.min(65_536) / 8).max(total.min(4096) / 2);
        list.try_reserve_exact((total + swing + 64).min(MAX_PAIRS) - list.len())?;
    }
    Ok(())
}
