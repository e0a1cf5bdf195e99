//! Separate flush bodies act as one surface, and a cast is safe against all of them.

use fastrand::Rng;
use graze2d::{QueryFilter, Relation, Shape, Vec2, relate};

use crate::support::generate::{between, centre, pick, random_point, random_shape};
use crate::support::scenes::world_of;

#[test]
fn a_floor_of_boxes_has_no_seams() {
    let (mut rng, all) = (Rng::with_seed(1), QueryFilter::default());
    for _ in 0..200 {
        let (centre, up) =
            (centre(&mut rng), pick(&mut rng, &[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]));
        let local = |along: i32, above: i32| up.perp() * along as f32 + up * above as f32;
        let tile = Shape::rectangle(Vec2::ZERO, local(4, -4));
        let mut tiles =
            Vec::from_iter((-24..24).map(|n| tile.at(centre + local((n >> 1) * 4, (n & 1) * -4))));
        rng.shuffle(&mut tiles);
        let world = world_of(&tiles);
        for _ in 0..40 {
            let (height, from) = (pick(&mut rng, &[0, 0, 2, 4]), rng.i32(-4..4) * 2);
            let block = Shape::rectangle(Vec2::ZERO, local(pick(&mut rng, &[2, 4, 6]), 4));
            let (mover, sideways) = (block.at(centre + local(from, height)), rng.i32(-4..=4) * 4);
            assert_eq!(world.cast(&mover, local(sideways, 0), all).unwrap(), None);
            let hit = world.cast(&mover, local(sideways, -8), all).unwrap().unwrap().hit;
            assert_eq!(
                (hit.fraction, hit.normal),
                (height as f32 / 8.0, up),
                "{mover:?} {sideways}"
            );
            let ray = world.cast_ray(centre + local(from, 4), local(sideways, -8), all).unwrap();
            assert_eq!(
                ray.map(|ray| (ray.hit.fraction, ray.hit.normal)),
                Some((0.5, up)),
                "{from} {sideways}"
            );
        }
    }
}

#[test]
fn casting_and_sliding_never_ends_in_an_overlap() {
    let (mut rng, mut slides) = (Rng::with_seed(2), 0);
    for _ in 0..60 {
        let (centre, scale) = (centre(&mut rng), pick(&mut rng, &[1.0, 32.0]));
        let mut obstacle = |_| {
            let at = random_point(&mut rng, 12.0);
            random_shape(&mut rng, at).scaled(scale).moved(centre)
        };
        let obstacles = Vec::from_iter((0..30).map(&mut obstacle));
        let world = world_of(&Vec::from_iter(obstacles.iter().map(|obstacle| obstacle.shape())));
        let overlaps = |mover: &Shape<'_>| {
            obstacles.iter().any(|other| relate(mover, &other.shape()) == Ok(Relation::Overlapping))
        };
        let half = Vec2::splat(scale / 2.0);
        let forms = [
            Shape::rectangle(-half, half),
            Shape::rectangle(-half, half).turned(0.3),
            Shape::circle(Vec2::ZERO, half.x),
            Shape::capsule(-half, half, half.x),
        ];
        let form = pick(&mut rng, &forms);
        let mut starts =
            std::iter::repeat_with(|| form.at(centre + random_point(&mut rng, 12.0 * scale)));
        let mut mover = starts.find(|start| !overlaps(start)).unwrap();
        for _ in 0..100 {
            let homeward = (centre - mover.pose.position) * between(&mut rng, 0.0, 0.3);
            let mut motion = homeward + random_point(&mut rng, 4.0 * scale);
            for _ in 0..3 {
                let hit = world
                    .cast(&mover, motion, QueryFilter::default())
                    .unwrap()
                    .map(|found| found.hit);
                mover.pose.position += motion * hit.map_or(1.0, |hit| hit.fraction);
                assert!(!overlaps(&mover), "{mover:?} after {hit:?}");
                let Some(hit) = hit else { break };
                motion = (motion * (1.0 - hit.fraction)).reject_from_normalized(hit.normal);
                slides += 1;
            }
        }
    }
    assert!(slides > 2000, "{slides}");
}
