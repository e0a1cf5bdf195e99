//! Area, centroid, inertia, and whether a shape is convex or simple. All are worked out after the scale and
//! before the pose, so that no pose changes them.

mod area;
pub(super) mod bounding_volume;
mod rounded_area;
mod topology;
mod union_outline;

use std::ops::{Add, Mul};

use glam::{DVec2, Vec2};

use crate::error::Result;
use crate::math::exact::frame::Frame;
use crate::math::pose::{Placement, Pose};
use crate::shape::{Placed, Shape, ShapeView};

/// An area or a length, and its first and second moments about some anchor.
#[derive(Clone, Copy, Debug, Default)]
struct Mass {
    amount: f64,
    moment: DVec2,
    /// The integral of the squared distance from the anchor.
    inertia: f64,
}

impl Mass {
    fn at(centre: DVec2, amount: f64) -> Self {
        Self { amount, moment: centre * amount, inertia: centre.length_squared() * amount }
    }

    /// Spread evenly along a line of this `length`.
    fn rod(centre: DVec2, length: f64, amount: f64) -> Self {
        Self::at(centre, amount) + Self::of_inertia(amount * length * length / 12.0)
    }

    fn of_inertia(inertia: f64) -> Self {
        Self { inertia, ..Self::default() }
    }

    fn sum(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self::default(), Self::add)
    }

    fn centre(self) -> Option<DVec2> {
        Some(self.moment / self.amount).filter(|centre| self.amount > 0.0 && centre.is_finite())
    }
}

impl Add for Mass {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            amount: self.amount + other.amount,
            moment: self.moment + other.moment,
            inertia: self.inertia + other.inertia,
        }
    }
}

impl Mul<f64> for Mass {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self {
            amount: self.amount * factor,
            moment: self.moment * factor,
            inertia: self.inertia * factor,
        }
    }
}

impl<'g> Shape<'g> {
    /// The area that the shape covers, each point once: the even-odd fill, and what the radius adds.
    ///
    /// Only what the radius adds to a core other than a primitive or a convex ring has no closed
    /// form. It is integrated numerically, to about a part in 10,000.
    ///
    /// ```
    /// use graze2d::{Geometry, Shape, Vec2};
    ///
    /// let bow_tie = [[0.0, 0.0], [4.0, 2.0], [4.0, 0.0], [0.0, 2.0]].map(Vec2::from);
    /// let bow_tie = Geometry::polygon(&bow_tie)?;
    /// assert_eq!(Shape::geometry(&bow_tie).area()?, 4.0);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn area(&self) -> Result<f32> {
        Ok(self.mass()?.1.amount.max(0.0) as f32)
    }

    /// The centre of that area, in world coordinates. Without area it is the centre of the edges'
    /// length, and without length the mean of the points.
    pub fn centroid(&self) -> Result<Vec2> {
        let ((anchor, mass), view) = (self.mass()?, self.local_view()?);
        let by_edges = |weight: fn(DVec2) -> f64| {
            let parts = view.edges().map(|edge| {
                let middle = edge.segment.from.at.midpoint(edge.segment.to.at);
                Mass::at(middle - anchor, weight(edge.segment.vector()))
            });
            Mass::sum(parts).centre()
        };
        let centre =
            mass.centre().or_else(|| by_edges(DVec2::length)).or_else(|| by_edges(|_| 1.0));
        // Rounding can throw the centre of a sliver anywhere.
        let extent = view.extent();
        let local = (anchor + centre.unwrap_or_default()).clamp(extent.min, extent.max);
        let turned = Frame::new(Placement::of(&self.pose), Vec2::ZERO).turn(local);
        Ok((turned + self.pose.position.as_dvec2()).as_vec2())
    }

    /// The moment of inertia of that area about its centroid, at a density of 1: the integral of the
    /// squared distance. It is 0 without area, and a value too large for a float is the largest.
    ///
    /// ```
    /// assert_eq!(graze2d::Shape::rectangle([0.0, 0.0], [6.0, 2.0]).inertia()?, 40.0);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn inertia(&self) -> Result<f32> {
        let mass = self.mass()?.1;
        let inertia = mass.centre().map_or(0.0, |centre| mass.inertia - mass.moment.dot(centre));
        Ok(inertia.clamp(0.0, f32::MAX.into()) as f32)
    }

    /// Whether the core, as a set of points, is exactly its own convex hull. A compound's children
    /// count without their radii, here and in [`Shape::is_simple`].
    pub fn is_convex(&self) -> Result<bool> {
        Ok(self.place("shape")?.core.convex().is_some()
            || topology::is_convex(&self.local_view()?)?)
    }

    /// Whether the core's outline is one ring or one chain that never crosses or touches itself. So a
    /// hole, an island or a spike makes a polygon not simple. The answer is exact.
    pub fn is_simple(&self) -> Result<bool> {
        Ok(self.place("shape")?.core.convex().is_some()
            || topology::is_simple(&self.local_view()?)?)
    }

    /// The core alone, scaled but unposed. A compound's children keep their radii.
    #[inline(never)]
    fn local_view(&self) -> Result<ShapeView<'g>> {
        self.check("shape")?;
        let bare = Self { radius: 0.0, pose: Pose::default(), ..*self };
        Ok(ShapeView::new(&Placed::new(&bare), Vec2::ZERO))
    }

    /// A local point near the shape, and the shape's mass about it.
    fn mass(&self) -> Result<(DVec2, Mass)> {
        let (view, radius) = (self.local_view()?, f64::from(self.radius));
        let anchor = view.edges().next().map_or(DVec2::ZERO, |edge| edge.segment.from.at);
        if let Some(convex) = self.core.simplified().convex() {
            return Ok((anchor, area::of_convex(convex, &view.frame, radius, anchor)));
        }
        let core = if view.is_compound() { area::of_union } else { area::of_view };
        let mut mass = core(&view, anchor)?;
        if radius > 0.0 || view.largest_radius() > 0.0 {
            mass = mass + rounded_area::of_view(&view, radius, anchor)?;
        }
        Ok((anchor, mass))
    }
}
