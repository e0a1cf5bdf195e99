//! Ellipses, as inscribed polygons. There is no exact ellipse, which would need predicates of its own.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, Vec2};

use super::geometry::Geometry;
use super::hull_proxy::hull_points;
use crate::error::Result;
use crate::math::exact::frame::Frame;
use crate::math::input::{check_length, check_point};
use crate::math::measure::widest_chord_angle;

impl Geometry {
    /// The ellipse within the box that has these opposite corners, as a convex polygon that touches the
    /// middle of each side of the box.
    ///
    /// Its corners lie on the ellipse, and its edges at most `tolerance` inside. A tolerance of 0 gives 32
    /// edges, and no tolerance gives more than 572, which are right to 1/65,536 of the longer radius.
    ///
    /// ```
    /// use graze2d::{Geometry, Shape};
    ///
    /// let pond = Geometry::ellipse([0.0, 0.0], [40.0, 20.0], 0.01)?;
    /// assert!((Shape::geometry(&pond).area()? - 200.0 * std::f32::consts::PI).abs() < 1.0);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn ellipse(
        corner_a: impl Into<Vec2>,
        corner_b: impl Into<Vec2>,
        tolerance: f32,
    ) -> Result<Self> {
        let (a, b) = (corner_a.into(), corner_b.into());
        check_point("corner_a", a)?;
        check_point("corner_b", b)?;
        check_length("tolerance", tolerance)?;
        let (min, max) = (a.min(b).as_dvec2(), a.max(b).as_dvec2());
        let radii = (max - min) * 0.5;
        // The ellipse is a squashed circle of the longer radius, and squashing widens no gap.
        let widest = widest_chord_angle(tolerance.into(), radii.max_element());
        let steps = (FRAC_PI_2 / widest).ceil() as u32;
        let sine = |step: u32| libm::sin(FRAC_PI_2 * f64::from(step) / f64::from(steps));
        let points = (0..=steps).flat_map(|step| {
            // Measuring from the sides puts the four outermost corners exactly on them.
            let inset = radii * (1.0 - DVec2::new(sine(step), sine(steps - step)));
            let (low, high) = ((min + inset).as_vec2(), (max - inset).as_vec2());
            [low, high, low.with_x(high.x), high.with_x(low.x)]
        });
        // Rounding may dent the outline, which the hull undoes.
        Self::polygon(&hull_points(points.map(|point| Frame::IDENTITY.vertex(point)))?)
    }
}
