//! Parry's `Bvh`.

use parry2d::bounding_volume::Aabb as ParryAabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Ball;

use crate::harness::{Knob, Settings};
use crate::peers::{Change, LiveTree, MARGIN, Tree};
use crate::scenes::{Aabb, Vec2};

/// `refit-4` optimises the tree in every fourth frame, `refit-1` in every frame.
const UPDATE: Knob = Knob {
    name: "update",
    values: &["reinsert", "refit-16", "refit-4", "refit-1", "rebuild-binned", "rebuild-ploc"],
    first: "refit-4",
};

/// The boxes arrive with their margin, but Parry flags a change only if it adds one itself.
const FLAG_CHANGES: f32 = f32::MIN_POSITIVE;

#[derive(Clone, Copy)]
enum Policy {
    Reinsert,
    Refit { optimise_every: usize },
    Rebuild(BvhBuildStrategy),
}

pub struct BoundingTree {
    pub(super) tree: Bvh,
    workspace: BvhWorkspace,
    policy: Policy,
    /// The margin to pass to Parry: none when it would only slow the update down.
    flagging: f32,
    frame: usize,
    /// The leaves that the last update flagged.
    flagged: Vec<u32>,
}

impl Tree for BoundingTree {
    const NAME: &str = super::NAME;
    const KNOBS: &[Knob] = &[UPDATE, MARGIN];
    const PRESETS: &[&str] = &[
        "update=refit-1 margin=0",
        "update=reinsert margin=0.8",
        "update=rebuild-binned margin=0",
    ];

    fn build(boxes: &[Aabb], settings: &Settings) -> Self {
        let policy = match settings.get(&UPDATE) {
            "reinsert" => Policy::Reinsert,
            "refit-16" => Policy::Refit { optimise_every: 16 },
            "refit-4" => Policy::Refit { optimise_every: 4 },
            "refit-1" => Policy::Refit { optimise_every: 1 },
            "rebuild-binned" => Policy::Rebuild(BvhBuildStrategy::Binned),
            _ => Policy::Rebuild(BvhBuildStrategy::Ploc),
        };
        let mut tree =
            Bvh::from_iter(BvhBuildStrategy::Binned, boxes.iter().copied().map(aabb).enumerate());
        let mut workspace = BvhWorkspace::default();
        // The first refit turns the new leaves' pending flags into changes, the second clears them.
        tree.refit(&mut workspace);
        tree.refit(&mut workspace);
        let flagging = if settings.number::<f32>(&MARGIN) > 0.0 { FLAG_CHANGES } else { 0.0 };
        Self { tree, workspace, policy, flagging, frame: 0, flagged: Vec::new() }
    }

    fn update(&mut self, change: &Change) {
        for &leaf in change.replaced {
            self.tree.remove(leaf);
            self.insert(leaf, change.boxes[leaf as usize]);
        }
        let moved = change.moved_but_not_replaced();
        if let Policy::Reinsert = self.policy {
            moved.for_each(|(leaf, bounds)| self.relocate(leaf, bounds));
            self.tree.refit_partial(&self.flagged, change.moved);
            change.moved.clone_into(&mut self.flagged);
        } else {
            for (leaf, bounds) in moved {
                self.tree.insert_or_update_partially(aabb(bounds), leaf, self.flagging);
            }
            self.tidy();
        }
    }

    fn query(
        &mut self,
        queries: impl Iterator<Item = (u32, Aabb)>,
        mut visit: impl FnMut(u32, u32),
    ) {
        for (query, bounds) in queries {
            self.tree.intersect_aabb(&aabb(bounds)).for_each(|leaf| visit(query, leaf));
        }
    }

    fn moved_pairs(&mut self, change: &Change, mut visit: impl FnMut(u32, u32)) {
        if change.moves_all() {
            self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut visit);
        } else {
            self.tree.traverse_bvtt_single_tree::<true>(&mut self.workspace, &mut visit);
        }
    }
}

impl LiveTree for BoundingTree {
    fn insert(&mut self, leaf: u32, bounds: Aabb) {
        self.tree.insert(aabb(bounds), leaf);
    }

    fn relocate(&mut self, leaf: u32, bounds: Aabb) {
        if let Policy::Reinsert = self.policy {
            self.tree.reinsert_or_update_with_change_detection(aabb(bounds), leaf, 0.0);
        } else {
            self.tree.insert(aabb(bounds), leaf);
        }
    }

    fn tidy(&mut self) {
        self.frame += 1;
        match self.policy {
            Policy::Reinsert => return,
            Policy::Refit { optimise_every } if !self.frame.is_multiple_of(optimise_every) => {}
            Policy::Refit { .. } => self.tree.optimize_incremental(&mut self.workspace),
            Policy::Rebuild(strategy) => self.tree.rebuild(&mut self.workspace, strategy),
        }
        self.tree.refit(&mut self.workspace);
    }

    fn cast_ray(&self, origin: Vec2, motion: Vec2, circles: &[(Vec2, f32)]) -> Option<f32> {
        let ray = Ray::new(origin, motion);
        let test = |leaf: u32, limit| {
            let (centre, radius) = circles[leaf as usize];
            Ball::new(radius).cast_local_ray(&Ray::new(origin - centre, ray.dir), limit, true)
        };
        self.tree.cast_ray(&ray, 1.0, test).map(|(_, fraction)| fraction)
    }
}

fn aabb(Aabb { min, max }: Aabb) -> ParryAabb {
    ParryAabb::new(min, max)
}
