//! The convex hull of a geometry, which stands in for it where only a convex shape will do.

use glam::{Vec2, Vec2Swizzles};

use super::geometry::{Geometry, HullProxy};
use super::method::PolygonMethod;
use super::placed::Placed;
use super::shape::Core;
use crate::convex::monotone_chain;
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;
use crate::math::exact::frame::{Frame, Vertex};
use crate::math::exact::number::exact_sign;

/// Two corners of a 16-gon round the unit circle, at most 2.3% beyond it. Mirroring gives the others.
const EIGHTH: [Vec2; 2] = [Vec2::new(1.0, 0.2), Vec2::new(0.85, 0.567)];

impl<'g> Placed<'g> {
    /// A convex shape that holds this one: its hull, with a polygon round each rounded child. None if
    /// it has no points. The first call on a geometry that is not convex allocates.
    #[inline]
    pub fn convex_proxy(self) -> Result<Option<Self>> {
        match self.core {
            Core::Geometry(geometry) if geometry.hull().is_none() => {
                let Some(core) = geometry.hull_proxy()?.core() else { return Ok(None) };
                let own = geometry.content().own_radius();
                // A child's radius and the shape's add up to a float, which may be rounded up.
                let is_sum = own > 0.0 && self.radius > 0.0;
                let sum = self.placement.child_radius(own) + self.radius;
                let spare = if is_sum { sum * f32::EPSILON } else { 0.0 };
                let proxy = Self { core, radius: self.radius + spare, ..self };
                Ok(Some(if self.placement.is_scaled() {
                    proxy.fitted_to_scale(own)
                } else {
                    proxy
                }))
            }
            Core::Scaled(..) => Ok(None),
            _ => Ok(Some(self)),
        }
    }

    /// Makes a proxy that was built without a scale hold the scaled shape, whose largest child has the
    /// radius `own`.
    #[cold]
    fn fitted_to_scale(mut self, own: f32) -> Self {
        let placement = self.placement;
        // The polygon round a child is squashed, but the child stays round.
        let squashed = f64::from(own) * f64::from(placement.scale.min_element());
        let mut lack = f64::from(placement.child_radius(own)) - squashed;
        if self.core.geometry().is_none() {
            // Only a geometry can be scaled, so the ends of a segment have to be rounded.
            let ends = self.core.points().mapped(|end| placement.scaled(end));
            let [from, to] = ends.mapped(|end| end.as_vec2());
            self.core = match self.core {
                Core::Point(_) => Core::Point(from),
                _ => Core::Segment(from, to).simplified(),
            };
            self.placement.scale = Vec2::ONE;
            let errors = (ends[0] - from.as_dvec2()).abs().max((ends[1] - to.as_dvec2()).abs());
            lack = if self.radius > 0.0 { errors.element_sum() } else { 0.0 };
        }
        if lack > 0.0 {
            self.radius = ((f64::from(self.radius) + lack) as f32).next_up();
        }
        self
    }
}

impl HullProxy {
    #[cold]
    fn of(geometry: &Geometry) -> Result<Self> {
        let view = Core::Geometry(geometry).unposed();
        let mut points = Vec::new();
        for disc in view.discs() {
            if disc.radius == 0.0 {
                points.try_push(disc.centre.local)?;
            } else {
                corners_round(disc.centre.local, disc.radius)
                    .try_for_each(|at| points.try_push(at))?;
            }
        }
        Ok(match *hull_points(points.iter().map(|&point| Frame::IDENTITY.vertex(point)))? {
            [] => Self::Empty,
            [only] => Self::Segment(only, only),
            [from, to] => Self::Segment(from, to),
            ref corners => Self::Polygon(Geometry::of_rings(
                corners,
                &[corners.len() as u32],
                PolygonMethod::Automatic,
            )?),
        })
    }

    fn core(&self) -> Option<Core<'_>> {
        match self {
            Self::Empty => None,
            &Self::Segment(from, to) => Some(Core::Segment(from, to).simplified()),
            Self::Polygon(polygon) => Some(Core::Geometry(polygon)),
        }
    }
}

/// The corners of the exact convex hull, in the order of [`convex_hull`](crate::convex_hull).
pub(crate) fn hull_points<'f>(points: impl Iterator<Item = Vertex<'f>>) -> Result<Vec<Vec2>> {
    let corners = monotone_chain(Vec::try_collect(points)?)?;
    Vec::try_collect(corners.iter().map(|corner| corner.at.as_vec2()))
}

/// The corners of a 16-gon round a disc, each rounded outward so that it is sure to hold the disc. Its
/// sides along the axes touch the disc if floats allow; the others stand a little off.
fn corners_round(centre: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    let quarter = EIGHTH.into_iter().flat_map(|corner| [corner, corner.yx()]);
    let signs = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
    quarter.flat_map(move |corner| {
        signs.mapped(|sign| {
            let outward = |axis: usize| {
                // A product of two floats is exact in `f64`.
                let (start, offset) = (
                    f64::from(centre[axis] * sign[axis]),
                    f64::from(corner[axis]) * f64::from(radius),
                );
                let nearest = (start + offset) as f32;
                let is_short =
                    exact_sign!(N => N::of(nearest) - N::of(start) - N::of(offset)).is_lt();
                sign[axis] * if is_short { nearest.next_up() } else { nearest }
            };
            Vec2::new(outward(0), outward(1))
        })
    })
}

impl Geometry {
    fn hull_proxy(&self) -> Result<&HullProxy> {
        if let Some(known) = self.extras()?.hull_proxy.get() {
            return Ok(known);
        }
        let made = HullProxy::of(self)?;
        Ok(self.extras()?.hull_proxy.get_or_init(|| made))
    }
}
