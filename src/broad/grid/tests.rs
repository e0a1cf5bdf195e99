//! The grid against brute force.

use fastrand::Rng;
use glam::Vec2;

use super::UniformGrid;
use crate::broad::layer_filter::LayerFilter;
use crate::broad::proxies::Proxies;
use crate::broad::{SlotPair, WorkShare};
use crate::math::aabb::Aabb;

/// On whole numbers, so that many boxes just touch. A few are absent, large, long or far away.
fn crowd(rng: &mut Rng) -> Proxies {
    let (mut proxies, slots) = (Proxies::default(), rng.u32(300..900));
    let spread = [[90, 90], [3, 4000], [4000, 3], [700, 20]][rng.usize(..4)];
    let (scale, offset) = [(1.0, 0.0), (0.1, 3000.0), (1e-12, 0.0), (1e9, -1e13)][rng.usize(..4)];
    proxies.reserve(slots as usize).unwrap();
    for slot in 0..slots {
        let mut min = Vec2::from(spread.map(|most| f32::from(rng.u16(..most))));
        let mut size = Vec2::new(rng.u8(..4).into(), rng.u8(..4).into());
        match rng.u8(..) {
            0 => size *= 20.0,
            1 => size.x = 1e4,
            2 | 3 => min = Vec2::splat(1e6),
            4..30 => continue,
            30..60 => min += 5000.0,
            _ => {}
        }
        let bounds = Aabb { min: min * scale + offset, max: (min + size) * scale + offset };
        proxies.filters[slot as usize] = LayerFilter::ALL;
        proxies.insert(slot, bounds.into());
    }
    proxies
}

#[test]
fn a_grid_that_takes_some_boxes_finds_each_of_their_pairs_once() {
    let (rng, mut grid, mut built) = (&mut Rng::with_seed(1), UniformGrid::default(), 0);
    for _ in 0..100 {
        let proxies = crowd(rng);
        grid.reserve(proxies.boxes.len()).unwrap();
        if !grid.build(&proxies) {
            continue;
        }
        built += 1;
        let (mut found, count) = (Vec::new(), rng.usize(1..4));
        for number in 0..count {
            let search = grid.all_pairs(
                &proxies.boxes,
                WorkShare { number, count },
                &mut |firsts, seconds| {
                    found.extend(firsts.iter().zip(seconds).map(|(&a, &b)| SlotPair::new(a, b)));
                    Ok(())
                },
            );
            assert!(search.is_ok());
        }
        grid.sort_pairs(&found.clone(), &mut found, proxies.boxes.len());

        let (present, boxes) = (Vec::from_iter(proxies.present.iter()), &proxies.boxes);
        let mut expected = Vec::new();
        for (place, &a) in present.iter().enumerate() {
            let meets = |&&b: &&u32| boxes[a as usize].meets(boxes[b as usize]);
            expected
                .extend(present[place + 1..].iter().filter(meets).map(|&b| SlotPair::new(a, b)));
        }
        assert_eq!(found, expected);
    }
    assert!(built > 50, "{built}");
}
