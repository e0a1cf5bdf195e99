//! Moving the origin of a world, which keeps floats fine where the player is.

use glam::Vec2;

use crate::error::Result;
use crate::math::input::check_point;
use crate::math::packed_aabb::PackedAabb;
use crate::world::World;

impl World {
    /// Makes the point `origin` the new (0, 0), by subtracting it from every body's position.
    ///
    /// That is no motion: no [fast](crate::BodyFlags::fast) body is swept along it, and a sweep that is
    /// under way keeps its length. Shift each mover's state too, with
    /// [`MoverState::shift_origin`](crate::MoverState::shift_origin).
    pub fn shift_origin(&mut self, origin: impl Into<Vec2>) -> Result<()> {
        let origin = origin.into();
        check_point("origin", origin)?;
        for body in self.ids.live() {
            let shifted = self.bodies.state(body.slot()).position - origin;
            check_point("origin is too far: a body's shifted position", shifted)?;
        }
        self.index.scroll(-origin);
        let (round, mut bodies) = (self.pairs.note_change(), self.bodies.posable(self.capacity));
        for slot in self.ids.live().map(|body| body.slot() as usize) {
            bodies.place(slot, bodies.states[slot].position - origin, round, |_, _| ());
        }
        self.index.fix_unscrolled(self.bodies.boxes(), PackedAabb::at(-origin));
        self.events.shift_origin(origin);
        Ok(())
    }
}
