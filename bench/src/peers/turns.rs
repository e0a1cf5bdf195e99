//! Single changes, each followed by a box query, with a peer's tree.

use std::iter::once;
use std::time::Duration;

use super::{LiveTree, MARGIN, list_bytes};
use crate::harness::{Entrant, Finding, Player, Settings, timed};
use crate::scenes::turns::Turns;
use crate::scenes::{Aabb, Vec2};

pub fn entrant<T: LiveTree>() -> Entrant<Turns> {
    Entrant::new(T::NAME, T::KNOBS, TurnTaker::<T>::new).with_presets(T::PRESETS)
}

struct Body {
    half: Vec2,
    margin: f32,
    fat: Aabb,
}

struct TurnTaker<T> {
    tree: T,
    bodies: Vec<Body>,
    tight: Vec<Aabb>,
    seen: Vec<[u32; 2]>,
}

impl<T: LiveTree> TurnTaker<T> {
    fn new(Turns { crowd, spawning, .. }: &Turns, settings: &Settings) -> Self {
        let margin: f32 = settings.number(&MARGIN);
        let body = |index| {
            let (half, margin) = (crowd.half(index), margin * crowd.sizes[index]);
            let tight = Aabb::about(crowd.poses[index].position, half);
            (Body { half, margin, fat: tight.grown(margin) }, tight)
        };
        let (bodies, tight): (Vec<_>, _) = (0..crowd.len()).map(body).unzip();
        let present: Vec<_> = bodies.iter().filter(|_| !spawning).map(|body| body.fat).collect();
        Self { tree: T::build(&present, settings), bodies, tight, seen: Vec::new() }
    }

    fn take_turn(&mut self, turns: &Turns, index: usize) {
        let (body, leaf) = (&mut self.bodies[index], index as u32);
        let tight = Aabb::about(turns.crowd.poses[index].position, body.half);
        self.tight[index] = tight;
        if turns.spawning {
            self.tree.insert(leaf, tight.grown(body.margin));
        } else if !body.fat.contains(&tight) {
            body.fat = tight.grown(body.margin);
            self.tree.relocate(leaf, body.fat);
        }
        let sight = turns.sight(index);
        self.tree.query(once((leaf, sight)), |looker, other| {
            if sight.meets(&self.tight[other as usize]) {
                self.seen.push([looker, other]);
            }
        });
    }
}

impl<T: LiveTree> Player<Turns> for TurnTaker<T> {
    fn play(&mut self, turns: &Turns) -> Duration {
        self.seen.clear();
        timed(|| {
            turns.bodies.clone().for_each(|body| self.take_turn(turns, body));
            self.tree.tidy();
        })
    }

    fn findings(&self) -> Vec<Finding> {
        self.seen.iter().copied().map(Finding::yes).collect()
    }

    fn caller_bytes(&self) -> usize {
        list_bytes(&self.seen)
    }
}
