//! The Minkowski difference of one edge and the mover: the convex region that the mover's position
//! must stay out of. A shape cast is then a ray cast against this region, by clipping the ray to
//! each face (Cyrus-Beck) and testing the discs at rounded corners.

use glam::DVec2;

use super::mover_shape::MoverShape;
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::PARALLEL;
use crate::math::measure::{RayCircle, nearest_point, unit};
use crate::math::real::Real;
use crate::math::tolerances::mover::{ROUNDED_CORNER_SKINS, SHARP_RADIUS_SKINS, SUNK_SKINS};
use crate::shape::PartRun;

/// One edge, grown by the mover's shape. Coordinates are relative to where the mover started.
#[derive(Clone, Copy, Default)]
pub(super) struct MinkowskiObstacle {
    /// The ends of the edge.
    pub ends: [DVec2; 2],
    /// A unit normal of the edge, to either side. If the edge is a point, any unit vector.
    pub across: DVec2,
    /// The obstacle's least and greatest height along `across`, without radii.
    pub span: (f64, f64),
    /// The edge's radius, without the mover's.
    pub radius: f64,
    /// The AABB of the obstacle, with both radii.
    pub bounds: AabbF64,
    /// The error bound of a distance to the obstacle.
    pub error_bound: f64,
    /// Whether `bounds` has no rounding error.
    pub exact: bool,
    pub one_way: bool,
    /// If it is one-way, the unit normal of the side that blocks.
    pub facing: DVec2,
    /// For a mover of many corners: the normal and height of the face that is most likely to matter.
    pub likeliest_face: (DVec2, f64),
    /// The body that the edge belongs to.
    pub slot: u32,
    pub parts: PartRun,
}

/// Where a path enters an obstacle.
#[derive(Clone, Copy)]
pub(super) struct ObstacleEntry {
    pub time: f64,
    pub position: DVec2,
    pub normal: DVec2,
    /// At a sharp corner of the obstacle, the normal of the other face there.
    pub other_normal: Option<DVec2>,
}

