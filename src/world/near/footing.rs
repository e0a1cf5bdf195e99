//! Which ground is near each other body. A contact with one ground body depends on all of that ground,
//! so it must be renewed when any of it changes, comes or goes.

use super::kept_list::push;
use crate::broad::{BroadPhase, CopyPass, SlotPair, Widening};
use crate::error::{Result, sum_heap_bytes};
use crate::math::array::Mapped;
use crate::world::bodies::Bodies;
use crate::world::narrow_phase::Rounds;

/// The slots of a body and of a ground body within the margin of its AABB, for all such pairs.
#[derive(Debug, Default)]
pub(super) struct Footing(Vec<[u32; 2]>);

sum_heap_bytes!(Footing: 0);

impl Footing {
    /// Finds the pairs anew. A body whose ground, old or new, has changed in `changes` is marked as
    /// changed in `last_round`, which is among those.
    pub fn update(
        &mut self,
        (bodies, index, candidates): (&mut Bodies, &BroadPhase, &[SlotPair]),
        margin: f32,
        (changes, last_round): (Rounds, u16),
    ) -> Result<()> {
        // Only a body that is not ground is marked, so one mark never leads to another.
        let disturb = |bodies: &mut Bodies, [body, ground]: [u32; 2]| {
            let has_changed = !index.contains(ground) || changes.saw_change(bodies.state(ground));
            if has_changed && !bodies.is_ground(body) {
                bodies.state_mut(body).changed_in = last_round;
            }
        };
        self.0.drain(..).for_each(|slots| disturb(bodies, slots));
        if bodies.ground_count() == 0 {
            return Ok(());
        }
        for [a, b] in candidates.iter().map(|pair| pair.slots()) {
            if bodies.is_ground(a) != bodies.is_ground(b) {
                let slots = if bodies.is_ground(b) { [a, b] } else { [b, a] };
                let [body, ground] = slots.mapped(|slot| bodies.boxes()[slot as usize]);
                if Widening(margin).of(body).meets(ground) {
                    push(&mut self.0, slots)?;
                    disturb(bodies, slots);
                }
            }
        }
        Ok(())
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        pass.list(&mut self.0, &source.0)
    }
}
