//! Masks against a box for each pixel.

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use graze2d::{
    BodyOptions, ErrorKind, Geometry, Line, Motion, MoverOptions, MoverState, Pose, Relation,
    Shape, Sprite, Transform, Vec2, World, cast, cast_ray, contacts, distance, line_passages,
    push_out, relate, rotation, signed_distance, time_of_impact,
};

use crate::support::images::{Image, solid_pixels};

/// A flush pose is on the pixel grid, where shapes touch.
fn random_pose(rng: &mut Rng, reach: i32, flush: bool) -> Pose {
    let whole = Vec2::new(rng.i32(-reach..=reach) as f32, rng.i32(-reach..=reach) as f32);
    let (offset, angle) =
        if flush { (0.0, rng.i32(0..4) as f32 * FRAC_PI_2) } else { (rng.f32(), rng.f32() * TAU) };
    Pose { position: whole + offset, angle, mirror: rng.bool() }
}

fn boxes(sprite: &Sprite<'_>, pose: Pose) -> Vec<(u32, Shape<'static>)> {
    let square = |(number, at)| (number, Shape::rectangle(at, at + 1.0).posed(pose));
    solid_pixels(sprite).into_iter().map(square).collect()
}

fn closest(boxes: &[(u32, Shape<'_>)], other: &Shape<'_>) -> Relation {
    boxes.iter().map(|(_, pixel)| relate(pixel, other).unwrap()).max().unwrap_or(Relation::Apart)
}

/// Counts each relation seen.
fn check_pair(rng: &mut Rng, images: [&Image; 2], seen: &mut [u32; 3]) {
    let sprites = images.map(|image| image.random_sprite(rng));
    let masks = sprites.map(|sprite| Geometry::mask(&sprite).unwrap());
    for _ in 0..6 {
        let (flush, reach) = (rng.bool(), images[0].height as i32 / 2 + 1);
        let poses = [0, reach].map(|reach| random_pose(rng, reach, flush));
        let [first, second] = [0, 1].map(|i| Shape::geometry(&masks[i]).posed(poses[i]));
        let [ours, theirs] = [0, 1].map(|i| boxes(&sprites[i], poses[i]));
        // For big masks, one side at a time is taken pixel by pixel.
        let expected = if ours.len() * theirs.len() < 40_000 {
            theirs.iter().map(|(_, pixel)| closest(&ours, pixel)).max().unwrap_or(Relation::Apart)
        } else {
            closest(&ours, &second)
        };
        assert_eq!(relate(&first, &second).unwrap(), expected, "{poses:?}");
        seen[expected as usize] += 1;

        for probe in [Shape::rectangle([0.0, 0.0], [1.0, 2.0]), Shape::circle([0.0, 0.0], 1.0)] {
            let probe = probe.posed(poses[1]);
            assert_eq!(relate(&first, &probe).unwrap(), closest(&ours, &probe), "{poses:?}");
            let gaps = ours.iter().map(|(_, pixel)| distance(pixel, &probe).unwrap().distance);
            if let Some(least) = gaps.reduce(f32::min) {
                assert!((distance(&first, &probe).unwrap().distance - least).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn masks_agree_with_their_pixels() {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 3]);
    for round in 0..400 {
        let images =
            [if round % 16 == 0 { 140 } else { 14 }, 14].map(|most| Image::random(&mut rng, most));
        check_pair(&mut rng, images.each_ref(), &mut seen);
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
#[ignore = "needs GRAZE_CASES"]
fn real_sprites_agree_with_their_pixels() {
    let (mut rng, images) = (Rng::with_seed(2), Image::real());
    for image in images.iter().chain(&images) {
        let other = rng.choice(&images).unwrap();
        check_pair(&mut rng, [image, other], &mut [0; 3]);
    }
}

#[test]
fn casts_stop_at_the_first_pixel_and_name_it() {
    let (mut rng, mut hits) = (Rng::with_seed(3), 0);
    for _ in 0..600 {
        let image = Image::random(&mut rng, 24);
        let (sprite, pose) = (image.random_sprite(&mut rng), random_pose(&mut rng, 3, false));
        let (mask, pixels) = (Geometry::mask(&sprite).unwrap(), boxes(&sprite, pose));
        let start = rotation(rng.f32() * TAU).unwrap() * 60.0;
        let mover = Shape::circle(start, if rng.bool() { 0.0 } else { 1.5 });
        let hit = cast(&mover, -2.0 * start, &Shape::geometry(&mask).posed(pose)).unwrap();
        let each =
            pixels.iter().filter_map(|(_, pixel)| cast(&mover, -2.0 * start, pixel).unwrap());
        let first = each.map(|hit| hit.fraction).reduce(f32::min);
        assert_eq!(hit.is_some(), first.is_some());
        let Some((hit, first)) = hit.zip(first) else { continue };
        assert!((hit.fraction - first).abs() < 1e-4);
        let named = pixels.iter().find(|(number, _)| *number == hit.part).expect("a solid pixel").1;
        assert!(distance(&named, &Shape::point(hit.point)).unwrap().distance < 1e-3);
        hits += 1;
    }
    assert!(hits > 200);
}

#[test]
fn a_transparent_frame_meets_nothing() {
    let clear = Image::from_fn(8, 8, |_, _| false);
    for sprite in [clear.sprite(), clear.sprite().cropped(8, 2, 0, 3), Sprite::rgba(&[], 0, 0)] {
        for geometry in
            [Geometry::mask(&sprite).unwrap(), Geometry::silhouette(&sprite, 1.0).unwrap()]
        {
            let empty = Shape::geometry(&geometry);
            for other in
                [Shape::rectangle([-9.0, -9.0], [9.0, 9.0]), Shape::point([0.0, 0.0]), empty]
            {
                for (a, b) in [(empty, other), (other, empty), (empty.rounded(2.0), other)] {
                    assert_eq!(relate(&a, &b), Ok(Relation::Apart));
                    assert_eq!(cast(&a, Vec2::ONE, &b), Ok(None));
                    assert!(distance(&a, &b).unwrap().distance > 0.0);
                    push_out(&a, &b).unwrap();
                    contacts(&a, &b, 1.0, |_| panic!("a contact with nothing")).unwrap();
                }
            }
            assert_eq!(cast_ray([-1.0, -1.0], [2.0, 2.0], &empty), Ok(None));
            assert_eq!(empty.area(), Ok(0.0));
        }
    }
}

#[test]
fn every_layout_gives_the_same_pixels() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..50 {
        let image = Image::random(&mut rng, 80);
        let (stride, padding, alpha_first) = (rng.usize(1..6), rng.usize(..5), rng.bool());
        let row = image.width as usize * stride + padding;
        let (mut bytes, mut last) = (vec![255; row * image.height as usize], 0);
        for (i, pixel) in image.bytes.chunks(4).enumerate() {
            let (x, y) = (i % image.width as usize, i / image.width as usize);
            last = y * row + x * stride + if alpha_first { 0 } else { stride - 1 };
            bytes[last] = pixel[3];
        }
        let mut sprite = Sprite::alpha(&bytes[..=last], image.width, image.height);
        (sprite.pixel_stride, sprite.row_stride, sprite.alpha_first) =
            (stride as u32, row as u32, alpha_first);
        assert_eq!(sprite.trace(0.0), image.sprite().trace(0.0));
        sprite.pixels = &bytes[..last];
        assert_eq!(sprite.trace(0.0).unwrap_err().kind(), ErrorKind::Argument);
    }
}

#[test]
fn limits_are_refused() {
    let line = [255; 16_385];
    assert!(Geometry::mask(&Sprite::alpha(&line, 16_385, 1).cropped(1, 0, 16_384, 1)).is_ok());
    for sprite in
        [Sprite::alpha(&line, 1, 16_385), Sprite::alpha(&line[..1], 1, 1).about([1e9, 0.0])]
    {
        assert_eq!(Geometry::mask(&sprite).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_scaled_copy_stands_where_sprite_batch_draws() {
    let image = Image::from_fn(32, 16, |x, y| (x, y) == (1.0, 0.0));
    let mut sprite = image.sprite().about([8.0, 4.0]);
    sprite.flip_x = true;
    let scale = Transform::scale(2.0, 3.0);
    let scaled = Geometry::mask(&sprite).unwrap().transformed(&scale).unwrap();
    let shape = Shape::geometry(&scaled).at([100.0, 50.0]).turned(FRAC_PI_2);
    assert_eq!((shape.centroid(), shape.area()), (Ok(Vec2::new(110.5, 95.0)), Ok(6.0)));
    assert_eq!(cast_ray([110.0, 0.0], [0.0, 200.0], &shape).unwrap().unwrap().part, 1);
}

#[test]
fn every_answer_with_a_point_names_the_pixel_there() {
    let image = Image::from_fn(10, 4, |_, y| y >= 2.0);
    let mut sprite = image.sprite();
    sprite.flip_x = true;
    let turned = Transform { x_axis: Vec2::Y * 2.0, y_axis: Vec2::X * 3.0, offset: Vec2::ZERO };
    let copy = Geometry::mask(&sprite).unwrap().transformed(&turned).unwrap();
    let wall = Shape::geometry(&copy);
    let mut world = World::new().unwrap();
    world.create_body(&wall, BodyOptions::default()).unwrap();
    for column in 0..10 {
        let (start, motion) = (Vec2::new(0.0, 19.0 - 2.0 * column as f32), Vec2::X * 8.0);
        let (ball, options) = (Shape::circle(start, 0.5), MoverOptions::default());
        let moved = world.move_shape(&ball, motion, &options, &mut MoverState::default());
        let (stick, swing) =
            (Shape::segment([0.0, 0.0], [1.0, 0.0]).at(start), Motion::new(motion, 0.1));
        let mut parts = vec![
            cast_ray(start, motion, &wall).unwrap().unwrap().part,
            time_of_impact(&stick, swing, &wall, Motion::default()).unwrap().unwrap().part,
            signed_distance(start, &wall).unwrap().part,
            moved.unwrap().wall.unwrap().part,
        ];
        let line = Line::segment(start, start + motion);
        line_passages(&line, &wall, |passage| parts.push(passage.part)).unwrap();
        assert_eq!(parts, [20 + column; 5]);
    }
}
