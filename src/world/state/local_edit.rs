//! Gives a body an edited copy of its geometry, and counts only the bodies near the edits as changed.
//!
//! A pair keeps its relation while neither body changes. A terrain is in a pair with every body in its box,
//! so if it counted as changed, each crater would have all of those tested again.

use std::ops::ControlFlow::Continue;

use crate::math::aabb::Aabb;
use crate::math::pose::Placement;
use crate::shape::{Core, Shape};
use crate::world::World;
use crate::world::bodies::PreparedBody;

impl World {
    /// Stores `prepared`, which was made from `shape`, if that differs from the body's shape only by edits
    /// that it remembers. Otherwise it changes nothing, and gives `prepared` back.
    pub(super) fn store_if_edited(
        &mut self,
        slot: u32,
        shape: &Shape<'_>,
        prepared: PreparedBody,
    ) -> Option<PreparedBody> {
        let before = self.bodies.shape(slot);
        let (Core::Geometry(old), Core::Geometry(new)) = (before.core, shape.core) else {
            return Some(prepared);
        };
        // A relation is kept up to date only while two boxes meet, so the box must not grow.
        let stays = (before.pose, before.radius) == (shape.pose, shape.radius)
            && self.index.contains(slot)
            && before.core.tile_layers() == shape.core.tile_layers()
            && old.bounds().contains(new.bounds())
            && Aabb::from(self.bodies.state(slot).bounds()).contains(prepared.bounds().into());
        let Some(changes) = new.changes_since(old).filter(|_| stays) else { return Some(prepared) };

        let (changed_in, round) = (self.bodies.state(slot).changed_in, self.pairs.note_change());
        let (placement, reach) =
            (Placement::of(&shape.pose), shape.radius + self.near.kept_margin());
        for region in changes.map(|local| placement.bounds(local, reach)) {
            let _ = self.index.tree().each_meeting(region, u64::MAX, |slots| {
                for &other in slots {
                    let state = self.bodies.state_mut(other);
                    if state.bounds().meets(region.into()) {
                        state.changed_in = round;
                    }
                }
                Continue(())
            });
        }
        self.bodies.store(slot, prepared);
        self.bodies.state_mut(slot).changed_in = changed_in;
        if let Some(earlier) = self.near.note_renumbered(slot) {
            self.bodies.state_mut(earlier).changed_in = round;
        }
        None
    }
}
