//! Checks a sprite's sizes against its bytes, and reads a bit for each pixel.

use glam::IVec2;

use super::{Sprite, filled};
use crate::error::{Result, error};
use crate::math::array::Mapped;
use crate::shape::geometry::MAX_POINTS;

/// The longest side of a source rectangle.
const MAX_SIDE: u32 = 1 << 14;

/// The solid pixels of a source rectangle.
pub(super) struct Bitmap {
    pub size: IVec2,
    /// How many corners the outline has.
    pub corners: usize,
    /// Each row ends in at least one clear bit, and a clear row stands above and below the others.
    words: Vec<u64>,
    row_words: usize,
}

impl Bitmap {
    pub fn read(sprite: &Sprite<'_>) -> Result<Self> {
        let [left, top, width, height] = sprite.checked_source()?.mapped(|value| value as usize);
        let (row_stride, pixel_stride) =
            (sprite.checked_row_stride()?, sprite.pixel_stride as usize);
        let row_words = width / 64 + 1;
        let (mut words, mut corners) = (filled(0, row_words * (height + 2))?, 0);
        for y in 0..=height {
            let (above, row) = words[y * row_words..][..2 * row_words].split_at_mut(row_words);
            if y < height && width > 0 {
                let first = ((top + y) as u64 * row_stride) as usize + left * pixel_stride;
                let bytes = &sprite.pixels[first + sprite.alpha_offset() as usize..];
                let mut alphas = bytes.iter().step_by(pixel_stride).take(width);
                for word in row.iter_mut() {
                    *word = (0..64).zip(&mut alphas).fold(0, |word, (bit, &alpha)| {
                        word | u64::from(alpha > sprite.threshold) << bit
                    });
                }
            }
            corners += corners_between(above, row);
            if corners > MAX_POINTS {
                return Err(error!(
                    Limit,
                    "sprite has an outline of more than {MAX_POINTS} edges, which is the limit"
                ));
            }
        }
        Ok(Self { size: IVec2::new(width as i32, height as i32), corners, words, row_words })
    }

    /// For any pixel of the rectangle, or next to it.
    #[inline]
    pub fn is_solid(&self, pixel: IVec2) -> bool {
        pixel.x >= 0 && self.words[self.word_of(pixel + IVec2::Y)] >> (pixel.x % 64) & 1 != 0
    }

    /// The pixels that are solid under a clear one, laid out as [`Bitmap::word_of`] says.
    pub fn tops(&self) -> impl Iterator<Item = u64> {
        self.words.iter().zip(&self.words[self.row_words..]).map(|(above, row)| row & !above)
    }

    #[inline]
    pub fn word_of(&self, pixel: IVec2) -> usize {
        (pixel.y * self.row_words as i32 + pixel.x / 64) as usize
    }
}

/// The corners on the line between two rows: one at each end of a run of top or bottom sides.
fn corners_between(above: &[u64], below: &[u64]) -> usize {
    let (mut count, mut carries) = (0, [0; 2]);
    for (above, below) in above.iter().zip(below) {
        for (sides, carry) in [below & !above, above & !below].into_iter().zip(&mut carries) {
            count += (sides ^ (sides << 1 | *carry)).count_ones() as usize;
            *carry = sides >> 63;
        }
    }
    count
}

impl Sprite<'_> {
    fn alpha_offset(&self) -> u32 {
        if self.alpha_first { 0 } else { self.pixel_stride - 1 }
    }

    fn checked_source(&self) -> Result<[u32; 4]> {
        let source @ [x, y, width, height] = self.source.unwrap_or([0, 0, self.width, self.height]);
        let fits =
            |start: u32, length, whole| start.checked_add(length).is_some_and(|end| end <= whole);
        if !fits(x, width, self.width) || !fits(y, height, self.height) {
            return Err(error!(
                Argument,
                "sprite.source is {width} x {height} at ({x}, {y}), outside the image of {} x {}",
                self.width,
                self.height
            ));
        }
        if width.max(height) > MAX_SIDE {
            return Err(error!(
                Limit,
                "sprite is {width} x {height} pixels, beyond the limit of {MAX_SIDE} a side"
            ));
        }
        Ok(source)
    }

    /// Too many bytes are refused as well: they show that a size or a stride is wrong.
    fn checked_row_stride(&self) -> Result<u64> {
        let Self { width, height, pixel_stride, .. } = *self;
        if pixel_stride == 0 {
            return Err(error!(Argument, "sprite.pixel_stride is 0"));
        }
        let packed = u64::from(width) * u64::from(pixel_stride);
        let stride = if self.row_stride == 0 { packed } else { self.row_stride.into() };
        if stride < packed {
            return Err(error!(
                Argument,
                "sprite.row_stride is {stride}, but a row of {width} pixels has {packed} bytes"
            ));
        }
        let most = u128::from(stride) * u128::from(height);
        let unread = stride - packed + u64::from(pixel_stride - 1 - self.alpha_offset());
        let least = if width == 0 { 0 } else { most.saturating_sub(unread.into()) };
        let given = self.pixels.len();
        if !(least..=most).contains(&(given as u128)) {
            return Err(error!(
                Argument,
                "pixels has {given} bytes, but {height} rows of {stride} bytes make {most}"
            ));
        }
        Ok(stride)
    }
}
