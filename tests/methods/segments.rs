//! All crossings among n segments.

use std::ptr::null_mut;

use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::{Line, Relation, Shape, Vec2, line_intersect, relate, segment_crossings};

use super::support::{box_scenes, list};
use crate::common::abi::assert_refused;
use crate::common::generate::{between, random_point};

/// Holds the list to a nested loop over the relation, and returns its length.
pub fn assert_crossings(name: &str, segments: &[[Vec2; 2]]) -> usize {
    let shape = |index: usize| Shape::segment(segments[index][0], segments[index][1]);
    let line = |index: usize| Line::segment(segments[index][0], segments[index][1]);
    let all = (0..segments.len()).flat_map(|a| (a + 1..segments.len()).map(move |b| (a, b)));
    let want = all
        .filter(|&(a, b)| relate(&shape(a), &shape(b)) != Ok(Relation::Apart))
        .map(|(a, b)| (a as u32, b as u32, line_intersect(&line(a), &line(b)).unwrap().unwrap()));
    let got = segment_crossings(segments).unwrap();
    assert!(got.iter().map(|found| (found.a, found.b, found.crossing)).eq(want), "{name}");
    got.len()
}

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

#[test]
fn c_gives_the_same_list() {
    let (_, mut segments) = box_scenes(&mut Rng::with_seed(16), 200).swap_remove(0);
    let every_other: Vec<_> = segments.iter().copied().step_by(2).collect();
    let want = segment_crossings(&every_other).unwrap();
    segments[1][0].x = f32::INFINITY;
    let find = |stride, to, room, total| unsafe {
        graze_segments_find_crossings(segments.as_ptr().cast(), stride, 100, to, room, total)
    };
    let got = list(|to, room, total| find(32, to, room, total));
    assert!(got.len() > 3 && got.into_iter().eq(want.into_iter().map(Into::into)));
    let refusal = find(0, null_mut(), 0, &mut 0);
    assert_refused(refusal, GRAZE_ERROR_ARGUMENT, "segments[1].a.x is infinite");
}
