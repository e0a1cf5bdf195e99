//! Orders OBBs by median splits, so that each aligned run of 8, 64, 512 and so on fits in a small
//! OBB.

use glam::Vec2;

use crate::broad::radix_sort::with_key;
use crate::math::obb::Obb;
use crate::math::sort::Introsort;

/// OBBs whose lengths differ by this many powers of two are kept apart, or a few long ones would
/// stretch every run.
const CLASS_OCTAVES: u32 = 3;
/// The direction in which a group is split is chosen from this many of its OBBs.
const SAMPLES: usize = 8;

/// Sorts the indices of `obbs` into the low halves of `order`, which is as long. The class of the
/// longest OBBs comes first.
pub(super) fn sort(order: &mut [u64], obbs: &[Obb]) {
    for ((place, item), obb) in (0..).zip(order.iter_mut()).zip(obbs) {
        let octave = obb.half.x.to_bits() >> (f32::MANTISSA_DIGITS - 1);
        *item = u64::from(!(octave / CLASS_OCTAVES)) << 32 | place;
    }
    order.introsort();
    let mut start = 0;
    for class in order.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
        split(class, start, obbs);
        start += class.len();
    }
}

/// Splits `items` recursively at the boundary of the largest aligned run, which is where the tree's
/// nodes part. `start` is their offset in the whole list.
fn split(items: &mut [u64], start: usize, obbs: &[Obb]) {
    let last = start + items.len() - 1;
    if start / 8 == last / 8 {
        return;
    }
    let middle = last & usize::MAX << (start ^ last).ilog2();
    let obb = |item: u64| &obbs[item as u32 as usize];
    let direction = best_direction(std::array::from_fn(|i| obb(items[i * items.len() / SAMPLES])));
    for item in items.iter_mut() {
        *item = with_key(obb(*item).centre.dot(direction), *item as u32);
    }
    items.introselect_by(middle - start, u64::cmp);
    let (low, high) = items.split_at_mut(middle - start);
    split(low, start, obbs);
    split(high, middle, obbs);
}

/// The direction in which the OBBs are spread the most for their size.
fn best_direction(samples: [&Obb; SAMPLES]) -> Vec2 {
    let spread = |direction: Vec2| {
        let (mut low, mut high, mut reach) = (f32::MAX, f32::MIN, 0.0);
        for obb in samples {
            let along = obb.centre.dot(direction);
            (low, high, reach) = (low.min(along), high.max(along), reach + obb.reach(direction));
        }
        (high - low) / reach
    };
    let (on_x, on_y, across) = (spread(Vec2::X), spread(Vec2::Y), samples[0].axis.perp());
    // A slanted cut only pays among OBBs that are nearly parallel.
    match spread(across) > 2.0 * on_x.max(on_y) {
        true => across,
        false if on_x > on_y => Vec2::X,
        false => Vec2::Y,
    }
}
