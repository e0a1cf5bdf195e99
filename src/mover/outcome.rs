//! The result of a move, and the state that it hands on to the next move.

use glam::Vec2;

use super::notes::MoverNotes;
use super::options::SurfaceKind;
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

/// A surface that a mover met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Floor, wall or ceiling.
    pub kind: SurfaceKind,
    /// Where it was met.
    pub point: Vec2,
    /// Of length 1, out of the surface.
    pub normal: Vec2,
    /// The edge, child or tile, as the caller numbered it.
    pub part: u32,
    /// Whose it is.
    pub body: BodyId,
    /// That body's user value.
    pub user: u64,
}

/// The most surfaces that a move lists.
const MAX_SURFACES: usize = 8;

/// The outcome of a move.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// The final position. Unless `stuck`, the mover overlaps nothing solid there.
    pub position: Vec2,
    /// The motion without what the surfaces took from it. Divided by the time step, it is the
    /// velocity to go on with.
    pub kept_motion: Vec2,
    /// How far a platform carried the mover first.
    pub carried: Vec2,
    /// How far it was then pushed to end an overlap. Zero exactly when there was none, or if `stuck`.
    pub recovered: Vec2,
    /// Whether it overlaps something and has no room to go: it is crushed, and made no move of its own.
    pub stuck: bool,
    /// What it stands on at the end.
    pub floor: Option<Surface>,
    /// The last wall that it ran into.
    pub wall: Option<Surface>,
    /// The last ceiling that it ran into.
    pub ceiling: Option<Surface>,
    surfaces: [Option<Surface>; MAX_SURFACES],
}

impl Moved {
    /// The first eight surfaces met, in order. A body is listed once for each normal.
    pub fn surfaces(&self) -> impl Iterator<Item = &Surface> + Clone {
        self.surfaces.iter().map_while(Option::as_ref)
    }

    /// Notes a surface that was hit, and lists it unless it is a repeat or the list is full.
    #[inline]
    pub(super) fn record(&mut self, surface: Surface) {
        match surface.kind {
            SurfaceKind::Floor => {}
            SurfaceKind::Wall => self.wall = Some(surface),
            SurfaceKind::Ceiling => self.ceiling = Some(surface),
        }
        let same = |listed: Surface| (listed.body, listed.normal) == (surface.body, surface.normal);
        if let Some(place) = self.surfaces.iter_mut().find(|place| place.is_none_or(same)) {
            place.get_or_insert(surface);
        }
    }
}
