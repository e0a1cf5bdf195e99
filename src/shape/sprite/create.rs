//! Makes masks, silhouettes and rings of a sprite: reads its bitmap, traces it, and perhaps simplifies.

use glam::{DMat2, DVec2, IVec2, Vec2};

use super::bitmap::Bitmap;
use super::trace::Contours;
use super::{Rings, Sprite, simplify};
use crate::error::{Result, error};
use crate::math::array::Mapped;
use crate::math::input::{check_length, check_point};
use crate::shape::edge_tree::outline::{LocalEdge, Outline};
use crate::shape::edge_tree::pixel_grid::PixelGrid;
use crate::shape::edge_tree::winding::Winding;
use crate::shape::geometry::Geometry;

/// Farther out, rounding would move the sides of pixels by a visible share of their width.
const MAX_ORIGIN: f32 = 65_536.0;

impl Sprite<'_> {
    /// The rings of [`Geometry::silhouette`], to save or to hand to a physics engine.
    pub fn trace(&self, tolerance: f32) -> Result<Rings> {
        check_length("tolerance", tolerance)?;
        let (contours, size) = self.contours()?;
        let mut rings = simplify::rings(&contours, tolerance)?;
        rings.points.iter_mut().for_each(|point| *point = self.place(*point, size));
        if self.flip_x != self.flip_y {
            rings.points.reverse();
            rings.sizes.reverse();
        }
        Ok(rings)
    }

    fn contours(&self) -> Result<(Contours, IVec2)> {
        check_point("sprite.origin", self.origin)?;
        if self.origin.abs().max_element() > MAX_ORIGIN {
            let origin = self.origin;
            return Err(error!(
                Limit,
                "sprite.origin is {origin}, beyond the limit of {MAX_ORIGIN}"
            ));
        }
        let bitmap = Bitmap::read(self)?;
        Ok((Contours::of(&bitmap)?, bitmap.size))
    }

    /// Where a point of the source rectangle goes, after the flips and the origin.
    fn place(&self, point: Vec2, size: IVec2) -> Vec2 {
        let flipped = size.as_vec2() - point;
        let x = if self.flip_x { flipped.x } else { point.x };
        let y = if self.flip_y { flipped.y } else { point.y };
        Vec2::new(x, y) - self.origin
    }
}

impl Geometry {
    /// Exactly the solid pixels of a sprite, as closed squares. With none, it meets nothing.
    ///
    /// The outline may have up to 16,777,216 straight stretches. Results name the solid pixel at
    /// their point as y × width + x, within the source rectangle and before any flip. Contacts and
    /// strokes, which concern a whole stretch, name the pixel at one end of it.
    pub fn mask(sprite: &Sprite<'_>) -> Result<Self> {
        let (contours, size) = sprite.contours()?;
        let mut edges = Vec::new();
        edges.try_reserve_exact(contours.corners.len())?;
        edges.extend(contours.edges().map(|[from, to]| {
            let [from, to] = [from, to].mapped(|index| contours.corners[index]);
            LocalEdge {
                from: sprite.place(from.point(), size),
                to: sprite.place(to.point(), size),
                part: from.pixel().dot(IVec2::new(1, size.x)) as u32,
                thin: false,
            }
        }));
        let flips = [sprite.flip_x, sprite.flip_y].mapped(|flip| if flip { -1.0 } else { 1.0 });
        let to_pixels = DMat2::from_diagonal(DVec2::from(flips));
        let corner = sprite.place(Vec2::ZERO, size).as_dvec2();
        let winding = Winding::of_chains(sprite.flip_x == sprite.flip_y, false);
        Self::of_untangled_edges(
            &edges,
            Some((PixelGrid { to_pixels, size, corner, has_runs: true }, winding)),
        )
    }

    /// A polygon with few corners whose outline is within `tolerance` pixels of the mask's, and the
    /// mask's of it. Every island and hole stays, and no two edges cross.
    ///
    /// Pixels that share only a corner are joined, unless `tolerance` is below 0.1, which gives the
    /// mask's own outline. Results number an edge by its start among the points of [`Sprite::trace`].
    pub fn silhouette(sprite: &Sprite<'_>, tolerance: f32) -> Result<Self> {
        let Rings { points, sizes } = sprite.trace(tolerance)?;
        if points.is_empty() {
            return Self::of_untangled_edges(&[], None);
        }
        Self::polygon_with_rings(&points, &sizes)
    }

    fn of_untangled_edges(edges: &[LocalEdge], mask: Option<(PixelGrid, Winding)>) -> Result<Self> {
        let mut outline = Outline::new(edges)?;
        outline.untangled = true;
        (outline.pixels, outline.winding) = mask.unzip();
        Self::new(outline, None, None)
    }
}
