//! An OBB for a long shape that fills little of its AABB, be it turned or drawn on a slant.

use glam::{DVec2, Vec2};

use super::edge_tree::outline::Outline;
use super::geometry::{Content, Geometry};
use super::placed::Placed;
use super::shape::Core;
use crate::math::aabb::Aabb;
use crate::math::exact::frame::Frame;
use crate::math::obb::Obb;

/// The box along the unit vector `axis` that holds some points, and all that is within `radius` of them.
/// `magnitude` bounds the numbers that the points were computed from.
fn box_along(
    axis: DVec2,
    points: &mut dyn Iterator<Item = DVec2>,
    radius: f32,
    magnitude: f32,
) -> Obb {
    let (mut low, mut high) = (DVec2::MAX, DVec2::MIN);
    for point in points {
        let along = DVec2::new(axis.dot(point), axis.perp_dot(point));
        (low, high) = (low.min(along), high.max(along));
    }
    let (centre, half) = (axis.rotate(low.midpoint(high)), (high - low) * 0.5);
    Obb::new(centre.as_vec2(), axis.as_vec2(), half.as_vec2() + radius, magnitude)
}

impl Outline {
    /// A local box along a long chord, if it has under half the area of the AABB. It leaves out any radius.
    fn slanted_box(&self) -> Option<Obb> {
        let tree = self.tree();
        let points =
            || tree.leaves.iter().flat_map(|leaf| (0..9).map(|lane| leaf.point(lane).as_dvec2()));
        let farthest_from = |from: DVec2| {
            let farther = |best: DVec2, next: DVec2| {
                if from.distance_squared(next) > from.distance_squared(best) { next } else { best }
            };
            points().fold(from, farther)
        };
        let end = farthest_from(points().next()?);
        let axis = (farthest_from(end) - end).try_normalize()?;
        let slanted = box_along(axis, &mut points(), 0.0, 2.0 * tree.bounds.magnitude());
        let area = (tree.bounds.max - tree.bounds.min).element_product();
        (8.0 * slanted.half.element_product() < area).then_some(slanted)
    }
}

impl Geometry {
    /// The first call takes time in proportion to the edges, and allocates nothing.
    #[inline]
    pub(crate) fn slanted_box(&self) -> Option<&Obb> {
        self.slanted_box_cell().get_or_init(|| self.content().outline()?.slanted_box()).as_ref()
    }
}

impl Placed<'_> {
    /// An OBB that holds the shape, and all that is within `widening` of it.
    #[inline(never)]
    pub fn obb(&self, widening: f32) -> Obb {
        let Aabb { min, max } = match self.core {
            Core::Geometry(geometry) => geometry.core_bounds(),
            core => core.bounds(),
        };
        let upright = Obb::new(
            min.midpoint(max),
            Vec2::X,
            (max - min) * 0.5,
            min.abs().max(max.abs()).element_sum(),
        );
        let local = match self.core {
            Core::Segment(from, to) => Obb::of_segment(from, to),
            Core::Geometry(geometry) => geometry.slanted_box().copied().unwrap_or(upright),
            _ => upright,
        };
        let frame = Frame::new(self.placement, Vec2::ZERO);
        let (centre, axis) = (frame.vertex(local.centre).at, local.axis.as_dvec2());
        let (along, across) = (frame.turn(axis), frame.turn(axis.perp()));
        let (along, across, axis) = (
            along * f64::from(local.half.x),
            across * f64::from(local.half.y),
            along.normalize_or(DVec2::X),
        );
        let mut corners = [along + across, along - across, across - along, -along - across]
            .into_iter()
            .map(|it| centre + it);
        let own = self.core.content().map_or(0.0, Content::own_radius);
        let radius = self.radius + self.placement.child_radius(own) + widening;
        let magnitude =
            self.placement.position.abs().element_sum() + 2.0 * self.scaled_bounds().magnitude();
        box_along(axis, &mut corners, radius, magnitude)
    }
}
