//! An obstacle's edge, grown by the mover's shape: the convex set that its position must stay out of.

use glam::DVec2;

use super::mover_shape::MoverShape;
use super::unit;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::PARALLEL;
use crate::math::measure::{RayCircle, nearest_point};
use crate::math::tolerances::mover::{ROUNDED_CORNER_SKINS, SHARP_RADIUS_SKINS, SUNK_SKINS};
use crate::shape::PartRun;

/// Coordinates are relative to where the mover started.
#[derive(Clone, Copy, Default)]
pub(super) struct MinkowskiObstacle {
    pub ends: [DVec2; 2],
    /// Across the edge, either way; any unit vector for a point.
    pub across: DVec2,
    /// The grown edge's heights along `across`, without radii.
    pub span: (f64, f64),
    /// The edge's own.
    pub radius: f64,
    /// Of the whole barrier.
    pub bounds: AabbF64,
    /// The error of a length measured to it.
    pub error_bound: f64,
    /// Whether `bounds` is free of rounding.
    pub exact: bool,
    pub one_way: bool,
    pub slot: u32,
    pub parts: PartRun,
}

/// Where a path meets a barrier.
#[derive(Clone, Copy)]
pub(super) struct ObstacleEntry {
    pub time: f64,
    pub position: DVec2,
    pub normal: DVec2,
    /// At a sharp corner of the barrier, the other face there.
    pub other_normal: Option<DVec2>,
}

impl MinkowskiObstacle {
    /// Leaves the fields that describe the owner at their defaults.
    #[inline]
    pub fn new(mover: &MoverShape<'_>, ends: [DVec2; 2], radius: f64) -> Self {
        let [from, to] = ends;
        let across = unit((to - from).perp()).unwrap_or(DVec2::Y);
        let ((least, most), height) = (mover.span(across), across.dot(from));
        let bounds =
            AabbF64 { min: from.min(to) - mover.bounds.max, max: from.max(to) - mover.bounds.min };
        let (span, bounds) = ((height - most, height - least), bounds.grown(radius));
        Self { ends, across, span, radius, bounds, ..Self::default() }
    }

    /// Visits the outward normal and the height of each face, without radii.
    #[inline(always)]
    fn each_face(&self, mover: &MoverShape<'_>, mut visit: impl FnMut(DVec2, f64)) {
        let top = |normal: DVec2| larger(normal.dot(self.ends[0]), normal.dot(self.ends[1]));
        if mover.corner_count < 3 || self.ends[0] != self.ends[1] {
            visit(self.across, self.span.1);
            visit(-self.across, -self.span.0);
        }
        if mover.corner_count > 1 {
            for side in mover.sides() {
                visit(-side.normal, top(-side.normal) + side.normal.dot(side.from));
            }
        }
        if mover.corner_count < 3 {
            // Without these, a core that lies along the edge would make an endless strip.
            let along = self.across.perp();
            let (least, most) = mover.span(along);
            visit(along, top(along) - least);
            visit(-along, top(-along) + most);
        }
    }

    /// How far `position` is outside, negative if inside, and the way out.
    #[inline]
    pub fn gap(&self, mover: &MoverShape<'_>, position: DVec2) -> (f64, DVec2) {
        let mut widest = (f64::MIN, DVec2::Y);
        self.each_face(mover, |normal, height| {
            let gap = normal.dot(position) - height;
            if gap > widest.0 {
                widest = (gap, normal);
            }
        });
        let reach = self.radius + mover.radius;
        if reach > 0.0 && widest.0 > self.error_bound {
            let between = self.shortest_way(mover, position);
            let distance = between.length();
            if distance > widest.0 + self.error_bound {
                widest = (distance, between / distance);
            }
        }
        (widest.0 - reach, widest.1)
    }

    /// From the edge to the mover's core, which are apart.
    fn shortest_way(&self, mover: &MoverShape<'_>, position: DVec2) -> DVec2 {
        let mut shortest = DVec2::INFINITY;
        let mut consider = |way: DVec2| {
            if way.length_squared() < shortest.length_squared() {
                shortest = way;
            }
        };
        for side in mover.sides() {
            let ours = [side.from + position, side.to + position];
            consider(ours[0] - nearest_point(self.ends, ours[0]));
            if mover.corner_count > 1 {
                self.ends.into_iter().for_each(|end| consider(nearest_point(ours, end) - end));
            }
        }
        shortest
    }

