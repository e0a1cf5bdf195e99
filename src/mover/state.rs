//! The state that one move hands on to the next.

use glam::Vec2;

use super::notes::MoverNotes;
use super::outcome::Surface;
use crate::error::Result;
use crate::math::input::{check_number, check_point, within_limit};
use crate::math::pose::Pose;
use crate::world::BodyId;

/// A body, and where it stood after the last move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    /// The body. It may since have been destroyed.
    pub body: BodyId,
    /// Its position then.
    pub position: Vec2,
    /// Its angle then.
    pub angle: f32,
    /// The point of it that was under the mover.
    pub point: Vec2,
}

/// All that one move hands on to the next. Keep one for each mover and save it with the game.
/// Start from the default, and go back to it after a teleport.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MoverState {
    /// What the mover stands on.
    pub floor: Option<Platform>,
    /// The normal of that floor.
    pub floor_normal: Vec2,
    /// A one-way body not far below, which picks the mover up if it rises past its feet.
    /// During a drop, the body that it drops through.
    pub below: Option<Platform>,
    /// How often the bodies of `floor` and of `below` had been [teleported](crate::World::teleport). A
    /// platform whose count has changed since does not move the mover.
    pub teleports: [u32; 2],
    /// With a pixel size, the motion that has not yet come to a whole pixel.
    pub remainder: Vec2,
    /// What else the next move must know, such as a drop that is under way. Save and copy it with the
    /// rest. Its bits are the library's own, so neither read nor change them.
    pub opaque: u64,
}

impl MoverState {
    /// Follows [`World::shift_origin`](crate::World::shift_origin), so that no platform seems to have
    /// moved. `position` is the mover's, before the shift.
    pub fn shift_origin(
        &mut self,
        origin: impl Into<Vec2>,
        position: impl Into<Vec2>,
    ) -> Result<()> {
        let (origin, position) = (origin.into(), position.into());
        check_point("origin", origin).and(check_point("position", position)).and(self.check())?;
        for platform in [&mut self.floor, &mut self.below].into_iter().flatten() {
            // The body may be long gone, so the world need not have checked these.
            platform.position = within_limit(platform.position - origin);
            platform.point = within_limit(platform.point - origin);
        }
        self.opaque = MoverNotes(self.opaque).moved(position, position - origin).0;
        Ok(())
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        for (name, platform) in [("state.floor", &self.floor), ("state.below", &self.below)] {
            if let Some(platform) = platform {
                check_point("position", platform.position)
                    .and_then(|()| check_number("angle", platform.angle))
                    .and_then(|()| check_point("point", platform.point))
                    .map_err(|error| error.within(name))?;
            }
        }
        check_point("state.remainder", self.remainder)?;
        check_point("state.floor_normal", self.floor_normal)
    }
}

impl Platform {
    #[inline]
    pub(super) fn of(surface: &Surface, pose: Pose) -> Self {
        Self::at(surface.body, pose, surface.point)
    }

    #[inline]
    pub(super) fn at(body: BodyId, pose: Pose, point: Vec2) -> Self {
        Self {
            body,
            position: pose.position,
            angle: pose.angle,
            // A body may reach past the limit, but the state must be a valid input.
            point: within_limit(point),
        }
    }
}
