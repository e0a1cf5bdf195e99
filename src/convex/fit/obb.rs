//! The minimum-area OBB, by rotating calipers (Toussaint, 1983), and the bounding box along given
//! axes.

use std::cmp::Ordering::{Greater, Less};
use std::f64::consts::TAU;

use glam::{DVec2, Vec2};

use super::hull::monotone_chain;
use super::{Disc, least_radius, raised};
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::OUTWARD;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::number::{Number, exact_sign};
use crate::math::exact::predicates::Segment;
use crate::math::pose::{Placement, Pose};
use crate::math::tolerances::fit::DISC_DIRECTIONS;

/// An OBB as a box shape: `local`, placed by `pose`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FittedObb {
    /// At the box's centre, and turned by at most an eighth of a turn.
    pub pose: Pose,
    pub local: Aabb,
}

impl FittedObb {
    /// Holds `discs`, which are measured from `origin`.
    pub fn around<'f>(discs: impl Iterator<Item = Disc<'f>> + Clone, origin: Vec2) -> Result<Self> {
        let shared = least_radius(discs.clone());
        let mut points = Vec::try_collect(discs.clone().map(|disc| disc.centre))?;
        let larger = discs.clone().filter(|disc| f64::from(disc.radius) > shared);
        let larger =
            Vec::try_collect(larger.map(|disc| (disc.centre.at, f64::from(disc.radius) - shared)))?;
        for step in (0..DISC_DIRECTIONS).take_while(|_| !larger.is_empty()) {
            let way = DVec2::from_angle(TAU * f64::from(step) / f64::from(DISC_DIRECTIONS));
            let extremes = larger.iter().map(|&(at, radius)| at + way * radius);
            let outmost =
                extremes.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap_or_default();
            points.try_push(Frame::IDENTITY.vertex(outmost.as_vec2()))?;
        }
        Ok(Self::along_hull(&monotone_chain(points)?, shared, discs, origin))
    }

    /// Holds `discs`, and has the angle that is best for `hull` rounded by `radius`.
    pub fn along_hull<'f>(
        hull: &[Vertex<'_>],
        radius: f64,
        discs: impl Iterator<Item = Disc<'f>>,
        origin: Vec2,
    ) -> Self {
        let (centre, direction) = best_side(hull, radius);
        let axis =
            if direction.x.abs() >= direction.y.abs() { direction } else { direction.perp() };
        let angle = libm::atan(axis.y / axis.x) as f32 + 0.0;
        let pose = Pose::new((centre + origin.as_dvec2()).as_vec2(), angle);
        Self { pose, local: box_along(&Frame::new(Placement::of(&pose), origin), discs) }
    }
}

/// The centre of the box of least area, and the direction of one of its sides.
///
/// That box lies along a side of the hull, rounded or not, because between two sides the logarithm
/// of its area is a concave function of the angle.
fn best_side(hull: &[Vertex<'_>], radius: f64) -> (DVec2, DVec2) {
    let corner = |index: usize| hull[index % hull.len()];
    let side = |index: usize| Segment::new(corner(index), corner(index + 1));
    let mut best = (f64::INFINITY, hull.first().map_or(DVec2::ZERO, |only| only.at), DVec2::X);
    let (mut ahead, mut top, mut behind) = (0, 0, 0);
    for index in 0..hull.len() {
        let base = side(index);
        let advance = |from: usize, goes_on: &dyn Fn(&Segment<'_>) -> bool| {
            (from..from + hull.len()).find(|&next| !goes_on(&side(next))).unwrap_or(from)
        };
        ahead = advance(ahead.max(index), &|next| base.alignment(next) == Greater);
        top = advance(top.max(ahead), &|next| base.turn(next) == Greater);
        behind = advance(behind.max(top), &|next| base.alignment(next) == Less);

        let Some(along) = base.vector().try_normalize() else { continue };
        let reach = |index: usize, axis: DVec2| (corner(index).at - base.from.at).dot(axis);
        let (low, high) = (reach(behind, along), reach(ahead, along));
        let height = reach(top, along.perp());
        let area = (high - low + 2.0 * radius) * (height + 2.0 * radius);
        if area < best.0 {
            let centre = base.from.at + along * low.midpoint(high) + along.perp() * (0.5 * height);
            best = (area, centre, along);
        }
    }
    (best.1, best.2)
}

/// The least box in the local coordinates of `frame` that holds `discs`, which share its origin.
pub(crate) fn box_along<'f>(frame: &Frame, discs: impl Iterator<Item = Disc<'f>>) -> Aabb {
    let Placement { x_axis, y_axis, .. } = frame.placement;
    let (hub, axes) = (frame.vertex(Vec2::ZERO), [-x_axis, -y_axis, x_axis, y_axis]);
    let mut sides = [f32::MIN; 4];
    for disc in discs {
        let Aabb { min, max } = frame.local_bounds(disc.centre.at, disc.centre.error_bound);
        // An axis may be short by 2u, which makes the radius as much longer in local coordinates.
        let most_radius = f64::from(disc.radius) * (1.0 + 2.0 * OUTWARD);
        let spoke = Segment::new(hub, disc.centre);
        for ((side, axis), most) in sides.iter_mut().zip(axes).zip([-min.x, -min.y, max.x, max.y]) {
            if f64::from(most) + most_radius >= f64::from(*side) {
                *side = side_beyond(*side, axis, &spoke, disc.radius);
            }
        }
    }
    let [left, low, right, high] = sides.mapped(|side| if side == f32::MIN { 0.0 } else { side });
    Aabb { min: 0.0 - Vec2::new(left, low), max: 0.0 + Vec2::new(right, high) }
}

/// A multiple of `axis`, from `side` on, that is at least `radius` beyond the end of `spoke`.
fn side_beyond(side: f32, axis: Vec2, spoke: &Segment<'_>, radius: f32) -> f32 {
    /// The distance, times the length of the axis.
    fn clearance<N: Number>(side: f32, axis: Vec2, spoke: &Segment<'_>) -> N {
        (N::vector(axis).scaled(N::of(side)) - spoke.exact_vector()).dot(N::vector(axis))
    }
    let wide = axis.as_dvec2();
    let near = (spoke.vector().dot(wide) + f64::from(radius) * wide.length()) / wide.dot(wide);
    raised(side.max(near as f32), spoke.from.error_bound + spoke.to.error_bound, |side| {
        let spare = || {
            exact_sign!(N => {
                clearance::<N>(side, axis, spoke).squared()
                    - N::of(radius).squared() * N::vector(axis).length_squared()
            })
        };
        exact_sign!(N => clearance::<N>(side, axis, spoke)).is_ge()
            && (radius == 0.0 || spare().is_ge())
    })
}
