//! A mask must be the union of its pixels, and its traced outline untangled and near to it.
#![no_main]

use graze2d::{CrossingKind, Geometry, Shape, Sprite, Vec2, segment_crossings, within_distance};
use graze2d_fuzz::{Input, check_law, check_union, trace};

graze2d_fuzz::target!(run);

fn run(input: &mut Input<'_>) {
    let check = input.below(4);
    // A wide image crosses a word of the bitmap.
    let wide = input.below(8) == 7;
    let (width, height) = if wide {
        (60 + input.below(10), input.below(4))
    } else {
        (input.below(17), input.below(13))
    };
    let rows = (0..(width * height).div_ceil(8)).map(|_| input.byte());
    let bits = rows.flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
    let pixels: Vec<_> = bits.take((width * height) as usize).collect();
    let (left, top) = (input.below(3).min(width), input.below(3).min(height));
    let size = Vec2::new((width - left) as f32, (height - top) as f32);
    let mut sprite = Sprite::alpha(&pixels, width, height)
        .cropped(left, top, width - left, height - top)
        .about(input.point().clamp_length_max(65_000.0));
    (sprite.flip_x, sprite.flip_y) = (input.flag(), input.flag());
    trace!(sprite);
    let tolerance = input.number().abs();
    trace!(tolerance);
    match check {
        0 => {}
        1 => return check_trace(&sprite.about(Vec2::ZERO), tolerance),
        2 => return check_law(input, &Geometry::silhouette(&sprite, tolerance).unwrap()),
        _ => return check_law(input, &Geometry::mask(&sprite).unwrap()),
    }

    let place = |x: u32, y: u32| {
        let point = Vec2::new((x - left) as f32, (y - top) as f32);
        Vec2::select([sprite.flip_x, sprite.flip_y].into(), size - point, point) - sprite.origin
    };
    let squares: Vec<_> = (top..height)
        .flat_map(|y| (left..width).map(move |x| (x, y)))
        .filter(|(x, y)| pixels[(y * width + x) as usize] != 0)
        .map(|(x, y)| Shape::rectangle(place(x, y), place(x + 1, y + 1)))
        .collect();
    check_union(input, &Geometry::mask(&sprite).unwrap(), &squares);
}

fn check_trace(sprite: &Sprite<'_>, tolerance: f32) {
    let (rings, exact) = (sprite.trace(tolerance).unwrap(), sprite.trace(0.0).unwrap());
    assert_eq!(rings.sizes.len(), exact.sizes.len());
    let (mut rest, mut edges) = (rings.points.as_slice(), Vec::new());
    for &size in &rings.sizes {
        let ring = rest.split_off(..size as usize).unwrap();
        edges.extend(ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]));
    }
    let meetings = segment_crossings(&edges).unwrap();
    assert!(meetings.iter().all(|meeting| meeting.crossing.kind == CrossingKind::Touch));
    assert!(tolerance < 0.1 || meetings.len() == edges.len(), "rings touch");

    let silhouette = Geometry::silhouette(sprite, tolerance).unwrap();
    for corner in exact.points {
        let (point, reach) = (Shape::point(corner), tolerance * 1.0001);
        assert!(within_distance(&point, &Shape::geometry(&silhouette), reach).unwrap(), "{corner}");
    }
}
