//! A mover that a moving solid may carry or push, as the caller sees it.

use glam::Vec2;

use crate::mover::state::MoverState;
use crate::world::BodyId;

/// A mover that [`World::move_solid`](crate::World::move_solid) may carry or push.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passenger {
    /// The mover's body.
    pub body: BodyId,
    /// The state that its own moves use.
    pub state: MoverState,
    /// How far the last call moved it.
    pub offset: Vec2,
    /// Whether it rode on the solid, or on another passenger that was moved.
    pub carried: bool,
    /// Whether the solid pushed it, directly or through other passengers.
    pub pushed: bool,
    /// Whether it had no room to get out of the solid's way. While it still overlaps something, its
    /// own moves are stuck, unless its state is reset.
    pub crushed: bool,
}

impl Passenger {
    /// A passenger that has not moved yet.
    pub fn new(body: BodyId) -> Self {
        let (state, offset) = (MoverState::default(), Vec2::ZERO);
        Self { body, state, offset, carried: false, pushed: false, crushed: false }
    }
}
