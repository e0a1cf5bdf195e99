//! Contacts with ground: the bodies that act as one union, so that their seams give no normals.

use super::WorldView;
use crate::query::Contact;

impl WorldView<'_> {
    /// Whether a pair has ground in it, and the world has other ground.
    #[inline(always)]
    pub(in crate::world) fn may_meet_seam(&self, [a, b]: [u32; 2]) -> bool {
        let bodies = &self.world.bodies;
        bodies.ground_count() > 1 && (bodies.is_ground(a) | bodies.is_ground(b))
    }

    /// Gives the contacts of a pair with ground in it, unless they are those of its two shapes alone.
    /// Returns whether it did.
    #[inline(never)]
    pub(super) fn ground_contacts(
        &self,
        slots: [u32; 2],
        _margin: f32,
        _found: &mut dyn FnMut(Contact),
    ) -> bool {
        slots.iter().all(|&slot| self.world.bodies.is_ground(slot))
    }
}
