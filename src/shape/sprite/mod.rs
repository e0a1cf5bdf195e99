//! Geometry from the alpha of an image: a pixel-perfect mask, or a simplified silhouette.

mod bitmap;
mod create;
mod simplify;
mod trace;

use glam::Vec2;

use crate::error::{Result, TryGrow};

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
}

/// Closed rings, as [`crate::Geometry::polygon_with_rings`] takes them. Those round solid turn from +x toward
/// +y, and those round holes the other way.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rings {
    /// The corners of one ring after another.
    pub points: Vec<Vec2>,
    /// How many corners each ring has.
    pub sizes: Vec<u32>,
}

/// `vec![value; count]` that fails with an error when memory runs out.
fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>> {
    Vec::try_collect(std::iter::repeat_n(value, count))
}
