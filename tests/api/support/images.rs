//! Images to make sprites of, and their pixels as plain geometry.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use fastrand::Rng;
use graze2d::{Sprite, Vec2};

use super::cases::case_path;

/// RGBA bytes.
pub struct Image {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Image {
    pub fn from_fn(width: u32, height: u32, mut solid: impl FnMut(f32, f32) -> bool) -> Self {
        let pixel = |i| [9, 9, 9, 255 * u8::from(solid((i % width) as f32, (i / width) as f32))];
        Self { bytes: (0..width * height).flat_map(pixel).collect(), width, height }
    }

    /// Noise, blobs, thin rings or thin lines, with holes, islands and pixels that share only a corner.
    pub fn random(rng: &mut Rng, most: u32) -> Self {
        let (kind, level, width, height) =
            (rng.u8(..4), rng.f32(), rng.u32(1..most), rng.u32(1..most));
        let [a, b, c] = [(); 3].map(|()| rng.f32() * 0.6 + 0.05);
        Self::from_fn(width, height, |x, y| match kind {
            0 => rng.f32() < level,
            1 => (x * a).sin() + (y * b + x * c).sin() + rng.f32() * 0.4 > level,
            2 => (x - 20.0 * a).hypot(y - 20.0 * b) % (2.0 + 9.0 * c) < 1.0 + level,
            _ => (x * a + y * b + (y * c).sin()) % 3.0 < level || rng.u8(..40) == 0,
        })
    }

    /// The sprites of the outside cases.
    pub fn real() -> Vec<Self> {
        let folder = case_path("game");
        let images = Self::under(&folder);
        assert!(!images.is_empty(), "{} holds no image", folder.display());
        images
    }

    fn under(path: &Path) -> Vec<Self> {
        if path.is_dir() {
            let mut paths: Vec<_> =
                path.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
            paths.sort();
            return paths.iter().flat_map(|path| Self::under(path)).collect();
        }
        if path.extension().is_none_or(|extension| extension != "png") {
            return Vec::new();
        }
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(info.color_type.samples());
        let bytes = pixels.flat_map(|pixel| [9, 9, 9, pixel[pixel.len() - 1]]).collect();
        vec![Self { bytes, width: info.width, height: info.height }]
    }

    pub fn sprite(&self) -> Sprite<'_> {
        Sprite::rgba(&self.bytes, self.width, self.height)
    }

    /// Any frame, threshold, flips and origin.
    pub fn random_sprite(&self, rng: &mut Rng) -> Sprite<'_> {
        let (x, y) = (rng.u32(..=self.width / 3), rng.u32(..=self.height / 3));
        let [width, height] =
            [self.width - x, self.height - y].map(|most| rng.u32(most / 2..=most));
        let mut sprite =
            if rng.bool() { self.sprite().cropped(x, y, width, height) } else { self.sprite() };
        (sprite.flip_x, sprite.flip_y, sprite.threshold) = (rng.bool(), rng.bool(), rng.u8(..200));
        sprite.about([self.width, self.height].map(|side| rng.u32(..2 * side) as f32 / 2.0))
    }
}

/// The number and the least local corner of each solid pixel of an RGBA sprite.
pub fn solid_pixels(sprite: &Sprite<'_>) -> Vec<(u32, Vec2)> {
    let [left, top, width, height] = sprite.source.unwrap_or([0, 0, sprite.width, sprite.height]);
    let solid = |number: u32| {
        let (x, y) = (number % width, number / width);
        let alpha = sprite.pixels[4 * ((top + y) * sprite.width + left + x) as usize + 3];
        let x = if sprite.flip_x { width - 1 - x } else { x };
        let y = if sprite.flip_y { height - 1 - y } else { y };
        (alpha > sprite.threshold).then(|| (number, Vec2::new(x as f32, y as f32) - sprite.origin))
    };
    (0..width * height).filter_map(solid).collect()
}