impl MinkowskiObstacle {
    /// Computes the geometry, and leaves `error_bound` and the fields after it at their defaults.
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
        let top = |normal: DVec2| normal.dot(self.ends[0]).at_least(normal.dot(self.ends[1]));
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
            // Close both ends. A mover whose core is parallel to the edge would otherwise give an
            // endless strip.
            let along = self.across.perp();
            let (least, most) = mover.span(along);
            visit(along, top(along) - least);
            visit(-along, top(-along) + most);
        }
    }

    /// The face that comes from the mover's side toward the edge, when the mover is at `position`.
    fn face_toward(&self, mover: &MoverShape<'_>, position: DVec2) -> (DVec2, f64) {
        let side = mover.side_facing(nearest_point(self.ends, position + mover.centre) - position);
        let top = (-side.normal.dot(self.ends[0])).at_least(-side.normal.dot(self.ends[1]));
        (-side.normal, top + side.normal.dot(side.from))
    }

    /// Three faces, which rule out most obstacles without a look at all the mover's sides.
    #[inline]
    fn likely_faces(&self) -> [(DVec2, f64); 3] {
        [(self.across, self.span.1), (-self.across, -self.span.0), self.likeliest_face]
    }

    /// Sets `likeliest_face`. Returns false if no position in `region` can meet the obstacle.
    pub fn aim_at(&mut self, mover: &MoverShape<'_>, region: AabbF64) -> bool {
        let (middle, half) = (region.centre(), (region.max - region.min) / 2.0);
        let reach = self.radius + mover.radius + self.error_bound;
        let is_clear = |(normal, height): (DVec2, f64)| {
            normal.dot(middle) - normal.abs().dot(half) > height + reach
        };
        if self.likely_faces().into_iter().take(2).any(is_clear) {
            return false;
        }
        self.likeliest_face = self.face_toward(mover, middle);
        !is_clear(self.likeliest_face)
    }

    /// Whether a quick test shows that the gap at `position` is more than `least`.
    #[inline]
    pub fn is_farther(&self, mover: &MoverShape<'_>, position: DVec2, least: f64) -> bool {
        let reach = self.radius + mover.radius + least;
        let is_clear = |(normal, height): (DVec2, f64)| normal.dot(position) > height + reach;
        mover.has_many_corners()
            && (self.likely_faces().into_iter().any(is_clear)
                || is_clear(self.face_toward(mover, position)))
    }

    /// A lower bound on the time of [`MinkowskiObstacle::entry`], by conservative advancement over a
    /// few faces, or `None` if that is past `limit`. Only for a mover of many corners.
    pub fn earliest_entry(
        &self,
        mover: &MoverShape<'_>,
        (start, motion): (DVec2, DVec2),
        skin: f64,
        limit: f64,
    ) -> Option<f64> {
        let grazing = motion.abs().element_sum() * PARALLEL;
        let advance = |time: f64, (normal, height): (DVec2, f64)| {
            let gap = normal.dot(start) - height - self.radius - mover.radius;
            match normal.dot(motion) {
                rate if rate < -grazing => Some(time.at_least((gap - skin) / -rate)),
                _ => (gap + skin < 0.0).then_some(time),
            }
            .filter(|&time| time <= limit)
        };
        let time = self.likely_faces().into_iter().try_fold(0.0, advance)?;
        advance(time, self.face_toward(mover, start + motion * time))
    }

    /// The signed distance of `position`, negative inside, and the outward normal.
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

    /// The shortest vector from the edge to the mover's core. They must be apart.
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

    /// Where the path from `start` by `motion` reaches the obstacle, if its line goes on deeper
    /// than `skin`. A slide along a surface therefore misses that surface and its flush neighbours,
    /// however it was rounded. The whole line is tested, so no motion is too small to be stopped.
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
        let (mut touches, mut sinks, mut leaves) = (0.0f64, f64::MIN, f64::MAX);
        let mut face = (DVec2::ZERO, 0.0);
        self.each_face(mover, |normal, height| {
            let (gap, rate) = (normal.dot(start) - height - reach, normal.dot(motion));
            if rate < -grazing {
                touches = touches.at_least(gap / -rate);
                let time = (gap + skin) / -rate;
                if time > sinks {
                    (sinks, face) = (time, (normal, height + reach));
                }
            } else if gap + skin >= 0.0 {
                leaves = 0.0;
            } else if rate > grazing {
                leaves = -(-leaves).at_least((gap + skin) / rate);
            }
        });
        // A path that runs along every face of a sliver enters through none.
        if touches > 1.0 || leaves <= sinks.at_least(0.0) || face.0 == DVec2::ZERO {
            return None;
        }
        let (normal, height) = face;
        let sunk = normal.dot(start) - height < -SUNK_SKINS * skin;
        if reach > SHARP_RADIUS_SKINS * skin
            && (sunk
                || self.gap(mover, start + motion * sinks.at_least(0.0)).0
                    > -ROUNDED_CORNER_SKINS * skin)
        {
            return self.entry_at_rounding(mover, start, motion, skin);
        }
        if sunk {
            // What the mover is already in cannot stop it: a one-way platform, or one that has moved.
            return None;
        }
        let position = snap_to_face(start + motion * touches, normal, height);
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
            for centre in self.ends.mapped(|end| end - side.from) {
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
        // From inside, a path still meets the discs, but they are no surface.
        if self.gap(mover, start).0 < -SUNK_SKINS * skin {
            return None;
        }
        let normal = unit(start + heading * way - centre)?;
        let position = snap_to_face(start + heading * way, normal, normal.dot(centre) + reach);
        Some(ObstacleEntry { time: way / speed, position, normal, other_normal: None })
    }

    /// The point of the surface that a mover at `position` touches, and whether it is at an end of
    /// the edge.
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
        let at_vertex = core == from || core == to;
        // The skin lengthens a face a little way over a round end, which turns away from its normal.
        let outward =
            if at_vertex && self.radius > 0.0 { self.gap(mover, position).1 } else { normal };
        (core + outward * self.radius, at_vertex)
    }
}

/// Puts a position that has reached a face exactly on it, if the face is along an axis.
#[inline(always)]
fn snap_to_face(position: DVec2, normal: DVec2, height: f64) -> DVec2 {
    DVec2::select(normal.perp().cmpeq(DVec2::ZERO), normal * height, position)
}
