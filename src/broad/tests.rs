//! The pair cache agrees with brute force over the fat AABBs, and those hold the boxes that were
//! given.

use fastrand::Rng;
use glam::Vec2;

use super::broad_phase::BroadPhase;
use super::layer_filter::LayerFilter;
use super::pair_cache::PairCache;
use super::slot_pair::SlotPair;
use crate::math::aabb::Aabb;
use crate::math::packed_aabb::PackedAabb;

type Layout = fn(&mut Rng) -> Aabb;

fn around(centre: Vec2, half: Vec2) -> Aabb {
    Aabb { min: centre - half, max: centre + half }
}

fn random_point(rng: &mut Rng, range: f32) -> Vec2 {
    Vec2::new(rng.f32(), rng.f32()) * range
}

const LAYOUTS: [Layout; 7] = [
    |rng| around(random_point(rng, 30.0), random_point(rng, 1.0)),
    |rng| around(Vec2::new(rng.f32() * 500.0, 0.0), random_point(rng, 1.0)),
    |rng| around(random_point(rng, 12.0) + rng.u8(..4) as f32 * 5e4, random_point(rng, 1.0)),
    |rng| {
        around(
            random_point(rng, 30.0) * if rng.u8(..) == 0 { 1e12 } else { 1.0 },
            random_point(rng, 1.0),
        )
    },
    |rng| {
        around(random_point(rng, 50.0), random_point(rng, 1.0) * 10f32.powf(rng.f32() * 4.0 - 3.0))
    },
    |rng| around(random_point(rng, 9.0).floor(), Vec2::ZERO),
    |rng| around(Vec2::splat(2f32.powi(rng.i32(-140..48))), Vec2::ZERO),
];

struct Model {
    broad_phase: BroadPhase,
    candidates: PairCache,
    bodies: Vec<Option<(PackedAabb, LayerFilter)>>,
}

impl Model {
    fn brute_force(&self) -> Vec<SlotPair> {
        let mut want = Vec::new();
        let fat = |slot: usize| Aabb::from(self.broad_phase.proxies.boxes[slot]);
        for (a, body) in self.bodies.iter().enumerate() {
            let Some((bounds, filter)) = *body else { continue };
            assert!(PackedAabb::from(fat(a)).surrounds(bounds));
            for (b, other) in self.bodies.iter().enumerate().skip(a + 1) {
                if other.is_some_and(|other| filter.admits(other.1)) && fat(a).meets(fat(b)) {
                    want.push(SlotPair::new(a as u32, b as u32));
                }
            }
        }
        want
    }

    fn refreshed(&mut self) -> Vec<SlotPair> {
        let bounds = self.bodies.iter().map(|body| body.map_or(PackedAabb::EMPTY, |body| body.0));
        self.candidates.choose_tightness(&mut self.broad_phase, &Vec::from_iter(bounds)).unwrap();
        self.candidates.refresh(&mut self.broad_phase, None, &mut Vec::new()).unwrap().to_vec()
    }

    /// Pairs that have parted may linger, but none that is listed twice, absent or filtered out.
    fn check(&mut self) {
        let got = self.refreshed();
        assert!(got.is_sorted_by(|a, b| a < b));
        assert!(self.brute_force().iter().all(|pair| got.binary_search(pair).is_ok()));
        for pair in got {
            let [a, b] = pair.slots().map(|slot| self.bodies[slot as usize].unwrap().1);
            assert!(a.admits(b));
        }
    }

    /// Pairs that have parted are gone within 64 refreshes, even if only one slot is stale in each.
    fn check_nothing_lingers(&mut self) {
        let want = self.brute_force();
        assert!((0..=64).any(|_| {
            self.broad_phase.stale.insert(0);
            self.refreshed() == want
        }));
    }
}

#[test]
fn candidates_equal_brute_force() {
    for seed in 0..42 {
        let rng = &mut Rng::with_seed(seed);
        let layout = LAYOUTS[seed as usize % LAYOUTS.len()];
        let slots = [3, 60, 700][seed as usize % 3];
        let bodies = vec![None; slots];
        let mut model =
            Model { broad_phase: BroadPhase::default(), candidates: PairCache::default(), bodies };
        model.broad_phase.reserve(slots).unwrap();
        let velocities: Vec<Vec2> = (0..slots).map(|_| random_point(rng, 0.1) - 0.05).collect();
        for _ in 0..80 {
            let (share, action) = ([0.005, 0.04, 0.15, 1.0][rng.usize(..4)], rng.u8(..8));
            for (slot, body) in (0..).zip(&mut model.bodies) {
                if rng.f32() >= share {
                    continue;
                }
                match (action, *body) {
                    (0..=1, None) => {
                        let ignored = if seed % 2 == 0 { 0 } else { rng.u64(..4) };
                        let filter = LayerFilter { layers: rng.u64(1..4), accepts: !ignored };
                        let bounds = layout(rng).into();
                        model.broad_phase.set_filter(slot, filter);
                        model.broad_phase.insert(slot, bounds);
                        *body = Some((bounds, filter));
                    }
                    (2, Some(_)) => {
                        model.broad_phase.remove(slot);
                        *body = None;
                    }
                    (3.., Some((from, filter))) => {
                        let to = match action {
                            3 => layout(rng).into(),
                            4 => from + PackedAabb::at(random_point(rng, 0.1) - 0.05),
                            _ => from + PackedAabb::at(velocities[slot as usize]),
                        };
                        model.broad_phase.shift(slot, from, to);
                        *body = Some((to, filter));
                    }
                    _ => {}
                }
            }
            match rng.u8(..4) {
                0 => {}
                1 => _ = model.broad_phase.tree(),
                _ => model.check(),
            }
        }
        model.check_nothing_lingers();
    }
}
