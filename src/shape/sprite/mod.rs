//! Geometry from the alpha of an image: a pixel-perfect mask, or a simplified silhouette.

pub(super) mod bitmap;
pub(super) mod pixels;
pub(super) mod simplify;
pub(super) mod trace;

use glam::{DMat2, DVec2, IVec2, Vec2};

use self::bitmap::Bitmap;
use self::pixels::PixelGrid;
use self::trace::Contours;
use super::edge_tree::outline::{LocalEdge, Outline};
use super::geometry::Geometry;
use crate::error::{Result, TryGrow, error};
use crate::math::input::{check_length, check_point};

/// The longest side of a source rectangle.
const MAX_SIDE: u32 = 1 << 14;
/// Farther out, rounding would move the sides of pixels by a visible share of their width.
const MAX_ORIGIN: f32 = 65_536.0;

/// The pixels of an image, and which of them are solid.
///
/// Pixel (x, y) of the source rectangle covers the square from (x, y) to (x + 1, y + 1). It is then
/// flipped within the rectangle, and `origin` is subtracted, as `SpriteBatch.Draw` does.
///
/// ```
/// use graze2d::{Geometry, Relation, Shape, Sprite, relate};
///
/// let alpha = [255, 0, 255, 255];
/// let mask = Geometry::mask(&Sprite::alpha(&alpha, 2, 2))?;
/// assert_eq!(relate(&Shape::point([1.5, 0.5]), &Shape::geometry(&mask))?, Relation::Apart);
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sprite<'p> {
    /// The whole image: at least up to its last alpha, and at most `height` whole rows.
    pub pixels: &'p [u8],
    /// Of the whole image, in pixels.
    pub width: u32,
    /// Of the whole image, in pixels.
    pub height: u32,
    /// The bytes from one pixel to the next.
    pub pixel_stride: u32,
    /// The bytes from one row to the next; 0 means packed.
    pub row_stride: u32,
    /// Whether alpha is the first byte of a pixel, not the last.
    pub alpha_first: bool,
    /// The x, y, width and height of the part to use; `None` is all. No side is above 16,384.
    pub source: Option<[u32; 4]>,
    /// A pixel is solid if its alpha is above this.
    pub threshold: u8,
    /// The point of the source rectangle that a pose places and turns about; within ±65,536.
    pub origin: Vec2,
    /// Whether the source rectangle's left and right are swapped. The origin stays.
    pub flip_x: bool,
    /// Whether its top and bottom are swapped. The origin stays.
    pub flip_y: bool,
}

impl<'p> Sprite<'p> {
    /// An image of one byte a pixel.
    pub fn alpha(pixels: &'p [u8], width: u32, height: u32) -> Self {
        Self {
            pixels,
            width,
            height,
            pixel_stride: 1,
            row_stride: 0,
            alpha_first: false,
            source: None,
            threshold: 0,
            origin: Vec2::ZERO,
            flip_x: false,
            flip_y: false,
        }
    }

    /// An image of four bytes a pixel with alpha last, such as RGBA or BGRA.
    pub fn rgba(pixels: &'p [u8], width: u32, height: u32) -> Self {
        Self { pixel_stride: 4, ..Self::alpha(pixels, width, height) }
    }

    /// This sprite with another source rectangle, such as one frame of a sheet.
    #[must_use]
    pub fn cropped(self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { source: Some([x, y, width, height]), ..self }
    }

    /// This sprite with another origin.
    #[must_use]
    pub fn about(self, origin: impl Into<Vec2>) -> Self {
        Self { origin: origin.into(), ..self }
    }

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

    fn place(&self, point: Vec2, size: IVec2) -> Vec2 {
        let flipped = size.as_vec2() - point;
        let x = if self.flip_x { flipped.x } else { point.x };
        let y = if self.flip_y { flipped.y } else { point.y };
        Vec2::new(x, y) - self.origin
    }
}

/// Closed rings, as [`Geometry::polygon_with_rings`] takes them. Those round solid turn from +x toward
/// +y, and those round holes the other way.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rings {
    /// The corners of one ring after another.
    pub points: Vec<Vec2>,
    /// How many corners each ring has.
    pub sizes: Vec<u32>,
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
            let [from, to] = [from, to].map(|index| contours.corners[index]);
            LocalEdge {
                from: sprite.place(from.point(), size),
                to: sprite.place(to.point(), size),
                part: from.pixel().dot(IVec2::new(1, size.x)) as u32,
                thin: false,
            }
        }));
        let flips = [sprite.flip_x, sprite.flip_y].map(|flip| if flip { -1.0 } else { 1.0 });
        let to_pixels = DMat2::from_diagonal(DVec2::from(flips));
        Self::of_plain_edges(&edges, Some(PixelGrid { to_pixels, size }))
    }

    /// A polygon with few corners whose outline is within `tolerance` pixels of the mask's, and the
    /// mask's of it. Every island and hole stays, and no two edges cross.
    ///
    /// Pixels that share only a corner are joined, unless `tolerance` is below 0.1, which gives the
    /// mask's own outline. Results number an edge by its start among the points of [`Sprite::trace`].
    pub fn silhouette(sprite: &Sprite<'_>, tolerance: f32) -> Result<Self> {
        let Rings { points, sizes } = sprite.trace(tolerance)?;
        if points.is_empty() {
            return Self::of_plain_edges(&[], None);
        }
        Self::polygon_with_rings(&points, &sizes)
    }

    fn of_plain_edges(edges: &[LocalEdge], pixels: Option<PixelGrid>) -> Result<Self> {
        let mut outline = Outline::new(edges)?;
        (outline.plain, outline.pixels) = (true, pixels);
        Self::new(outline, None, None)
    }
}

fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>> {
    Vec::try_collect(std::iter::repeat_n(value, count))
}
