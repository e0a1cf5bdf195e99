//! The result of a move: where it ended, and the surfaces that it met.

use glam::Vec2;

use super::options::SurfaceKind;
use crate::world::BodyId;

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
