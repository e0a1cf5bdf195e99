//! The state of one collide-and-slide path. `slide.rs` has its loop.

use glam::DVec2;

use super::obstacle_cache::ObstacleCache;
use super::outcome::Moved;
use super::shape_cast::MoverHit;

/// The state of a move in progress. Its position is relative to the cache's origin.
pub(super) struct SlideMove<'w> {
    pub cache: &'w ObstacleCache<'w>,
    pub moved: &'w mut Moved,
    pub position: DVec2,
    /// Whether it has been on a floor and has not jumped since.
    pub grounded: bool,
    /// The part of the whole motion that no surface has taken.
    pub kept_motion: DVec2,
    /// The motion of the last leg, if nothing stopped it.
    pub last_leg: DVec2,
    /// Whether it has met any surface.
    pub deflected: bool,
    /// Whether it may still be nudged round a corner.
    pub corrects_corner: bool,
    /// Whether a ceiling ends its rise.
    pub stops_at_ceilings: bool,
    /// Where it last met a floor, and that floor's normal.
    pub foothold: Option<(DVec2, DVec2)>,
    /// The later of two surfaces that have stopped it between them.
    pub wedge: Option<MoverHit>,
}

impl<'w> SlideMove<'w> {
    #[inline]
    pub fn new(cache: &'w ObstacleCache<'w>, moved: &'w mut Moved, grounded: bool) -> Self {
        let zero = DVec2::ZERO;
        Self {
            cache,
            moved,
            position: zero,
            grounded,
            kept_motion: zero,
            last_leg: zero,
            deflected: false,
            corrects_corner: false,
            stops_at_ceilings: false,
            foothold: None,
            wedge: None,
        }
    }
}
