//! Moving the origin of a world, and of its movers.

use super::ids::graze_world;
use super::mover::graze_mover_state;
use super::shape::{graze_vec2, read_vec2};
use super::status::{GRAZE_OK, graze_status};
use super::support::guard::guard;
use super::support::memory::{Out, read};
use super::support::world_guard::change;

/// Makes the point `origin` the new (0, 0), by subtracting it from the position of every body, in float
/// arithmetic. In a large world, this keeps floats precise near the player.
///
/// The shift does not count as motion: no GRAZE_BODY_FAST body is swept along it, and a sweep that is
/// under way keeps its length. Give the state of each mover to graze_mover_state_shift_origin too. It
/// is an error if a position would go beyond 1e15. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_shift_origin(
    world: graze_world,
    origin: *const graze_vec2,
) -> graze_status {
    change(world, |world| world.shift_origin(read_vec2("origin", origin)?).map(|()| GRAZE_OK))
}

/// Updates a mover's state after graze_world_shift_origin, so that no platform seems to have moved.
/// `origin` is what that call was given, and `position` is where the mover was before the shift.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mover_state_shift_origin(
    state: *mut graze_mover_state,
    origin: *const graze_vec2,
    position: *const graze_vec2,
) -> graze_status {
    guard(|| {
        let mut shifted = read("state", state)?.to_state()?;
        shifted.shift_origin(read_vec2("origin", origin)?, read_vec2("position", position)?)?;
        Out::new("state", state)?.set(shifted)
    })
}
