//! Masks and silhouettes from the alpha of an image.

use super::geometry::register;
use super::ids::graze_geometry;
use super::shape::graze_vec2;
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{ListOut, Out, Strided, check_flags, read, read_options};
use crate::error::{Result, error};
use crate::shape::{Geometry, Rings, Sprite};

/// A sprite flag: swap the source rectangle's left and right, as SpriteEffects.FlipHorizontally does.
pub const GRAZE_SPRITE_FLIP_X: u32 = 1;
/// A sprite flag: swap its top and bottom, as SpriteEffects.FlipVertically does.
pub const GRAZE_SPRITE_FLIP_Y: u32 = 2;
/// A sprite flag: alpha is the first byte of a pixel, not the last.
pub const GRAZE_SPRITE_ALPHA_FIRST: u32 = 4;

/// How to read an image. With only `size`, `width` and `height` set, it is all of an RGBA or BGRA image,
/// such as XNA's Color[], and every pixel that is not fully transparent is solid.
///
/// Pixel (x, y) of the source rectangle covers the square from (x, y) to (x + 1, y + 1). It is then
/// flipped within the rectangle, and `origin` is subtracted, as SpriteBatch.Draw does.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_sprite {
    /// Set this to sizeof(graze_sprite).
    pub size: u32,
    /// GRAZE_SPRITE_ flags.
    pub flags: u32,
    /// The width of the whole image, in pixels.
    pub width: u32,
    /// The height of the whole image, in pixels.
    pub height: u32,
    /// The bytes from one pixel to the next; 0 means 4. Give 1 for alpha alone.
    pub pixel_stride: u32,
    /// The bytes from one row to the next; 0 means packed.
    pub row_stride: u32,
    /// The left column of the source rectangle, which is the part of the image to use and must lie
    /// within it. If all four `source_` fields are zero, the whole image is used.
    pub source_x: u32,
    /// The top row of the source rectangle.
    pub source_y: u32,
    /// The width of the source rectangle, at most 16,384.
    pub source_width: u32,
    /// The height of the source rectangle, at most 16,384.
    pub source_height: u32,
    /// A pixel is solid if its alpha is above this; at most 255.
    pub threshold: u32,
    /// The point of the source rectangle that a pose places and turns about; at most 65,536 in
    /// magnitude. A flip does not move it.
    pub origin: graze_vec2,
}

const FIRST_SPRITE_SIZE: usize = 52;

unsafe fn read_sprite<'p>(
    pixels: *const u8,
    byte_count: u32,
    sprite: *const graze_sprite,
) -> Result<Sprite<'p>> {
    // Unlike options, it has no default.
    read("sprite", sprite.cast::<u32>())?;
    let given = read_options("sprite", sprite, FIRST_SPRITE_SIZE)?;
    let known = GRAZE_SPRITE_FLIP_X | GRAZE_SPRITE_FLIP_Y | GRAZE_SPRITE_ALPHA_FIRST;
    check_flags("sprite.flags", given.flags, known)?;
    let source = [given.source_x, given.source_y, given.source_width, given.source_height];
    Ok(Sprite {
        pixels: match Strided::new("pixels", pixels, 0, byte_count)?.len() {
            0 => &[],
            length => std::slice::from_raw_parts(pixels, length),
        },
        width: given.width,
        height: given.height,
        pixel_stride: if given.pixel_stride == 0 { 4 } else { given.pixel_stride },
        row_stride: given.row_stride,
        alpha_first: given.flags & GRAZE_SPRITE_ALPHA_FIRST != 0,
        source: (source != [0; 4]).then_some(source),
        threshold: u8::try_from(given.threshold).map_err(|_| {
            error!(Argument, "sprite.threshold is {}, but alpha ends at 255", given.threshold)
        })?,
        origin: given.origin.into(),
        flip_x: given.flags & GRAZE_SPRITE_FLIP_X != 0,
        flip_y: given.flags & GRAZE_SPRITE_FLIP_Y != 0,
    })
}

/// Creates a pixel-perfect mask: exactly the solid pixels, as closed squares, at any pose. With no
/// solid pixel it meets nothing. Its outline may have up to 16,777,216 straight stretches.
///
/// `pixels` is the whole image, and is not kept. `byte_count` is its size, which must include the alpha
/// of the last pixel and be no more than `height` whole rows.
///
/// A result's `part` is the solid pixel at its point, as y * width + x, within the source rectangle and
/// before any flip. Contacts and strokes, which concern a whole stretch, name the pixel at one end of
/// it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_mask_create(
    pixels: *const u8,
    byte_count: u32,
    sprite: *const graze_sprite,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let out = Out::new("out", out)?;
        out.set(register(Geometry::mask(&read_sprite(pixels, byte_count, sprite)?)?)?)
    })
}

/// Creates a polygon with few corners that follows the solid pixels of an image, which is read as for
/// graze_mask_create. No point of its outline is more than `tolerance` pixels from the mask's outline,
/// nor the other way round. Every island and hole stays, and no two edges cross.
///
/// Pixels that share only a corner are joined, unless `tolerance` is below 0.1, which gives the mask's
/// own outline. The `part` of an edge is the index of its start among the points that
/// graze_silhouette_trace gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_silhouette_create(
    pixels: *const u8,
    byte_count: u32,
    sprite: *const graze_sprite,
    tolerance: f32,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let (out, sprite) = (Out::new("out", out)?, read_sprite(pixels, byte_count, sprite)?);
        out.set(register(Geometry::silhouette(&sprite, tolerance)?)?)
    })
}

/// Lists the rings of graze_silhouette_create as graze_polygon_create takes them, to save or to hand to
/// a physics engine. An outer ring winds from +x toward +y, and the ring of a hole winds the other way.
/// With no solid pixel there are none. If either list is cut short, the status is GRAZE_TRUNCATED. This
/// allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_silhouette_trace(
    pixels: *const u8,
    byte_count: u32,
    sprite: *const graze_sprite,
    tolerance: f32,
    points: *mut graze_vec2,
    point_capacity: u32,
    point_total: *mut u32,
    ring_sizes: *mut u32,
    ring_capacity: u32,
    ring_total: *mut u32,
) -> graze_status {
    guard(|| {
        let out = RingsOut::new(
            (points, point_capacity, point_total),
            (ring_sizes, ring_capacity, ring_total),
        )?;
        out.set(read_sprite(pixels, byte_count, sprite)?.trace(tolerance)?)
    })
}

/// The two lists that receive rings.
pub(super) struct RingsOut(ListOut<graze_vec2>, ListOut<u32>);

impl RingsOut {
    /// Each list is a buffer, its capacity and its total.
    pub unsafe fn new(
        points: (*mut graze_vec2, u32, *mut u32),
        sizes: (*mut u32, u32, *mut u32),
    ) -> Result<Self> {
        Out::new("point_total", points.2).and(Out::new("ring_total", sizes.2))?;
        Ok(Self(
            ListOut::new("points", points.0, points.1, points.2)?,
            ListOut::new("ring_sizes", sizes.0, sizes.1, sizes.2)?,
        ))
    }

    pub fn set(mut self, rings: Rings) -> Result<graze_status> {
        self.0.extend(rings.points.into_iter());
        self.1.extend(rings.sizes.into_iter());
        Ok(self.0.finish()?.max(self.1.finish()?))
    }
}
