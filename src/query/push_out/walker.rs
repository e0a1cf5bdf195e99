//! A point that walks along one edge or arc of a blocked region, always away from the zero move.

use glam::DVec2;

use super::region::{BlockedRegion, side_after};
use crate::error::Result;
use crate::math::measure::unit_or;
use crate::shape::CoverSide;

#[derive(Clone, Copy)]
pub(super) struct BoundaryWalker {
    /// The nearest point of the region's polygon. It moves along an edge, and stays put on an arc.
    core: DVec2,
    pub normal: DVec2,
    /// The last `core` of an edge, or the last `normal` of an arc.
    end: DVec2,
    /// 1 if it goes counterclockwise round its region, and -1 if not.
    turn: f64,
    is_arc: bool,
    radius: f64,
    /// See [`BlockedRegion::hair`].
    pub hair: f64,
    /// See [`BlockedRegion::error`].
    pub error: f64,
    /// How far outside its region it keeps, which is 0 until floats have refused a move.
    pub lift: f64,
    /// The normal and the hair of the region that it left last.
    pub left: Option<(DVec2, f64)>,
}

impl BoundaryWalker {
    /// Starts a walker at the near end of each stretch of a region along which the distance from the zero
    /// move only grows. A stretch whose normals all point toward the zero move gets none. If the shortest
    /// move lies on it, it also lies on another region's stretch that points away.
    pub fn start_on(
        region: &BlockedRegion,
        all: &[CoverSide],
        found: &mut dyn FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let (sides, &BlockedRegion { radius, hair, error, .. }) = (region.sides(all), region);
        let mut start = |is_arc, core: DVec2, normal: DVec2, end: DVec2, turn| {
            if core.dot(if is_arc { end } else { normal }) + radius < -error {
                return Ok(());
            }
            found(Self {
                core,
                normal,
                end,
                turn,
                is_arc,
                radius,
                hair,
                error,
                lift: 0.0,
                left: None,
            })
        };
        for (place, &CoverSide { start: from, normal }) in sides.iter().enumerate() {
            let (&CoverSide { start: to, normal: next }, along) =
                (side_after(sides, place), normal.perp());
            let (foot, before, after) = (normal * normal.dot(from), along.dot(from), along.dot(to));
            if before < after && after > 0.0 {
                start(false, if before < 0.0 { foot } else { from }, normal, to, 1.0)?;
            }
            if before < after && before < 0.0 {
                start(false, if after > 0.0 { foot } else { to }, normal, from, -1.0)?;
            }
            if radius == hair || (normal.perp_dot(next) <= 0.0 && normal.dot(next) > 0.0) {
                continue;
            }
            // The distance is least where the normal points against the corner, and greatest opposite.
            let nearest = unit_or(-to, normal);
            match (normal.perp_dot(nearest) >= 0.0, nearest.perp_dot(next) > 0.0) {
                (true, true) => {
                    start(true, to, nearest, next, 1.0)?;
                    start(true, to, nearest, normal, -1.0)?;
                }
                (false, false) => {
                    start(true, to, normal, -nearest, 1.0)?;
                    start(true, to, next, -nearest, -1.0)?;
                }
                (false, true) => start(true, to, normal, next, 1.0)?,
                (true, false) => start(true, to, next, normal, -1.0)?,
            }
        }
        Ok(())
    }

    /// The move at which it stands.
    #[inline]
    pub fn at(&self) -> DVec2 {
        self.core + self.normal * (self.radius + self.lift)
    }

    /// Keeps this far outside its region from now on, and goes as far ahead, in case it stands right at
    /// another region that has never held it.
    pub fn back_off(&mut self, lift: f64) {
        let step = self.normal.perp() * (self.turn * lift);
        if self.is_arc {
            self.normal = (self.normal * (self.radius + lift) + step).normalize_or(self.normal);
        } else {
            self.core += step;
        }
        self.lift = lift;
    }

    /// Goes on to where it leaves a region that holds it. Returns false if it ends before that.
    pub fn leave(&mut self, region: &BlockedRegion, all: &[CoverSide]) -> bool {
        if self.is_arc {
            let circle = (self.core, self.radius + self.lift);
            let exit = region.exit_of_arc(all, circle, [self.normal, self.end], self.turn);
            let Some((spoke, normal)) = exit else { return false };
            (self.normal, self.left) = (spoke, Some((normal, region.hair)));
            return true;
        }
        let heading = self.normal.perp() * self.turn;
        let (distance, normal) = region.exit_of_ray(all, self.at(), heading);
        let goes_on = distance <= heading.dot(self.end - self.core) + self.error;
        (self.core, self.left) = (self.core + heading * distance, Some((normal, region.hair)));
        goes_on
    }
}
