//! The moves at which one pair of convex pieces overlaps: their Minkowski difference, with both radii.

use glam::DVec2;

use crate::math::aabb_f64::AabbF64;
use crate::math::measure::RayCircle;
use crate::shape::CoverSide;

/// A convex region of blocked moves: all that is nearer than `radius` to a polygon, or strictly inside it.
#[derive(Clone, Copy)]
pub(super) struct BlockedRegion {
    /// A range of a list of sides that all regions share.
    pub sides: [usize; 2],
    /// Includes `hair`.
    pub radius: f64,
    /// The width that was given to a piece that has none.
    pub hair: f64,
    /// A bound on the error of any depth in it.
    pub error: f64,
}

/// Rises with the angle of a unit vector, from -1 to 3.
#[inline]
fn pseudo_angle(normal: DVec2) -> f64 {
    let rise = normal.y / (normal.x.abs() + normal.y.abs());
    if normal.x < 0.0 { 2.0 - rise } else { rise }
}

/// A side of a placed piece, with the pseudo-angle of its normal.
pub(super) type AngledSide = (f64, CoverSide);

/// Gives each side its angle, and starts the list with the least.
pub(super) fn order_by_angle(sides: &mut [AngledSide]) {
    sides.iter_mut().for_each(|(angle, side)| *angle = pseudo_angle(side.normal));
    // Rounding can make neighbours drop by a hair, so look for the one large drop.
    let (mut before, mut largest) = (sides[sides.len() - 1].0, (f64::MIN, 0));
    for (place, &(angle, _)) in sides.iter().enumerate() {
        if before - angle > largest.0 {
            largest = (before - angle, place);
        }
        before = angle;
    }
    sides.rotate_left(largest.1);
}

/// Appends the Minkowski sum of two polygons, by merging their sides by angle. `sum` has room.
pub(super) fn add_polygons(a: &[AngledSide], b: &[AngledSide], sum: &mut Vec<CoverSide>) {
    let at = |sides: &[AngledSide], place: usize| {
        sides.get(place).copied().unwrap_or((f64::MAX, sides[0].1))
    };
    let (mut in_a, mut in_b) = (0, 0);
    while in_a < a.len() || in_b < b.len() {
        let ((angle_a, side_a), (angle_b, side_b)) = (at(a, in_a), at(b, in_b));
        let normal = if angle_a < angle_b { side_a.normal } else { side_b.normal };
        sum.push(CoverSide { start: side_a.start + side_b.start, normal });
        in_a += usize::from(angle_a <= angle_b);
        in_b += usize::from(angle_b <= angle_a);
    }
}

/// The side after the one at `place`.
#[inline]
pub(super) fn side_after(sides: &[CoverSide], place: usize) -> &CoverSide {
    sides.get(place + 1).unwrap_or(&sides[0])
}

impl BlockedRegion {
    #[inline]
    pub fn sides<'s>(&self, all: &'s [CoverSide]) -> &'s [CoverSide] {
        &all[self.sides[0]..self.sides[1]]
    }

    pub fn bounds(&self, all: &[CoverSide]) -> AabbF64 {
        CoverSide::bounds(self.sides(all)).grown(self.radius)
    }

    /// How far inside `point` is. If it is outside, that is negative, but may fall short of the distance.
    #[inline]
    pub fn depth(&self, all: &[CoverSide], point: DVec2) -> f64 {
        let (sides, mut farthest) = (self.sides(all), (f64::MIN, 0));
        for (place, side) in sides.iter().enumerate() {
            let across = side.normal.dot(point - side.start);
            if across > farthest.0 {
                farthest = (across, place);
            }
        }
        let (across, place) = farthest;
        if across <= 0.0 || across > self.radius {
            return self.radius - across;
        }
        let (side, next) = (&sides[place], side_after(sides, place));
        let along = side.normal.perp();
        let beyond = along.dot(side.start - point).max(along.dot(point - next.start)).max(0.0);
        self.radius - DVec2::new(across, beyond).length()
    }

    /// How far a ray from inside goes along the unit vector `heading` until it leaves, and the normal there.
    pub fn exit_of_ray(&self, all: &[CoverSide], from: DVec2, heading: DVec2) -> (f64, DVec2) {
        let (sides, mut exit) = (self.sides(all), (f64::MAX, 0));
        for (place, side) in sides.iter().enumerate() {
            let (room, pace) =
                (self.radius - side.normal.dot(from - side.start), side.normal.dot(heading));
            if pace > 0.0 && room < exit.0 * pace {
                exit = (room / pace, place);
            }
        }
        let (side, next) = (&sides[exit.1], side_after(sides, exit.1));
        let (point, along) = (from + heading * exit.0, side.normal.perp());
        // Past an end of the side, the ray has left by the arc round that corner.
        let corner =
            match (along.dot(point - side.start) < 0.0, along.dot(point - next.start) > 0.0) {
                (true, _) if self.radius > 0.0 => side.start,
                (_, true) if self.radius > 0.0 => next.start,
                _ => return (exit.0, side.normal),
            };
        // Seen from the other way, the ray enters the circle there.
        let circle = RayCircle::new(-heading, corner - from, self.radius);
        if circle.entry() < 0.0 {
            (-circle.entry(), circle.normal())
        } else {
            (exit.0, side.normal)
        }
    }

    /// Where an arc from inside first leaves, as the unit vector from its centre, and the normal there.
    /// The arc runs between two unit vectors that are less than a half turn apart, and `turn` is 1 if it
    /// runs counterclockwise and -1 if not.
    pub fn exit_of_arc(
        &self,
        all: &[CoverSide],
        (centre, radius): (DVec2, f64),
        [from, to]: [DVec2; 2],
        turn: f64,
    ) -> Option<(DVec2, DVec2)> {
        let (sides, mut exit) = (self.sides(all), None::<(DVec2, DVec2)>);
        let mut offer = |spoke: DVec2, normal: DVec2| {
            let limit = exit.map_or(to, |(earlier, _)| earlier);
            if turn * from.perp_dot(spoke) > 0.0 && turn * spoke.perp_dot(limit) >= 0.0 {
                exit = Some((spoke, normal));
            }
        };
        for (place, side) in sides.iter().enumerate() {
            let cosine = (self.radius + side.normal.dot(side.start - centre)) / radius;
            if cosine.abs() <= 1.0 {
                let sine = ((1.0 - cosine) * (1.0 + cosine)).sqrt();
                offer(side.normal * cosine - side.normal.perp() * (turn * sine), side.normal);
            }
            let next = side_after(sides, place);
            if self.radius > 0.0 {
                let distance = centre.distance(next.start);
                // One minus the cosine, in a form that stays accurate for a small circle.
                let drop = (self.radius - (distance - radius))
                    * (self.radius + (distance - radius))
                    / (2.0 * distance * radius);
                if (0.0..=2.0).contains(&drop) {
                    let toward = (next.start - centre) / distance;
                    let spoke = toward * (1.0 - drop)
                        + toward.perp() * (turn * (drop * (2.0 - drop)).sqrt());
                    let out = centre + spoke * radius - next.start;
                    if side.normal.perp_dot(out) >= 0.0 && out.perp_dot(next.normal) >= 0.0 {
                        offer(spoke, out.normalize_or(side.normal));
                    }
                }
            }
        }
        exit
    }
}
