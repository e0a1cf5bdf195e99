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
    let bounds = bounds_of(items.iter().map(|item| key(item).0));
    let (axis, middle) = ((bounds.max - bounds.min).max_position(), items.len() / 2);
    items.introselect_by(middle, |a, b| {
        let (a, b) = (key(a), key(b));
        a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
    });
    let (low, high) = items.split_at_mut(middle);
    sort_spatially(low, key);
    sort_spatially(high, key);
}

pub(super) fn bounds_of(points: impl Iterator<Item = Vec2>) -> Aabb {
    points.map(|point| Aabb::spanning(point, point)).fold(Aabb::EMPTY, Aabb::union)
}
