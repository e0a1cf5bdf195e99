//! A pile's contacts in the way of Box2D's world: a leaf for each convex piece, a second tree for
//! the ground, a cache of pairs that only moved leaves renew, and a manifold for each pair.

use std::time::Duration;

use boxdd_sys::ffi::{b2LocalManifold, b2SimplexCache};

use super::pieces::{Primitive, turn};
use super::shapes::{IDENTITY, ROTATION, Rotation, Transform, relative};
use super::{DynamicTree, NAME, plain, vector};
use crate::harness::{Entrant, Finding, Player, Settings, timed};
use crate::peers::tracker::Tracker;
use crate::peers::{Tree, list_bytes};
use crate::scenes::Aabb;
use crate::scenes::pile::{MARGIN, Piece, Pile, deepest};

pub fn entrant() -> Entrant<Pile> {
    Entrant::new(NAME, DynamicTree::KNOBS, Collider::new)
        .with_shared_knobs(&[ROTATION])
        .with_presets(&["update=enlarge margin=0.12", "update=reinsert margin=0.2"])
}

#[derive(Clone, Copy)]
struct Leaf {
    body: u32,
    shape: u32,
}

/// Two leaves whose fat boxes meet, in the order of their shapes' ranks.
struct Candidate {
    leaves: [u32; 2],
    simplex: b2SimplexCache,
}

struct Collider {
    rotation: Rotation,
    /// Bodies of one kind share their shapes.
    shapes: Vec<Primitive>,
    /// Those of the bodies, then those of the ground.
    leaves: Vec<Leaf>,
    /// Each leaf's box, with half the margin.
    tight: Vec<Aabb>,
    /// One for each leaf that moves.
    sizes: Vec<f32>,
    /// For each body, whether its angle matters.
    turns: Vec<bool>,
    transforms: Vec<Transform>,
    movers: Tracker<DynamicTree>,
    ground: Option<DynamicTree>,
    candidates: Vec<Candidate>,
    /// Two bodies, and their manifold in world coordinates.
    contacts: Vec<([u32; 2], b2LocalManifold)>,
}

impl Collider {
    fn new(pile: &Pile, settings: &Settings) -> Self {
        let (layout, rotation) = (&pile.layout, Rotation::chosen(settings));
        let mut shapes = Vec::new();
        let mut share = |more: Vec<Primitive>| {
            let start = shapes.len() as u32;
            shapes.extend(more);
            start..shapes.len() as u32
        };
        let of_kind: Vec<_> = (layout.kinds.iter())
            .map(|kind| share(kind.pieces.iter().map(Primitive::new).collect()))
            .collect();
        let of_ground = share(Primitive::of_ground(&layout.ground));
        let of_bodies = layout.bodies.iter().map(|&(kind, _)| of_kind[kind].clone());
        let leaves: Vec<_> = ((0..).zip(of_bodies.chain([of_ground.clone()])))
            .flat_map(|(body, shapes)| shapes.map(move |shape| Leaf { body, shape }))
            .collect();

        let is_ball = |kind: usize| matches!(layout.kinds[kind].pieces[..], [Piece::Circle { .. }]);
        let turns = layout.bodies.iter().map(|&(kind, _)| !is_ball(kind)).collect();
        let placed = pile.poses().iter().map(|&pose| rotation.place(pose, true));
        let transforms: Vec<_> = placed.chain([IDENTITY]).collect();
        let tight: Vec<_> = leaves.iter().map(|leaf| leaf.bounds(&shapes, &transforms)).collect();
        let (moving, still) = tight.split_at(leaves.len() - of_ground.len());
        let size = |leaf: &Leaf| {
            let Aabb { min, max } = shapes[leaf.shape as usize].bounds(IDENTITY);
            (max - min).element_product().sqrt()
        };
        let sizes: Vec<_> = leaves[..moving.len()].iter().map(size).collect();
        let mut collider = Self {
            movers: Tracker::new(&sizes, moving, settings),
            ground: (!still.is_empty()).then(|| DynamicTree::build(still, settings)),
            candidates: Vec::new(),
            contacts: Vec::new(),
            rotation,
            shapes,
            leaves,
            tight,
            sizes,
            turns,
            transforms,
        };
        collider.renew_candidates(pile);
        collider
    }

    fn renew_candidates(&mut self, pile: &Pile) {
        let (moving, loose) = (self.sizes.len(), pile.layout.loose() as u32);
        let (tree, change) = self.movers.last_change(&[], &self.tight[..moving]);
        if change.moved.is_empty() {
            return;
        }
        let moved = |leaf: u32| change.is_moved.get(leaf as usize) == Some(&true);
        self.candidates.retain(|&Candidate { leaves: [a, b], .. }| !(moved(a) | moved(b)));
        let mut add = |a: u32, b: u32| {
            let [first, second] = [a, b].map(|leaf| self.leaves[leaf as usize]);
            if first.body != second.body && first.body.min(second.body) < loose {
                let rank = |leaf: Leaf| self.shapes[leaf.shape as usize].rank();
                let leaves = if rank(first) >= rank(second) { [a, b] } else { [b, a] };
                let simplex = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
                self.candidates.push(Candidate { leaves, simplex });
            }
        };
        tree.moved_pairs(&change, &mut add);
        if let Some(ground) = &mut self.ground {
            ground.query(change.moved_boxes(), |a, b| add(a, moving as u32 + b));
        }
    }

    fn collide(&mut self) {
        self.contacts.clear();
        for Candidate { leaves, simplex } in &mut self.candidates {
            if !self.tight[leaves[0] as usize].meets(&self.tight[leaves[1] as usize]) {
                continue;
            }
            let [a, b] = leaves.map(|leaf| self.leaves[leaf as usize]);
            let [at, other] = [a, b].map(|leaf| self.transforms[leaf.body as usize]);
            let [first, second] = [a, b].map(|leaf| &self.shapes[leaf.shape as usize]);
            let mut manifold = first.collide(second, relative(at, other), simplex);
            if manifold.pointCount > 0 {
                manifold.normal = vector(turn(at, manifold.normal));
                for point in &mut manifold.points {
                    point.point = vector(turn(at, point.point) + plain(at.p));
                }
                self.contacts.push(([a.body, b.body], manifold));
            }
        }
    }
}

impl Leaf {
    fn bounds(self, shapes: &[Primitive], transforms: &[Transform]) -> Aabb {
        shapes[self.shape as usize].bounds(transforms[self.body as usize]).grown(MARGIN / 2.0)
    }
}

impl Player<Pile> for Collider {
    fn play(&mut self, pile: &Pile) -> Duration {
        timed(|| {
            for ((at, &pose), &turns) in
                self.transforms.iter_mut().zip(pile.poses()).zip(&self.turns)
            {
                *at = self.rotation.place(pose, turns);
            }
            let moving = &mut self.tight[..self.sizes.len()];
            for (bounds, leaf) in moving.iter_mut().zip(&self.leaves) {
                *bounds = leaf.bounds(&self.shapes, &self.transforms);
            }
            self.movers.follow(&self.sizes, &[], moving);
            self.renew_candidates(pile);
            self.collide();
        })
    }

    fn findings(&self) -> Vec<Finding> {
        deepest(self.contacts.iter().flat_map(|(bodies, manifold)| {
            let points = &manifold.points[..manifold.pointCount as usize];
            points.iter().map(|point| (*bodies, -point.separation))
        }))
    }

    fn caller_bytes(&self) -> usize {
        list_bytes(&self.contacts)
    }
}
