//! Square sprites, drawn from outlines about their centres.

use fastrand::Rng;

use super::{Outline, Vec2, outlines};

pub type Color = [u8; 4];

/// A wavy blob that just fits a sprite of this side.
pub fn blob(rng: &mut Rng, side: usize) -> Outline {
    outlines::star(rng, side).into_iter().map(|corner| corner * side as f32 / 2.0).collect()
}

/// Row by row, opaque where a pixel's centre is inside.
pub fn draw(outline: &Outline, side: usize) -> Vec<Color> {
    let pixel = |index: usize| {
        let point =
            Vec2::new((index % side) as f32, (index / side) as f32) + 0.5 - side as f32 / 2.0;
        let crossed = outline.iter().zip(outline.iter().cycle().skip(1)).filter(|&(&a, &b)| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        });
        [if crossed.count() % 2 == 1 { 255 } else { 0 }; 4]
    };
    (0..side * side).map(pixel).collect()
}
