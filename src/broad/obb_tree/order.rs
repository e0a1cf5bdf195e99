//! Orders planks so that each aligned run of 8, 64, 512 and so on fits in a small plank.

use glam::Vec2;

use crate::broad::radix_sort::with_key;
use crate::math::obb::Obb;

/// Planks whose lengths differ by this many powers of two are kept apart, or a few long ones would
/// stretch every run.
const CLASS_OCTAVES: u32 = 3;
/// So many planks choose the direction in which a group is split.
const SAMPLES: usize = 8;

/// Fills `order`, as long as `planks`, with their places in its low halves. The longest come first.
pub(super) fn sort(order: &mut [u64], planks: &[Obb]) {
    for ((place, item), plank) in (0..).zip(order.iter_mut()).zip(planks) {
        let octave = plank.half.x.to_bits() >> (f32::MANTISSA_DIGITS - 1);
        *item = u64::from(!(octave / CLASS_OCTAVES)) << 32 | place;
    }
    order.sort_unstable();
    let mut start = 0;
    for class in order.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
        split(class, start, planks);
        start += class.len();
    }
}

/// Halves `items`, which begin at `start` of the whole list, where the longest aligned runs meet.
fn split(items: &mut [u64], start: usize, planks: &[Obb]) {
    let last = start + items.len() - 1;
    if start / 8 == last / 8 {
        return;
    }
    let middle = last & usize::MAX << (start ^ last).ilog2();
    let plank = |item: u64| &planks[item as u32 as usize];
    let direction =
        best_direction(std::array::from_fn(|i| plank(items[i * items.len() / SAMPLES])));
    for item in items.iter_mut() {
        *item = with_key(plank(*item).centre.dot(direction), *item as u32);
    }
    items.select_nth_unstable(middle - start);
    let (low, high) = items.split_at_mut(middle - start);
    split(low, start, planks);
    split(high, middle, planks);
}

/// The direction in which the planks are spread the most for their size.
fn best_direction(samples: [&Obb; SAMPLES]) -> Vec2 {
    let spread = |direction: Vec2| {
        let (mut low, mut high, mut reach) = (f32::MAX, f32::MIN, 0.0);
        for plank in samples {
            let along = plank.centre.dot(direction);
            (low, high, reach) = (low.min(along), high.max(along), reach + plank.reach(direction));
        }
        (high - low) / reach
    };
    let (on_x, on_y, across) = (spread(Vec2::X), spread(Vec2::Y), samples[0].axis.perp());
    // Slanted cuts only pay among planks that lie alike.
    match spread(across) > 2.0 * on_x.max(on_y) {
        true => across,
        false if on_x > on_y => Vec2::X,
        false => Vec2::Y,
    }
}
