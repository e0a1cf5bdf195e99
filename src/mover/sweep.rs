//! The first surface on a straight path, with the normal that it really has there.

use glam::DVec2;

use super::minkowski_obstacle::ObstacleEntry;
use super::options::SurfaceKind;
use super::outcome::Surface;
use super::surroundings::{Surroundings, path};
use crate::math::tolerances::mover::{FIRST_STRETCH_SIZES, LEAST_STRETCH, PROBE_SKINS};

/// The mover against a surface.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// The share of the motion.
    pub time: f64,
    pub position: DVec2,
    pub normal: DVec2,
    /// The point of the surface, and whether it is an end of an edge.
    pub contact: (DVec2, bool),
    pub slot: u32,
    part: u32,
    other_normal: Option<DVec2>,
}

impl Surroundings<'_> {
    #[inline]
    pub fn sweep(&self, start: DVec2, motion: DVec2) -> Option<Stop> {
        let mut stop = self.first_stop(start, motion)?;
        if let Some(other) = stop.other_normal {
            stop.normal = self.exposed_face(stop.position, motion, [stop.normal, other]);
        }
        Some(stop)
    }

    /// Of the two faces at a corner, one may be buried in a neighbour, where nothing can slide. If
    /// both are open, a floor wins, and else the face that takes less of the motion.
    #[inline(never)]
    fn exposed_face(&self, corner: DVec2, motion: DVec2, [first, second]: [DVec2; 2]) -> DVec2 {
        let rules = &self.setting.rules;
        let merit = |face: DVec2, other: DVec2| {
            let along = if face.perp_dot(other) < 0.0 { face.perp() } else { -face.perp() };
            let open = self.first_stop(corner, along * PROBE_SKINS * self.skin).is_none();
            (open, if rules.is_floor(face) { face.dot(rules.up) } else { 0.0 }, face.dot(motion))
        };
        if merit(second, first) > merit(first, second) { second } else { first }
    }

    fn first_stop(&self, start: DVec2, motion: DVec2) -> Option<Stop> {
        if motion == DVec2::ZERO {
            return None;
        }
        let (mover, rules) = (&self.setting.mover, &self.setting.rules);
        let stretch =
            |from: f64, to: f64| path(start + motion * from, start + motion * to).grown(self.touch);
        // A long path goes in stretches that double, so that an early stop spares the rest.
        let (mut from, mut to) = (0.0, 1.0);
        if !self.knows(&stretch(from, to)) {
            to = (FIRST_STRETCH_SIZES * mover.bounds.size() / motion.abs().element_sum())
                .clamp(LEAST_STRETCH, 1.0);
        }
        let mut first: Option<Stop> = None;
        loop {
            self.each(stretch(from, to), |barrier| {
                let Some(mut entry) = barrier.entry(mover, start, motion, self.skin) else {
                    return;
                };
                if barrier.one_way {
                    let mut faces = [Some(entry.normal), entry.other_normal].into_iter().flatten();
                    let Some(normal) = faces.find(|&face| rules.is_floor(face)) else { return };
                    entry = ObstacleEntry { normal, other_normal: None, ..entry };
                }
                let ObstacleEntry { time, position, normal, other_normal } = entry;
                let slot = barrier.slot;
                let order = (time, other_normal.is_some(), slot);
                if first.is_none_or(|it| order < (it.time, it.other_normal.is_some(), it.slot)) {
                    let contact = barrier.contact(mover, position, normal, self.skin);
                    let part = barrier.parts.at(barrier.ends, contact.0);
                    first =
                        Some(Stop { time, position, normal, contact, slot, part, other_normal });
                }
            });
            if to == 1.0 || first.is_some_and(|first| first.time <= to) {
                return first;
            }
            (from, to) = (to, (2.0 * to).min(1.0));
        }
    }

    #[inline]
    pub fn surface(&self, stop: &Stop, kind: SurfaceKind) -> Surface {
        let (body, user) = self.setting.view.identity(stop.slot);
        let (point, normal) = (self.rounded(stop.contact.0), stop.normal.as_vec2() + 0.0);
        Surface { kind, point, normal, part: stop.part, body, user }
    }
}
