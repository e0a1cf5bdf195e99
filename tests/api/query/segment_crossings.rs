//! All crossings among n segments.

use fastrand::Rng;
use graze2d::{Vec2, segment_crossings};

use crate::support::generate::{between, random_point};
use crate::support::methods::assert_crossings;
use crate::support::scenes::box_scenes;

#[test]
fn crossings_agree_with_a_nested_loop() {
    let (mut rng, mut total) = (Rng::with_seed(15), 0);
    for count in [0, 1, 2, 8, 9, 17, 300] {
        for (name, diagonals) in box_scenes(&mut rng, count) {
            total += assert_crossings(name, &diagonals);
        }
    }
    for scale in [1.0, 1e-30, 1e14] {
        let slope = random_point(&mut rng, scale);
        let mut nearly_on_a_line = || [(); 2].map(|()| slope * between(&mut rng, -9.0, 9.0));
        let segments: Vec<_> = (0..100).map(|_| nearly_on_a_line()).collect();
        total += assert_crossings("nearly collinear", &segments);
    }
    assert!(total > 10_000);
}

/// Billions of their boxes meet, so a search by boxes would not finish.
#[test]
fn hatching_fans_and_herringbones_are_ordinary() {
    let count = 100_000;
    let scenes: [fn(f32) -> [Vec2; 2]; 3] = [
        |i| [Vec2::new(i, 0.0), Vec2::new(i + 1e6, 1e6)],
        |i| [1e5, 1e6].map(|far| Vec2::from_angle(i * 6e-5) * far),
        |i| match i % 2.0 {
            0.0 => [Vec2::new(i, -i), Vec2::new(i + 1e6, 1e6 - i)],
            _ => [Vec2::new(4e5 + i, 4e5 + i + 9.0), Vec2::new(i - 6e5, 14e5 + i)],
        },
    ];
    for scene in scenes {
        let mut segments: Vec<_> = (0..count).map(|index| scene(index as f32)).collect();
        segments.push(segments[77]);
        let found = segment_crossings(&segments).unwrap();
        assert!(found.iter().map(|pair| (pair.a, pair.b)).eq([(77, count)]));
    }
}
