//! The mover's shape cast (sweep test): the first surface on a straight path, as a ray cast against
//! Minkowski obstacles. It avoids ghost normals at the seams between flush edges.

use glam::DVec2;

use super::minkowski_obstacle::{MinkowskiObstacle, ObstacleEntry};
use super::obstacle_cache::ObstacleCache;
use super::options::SurfaceKind;
use super::outcome::Surface;
use crate::math::aabb_f64::AabbF64;
use crate::math::tolerances::mover::{FIRST_STRETCH_SIZES, LEAST_STRETCH, PROBE_SKINS};

/// Where a cast of the mover meets a surface.
#[derive(Clone, Copy)]
pub(super) struct MoverHit {
    /// The share of the motion before the hit.
    pub time: f64,
    /// The mover's position at the hit.
    pub position: DVec2,
    pub normal: DVec2,
    /// The point of the surface that is hit.
    pub point: DVec2,
    /// Whether `point` is at an end of an edge.
    pub at_vertex: bool,
    pub slot: u32,
    pub part: u32,
    pub one_way: bool,
    /// The edge that is hit: its ends, a unit normal to either side, and its radius.
    pub ends: [DVec2; 2],
    pub across: DVec2,
    pub radius: f64,
    /// At a sharp corner, the normal of the other face there.
    pub other_normal: Option<DVec2>,
}

impl ObstacleCache<'_> {
    /// The first hit on the path from `start` by `motion`. Unlike [`ObstacleCache::cast`], it never
    /// asks whether a float position fits there.
    #[inline]
    pub fn cast_at_edges(&self, start: DVec2, motion: DVec2) -> Option<MoverHit> {
        let mut hit = self.first_hit(start, motion)?;
        if let Some(other) = hit.other_normal {
            hit.normal = self.exposed_face(hit.position, motion, [hit.normal, other]);
        }
        Some(hit)
    }

    /// Chooses between the two faces at a corner. One may be buried in a flush neighbour, where
    /// nothing can slide. If both are exposed, a floor wins, and otherwise the face that takes less
    /// of the motion.
    #[inline(never)]
    fn exposed_face(&self, corner: DVec2, motion: DVec2, [first, second]: [DVec2; 2]) -> DVec2 {
        let options = &self.context.options;
        let merit = |face: DVec2, other: DVec2| {
            let along = if face.perp_dot(other) < 0.0 { face.perp() } else { -face.perp() };
            let open = self.first_hit(corner, along * PROBE_SKINS * self.skin).is_none();
            (
                open,
                if options.is_floor(face) { face.dot(options.up) } else { 0.0 },
                face.dot(motion),
            )
        };
        if merit(second, first) > merit(first, second) { second } else { first }
    }

    /// The earliest hit, with both normals if it is at a corner. Ties go to a face before a corner,
    /// and then to the lower slot.
    fn first_hit(&self, start: DVec2, motion: DVec2) -> Option<MoverHit> {
        if motion == DVec2::ZERO {
            return None;
        }
        let mover = &self.context.mover;
        let stretch = |from: f64, to: f64| {
            AabbF64::spanning(start + motion * from, start + motion * to).grown(self.touch_distance)
        };
        // Search a long path in stretches that double, so that an early hit spares the rest.
        let (mut from, mut to) = (0.0, 1.0);
        if !self.covers(&stretch(from, to)) {
            to = (FIRST_STRETCH_SIZES * mover.bounds.size() / motion.abs().element_sum())
                .clamp(LEAST_STRETCH, 1.0);
        }
        let mut first: Option<MoverHit> = None;
        loop {
            let (region, path) = (stretch(from, to), (start, motion));
            let limit = mover.has_many_corners().then(|| self.time_limit(region, path));
            self.each(region, |obstacle| {
                if let Some(limit) = limit {
                    let limit = first.map_or(limit, |first| first.time.min(limit));
                    if obstacle.earliest_entry(mover, path, self.skin_of(obstacle), limit).is_none()
                    {
                        return;
                    }
                }
                let Some(entry) = self.entry(obstacle, start, motion) else { return };
                let order = (entry.time, entry.other_normal.is_some(), obstacle.slot);
                if first.is_none_or(|it| order < (it.time, it.other_normal.is_some(), it.slot)) {
                    first = Some(self.hit_on(obstacle, entry));
                }
            });
            if to == 1.0 || first.is_some_and(|first| first.time <= to) {
                return first;
            }
            (from, to) = (to, (2.0 * to).min(1.0));
        }
    }

    /// Where a path enters an obstacle, unless that is on the open side of a one-way one.
    #[inline(always)]
    fn entry(
        &self,
        obstacle: &MinkowskiObstacle,
        start: DVec2,
        motion: DVec2,
    ) -> Option<ObstacleEntry> {
        let entry = obstacle.entry(&self.context.mover, start, motion, self.skin_of(obstacle))?;
        if !obstacle.one_way {
            return Some(entry);
        }
        let mut faces = [Some(entry.normal), entry.other_normal].into_iter().flatten();
        let normal = faces.find(|&face| self.is_closed(obstacle, entry.position, face))?;
        Some(ObstacleEntry { normal, other_normal: None, ..entry })
    }

    /// An upper bound on the time of the first hit, from the obstacle that is likely to be first. With
    /// it, only a few obstacles are tested against all the sides of a mover of many corners.
    #[inline(never)]
    fn time_limit(&self, region: AabbF64, (start, motion): (DVec2, DVec2)) -> f64 {
        let (mover, mut likeliest) = (&self.context.mover, (1.0, None));
        // Outside the cache, finding the obstacles twice would cost more than it saves.
        if self.covers(&region) {
            self.each(region, |obstacle| {
                let time = obstacle.earliest_entry(mover, (start, motion), self.skin, likeliest.0);
                likeliest = time.map_or(likeliest, |time| (time, Some(*obstacle)));
            });
        }
        likeliest.1.and_then(|it| self.entry(&it, start, motion)).map_or(1.0, |entry| entry.time)
    }

    #[inline]
    pub fn hit_on(&self, obstacle: &MinkowskiObstacle, entry: ObstacleEntry) -> MoverHit {
        let ObstacleEntry { time, position, normal, other_normal } = entry;
        let &MinkowskiObstacle { slot, one_way, ends, across, radius, .. } = obstacle;
        let (point, at_vertex) = obstacle.contact(&self.context.mover, position, normal, self.skin);
        let part = obstacle.parts.at(ends, point);
        MoverHit {
            time,
            position,
            normal,
            point,
            at_vertex,
            slot,
            part,
            one_way,
            ends,
            across,
            radius,
            other_normal,
        }
    }

    /// The hit as the caller sees it.
    #[inline]
    pub fn surface(&self, hit: &MoverHit, kind: SurfaceKind) -> Surface {
        let (body, user) = self.context.view.identity(hit.slot);
        let (point, normal) = (self.rounded(hit.point), hit.normal.as_vec2() + 0.0);
        Surface { kind, point, normal, part: hit.part, body, user }
    }
}
