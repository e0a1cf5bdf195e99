//! Sprites and debug outlines through the C API.

use std::ptr::{null, null_mut};

use graze2d::ffi::*;
use graze2d::{Shape, Vec2};

use crate::support::c_api::{CShape, assert_refused};
use crate::support::images::Image;

fn sprite(width: u32, height: u32) -> graze_sprite {
    graze_sprite { size: size_of::<graze_sprite>() as u32, width, height, ..Default::default() }
}

fn shape_of(geometry: graze_geometry) -> CShape {
    CShape(graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, ..Shape::point(Vec2::ZERO).into() })
}

#[test]
fn a_mask_stands_where_sprite_batch_draws() {
    // One pixel, at the top left of the second of two frames of 32 x 16.
    let image = Image::from_fn(64, 16, |x, y| (x, y) == (32.0, 0.0));
    let (x, y) = (GRAZE_SPRITE_FLIP_X, GRAZE_SPRITE_FLIP_Y);
    for (flags, centre) in
        [(0, [103.5, 42.5]), (x, [103.5, 73.5]), (y, [88.5, 42.5]), (x | y, [88.5, 73.5])]
    {
        let (origin, mut mask) = (Vec2::new(8.0, 4.0).into(), 0);
        let frame = graze_sprite {
            flags,
            source_x: 32,
            source_width: 32,
            source_height: 16,
            origin,
            ..sprite(64, 16)
        };
        assert_eq!(
            unsafe { graze_mask_create(image.bytes.as_ptr(), 4096, &frame, &mut mask) },
            GRAZE_OK
        );
        let (mut shape, mut found) = (shape_of(mask), graze_vec2::default());
        (shape.0.pose.position, shape.0.pose.angle) =
            (Vec2::new(100.0, 50.0).into(), std::f32::consts::FRAC_PI_2);
        assert_eq!(unsafe { graze_shape_centroid(&shape.0, &mut found) }, GRAZE_OK);
        assert_eq!(Vec2::from(found), Vec2::from(centre));
    }
}

#[test]
fn bad_sprites_are_refused() {
    let (bytes, good, mut out) = ([0; 64], sprite(4, 4), 7);
    for (count, bad, message) in [
        (63, good, "pixels has 63 bytes, but 4 rows of 16 bytes make 64"),
        (64, graze_sprite { pixel_stride: 1, ..good }, "pixels has 64 bytes"),
        (64, graze_sprite { row_stride: 15, ..good }, "sprite.row_stride is 15"),
        (
            64,
            graze_sprite { pixel_stride: u32::MAX, source_width: 1, ..sprite(u32::MAX, u32::MAX) },
            "pixels has",
        ),
        (64, graze_sprite { source_x: u32::MAX, source_width: 2, ..good }, "sprite.source"),
        (64, graze_sprite { source_y: 1, source_height: 4, ..good }, "sprite.source"),
        (64, graze_sprite { threshold: 256, ..good }, "sprite.threshold is 256"),
        (64, graze_sprite { flags: 8, ..good }, "sprite.flags"),
        (64, graze_sprite { size: 0, ..good }, "sprite.size"),
        (64, graze_sprite { origin: Vec2::NAN.into(), ..good }, "sprite.origin.x is NaN"),
    ] {
        let status = unsafe { graze_mask_create(bytes.as_ptr(), count, &bad, &mut out) };
        assert_refused(status, GRAZE_ERROR_ARGUMENT, message);
    }
    for (pixels, sprite, tolerance, message) in [
        (null(), &raw const good, 1.0, "pixels is null"),
        (bytes.as_ptr(), null(), 1.0, "sprite is null"),
        (bytes.as_ptr(), &raw const good, -1.0, "tolerance is negative"),
    ] {
        let status = unsafe { graze_silhouette_create(pixels, 64, sprite, tolerance, &mut out) };
        assert_refused(status, GRAZE_ERROR_ARGUMENT, message);
    }
    assert_eq!(out, 7);
}

#[test]
fn a_silhouette_is_read_back_and_drawn() {
    let image = Image::from_fn(3, 3, |x, y| (x, y) != (1.0, 1.0));
    let (pixels, frame) = (image.bytes.as_ptr(), sprite(3, 3));
    let (mut points, mut sizes) = ([graze_vec2::default(); 8], [0; 2]);
    for (room, want) in [([7, 2], GRAZE_TRUNCATED), ([8, 1], GRAZE_TRUNCATED), ([8, 2], GRAZE_OK)] {
        let (points, sizes, mut count, mut rings) = (points.as_mut_ptr(), sizes.as_mut_ptr(), 0, 0);
        let status = unsafe {
            graze_silhouette_trace(
                pixels, 36, &frame, 0.5, points, room[0], &mut count, sizes, room[1], &mut rings,
            )
        };
        assert_eq!((status, count, rings), (want, 8, 2));
    }
    assert_eq!(sizes, [4, 4]);

    let (mut geometry, mut world, mut body, mut total) = (0, 0, 0, 0);
    let mut lines = [graze_stroke::default(); 8];
    unsafe {
        assert_eq!(graze_silhouette_create(pixels, 36, &frame, 0.5, &mut geometry), GRAZE_OK);
        let (shape, out) = (&shape_of(geometry).0, lines.as_mut_ptr());
        assert_eq!(
            (graze_shape_strokes(shape, 0.0, null_mut(), 0, &mut total), total),
            (GRAZE_OK, 8)
        );
        assert_eq!(graze_shape_strokes(shape, 0.0, out, 8, &mut total), GRAZE_OK);
        assert!(lines.iter().all(|line| line.a == points[line.part as usize] && line.body == 0));

        let size = size_of::<graze_body_options>() as u32;
        let options = graze_body_options { size, user: 42, ..Default::default() };
        assert_eq!(graze_world_create(null(), &mut world), GRAZE_OK);
        assert_eq!(graze_body_create(world, shape, &options, &mut body), GRAZE_OK);
        let ([a, b], out) = ([-1.0, 0.5].map(|at| Vec2::splat(at).into()), lines.as_mut_ptr());
        let status = graze_world_strokes(world, &a, &b, 0.0, null(), out, 1, &mut total);
        assert_eq!((status, total), (GRAZE_TRUNCATED, 2));
        let status = graze_world_strokes(world, &a, &b, f32::NAN, null(), out, 1, &mut total);
        assert_refused(status, GRAZE_ERROR_ARGUMENT, "tolerance is NaN");
        assert_eq!(graze_world_destroy(world), GRAZE_OK);
    }
    assert_eq!((lines[0].body, lines[0].user), (body, 42));
}
