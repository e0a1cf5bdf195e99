//! The affine map between the local coordinates of two shapes, either of which may be scaled.
//!
//! Edge trees are kept in local coordinates, and an affine map keeps crossings and containment. So the
//! `f32` filters over trees serve scaled shapes too, once their error bounds are stretched to match.

use super::exact::error_bounds::{MAX_FILTERED_LENGTH, MAX_FILTERED_SCALE};
use super::pose::Placement;

/// Takes the local points of one shape to the local coordinates of another, the viewer.
#[derive(Clone, Copy)]
pub(crate) struct LocalMap {
    /// The map, rounded. Its axes may have any length and angle.
    pub seen: Placement,
    /// The most that a length in the world grows on its way to the viewer.
    pub world_stretch: f32,
    /// The most that one of the shape's local lengths grows.
    pub stretch: f32,
    /// The least that one of the shape's local lengths grows.
    pub least_stretch: f32,
}

impl LocalMap {
    /// The map of a shape whose local coordinates are at most `magnitude`, and whose edges matter up to
    /// `reach` away. None if the scales are too extreme for `f32`.
    #[inline(always)]
    pub fn new(shape: &Placement, magnitude: f32, reach: f32, viewer: &Placement) -> Option<Self> {
        let rigid = shape.seen_from(viewer);
        if !shape.is_scaled() && !viewer.is_scaled() {
            return Some(Self {
                seen: rigid,
                world_stretch: 1.0,
                stretch: 1.0,
                least_stretch: 1.0,
            });
        }
        let (scale, shrink) = (shape.scale, viewer.scale.recip());
        let map = Self {
            seen: Placement::rigid(
                rigid.x_axis * scale.x * shrink,
                rigid.y_axis * scale.y * shrink,
                rigid.position * shrink,
            ),
            world_stretch: shrink.max_element(),
            stretch: scale.max_element() * shrink.max_element(),
            least_stretch: scale.min_element() * shrink.min_element(),
        };
        let (least, most) = (scale.min(viewer.scale), scale.max(viewer.scale));
        let farthest = (rigid.position.abs().element_sum() + reach) * map.world_stretch
            + magnitude * map.stretch;
        let fits = least.min_element() >= MAX_FILTERED_SCALE.recip()
            && most.max_element() <= MAX_FILTERED_SCALE
            && farthest <= MAX_FILTERED_LENGTH;
        fits.then_some(map)
    }
}
