//! Orders things so that neighbours in a list are neighbours in space, for trees that group by position in a list.

use glam::Vec2;

use crate::math::aabb::Aabb;
use crate::math::sort::Introsort;

/// Puts items in k-d tree order, by median splits. `key` gives an item's place, and what breaks a tie.
pub(super) fn sort_spatially<T, K: Ord>(items: &mut [T], key: &impl Fn(&T) -> (Vec2, K)) {
    if items.len() <= 2 {
        if let [first, second] = items
            && key(second).1 < key(first).1
        {
            std::mem::swap(first, second);
        }
        return;
    }
    let bounds = Aabb::of_points(items.iter().map(|item| key(item).0));
    let (axis, middle) = ((bounds.max - bounds.min).max_position(), items.len() / 2);
    items.introselect_by(middle, |a, b| {
        let (a, b) = (key(a), key(b));
        a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
    });
    let (low, high) = items.split_at_mut(middle);
    sort_spatially(low, key);
    sort_spatially(high, key);
}

/// Puts items in the order of a Hilbert curve, by median splits. Unlike k-d tree order it makes no long
/// jumps, so any run of items is compact. The curve crosses `axis`, and starts where `signs` times the
/// coordinates are least.
pub(super) fn sort_along_curve<T>(
    items: &mut [T],
    mut axis: usize,
    signs: Vec2,
    key: &impl Fn(&T) -> (Vec2, u32),
) {
    /// A box that is this many times as long as it is wide is only cut across.
    const OBLONG: f32 = 1.5;
    if items.len() < 2 {
        return;
    }
    let bounds = Aabb::of_points(items.iter().map(|item| key(item).0));
    let size = bounds.max - bounds.min;
    if size[1 - axis] > OBLONG * OBLONG * size[axis] {
        axis = 1 - axis;
    }
    let split = |items: &mut [T], axis: usize, sign: f32| {
        items.introselect_by(items.len() / 2, |a, b| {
            let (a, b) = (key(a), key(b));
            (a.0[axis] * sign).total_cmp(&(b.0[axis] * sign)).then(a.1.cmp(&b.1))
        });
        items.len() / 2
    };
    let (across, middle) = (1 - axis, split(items, axis, signs[axis]));
    let (low, high) = items.split_at_mut(middle);
    if size[axis] > OBLONG * size[across] {
        sort_along_curve(low, axis, signs, key);
        return sort_along_curve(high, axis, signs, key);
    }
    let middles = [split(low, across, signs[across]), split(high, across, -signs[across])];
    sort_along_curve(&mut low[..middles[0]], across, signs, key);
    sort_along_curve(&mut low[middles[0]..], axis, signs, key);
    sort_along_curve(&mut high[..middles[1]], axis, signs, key);
    sort_along_curve(&mut high[middles[1]..], across, -signs, key);
}
