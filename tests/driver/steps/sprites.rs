//! Masks and silhouettes.

use std::ptr::null;

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use crate::model::Traits;
use crate::outputs::Buffer;
use crate::session::Driver;
use crate::support::generate::pick;

pub const STEPS: Steps = &[(1, mask), (1, silhouette), (1, trace)];

/// The pixels, their number of bytes, and how to read them.
fn image(d: &mut Driver) -> (*const u8, u32, *const graze_sprite) {
    let (width, height) = (d.size(5, 70), d.size(4, 8));
    let origin = Vec2::new(d.factor(4.0), d.factor(4.0));
    let mut sprite = graze_sprite {
        flags: d.rng.u32(..8),
        width,
        height,
        pixel_stride: pick(&mut d.rng, &[0, 1, 1, 3, 4]),
        threshold: pick(&mut d.rng, &[0, 0, 99, 254, 255]),
        origin: Vec2::from(d.rough_point(origin)).map(|it| it.clamp(-65_536.0, 65_536.0)).into(),
        ..Default::default()
    };
    if d.rng.bool() {
        (sprite.source_x, sprite.source_y) = (d.rng.u32(..width), d.rng.u32(..height));
        sprite.source_width = d.rng.u32(..=width - sprite.source_x);
        sprite.source_height = d.rng.u32(..=height - sprite.source_y);
    }
    let row = width * if sprite.pixel_stride == 0 { 4 } else { sprite.pixel_stride };
    let padding = pick(&mut d.rng, &[0, 0, 1, 5]);
    sprite.row_stride = if padding == 0 { d.perhaps(|_| row) } else { row + padding };
    let mut count = (row + padding) * height - d.perhaps(|_| padding);
    if d.spoils_argument() {
        count = pick(&mut d.rng, &[count.saturating_sub(row + padding), count + padding + 1]);
    }
    let solid = d.rng.u8(..);
    let pixels = Vec::from_iter((0..count).map(|_| if d.rng.u8(..) < solid { 255 } else { 0 }));
    (d.array(&pixels), count, if d.spoils_argument() { null() } else { d.sized(sprite) })
}

fn tolerance(d: &mut Driver) -> f32 {
    let tolerance = d.factor(2.0);
    let tolerance = d.rough(tolerance).abs();
    d.length_value(tolerance)
}

fn mask(d: &mut Driver) -> Option<()> {
    let (pixels, count, sprite) = image(d);
    let ids = create!(d, graze_mask_create(pixels, count, sprite))?;
    d.keep(ids, Traits { depth: 1, ..Traits::default() });
    Some(())
}

fn silhouette(d: &mut Driver) -> Option<()> {
    let (pixels, count, sprite) = image(d);
    let ids = create!(d, graze_silhouette_create(pixels, count, sprite, tolerance(d)))?;
    d.keep(ids, Traits::default());
    Some(())
}

fn trace(d: &mut Driver) -> Option<()> {
    let ((pixels, count, sprite), points, rings) = (image(d), d.buffer(20), d.buffer(3));
    let status = call!(
        d,
        graze_silhouette_trace(
            pixels,
            count,
            sprite,
            tolerance(d),
            points.first,
            points.capacity,
            points.total,
            rings.first,
            rings.capacity,
            rings.total,
        )
    )?;
    d.check_rings(status, points, rings);
    Some(())
}

impl Driver<'_> {
    /// Checks the two lists of a call that gave rings, and its status.
    pub fn check_rings(
        &mut self,
        status: graze_status,
        points: Buffer<graze_vec2>,
        rings: Buffer<u32>,
    ) {
        let (points, rings) = (self.read_list(points), self.read_list(rings));
        assert_eq!(status, points.status.max(rings.status));
        if rings.items.len() == rings.total {
            assert_eq!(rings.items.iter().sum::<u32>() as usize, points.total);
        }
    }
}
