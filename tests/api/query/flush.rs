//! Masks, boxes and tiles that rest flush are related as their pixels are.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use graze2d::{Geometry, Pose, Relation, Shape, Vec2, push_out, relate};

use crate::support::generate::{lattice_point, pick};
use crate::support::images::{Image, solid_pixels};

#[test]
fn flush_masks_and_maps_agree_with_their_pixels() {
    let (mut rng, mut seen) = (Rng::with_seed(145), [0; 3]);
    for round in 0..500 {
        let images = [(); 2].map(|()| Image::random(&mut rng, 9));
        let sprites = [images[0].random_sprite(&mut rng), images[1].sprite()];
        let tiles = Vec::from_iter(images[1].bytes.chunks(4).map(|pixel| u16::from(pixel[3] > 0)));
        let geometries = [
            Geometry::mask(&sprites[0]),
            if round % 3 == 0 {
                Geometry::tile_map(&tiles, images[1].width, Vec2::ONE, &[])
            } else {
                Geometry::mask(&sprites[1])
            },
        ];
        let geometries = geometries.map(Result::unwrap);
        let [mut a, b] = geometries.each_ref().map(|geometry| {
            let (position, angle) = (
                lattice_point(&mut rng, 2),
                f32::from(pick(&mut rng, &[0i8, 0, 2, 1])) * FRAC_PI_2,
            );
            Shape::geometry(geometry).posed(Pose { position, angle, mirror: rng.bool() })
        });
        a.pose.position += push_out(&a, &b).unwrap().offset;
        let rest = a.pose.position;
        for nudge in [[0.0, 0.0], [0.3, 0.0], [0.0, -0.5], [1e-6, 0.0], [-1.0, 1.0]] {
            a.pose.position = rest + Vec2::from(nudge);
            let [ours, theirs] =
                [(&sprites[0], a.pose), (&sprites[1], b.pose)].map(|(sprite, pose)| {
                    Vec::from_iter(
                        solid_pixels(sprite)
                            .iter()
                            .map(|&(_, at)| Shape::rectangle(at, at + 1.0).posed(pose)),
                    )
                });
            let pairs = ours
                .iter()
                .flat_map(|ours| theirs.iter().map(move |theirs| relate(ours, theirs).unwrap()));
            let want = pairs.max().unwrap_or(Relation::Apart);
            assert_eq!(
                [relate(&a, &b), relate(&b, &a)],
                [Ok(want), Ok(want)],
                "round {round}: {a:?} {b:?}"
            );
            seen[want as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn dithered_masks_that_interlock_only_touch() {
    let image = Image::from_fn(64, 64, |x, y| (x + y) % 2.0 == 0.0);
    let mask = Geometry::mask(&image.sprite()).unwrap();
    let relation =
        |at: [f32; 2]| relate(&Shape::geometry(&mask).at(at), &Shape::geometry(&mask)).unwrap();
    assert_eq!([[1.0, 0.0], [-3.0, 8.0], [64.0, 0.5]].map(relation), [Relation::Touching; 3]);
    assert_eq!([[1.0, 1.0], [1.0, 1e-20], [63.0, 63.0]].map(relation), [Relation::Overlapping; 3]);
}
