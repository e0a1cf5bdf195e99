//! Least-significant-digit radix sort, without allocation.

use crate::math::sort::insertion_sort_by_key;

/// Sorts fewer than 2^32 items by `key`, which has at most `bits` bits. Ties keep their order.
/// `spare` is scratch of the same length.
#[inline(always)]
pub(crate) fn radix_sort<T: Copy>(
    items: &mut [T],
    spare: &mut [T],
    bits: u32,
    key: impl Fn(T) -> u64 + Copy,
) {
    if items.len() <= 20 {
        insertion_sort_by_key(items, |&item| key(item));
    } else if items.len() < 1024 || bits.div_ceil(8) == bits.div_ceil(11) {
        sort_by_digits::<T, 256>(items, spare, bits, key);
    } else if items.len() > 16_384 && bits.div_ceil(12) < bits.div_ceil(11) {
        sort_by_digits::<T, 4096>(items, spare, bits, key);
    } else {
        sort_by_digits::<T, 2048>(items, spare, bits, key);
    }
}

fn sort_by_digits<T: Copy, const RADIX: usize>(
    items: &mut [T],
    spare: &mut [T],
    bits: u32,
    key: impl Fn(T) -> u64,
) {
    let passes = bits.div_ceil(RADIX.ilog2());
    let width = bits.div_ceil(passes);
    let (mut from, mut to) = (items, spare);
    for pass in 0..passes {
        let digit =
            |item| (key(item) >> (pass * width)) as usize & ((1 << width) - 1) & (RADIX - 1);
        let mut places = [0u32; RADIX];
        for &item in from.iter() {
            places[digit(item)] += 1;
        }
        let mut total = 0;
        for place in &mut places[..1 << width] {
            total += std::mem::replace(place, total);
        }
        for &item in from.iter() {
            let place = &mut places[digit(item)];
            to[*place as usize] = item;
            *place += 1;
        }
        (from, to) = (to, from);
    }
    if passes % 2 == 1 {
        to.copy_from_slice(from);
    }
}

/// A sort key that orders as `value` does, with `number` in its low half.
#[inline(always)]
pub(super) fn with_key(value: f32, number: u32) -> u64 {
    let bits = value.to_bits();
    u64::from(if value.is_sign_negative() { !bits } else { bits | 1 << 31 }) << 32
        | u64::from(number)
}
