//! Corner correction: a mover that barely clips a ceiling or misses a doorway is nudged sideways to
//! where its way is open.

use glam::DVec2;

use super::options::SurfaceKind;
use super::shape_cast::MoverHit;
use super::slide_move::SlideMove;
use crate::math::array::Mapped;
use crate::math::tolerances::mover::{MAX_CORNER_EDGES, OPENING_TOUCHES};

impl SlideMove<'_> {
    /// Moves round the corner that was hit, if it is near enough. `left` is the share of `desired`
    /// that is still to go. Returns what both then become.
    #[cold]
    pub fn correct_corner(
        &mut self,
        hit: &MoverHit,
        kind: SurfaceKind,
        desired: DVec2,
        left: f64,
    ) -> Option<(DVec2, f64)> {
        let cache = self.cache;
        let (mover, options) = (&cache.context.mover, &cache.context.options);
        // At a corner, a round mover's normal does not tell which way the surface faces.
        let round = hit.at_vertex && mover.radius > 0.0;
        let ways = match kind {
            SurfaceKind::Ceiling => [options.up, DVec2::ZERO],
            SurfaceKind::Wall if self.grounded => return None,
            SurfaceKind::Wall if round => {
                let axis = if options.has_up() { options.up } else { hit.across };
                let [a, b] = [axis, axis.perp()].mapped(|it| it * -it.dot(hit.normal).signum());
                if a.dot(hit.normal) <= b.dot(hit.normal) { [a, b] } else { [b, a] }
            }
            SurfaceKind::Wall => [-hit.normal, DVec2::ZERO],
            SurfaceKind::Floor => return None,
        };
        let blocked = |way: &DVec2| {
            desired.dot(*way) > 0.0 && hit.normal.dot(*way) < 0.0 && !options.is_floor(-*way)
        };
        let margin = OPENING_TOUCHES * cache.touch_distance;
        ways.into_iter().filter(blocked).find_map(|way| {
            let (probe, drift) = (way * (mover.radius + margin), way.perp_dot(desired));
            // A nudge against the motion would pull the mover back to a corner that it is leaving.
            let (offset, side, slide) = [1.0, -1.0]
                .into_iter()
                .filter(|sign| round || drift * sign >= 0.0)
                .filter_map(|sign| {
                    let (side, slide) = (way.perp() * sign, (drift * sign * left).max(0.0));
                    let limit = slide.max(options.corner_correction) + cache.touch_distance;
                    Some((self.opening(side, probe, limit)?, side, slide))
                })
                .min_by(|a, b| a.0.total_cmp(&b.0))?;
            // Where the mover would slide that far anyway, it takes the time to do so.
            let left = if offset < slide { left * (1.0 - offset / slide) } else { left };
            let mouth = self.position + side * offset;
            let onward = way.perp() * (drift * left + margin * drift.signum());
            let doorway = drift != 0.0 && cache.cast(mouth + probe, onward).is_some();
            (doorway || offset > 0.0).then(|| {
                self.position = mouth;
                (if doorway { way * way.dot(desired) } else { desired }, left)
            })
        })
    }

    /// The least offset toward `side`, up to `limit`, from which the mover can go by `probe`.
    fn opening(&self, side: DVec2, probe: DVec2, limit: f64) -> Option<f64> {
        let (cache, mover, mut offset) = (self.cache, &self.cache.context.mover, 0.0);
        let rear = side.dot(self.position) + mover.span(side).0 - mover.radius;
        for _ in 0..MAX_CORNER_EDGES {
            let Some(hit) = cache.cast(self.position + side * offset, probe) else {
                let reached = cache.cast(self.position, side * offset).map_or(1.0, |it| it.time);
                return (offset * (1.0 - reached) <= cache.touch_distance).then_some(offset);
            };
            let clear = side.dot(hit.ends[0]).max(side.dot(hit.ends[1])) + hit.radius - rear;
            if clear <= offset || clear > limit {
                break;
            }
            offset = clear;
        }
        None
    }
}
