//! Push-outs of the shapes that games are made of, from their convex pieces.

use fastrand::Rng;
use graze2d::{Geometry, Pose, Relation, Shape, Vec2, push_out, relate};

use crate::support::generate::{between, directions, lattice_point, pick, random_point};
use crate::support::images::{Image, solid_pixels};

fn overlaps(a: &Shape<'_>, offset: Vec2, b: &Shape<'_>) -> bool {
    relate(&a.at(a.pose.position + offset), b).unwrap() == Relation::Overlapping
}

/// The push-out frees, is called the shortest, and no move that is a little shorter frees with room to spare.
fn checked_push(a: &Shape<'_>, b: &Shape<'_>) -> Vec2 {
    let push = push_out(a, b).unwrap();
    assert!(push.shortest && !overlaps(a, push.offset, b), "{a:?} {b:?} {push:?}");
    for share in [0.5, 0.8, 0.99].into_iter().filter(|_| push.offset.length() > 0.5) {
        let mut moves = directions(24).map(|way| way * push.offset.length() * share);
        let freeing = moves.find(|&offset| !overlaps(&a.rounded(a.radius + 2e-3), offset, b));
        assert_eq!(freeing, None, "{a:?} {b:?} {push:?}");
    }
    push.offset
}

#[test]
fn masks_on_whole_pixels_take_the_shortest_whole_move() {
    let (mut rng, mut overlapping) = (Rng::with_seed(142), 0);
    for _ in 0..150 {
        let images = [(); 2].map(|()| Image::random(&mut rng, 14));
        let sprites = images.each_ref().map(Image::sprite);
        let [ours, theirs] = sprites.each_ref().map(solid_pixels);
        let start = lattice_point(&mut rng, 4);
        let mut blocked = [[false; 64]; 64];
        for ((_, ours), (_, theirs)) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)))
        {
            let offset = *theirs - *ours - start + 32.0;
            blocked[offset.y as usize][offset.x as usize] = true;
        }
        let free = (0..64 * 64).filter(|at| !blocked[at / 64][at % 64]);
        let lengths =
            free.map(|at| (Vec2::new((at % 64) as f32, (at / 64) as f32) - 32.0).length());
        let [a, b] = sprites.each_ref().map(|sprite| Geometry::mask(sprite).unwrap());
        let push = push_out(&Shape::geometry(&a).at(start), &Shape::geometry(&b)).unwrap();
        assert!(push.shortest && push.offset == push.offset.round(), "{push:?}");
        assert_eq!(Some(push.offset.length()), lengths.reduce(f32::min));
        overlapping += usize::from(push.offset != Vec2::ZERO);
    }
    assert!(overlapping > 60, "{overlapping}");
}

/// Two copies at one angle have slots of no clearance, which floats cannot enter.
#[test]
fn turned_sprites_get_the_shortest_move() {
    let mut rng = Rng::with_seed(143);
    let figure = Image::from_fn(48, 48, |x, y| {
        let limb = |slope: f32| ((x - 24.0).abs() - (y - 10.0) * slope).abs() < 3.0;
        (x - 24.0).hypot(y - 10.0) < 8.0 || (y > 10.0 && (limb(0.3) || (limb(1.2) && y < 26.0)))
    });
    let mask = Geometry::mask(&figure.sprite().about([24.0, 24.0])).unwrap();
    for round in 0..60 {
        let b = Shape::geometry(&mask).at([300.0, 100.0]).turned(between(&mut rng, 0.0, 6.0));
        let angle = if round % 2 == 0 { b.pose.angle } else { between(&mut rng, 0.0, 6.0) };
        let position = b.pose.position + random_point(&mut rng, 16.0);
        checked_push(&b.posed(Pose { position, angle, mirror: round % 3 == 0 }), &b);
    }
}

#[test]
fn a_box_deep_in_flush_boxes_or_tiles_leaves_by_the_nearest_side() {
    let cell = |at: usize| Vec2::new((at % 48) as f32, (at / 48) as f32) * 16.0;
    let boxes = Vec::from_iter((0..48 * 48).map(|at| Shape::rectangle(cell(at), cell(at) + 16.0)));
    let map = Geometry::tile_map(&[1; 48 * 48], 48, [16.0; 2], &[]).unwrap();
    for solid in [Geometry::compound(&boxes).unwrap(), map] {
        for (hero, want) in [
            (Shape::rectangle([-12.0, 0.0], [12.0, 40.0]), 340.0),
            (Shape::point(Vec2::ZERO), 300.0),
        ] {
            assert_eq!(
                checked_push(&hero.at([384.0, 300.0]), &Shape::geometry(&solid)),
                Vec2::new(0.0, -want)
            );
        }
    }
}

#[test]
fn a_long_terrain_has_no_seams_between_its_strips() {
    let mut rng = Rng::with_seed(144);
    let height = |x: f32| (100.0 + 20.0 * (x / 30.0).sin()).round();
    let top = (0..4000).map(|at| Vec2::new(at as f32, height(at as f32)));
    let points = Vec::from_iter(top.chain([Vec2::new(3999.0, 0.0), Vec2::ZERO]));
    let terrain = Geometry::polygon(&points).unwrap();
    let heroes = [
        Shape::point(Vec2::ZERO),
        Shape::segment([0.0; 2], [0.0, 5.0]),
        Shape::circle([0.0; 2], 4.0),
    ];
    // The strips of a ring of 4,002 edges meet at about every thousandth.
    for x in [1000, 2000, 3000].into_iter().flat_map(|cut| cut - 12..cut + 12) {
        let hero = pick(&mut rng, &heroes).at([x as f32, height(x as f32) - 9.0]);
        assert!(checked_push(&hero, &Shape::geometry(&terrain)).length() > 5.0);
    }
}