    /// Where the path from `start` by `motion` reaches the barrier, if going on from there would take
    /// it deeper than `skin`. So a slide along a surface misses it, and its flush neighbours, however
    /// it was rounded; and yet no motion is too small to be stopped.
    #[inline]
    pub fn entry(
        &self,
        mover: &MoverShape<'_>,
        start: DVec2,
        motion: DVec2,
        skin: f64,
    ) -> Option<ObstacleEntry> {
        let reach = self.radius + mover.radius;
        let grazing = motion.abs().element_sum() * PARALLEL;
        let (mut touches, mut sinks, mut leaves) = (0.0, f64::MIN, f64::MAX);
        let mut face = (DVec2::ZERO, 0.0);
        self.each_face(mover, |normal, height| {
            let (gap, rate) = (normal.dot(start) - height - reach, normal.dot(motion));
            if rate < -grazing {
                touches = larger(touches, gap / -rate);
                let time = (gap + skin) / -rate;
                if time > sinks {
                    (sinks, face) = (time, (normal, height + reach));
                }
            } else if gap + skin >= 0.0 {
                leaves = 0.0;
            } else if rate > grazing {
                leaves = -larger(-leaves, (gap + skin) / rate);
            }
        });
        // A path that runs along every face of a sliver enters through none.
        if touches > 1.0 || leaves <= larger(sinks, 0.0) || face.0 == DVec2::ZERO {
            return None;
        }
        let (normal, height) = face;
        let sunk = normal.dot(start) - height < -SUNK_SKINS * skin;
        if reach > SHARP_RADIUS_SKINS * skin
            && (sunk
                || self.gap(mover, start + motion * larger(sinks, 0.0)).0
                    > -ROUNDED_CORNER_SKINS * skin)
        {
            return self.entry_at_rounding(mover, start, motion, skin);
        }
        if sunk {
            // What the mover is already in cannot stop it: a one-way platform, or one that has moved.
            return None;
        }
        let position = flush(start + motion * touches, normal, height);
        let mut other = (normal.length_squared(), None);
        if reach <= SHARP_RADIUS_SKINS * skin {
            self.each_face(mover, |second, height| {
                let active = (second.dot(position) - height - reach).abs() <= skin;
                if active && second.dot(motion) < -grazing && second.dot(normal) < other.0 {
                    other = (second.dot(normal), Some(second));
                }
            });
        }
        Some(ObstacleEntry { time: touches, position, normal, other_normal: other.1 })
    }

    /// [`MinkowskiObstacle::entry`] for the discs at the corners.
    fn entry_at_rounding(
        &self,
        mover: &MoverShape<'_>,
        start: DVec2,
        motion: DVec2,
        skin: f64,
    ) -> Option<ObstacleEntry> {
        let (reach, speed) = (self.radius + mover.radius, motion.length());
        let (heading, mut first) = (motion / speed, None::<(f64, DVec2)>);
        for side in mover.sides() {
            for centre in self.ends.map(|end| end - side.from) {
                let circle = RayCircle::new(heading, centre - start, reach);
                if circle.along > 0.0 && circle.aside.abs() < reach - skin {
                    let way = circle.entry().max(0.0);
                    if way <= speed && first.is_none_or(|first| way < first.0) {
                        first = Some((way, centre));
                    }
                }
            }
        }
        let (way, centre) = first?;
        if way == 0.0 && self.gap(mover, start).0 < -SUNK_SKINS * skin {
            return None;
        }
        let normal = unit(start + heading * way - centre)?;
        let position = flush(start + heading * way, normal, normal.dot(centre) + reach);
        Some(ObstacleEntry { time: way / speed, position, normal, other_normal: None })
    }

    /// The point of the obstacle that a mover at `position` touches, and whether that is at an end.
    #[inline]
    pub fn contact(
        &self,
        mover: &MoverShape<'_>,
        position: DVec2,
        normal: DVec2,
        skin: f64,
    ) -> (DVec2, bool) {
        let [from, to] = self.ends;
        let core = match normal.dot(to - from) {
            rise if rise > skin => to,
            rise if rise < -skin => from,
            _ => nearest_point(self.ends, position + mover.lowest(normal, skin)),
        };
        (core + normal * self.radius, core == from || core == to)
    }
}

/// Puts a position that has reached a face exactly on it, if the face is along an axis.
#[inline(always)]
fn flush(position: DVec2, normal: DVec2, height: f64) -> DVec2 {
    DVec2::select(normal.perp().cmpeq(DVec2::ZERO), normal * height, position)
}

/// Faster than `f64::max`, which minds NaN.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
