//! Input past a limit is refused before it is read or copied.
//!
//! Each test runs again in a process whose memory and processor time are capped far below what that
//! input would take.

#![cfg(target_os = "linux")]

use std::process::Command;
use std::ptr::{dangling, dangling_mut, null, null_mut};

use crate::support::c_api::{assert_refused, ok, output};
use graze2d::ffi::*;
use graze2d::{ErrorKind, Geometry, Motion, Shape, Sprite, Tile, Transform, Vec2};

const CAPS: &str = "ulimit -v 160000 && ulimit -t 20";
const PAST: u32 = (1 << 24) + 1;

fn capped(test: impl FnOnce()) {
    if std::env::var_os("GRAZE_CAPPED").is_some() {
        return test();
    }
    let child = Command::new("sh")
        .args(["-c", &format!("{CAPS} && exec \"$@\""), "sh"])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .envs([("GRAZE_CAPPED", "1"), ("MALLOC_ARENA_MAX", "1"), ("RUST_BACKTRACE", "0")])
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&child.stdout);
    assert!(child.status.success() && report.contains("1 passed"), "{}\n{report}", child.status);
}

#[track_caller]
fn past_limit(status: graze_status, message: &str) {
    assert_refused(status, GRAZE_ERROR_LIMIT, message);
}

#[track_caller]
fn too_many_edges(result: graze2d::Result<Geometry>, name: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert!(error.message().starts_with(name) && error.message().contains("16777216"), "{error}");
}

/// The lists are at addresses that cannot be read.
#[test]
fn a_long_list_is_refused_unread() {
    capped(|| unsafe {
        let (id, total, one) = (&mut 0, &mut 0, &graze_vec2 { x: 1.0, y: 1.0 });
        let world = output(|out| graze_world_create(null(), out));
        for count in [PAST, u32::MAX] {
            let entries =
                |name| format!("{name} has {count} entries, beyond the limit of 16777216");
            let points = &entries("points");
            past_limit(graze_polygon_create(dangling(), count, null(), 0, null(), id), points);
            past_limit(graze_polyline_create(dangling(), count, id), points);
            past_limit(graze_points_hull(dangling(), 0, count, null_mut(), 0, total), points);
            past_limit(graze_points_enclose(dangling(), 0, count, 0, dangling_mut()), points);
            let rings = graze_polygon_create(one, 1, dangling(), count, null(), id);
            past_limit(rings, &entries("ring_sizes"));
            past_limit(graze_compound_create(dangling(), 0, count, id), &entries("children"));
            let boxes = graze_boxes_find_pairs(0, dangling(), 0, count, null_mut(), 0, total);
            past_limit(boxes, &entries("boxes"));
            let segments =
                graze_segments_find_crossings(dangling(), 0, count, null_mut(), 0, total);
            past_limit(segments, &entries("segments"));
            let bodies =
                graze_bodies_create(world, dangling(), 0, null(), 0, count, dangling_mut());
            past_limit(bodies, "count would take the world past 16777216 bodies");
            past_limit(graze_world_reserve(world, count), "body_count would take the world past");
        }
        for [columns, rows] in [[65_537, 1], [1, 65_537], [16_384, 16_385]] {
            let map =
                graze_tile_map_create(dangling(), columns * rows, columns, one, null(), 0, id);
            past_limit(map, &format!("tiles is {columns} by {rows}"));
        }
        let palette = graze_tile_map_create(&0, 1, 1, one, dangling(), 65_537, id);
        past_limit(palette, "palette has 65537 entries");
    });
}

#[test]
fn shapes_that_share_a_geometry_are_counted_before_they_are_copied() {
    capped(|| {
        let mut nest = Geometry::compound(&[Shape::rectangle([0.0, 0.0], [1.0, 1.0])]).unwrap();
        for _ in 0..12 {
            nest = Geometry::compound(&[Shape::geometry(&nest); 2]).unwrap();
        }
        too_many_edges(Geometry::compound(&vec![Shape::geometry(&nest); 1025]), "children");

        let zigzag = Vec::from_iter((0..=4096).map(|x| Vec2::new(x as f32, (x % 2) as f32)));
        let zigzag = Geometry::polyline(&zigzag).unwrap();
        let palette = vec![Tile::solid(Shape::geometry(&zigzag)); 4097];
        too_many_edges(Geometry::tile_map(&[0], 1, [4096.0, 1.0], &palette), "palette");

        let map = Geometry::tile_map(&[0; 4097], 1, [4096.0, 1.0], &palette[..1]).unwrap();
        too_many_edges(map.transformed(&Transform::scale(2.0, 2.0)), "geometry");
        too_many_edges(Geometry::compound(&[Shape::geometry(&map)]), "children");
    });
}

