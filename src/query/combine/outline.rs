//! The calls that read a shape's area back: as rings of points, or as a polygon for each island.

use glam::Vec2;

use super::first_operand::FirstOperand;
use super::islands::Islands;
use crate::error::{Result, TryGrow};
use crate::math::exact::frame::Frame;
use crate::math::input::check_length;
use crate::math::pose::Placement;
use crate::shape::{Geometry, RingList, Rings, Shape};

impl Shape<'_> {
    /// The outline of the shape's area in world coordinates, to draw or to save. A zero pose keeps the bits
    /// of the corners. Arcs are drawn to within `tolerance`, as for [`strokes`](crate::strokes).
    ///
    /// ```
    /// let rings = graze2d::Shape::rectangle([0.0, 0.0], [2.0, 1.0]).at([5.0, 0.0]).rings(0.0)?;
    /// assert_eq!(rings.points, [[5.0, 0.0], [7.0, 0.0], [7.0, 1.0], [5.0, 1.0]].map(Into::into));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn rings(&self, tolerance: f32) -> Result<Rings> {
        let mut rings = self.resolved(tolerance)?.to_rings()?;
        let placement = Placement::of(&self.pose);
        if placement != Placement::IDENTITY {
            let frame = Frame::new(placement, Vec2::ZERO);
            rings
                .points
                .iter_mut()
                .for_each(|point| *point = frame.vertex(*point).at.as_vec2() + 0.0);
        }
        // A mirror turns every ring round, so turn it back.
        let mut first = 0;
        for &size in rings.sizes.iter().filter(|_| self.pose.mirror) {
            rings.points[first..][1..size as usize].reverse();
            first += size as usize;
        }
        Ok(rings)
    }

    /// The connected pieces of the shape's area, each with its holes, and the largest first. Pieces that
    /// meet only at points are separate. Each is a polygon such as [`combine`](crate::combine) gives, and
    /// stands at this shape's pose.
    pub fn islands(&self, tolerance: f32) -> Result<Vec<Geometry>> {
        let (islands, mut list) = (self.find_islands(tolerance)?, Vec::new());
        (0..islands.count()).try_for_each(|index| list.try_push(islands.geometry(index)?))?;
        Ok(list)
    }

    pub(crate) fn find_islands(&self, tolerance: f32) -> Result<Islands> {
        Islands::of(&self.resolved(tolerance)?)
    }

    /// The resolved rings of the shape, after its scale and before its pose.
    fn resolved(&self, tolerance: f32) -> Result<RingList> {
        self.check("shape")?;
        check_length("tolerance", tolerance)?;
        FirstOperand::new("shape", self, tolerance)?.resolved()
    }
}
