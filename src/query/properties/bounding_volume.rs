//! The AABB, smallest enclosing circle, least-area OBB and convex hull of a shape or of points. The
//! algorithms are in `convex/fit/`.

use glam::Vec2;

use crate::convex::{Circle, Disc, FittedObb, box_along};
use crate::error::Result;
use crate::math::exact::frame::Frame;
use crate::math::pose::Placement;
use crate::shape::{Shape, ShapeView, Volume, check_path, hull_points};

impl Shape<'_> {
    /// A volume that is sure to hold the shape as it stands, radius included, and is at most a few
    /// float spacings larger than the best.
    ///
    /// A box or a circle has the default pose, so its points are world coordinates. An oriented box
    /// stands at its centre, turned by at most an eighth of a turn.
    ///
    /// ```
    /// use graze2d::{Shape, Volume};
    ///
    /// let capsule = Shape::capsule([0.0, 0.0], [6.0, 8.0], 1.0).at([10.0, 0.0]);
    /// assert_eq!(capsule.enclose(Volume::Box)?, Shape::rectangle([9.0, -1.0], [17.0, 9.0]));
    /// assert_eq!(capsule.enclose(Volume::Circle)?, Shape::circle([13.0, 4.0], 6.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn enclose(&self, volume: Volume) -> Result<Shape<'static>> {
        let origin = self.pose.position;
        let view = ShapeView::new(&self.place("shape")?, origin);
        if view.edges().next().is_none() {
            return enclose_points(&[origin], volume);
        }
        enclose_discs(view.discs(), origin, volume)
    }

    /// The exact convex hull of the core, in local coordinates before any scale, and as
    /// [`convex_hull`] orders it. With this shape's scale, pose and radius it is the hull of the shape,
    /// but for a compound's children's radii.
    pub fn convex_hull(&self) -> Result<Vec<Vec2>> {
        hull_points(self.place("shape")?.core.unposed().discs().map(|disc| disc.centre))
    }
}

/// [`Shape::enclose`] for a set of points, which is not empty.
pub fn enclose_points(points: &[Vec2], volume: Volume) -> Result<Shape<'static>> {
    check_path(points)?;
    let discs = points.iter().map(|&point| Disc::from(&Frame::IDENTITY.vertex(point)));
    enclose_discs(discs, Vec2::ZERO, volume)
}

/// The corners of the exact convex hull of a set of points, which is not empty.
///
/// They start at the least x, and then y, and turn from +x toward +y. No three are on one line: points
/// on one line give its two ends, and points that all coincide give one.
pub fn convex_hull(points: &[Vec2]) -> Result<Vec<Vec2>> {
    check_path(points)?;
    hull_points(points.iter().map(|&point| Frame::IDENTITY.vertex(point)))
}

fn enclose_discs<'f>(
    discs: impl Iterator<Item = Disc<'f>> + Clone,
    origin: Vec2,
    volume: Volume,
) -> Result<Shape<'static>> {
    Ok(match volume {
        Volume::Box => {
            let bounds = box_along(&Frame::new(Placement::IDENTITY, origin), discs);
            Shape::rectangle(bounds.min, bounds.max)
        }
        Volume::Circle => {
            let Circle { centre, radius } = Circle::around(discs, origin);
            Shape::circle(centre, radius)
        }
        Volume::OrientedBox => {
            let FittedObb { pose, local } = FittedObb::around(discs, origin)?;
            Shape::rectangle(local.min, local.max).posed(pose)
        }
    })
}