#[test]
fn a_noisy_sprite_is_refused_before_it_is_traced() {
    capped(|| {
        let checkers = [[0, 255].repeat(2048), [255, 0].repeat(2048)].concat().repeat(1025);
        let sprite = Sprite::alpha(&checkers, 4096, 2050);
        too_many_edges(Geometry::mask(&sprite), "sprite");
        too_many_edges(Geometry::silhouette(&sprite, 1.0), "sprite");
    });
}

#[test]
fn compounds_nest_to_any_depth() {
    capped(|| {
        let mut nest = Geometry::compound(&[Shape::point([0.0, 0.0])]).unwrap();
        for _ in 0..100_000 {
            nest = Geometry::compound(&[Shape::geometry(&nest).at([1.0, 0.0])]).unwrap();
        }
        assert_eq!(Shape::geometry(&nest).centroid(), Ok(Vec2::new(100_000.0, 0.0)));
    });
}

#[test]
fn crossings_take_memory_only_for_what_fits_the_buffer() {
    capped(|| unsafe {
        const LINES: u32 = 2100;
        let line = |index: u32| {
            let ends = [-1.0, 1e4].map(|along| Vec2::new(along, (index % LINES) as f32));
            let [a, b] =
                ends.map(|end| if index < LINES { end } else { Vec2::new(end.y, end.x) }.into());
            graze_point_pair { a, b }
        };
        let grid = Vec::from_iter((0..2 * LINES).map(line));
        let (mut first, mut total) = ([graze_segment_crossing::default(); 5], 0);
        let status = graze_segments_find_crossings(
            grid.as_ptr(),
            0,
            2 * LINES,
            first.as_mut_ptr(),
            5,
            &mut total,
        );
        assert_eq!((status, total), (GRAZE_TRUNCATED, LINES * LINES));
        assert!(first.iter().map(|pair| (pair.a, pair.b)).eq((LINES..LINES + 5).map(|b| (0, b))));
    });
}

#[test]
fn more_pairs_than_memory_holds_are_an_error_that_a_finder_survives() {
    capped(|| unsafe {
        let (heap, total) = (vec![graze_point_pair::default(); 100_000], &mut 0);
        let finder = output(|out| graze_finder_create(GRAZE_PAIRS_AUTOMATIC, out));
        let mut find =
            |count| graze_boxes_find_pairs(finder, heap.as_ptr(), 0, count, null_mut(), 0, total);
        assert_eq!(find(100_000), GRAZE_ERROR_MEMORY);
        ok(find(100));
        assert_eq!(*total, 4950);
    });
}

/// Each such shape is a disc to within the tolerance, so they cross where two discs do.
#[test]
fn a_radius_that_swamps_the_edges_does_not_stall_crossings() {
    capped(|| {
        let mut rng = fastrand::Rng::with_seed(3);
        let points: Vec<_> =
            (0..200).map(|_| Vec2::new(rng.f32(), rng.f32()) * 16.0 - 8.0).collect();
        let scribble = Geometry::polyline(&points).unwrap();
        for radius in [1e8, 1e10, 1e14] {
            let a = Shape::geometry(&scribble).rounded(radius);
            let mut found = Vec::new();
            let b = a.at([radius, 0.0]).turned(0.3);
            graze2d::outline_crossings(&a, &b, |at| found.push(at.point / radius)).unwrap();
            found.sort_by(|a, b| a.y.total_cmp(&b.y));
            assert_eq!(found.len(), 2, "{radius}: {found:?}");
            for (point, side) in found.into_iter().zip([-1.0, 1.0]) {
                assert!(point.distance(Vec2::new(0.5, side * 0.75f32.sqrt())) < 1e-5, "{point}");
            }
            let mut count = 0;
            graze2d::outline_crossings(&a, &a.at([3.0, 2.0]).turned(0.3), |at| {
                assert!((at.point.length() / radius - 1.0).abs() < 1e-5);
                count += 1;
            })
            .unwrap();
            assert!(count > 0, "{radius}");
        }
    });
}

#[test]
fn a_heap_of_slivers_does_not_stall_a_time_of_impact() {
    capped(|| {
        let size = Vec2::new(10.0, 1e-45);
        let sliver = [Tile::solid(Shape::segment(size, Vec2::ZERO))];
        let map = Geometry::tile_map(&[0; 31], 1, size, &sliver).unwrap();
        let map = Shape::geometry(&map).mirrored();
        let heap = Geometry::compound(&[map, map.turned(1.0), map]).unwrap();
        let b = Shape::geometry(&heap).mirrored();
        let a = b.turned(std::f32::consts::PI);
        let motions = [Motion::new([0.0, 1e14], -1e14), Motion::new([0.0, 0.0], -1e14)];
        let hit = graze2d::time_of_impact(&a, motions[0], &b, motions[1]).unwrap();
        let fraction = hit.map_or(1.0, |hit| hit.fraction);
        let [a, b] = [(a, motions[0]), (b, motions[1])]
            .map(|(shape, motion)| shape.posed(motion.advance(shape.pose, fraction)));
        assert_ne!(graze2d::relate(&a, &b), Ok(graze2d::Relation::Overlapping));
    });
}
