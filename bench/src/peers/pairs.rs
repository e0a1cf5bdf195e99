//! Finds a crowd's pairs with a peer's tree, in the way of Box2D's world: a tree of movers, a tree
//! of still bodies, and a cache of pairs that only moved leaves renew.

use std::time::Duration;

use super::narrow::{self, Narrow, keep};
use super::tracker::Tracker;
use super::{MARGIN, Tree, list_bytes};
use crate::harness::{Entrant, Finding, Player, Settings, timed};
use crate::scenes::Aabb;
use crate::scenes::crowd::Crowd;

pub fn entrant<T: Tree>(crowd: &Crowd) -> Entrant<Crowd> {
    Entrant::new(T::NAME, T::KNOBS, PairFinder::<T>::new)
        .with_shared_knobs(narrow::knobs(crowd))
        .with_presets(T::PRESETS)
}

struct PairFinder<T> {
    narrow: Narrow,
    tight: Vec<Aabb>,
    movers: Tracker<T>,
    still: Option<T>,
    /// The pairs of leaves that meet. Without a margin, they go straight to `pairs`.
    cache: Vec<[u32; 2]>,
    pairs: Vec<[u32; 2]>,
}

impl<T: Tree> PairFinder<T> {
    fn new(crowd: &Crowd, settings: &Settings) -> Self {
        // A tree that is built anew in every frame gains nothing from a margin.
        let takes_margin = T::KNOBS.iter().any(|knob| knob.name == MARGIN.name);
        let settings = &if takes_margin { settings.clone() } else { settings.with(&MARGIN, "0") };

        let mut narrow = Narrow::new(crowd, settings);
        let mut tight = vec![Aabb::default(); crowd.len()];
        narrow.place(crowd, &mut tight);
        let (moving, still) = tight.split_at(crowd.movers);
        let movers = Tracker::new(&crowd.sizes, moving, settings);
        let still = (!still.is_empty()).then(|| T::build(still, settings));
        let mut finder =
            Self { narrow, tight, movers, still, cache: Vec::new(), pairs: Vec::new() };
        finder.find_meeting_boxes(crowd);
        finder
    }

    fn find_meeting_boxes(&mut self, crowd: &Crowd) {
        let cached = self.movers.has_margin();
        let list = if cached { &mut self.cache } else { &mut self.pairs };
        let (tree, change) = self.movers.last_change(&crowd.replaced, &self.tight[..crowd.movers]);
        if change.moves_all() {
            list.clear();
        } else if !change.moved.is_empty() {
            let moved = |body: u32| change.is_moved.get(body as usize) == Some(&true);
            let kept = keep(list, |[a, b]| !(moved(a) | moved(b)));
            list.truncate(kept);
        }
        if !change.moved.is_empty() {
            tree.moved_pairs(&change, |a, b| list.push([a, b]));
        }
        if let Some(still) = &mut self.still {
            still.query(change.moved_boxes(), |a, b| list.push([a, crowd.movers as u32 + b]));
        }
        if cached {
            self.pairs.clone_from(&self.cache);
            let kept = keep(&mut self.pairs, |[a, b]| {
                self.tight[a as usize].meets(&self.tight[b as usize])
            });
            self.pairs.truncate(kept);
        }
    }
}

impl<T: Tree> Player<Crowd> for PairFinder<T> {
    fn play(&mut self, crowd: &Crowd) -> Duration {
        timed(|| {
            let moving = &mut self.tight[..crowd.movers];
            self.narrow.place(crowd, moving);
            self.movers.follow(&crowd.sizes, &crowd.replaced, moving);
            self.find_meeting_boxes(crowd);
            let kept = self.narrow.keep_meeting(&mut self.pairs);
            self.pairs.truncate(kept);
        })
    }

    fn findings(&self) -> Vec<Finding> {
        self.pairs.iter().map(|&[a, b]| Finding::yes([a.min(b), a.max(b)])).collect()
    }

    fn caller_bytes(&self) -> usize {
        list_bytes(&self.pairs)
    }
}
