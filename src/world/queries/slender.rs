//! Searches for a long shape that stands on a slant. Its AABB holds a great many bodies that are nowhere
//! near it, so the tree is also culled by the strip that the shape lies in.

use glam::Vec2;

use super::WorldView;
use crate::broad::{BoxDistance, Strip, SweptAabb, WithinStrip};
use crate::math::aabb::Aabb;
use crate::shape::{Core, Placed};

/// A strip is worth its cost if the shape's AABB is this many times as wide on both axes.
const SLENDERNESS: f32 = 4.0;

/// The strip that a shape lies in, if that is far narrower than its `bounds`.
#[inline(always)]
pub(super) fn strip_of(shape: &Placed<'_>, bounds: Aabb) -> Option<Strip> {
    // Most shapes are ruled out without a look at their geometry.
    let (width, own) = ((bounds.max - bounds.min).min_element(), shape.scaled_bounds());
    let thinnest = match shape.core {
        Core::Geometry(geometry) if geometry.slanted_box().is_some() => 0.0,
        Core::Segment(..) => 0.0,
        Core::Point(_) => return None,
        _ => (own.max - own.min).min_element(),
    };
    if width <= SLENDERNESS * (thinnest + 2.0 * shape.radius) {
        return None;
    }
    let obb = shape.obb(0.0);
    (width > SLENDERNESS * 2.0 * obb.half.y).then(|| Strip::of(&obb))
}

impl WorldView<'_> {
    /// [`WorldView::cheapest_first`] by the distance from a shape with these bounds and this strip.
    #[inline(never)]
    pub(super) fn nearest_to_strip(
        &self,
        bounds: Aabb,
        strip: Strip,
        limit: f32,
        visit: &mut dyn FnMut(u32, f32) -> f32,
    ) {
        self.cheapest_first(&WithinStrip { bound: BoxDistance::new(bounds), strip }, limit, visit);
    }

    /// [`WorldView::cheapest_first`] by the time at which such a shape reaches a body.
    #[inline(never)]
    pub(super) fn first_along_strip(
        &self,
        bounds: Aabb,
        strip: Strip,
        motion: Vec2,
        visit: &mut dyn FnMut(u32, f32) -> f32,
    ) {
        let bound = SweptAabb::new(bounds, motion);
        self.cheapest_first(&WithinStrip { bound, strip: strip.swept(motion) }, 1.0, visit);
    }
}
